"""Shadow's Character deck."""

from rules.kernel import Because, Form, Option, Seat
from rules.kernel.words import a, counted
from rules.wotr import politics
from rules.wotr.armies import mixed
from rules.wotr.armies.marching import A_NAZGUL, MoveTerms
from rules.wotr.armies.mustering import CardRecruitment, Recruit, takes_recruits
from rules.wotr.battle.declaring import AttackTerms, DeclareAttack
from rules.wotr.cards import hands, on_table
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.cards.on_table import DiscardFromTable, TableRule
from rules.wotr.cards.vocabulary import (
    NOTHING,
    CardQuestion,
    EventCard,
    ThrowForCorruption,
    ThrowForHits,
    ask,
    for_a_will_or_a_ring,
    in_play,
    marches_and_attacks,
    tile_cards,
)
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.travel import Fly
from rules.wotr.components.board import NAME, NEIGHBOURS, OWNER
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK, of_deck
from rules.wotr.components.forces import LEADER, RINGWRAITHS, Force, brief, fields, force, only
from rules.wotr.components.pieces import (
    CHARACTERS,
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    GOLLUM,
    MOST_DICE,
    SARUMAN,
    SHADOW,
    WITCH_KING,
)
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.position import army, besieged, fellowship_region, figures_at, regions_with, where
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import fellowship
from rules.wotr.ring.fellowship import AddCorruption, ChooseGuide, LeaveFellowship
from rules.wotr.ring.hunt import DrawTile, Hunt, Reveal, TileDrawTerms
from rules.wotr.state import BattleTerms, Do, State, Steps
from rules.wotr.turn import dice
from rules.wotr.turn.dice import TurnDie
from rules.wotr.words import citing

_BALROG, _WORN, _PALANTIR = "balrog-of-moria", "worn-with-sorrow-and-toil", "the-palantir-of-orthanc"
_LURE, _LIDLESS_EYE, _BLACK_CAPTAIN = "lure-of-the-ring", "the-lidless-eye", "the-black-captain-commands"


def _is_exposed(state: State) -> bool:
    region = fellowship_region(state)
    return region is None or OWNER.get(region) != FREE


def _is_on_its_way(state: State) -> bool:
    return state.fellowship.progress >= 1


def _is_revealed(state: State) -> bool:
    return not state.fellowship.hidden


def _gollum_guides(state: State) -> bool:
    return state.fellowship.guide == GOLLUM


def _nazgul_are_upon_it(state: State) -> bool:
    return not RINGWRAITHS.isdisjoint(figures_at(state, SHADOW, state.fellowship.region))


def _table_discards(state: State) -> list[Option]:
    return [
        Option(card, f"Discard {CARDS[card].title}", [DiscardFromTable(card, "is discarded from the table")])
        for card in of_deck(state.teams[FREE].table, CHARACTER_DECK)
    ]


def _strike(state: State) -> list[Option]:
    if not _nazgul_are_upon_it(state):
        return []
    warning = "" if state.teams[SHADOW].hunting else "You have no dice in the Hunt Box to roll (HUNT-2)."
    return [Option("hunt", "Make a Hunt roll", [Hunt()], warning=warning), *_table_discards(state), NOTHING]


def _storms(state: State) -> list[Option]:
    return [
        Option(region, NAME[region], [MoveFellowshipByCruelWeather(region)])
        for region in NEIGHBOURS[state.fellowship.region]
    ]


class MoveFellowshipByCruelWeather(Do, tag="BlowOffCourse"):
    destination: str

    def run(self, state: State) -> None:
        source, end = state.fellowship.region, self.destination
        text = f"The Fellowship's figure is driven from {NAME[source]} to {NAME[end]}."
        fellowship.change(state, "fellowship-moved", text, {"region": end}, source=source, destination=end)


class LureOfTheRing(Do, tag="Lure"):
    def run(self, state: State) -> Steps:
        victim = state.pick(state.fellowship.companions)
        state.tell("lure", f"The Ring tempts {CHARACTERS[victim].name}, picked at random.")
        versions.reveal(state, (victim,))
        return [ResistLure(victim)]


class ResistLure(Ask):
    companion: str

    def question(self, state: State) -> Question:
        who, level = CHARACTERS[self.companion], abilities.level(state, self.companion)
        survives = abilities.of(state, self.companion).taken_alive and fellowship_region(state)
        options = [
            Option(
                "corruption",
                f"Take {level} Corruption",
                [AddCorruption(level)],
                warning=fellowship.doom(state, level),
            ),
            Option(
                "lose",
                f"Lose {who.name}",
                [LeaveFellowship((self.companion,), dying=True)],
                "He leaves the Fellowship alive (CHAR-10)" if survives else "",
            ),
        ]
        return ask(
            _LURE,
            FREE,
            "lure",
            f"{who.name} is tempted. Corruption is {state.fellowship.corruption}.",
            options,
        )


class BreakingOfTheFellowship(Ask, tag="Scatter"):
    value: int = 0

    def question(self, state: State) -> Question:
        companions = state.fellowship.companions
        if not (count := min(self.value, len(companions))):
            return None
        fate = "" if fellowship_region(state) else " In Mordor, whoever leaves is eliminated (MOR-6)."
        return FREE, Form(
            "breaking",
            f"The Breaking of the Fellowship: choose {counted(count, 'Companion')} to leave it.{fate}",
            fields(companions),
            lambda picked: [SeparateChosenCompanions(force(picked)), ChooseGuide()],
            total=count,
            excuse=citing("The tile sets how many Companions leave the Fellowship (CARD-5)."),
            waiting_for="choose who leaves the Fellowship",
        )


class SeparateChosenCompanions(Do, tag="BreakAway"):
    group: Force

    def run(self, state: State) -> None:
        politics.companions_arrive(state, fellowship.leave(state, self.group), state.fellowship.region)


class WornWithSorrow(Ask):
    def question(self, state: State) -> Question:
        options = []
        for seat in state.teams[FREE].seats:
            if of_deck(state.hands[seat].cards, CHARACTER_DECK):
                id, whose = ("hand", "their") if seat == FREE else (f"hand:{seat}", f"{SEAT_NAME[seat]}'s")
                options.append(Option(id, f"A random one from {whose} hand", [DiscardAtRandom(seat)]))
        options += _table_discards(state)
        text = "you may discard a Free Peoples Character card."
        return ask(_WORN, SHADOW, "worn", text, [*options, Option("none", "Discard nothing")])


class DiscardAtRandom(Do):
    seat: Seat = FREE
    """Against a team, Shadow picks whose hand (TEAM-25)."""

    def run(self, state: State) -> None:
        state.tell("ability", f"{CARDS[_WORN].title} takes a card at random.")
        hands.bury(state, [state.pick(of_deck(state.hands[self.seat].cards, CHARACTER_DECK))], "lose")


class OfferBalrog(Ask):
    may_reveal: bool

    def question(self, state: State) -> Question:
        then: Steps = [
            Because(CARDS[_BALROG].title),
            DiscardFromTable(_BALROG),
            DrawTile(TileDrawTerms(may_reveal=self.may_reveal)),
        ]
        options = [Option("draw", "Give it up to draw a tile", then), Option("keep", "Keep it")]
        return ask(_BALROG, SHADOW, "balrog", "the Fellowship has been in Moria. Draw a Hunt tile?", options)


class LidlessEye(Ask):
    left: int = 3

    def question(self, state: State) -> Question:
        faces = dict.fromkeys(dice.standard(state, SHADOW)) if self.left else {}
        options = [
            Option(
                face,
                f"Turn {a(FACE_NAME[face])} die",
                [TurnDie(SHADOW, face, EYE), LidlessEye(self.left - 1)],
            )
            for face in faces
        ]
        if self.left and (die := dice.unused_special(state, SHADOW)):
            eye = next(face for face in DIE_KINDS[die.kind].faces if face.startswith(EYE))
            then: Steps = [dice.TurnSpecialDie(die.kind, eye), LidlessEye(self.left - 1)]
            options.append(
                Option(die.kind, f"Turn {dice.describe_special(die)}", then, dice.describe_face(eye))
            )
        text = f"you may turn up to {counted(self.left, 'die', 'dice')} to an Eye."
        return ask(_LIDLESS_EYE, SHADOW, "lidless-eye", text, [*options, NOTHING])


def _spells_from(state: State, sources: list[str]) -> list[Option]:
    options = []
    for source in sources:
        count = min(MOST_DICE, len(only(army(state, SHADOW, source), RINGWRAITHS)))
        for region in (source, *NEIGHBOURS[source]) if count else ():
            if target := army(state, FREE, region):
                label = NAME[region] + (f", from {NAME[source]}" if source != region else "")
                note = f"{counted(count, 'die', 'dice')} against {brief(target)}"
                options.append(
                    Option(f"{source}:{region}", label, [ThrowForHits(FREE, region, count, 5)], note)
                )
    return options


def _spells(state: State) -> list[Option]:
    """Any Army of the team meets the requirement, but a player picks only his own (MULTI-8, TEAM-15)."""
    sources = regions_with(state, SHADOW, RINGWRAITHS)
    return _spells_from(state, [one for one in sources if mixed.controls_an_army(state, SHADOW, one)])


def storm_the_walls(regions: list[str]) -> Steps:
    """The assault of Grond and The Fighting Uruk-hai, which lasts three rounds at no cost in Elites."""
    terms = BattleTerms(forced_rounds=3, companion_needed_for_first_card=True)
    return [
        DeclareAttack(
            AttackTerms(side=SHADOW, terms=terms, pairs=tuple((region, region) for region in regions))
        )
    ]


def _witch_kings_siege(state: State) -> list[str]:
    region = where(state, WITCH_KING)
    return [region] if region and besieged(state, region) == FREE else []


class PalantirDraws(Do):
    def run(self, state: State) -> Steps:
        if _PALANTIR not in state.teams[SHADOW].table:
            return []
        return [Because(CARDS[_PALANTIR].title), ChooseDeck(SHADOW)]


def _wormtongue_bars(nation: str, by: str, region: str | None) -> bool:
    at_the_heart = by in (politics.DECLARATION, politics.ATTACK) and region in ("edoras", "helms-deep")
    return nation == "rohan" and by != politics.COMPANION and not at_the_heart


def _march_or_attack(escort: str, whom: str, armies: int) -> CardQuestion:
    march, attack = (
        MoveTerms(side=SHADOW, armies=armies, escort=escort),
        AttackTerms(side=SHADOW, escort=escort),
    )

    def options(state: State) -> list[Option]:
        return [*marches_and_attacks(state, march, attack), NOTHING]

    return CardQuestion("card-choice", f"you may now move or attack with {whom}.", options)


class SummonNazgul(Ask):
    def question(self, state: State) -> Question:
        region = where(state, WITCH_KING)
        assert region
        options = [Option("fly", "Move Nazgûl", [Fly()]), Option("neither", "Neither")]
        if state.reinforcements["nazgul"] and takes_recruits(state, SHADOW, region, besiegers_too=True):
            levy = Recruit(SHADOW, (CardRecruitment("sauron", region, (LEADER, LEADER)),), besiegers_too=True)
            options.insert(0, Option("recruit", f"Recruit Nazgûl in {NAME[region]}", [levy]))
        return ask(_BLACK_CAPTAIN, SHADOW, "summon", "recruit or move Nazgûl, before his Army acts?", options)


DECK = {
    **tile_cards(SHADOW),
    "orc-patrol": EventCard([DrawTile(TileDrawTerms())], requires=_is_exposed),
    "isildurs-bane": EventCard([DrawTile(TileDrawTerms(irreducible=True))], requires=_is_exposed),
    "foul-thing-from-the-deep": EventCard(
        [DrawTile(TileDrawTerms(forces_casualty=True))], requires=_is_exposed
    ),
    "candles-of-corpses": EventCard(
        lambda state: [ThrowForCorruption(6 if _gollum_guides(state) else 4, 1)], requires=_is_exposed
    ),
    "nazgul-search": EventCard(
        [Fly()],
        afterwards=lambda state: [Reveal()] if _nazgul_are_upon_it(state) else [],
        requires=_is_on_its_way,
    ),
    "cruel-weather": EventCard(
        choice=CardQuestion("card-region", "drive the Fellowship where?", _storms), requires=_is_on_its_way
    ),
    "the-nazgul-strike": EventCard(
        [Fly()],
        choice=CardQuestion("card-choice", "a Nazgûl is in the Fellowship's region. What now?", _strike),
        requires=_is_on_its_way,
    ),
    "morgul-wound": EventCard(
        lambda state: [AddCorruption(2 if state.fellowship.corruption <= 3 else 1)], requires=_is_revealed
    ),
    _LURE: EventCard(
        lambda state: [AddCorruption(1) if _gollum_guides(state) else LureOfTheRing()], requires=_is_revealed
    ),
    "the-breaking-of-the-fellowship": EventCard(
        lambda state: [
            AddCorruption(1)
            if _gollum_guides(state)
            else DrawTile(TileDrawTerms(instead=BreakingOfTheFellowship()))
        ],
        requires=_is_revealed,
    ),
    _WORN: EventCard(
        table=TableRule(after_casualty=WornWithSorrow(), ends_when=(on_table.DECLARED_IN_HAVEN,)),
        futile_if=_gollum_guides,
    ),
    "flocks-of-crebain": EventCard(
        table=TableRule(hunt_roll_bonus=1, ends_when=(on_table.DECLARED_IN_HAVEN,)),
        futile_if=lambda state: fellowship_region(state) is None,
    ),
    _BALROG: EventCard(
        table=TableRule(watches=lambda _: ("moria",), on_passing=OfferBalrog, fights_from_table=True)
    ),
    _LIDLESS_EYE: EventCard([LidlessEye()]),
    "dreadful-spells": EventCard(
        choice=CardQuestion("card-region", "strike which Army?", _spells),
        requires=lambda state: bool(_spells_from(state, regions_with(state, SHADOW, RINGWRAITHS))),
    ),
    "grond-hammer-of-the-underworld": EventCard(
        lambda state: storm_the_walls(_witch_kings_siege(state)),
        requires=lambda state: bool(_witch_kings_siege(state)),
    ),
    _PALANTIR: EventCard(
        requires=in_play(SARUMAN),
        table=TableRule(
            holds=in_play(SARUMAN),
            after_event_die=PalantirDraws(),
            removals=for_a_will_or_a_ring(_PALANTIR, "the Palantír"),
        ),
        futile_if=lambda state: not state.teams[SHADOW].deck,
    ),
    "wormtongue": EventCard(
        requires=in_play(SARUMAN),
        table=TableRule(
            holds=lambda state: in_play(SARUMAN)(state) and not state.politics["rohan"].active,
            bars_activation=_wormtongue_bars,
        ),
        futile_if=lambda state: state.politics["rohan"].active,
    ),
    "the-ringwraiths-are-abroad": EventCard(
        [Fly()], choice=_march_or_attack(A_NAZGUL, "a Nazgûl's Army", armies=2)
    ),
    _BLACK_CAPTAIN: EventCard(
        [SummonNazgul()],
        choice=_march_or_attack(WITCH_KING, "the Witch-king's Army", armies=1),
        requires=in_play(WITCH_KING),
    ),
}
