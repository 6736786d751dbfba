"""Turns the parts of a typed command into answers, as their questions come up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from bot.play import names
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from bot.play.drafts.typed_figures import read_picks
from bot.store.records import TypedChoice
from rules import Answer, Form, Menu, Prompt, Refused
from rules.kernel.words import listed

_MOST_FORM_ANSWERS = 60


class AppliedChoices(NamedTuple):
    preview: DraftPreview
    left: tuple[TypedChoice, ...] = ()
    """The choices whose questions have not come up, or that fit several options."""
    unused: tuple[TypedChoice, ...] = ()
    """Those that were typed, and that the move will end without."""

    @property
    def notice(self) -> str:
        if not self.unused:
            return ""
        options = list(dict.fromkeys(f"“{choice.option}”" for choice in self.unused if choice.option))
        return (
            f"This move ends without using {listed(options) or 'part of your command'}. "
            "Check it before you confirm."
        )


class _ChoiceRefused(Refused):
    """A refusal, with the question at which it came and how much of the command was still to come."""

    def __init__(self, reason: str, prompt: Prompt, answer: Answer | None, left: int) -> None:
        super().__init__(reason)
        self.prompt, self.answer, self.left = prompt, answer, left


def again(given: Iterable[GivenAnswer]) -> list[TypedChoice]:
    """Choices that repeat a draft's answers, for a command that has to begin the move anew."""
    return [TypedChoice((one.prompt.topic,), one.answer, kept=True) for one in given]


def apply_choices(
    preview: DraftPreview, choices: Sequence[TypedChoice], *, looks_ahead: bool = True
) -> AppliedChoices:
    """Answer for as long as the choices say how. Raises Refused at one that is not legal."""
    left = list(choices)
    while prompt := preview.prompt:
        choice = _choice_for(prompt, left)
        if choice is None and preview.forced_answer is None:
            if looks_ahead and isinstance(prompt, Menu) and any(not choice.optional for choice in left):
                # The panel will ask this question, but not if the rest is illegal whatever the answer.
                unused = _best_answers(preview, list(prompt.answers()), left, looks_ahead=False)[1]
                return AppliedChoices(preview, tuple(left), unused)
            return AppliedChoices(preview, tuple(left))
        answers = (
            [preview.forced_answer or ()] if choice is None else _answers(preview, prompt, choice, len(left))
        )
        if choice and len(answers) > 1:
            answers, unused = _best_answers(preview, answers, left, looks_ahead=looks_ahead)
            if len(answers) > 1:
                left[left.index(choice)] = structs.replace(choice, ids=tuple(answer[0] for answer in answers))
                return AppliedChoices(preview, tuple(left), unused)
        if not answers:
            return AppliedChoices(preview, tuple(left))
        preview, left = give(preview, answers[0], left)
    return AppliedChoices(preview, unused=tuple(choice for choice in left if not choice.optional))


def give(
    preview: DraftPreview, answer: Answer, choices: Sequence[TypedChoice]
) -> tuple[DraftPreview, list[TypedChoice]]:
    """Give one answer. Returns the draft after it, and the choices that still wait for their questions."""
    prompt, left = preview.prompt, list(choices)
    assert prompt
    try:
        after = preview.after(answer)
    except Refused as refusal:
        raise _ChoiceRefused(refusal.reason, prompt, answer, len(left)) from None
    if choice := _choice_for(prompt, left):
        left.remove(choice)
    return after, without_unasked(after, left)


def without_unasked(preview: DraftPreview, choices: Sequence[TypedChoice]) -> list[TypedChoice]:
    """Drop the choices whose questions the rules just skipped. Raises Refused if one is not legal."""
    left = list(choices)
    for prompt in preview.unasked if left else ():
        if choice := _choice_for(prompt, left):
            answers = _answers(preview, prompt, choice, len(left))
            if answers and (reason := prompt.objection(answers[0])):
                raise _ChoiceRefused(reason, prompt, answers[0], len(left))
            left.remove(choice)
    return left


def _choice_for(prompt: Prompt, choices: Sequence[TypedChoice]) -> TypedChoice | None:
    return next((choice for choice in choices if prompt.topic in choice.topics), None)


def _answers(preview: DraftPreview, prompt: Prompt, choice: TypedChoice, left: int) -> list[Answer]:
    nicknames = preview.game.nicknames
    try:
        if isinstance(prompt, Form):
            if choice.ids or choice.words:
                return [choice.ids or read_picks(prompt, choice.words, nicknames)]
            return [] if prompt.objection(prompt.suggested) else [prompt.suggested]
        assert isinstance(prompt, Menu)
        if choice.words:
            known = names.with_nicknames(_option_names(prompt), nicknames)
            known = names.without_namesakes(choice.words, known, nicknames)
            return [(names.resolve(choice.words, known, "choice"),)]
    except Refused as refusal:
        raise _ChoiceRefused(refusal.reason, prompt, None, left) from None
    # With none on offer, the first is tried all the same, so that the rules say why not.
    return [(id,) for id in choice.ids if prompt.option((id,))] or [choice.ids[:1]]


def _best_answers(
    preview: DraftPreview, answers: list[Answer], choices: Sequence[TypedChoice], *, looks_ahead: bool
) -> tuple[list[Answer], tuple[TypedChoice, ...]]:
    """The answers that make the command legal and use most of it, and the choices that they leave unused."""
    unused: dict[Answer, tuple[TypedChoice, ...]] = {}
    refusals = []
    for answer in answers:
        try:
            unused[answer] = apply_choices(*give(preview, answer, choices), looks_ahead=looks_ahead).unused
        except _ChoiceRefused as refusal:
            refusals.append(refusal)
    if not unused:
        raise _latest_refusal(refusals)
    fewest = min(unused.values(), key=len)
    return [answer for answer in unused if len(unused[answer]) == len(fewest)], fewest


def _latest_refusal(refusals: Sequence[_ChoiceRefused]) -> _ChoiceRefused:
    """The refusal that came latest in the command, with the choices of every way that got as far."""
    best = min(refusals, key=lambda refusal: refusal.left)
    if not isinstance(best.prompt, Menu) or best.answer is None:
        return best
    options = {
        option.id: option
        for other in refusals
        if isinstance(other.prompt, Menu)
        and (other.prompt.topic, other.left) == (best.prompt.topic, best.left)
        for option in other.prompt.options
    }
    menu = replace(best.prompt, options=list(options.values()))
    return _ChoiceRefused(menu.objection(best.answer) or best.reason, menu, best.answer, best.left)


def questions_ahead(
    preview: DraftPreview, choices: Sequence[TypedChoice], topics: Sequence[str], *, may_guess: bool = True
) -> Iterator[Prompt]:
    """The questions of these topics that the choices lead to, by every legal way of applying them.

    They include those that the rules would pass over. One menu on the way may be left open by the choices.
    """
    prompt = preview.prompt
    if prompt is None:
        return
    if choice := _choice_for(prompt, choices):
        answers = _answers(preview, prompt, choice, len(choices))
    elif prompt.topic in topics:
        yield prompt
        return
    elif preview.forced_answer is not None:
        answers = [preview.forced_answer]
    elif may_guess and preview.given and isinstance(prompt, Menu):
        answers, may_guess = list(prompt.answers()), False
    else:
        return
    for answer in answers:
        with suppress(Refused):
            after, left = give(preview, answer, choices)
            passed = [one for one in after.unasked if one.topic in topics and not _choice_for(one, choices)]
            yield from passed[:1] or questions_ahead(after, left, topics, may_guess=may_guess)


def answers_to(prompt: Prompt) -> names.Names:
    """A menu's options, or a form's first few answers in words that `read_picks` reads back."""
    if isinstance(prompt, Menu):
        return _option_names(prompt)
    assert isinstance(prompt, Form)
    suggested = [] if prompt.objection(prompt.suggested) else [prompt.suggested]
    spelt = map(prompt.describe, (*suggested, *islice(prompt.answers(), _MOST_FORM_ANSWERS)))
    return {words: [words] for words in spelt if len(words) <= 100}


def _option_names(menu: Menu) -> dict[str, list[str]]:
    """An option is named with its group or its note where its label alone would not tell it apart."""
    labels = Counter(option.label for option in menu.options)
    found = {}
    for option in menu.options:
        found[option.id] = [option.label]
        if labels[option.label] > 1 and (option.group or option.note):
            fuller = f"{option.group}: {option.label}" if option.group else f"{option.label} ({option.note})"
            found[option.id].insert(0, fuller)
    return found
