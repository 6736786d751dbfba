"""The Free Peoples' Strategy deck."""

from collections.abc import Callable

from rules.kernel import Form, Menu, Option
from rules.kernel.running import changes_nothing
from rules.wotr import politics
from rules.wotr.armies.marching import A_COMPANION, MoveArmies, MoveTerms
from rules.wotr.armies.mustering import UNIT
from rules.wotr.battle.declaring import AttackTerms, DeclareAttack
from rules.wotr.cards import on_table
from rules.wotr.cards.hands import Discard, card_field
from rules.wotr.cards.on_table import DiscardFromTable, TableRule
from rules.wotr.cards.vocabulary import (
    CardQuestion,
    EventCard,
    at_war,
    draw_strategy,
    nation_of,
    nobody_can_walk,
    recruit,
    recruit_in_one_of,
    volley_at_one_of,
)
from rules.wotr.characters.travel import MoveCompanions
from rules.wotr.components.board import NEIGHBOURS, REGIONS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import LEADER, REGULAR, nations
from rules.wotr.components.pieces import (
    ARAGORN,
    ARMY,
    CHARACTER,
    COMPANIONS,
    FREE,
    NATIONS,
    NATIONS_OF,
    SHADOW,
)
from rules.wotr.politics import ActivateNation, AdvanceNation, GoToWar
from rules.wotr.position import (
    armies,
    army,
    besieged,
    is_at_war,
    is_free,
    is_unconquered,
    regions_with,
    where,
)
from rules.wotr.questions import Ask, Question, hand_in_use
from rules.wotr.state import BattleTerms, State, Steps
from rules.wotr.turn.action import ANY_FACE, DieAction
from rules.wotr.words import citing

_MINAS_TIRITH = "minas-tirith"
_ROHAN = tuple(id for id, region in REGIONS.items() if region.nation == "rohan")


def _aragorn_is_abroad(state: State) -> bool:
    region = where(state, ARAGORN)
    return bool(region and army(state, FREE, region)) and nation_of(region) not in NATIONS_OF[FREE]


def _with_icon(state: State, icon: str) -> list[str]:
    return [card for card in hand_in_use(state, SHADOW) if CARDS[card].icon == icon]


def _why_not_remove(state: State) -> str | None:
    if _with_icon(state, ARMY) and _with_icon(state, CHARACTER):
        return None
    return (
        "That costs two cards from your hand: "
        "one with the Army icon and one with the Character icon (CARD-6)."
    )


class DiscardToRemoveTableCard(Ask, tag="PayRansom"):
    card: str

    def question(self, state: State) -> Question:
        text = f"Discard one card of each icon, face down, to remove {CARDS[self.card].title}."
        waiting_for = "discard two cards"
        if _why_not_remove(state):  # Only a hand dealt at random by `redeal` can be unable to pay here.
            nothing = [Option("none", "Discard nothing")]
            return SHADOW, Menu("ransom", text, nothing, secret=True, waiting_for=waiting_for)
        return SHADOW, Form(
            "ransom",
            text,
            [card_field(icon, f"{icon.title()} icon", _with_icon(state, icon)) for icon in (ARMY, CHARACTER)],
            lambda cards: [Discard(SHADOW, cards), DiscardFromTable(self.card, "is removed")],
            lambda cards: (
                None
                if len({CARDS[card].icon for card in cards}) == 2
                else "Choose one of each icon (CARD-6)."
            ),
            total=2,
            excuse=citing("That costs one card of each icon from your hand (CARD-6)."),
            secret=True,
            waiting_for=waiting_for,
        )


def _ward(card: str, nation: str, *regions: str) -> EventCard:
    label = f"Remove {CARDS[card].title}"
    removal = DieAction(
        f"remove-{card}",
        label,
        ANY_FACE,
        (DiscardToRemoveTableCard(card),),
        _why_not_remove,
        "Costs two cards",
    )
    return EventCard([AdvanceNation(nation)], table=TableRule(closed_to_shadow=regions, removals=(removal,)))


def _rouse(nation: str, *homes: str) -> EventCard:
    def afterwards(state: State) -> Steps:
        is_roused = any(
            is_unconquered(state, region, homes) for region in regions_with(state, FREE, COMPANIONS)
        )
        return [GoToWar(nation)] if is_roused and not is_at_war(state, nation) else []

    return EventCard(
        [MoveCompanions(required=False)],
        afterwards=afterwards,
        futile_if=lambda state: nobody_can_walk(state) and not afterwards(state),
    )


def _mixed_armies(state: State) -> list[str]:
    return [region for region in armies(state, SHADOW) if len(nations(army(state, SHADOW, region))) > 1]


def _counsel(state: State) -> list[Option]:
    options = []
    for id in NATIONS_OF[FREE]:
        if politics.why_not_use(state, id):
            continue
        then = [ActivateNation(id), AdvanceNation(id)]
        warning = "That would do nothing (CARD-5)." if changes_nothing(state, then) else ""
        options.append(
            Option(id, NATIONS[id].name, then, politics.describe(state.politics[id]), warning=warning)
        )
    return [] if all(option.warning for option in options) else options


def _help_unlooked_for(state: State) -> Steps:
    sieges = [region for region in armies(state, SHADOW) if besieged(state, region) == FREE]
    pairs = tuple((origin, site) for site in sieges for origin in NEIGHBOURS[site])
    return [DeclareAttack(AttackTerms(side=FREE, pairs=pairs, terms=BattleTerms(garrison_helps=True)))]


def _paths_of_the_woses(state: State) -> Steps:
    is_open = is_unconquered(state, _MINAS_TIRITH) and not besieged(state, _MINAS_TIRITH)
    goals = (_MINAS_TIRITH,) if is_open else ("druadan-forest", "lossarnach", "osgiliath")
    return [MoveArmies(MoveTerms(side=FREE, sources=_ROHAN, goals=goals, jumps=True))]


def _free_among(*regions: str) -> Callable[[State], list[str]]:
    return lambda state: [region for region in regions if is_free(state, FREE, region)]


def _coastal_armies(state: State) -> list[str]:
    return [region for region in armies(state, FREE) if REGIONS[region].coastal]


def _where_riders_gather(state: State) -> list[str]:
    return ["edoras", *(region for region in regions_with(state, FREE, COMPANIONS) if region in _ROHAN)]


DECK = {
    "the-last-battle": EventCard(
        requires=_aragorn_is_abroad,
        table=TableRule(
            holds_after_action=_aragorn_is_abroad,
            ends_when=(on_table.DECLARED, on_table.REVEALED),
            spares_moving_die=True,
        ),
    ),
    "a-power-too-great": _ward("a-power-too-great", "elves", "lorien", "rivendell", "grey-havens"),
    "the-power-of-tom-bombadil": _ward(
        "the-power-of-tom-bombadil", "north", "old-forest", "the-shire", "buckland"
    ),
    "book-of-mazarbul": _rouse("dwarves", "erebor", "ered-luin"),
    "the-spirit-of-mordor": EventCard(choice=volley_at_one_of(_mixed_armies, SHADOW, 5, 5)),
    "faramirs-rangers": EventCard(
        choice=volley_at_one_of(lambda _: ("north-ithilien", "osgiliath", "south-ithilien"), SHADOW, 3, 5),
        afterwards=lambda state: (
            [recruit("gondor", "osgiliath", UNIT, LEADER)] if army(state, FREE, "osgiliath") else []
        ),
    ),
    "fear-fire-foes": _rouse("north", "the-shire", "bree"),
    "wisdom-of-elrond": EventCard(choice=CardQuestion("card-nation", "rouse which Nation?", _counsel)),
    "the-red-arrow": EventCard(
        [AdvanceNation("rohan"), recruit("rohan", "edoras", UNIT, LEADER)],
        requires=lambda state: state.politics["gondor"].active,
    ),
    "help-unlooked-for": EventCard(_help_unlooked_for),
    "paths-of-the-woses": EventCard(_paths_of_the_woses, requires=at_war("rohan")),
    "through-a-day-and-a-night": EventCard(
        [MoveArmies(MoveTerms(side=FREE, required=0, distance=2, escort=A_COMPANION))],
        requires=lambda state: any(
            army(state, FREE, region) for region in regions_with(state, FREE, COMPANIONS)
        ),
    ),
    "cirdans-ships": EventCard(
        choice=recruit_in_one_of(_coastal_armies, "elves", UNIT, UNIT), requires=at_war("elves")
    ),
    "guards-of-the-citadel": EventCard([recruit("gondor", _MINAS_TIRITH, UNIT, LEADER)]),
    "celeborns-galadhrim": EventCard([recruit("elves", "lorien", UNIT), draw_strategy()]),
    "riders-of-theoden": EventCard(choice=recruit_in_one_of(_where_riders_gather, "rohan", UNIT, LEADER)),
    "grimbeorn-the-old-son-of-beorn": EventCard([recruit("north", "carrock", UNIT, LEADER)]),
    "imrahil-of-dol-amroth": EventCard([recruit("gondor", "dol-amroth", UNIT, LEADER)]),
    "king-brands-men": EventCard([recruit("north", "dale", REGULAR, REGULAR), draw_strategy()]),
    "swords-in-eriador": EventCard(
        [recruit("north", "the-shire", UNIT), recruit("dwarves", "ered-luin", UNIT), draw_strategy()]
    ),
    "kindred-of-glorfindel": EventCard([recruit("elves", "rivendell", UNIT), draw_strategy()]),
    "dain-ironfoots-guard": EventCard([recruit("dwarves", "erebor", UNIT, LEADER)]),
    "eomer-son-of-eomund": EventCard(
        choice=recruit_in_one_of(
            _free_among("edoras", "folde", "helms-deep", "westemnet"), "rohan", UNIT, LEADER
        )
    ),
    "thranduils-archers": EventCard([recruit("elves", "woodland-realm", UNIT), draw_strategy()]),
}
