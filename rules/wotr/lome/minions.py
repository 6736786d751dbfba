"""Gothmog, the Chief of the Ringwraiths and the Black Númenórean (GOTH-1 to MOUTH-4)."""

from rules.kernel import Because, Menu, Option
from rules.wotr.armies import stacking
from rules.wotr.armies.figures import Move, PlaceRecruits
from rules.wotr.armies.mustering import UpgradeRegular, upgradable
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.cards.shadow_character import PalantirDraws
from rules.wotr.characters import versions
from rules.wotr.characters.abilities import Abilities, Entrance
from rules.wotr.characters.base_abilities import alarm_the_free_peoples, is_war_declared
from rules.wotr.characters.character_actions import unconquered
from rules.wotr.components.board import NAME, STRONGHOLD, STRONGHOLDS, settlements
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK
from rules.wotr.components.pieces import FREE, MOUTH, MUSTER, SHADOW, WITCH_KING
from rules.wotr.components.seats import SEAT_OF
from rules.wotr.lome.names import CHIEF, GOTHMOG, NUMENOREAN, SORCERY_USED, WITCH_KING_CHANGED
from rules.wotr.lome.special_dice import is_black_captain_in_play
from rules.wotr.position import army, fellowship_region, is_at_war, is_free, is_haven, victory_points, where
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import why_not_own
from rules.wotr.turn import action_menu
from rules.wotr.turn.action import AS_MUSTER, DieAction
from rules.wotr.words import citing

_REGULAR = "sauron-regular"
_CHIEF_NEEDS = (
    "The Chief needs the Fellowship to be outside Mordor, "
    "and in no unconquered Free Peoples Stronghold (CHIEF-1)."
)


def _where_gothmog_enters(state: State) -> list[str]:
    is_time = is_at_war(state, "sauron") and not is_black_captain_in_play(state)
    return unconquered(state, ("minas-morgul",)) if is_time else []


def _into_the_fray(state: State) -> list[Option]:
    """Gothmog recruits a Sauron Regular into his Army, or makes one there an Elite (GOTH-2)."""
    region, options = where(state, GOTHMOG), []
    if region and army(state, SHADOW, region) and is_free(state, SHADOW, region):
        if state.reinforcements[_REGULAR]:
            label, then = (
                f"Recruit a Sauron Regular in {NAME[region]}",
                [PlaceRecruits(SHADOW, region, (_REGULAR,))],
            )
            options.append(
                Option("recruit", label, then, warning=stacking.warning(state, SHADOW, region, (_REGULAR,)))
            )
        if _REGULAR in upgradable(state, SHADOW, region):
            label = f"Make a Sauron Regular in {NAME[region]} an Elite"
            options.append(Option("upgrade", label, [UpgradeRegular(SHADOW, region, _REGULAR)]))
    return options


def _why_no_fray(state: State) -> str | None:
    reason = (
        "Gothmog must be with an Army in a region that is free for Shadow, with figures to recruit (GOTH-2)."
    )
    return why_not_own(state, SHADOW, GOTHMOG) if _into_the_fray(state) else reason


class GothmogMusters(Ask, tag="FlingIntoTheFray"):
    def question(self, state: State) -> Question:
        excuse = citing(
            "It takes a Sauron Regular to recruit, or one there and an Elite to swap it for (GOTH-2)."
        )
        return SHADOW, Menu(
            "fray", "What does Gothmog muster?", _into_the_fray(state), excuse, always_ask=True
        )


def _where_the_chief_may_go(state: State) -> list[str]:
    region = fellowship_region(state)
    return [region] if region and not (region in STRONGHOLDS and is_haven(state, region)) else []


def _why_no_change(state: State) -> str | None:
    if not where(state, WITCH_KING) or WITCH_KING_CHANGED in state.marks:
        return "The Witch-king changes version once a game, while he is in play (CHIEF-3)."
    if reason := why_not_own(state, SHADOW, WITCH_KING):
        return reason
    if is_black_captain_in_play(state):
        return None if _where_the_chief_may_go(state) else _CHIEF_NEEDS
    return (
        None
        if is_war_declared(state)
        else "The Black Captain needs Sauron and a Free Peoples Nation At War (CHIEF-3)."
    )


class ChangeWitchKing(Do):
    def run(self, state: State) -> None:
        version = CHIEF if is_black_captain_in_play(state) else WITCH_KING
        versions.turn_to(state, version)
        state.marks |= {WITCH_KING_CHANGED}
        title = "Chief of the Ringwraiths" if version == CHIEF else "Black Captain"
        state.tell(
            "version", f"The Witch-king becomes the {title} (CHIEF-3).", figure=WITCH_KING, version=version
        )
        if version == WITCH_KING:
            alarm_the_free_peoples(state)


def _spear_of_terror(state: State, card: str, _: str | None) -> Steps:
    """A Character Event earns a draw at once, while the Chief is in the Fellowship's region (CHIEF-4)."""
    event = CARDS[card]
    if (event.side, event.deck) != (SHADOW, CHARACTER_DECK) or where(state, WITCH_KING) != fellowship_region(
        state
    ):
        return []
    return [
        ChooseDeck(SHADOW, (CHARACTER_DECK,), "Spear of Terror"),
        SkipPalantirIfDrawn(len(state.teams[SHADOW].deck)),
    ]


class SkipPalantirIfDrawn(Do, tag="AfterSpear"):
    """If Shadow drew, the Palantír gives nothing for that card."""

    cards_before: int

    def run(self, state: State) -> None:
        if len(state.teams[SHADOW].deck) < self.cards_before and PalantirDraws() in state.stack:
            state.stack.remove(PalantirDraws())


class HeSeesHeKnows(Ask):
    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(SEAT_OF[WITCH_KING])

    def question(self, state: State) -> Question:
        source, regions = where(state, WITCH_KING), _where_the_chief_may_go(state)
        if not source or regions in ([], [source]):
            return None
        then = [Because("He Sees, He Knows"), Move(SHADOW, source, regions[0], (WITCH_KING,))]
        return SHADOW, Menu(
            "chief",
            f"The Fellowship is declared in {NAME[regions[0]]}. Does the Chief go there from {NAME[source]}?",
            [Option("follow", "Move the Chief there", then), Option("stay", "Leave him where he is")],
            citing("The Chief goes to the declared Fellowship, or stays (CHIEF-5)."),
            waiting_for="move the Chief, or not",
        )


def _where_the_numenorean_enters(state: State) -> list[str]:
    is_time = victory_points(state, FREE) or state.fellowship.mordor_step is not None
    return unconquered(state, settlements("sauron", STRONGHOLD)) if is_time else []


class UseGreatSorcery(Do):
    def run(self, state: State) -> None:
        state.turn_marks |= {SORCERY_USED}
        state.tell("ability", "Great Sorcery makes it a Character result (MOUTH-4).")


def _by_sorcery(action: DieAction, verb: str) -> DieAction:
    def why_not(state: State) -> str | None:
        if SORCERY_USED in state.turn_marks or action.why_not(state):
            return f"Once a turn, a Muster result can {verb} an Army that includes the Mouth (MOUTH-4)."
        return why_not_own(state, SHADOW, MOUTH)

    label = f"Great Sorcery: {verb} the Mouth's Army"
    return DieAction(f"sorcery-{action.id}", label, action.faces, (UseGreatSorcery(), *action.steps), why_not)


CHANGE_VERSION = DieAction(
    "witch-king-change", "Change the Witch-king's version", AS_MUSTER, (ChangeWitchKing(),), _why_no_change
)
ABILITIES = {
    GOTHMOG: Abilities(
        entrance=Entrance(
            _where_gothmog_enters,
            "Gothmog needs Sauron At War, Minas Morgul unconquered, and no Black Captain in play (GOTH-1).",
            "He enters in Minas Morgul (GOTH-1).",
        ),
        actions=(
            DieAction("fray", "Gothmog: muster in his Army", AS_MUSTER, (GothmogMusters(),), _why_no_fray),
        ),
    ),
    CHIEF: Abilities(
        entrance=Entrance(
            _where_the_chief_may_go, _CHIEF_NEEDS, "He enters in the Fellowship's region (CHIEF-1)."
        ),
        # A Chief who has changed version was once the Black Captain.
        summons_the_white=lambda state: WITCH_KING_CHANGED in state.marks,
        on_event=_spear_of_terror,
        on_declaration=HeSeesHeKnows(),
    ),
    NUMENOREAN: Abilities(
        entrance=Entrance(
            _where_the_numenorean_enters,
            "The Black Númenórean needs the Free Peoples to have a Victory point or to be in Mordor, "
            "and an unconquered Sauron Stronghold (MOUTH-1).",
            "He enters in an unconquered Sauron Stronghold (MOUTH-1).",
        ),
        actions=(
            _by_sorcery(action_menu.move(SHADOW, (MUSTER,), MOUTH), "move"),
            _by_sorcery(action_menu.attack(SHADOW, (MUSTER,), MOUTH), "attack with"),
        ),
        summons_the_white=lambda _: True,
        free_round="Evil Knowledge",
    ),
}
