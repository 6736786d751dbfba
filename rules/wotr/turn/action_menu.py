"""What each side can buy with a die, and why it sometimes cannot (DICE-3 to DICE-8, section 17)."""

import dataclasses
from collections.abc import Callable
from functools import cache

from rules.wotr import hooks, politics
from rules.wotr.armies.marching import ANY_LEADER, MoveArmies, MoveTerms, can_march
from rules.wotr.armies.mustering import Muster, musters
from rules.wotr.battle.declaring import AttackTerms, DeclareAttack, can_attack
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.cards.playing import ChooseCard, playable
from rules.wotr.characters import abilities, character_actions, versions
from rules.wotr.characters.character_actions import ChooseEntrance
from rules.wotr.characters.travel import Fly, MoveCompanions, can_move_minions
from rules.wotr.components.pieces import (
    CARD_DRAW,
    CHARACTER,
    FELLOWSHIP,
    FREE,
    SHADOW,
    STRIDER,
    TRAVELLING_COMPANIONS,
    VERSIONS,
    Side,
)
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.politics import Diplomacy
from rules.wotr.position import regions_with, where
from rules.wotr.ring.fellowship import Hide, Separate
from rules.wotr.ring.journey import DieToHuntBox, MoveFellowship
from rules.wotr.state import State
from rules.wotr.teams import is_shared, is_team_game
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


def move(side: Side, faces: tuple[str, ...], escort: str | None = None) -> DieAction:
    march = MoveTerms(side=side, armies=1 if escort else 2, escort=escort)
    which = "Army with a Leader or Character" if escort else "Army"
    why_not = _unless_open(
        side, lambda state: can_march(state, march), f"No {which} can move (MOVE-2, MOVE-5, POL-7)."
    )
    label = "Move an Army with a Leader" if escort else "Move up to two Armies"
    return DieAction("move", label, faces, (MoveArmies(march),), why_not)


def attack(side: Side, faces: tuple[str, ...], escort: str | None = None) -> DieAction:
    terms = AttackTerms(side=side, escort=escort)
    which = "Army with a Leader or Character" if escort else "Army"
    reason = f"No {which}, of a Nation At War, has an enemy that it may attack (BAT-1, BAT-3)."
    label = "Attack with a Leader" if escort else "Attack"
    return DieAction(
        "attack",
        label,
        faces,
        (DeclareAttack(terms),),
        _unless_open(side, lambda state: can_attack(state, terms), reason),
    )


def _play_a_card(side: Side, face: str) -> DieAction:
    reason = "You hold no Event that this die can pay for and whose requirement is met (CARD-4)."
    why_not = _unless_open(side, lambda state: playable(state, side, face), reason)
    return DieAction("card", "Play an Event", (face,), (ChooseCard(side, face),), why_not)


def _enter(version: str, faces: tuple[str, ...]) -> DieAction:
    label = "Bring in " + VERSIONS[version].name.replace("The ", "the ")
    return DieAction(
        version,
        label,
        faces,
        (ChooseEntrance(version),),
        lambda state: character_actions.why_not_enter(state, version),
    )


def _of_version(version: str, action: DieAction) -> DieAction:
    """The action of a Character who has two versions, which only this one can take (LOME-9)."""
    figure = versions.figure_of(version)

    def why_not(state: State) -> str | None:
        if version in versions.possible(state, figure) or not (where(state, figure) or figure in FELLOWSHIP):
            return action.why_not(state)
        return f"{VERSIONS[figure].name}: the version in this game does not have that ability (LOME-9)."

    return dataclasses.replace(action, why_not=why_not)


def _common(side: Side) -> list[DieAction]:
    return [
        move(side, AS_ARMY),
        move(side, (CHARACTER,), ANY_LEADER),
        attack(side, AS_ARMY),
        attack(side, (CHARACTER,), ANY_LEADER),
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
            (*AS_EVENT, CARD_DRAW),
            (ChooseDeck(side, is_action=True),),
            _unless(lambda state: state.teams[side].deck, "Both your decks are empty (CARD-3)."),
        ),
    ]


def _why_not_hide(state: State) -> str | None:
    return "The Fellowship is already Hidden (FEL-9)." if state.fellowship.hidden else None


def _why_no_strider(state: State) -> str | None:
    if not abilities.of_guide(state).hides_with_any_die:
        whose = "the base game's " * (state.fellowship.guide == STRIDER)
        return f"Hiding takes a Character result, unless {whose}Strider is the Guide (FEL-9, CHAR-6)."
    return _why_not_hide(state)


def _why_not_separate(state: State) -> str | None:
    if state.fellowship.mordor_step is not None:
        return "Nobody can separate on the Mordor Track (MOR-6)."
    return None if state.fellowship.companions else "No Companion is left in the Fellowship (SEP-1)."


_SKIP = DieAction("skip", "Skip: discard the die", ANY_FACE, (), lambda _: None)

_FIRST: dict[Side, list[DieAction]] = {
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
    ],
    SHADOW: [],
}
_LAST: dict[Side, list[DieAction]] = {
    FREE: [
        DieAction("separate", "Separate Companions", AS_CHARACTER, (Separate(),), _why_not_separate),
        DieAction(
            "companions",
            "Move Companions",
            AS_CHARACTER,
            (MoveCompanions(),),
            _unless(
                lambda state: regions_with(state, FREE, TRAVELLING_COMPANIONS),
                "No Companion is on the map (CMOVE-1).",
            ),
        ),
    ],
    SHADOW: [
        DieAction(
            "nazgul",
            "Move Nazgûl and Minions",
            AS_CHARACTER,
            (Fly(mouth_too=True, required=True),),
            _unless(can_move_minions, "No Nazgûl or Minion can move (CMOVE-4, CMOVE-5)."),
        ),
    ],
}


@cache
def actions(ruleset: Ruleset, side: Side) -> list[DieAction]:
    """All that the side could ever buy in a game with these rules, in the order of the menu."""
    own = {id: one for id, one in abilities.in_the_game(ruleset) if VERSIONS[id].side == side}
    entrances = [_enter(id, way.faces) for id in VERSIONS if id in own and (way := own[id].entrance)]
    powers = [
        _of_version(id, action) if versions.second(ruleset, versions.figure_of(id)) else action
        for id, one in own.items()
        for action in one.actions
    ]
    added = [action for expansion in hooks.expansions(ruleset) for action in expansion.actions.get(side, ())]
    return [*_FIRST[side], *entrances, *_common(side), *_LAST[side], *powers, *added, _SKIP]
