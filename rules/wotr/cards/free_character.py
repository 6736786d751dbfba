"""The Free Peoples' Character deck."""

from rules.kernel import Form, Menu, Option
from rules.kernel.words import counted
from rules.wotr import hooks, politics
from rules.wotr.armies import figures, mixed, stacking
from rules.wotr.armies.casualties import TakeHits
from rules.wotr.armies.figures import Eliminate, Move, PlaceRecruits
from rules.wotr.armies.mustering import UNIT, CardRecruitment, ChooseRegularToUpgrade, Recruit
from rules.wotr.battle.ground import retreats
from rules.wotr.cards import playing
from rules.wotr.cards.on_table import TableRule
from rules.wotr.cards.vocabulary import (
    NOTHING,
    CardQuestion,
    EventCard,
    Test,
    ThrowForCorruption,
    ThrowForHits,
    ask,
    count_successes,
    draw_strategy,
    nation_of,
    nobody_can_walk,
    tile_cards,
)
from rules.wotr.characters.travel import CompanionMoveBonus, MoveCompanions
from rules.wotr.components.board import NAME, NEIGHBOURS, STRONGHOLD, settlements
from rules.wotr.components.card_catalog import CHARACTER_DECK, of_deck
from rules.wotr.components.forces import NAZGUL, brief, fields, force, only
from rules.wotr.components.pieces import (
    ARAGORN,
    BOROMIR,
    CHARACTER,
    CHARACTERS,
    COMPANIONS,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    GIMLI,
    GOLLUM,
    LEGOLAS,
    SARUMAN,
    SHADOW,
    STRIDER,
    TILES,
    TRAVELLING_COMPANIONS,
    WILL,
)
from rules.wotr.politics import ActivateNation, AdvanceNation
from rules.wotr.position import (
    army,
    fellowship_region,
    figures_at,
    is_unconquered,
    regions_with,
    where,
)
from rules.wotr.questions import Ask, MatterToDecide, Question, hand_in_use
from rules.wotr.ring import tiles
from rules.wotr.ring.fellowship import AddCorruption, Hide, Separate
from rules.wotr.ring.journey import MoveFellowship
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.turn import dice, repeats
from rules.wotr.turn.dice import TurnDie
from rules.wotr.words import Remark

_EAGLES, _DEAD_MEN = "the-eagles-are-coming", "dead-men-of-dunharrow"
_ENTS = ("the-ents-awake-treebeard", "the-ents-awake-huorns", "the-ents-awake-entmoot")


def _in_the_fellowship(*companions: str) -> Test:
    return lambda state: any(id in state.fellowship.companions for id in companions)


def _heir(state: State) -> tuple[str, str]:
    """Strider or Aragorn, and his region. One of them must be on the map."""
    return next((id, region) for id in (STRIDER, ARAGORN) if (region := where(state, id)))


def _heir_leads_an_army(state: State) -> bool:
    region = where(state, STRIDER, ARAGORN)
    return bool(region and army(state, FREE, region))


def _another_way(state: State) -> list[Option]:
    if state.fellowship.guide != GOLLUM:
        return []
    if state.fellowship.hidden:
        return [Option("move", "Move the Fellowship", [MoveFellowship()]), NOTHING]
    return [Option("hide", "Hide the Fellowship", [Hide()]), NOTHING]


def _mirror(state: State) -> Steps:
    steps: list[Step] = [TurnDie(FREE, CHARACTER, WILL)] if CHARACTER in dice.standard(state, FREE) else []
    return (
        [*steps, AddCorruption(-1)] if is_unconquered(state, fellowship_region(state), ("lorien",)) else steps
    )


class ChallengeOfTheKing(Do, tag="Challenge"):
    def run(self, state: State) -> Steps:
        drawn = tuple(tiles.draw(state, tiles.HELD) for _ in range(3) if tiles.can_draw(state))
        eyes = tuple(tile for tile in drawn if TILES[tile].is_eye)
        if len(eyes) == 3:
            heir, region = _heir(state)
            return [Remark("All three are Eyes."), Eliminate(FREE, region, (heir,)), tiles.ReturnHeldTiles()]
        if eyes:
            tiles.shift(
                state, eyes, tiles.HELD, tiles.REMOVED, f"Out of the game: {counted(len(eyes), 'Eye tile')}."
            )
        return [tiles.ReturnHeldTiles(), tiles.RefillHuntPool()]


def _no_eye_to_challenge(state: State) -> bool:
    """Whether the draw is sure to find no Eye, nor a tile with a rule of its own (TILE-3).

    A pool of under three tiles would be refilled, so it may.
    """
    pool = state.hunt.pool
    return len(pool) >= 3 and not any(TILES[tile].is_eye or hooks.tile_rule(state, tile) for tile in pool)


def _speed_one_group(pace: CompanionMoveBonus) -> EventCard:
    def options(state: State) -> list[Option]:
        found = []
        if state.fellowship.companions:
            found.append(Option("separate", "Separate from the Fellowship", [Separate(pace)]))
        if regions_with(state, FREE, TRAVELLING_COMPANIONS):
            found.append(Option("move", "Move on the map", [MoveCompanions(one_group=True, pace=pace)]))
        return found

    return EventCard(
        choice=CardQuestion("card-choice", "which Companions travel?", options),
        futile_if=lambda state: not state.fellowship.companions and nobody_can_walk(state),
    )


def _news_of_the_north(state: State) -> Steps:
    homes = ("dale", "erebor", "woodland-realm")
    if not any(is_unconquered(state, where(state, id), homes) for id in (GIMLI, LEGOLAS)):
        return []
    return [
        ActivateNation("dwarves"),
        ActivateNation("north"),
        AdvanceNation("dwarves"),
        AdvanceNation("elves"),
        AdvanceNation("north"),
    ]


def _eagles_prey(state: State) -> list[Option]:
    def has_companion(region: str) -> bool:
        return not COMPANIONS.isdisjoint(army(state, FREE, region))

    return [
        Option(region, NAME[region], [EaglesStrike(region)], brief(prey))
        for region in regions_with(state, SHADOW, frozenset([NAZGUL]))
        if (prey := army(state, SHADOW, region)) and any(map(has_companion, (region, *NEIGHBOURS[region])))
    ]


class EaglesStrike(Do):
    region: str

    def run(self, state: State) -> Steps:
        state.tell("target", f"The Eagles fall on the Nazgûl in {NAME[self.region]}.", region=self.region)
        mixed.mix(state, SHADOW, self.region)
        if slain := count_successes(state, figures_at(state, SHADOW, self.region).count(NAZGUL), 5):
            figures.eliminate(state, SHADOW, self.region, (NAZGUL,) * slain)
        return [FleeTheEagles(self.region)]


class FleeTheEagles(Ask):
    region: str

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(army=figures_at(state, SHADOW, self.region))

    def question(self, state: State) -> Question:
        if not (survivors := only(figures_at(state, SHADOW, self.region), (NAZGUL,))):
            return None
        options = [
            Option(refuge, NAME[refuge], [Move(SHADOW, self.region, refuge, survivors)])
            for refuge in settlements("sauron", STRONGHOLD)
            if refuge != self.region and is_unconquered(state, refuge)
        ] or [Option("none", "Stay", [Remark("The Nazgûl have no Stronghold to flee to, and stay.")])]
        return ask(_EAGLES, SHADOW, "refuge", f"where do the Nazgûl flee from {NAME[self.region]}?", options)


def _ents_are_roused(state: State) -> bool:
    return where(state, GANDALF_WHITE) is not None and not COMPANIONS.isdisjoint(
        figures_at(state, FREE, "fangorn")
    )


def _ents_march(state: State) -> Steps:
    if army(state, SHADOW, "orthanc"):
        return [ThrowForHits(SHADOW, "orthanc", 3, 4, smites=True)]
    return [Eliminate(SHADOW, "orthanc", (SARUMAN,))] if where(state, SARUMAN) == "orthanc" else []


def _gandalf_leads_on(state: State) -> Steps:
    region = where(state, GANDALF_WHITE)
    return [PlayAnotherCard()] if region == "fangorn" or nation_of(region) == "rohan" else []


def _ents_find_nothing(state: State) -> bool:
    """Whether The Ents Awake would do nothing.

    This cannot be found by trying the card out, as it is for most cards. It offers to play another card from
    the hand, and making that offer would try this card out again, without end.
    """
    others = [
        card
        for card in of_deck(hand_in_use(state, FREE), CHARACTER_DECK)
        if card not in _ENTS and not playing.why_unplayable(state, card)
    ]
    return not _ents_march(state) and not (others and _gandalf_leads_on(state))


class PlayAnotherCard(Ask):
    def question(self, state: State) -> Question:
        if not (cards := of_deck(hand_in_use(state, FREE), CHARACTER_DECK)):
            return None
        options = [
            playing.offer(state, card, None) for card in cards if not playing.why_unplayable(state, card)
        ]
        return FREE, Menu(
            "extra-card",
            "The Ents Awake: you may play another Character Event, for no die.",
            [*options, Option("none", "Play no more", finishes=True)],
            lambda card: playing.why_unplayable(state, card) if card in cards else None,
            secret=True,
            waiting_for="play another Event, or not",
        )


def _paths_of_the_dead(state: State) -> list[Option]:
    return [
        Option(
            region,
            NAME[region],
            [ChooseGreyCompany(region), DeadMenStrike(region), RecruitAfterDeadMen(region)],
            f"Against {brief(enemy)}" if (enemy := army(state, SHADOW, region)) else "",
        )
        for region in ("erech", "lamedon", "pelargir")
    ]


class ChooseGreyCompany(Ask):
    destination: str

    def question(self, state: State) -> Question:
        heir, source = _heir(state)
        present = only(figures_at(state, FREE, source), COMPANIONS)
        return FREE, Form(
            "companions",
            f"Who takes the Paths of the Dead to {NAME[self.destination]}?",
            fields(present),
            lambda picked: [Move(FREE, source, self.destination, force(picked))],
            lambda picked: None if heir in picked else f"{CHARACTERS[heir].name} must go (CARD-5).",
            suggested=present,
        )


class DeadMenStrike(Do):
    region: str

    def run(self, state: State) -> Steps:
        if not (enemy := army(state, SHADOW, self.region)):
            return []
        mixed.mix(state, SHADOW, self.region)
        politics.attacked(state, enemy, self.region)
        (hits,) = state.roll(1)
        text = (
            f"The Dead fall on the Army in {NAME[self.region]}. The die shows {hits}: {counted(hits, 'hit')}."
        )
        state.tell("card-throw", text, dice=[hits], hits=hits, region=self.region)
        return [TakeHits(SHADOW, self.region, hits, leaders_fall=True), FleeTheDead(self.region)]


class FleeTheDead(Ask):
    region: str

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(army=figures_at(state, SHADOW, self.region))

    def question(self, state: State) -> Question:
        if not (survivors := army(state, SHADOW, self.region)):
            return None
        why = Remark(f"The Army in {NAME[self.region]} has nowhere to retreat, and is destroyed.")
        trapped = Option("none", "Nowhere to go", [why, Eliminate(SHADOW, self.region, survivors)])
        options = retreats(state, SHADOW, self.region) or [trapped]
        return ask(
            _DEAD_MEN, SHADOW, "refuge", f"your Army must leave {NAME[self.region]}. Where to?", options
        )


class RecruitAfterDeadMen(Ask, tag="RaiseTheCoast"):
    region: str

    def question(self, state: State) -> Question:
        regular, region = "gondor-regular", self.region
        options = [
            Option(
                str(n),
                counted(n, "Gondor Regular"),
                [PlaceRecruits(FREE, region, (regular,) * n)],
                f"Retakes {NAME[region]}" if region in state.captured else "",
                warning=stacking.warning(state, FREE, region, (regular,) * n),
            )
            for n in range(min(3, state.reinforcements[regular]), 0, -1)
            if not repeats.why_barred(state, "gondor")
        ]
        options.append(Option("0", "Recruit nobody"))
        return ask(_DEAD_MEN, FREE, "card-count", f"recruit how many in {NAME[region]}?", options)


def _house_of_the_stewards(state: State) -> Steps:
    region = where(state, BOROMIR)
    assert region
    return [
        Recruit(FREE, (CardRecruitment("gondor", region, (UNIT,)),), besiegers_too=True),
        draw_strategy(2),
    ]


def _held_by(*companions: str, absorbs_damage: int = 0, prevents_draw: bool = False) -> EventCard:
    """A table card that lasts while one of these Companions is in the Fellowship."""
    holds = _in_the_fellowship(*companions)
    rule = TableRule(holds=holds, absorbs_damage=absorbs_damage, prevents_draw=prevents_draw)
    return EventCard(requires=holds, table=rule)


_THE_ENTS_AWAKE = EventCard(
    _ents_march, afterwards=_gandalf_leads_on, requires=_ents_are_roused, futile_if=_ents_find_nothing
)

DECK = {
    **tile_cards(FREE),
    "mithril-coat-and-sting": EventCard(table=TableRule(replaces_tile=True)),
    "axe-and-bow": _held_by(GIMLI, LEGOLAS, absorbs_damage=1),
    "horn-of-gondor": _held_by(BOROMIR, absorbs_damage=1),
    "wizards-staff": _held_by(GANDALF_GREY, prevents_draw=True),
    "athelas": EventCard(
        lambda state: [ThrowForCorruption(3 if state.fellowship.guide == STRIDER else 5, -1)],
        futile_if=lambda state: state.fellowship.corruption == 0,
    ),
    "there-is-another-way": EventCard(
        [AddCorruption(-1)],
        choice=CardQuestion("card-choice", "Gollum is the Guide. Do you follow him?", _another_way),
    ),
    "i-will-go-alone": EventCard(
        [Separate(CompanionMoveBonus(further=1)), AddCorruption(-1)],
        requires=lambda state: bool(state.fellowship.companions),
    ),
    "bilbos-song": EventCard(lambda state: [AddCorruption(-2 if state.fellowship.guide == GOLLUM else -1)]),
    "mirror-of-galadriel": EventCard(_mirror),
    "challenge-of-the-king": EventCard(
        [ChallengeOfTheKing()],
        requires=lambda state: (
            _heir_leads_an_army(state) and nation_of(_heir(state)[1]) in ("gondor", "rohan")
        ),
        futile_if=_no_eye_to_challenge,
    ),
    "gwaihir-the-windlord": _speed_one_group(CompanionMoveBonus(level=4, enters_sieges=True)),
    "we-prove-the-swifter": _speed_one_group(CompanionMoveBonus(further=2, enters_sieges=True)),
    "there-and-back-again": EventCard(
        [Separate(CompanionMoveBonus(further=1))], afterwards=_news_of_the_north
    ),
    _EAGLES: EventCard(
        choice=CardQuestion("card-region", "fall on which Nazgûl?", _eagles_prey),
        requires=lambda state: bool(_eagles_prey(state)),
    ),
    **dict.fromkeys(_ENTS, _THE_ENTS_AWAKE),
    _DEAD_MEN: EventCard(
        choice=CardQuestion("card-region", "where do the Dead come out?", _paths_of_the_dead),
        requires=lambda state: nation_of(where(state, STRIDER, ARAGORN)) == "rohan",
    ),
    "house-of-the-stewards": EventCard(
        _house_of_the_stewards, requires=lambda state: nation_of(where(state, BOROMIR)) == "gondor"
    ),
    "the-grey-company": EventCard(
        lambda state: [ChooseRegularToUpgrade(FREE, (_heir(state)[1],)), draw_strategy(2)],
        requires=_heir_leads_an_army,
    ),
}
