"""Dwarven Rings, a handicap: each re-rolls one Action die, just after the roll (DWARF-2 to DWARF-8)."""

from collections import Counter
from fractions import Fraction

from rules.kernel import Menu, Option
from rules.kernel.words import a, counted, listed
from rules.wotr.cards import on_table
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import (
    ARMY,
    DIE_FACES,
    EYE,
    FACE_NAME,
    FREE,
    MUSTER,
    MUSTER_ARMY,
    SHADOW,
    Side,
)
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.questions import FOR_THE_LEADER, Ask, MatterToDecide, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import is_shared, leading_player
from rules.wotr.turn import dice
from rules.wotr.words import does

MOST_RINGS = 20
TOPIC = "dwarven-ring"
"""Also the id of the option in the Free Peoples' first go, and the kind of the event."""
DONE = "done"


def results(side: Side, face: str, *, rolls_on: bool = False) -> dict[str, Fraction]:
    """What a Ring can make of a die, with the chances (DWARF-3, DWARF-5).

    An owner who `rolls_on` will not keep a Muster/Army that comes of a plain Muster or Army.
    """
    barred = {face}
    if face == MUSTER_ARMY:
        barred |= {MUSTER, ARMY}
    elif rolls_on:
        barred.add(MUSTER_ARMY)
    faces = dice.in_order(new for new in DIE_FACES[side] if new not in barred)
    return {new: Fraction(count, len(faces)) for new, count in Counter(faces).items()}


def why_no_ring(state: State, side: Side) -> str | None:
    team = state.teams[side]
    if not team.dwarven_rings:
        return "You hold no Dwarven Ring (DWARF-1)."
    if not team.rerollable:
        return (
            "Dwarven Rings are used between the Action roll and the Free Peoples' first action or pass, "
            "and only once on each die (DWARF-2, DWARF-4)."
        )
    return None


def end_rerolls(state: State) -> None:
    for team in state.teams.values():
        team.rerollable = ()


def is_asked_apart(state: State, side: Side) -> bool:
    """The Free Peoples' Rings are part of their first go, so that they are asked nothing extra.

    That cannot be if Shadow has some too, or in a team, whose Leading Player does not take that go,
    or if a card acts on the dice in between (MIX-4).
    """
    if side == SHADOW or on_table.after_roll(state):
        return True
    return state.teams[SHADOW].dwarven_rings > 0 or is_shared(state, FREE)


class OfferDwarvenRings(Do):
    """The Free Peoples use theirs first, and a team's Leading Player decides on them (DWARF-8)."""

    def run(self, state: State) -> Steps:
        owners = [side for side in (FREE, SHADOW) if state.teams[side].rerollable]
        return [UseDwarvenRings(side) for side in owners if is_asked_apart(state, side)]


class UseDwarvenRings(Ask):
    """The owner spends Rings one at a time, and sees each result before the next (DWARF-4)."""

    side: Side
    has_begun: bool = False
    """A Ring has been spent on this roll."""

    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER

    def question(self, state: State) -> Question:
        if why_no_ring(state, self.side):
            return None
        options = rerolls(state, self.side, [UseDwarvenRings(self.side, has_begun=True)])
        options.append(Option(DONE, "Keep my dice", [DeclineDwarvenRing(self.side)], finishes=True))
        return self.side, _menu(state, self.side, options, opens_move=True)


class ChooseDieToReroll(Ask):
    """The Free Peoples have chosen, in their first go, to spend a Ring."""

    def question(self, state: State) -> Question:
        return FREE, _menu(state, FREE, rerolls(state, FREE), opens_move=False)


def rerolls(state: State, side: Side, then: Steps = ()) -> list[Option]:
    """A plain Muster or Army is offered twice, so that DWARF-5's choice is made before the roll."""
    options = []
    for face in dict.fromkeys(state.teams[side].rerollable):
        for rolls_on in (False, True) if face in (MUSTER, ARMY) else (False,):
            id, label = face, f"{FACE_NAME[face]} die"
            if rolls_on:
                id, label = f"{face}:roll-on", f"{label}, rolling on past Muster/Army"
            chances = results(side, face, rolls_on=rolls_on)
            note = ", ".join(f"{FACE_NAME[new]} {float(chance):.0%}" for new, chance in chances.items())
            steps = [RerollDie(side, face, rolls_on), *then]
            options.append(Option(id, label, steps, note, group="Re-roll a die"))
    return options


def _menu(state: State, side: Side, options: list[Option], *, opens_move: bool) -> Menu:
    team = state.teams[side]
    text = f"You have {counted(team.dwarven_rings, 'Dwarven Ring')}. Your dice: {dice.describe(team.dice)}."
    if side == SHADOW:
        text += f" The Hunt Box holds {team.hunting}."
    return Menu(
        TOPIC,
        f"{text} Spend one to re-roll a die until it shows something else?"
        if opens_move
        else f"{text} Which die do you re-roll until it shows something else?",
        options,
        lambda _: (
            "A Dwarven Ring re-rolls a die that you have just rolled, and each die only once. "
            "A die allocated to the Hunt was not rolled (DWARF-4, DWARF-6)."
        ),
        always_ask=True,
        opens_move=opens_move,
        waiting_for="use or keep the Dwarven Rings",
    )


class DeclineDwarvenRing(Do, tag="KeepDice"):
    side: Side

    def run(self, state: State) -> None:
        state.teams[self.side].rerollable = ()
        seat = leading_player(state, self.side)
        state.cause = f"{SEAT_NAME[seat]}: Dwarven Ring"
        state.tell("dwarven-keep", f"{does(seat, 'keep')} the dice as they are.", side=self.side, seat=seat)


class RerollDie(Do):
    """The die is rolled until it differs, and the Ring leaves the game (DWARF-3).

    An Eye comes out of the Hunt Box, and a die that becomes one goes in (DWARF-6).
    """

    side: Side
    face: str
    rolls_on: bool = False

    def run(self, state: State) -> None:
        side, old, team = self.side, self.face, state.teams[self.side]
        allowed = results(side, old, rolls_on=self.rolls_on)
        thrown = [state.pick(DIE_FACES[side])]
        while thrown[-1] not in allowed:
            thrown.append(state.pick(DIE_FACES[side]))
        *passed, new = thrown
        left = team.dwarven_rings - 1
        team.rerollable = without(team.rerollable, [old]) if left else ()
        hunting = team.hunting - (old == EYE) + (new == EYE)
        unused = without(team.dice, [old] * (old != EYE)) + (new,) * (new != EYE)

        seat = leading_player(state, side)
        state.cause = f"{SEAT_NAME[seat]}: Dwarven Ring"
        text = f"{does(seat, 'spend')} a Dwarven Ring ({left} left): {a(FACE_NAME[old])} die "
        text += f"comes up {listed([FACE_NAME[face] for face in passed])}, and then " * bool(passed)
        text += f"becomes {FACE_NAME[new]}."
        if EYE in (old, new):
            text += f" The Hunt Box holds {hunting}."
        dice.change(
            state, side, TOPIC, text, seat, dwarven_rings=left, dice=dice.in_order(unused), hunting=hunting
        )
