"""A draft, played out as far as its seat can foresee."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from rules import Answer, Event, Form, Game, Menu, Prompt, Refused
from rules.kernel import Option

MOST_ANSWERS = 200


class GivenAnswer(NamedTuple):
    prompt: Prompt
    answer: Answer
    forced: bool
    state: Any
    """The state in which the question was asked."""

    @property
    def warning(self) -> str:
        if isinstance(self.prompt, Menu) and (option := self.prompt.option(self.answer)):
            return option.warning
        return self.prompt.warn(self.answer) if isinstance(self.prompt, Form) and self.prompt.warn else ""


@dataclass(frozen=True)
class DraftPreview:
    game: Game[Any, Any]
    seat: str
    state: Any
    """None once the draft has reached a throw, a draw or a secret."""
    prompt: Prompt | None
    """The next question. None when only Confirm is left."""
    given: tuple[GivenAnswer, ...] = ()
    events: tuple[Event, ...] = ()
    foreseen: Any = None
    """The last state that the draft could foresee."""
    following: Prompt | None = None
    """Once the move is complete: the question that opens the seat's next move, if nothing comes between."""
    _branches: dict[Answer, Self] = field(default_factory=dict, init=False, compare=False, repr=False)
    """What `after` has worked out. Autocomplete tries many commands that begin alike."""

    @classmethod
    def of(cls, game: Game[Any, Any], state: Any, seat: str, answers: Iterable[Answer] = ()) -> Self:
        """The seat must have a question. Raises Refused if the answers are not legal."""
        return cls(game, seat, state, game.prompts(state)[seat], foreseen=state).replayed(answers)

    def replayed(self, answers: Iterable[Answer]) -> Self:
        """After a draft's answers, which may run on into the seat's next move."""
        preview = self
        for answer in answers:
            preview = preview.continued().after(answer)
        return preview

    def continued(self) -> Self:
        """With the question that follows a complete move open, if there is one."""
        return replace(self, prompt=self.following, following=None) if self.following else self

    @property
    def last_states(self) -> list[Any]:
        """The state in which the last answer was given, for each move that the draft holds."""
        joins = [one.state for one, then in pairwise(self.given) if then.prompt.opens_move]
        return [*joins, self.given[-1].state]

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(given.answer for given in self.given)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (given.warning for given in self.given))))

    @property
    def pictured(self) -> Any:
        """The state to draw beside the question, or beside Confirm, if the rules ask for a picture."""
        prompt = self.prompt or self.given[-1].prompt
        return self.foreseen if prompt.pictured else None

    @property
    def forced_answer(self) -> Answer | None:
        """The only option of a public menu in the middle of a draft, which is not worth a press."""
        if self.given and isinstance(self.prompt, Menu) and not self.prompt.secret:
            return self.prompt.only_answer()
        return None

    @cached_property
    def view(self) -> Any:
        """What the seat sees of the last state that the draft could foresee."""
        return self.game.view(self.foreseen, self.seat)

    @cached_property
    def unasked(self) -> list[Prompt]:
        """The questions since the last answer that the rules passed over, having only one answer."""
        return self.game.unasked(self.given[-1].state, self.seat, self.given[-1].answer) if self.given else []

    def after(self, answer: Answer) -> Self:
        if answer not in self._branches:
            self._branches[answer] = self._previewed(answer)
        return self._branches[answer]

    def _previewed(self, answer: Answer) -> Self:
        if self.prompt is None:
            raise Refused("This move is complete. Confirm it, or go back.")
        if len(self.given) >= MOST_ANSWERS:
            raise Refused(f"A move has at most {MOST_ANSWERS} choices. Go back, or start over.")
        state, events = self.game.preview(self.state, self.seat, answer)
        prompt = None if state is None else self.game.prompts(state).get(self.seat)
        following = prompt if prompt and prompt.opens_move and not prompt.optional else None
        if prompt and (prompt.opens_move or prompt.optional):
            prompt = None
        given = GivenAnswer(self.prompt, answer, self.forced_answer is not None, self.state)
        foreseen = self.state if state is None else state
        return type(self)(
            self.game,
            self.seat,
            state,
            prompt,
            (*self.given, given),
            self.events + events,
            foreseen,
            following,
        )

    def onward(self) -> Self:
        """The draft with its forced answers given, up to the next real choice."""
        preview = self
        while (answer := preview.forced_answer) is not None:
            preview = preview.after(answer)
        return preview

    @property
    def complete(self) -> Self | None:
        """The move that Confirm would make, if it would make one."""
        if self.prompt is None:
            return self
        return finish[1] if (finish := self.finish()) else None

    def finish(self) -> tuple[Option, Self] | None:
        """The option that says "nothing more", and the complete move that it makes, if there is one."""
        options = [o for o in self.prompt.options if o.finishes] if isinstance(self.prompt, Menu) else []
        if len(options) != 1:
            return None
        finished = self.after((options[0].id,)).onward()
        return None if finished.prompt else (options[0], finished)
