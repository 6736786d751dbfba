"""The turn, and whose go it is within it (sections 3, 5 and 18, OPT-1 to OPT-3)."""

from functools import cache

from msgspec.structs import replace

from rules.kernel import Because, Menu, Option, Prompt, Result, Seat
from rules.kernel.words import a, counted, listed
from rules.wotr import hooks, politics
from rules.wotr.armies import mixed
from rules.wotr.armies.stacking import EnforceStacking
from rules.wotr.cards import on_table
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.characters import abilities
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import (
    CORRUPTION_TO_LOSE,
    CRACK_OF_DOOM,
    DIE_KINDS,
    ENEMY,
    FACE_NAME,
    FREE,
    POINTS_TO_WIN,
    SHADOW,
    SIDES,
    Side,
)
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.position import victory_points
from rules.wotr.questions import Ask, Question
from rules.wotr.ring.journey import BeginFellowshipPhase, PunishIdling
from rules.wotr.ring.tiles import ReturnHeldTiles
from rules.wotr.state import DRAW_PHASE, VICTORY_PHASE, ActionUsage, DieStatus, Do, State, Steps
from rules.wotr.teams import acting_player, all_seats, is_shared, is_team_game, other_player, teammate
from rules.wotr.turn import action_menu, dice, draw_phase, dwarven_rings, elven_rings, repeats
from rules.wotr.turn.action import ActionAmendment, DieAction, Payment
from rules.wotr.words import citing, does

CORRUPTION, RING, MILITARY = "corruption", "ring", "military"
DRAW_TOKEN, POLITICS_TOKEN = "draw", "politics"
TOKENS = (DRAW_TOKEN, POLITICS_TOKEN)


def winner(state: State) -> Result | None:
    """Shadow wins at once at 12 Corruption (VIC-1).

    Failing that, the Free Peoples win at once on the Crack of Doom (VIC-2).
    """
    if state.fellowship.corruption >= CORRUPTION_TO_LOSE:
        return Result(state.teams[SHADOW].seats, CORRUPTION)
    return Result(state.teams[FREE].seats, RING) if state.fellowship.mordor_step == CRACK_OF_DOOM else None


def conqueror(state: State) -> Result | None:
    """Shadow wins with 10 Victory points (VIC-3). Failing that, the Free Peoples win with 4 (VIC-4)."""
    for side in (SHADOW, FREE):
        if victory_points(state, side) >= POINTS_TO_WIN[side]:
            return Result(state.teams[side].seats, MILITARY)
    return None


class RecoverDice(Do, tag="Recover"):
    """A turn begins: the Hunt Box is emptied and both sides recover their dice, before drawing (TURN-1)."""

    def run(self, state: State) -> Steps:
        state.turn, state.phase = state.turn + 1, DRAW_PHASE
        state.cause = f"Turn {state.turn}"
        state.hunt.must_hunt = state.teams[FREE].hunting > 0
        state.fellowship.moved_or_hid = state.messenger_used = False
        state.last_used, state.turn_marks = ActionUsage(), frozenset()
        state.tell("turn", f"Turn {state.turn} begins.", turn=state.turn, must_hunt=state.hunt.must_hunt)
        for side in SIDES:
            state.teams[side].next_seat = other_player(state, side)
            pool = dice.pool(state, side)
            text = f"{does(side, 'recover')} {pool} dice."
            dice.change(state, side, "recover", text, pool=pool, hunting=0, ring_used=False, token_used=False)
        return [*hooks.steps(state, lambda expansion: expansion.after_recovery), DrawPhase()]


class DrawPhase(Do):
    def run(self, state: State) -> Steps:
        state.cause = f"Turn {state.turn}"
        return [draw_phase.begin(state), BeginFellowshipPhase(), *FROM_THE_HUNT_PHASE]


class CardsAfterRoll(Do):
    def run(self, state: State) -> Steps:
        return on_table.after_roll(state)


class EndTurn(Do):
    def run(self, state: State) -> Steps:
        state.phase = VICTORY_PHASE
        return [PunishIdling(), VictoryCheck()]


class VictoryCheck(Do):
    """At the end of the turn a side with enough Victory points wins, or else a new turn begins (TURN-6)."""

    def run(self, state: State) -> Steps:
        state.result = conqueror(state)
        return [] if state.result else [RecoverDice()]


def why_no_token(state: State, side: Side, token: str) -> str | None:
    player = state.teams[side]
    if not (token in player.tokens or (player.endless_tokens and token in TOKENS)):
        return "You hold no such Action Token (OPT-1)."
    if player.token_used:
        return "You have already used an Action Token this turn (OPT-2)."
    if token not in TOKENS:
        return hooks.tokens(state.ruleset)[token].why_not(state)
    if token == DRAW_TOKEN:
        return None if player.deck else "Both your decks are empty (CARD-3)."
    return (
        None
        if politics.open_to_diplomacy(state, side, by_die=False)
        else "No Nation can take a step (POL-2)."
    )


def usable_tokens(state: State, side: Side) -> list[str]:
    if not (state.teams[side].tokens or state.teams[side].endless_tokens):
        return []
    return [
        token for token in (*TOKENS, *hooks.tokens(state.ruleset)) if not why_no_token(state, side, token)
    ]


def token_name(token: str) -> str:
    return token.replace("-", " ").title()


def has_a_go(state: State, side: Side) -> bool:
    """A side has a go while it has an unused die (ACT-4).

    With none, it may still use an Action Token, as long as the opponent has dice left (OPT-3).
    """
    if state.teams[side].dice:
        return True
    return bool(state.teams[ENEMY[side]].dice and usable_tokens(state, side))


class NextGo(Do):
    """Sides alternate (ACT-1, ACT-4), and after an action a team's go passes to the teammate (TEAM-7)."""

    after: Side
    acted: bool = False

    tidies = True

    def run(self, state: State) -> Steps:
        on_table.review(state, after_action=True)
        if self.acted:
            state.teams[self.after].next_seat = teammate(state, acting_player(state, self.after))
            repeats.end_action(state, self.after)
        state.go = next(
            (side for side in (ENEMY[self.after], self.after) if has_a_go(state, side)), ENEMY[self.after]
        )
        if self.after == FREE or state.go != FREE:
            dwarven_rings.end_rerolls(state)
        return [ChooseAction()] if has_a_go(state, state.go) else [EndTurn()]


class ContinueAfterElvenRing(Do, tag="AfterRing"):
    """Using a Ring is not an action, so the side goes on (RING-1), unless its last die is now an Eye."""

    def run(self, state: State) -> Steps:
        return [ChooseAction(opening=False)] if has_a_go(state, state.go) else [NextGo(state.go)]


def actions_of(state: State, side: Side) -> list[DieAction]:
    removals = [
        action for card in state.teams[ENEMY[side]].table for action in on_table.rule_of(card).removals
    ]
    actions = action_menu.actions(state.ruleset, side)
    return [*actions[:-1], *removals, actions[-1]] if removals else actions


def _amendments(state: State) -> list[ActionAmendment]:
    """What changes the steps of actions now. Each sees them as the one before has left them."""
    found = [
        *(amendment for expansion in hooks.expansions(state.ruleset) for amendment in expansion.amendments),
        abilities.of_guide(state).amends_action_as_guide,
        *(amendment for _, _, amendment in abilities.on_the_map(state, "amends_action")),
        *(rule.amends_action for _, rule in on_table.in_force(state)),
    ]
    return [amendment for amendment in found if amendment]


def why_not_pass(state: State, side: Side) -> str | None:
    if len(state.teams[side].dice) < len(state.teams[ENEMY[side]].dice):
        return None
    return (
        "You may pass only while you have fewer unused dice than your opponent; "
        "you can skip a die (ACT-2, ACT-3)."
    )


class ChooseAction(Ask, tag="Go"):
    """A side's go, in which it takes one action (ACT-1). The menu has all that it can do, grouped by die."""

    opening: bool = True

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        prompts = Ask.prompts(self, state)
        for seat in all_seats(state) if is_team_game(state) else ():
            if seat not in prompts and (menu := mixed.menu(state, seat, self)):
                prompts[seat] = menu
        return prompts

    def question(self, state: State) -> Question:
        side = state.go
        player, seat = state.teams[side], acting_player(state, side)
        by_face: dict[str, list[Option]] = {face: [] for face in player.dice}
        amendments = _amendments(state)
        faces = frozenset(player.dice)
        for action in actions_of(state, side):
            if not faces.isdisjoint(action.faces) and not action.why_not(state):
                for face in action.faces:
                    if face in by_face:
                        by_face[face].append(
                            _amended(state, face, action, amendments)
                            if amendments
                            else _option(side, face, action)
                        )
        options = [option for some in by_face.values() for option in some]
        if not why_not_pass(state, side):
            options.append(Option("pass", "Pass", [Pass(side), NextGo(side)]))
        if not elven_rings.why_no_change(state, side):
            because = Because(f"{SEAT_NAME[seat]}: Elven Ring")
            options.append(
                Option(
                    "ring",
                    "Use an Elven Ring",
                    [because, elven_rings.ChooseRingChange(side), ContinueAfterElvenRing()],
                )
            )
        if not dwarven_rings.why_no_ring(state, side):
            label = f"Use a Dwarven Ring ({player.dwarven_rings} left)"
            note = "Re-rolls a die. Only before your first action or pass"
            options.append(
                Option(dwarven_rings.TOPIC, label, [dwarven_rings.ChooseDieToReroll(), ChooseAction()], note)
            )
        options += [_token(state, side, token) for token in usable_tokens(state, side)]
        if is_shared(state, side):
            options += mixed.options(state, seat, self)
        ours = "Your team's" if is_shared(state, side) else "Your"
        theirs = "opponents'" if is_shared(state, ENEMY[side]) else "opponent's"
        return side, Menu(
            "action",
            f"Your go. {ours} dice: {dice.describe(player.dice)}. "
            f"Your {theirs}: {dice.describe(state.teams[ENEMY[side]].dice)}.",
            options,
            lambda id: _excuse(state, side, id),
            always_ask=True,
            opens_move=self.opening,
            waiting_for="take an action",
        )


@cache
def _option(side: Side, face: str, action: DieAction) -> Option:
    then = (
        SpendDie(side, face, action.id),
        *action.steps,
        EnforceStacking(),
        ReturnHeldTiles(),
        NextGo(side, acted=True),
    )
    return Option(f"{face}:{action.id}", action.label, then, action.note, group=f"{FACE_NAME[face]} die")


def _amended(state: State, face: str, action: DieAction, amendments: list[ActionAmendment]) -> Option:
    option = _option(state.go, face, action)
    paid = Payment(state.go, face, action, dice.paying_kind(state, state.go, face))
    steps = option.then[1:-1]
    for amend in amendments:
        steps = amend(state, paid, steps)
    return replace(option, then=(option.then[0], *steps, option.then[-1]))


def _token(state: State, side: Side, token: str) -> Option:
    effect: Steps = [ChooseDeck(side, is_action=True)]
    if token == POLITICS_TOKEN:
        effect = [politics.Diplomacy(side, by_die=False)]
    elif token != DRAW_TOKEN:
        effect = hooks.tokens(state.ruleset)[token].steps
    then = [SpendToken(side, token), *effect, NextGo(side, acted=True)]
    return Option(f"token:{token}", f"Use a {token_name(token)} token", then)


def _excuse(state: State, side: Side, id: str) -> str | None:
    face, _, wanted = id.partition(":")
    if id == "pass":
        return why_not_pass(state, side)
    if id == "ring":
        return elven_rings.why_no_change(state, side)
    if face in (mixed.MIX, mixed.APART) and is_shared(state, side):
        return mixed.HOW_TO_MIX
    if id == dwarven_rings.TOPIC:
        return dwarven_rings.why_no_ring(state, side)
    if face == "token":
        return why_no_token(state, side, wanted)
    named = [action for action in actions_of(state, side) if action.id == wanted]
    if face not in FACE_NAME or not named:
        return "No die of yours can do that (DICE-3 to DICE-8)."
    if face not in state.teams[side].dice:
        return f"You have no unused {FACE_NAME[face]} die (ACT-1)."
    for action in named:
        if face in action.faces:
            return action.why_not(state)
    faces = faces_for(side, named) or [FACE_NAME[face] for face in named[0].faces]
    return f"That takes {a(listed(faces, 'or'))} die (DICE-3 to DICE-8)."


def faces_for(side: Side, actions: list[DieAction]) -> list[str]:
    """The names of the side's die faces that can pay for any of these actions."""
    return [
        FACE_NAME[face] for face in dice.faces_of(side) if any(face in action.faces for action in actions)
    ]


class SpendDie(Do):
    side: Side
    face: str
    action: str

    def run(self, state: State) -> None:
        side, seat, name = self.side, acting_player(state, self.side), FACE_NAME[self.face]
        left = without(state.teams[side].dice, [self.face])
        label = next(
            action.label
            for action in actions_of(state, side)
            if action.id == self.action and self.face in action.faces
        )
        state.cause = f"{SEAT_NAME[seat]}: {label.partition(':')[0]}"
        verb = "discard" if self.action == "skip" else "use"
        has = "the team has" if seat != side else "has" if side == SHADOW else "have"
        which = f"{a(name)} die"
        if kind := dice.paying_kind(state, side, self.face):
            dice.set_special(state, replace(dice.special(state, kind), status=DieStatus.USED))
            which = f"the {DIE_KINDS[kind].name} die's {name}"
        text = f"{does(seat, verb)} {which}, and {has} {len(left)} left."
        dice.change(state, side, "action", text, seat, dice=left)


class Pass(Do):
    side: Side

    def run(self, state: State) -> None:
        seat = acting_player(state, self.side)
        state.cause = f"{SEAT_NAME[seat]}: pass"
        state.tell("pass", f"{does(seat, 'pass')}.", side=self.side, seat=seat)


class SpendToken(Do):
    side: Side
    token: str

    def run(self, state: State) -> None:
        player, seat = state.teams[self.side], acting_player(state, self.side)
        left = (
            player.tokens
            if player.endless_tokens and self.token in TOKENS
            else without(player.tokens, [self.token])
        )
        state.cause = f"{SEAT_NAME[seat]}: Action Token"
        text = f"{does(seat, 'use')} a {token_name(self.token)} token."
        dice.change(state, self.side, "token", text, seat, tokens=left, token_used=True)


class ChooseOddToken(Ask):
    """Action Tokens are split evenly between the two kinds, and the player picks an odd one's (OPT-4)."""

    side: Side

    def question(self, state: State) -> Question:
        notes = {DRAW_TOKEN: "Draws a card", POLITICS_TOKEN: "Advances a Nation"}
        options = [
            Option(id, f"A {id.title()} token", [TakeToken(self.side, id)], notes[id]) for id in TOKENS
        ]
        pairs = len(state.teams[self.side].tokens) // 2
        text = "You have one Action Token. Which kind?"
        if pairs:
            text = f"You have {counted(pairs, 'Action Token')} of each kind, and one more. Which kind?"
        return self.side, Menu(
            "odd-token",
            text,
            options,
            citing("A token is of the Draw or the Politics kind (OPT-1)."),
            opens_move=True,
            waiting_for="choose an Action Token",
        )


class TakeToken(Do):
    side: Side
    token: str

    def run(self, state: State) -> None:
        tokens = tuple(sorted((*state.teams[self.side].tokens, self.token)))
        text = f"{does(self.side, 'take')} a {token_name(self.token)} token."
        dice.change(state, self.side, "token", text, tokens=tokens)


FROM_THE_ROLL: Steps = (
    dice.RollActionDice(),
    dwarven_rings.OfferDwarvenRings(),
    CardsAfterRoll(),
    NextGo(SHADOW),
)
FROM_THE_HUNT_PHASE: Steps = (dice.BeginHuntPhase(), *FROM_THE_ROLL)
