"""Shadow's seven new Events, and We Shall Get It."""

from msgspec.structs import replace

from rules.kernel import Because, Menu, Option
from rules.wotr.armies.marching import MoveTerms
from rules.wotr.battle.declaring import AttackTerms
from rules.wotr.battle.strength import printed_nazgul_leadership
from rules.wotr.cards import on_table
from rules.wotr.cards.hands import Discard
from rules.wotr.cards.on_table import DiscardFromTable, TableRule
from rules.wotr.cards.vocabulary import (
    NOTHING,
    CardQuestion,
    EventCard,
    ThrowForHits,
    ask,
    at_war,
    for_a_will_or_a_ring,
    in_play,
    marches_and_attacks,
    recruit,
    recruit_in_one_of,
)
from rules.wotr.components.board import NAME, NEIGHBOURS, STRONGHOLD, STRONGHOLDS, settlements
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK, card_text, of_deck
from rules.wotr.components.forces import REGULAR, RINGWRAITHS, Force, brief, only, units
from rules.wotr.components.pieces import (
    CHARACTER,
    DIE_FACES,
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    GANDALF_GREY,
    GARRISON_LIMIT,
    GOLLUM,
    SHADOW,
    STACKING_LIMIT,
    WILL,
    WITCH_KING,
)
from rules.wotr.lome import balrog, smeagol
from rules.wotr.lome.names import BALROG, WE_SHALL_GET_IT, WE_WONT_GO_BACK
from rules.wotr.position import armies, army, besieged, fellowship_region, figures_at, is_free, where
from rules.wotr.questions import FOR_THE_LEADER, Ask, MatterToDecide, Question, hand_in_use
from rules.wotr.ring import paths
from rules.wotr.ring.fellowship import AddCorruption
from rules.wotr.ring.hunt import DrawTile, TileDrawTerms
from rules.wotr.state import DieStatus, Do, State, Steps
from rules.wotr.turn import dice
from rules.wotr.turn.action import DieAction, Payment
from rules.wotr.turn.dice import TurnDie
from rules.wotr.words import citing

_LORE, _GATES, _DESPAIR = "the-lore-of-the-elven-rings", "the-gates-are-closed", "captain-of-despair"
_MADNESS, _DOL_GULDUR = "madness-and-horror", "dol-guldur"
_SAURONS_STRONGHOLDS = frozenset(settlements("sauron", STRONGHOLD))
_MOST_RECRUITS = 5


def _is_a_hunt(draw: TileDrawTerms) -> bool:
    """Sméagol's two table cards work on every draw but that of The Breaking of the Fellowship (TILE-3)."""
    return draw.instead is None


class OfferNoGoingBack(Ask):
    def question(self, state: State) -> Question:
        cause, title = Because(CARDS[WE_WONT_GO_BACK].title), CARDS[WE_WONT_GO_BACK].title
        options = [
            Option(
                card,
                f"Discard {CARDS[card].title}",
                [cause, Discard(SHADOW, (card,)), AddCorruption(2)],
                detail=card_text(card),
            )
            for card in of_deck(hand_in_use(state, SHADOW), CHARACTER_DECK)
        ]
        options.append(
            Option(
                WE_WONT_GO_BACK,
                f"Give up {title}",
                [cause, DiscardFromTable(WE_WONT_GO_BACK), AddCorruption(2)],
            )
        )
        return SHADOW, Menu(
            "no-going-back",
            f"{title}: a Sméagol tile is drawn. "
            f"Pay a card to add 2 to Corruption of {state.fellowship.corruption}?",
            [*options, NOTHING],
            citing("That costs this card, or a Character card from your hand (TILE-1)."),
            secret=True,
            waiting_for=f"resolve {title}",
        )


def _standard_turns(state: State) -> list[Option]:
    shadow = state.teams[SHADOW]
    rolled_eyes = shadow.hunting - shadow.allocated - dice.special_in_box(state, SHADOW)
    return [
        Option(f"{old}:{new}", f"{FACE_NAME[old]} to {FACE_NAME[new]}", [TurnDie(SHADOW, old, new)])
        for old in (*dict.fromkeys(dice.standard(state, SHADOW)), *[EYE] * (rolled_eyes > 0))
        for new in DIE_FACES[SHADOW]
        if new != old
    ]


def _special_turns(state: State) -> list[Option]:
    return [
        Option(
            f"{die.kind}:{face}",
            f"{dice.describe_special(die)} to {dice.describe_face(face)}",
            [dice.TurnSpecialDie(die.kind, face)],
        )
        for die in state.special_dice
        if DIE_KINDS[die.kind].side == SHADOW and die.status in (DieStatus.UNUSED, DieStatus.HUNTING)
        for face in dict.fromkeys(DIE_KINDS[die.kind].faces)
        if face != die.face + "*" * die.starred
    ]


class OfferLore(Ask):
    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER

    def question(self, state: State) -> Question:
        if not any(die.face == EYE and DIE_KINDS[die.kind].side == FREE for die in state.special_dice):
            return None
        cause = Because(CARDS[_LORE].title)
        turns = [
            replace(one, then=[cause, *one.then]) for one in _standard_turns(state) + _special_turns(state)
        ]
        text = "the Free Peoples kept an Eye, so you may turn one die that you rolled."
        return ask(_LORE, SHADOW, "lore", text, [*turns, NOTHING])


class OfferGates(Ask):
    def question(self, state: State) -> Question:
        then: Steps = [
            Because(CARDS[_GATES].title),
            DiscardFromTable(_GATES),
            DrawTile(TileDrawTerms(may_reveal=False)),
        ]
        options = [Option("draw", "Give it up to draw a tile", then), Option("keep", "Keep it")]
        text = "the Fellowship has been at a Stronghold of yours. Draw a Hunt tile?"
        return ask(_GATES, SHADOW, "gates", text, options)


def _why_no_way_round(state: State) -> str | None:
    if state.fellowship.guide in (GANDALF_GREY, GOLLUM):
        return None
    return "That takes a Will of the West, unless Gandalf or Gollum is the Guide (CARD-6)."


_OPEN_THE_GATES = tuple(
    DieAction(
        f"remove-{_GATES}",
        "Remove The Gates Are Closed",
        (face,),
        (DiscardFromTable(_GATES, "is removed"),),
        why_not,
    )
    for face, why_not in ((WILL, lambda _: None), (CHARACTER, _why_no_way_round))
)


def _captain_is_abroad(state: State) -> bool:
    return where(state, WITCH_KING) is not None and state.fellowship.guide != GOLLUM


def _despair(state: State, paid: Payment, steps: Steps) -> Steps:
    if (paid.side, paid.face) != (SHADOW, CHARACTER) or paid.action.id == "skip":
        return steps
    return [*steps, DieJoinsTheHunt(paid.special)]


class DieJoinsTheHunt(Do):
    special: str | None

    def run(self, state: State) -> None:
        if _DESPAIR not in state.teams[SHADOW].table:
            return
        if self.special:
            dice.set_special(
                state, replace(dice.special(state, self.special), status=DieStatus.HUNTING, face=EYE)
            )
        text = "Captain of Despair: the Character die goes into the Hunt Box as an Eye."
        dice.change(state, SHADOW, "hunt-box", text, hunting=state.teams[SHADOW].hunting + 1)


def _nazgul_in_dol_guldur(state: State) -> Force:
    return only(figures_at(state, SHADOW, _DOL_GULDUR), RINGWRAITHS)


def _dol_guldur_musters(state: State) -> Steps:
    leadership = printed_nazgul_leadership(state, _nazgul_in_dol_guldur(state))
    limit = GARRISON_LIMIT if besieged(state, _DOL_GULDUR) == SHADOW else STACKING_LIMIT
    count = min(leadership, _MOST_RECRUITS, limit - len(units(figures_at(state, SHADOW, _DOL_GULDUR))))
    return [recruit("sauron", _DOL_GULDUR, *(REGULAR,) * count)] if count > 0 else []


def _dol_guldur_marches(state: State) -> list[Option]:
    pairs = tuple((_DOL_GULDUR, site) for site in (_DOL_GULDUR, *NEIGHBOURS[_DOL_GULDUR]))
    march, attack = MoveTerms(side=SHADOW, sources=(_DOL_GULDUR,)), AttackTerms(side=SHADOW, pairs=pairs)
    return [*marches_and_attacks(state, march, attack), NOTHING]


def _maddened(state: State) -> list[Option]:
    options = []
    for region in armies(state, FREE):
        if not _SAURONS_STRONGHOLDS.isdisjoint((region, *NEIGHBOURS[region])):
            is_garrison = region in _SAURONS_STRONGHOLDS and besieged(state, region) == FREE
            then: Steps = [ThrowForHits(FREE, region, 3, 5), RecruitForMadnessAndHorror(region, is_garrison)]
            options.append(Option(region, NAME[region], then, brief(army(state, FREE, region))))
    return options


class RecruitForMadnessAndHorror(Ask, tag="GatherHorrors"):
    target: str
    was_garrison: bool

    def question(self, state: State) -> Question:
        near = [region for region in NEIGHBOURS[self.target] if is_free(state, SHADOW, region)]
        choice = recruit_in_one_of(
            lambda _: [self.target] if self.was_garrison else near, "sauron", REGULAR, REGULAR
        )
        return ask(_MADNESS, SHADOW, choice.topic, choice.text, choice.options(state))


def _balrog_comes(state: State) -> list[Option]:
    return [*balrog.uses(state), *[NOTHING] * balrog.is_active(state)]


DECK = {
    "a-balrog-is-come": EventCard(
        choice=CardQuestion("card-choice", "what does the Balrog do?", _balrog_comes),
        requires=in_play(BALROG),
    ),
    WE_WONT_GO_BACK: EventCard(
        requires=smeagol.guides,
        table=TableRule(
            holds=smeagol.guides, after_harmless_tile=lambda draw: [OfferNoGoingBack()] * _is_a_hunt(draw)
        ),
    ),
    _LORE: EventCard(
        table=TableRule(after_roll=OfferLore(), removals=for_a_will_or_a_ring(_LORE, CARDS[_LORE].title))
    ),
    _GATES: EventCard(
        table=TableRule(
            watches=lambda state: paths.strongholds(state, tuple(STRONGHOLDS)),
            on_passing=lambda _: OfferGates(),
            removals=_OPEN_THE_GATES,
        ),
        futile_if=lambda state: fellowship_region(state) is None,
    ),
    _DESPAIR: EventCard(
        requires=_captain_is_abroad,
        table=TableRule(
            holds=_captain_is_abroad, ends_when=(on_table.DECLARED_IN_STRONGHOLD,), amends_action=_despair
        ),
    ),
    "shadow-of-dol-guldur": EventCard(
        _dol_guldur_musters,
        choice=CardQuestion("card-choice", "you may now move or attack with that Army.", _dol_guldur_marches),
        requires=lambda state: bool(_nazgul_in_dol_guldur(state)),
    ),
    _MADNESS: EventCard(
        choice=CardQuestion("card-region", "strike which Army?", _maddened), requires=at_war("sauron")
    ),
    WE_SHALL_GET_IT: EventCard(
        table=TableRule(
            redraws_tile=lambda state, draw: state.fellowship.guide == GOLLUM and _is_a_hunt(draw)
        )
    ),
}
