"""How an Event card is defined, and the building blocks that several cards share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cache, partial

from rules.kernel import Menu, Option
from rules.kernel.words import counted, needing, thrown
from rules.wotr import politics
from rules.wotr.armies import mixed, stacking
from rules.wotr.armies.casualties import TakeHits
from rules.wotr.armies.marching import MoveArmies, MoveTerms, can_march
from rules.wotr.armies.mustering import CardRecruitment, Recruit, takes_recruits, ways_to_raise
from rules.wotr.battle.declaring import AttackTerms, DeclareAttack, can_attack
from rules.wotr.cards.hands import DrawCards
from rules.wotr.cards.on_table import DiscardFromTable, TableRule
from rules.wotr.components.board import NAME, REGIONS
from rules.wotr.components.card_catalog import CARDS, STRATEGY_DECK
from rules.wotr.components.forces import brief, describe
from rules.wotr.components.pieces import (
    FREE,
    MOST_DICE,
    NATIONS,
    SIDE_NAME,
    TILES,
    TRAVELLING_COMPANIONS,
    WILL,
    Side,
)
from rules.wotr.position import army, besieged, figures_at, is_at_war, regions_with, where
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import fellowship, tiles
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.turn import elven_rings
from rules.wotr.turn.action import NOT_WILL, DieAction
from rules.wotr.turn.elven_rings import SpendRing
from rules.wotr.words import citing

Test = Callable[[State], bool]
Effect = Steps | Callable[[State], Steps]


@dataclass(frozen=True, slots=True)
class CardQuestion:
    """A question for the card's owner. It is skipped if there are no options."""

    topic: str
    text: str
    options: Callable[[State], list[Option]]
    recruits: str | None = None
    """The Nation that every option recruits for, if there is one."""


@dataclass(frozen=True, slots=True)
class EventCard:
    """The Event half of a card.

    It resolves in three parts: `effect`, then `choice`, then `afterwards`. Each part reads the board as the
    earlier parts have left it.
    """

    effect: Effect = ()
    _: KW_ONLY
    choice: CardQuestion | None = None
    afterwards: Callable[[State], Steps] | None = None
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


def resolution(state: State, card: str) -> list[Step]:
    event = event_of(card)
    steps = list(event.effect(state) if callable(event.effect) else event.effect)
    if event.choice:
        steps.append(AskCardQuestion(card))
    if event.afterwards:
        steps.append(FinishCardEffect(card))
    return steps


def nations_used(state: State, card: str) -> Iterator[str]:
    """The Nations that a playable Event names, and as things stand must recruit for or advance (TEAM-28)."""
    event = event_of(card)
    if event.choice and event.choice.recruits:
        yield event.choice.recruits
    for step in (*resolution(state, card), *(event.afterwards(state) if event.afterwards else ())):
        if isinstance(step, Recruit):
            yield from (levy.nation for levy in step.levies)
        elif isinstance(step, politics.AdvanceNation | politics.GoToWar):
            yield step.nation


class AskCardQuestion(Ask, tag="Decide"):
    card: str

    def question(self, state: State) -> Question:
        choice = event_of(self.card).choice
        assert choice
        return ask(self.card, CARDS[self.card].side, choice.topic, choice.text, choice.options(state))


class FinishCardEffect(Do, tag="Afterwards"):
    card: str

    def run(self, state: State) -> Steps:
        afterwards = event_of(self.card).afterwards
        assert afterwards
        return afterwards(state)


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
    return lambda state: where(state, *characters) is not None


def at_war(*nations: str) -> Test:
    return lambda state: is_at_war(state, *nations)


def nobody_can_walk(state: State) -> bool:
    return all(besieged(state, region) == FREE for region in regions_with(state, FREE, TRAVELLING_COMPANIONS))


def nation_of(region: str | None) -> str | None:
    return REGIONS[region].nation if region else None


def recruit(nation: str, region: str, *kinds: str) -> Recruit:
    return Recruit(NATIONS[nation].side, (CardRecruitment(nation, region, kinds),))


def draw_strategy(count: int = 1) -> DrawCards:
    return DrawCards(FREE, (STRATEGY_DECK,) * count)


def recruit_in_one_of(
    regions: Callable[[State], Iterable[str]], nation: str, *kinds: str, besiegers_too: bool = True
) -> CardQuestion:
    """The owner picks among the regions where something can be recruited."""
    side = NATIONS[nation].side

    def options(state: State) -> list[Option]:
        return [
            Option(
                region,
                NAME[region],
                [Recruit(side, (CardRecruitment(nation, region, kinds),), besiegers_too)],
                f"Joins {brief(there)}" if (there := figures_at(state, side, region)) else "",
                warning=stacking.warning(state, side, region, ways[0][0]),
            )
            for region in sorted(set(regions(state)))
            if takes_recruits(state, side, region, besiegers_too=besiegers_too)
            and (ways := ways_to_raise(state, side, (CardRecruitment(nation, region, kinds),)))
        ]

    return CardQuestion("card-region", "recruit where?", options, nation)


def marches_and_attacks(state: State, march: MoveTerms, attack: AttackTerms) -> list[Option]:
    label = "Move up to two Armies" if march.armies > 1 else "Move"
    found = [Option("move", label, [MoveArmies(march)])] if can_march(state, march) else []
    if can_attack(state, attack):
        found.append(Option("attack", "Attack", [DeclareAttack(attack)]))
    return found


def for_a_will_or_a_ring(card: str, name: str) -> tuple[DieAction, ...]:
    """The actions that remove a Shadow table card for a Will of the West, or any die and an Elven Ring."""
    id, label, removal = f"remove-{card}", f"Remove {name}", DiscardFromTable(card, "is removed")
    why_not = partial(elven_rings.why_no_ring, side=FREE)
    return (
        DieAction(id, label, (WILL,), (removal,), lambda _: None),
        DieAction(id, label, NOT_WILL, (SpendRing(FREE), removal), why_not, "Costs an Elven Ring"),
    )


def count_successes(state: State, dice: int, needed: int, one: str = "hit", many: str = "") -> int:
    faces = state.roll(min(MOST_DICE, dice))
    count = sum(face >= needed for face in faces)
    aim = f"{'hits' if one == 'hit' else 'succeeds'} on {needing(needed)}"
    text = f"The throw is {thrown(faces)}, {aim}: {counted(count, one, many)}."
    state.tell("card-throw", text, dice=faces, needed=needed, hits=count)
    return count


class ThrowForHits(Do, tag="Volley"):
    """An Event throws dice for hits on an Army, with no battle (CARD-7).

    If `smites` is set, it counts as an attack (POL-6), and Nazgûl and Minions die with the last unit.
    """

    side: Side
    """The side that is hit."""
    region: str
    dice: int
    needed: int
    smites: bool = False

    def run(self, state: State) -> Steps:
        target = army(state, self.side, self.region)
        text = f"The target is the {SIDE_NAME[self.side]} Army in {NAME[self.region]}: {describe(target)}."
        state.tell("target", text, region=self.region)
        mixed.mix(state, self.side, self.region)
        if self.smites:
            politics.attacked(state, target, self.region)
        hits = count_successes(state, self.dice, self.needed)
        return [TakeHits(self.side, self.region, hits, leaders_fall=self.smites)]


def volley_at_one_of(
    regions: Callable[[State], Iterable[str]], side: Side, dice: int, needed: int
) -> CardQuestion:
    def options(state: State) -> list[Option]:
        return [
            Option(region, NAME[region], [ThrowForHits(side, region, dice, needed)], brief(target))
            for region in regions(state)
            if (target := army(state, side, region))
        ]

    return CardQuestion("card-region", "strike which Army?", options)


class ThrowForCorruption(Do):
    """Throw three dice, and add `each` Corruption for every one that reaches `needed`."""

    needed: int
    each: int

    def run(self, state: State) -> None:
        fellowship.corrupt(state, self.each * count_successes(state, 3, self.needed, "success", "successes"))


class AddTile(Do):
    """A special tile comes into play. It joins the Hunt Pool once the Fellowship is in Mordor (HUNT-6)."""

    tile: str

    def run(self, state: State) -> None:
        name, hunt = TILES[self.tile].name, state.hunt
        # This can happen only in a game that began from a written position.
        if self.tile in hunt.pool + hunt.drawn + hunt.for_mordor + hunt.removed:
            state.tell("no-effect", f"The tile {name} is already in play.")
        elif state.fellowship.mordor_step is None:
            tiles.shift(state, (self.tile,), None, tiles.FOR_MORDOR, f"The tile {name} waits for Mordor.")
        else:
            tiles.shift(state, (self.tile,), None, tiles.POOL, f"The tile {name} joins the Hunt Pool.")


def tile_cards(side: Side) -> dict[str, EventCard]:
    return {id: EventCard([AddTile(id)]) for id, tile in TILES.items() if tile.special == side}
