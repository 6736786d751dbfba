"""The Free Peoples' Character deck."""

from rules.kernel import Form, Menu, Option
from rules.kernel.words import counted
from rules.wotr import figures, politics, stacking, tiles
from rules.wotr.battle.ground import retreats
from rules.wotr.board import NAME, NEIGHBOURS, STRONGHOLD, settlements
from rules.wotr.cards import playing
from rules.wotr.cards.vocabulary import (
    NOTHING,
    Choice,
    EventCard,
    Test,
    ThrowForCorruption,
    Volley,
    ask,
    count_successes,
    draw_strategy,
    nation_of,
    nobody_can_walk,
    tile_cards,
)
from rules.wotr.casualties import TakeHits
from rules.wotr.catalog import CHARACTER_DECK, of_deck
from rules.wotr.dice import TurnDie
from rules.wotr.fellowship import Corrupt, Hide, Separate
from rules.wotr.figures import Eliminate, Move, Place
from rules.wotr.forces import NAZGUL, brief, fields, force, only
from rules.wotr.journey import MoveFellowship
from rules.wotr.mustering import UNIT, Levy, Recruit, Upgrade
from rules.wotr.pieces import (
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
    WILL,
)
from rules.wotr.politics import Activate, Advance
from rules.wotr.position import (
    army,
    fellowship_region,
    figures_at,
    is_unconquered,
    regions_with,
    where,
)
from rules.wotr.state import Ask, Do, Game, Question, Step, Steps
from rules.wotr.table import TableRule
from rules.wotr.travel import MoveCompanions, Pace
from rules.wotr.words import Remark

_EAGLES, _DEAD_MEN = "the-eagles-are-coming", "dead-men-of-dunharrow"
_ENTS = ("the-ents-awake-treebeard", "the-ents-awake-huorns", "the-ents-awake-entmoot")


def _in_the_fellowship(*companions: str) -> Test:
    return lambda game: any(id in game.fellowship.companions for id in companions)


def _heir(game: Game) -> tuple[str, str]:
    """Strider or Aragorn, and his region. One of them must be on the map."""
    return next((id, region) for id in (STRIDER, ARAGORN) if (region := where(game, id)))


def _heir_leads_an_army(game: Game) -> bool:
    region = where(game, STRIDER, ARAGORN)
    return bool(region and army(game, FREE, region))


def _another_way(game: Game) -> list[Option]:
    if game.fellowship.guide != GOLLUM:
        return []
    if game.fellowship.hidden:
        return [Option("move", "Move the Fellowship", [MoveFellowship()]), NOTHING]
    return [Option("hide", "Hide the Fellowship", [Hide()]), NOTHING]


def _mirror(game: Game) -> Steps:
    steps: list[Step] = [TurnDie(FREE, CHARACTER, WILL)] if CHARACTER in game.players[FREE].dice else []
    return [*steps, Corrupt(-1)] if is_unconquered(game, fellowship_region(game), ("lorien",)) else steps


class Challenge(Do):
    def run(self, game: Game) -> Steps:
        drawn = tuple(tiles.draw(game, tiles.HELD) for _ in range(3) if tiles.can_draw(game))
        eyes = tuple(tile for tile in drawn if TILES[tile].is_eye)
        if len(eyes) == 3:
            heir, region = _heir(game)
            return [Remark("All three are Eyes."), Eliminate(FREE, region, (heir,)), tiles.ReturnHeldTiles()]
        if eyes:
            tiles.shift(
                game, eyes, tiles.HELD, tiles.REMOVED, f"Out of the game: {counted(len(eyes), 'Eye tile')}."
            )
        return [tiles.ReturnHeldTiles(), tiles.Refill()]


def _no_eye_to_challenge(game: Game) -> bool:
    """Whether the draw is sure to find no Eye. A pool of under three tiles would be refilled, so it may."""
    return len(game.hunt.pool) >= 3 and not any(TILES[tile].is_eye for tile in game.hunt.pool)


def _speed_one_group(pace: Pace) -> EventCard:
    def options(game: Game) -> list[Option]:
        found = []
        if game.fellowship.companions:
            found.append(Option("separate", "Separate from the Fellowship", [Separate(pace)]))
        if regions_with(game, FREE, COMPANIONS):
            found.append(Option("move", "Move on the map", [MoveCompanions(one_group=True, pace=pace)]))
        return found

    return EventCard(
        choice=Choice("card-choice", "which Companions travel?", options),
        futile_if=lambda game: not game.fellowship.companions and nobody_can_walk(game),
    )


def _news_of_the_north(game: Game) -> Steps:
    homes = ("dale", "erebor", "woodland-realm")
    if not any(is_unconquered(game, where(game, id), homes) for id in (GIMLI, LEGOLAS)):
        return []
    return [Activate("dwarves"), Activate("north"), Advance("dwarves"), Advance("elves"), Advance("north")]


def _eagles_prey(game: Game) -> list[Option]:
    def has_companion(region: str) -> bool:
        return not COMPANIONS.isdisjoint(army(game, FREE, region))

    return [
        Option(region, NAME[region], [EaglesStrike(region)], brief(prey))
        for region in regions_with(game, SHADOW, frozenset([NAZGUL]))
        if (prey := army(game, SHADOW, region)) and any(map(has_companion, (region, *NEIGHBOURS[region])))
    ]


class EaglesStrike(Do):
    region: str

    def run(self, game: Game) -> Steps:
        game.tell("target", f"The Eagles fall on the Nazgûl in {NAME[self.region]}.", region=self.region)
        if slain := count_successes(game, figures_at(game, SHADOW, self.region).count(NAZGUL), 5):
            figures.eliminate(game, SHADOW, self.region, (NAZGUL,) * slain)
        return [FleeTheEagles(self.region)]


class FleeTheEagles(Ask):
    region: str

    def question(self, game: Game) -> Question:
        if not (survivors := only(figures_at(game, SHADOW, self.region), (NAZGUL,))):
            return None
        options = [
            Option(refuge, NAME[refuge], [Move(SHADOW, self.region, refuge, survivors)])
            for refuge in settlements("sauron", STRONGHOLD)
            if refuge != self.region and is_unconquered(game, refuge)
        ] or [Option("none", "Stay", [Remark("The Nazgûl have no Stronghold to flee to, and stay.")])]
        return ask(_EAGLES, SHADOW, "refuge", f"where do the Nazgûl flee from {NAME[self.region]}?", options)


def _ents_are_roused(game: Game) -> bool:
    return where(game, GANDALF_WHITE) is not None and not COMPANIONS.isdisjoint(
        figures_at(game, FREE, "fangorn")
    )


def _ents_march(game: Game) -> Steps:
    if army(game, SHADOW, "orthanc"):
        return [Volley(SHADOW, "orthanc", 3, 4, smites=True)]
    return [Eliminate(SHADOW, "orthanc", (SARUMAN,))] if where(game, SARUMAN) == "orthanc" else []


def _gandalf_leads_on(game: Game) -> Steps:
    region = where(game, GANDALF_WHITE)
    return [PlayAnotherCard()] if region == "fangorn" or nation_of(region) == "rohan" else []


def _ents_find_nothing(game: Game) -> bool:
    """Whether The Ents Awake would do nothing.

    This cannot be found by trying the card out, as it is for most cards. It offers to play another card from
    the hand, and making that offer would try this card out again, without end.
    """
    others = [
        card
        for card in of_deck(game.players[FREE].hand, CHARACTER_DECK)
        if card not in _ENTS and not playing.why_unplayable(game, card)
    ]
    return not _ents_march(game) and not (others and _gandalf_leads_on(game))


class PlayAnotherCard(Ask):
    def question(self, game: Game) -> Question:
        if not (cards := of_deck(game.players[FREE].hand, CHARACTER_DECK)):
            return None
        options = [
            playing.offer(game, card, None) for card in cards if not playing.why_unplayable(game, card)
        ]
        return FREE, Menu(
            "extra-card",
            "The Ents Awake: you may play another Character Event, for no die.",
            [*options, Option("none", "Play no more", finishes=True)],
            lambda card: playing.why_unplayable(game, card) if card in cards else None,
            secret=True,
            waiting_for="play another Event, or not",
        )


def _paths_of_the_dead(game: Game) -> list[Option]:
    return [
        Option(
            region,
            NAME[region],
            [ChooseGreyCompany(region), DeadMenStrike(region), RaiseTheCoast(region)],
            f"Against {brief(enemy)}" if (enemy := army(game, SHADOW, region)) else "",
        )
        for region in ("erech", "lamedon", "pelargir")
    ]


class ChooseGreyCompany(Ask):
    destination: str

    def question(self, game: Game) -> Question:
        heir, source = _heir(game)
        present = only(figures_at(game, FREE, source), COMPANIONS)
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

    def run(self, game: Game) -> Steps:
        if not (enemy := army(game, SHADOW, self.region)):
            return []
        politics.attacked(game, enemy, self.region)
        (hits,) = game.roll(1)
        text = (
            f"The Dead fall on the Army in {NAME[self.region]}. The die shows {hits}: {counted(hits, 'hit')}."
        )
        game.tell("card-throw", text, dice=[hits], hits=hits, region=self.region)
        return [TakeHits(SHADOW, self.region, hits, leaders_fall=True), FleeTheDead(self.region)]


class FleeTheDead(Ask):
    region: str

    def question(self, game: Game) -> Question:
        if not (survivors := army(game, SHADOW, self.region)):
            return None
        why = Remark(f"The Army in {NAME[self.region]} has nowhere to retreat, and is destroyed.")
        trapped = Option("none", "Nowhere to go", [why, Eliminate(SHADOW, self.region, survivors)])
        options = retreats(game, SHADOW, self.region) or [trapped]
        return ask(
            _DEAD_MEN, SHADOW, "refuge", f"your Army must leave {NAME[self.region]}. Where to?", options
        )


class RaiseTheCoast(Ask):
    region: str

    def question(self, game: Game) -> Question:
        regular, region = "gondor-regular", self.region
        options = [
            Option(
                str(n),
                counted(n, "Gondor Regular"),
                [Place(FREE, region, (regular,) * n)],
                f"Retakes {NAME[region]}" if region in game.captured else "",
                warning=stacking.warning(game, FREE, region, (regular,) * n),
            )
            for n in range(min(3, game.reinforcements[regular]), 0, -1)
        ]
        options.append(Option("0", "Recruit nobody"))
        return ask(_DEAD_MEN, FREE, "card-count", f"recruit how many in {NAME[region]}?", options)


def _house_of_the_stewards(game: Game) -> Steps:
    region = where(game, BOROMIR)
    assert region
    return [Recruit(FREE, (Levy("gondor", region, (UNIT,)),), besiegers_too=True), draw_strategy(2)]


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
        lambda game: [ThrowForCorruption(3 if game.fellowship.guide == STRIDER else 5, -1)],
        futile_if=lambda game: game.fellowship.corruption == 0,
    ),
    "there-is-another-way": EventCard(
        [Corrupt(-1)], choice=Choice("card-choice", "Gollum is the Guide. Do you follow him?", _another_way)
    ),
    "i-will-go-alone": EventCard(
        [Separate(Pace(further=1)), Corrupt(-1)], requires=lambda game: bool(game.fellowship.companions)
    ),
    "bilbos-song": EventCard(lambda game: [Corrupt(-2 if game.fellowship.guide == GOLLUM else -1)]),
    "mirror-of-galadriel": EventCard(_mirror),
    "challenge-of-the-king": EventCard(
        [Challenge()],
        requires=lambda game: _heir_leads_an_army(game) and nation_of(_heir(game)[1]) in ("gondor", "rohan"),
        futile_if=_no_eye_to_challenge,
    ),
    "gwaihir-the-windlord": _speed_one_group(Pace(level=4, enters_sieges=True)),
    "we-prove-the-swifter": _speed_one_group(Pace(further=2, enters_sieges=True)),
    "there-and-back-again": EventCard([Separate(Pace(further=1))], afterwards=_news_of_the_north),
    _EAGLES: EventCard(
        choice=Choice("card-region", "fall on which Nazgûl?", _eagles_prey),
        requires=lambda game: bool(_eagles_prey(game)),
    ),
    **dict.fromkeys(_ENTS, _THE_ENTS_AWAKE),
    _DEAD_MEN: EventCard(
        choice=Choice("card-region", "where do the Dead come out?", _paths_of_the_dead),
        requires=lambda game: nation_of(where(game, STRIDER, ARAGORN)) == "rohan",
    ),
    "house-of-the-stewards": EventCard(
        _house_of_the_stewards, requires=lambda game: nation_of(where(game, BOROMIR)) == "gondor"
    ),
    "the-grey-company": EventCard(
        lambda game: [Upgrade(FREE, (_heir(game)[1],)), draw_strategy(2)], requires=_heir_leads_an_army
    ),
}
