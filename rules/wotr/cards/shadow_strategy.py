"""Shadow's Strategy deck."""

from rules.kernel import Field, Form, Item, Option
from rules.kernel.words import counted
from rules.wotr import politics
from rules.wotr.armies import stacking
from rules.wotr.armies.figures import Eliminate, Move
from rules.wotr.armies.marching import ChooseMovingFigures, MoveArmies, MoveTerms, fullest_party
from rules.wotr.armies.mustering import UNIT, CardRecruitment, ChooseRegularToUpgrade, Recruit, takes_recruits
from rules.wotr.armies.stacking import ChooseExcessUnits
from rules.wotr.battle.declaring import AttackTerms, ChooseAttackers
from rules.wotr.battle.rounds import BeginBattle
from rules.wotr.cards import on_table
from rules.wotr.cards.on_table import DiscardFromTable, TableRule
from rules.wotr.cards.shadow_character import storm_the_walls
from rules.wotr.cards.valinor import ELVEN_STRONGHOLDS, ThrowForTheElves
from rules.wotr.cards.vocabulary import (
    NOTHING,
    CardQuestion,
    Effect,
    EventCard,
    ask,
    at_war,
    in_play,
    nation_of,
    recruit,
    recruit_in_one_of,
)
from rules.wotr.components.board import NAME, NEIGHBOURS, STRONGHOLD, settlements
from rules.wotr.components.forces import (
    ELITE,
    FIGURES,
    LEADER,
    LEADERS,
    NATION_OF,
    REGULAR,
    Force,
    brief,
    describe,
    figure,
    nations,
    only,
    without,
)
from rules.wotr.components.pieces import (
    ARAGORN,
    COMPANIONS,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    NATIONS,
    NATIONS_OF,
    SARUMAN,
    SHADOW,
    WILL,
    WITCH_KING,
)
from rules.wotr.components.seats import SEAT_OF
from rules.wotr.position import (
    armies,
    army,
    besieged,
    fellowship_region,
    figures_at,
    is_at_war,
    is_free,
    regions_with,
    where,
)
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import FIELD, BattleTerms, Do, PoliticalStanding, State, Steps
from rules.wotr.turn import dice
from rules.wotr.turn.action import NOT_WILL, DieAction
from rules.wotr.words import citing

_FOLLY, _RAGE = "denethors-folly", "rage-of-the-dunlendings"
_MINAS_TIRITH, _UMBAR, _DUNLANDS = "minas-tirith", "umbar", ("north-dunland", "south-dunland")
_ALL_AT_WAR = at_war(*NATIONS_OF[SHADOW])


def _isengard_sieges(state: State) -> list[str]:
    sieges = [region for region in armies(state, SHADOW) if besieged(state, region) == FREE]
    return [region for region in sieges if "isengard" in nations(army(state, SHADOW, region))]


def _city_is_besieged(state: State) -> bool:
    return besieged(state, _MINAS_TIRITH) == FREE


def _denethors_victims(state: State) -> list[Option]:
    leaders = dict.fromkeys(only(figures_at(state, FREE, _MINAS_TIRITH), LEADERS))
    return [Option(id, FIGURES[id].name, [Eliminate(FREE, _MINAS_TIRITH, (id,))]) for id in leaders]


def _why_no_counsel(state: State) -> str | None:
    if only(figures_at(state, FREE, _MINAS_TIRITH), (GANDALF_GREY, GANDALF_WHITE, ARAGORN)):
        return None
    return "That takes a Will of the West, unless Gandalf or Aragorn is in Minas Tirith (CARD-6)."


_END_THE_FOLLY = tuple(
    DieAction(
        f"remove-{_FOLLY}",
        "Remove Denethor's Folly",
        faces,
        (DiscardFromTable(_FOLLY, "is removed"),),
        why_not,
    )
    for faces, why_not in (((WILL,), lambda _: None), (NOT_WILL, _why_no_counsel))
)


class DiscardWillOfTheWestDice(Do, tag="Darkness"):
    def run(self, state: State) -> None:
        faces = state.teams[FREE].dice
        if lost := faces.count(WILL):
            text = f"The Free Peoples lose {counted(lost, 'Will of the West die', 'Will of the West dice')}."
            dice.change(state, FREE, "dice-lost", text, dice=without(faces, [WILL] * lost))


def _doubters(state: State) -> list[Option]:
    hosts = {
        nation_of(region) for region in (fellowship_region(state), *regions_with(state, FREE, COMPANIONS))
    }
    return [
        Option(
            id,
            NATIONS[id].name,
            [MoveNationBackFromWar(id), LoseFigure(id)],
            politics.describe(state.politics[id]),
        )
        for id in NATIONS_OF[FREE]
        if id in hosts and not is_at_war(state, id)
    ]


class MoveNationBackFromWar(Do, tag="StepBack"):
    nation: str

    def run(self, state: State) -> None:
        standing = state.politics[self.nation]
        steps = min(politics.FURTHEST_FROM_WAR, standing.steps + 1)
        politics.set_standing(state, self.nation, PoliticalStanding(steps, standing.active))


class LoseFigure(Ask):
    nation: str

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(SEAT_OF[self.nation])

    def question(self, state: State) -> Question:
        options = [
            Option(
                f"{id}:{region}",
                f"{FIGURES[id].name} in {NAME[region]}",
                [Eliminate(FREE, region, (id,))],
                brief(there),
            )
            for region, there in sorted(state.figures[FREE].items())
            for id in dict.fromkeys(there)
            if NATION_OF.get(id) == self.nation
        ]
        return ask(
            "stormcrow",
            FREE,
            "stormcrow",
            f"which {NATIONS[self.nation].adjective} figure do you lose?",
            options,
        )


def _gather(count: int, distance: int) -> Effect:
    def effect(state: State) -> Steps:
        goals = tuple(region for region in armies(state, SHADOW) if besieged(state, region) != SHADOW)
        return [
            MoveArmies(MoveTerms(side=SHADOW, armies=count, required=count, distance=distance, goals=goals))
        ]

    return effect


def _landings(state: State) -> list[Option]:
    voyage = MoveTerms(side=SHADOW, jumps=True)
    return [
        Option(
            shore,
            NAME[shore],
            [
                ChooseMovingFigures(voyage, _UMBAR, (shore,)),
                CorsairsAttack(shore, besieged(state, shore), figures_at(state, SHADOW, shore)),
            ],
            f"Against {brief(enemy)}" if (enemy := army(state, FREE, shore)) else "",
        )
        for shore in ("anfalas", "dol-amroth", "lamedon", "pelargir")
        if besieged(state, _UMBAR) != SHADOW and fullest_party(state, voyage, _UMBAR, (shore,))
    ]


class CorsairsAttack(Do, tag="ComeAshore"):
    shore: str
    inside: str | None
    already_there: Force
    """`inside` is the besieged side and `already_there` Shadow's figures, as they were before the move."""

    def run(self, state: State) -> Steps:
        shore = self.shore
        if not army(state, FREE, shore):
            return []
        if self.inside == FREE:
            return [ChooseExcessUnits(SHADOW, shore), ChooseAttackers(AttackTerms(side=SHADOW), shore, shore)]
        garrison = self.already_there if self.inside else ()
        return [BeginBattle(SHADOW, shore, shore, FIELD, garrison, BattleTerms(landed=True))]


def _pair_of(state: State, nation: str) -> Force:
    """Two Regulars, or as many as are left."""
    regular = figure(nation, REGULAR)
    return (regular,) * min(2, state.reinforcements[regular])


def _raids(state: State) -> list[Option]:
    return [
        Option(
            region,
            NAME[region],
            [
                Recruit(
                    SHADOW, (CardRecruitment("isengard", region, (REGULAR, REGULAR)),), besiegers_too=True
                ),
                MoveUnitsFromDunland(region),
            ],
            f"Joins {brief(there)}" if (there := figures_at(state, SHADOW, region)) else "",
            warning=stacking.warning(state, SHADOW, region, _pair_of(state, "isengard")),
        )
        for region in sorted({region for dunland in _DUNLANDS for region in NEIGHBOURS[dunland]})
        if is_free(state, SHADOW, region) and _pair_of(state, "isengard")
    ]


class MoveUnitsFromDunland(Ask, tag="JoinRaid"):
    region: str
    left: int = 4

    def question(self, state: State) -> Question:
        options = [
            Option(
                f"{id}:{source}",
                f"{FIGURES[id].name} from {NAME[source]}",
                [Move(SHADOW, source, self.region, (id,)), MoveUnitsFromDunland(self.region, self.left - 1)],
                brief(figures_at(state, SHADOW, source)),
                warning=stacking.warning(state, SHADOW, self.region, (id,)),
            )
            for source in _DUNLANDS
            for id in ("isengard-regular", "isengard-elite")
            if self.left and source != self.region and id in figures_at(state, SHADOW, source)
        ]
        text = f"up to {counted(self.left, 'more unit')} may come to {NAME[self.region]}."
        return ask(_RAGE, SHADOW, "raid", text, [*options, NOTHING])


def _return_to_angmar(state: State) -> Steps:
    source = where(state, WITCH_KING)
    assert source
    return [
        Move(SHADOW, source, "angmar", (WITCH_KING,)),
        recruit("sauron", "angmar", REGULAR, REGULAR, ELITE),
    ]


class RecruitInThreeRegions(Ask, tag="RecruitInThree"):
    """Two Regulars in each of three of these regions."""

    nation: str
    regions: tuple[str, ...]

    def question(self, state: State) -> Question:
        places = [
            region for region in self.regions if takes_recruits(state, SHADOW, region, besiegers_too=False)
        ]
        if not places or not (pair := _pair_of(state, self.nation)):
            return None
        total = min(3, len(places))
        return SHADOW, Form(
            "card-regions",
            f"Choose {counted(total, 'Settlement')}. Each recruits {describe(pair)}.",
            [Field("regions", "Settlements", tuple(Item(region, NAME[region]) for region in places))],
            lambda picked: [_levies(*((self.nation, region, REGULAR, REGULAR) for region in picked))],
            total=total,
            excuse=citing("Each must be a different Settlement that can take recruits (MUS-6)."),
            warn=lambda picked: " ".join(
                filter(None, (stacking.warning(state, SHADOW, at, pair) for at in picked))
            ),
        )


def _levies(*levies: tuple[str, ...]) -> Recruit:
    """Recruit in several regions at once. Each levy is a Nation, a region and the kinds of figure."""
    return Recruit(
        SHADOW, tuple(CardRecruitment(nation, region, tuple(kinds)) for nation, region, *kinds in levies)
    )


def _shadow_armies(state: State) -> list[str]:
    return armies(state, SHADOW)


def _eastern_edge(state: State) -> list[str]:
    return [
        region
        for region in ("east-rhun", "far-harad", "khand", "south-rhun")
        if is_free(state, SHADOW, region)
    ]


_TWO, _THREE, _FIVE = (REGULAR,) * 2, (REGULAR,) * 3, (REGULAR,) * 5

DECK = {
    "return-to-valinor": EventCard(
        [ThrowForTheElves()],
        requires=lambda state: not state.captured.isdisjoint(ELVEN_STRONGHOLDS),
    ),
    "the-fighting-uruk-hai": EventCard(
        lambda state: storm_the_walls(_isengard_sieges(state)),
        requires=lambda state: bool(where(state, SARUMAN) and _isengard_sieges(state)),
    ),
    _FOLLY: EventCard(
        choice=CardQuestion("slay", "which Leader falls?", _denethors_victims),
        requires=_city_is_besieged,
        table=TableRule(holds=_city_is_besieged, bars_free_cards_at=_MINAS_TIRITH, removals=_END_THE_FOLLY),
    ),
    "the-day-without-dawn": EventCard([DiscardWillOfTheWestDice()], requires=_ALL_AT_WAR),
    "threats-and-promises": EventCard(
        table=TableRule(
            bars_passive_diplomacy=True, ends_when=(on_table.STEP_FROM_ATTACK, on_table.STEP_FROM_COMPANION)
        ),
        futile_if=lambda state: all(
            state.politics[id].active or not politics.can_advance(state, id) for id in NATIONS_OF[FREE]
        ),
    ),
    "stormcrow": EventCard(
        choice=CardQuestion("card-nation", "which Nation draws back?", _doubters),
        requires=lambda state: bool(_doubters(state)),
    ),
    "shadows-gather": EventCard(_gather(1, distance=3)),
    "the-shadow-lengthens": EventCard(_gather(2, distance=2)),
    "the-shadow-is-moving": EventCard(
        [MoveArmies(MoveTerms(side=SHADOW, armies=4, required=0))], requires=_ALL_AT_WAR
    ),
    "corsairs-of-umbar": EventCard(
        choice=CardQuestion("card-region", "where does the fleet land?", _landings),
        requires=at_war("southrons"),
    ),
    _RAGE: EventCard(choice=CardQuestion("card-region", "raid where?", _raids), requires=at_war("isengard")),
    "return-of-the-witch-king": EventCard(_return_to_angmar, requires=in_play(WITCH_KING)),
    "half-orcs-and-goblin-men": EventCard(
        choice=recruit_in_one_of(_shadow_armies, "isengard", UNIT), requires=at_war("isengard")
    ),
    "olog-hai": EventCard(
        choice=recruit_in_one_of(_shadow_armies, "sauron", UNIT), requires=at_war("sauron")
    ),
    "hill-trolls": EventCard(
        lambda state: [ChooseRegularToUpgrade(SHADOW, tuple(armies(state, SHADOW)), "sauron")] * 2,
        requires=at_war("sauron"),
    ),
    "a-new-power-is-rising": EventCard(
        [
            _levies(
                *(("isengard", dunland, *_TWO) for dunland in _DUNLANDS), ("isengard", "orthanc", UNIT, UNIT)
            )
        ],
        requires=in_play(SARUMAN),
    ),
    "many-kings-to-the-service-of-mordor": EventCard(
        [RecruitInThreeRegions("southrons", settlements("southrons"))]
    ),
    "the-king-is-revealed": EventCard(
        [recruit("sauron", "minas-morgul", *_FIVE, LEADER)], requires=in_play(ARAGORN)
    ),
    "shadows-on-the-misty-mountains": EventCard(
        choice=recruit_in_one_of(
            lambda _: ("moria", "mount-gram"), "sauron", UNIT, UNIT, LEADER, besiegers_too=False
        )
    ),
    "orcs-multiplying-again": EventCard(
        [_levies(("sauron", "dol-guldur", *_THREE), ("sauron", "mount-gundabad", *_THREE))]
    ),
    "horde-from-the-east": EventCard(
        choice=recruit_in_one_of(_eastern_edge, "southrons", *_FIVE), requires=at_war("southrons")
    ),
    "monsters-roused": EventCard(
        [
            _levies(
                *(("sauron", region, REGULAR) for region in ("angmar", "ettenmoors", "weather-hills")),
                ("sauron", "trollshaws", ELITE),
            )
        ]
    ),
    "musterings-of-long-planned-war": EventCard(
        [recruit("southrons", "gorgoroth", *_FIVE), recruit("sauron", "nurn", *_FIVE)], requires=_ALL_AT_WAR
    ),
    "pits-of-mordor": EventCard(
        [RecruitInThreeRegions("sauron", settlements("sauron", STRONGHOLD))], requires=at_war("sauron")
    ),
}
