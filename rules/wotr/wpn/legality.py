"""Checks that a written position obeys the rules. It need not be one that play could reach."""

from collections import Counter
from collections.abc import Iterator

from rules.wotr import hooks
from rules.wotr.armies.stacking import excess
from rules.wotr.cards.vocabulary import event_of
from rules.wotr.characters import abilities
from rules.wotr.components.board import NAME, STRONGHOLDS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import FIGURES, LEADERS, has_units, only
from rules.wotr.components.pieces import (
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
from rules.wotr.ring.fellowship import possible_guides
from rules.wotr.ring.journey import GATES_OF_MORDOR
from rules.wotr.state import ACTION_PHASE, DRAW_PHASE, HUNT_PHASE, VICTORY_PHASE, State
from rules.wotr.turn import phases


def faults(state: State) -> Iterator[tuple[str, str]]:
    """Each fault, with the field that holds it."""
    for field, found in (
        ("b= field", _board(state)),
        ("p= field", _politics(state)),
        ("f= field", _fellowship(state)),
        ("b=, f= or c= field", _characters(state)),
        ("h= field", _tiles(state)),
        ("cf= field", _cards(state, FREE)),
        ("cs= field", _cards(state, SHADOW)),
        ("r= field", _rings(state)),
        *((f"{name}= field", field.faults(state)) for name, field in hooks.notation(state.ruleset).items()),
        ("phase", _phase(state)),
        ("end= field", _end(state)),
    ):
        yield from ((field, fault) for fault in found)
    for expansion in hooks.expansions(state.ruleset):
        yield from expansion.position_faults(state)


def _board(state: State) -> Iterator[str]:
    for id, count in state.reinforcements.items():
        if count < 0:
            figure = FIGURES[id]
            yield f"with k= it has {figure.total - count} {figure.plural}, and the game has {figure.total}"
    for side in SIDES:
        for region, figures in state.figures[side].items():
            if not has_units(figures):
                if only(figures, LEADERS):
                    yield f"the Leader in {NAME[region]} has no unit to lead (TERM-4)"
            elif army(state, ENEMY[side], region):
                if region not in STRONGHOLDS:
                    yield f"both sides have an Army in {NAME[region]}, which has no Stronghold (MOVE-5)"
            elif controller(state, region) == ENEMY[side]:
                yield f"the Army in {NAME[region]} would have captured it, so its ! mark is wrong (CAP-1)"
            if excess(state, side, region) and not state.result:
                yield f"{NAME[region]} is over its stacking limit (STACK-1)"
    if where(state, SARUMAN) not in (None, "orthanc"):
        yield "Saruman never leaves Orthanc (CHAR-13)"


def _politics(state: State) -> Iterator[str]:
    for id, standing in state.politics.items():
        if not standing.active and (standing.steps == 0 or NATIONS[id].side == SHADOW):
            yield f"{NATIONS[id].name} must be marked active (POL-2, SETUP-5)"


def _fellowship(state: State) -> Iterator[str]:
    party = state.fellowship
    if strangers := [
        id for id in party.companions if id not in FELLOWSHIP and not abilities.of(state, id).never_on_the_map
    ]:
        yield f"{CHARACTERS[strangers[0]].name} is never in the Fellowship"
    if party.guide not in possible_guides(state) and not state.result:
        yield "the Guide, listed first, must be of the highest Level (GUIDE-1)"
    if party.corruption > CORRUPTION_TO_LOSE:
        yield f"Corruption is at most {CORRUPTION_TO_LOSE}"
    if party.mordor_step is not None and (party.progress or party.region not in GATES_OF_MORDOR):
        yield (
            "on the Mordor Track it has Progress 0, and entered from Morannon or Minas Morgul (MOR-1, MOR-3)"
        )


def _characters(state: State) -> Iterator[str]:
    on_the_map = [id for side in state.figures.values() for figures in side.values() for id in figures]
    places = Counter([*on_the_map, *state.fellowship.companions, *state.eliminated, *state.replaced])
    for id, character in CHARACTERS.items():
        if places[id] > 1 or (id in FELLOWSHIP and not places[id]):
            yield f"{character.name} appears {places[id]} times, and must appear once"
        if id in on_the_map and abilities.of(state, id).never_on_the_map:
            yield f"{character.name} is never on the map"
        if state.fellowship.companions == (id,) and abilities.of(state, id).never_on_the_map:
            yield f"Gollum would have replaced {character.name}"
    heirs = {STRIDER: ARAGORN, GANDALF_GREY: GANDALF_WHITE}
    for id in state.replaced:
        by_gollum = abilities.of(state, id).never_on_the_map and not state.fellowship.companions
        if not by_gollum and (id not in heirs or not has_entered(state, heirs[id])):
            yield f"nobody has replaced {CHARACTERS[id].name}"
    for old, new in heirs.items():
        if has_entered(state, new) and old not in state.replaced + state.eliminated:
            yield f"{CHARACTERS[new].name} and {CHARACTERS[old].name} cannot both be in the game"


def _tiles(state: State) -> Iterator[str]:
    if state.fellowship.mordor_step is not None and state.hunt.for_mordor:
        yield "no tile waits for Mordor once the Fellowship is there (HUNT-6)"


def _cards(state: State, side: str) -> Iterator[str]:
    player, hand = state.teams[side], state.hands[side].cards
    if len(hand) > HAND_LIMIT and not state.result:
        yield f"the hand has {len(hand)} cards, and the limit is {HAND_LIMIT} (CARD-2)"
    for card in player.table:
        rule = event_of(card).table
        if rule is None:
            yield f"{CARDS[card].title} is not a table card"
        elif (holds := rule.holds or rule.holds_after_action) and not holds(state) and not state.result:
            yield f"{CARDS[card].title} would have left the table (CARD-6)"


def _rings(state: State) -> Iterator[str]:
    if sum(player.rings for player in state.teams.values()) > ELVEN_RINGS:
        yield f"there are only {ELVEN_RINGS} Elven Rings"


def _phase(state: State) -> Iterator[str]:
    if state.result:
        if state.phase in (DRAW_PHASE, HUNT_PHASE):
            yield "no game ends in phase R or H"
        elif state.result.how == phases.MILITARY and state.phase != VICTORY_PHASE:
            yield "a military victory comes only in phase V (VIC-3, VIC-4)"
        return
    if state.phase == VICTORY_PHASE:
        yield "V belongs only to a finished game, with end="
    if state.phase == ACTION_PHASE and not phases.has_a_go(state, state.go):
        yield "the side whose go it is has no unused die in d="


def _end(state: State) -> Iterator[str]:
    result = state.result
    if result and result.how == phases.MILITARY and not phases.winner(state):
        if result != phases.conqueror(state):
            yield "it must agree with the Victory points, and Shadow's come first (VIC-3, VIC-4)"
    elif result != phases.winner(state):
        yield "it must agree with the Corruption and the Mordor step in f= (VIC-1, VIC-2)"
