"""How an Event card is defined, and the building blocks that several cards share."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cache

from rules.kernel import Menu, Option
from rules.kernel.words import counted, needing, thrown
from rules.wotr import fellowship, politics, stacking, tiles
from rules.wotr.board import NAME, REGIONS
from rules.wotr.casualties import TakeHits
from rules.wotr.catalog import CARDS, STRATEGY_DECK
from rules.wotr.forces import brief, describe
from rules.wotr.hands import DrawCards
from rules.wotr.mustering import Levy, Recruit, takes_recruits, ways_to_raise
from rules.wotr.pieces import COMPANIONS, FREE, MOST_DICE, NATIONS, SIDE_NAME, TILES, Side
from rules.wotr.position import army, besieged, figures_at, is_at_war, regions_with, where
from rules.wotr.state import Ask, Do, Game, Question, Step, Steps
from rules.wotr.table import TableRule
from rules.wotr.words import citing

Test = Callable[[Game], bool]
Effect = Steps | Callable[[Game], Steps]


@dataclass(frozen=True, slots=True)
class Choice:
    """A question for the card's owner. It is skipped if there are no options."""

    topic: str
    text: str
    options: Callable[[Game], list[Option]]


@dataclass(frozen=True, slots=True)
class EventCard:
    """The Event half of a card.

    It resolves in three parts: `effect`, then `choice`, then `afterwards`. Each part reads the board as the
    earlier parts have left it.
    """

    effect: Effect = ()
    _: KW_ONLY
    choice: Choice | None = None
    afterwards: Callable[[Game], Steps] | None = None
    requires: Test | None = None
    """The printed condition, and the only bar to playing it (CARD-4)."""
    table: TableRule | None = None
    futile_if: Test | None = None
    """Says when playing the card would be pointless, so that the player can be warned.

    Only a card that throws dice, asks a question or goes on the table needs it. Others are tried out.
    """


@cache
def event_of(card: str) -> EventCard:
    # The decks import this module, so they cannot be imported until it has loaded.
    from rules.wotr.cards.events import EVENTS

    return EVENTS[card]


def resolution(game: Game, card: str) -> list[Step]:
    event = event_of(card)
    steps = list(event.effect(game) if callable(event.effect) else event.effect)
    if event.choice:
        steps.append(Decide(card))
    if event.afterwards:
        steps.append(Afterwards(card))
    return steps


class Decide(Ask):
    card: str

    def question(self, game: Game) -> Question:
        choice = event_of(self.card).choice
        assert choice
        return ask(self.card, CARDS[self.card].side, choice.topic, choice.text, choice.options(game))


class Afterwards(Do):
    card: str

    def run(self, game: Game) -> Steps:
        afterwards = event_of(self.card).afterwards
        assert afterwards
        return afterwards(game)


def ask(card: str, side: Side, topic: str, text: str, options: list[Option]) -> Question:
    title = CARDS[card].title
    if not options:
        return None
    return side, Menu(
        topic,
        f"{title}: {text}",
        options,
        citing(f"{title} does not allow that (CARD-5)."),
        waiting_for=f"resolve {title}",
    )


NOTHING = Option("none", "Do nothing more", finishes=True)


def in_play(*characters: str) -> Test:
    return lambda game: where(game, *characters) is not None


def at_war(*nations: str) -> Test:
    return lambda game: is_at_war(game, *nations)


def nobody_can_walk(game: Game) -> bool:
    return all(besieged(game, region) == FREE for region in regions_with(game, FREE, COMPANIONS))


def nation_of(region: str | None) -> str | None:
    return REGIONS[region].nation if region else None


def recruit(nation: str, region: str, *kinds: str) -> Recruit:
    return Recruit(NATIONS[nation].side, (Levy(nation, region, kinds),))


def draw_strategy(count: int = 1) -> DrawCards:
    return DrawCards(FREE, (STRATEGY_DECK,) * count)


def recruit_in_one_of(
    regions: Callable[[Game], Iterable[str]], nation: str, *kinds: str, besiegers_too: bool = True
) -> Choice:
    """The owner picks among the regions where something can be recruited."""
    side = NATIONS[nation].side

    def options(game: Game) -> list[Option]:
        return [
            Option(
                region,
                NAME[region],
                [Recruit(side, (Levy(nation, region, kinds),), besiegers_too)],
                f"Joins {brief(there)}" if (there := figures_at(game, side, region)) else "",
                warning=stacking.warning(game, side, region, ways[0][0]),
            )
            for region in sorted(set(regions(game)))
            if takes_recruits(game, side, region, besiegers_too=besiegers_too)
            and (ways := ways_to_raise(game, side, (Levy(nation, region, kinds),)))
        ]

    return Choice("card-region", "recruit where?", options)


def count_successes(game: Game, dice: int, needed: int, one: str = "hit", many: str = "") -> int:
    faces = game.roll(min(MOST_DICE, dice))
    count = sum(face >= needed for face in faces)
    text = f"The dice, needing {needing(needed)}: {thrown(faces)}. {counted(count, one, many)}."
    game.tell("card-throw", text, dice=faces, needed=needed, hits=count)
    return count


class Volley(Do):
    """An Event throws dice for hits on an Army, with no battle (CARD-7).

    If `smites` is set, it counts as an attack (POL-6), and Nazgûl and Minions die with the last unit.
    """

    side: Side
    """The side that is hit."""
    region: str
    dice: int
    needed: int
    smites: bool = False

    def run(self, game: Game) -> Steps:
        target = army(game, self.side, self.region)
        text = f"The target is the {SIDE_NAME[self.side]} Army in {NAME[self.region]}: {describe(target)}."
        game.tell("target", text, region=self.region)
        if self.smites:
            politics.attacked(game, target, self.region)
        hits = count_successes(game, self.dice, self.needed)
        return [TakeHits(self.side, self.region, hits, leaders_fall=self.smites)]


def volley_at_one_of(regions: Callable[[Game], Iterable[str]], side: Side, dice: int, needed: int) -> Choice:
    def options(game: Game) -> list[Option]:
        return [
            Option(region, NAME[region], [Volley(side, region, dice, needed)], brief(target))
            for region in regions(game)
            if (target := army(game, side, region))
        ]

    return Choice("card-region", "strike which Army?", options)


class ThrowForCorruption(Do):
    """Throw three dice, and add `each` Corruption for every one that reaches `needed`."""

    needed: int
    each: int

    def run(self, game: Game) -> None:
        fellowship.corrupt(game, self.each * count_successes(game, 3, self.needed, "success", "successes"))


class AddTile(Do):
    """A special tile comes into play. It joins the Hunt Pool once the Fellowship is in Mordor (HUNT-6)."""

    tile: str

    def run(self, game: Game) -> None:
        name, hunt = TILES[self.tile].name, game.hunt
        # This can happen only in a game that began from a written position.
        if self.tile in hunt.pool + hunt.drawn + hunt.for_mordor + hunt.removed:
            game.tell("no-effect", f"The tile {name} is already in play.")
        elif game.fellowship.mordor_step is None:
            tiles.shift(game, (self.tile,), None, tiles.FOR_MORDOR, f"The tile {name} waits for Mordor.")
        else:
            tiles.shift(game, (self.tile,), None, tiles.POOL, f"The tile {name} joins the Hunt Pool.")


def tile_cards(side: Side) -> dict[str, EventCard]:
    return {id: EventCard([AddTile(id)]) for id, tile in TILES.items() if tile.special == side}
