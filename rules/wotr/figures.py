"""The only ways that figures come onto, cross and leave the map, each with all its consequences."""

from rules.kernel import RulesError
from rules.kernel.words import counted
from rules.wotr import politics, table
from rules.wotr.board import NAME, OWNER, REGIONS, WORTH
from rules.wotr.forces import (
    LEADERS,
    NAMED_FIGURES,
    Force,
    describe,
    force,
    has_units,
    only,
    without,
)
from rules.wotr.pieces import ENEMY, FREE, SHADOW, Side
from rules.wotr.position import army, controller, figures_at, victory_points
from rules.wotr.state import Do, Game
from rules.wotr.words import does

# Where figures off the map can be. Characters wait OUTSIDE: in the Fellowship, or not yet in play.
REINFORCEMENTS, CASUALTIES, ELIMINATED = "reinforcements", "casualties", "eliminated"
REPLACED, OUTSIDE = "replaced", "outside"


def add(
    game: Game, side: Side, region: str, figures: Force, text: str = "", pool: str = REINFORCEMENTS
) -> None:
    _take_from(game, pool, figures)
    _set(game, side, region, figures_at(game, side, region) + figures)
    text = text or f"{does(side, 'recruit')} {describe(figures)} in {NAME[region]}."
    game.tell("recruit", text, side=side, region=region, figures=list(figures), came_from=pool)
    take_control(game, region)


def move(
    game: Game,
    side: Side,
    source: str,
    destination: str,
    figures: Force,
    verb: str = "move",
    *,
    rouses: bool = True,
) -> None:
    """Move figures, and at once capture and activate whatever their arrival does (MOVE-6).

    `rouses` is false for a retreat or for passing through, when Companions activate no Nation (POL-3).
    """
    if source != destination:
        _set(game, side, source, without(figures_at(game, side, source), figures))
        _set(game, side, destination, figures_at(game, side, destination) + figures)
        text = f"{does(side, verb)} {describe(figures)} from {NAME[source]} to {NAME[destination]}."
        game.tell("move", text, side=side, source=source, destination=destination, figures=list(figures))
    else:
        game.tell("no-effect", f"{describe(figures)} stay{'s' * (len(figures) == 1)} in {NAME[source]}.")
    if has_units(figures):
        nation = REGIONS[destination].nation
        if side == SHADOW and nation:
            politics.activate(game, nation, politics.INVASION, destination, "invaded")
        take_control(game, destination)
        take_control(game, source)
        table.review(game)
    if rouses and side == FREE:
        politics.companions_arrive(game, figures, destination)


def eliminate(game: Game, side: Side, region: str, figures: Force) -> None:
    """Eliminate figures from the region (TERM-12).

    Shadow's go back to reinforcements and the Free Peoples' to the casualties. Characters leave the game.
    """
    named = only(figures, NAMED_FIGURES)
    if others := without(figures, named):
        text = f"{does(side, 'lose')} {describe(others)} in {NAME[region]}."
        remove(game, side, region, others, graveyard(side), text)
    if named:
        text = f"{describe(named)} {'is' if len(named) == 1 else 'are'} eliminated in {NAME[region]}."
        remove(game, side, region, named, ELIMINATED, text)


def remove(game: Game, side: Side, region: str, figures: Force, pool: str, text: str) -> None:
    _set(game, side, region, without(figures_at(game, side, region), figures))
    _put_in(game, pool, figures)
    game.tell("remove", text, side=side, region=region, figures=list(figures), went_to=pool)
    left = figures_at(game, side, region)
    if not has_units(left) and (leaders := only(left, LEADERS)):
        eliminate(game, side, region, leaders)  # A Leader cannot stay without a unit (TERM-4).
    # Losses in a battle are simultaneous, so control waits for its end (CAS-2, CAP-1).
    if not game.battle:
        take_control(game, region)
    table.review(game)


def swap(game: Game, side: Side, region: str, old: str, new: str, came_from: str, went_to: str) -> None:
    """Replace a figure in one motion, so that the Army is never without it."""
    _take_from(game, came_from, (new,))
    _set(game, side, region, (*without(figures_at(game, side, region), [old]), new))
    _put_in(game, went_to, (old,))
    text = f"{describe((old,))} becomes {describe((new,))} in {NAME[region]}."
    game.tell("swap", text, side=side, region=region, old=old, new=new, came_from=came_from, went_to=went_to)


def graveyard(side: Side) -> str:
    return CASUALTIES if side == FREE else REINFORCEMENTS


def take_control(game: Game, region: str) -> None:
    """A Settlement changes hands when only its holder's enemy has units there (CAP-1, CAP-2)."""
    holder = controller(game, region)
    if holder is None or army(game, holder, region) or not army(game, ENEMY[holder], region):
        return
    side, is_capture = ENEMY[holder], holder == OWNER[region]
    game.captured ^= {region}
    text = f"{does(side, 'capture' if is_capture else 'retake')} {NAME[region]}."
    if WORTH[region]:
        scorer = ENEMY[OWNER[region]]
        text += f" {does(scorer, 'hold')} {counted(victory_points(game, scorer), 'Victory point')}."
    game.tell("capture", text, side=side, region=region)
    nation = REGIONS[region].nation
    if is_capture and nation:
        politics.advance(game, nation, f"{NAME[region]} lost")


def _set(game: Game, side: Side, region: str, figures: Force) -> None:
    if figures:
        game.figures[side][region] = force(figures)
    else:
        del game.figures[side][region]


def _take_from(game: Game, pool: str, figures: Force) -> None:
    if pool == CASUALTIES:
        game.casualties = without(game.casualties, figures)
    elif pool == REINFORCEMENTS:
        for id in figures:
            if not game.reinforcements[id]:
                raise RulesError(f"There is no {id} in the reinforcements.")
            game.reinforcements[id] -= 1


def _put_in(game: Game, pool: str, figures: Force) -> None:
    if pool == REINFORCEMENTS:
        for id in figures:
            game.reinforcements[id] += 1
    else:
        setattr(game, pool, force(getattr(game, pool) + figures))


class Place(Do):
    """Recruit these figures."""

    side: Side
    region: str
    figures: Force

    def run(self, game: Game) -> None:
        add(game, self.side, self.region, self.figures)


class Move(Do):
    side: Side
    source: str
    destination: str
    figures: Force
    verb: str = "move"
    rouses: bool = True

    def run(self, game: Game) -> None:
        move(game, self.side, self.source, self.destination, self.figures, self.verb, rouses=self.rouses)


class Eliminate(Do):
    side: Side
    region: str
    figures: Force

    def run(self, game: Game) -> None:
        eliminate(game, self.side, self.region, self.figures)
