"""What each side can buy with a die, and why it sometimes cannot (DICE-3 to DICE-8, section 17)."""

from collections.abc import Callable

from rules.wotr import politics
from rules.wotr.armies.marching import ANY_LEADER, MoveArmies, MoveTerms, can_march
from rules.wotr.armies.mustering import Muster, musters
from rules.wotr.battle.declaring import AttackTerms, DeclareAttack, can_attack
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.cards.playing import ChooseCard, playable
from rules.wotr.characters import character_actions
from rules.wotr.characters.character_actions import ChooseEntrance
from rules.wotr.characters.travel import Fly, MoveCompanions, can_move_minions
from rules.wotr.components.pieces import (
    ARAGORN,
    CHARACTER,
    CHARACTERS,
    COMPANIONS,
    FREE,
    GANDALF_WHITE,
    MOUTH,
    MUSTER,
    NATIONS,
    SARUMAN,
    SHADOW,
    STRIDER,
    WILL,
    WITCH_KING,
    Side,
)
from rules.wotr.politics import Advance, Diplomacy
from rules.wotr.position import regions_with
from rules.wotr.ring.fellowship import Hide, Separate
from rules.wotr.ring.journey import DieToHuntBox, MoveFellowship
from rules.wotr.state import State
from rules.wotr.teams import is_shared, is_team_game
from rules.wotr.turn import dice
from rules.wotr.turn.action import ANY_FACE, AS_ARMY, AS_CHARACTER, AS_EVENT, AS_MUSTER, DieAction

WhyNot = Callable[[State], str | None]


def _unless(is_possible: Callable[[State], object], reason: str) -> WhyNot:
    return lambda state: None if is_possible(state) else reason


def _unless_open(side: Side, is_possible: Callable[[State], object], reason: str) -> WhyNot:
    """As `_unless`, for an action in which a player of three or four has fewer Nations to use."""

    def why_not(state: State) -> str | None:
        if is_possible(state):
            return None
        if is_shared(state, side):
            return f"{reason} Only your own Nations, and the Armies that you control, count (MULTI-7)."
        if is_team_game(state) and (state.last_used.nations or state.last_used.regions):
            return f"{reason} What your last action used does not count (MULTI-13)."
        return reason

    return why_not


def _move(side: Side, faces: tuple[str, ...], escort: str | None = None) -> DieAction:
    march = MoveTerms(side=side, armies=1 if escort else 2, escort=escort)
    which = "Army with a Leader or Character" if escort else "Army"
    why_not = _unless_open(
        side, lambda state: can_march(state, march), f"No {which} can move (MOVE-2, MOVE-5, POL-7)."
    )
    label = "Move an Army with a Leader" if escort else "Move up to two Armies"
    return DieAction("move", label, faces, (MoveArmies(march),), why_not)


def _attack(side: Side, faces: tuple[str, ...], escort: str | None = None) -> DieAction:
    attack = AttackTerms(side=side, escort=escort)
    which = "Army with a Leader or Character" if escort else "Army"
    reason = f"No {which}, of a Nation At War, has an enemy that it may attack (BAT-1, BAT-3)."
    label = "Attack with a Leader" if escort else "Attack"
    return DieAction(
        "attack",
        label,
        faces,
        (DeclareAttack(attack),),
        _unless_open(side, lambda state: can_attack(state, attack), reason),
    )


def _by_messenger(action: DieAction) -> DieAction:
    """An Army action paid with a Muster result, which the Mouth of Sauron allows once a turn (CHAR-19)."""
    return DieAction(
        action.id,
        action.label,
        action.faces,
        (dice.UseMessenger(), *action.steps),
        lambda state: dice.why_no_messenger(state) or action.why_not(state),
        "Uses the Messenger of the Dark Tower",
    )


def _play_a_card(side: Side, face: str) -> DieAction:
    reason = "You hold no Event that this die can pay for and whose requirement is met (CARD-4)."
    why_not = _unless_open(side, lambda state: playable(state, side, face), reason)
    return DieAction("card", "Play an Event", (face,), (ChooseCard(side, face),), why_not)


def _enter(character: str, faces: tuple[str, ...]) -> DieAction:
    label = "Bring in " + CHARACTERS[character].name.replace("The ", "the ")
    return DieAction(
        character,
        label,
        faces,
        (ChooseEntrance(character),),
        lambda state: character_actions.why_not_enter(state, character),
    )


def _envoy(companion: str) -> DieAction:
    nation = character_actions.ENVOYS[companion][0]
    return DieAction(
        companion,
        f"{CHARACTERS[companion].name} advances {NATIONS[nation].name}",
        ANY_FACE,
        (Advance(nation, by_companion=True),),
        lambda state: character_actions.why_no_envoy(state, companion),
    )


def _common(side: Side) -> list[DieAction]:
    return [
        _move(side, AS_ARMY),
        _move(side, (CHARACTER,), ANY_LEADER),
        _attack(side, AS_ARMY),
        _attack(side, (CHARACTER,), ANY_LEADER),
        DieAction(
            "recruit",
            "Recruit",
            AS_MUSTER,
            (Muster(side),),
            _unless_open(
                side,
                lambda state: any(musters(state, side)),
                "No Nation At War has both figures to recruit and a free Settlement (MUS-2).",
            ),
        ),
        DieAction(
            "diplomacy",
            "Advance a Nation toward war",
            AS_MUSTER,
            (Diplomacy(side),),
            _unless_open(
                side,
                lambda state: politics.open_to_diplomacy(state, side, by_die=True),
                "None of your Nations can take a step toward war (POL-2, POL-4).",
            ),
        ),
        *(_play_a_card(side, face) for face in ANY_FACE),
        DieAction(
            "draw",
            "Draw a card",
            AS_EVENT,
            (ChooseDeck(side, is_action=True),),
            _unless(lambda state: state.teams[side].deck, "Both your decks are empty (CARD-3)."),
        ),
    ]


def _why_not_hide(state: State) -> str | None:
    return "The Fellowship is already Hidden (FEL-9)." if state.fellowship.hidden else None


def _why_no_strider(state: State) -> str | None:
    if state.fellowship.guide != STRIDER:
        return "Hiding takes a Character result, unless Strider is the Guide (FEL-9, CHAR-6)."
    return _why_not_hide(state)


def _why_not_separate(state: State) -> str | None:
    if state.fellowship.mordor_step is not None:
        return "Nobody can separate on the Mordor Track (MOR-6)."
    return None if state.fellowship.companions else "No Companion is left in the Fellowship (SEP-1)."


_SKIP = DieAction("skip", "Skip: discard the die", ANY_FACE, (), lambda _: None)

ACTIONS: dict[Side, list[DieAction]] = {
    FREE: [
        DieAction(
            "fellowship",
            "Move the Fellowship",
            AS_CHARACTER,
            (MoveFellowship(), DieToHuntBox()),
            _unless(
                lambda state: state.fellowship.hidden,
                "A Revealed Fellowship must hide before it moves (FEL-2).",
            ),
        ),
        DieAction("hide", "Hide the Fellowship", AS_CHARACTER, (Hide(),), _why_not_hide),
        DieAction(
            "hide",
            "Hide the Fellowship",
            tuple(face for face in ANY_FACE if face not in AS_CHARACTER),
            (Hide(),),
            _why_no_strider,
            "Strider is the Guide",
        ),
        _enter(GANDALF_WHITE, (WILL,)),
        _enter(ARAGORN, (WILL,)),
        *_common(FREE),
        DieAction("separate", "Separate Companions", AS_CHARACTER, (Separate(),), _why_not_separate),
        DieAction(
            "companions",
            "Move Companions",
            AS_CHARACTER,
            (MoveCompanions(),),
            _unless(
                lambda state: regions_with(state, FREE, COMPANIONS), "No Companion is on the map (CMOVE-1)."
            ),
        ),
        *map(_envoy, character_actions.ENVOYS),
        _SKIP,
    ],
    SHADOW: [
        *(_enter(minion, AS_MUSTER) for minion in (SARUMAN, WITCH_KING, MOUTH)),
        *_common(SHADOW),
        _by_messenger(_move(SHADOW, (MUSTER,))),
        _by_messenger(_attack(SHADOW, (MUSTER,))),
        DieAction(
            "nazgul",
            "Move Nazgûl and Minions",
            AS_CHARACTER,
            (Fly(mouth_too=True, required=True),),
            _unless(can_move_minions, "No Nazgûl or Minion can move (CMOVE-4, CMOVE-5)."),
        ),
        DieAction(
            "voice-recruit",
            "Voice of Saruman: recruit Regulars",
            AS_MUSTER,
            (character_actions.VoiceRecruits(),),
            character_actions.why_no_voice_recruits,
        ),
        DieAction(
            "voice-upgrade",
            "Voice of Saruman: make two Elites",
            AS_MUSTER,
            character_actions.VOICE_ELITES,
            character_actions.why_no_voice_elites,
        ),
        _SKIP,
    ],
}
