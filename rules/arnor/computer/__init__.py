"""The computer player. It takes the option that scores best."""

from typing import TYPE_CHECKING

from rules.arnor.alliances import AnswerAllianceRequest
from rules.arnor.battle.sequence import ChooseRetreat, RetreatFromAssault, beaten
from rules.arnor.computer import judgement
from rules.arnor.realm import ANGMAR
from rules.arnor.state import AUTO, Army, State
from rules.arnor.turn.action_menu import END
from rules.arnor.turn.actions import ChooseCharacterMove, ChooseSplitSize, March
from rules.kernel import EASY, NORMAL, Answer, Ask, Form, Menu, Prompt, Seat
from rules.skirmish.computer import idle
from rules.wotr.components.pieces import CHARACTER

if TYPE_CHECKING:
    from random import Random

_TIE = 0.0005
"""Scores this close go by lot."""
_IDLENESS = 0.3
"""How often the easy computer ends its go with something useful left to do."""


def subject(state: State, seat: Seat) -> Army | None:
    """The army that the open question is about, if any."""
    match state.stack[-1]:
        case March(id) | RetreatFromAssault((id, *_)) | ChooseSplitSize(id):
            return state.army(id)
        case ChooseRetreat():
            return next(army for army in beaten(state) if state.seats[army.nation] == seat)
    return None


def scores(state: State, seat: Seat, menu: Menu) -> dict[str, float]:
    """What each option is worth. Empty for a question that is answered by a fixed rule."""
    ids, army = [option.id for option in menu.options], subject(state, seat)
    match menu.topic:
        case "go" if state.go:
            now = judgement.value(state, state.go)
            return {o.id: judgement.gain(state, state.go, now, o) for o in menu.options} | {END: _TIE}
        case "destination" if army:
            return {id: judgement.march_value(state, army, id) for id in ids}
        case "plague":
            return {id: judgement.after_plague(state, seat, id) for id in ids}
        case "avoid":
            return {id: judgement.after_avoiding(state, seat, id) for id in ids}
        case "retreat" | "fall-back" if army:
            return {id: judgement.after_retreat(state, army, id) for id in ids}
    return {}


def answer(state: State, seat: Seat, prompt: Prompt, rng: "Random", level: str = NORMAL) -> Answer:
    if isinstance(prompt, Form):
        return prompt.sample(rng) if prompt.objection(prompt.suggested) else prompt.suggested
    assert isinstance(prompt, Menu)
    if level == EASY and prompt.topic == "plague":
        return prompt.sample(rng)
    if not (worth := scores(state, seat, prompt)):
        wanted = (id for id in _preferences(state, seat, prompt) if id and prompt.option((id,)))
        return (next(wanted, prompt.options[0].id),)
    # An army goes where its march was scored for, so that is not left to the lot.
    tie = 0 if prompt.topic == "destination" else _TIE
    best = max(worth, key=lambda id: (worth[id] + rng.random() * tie, id))
    is_idle = level == EASY and prompt.topic == "go" and worth[best] < 1 and rng.random() < _IDLENESS
    return (END if is_idle else best,)


def _preferences(state: State, seat: Seat, menu: Menu) -> list[str | None]:
    match menu.topic, state.stack[-1]:
        case "destination", ChooseCharacterMove(character):
            return [judgement.rejoin(state, state.go or ANGMAR, character)]
        case "split", _ if army := subject(state, seat):
            split = judgement.best_split(state, army)
            return ["done", split and str(split.points)]
        case "alliance", AnswerAllianceRequest(petitioner):
            return ["agree" if judgement.is_good_alliance(state, seat, [petitioner]) else "refuse"]
        case "assault", _:
            option = menu.options[0]
            return [
                option.id
                if judgement.gain(state, judgement.own_nation(state, seat), 0, option) > 0
                else "wait"
            ]
        case "method", _:
            # The computer cannot play on a real table, so it uses the dice instead.
            return [AUTO if state.method == "table" else state.method]
        case "proposal", _:
            is_table = state.battle.proposal and state.battle.proposal[1] == "table"
            return ["decline" if is_table else "accept"]
        case "result", _:
            return ["agree", "to-the-dice", "accept", AUTO]
    return [CHARACTER, "done", "join", "agree"]


def passer(state: State, seat: Seat, rng: "Random") -> Answer:
    """A player to measure against: it spends no die and stands its ground. Any other pick is by lot."""
    asking = state.stack[-1]
    assert isinstance(asking, Ask)
    prompt = asking.prompts(state)[seat]
    resting = [option.id for option in prompt.options if option.finishes] if isinstance(prompt, Menu) else []
    return (resting[0],) if resting and not state.skirmish else idle(prompt, rng)
