"""When the computer spends a Dwarven Ring, and on which die."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from rules.kernel import Answer, Menu, Option, Prompt
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import CHARACTER, EYE, FREE, WILL
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.turn import dice, dwarven_rings, phases

_REPEATED = 0.75
"""A second die that shows a face is worth this much of the first, since the best use is taken."""
_HUNTING = (0.9, 0.7, 0.3)
"""What the first dice in the Hunt Box are worth, in average dice. More are worth nothing."""
_IDLE = 0.2
"""What a die with no use yet is worth, since one may come up later in the turn."""
_LAST_RING = 0.7
"""The gain, in average dice, for which a last Ring is spent in turn 1. Less will do later, or with more."""
_USUAL_TURNS = 14


def _face_worths(mind: AnswerEvaluator) -> dict[str, float]:
    """Each face's best use now, as a multiple of the average face's."""
    actions = [a for a in phases.actions_of(mind.state, mind.side) if not a.why_not(mind.state)]
    worths = {
        face: max(mind.worth(action.steps) for action in actions if face in action.faces)
        for face in dice.faces_of(mind.side)
    }
    if mind.side == FREE:
        # The Fellowship has uses for these later in the turn that the present board does not show.
        worths[CHARACTER] = max(worth for face, worth in worths.items() if face != WILL)
    average = max(fmean(worths.values()), 0.1)
    return {face: max(worth / average, _IDLE) for face, worth in worths.items()}


def _roll_worth(faces: Sequence[str], worths: Mapping[str, float]) -> float:
    """The Eyes among `faces` are all the dice in Shadow's Hunt Box."""
    total, seen = sum(_HUNTING[: faces.count(EYE)]), list[str]()
    for face in sorted((face for face in faces if face != EYE), key=lambda face: -worths[face]):
        kind = CHARACTER if face == WILL else face
        total += worths[face] * _REPEATED ** seen.count(kind)
        seen.append(kind)
    return total


def _best_reroll(mind: AnswerEvaluator, options: Sequence[Option]) -> tuple[float, str]:
    """The best re-roll's expected gain, less what a Ring is worth keeping for, and its option's id."""
    team, worths = mind.state.teams[mind.side], _face_worths(mind)
    roll = (*dice.standard(mind.state, mind.side), *[EYE] * team.hunting * (mind.side != FREE))
    gains = {}
    for option in options:
        if isinstance(step := option.then[0], dwarven_rings.RerollDie):
            rest = without(roll, [step.face])
            chances = dwarven_rings.results(mind.side, step.face, rolls_on=step.rolls_on)
            expected = sum(chance * _roll_worth((*rest, new), worths) for new, chance in chances.items())
            gains[option.id] = expected - _roll_worth(roll, worths)
    turns_left = max(_USUAL_TURNS - mind.state.turn, 1)
    reserve = _LAST_RING * turns_left / (_USUAL_TURNS + 2 * (team.dwarven_rings - 1))
    best = max(gains, key=gains.__getitem__)
    return gains[best] - reserve, best


def is_worth_a_ring(mind: AnswerEvaluator) -> bool:
    """In the Free Peoples' first go."""
    return _best_reroll(mind, dwarven_rings.rerolls(mind.state, mind.side))[0] > 0


def choose_reroll(mind: AnswerEvaluator, prompt: Prompt) -> Answer:
    assert isinstance(prompt, Menu)
    gain, best = _best_reroll(mind, prompt.options)
    return (dwarven_rings.DONE,) if gain <= 0 and prompt.option((dwarven_rings.DONE,)) else (best,)
