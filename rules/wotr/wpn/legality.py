"""Checks that a written position obeys the rules. It need not be one that play could reach."""

from collections import Counter
from collections.abc import Iterator

from rules.wotr import turn
from rules.wotr.board import NAME, STRONGHOLDS
from rules.wotr.cards.events import TABLE_RULES
from rules.wotr.catalog import CARDS
from rules.wotr.fellowship import possible_guides
from rules.wotr.forces import FIGURES, LEADERS, has_units, only
from rules.wotr.journey import GATES_OF_MORDOR
from rules.wotr.pieces import (
    ARAGORN,
    CHARACTERS,
    CORRUPTION_TO_LOSE,
    ELVEN_RINGS,
    ENEMY,
    FELLOWSHIP,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    HAND_LIMIT,
    NATIONS,
    SARUMAN,
    SHADOW,
    SIDES,
    STRIDER,
)
from rules.wotr.position import army, controller, has_entered, where
from rules.wotr.stacking import excess
from rules.wotr.state import ACTION_PHASE, DRAW_PHASE, HUNT_PHASE, VICTORY_PHASE, Game


def faults(game: Game) -> Iterator[tuple[str, str]]:
    """Each fault, with the field that holds it."""
    for field, found in (
        ("b= field", _board(game)),
        ("p= field", _politics(game)),
        ("f= field", _fellowship(game)),
        ("b=, f= or c= field", _characters(game)),
        ("h= field", _tiles(game)),
        ("cf= field", _cards(game, FREE)),
        ("cs= field", _cards(game, SHADOW)),
        ("r= field", _rings(game)),
        ("phase", _phase(game)),
        ("end= field", _end(game)),
    ):
        yield from ((field, fault) for fault in found)


def _board(game: Game) -> Iterator[str]:
    for id, count in game.reinforcements.items():
        if count < 0:
            figure = FIGURES[id]
            yield f"with k= it has {figure.total - count} {figure.plural}, and the game has {figure.total}"
    for side in SIDES:
        for region, figures in game.figures[side].items():
            if not has_units(figures):
                if only(figures, LEADERS):
                    yield f"the Leader in {NAME[region]} has no unit to lead (TERM-4)"
            elif army(game, ENEMY[side], region):
                if region not in STRONGHOLDS:
                    yield f"both sides have an Army in {NAME[region]}, which has no Stronghold (MOVE-5)"
            elif controller(game, region) == ENEMY[side]:
                yield f"the Army in {NAME[region]} would have captured it, so its ! mark is wrong (CAP-1)"
            if excess(game, side, region) and not game.result:
                yield f"{NAME[region]} is over its stacking limit (STACK-1)"
    if where(game, SARUMAN) not in (None, "orthanc"):
        yield "Saruman never leaves Orthanc (CHAR-13)"


def _politics(game: Game) -> Iterator[str]:
    for id, standing in game.politics.items():
        if not standing.active and (standing.steps == 0 or NATIONS[id].side == SHADOW):
            yield f"{NATIONS[id].name} must be marked active (POL-2, SETUP-5)"


def _fellowship(game: Game) -> Iterator[str]:
    party = game.fellowship
    if strangers := [id for id in party.companions if id not in FELLOWSHIP]:
        yield f"{CHARACTERS[strangers[0]].name} is never in the Fellowship"
    if party.guide not in possible_guides(party.companions) and not game.result:
        yield "the Guide, listed first, must be of the highest Level (GUIDE-1)"
    if party.corruption > CORRUPTION_TO_LOSE:
        yield f"Corruption is at most {CORRUPTION_TO_LOSE}"
    if party.mordor_step is not None and (party.progress or party.region not in GATES_OF_MORDOR):
        yield (
            "on the Mordor Track it has Progress 0, and entered from Morannon or Minas Morgul (MOR-1, MOR-3)"
        )


def _characters(game: Game) -> Iterator[str]:
    on_the_map = [id for side in game.figures.values() for figures in side.values() for id in figures]
    places = Counter([*on_the_map, *game.fellowship.companions, *game.eliminated, *game.replaced])
    for id, character in CHARACTERS.items():
        if places[id] > 1 or (id in FELLOWSHIP and not places[id]):
            yield f"{character.name} appears {places[id]} times, and must appear once"
    heirs = {STRIDER: ARAGORN, GANDALF_GREY: GANDALF_WHITE}
    for id in game.replaced:
        if id not in heirs or not has_entered(game, heirs[id]):
            yield f"nobody has replaced {CHARACTERS[id].name}"
    for old, new in heirs.items():
        if has_entered(game, new) and old not in game.replaced + game.eliminated:
            yield f"{CHARACTERS[new].name} and {CHARACTERS[old].name} cannot both be in the game"


def _tiles(game: Game) -> Iterator[str]:
    if game.fellowship.mordor_step is not None and game.hunt.for_mordor:
        yield "no tile waits for Mordor once the Fellowship is there (HUNT-6)"


def _cards(game: Game, side: str) -> Iterator[str]:
    player = game.players[side]
    if len(player.hand) > HAND_LIMIT and not game.result:
        yield f"the hand has {len(player.hand)} cards, and the limit is {HAND_LIMIT} (CARD-2)"
    for card in player.table:
        rule = TABLE_RULES.get(card)
        if rule is None:
            yield f"{CARDS[card].title} is not a table card"
        elif (holds := rule.holds or rule.holds_after_action) and not holds(game) and not game.result:
            yield f"{CARDS[card].title} would have left the table (CARD-6)"


def _rings(game: Game) -> Iterator[str]:
    if sum(player.rings for player in game.players.values()) > ELVEN_RINGS:
        yield f"there are only {ELVEN_RINGS} Elven Rings"


def _phase(game: Game) -> Iterator[str]:
    if game.result:
        if game.phase in (DRAW_PHASE, HUNT_PHASE):
            yield "no game ends in phase R or H"
        elif game.result.how == turn.MILITARY and game.phase != VICTORY_PHASE:
            yield "a military victory comes only in phase V (VIC-3, VIC-4)"
        return
    if game.phase == VICTORY_PHASE:
        yield "V belongs only to a finished game, with end="
    if game.phase == ACTION_PHASE and not game.players[game.go].dice:
        yield "the side whose go it is has no unused die in d="


def _end(game: Game) -> Iterator[str]:
    result = game.result
    if result and result.how == turn.MILITARY and not turn.winner(game):
        if result != turn.conqueror(game):
            yield "it must agree with the Victory points, and Shadow's come first (VIC-3, VIC-4)"
    elif result != turn.winner(game):
        yield "it must agree with the Corruption and the Mordor step in f= (VIC-1, VIC-2)"
