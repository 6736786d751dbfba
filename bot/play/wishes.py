"""Turns the parts of a typed command into answers, as their questions come up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bot.play import names
from bot.play.rehearsal import Rehearsal
from bot.store.records import Wish
from rules import Answer, Form, Menu, Prompt, Refused

_COUNTED = re.compile(r"(\d{1,3})\s*[x×]?\s*(\D+)|(\D+)")
_ANSWERS_SPELT = 60


class Granted(NamedTuple):
    rehearsal: Rehearsal
    left: tuple[Wish, ...]
    """The wishes whose questions have not come up, or that fit several options."""


class _Unmet(Refused):
    """A refusal, with how far the command had got."""

    def __init__(self, reason: str, answered: int) -> None:
        super().__init__(reason)
        self.answered = answered


def grant(rehearsal: Rehearsal, wishes: Sequence[Wish]) -> Granted:
    """Answer for as long as the wishes say how. Raises Refused at one that is not legal."""
    left = list(wishes)
    while prompt := rehearsal.prompt:
        wish = next((wish for wish in left if prompt.topic in wish.topics), None)
        if wish is None:
            if (forced := rehearsal.forced_answer) is None:
                break
            rehearsal = rehearsal.after(forced)
            continue
        place = left.index(wish)
        rest = left[:place] + left[place + 1 :]
        try:
            answers = _workable(rehearsal, _answers(prompt, wish), rest)
            onward = rehearsal.after(answers[0]) if len(answers) == 1 else None
        except _Unmet:
            raise
        except Refused as refusal:
            raise _Unmet(refusal.reason, len(rehearsal.given)) from None
        if onward is None:
            if answers:
                left[place] = Wish(
                    wish.topics, tuple(answer[0] for answer in answers), optional=wish.optional
                )
            break
        rehearsal, left = onward, rest
    return Granted(rehearsal, tuple(left))


def _answers(prompt: Prompt, wish: Wish) -> list[Answer]:
    if isinstance(prompt, Form):
        if wish.ids or wish.words:
            return [wish.ids or read_picks(prompt, wish.words)]
        return [] if prompt.objection(prompt.suggested) else [prompt.suggested]
    assert isinstance(prompt, Menu)
    if wish.words:
        return [(names.resolve(wish.words, _option_names(prompt), "choice"),)]
    # With none on offer, the first is tried all the same, so that the rules say why not.
    return [(id,) for id in wish.ids if prompt.option((id,))] or [wish.ids[:1]]


def _workable(rehearsal: Rehearsal, answers: list[Answer], rest: Sequence[Wish]) -> list[Answer]:
    """Of several answers, those with which the rest of the command is legal."""
    if len(answers) < 2:
        return answers
    workable, refusals = [], []
    for answer in answers:
        try:
            grant(rehearsal.after(answer), rest)
            workable.append(answer)
        except _Unmet as refusal:
            refusals.append(refusal)
    if not workable:
        raise max(refusals, key=lambda refusal: refusal.answered)
    return workable


def questions_ahead(rehearsal: Rehearsal, wishes: Sequence[Wish], topics: Sequence[str]) -> Iterator[Prompt]:
    """The questions of these topics that the wishes lead to, by every legal way of granting them."""
    prompt = rehearsal.prompt
    if prompt is None:
        return
    wish = next((wish for wish in wishes if prompt.topic in wish.topics), None)
    if wish is None:
        if prompt.topic in topics:
            yield prompt
        elif (forced := rehearsal.forced_answer) is not None:
            yield from questions_ahead(rehearsal.after(forced), wishes, topics)
        return
    rest = list(wishes)
    rest.remove(wish)
    for answer in _answers(prompt, wish):
        with suppress(Refused):
            yield from questions_ahead(rehearsal.after(answer), rest, topics)


def answers_to(prompt: Prompt) -> names.Names:
    """A menu's options, or a form's first few answers in words that `read_picks` reads back."""
    if isinstance(prompt, Menu):
        return _option_names(prompt)
    assert isinstance(prompt, Form)
    suggested = [] if prompt.objection(prompt.suggested) else [prompt.suggested]
    spelt = map(prompt.describe, (*suggested, *islice(prompt.answers(), _ANSWERS_SPELT)))
    return {words: [words] for words in spelt if len(words) <= 100}


def _option_names(menu: Menu) -> dict[str, list[str]]:
    """An option is named with its group where its label alone would not tell it apart."""
    labels = Counter(option.label for option in menu.options)
    return {
        option.id: [f"{option.group}: {option.label}", option.label]
        if option.group and labels[option.label] > 1
        else [option.label]
        for option in menu.options
    }


def read_picks(form: Form, typed: str) -> Answer:
    """ "3 Regulars, 1 Elite and Boromir", "3R 1E", "all" or "none"."""
    items = {item.id: item for item in form.items}
    known = {item.id: [item.label, item.plural or item.label] for item in items.values()}
    if names.plain(typed) in ("none", "nothing", "nobody", "0"):
        return ()
    if names.plain(typed) in ("all", "everything", "everyone"):
        return tuple(item.id for item in items.values() for _ in range(item.count))
    if not re.search(r"\d", typed) and len(whole := names.candidates(typed, known)) == 1:
        return _named(form, whole[0], typed)
    picks: list[str] = []
    for part in re.split(r"[,;+]|\band\b", typed):
        for match in _COUNTED.finditer(part.strip()):
            count, name = match[1], (match[2] or match[3]).strip()
            id = names.resolve(name, _by_field(form, name, known), "choice")
            picks += [id] * int(count) if count else _named(form, id, name)
        if re.search(r"\d\s*$", part):
            raise Refused(f"“{part.strip()}” ends in a number. Put each number before what it counts.")
    if not picks:
        raise Refused(f"“{typed}” names nothing. Choose from: {form.describe(read_picks(form, 'all'))}.")
    return tuple(picks)


def _by_field(form: Form, name: str, known: names.Names) -> names.Names:
    """A lone letter is a field's initial, so "3R" is Regulars even where Rohan has Elites."""
    if len(name) != 1:
        return known
    fields = [field for field in form.fields if field.label[0].lower() == name.lower()]
    if not fields:
        raise Refused(f"There is no “{name}” here. Choose from: {form.describe(read_picks(form, 'all'))}.")
    return {item.id: [item.label, name] for field in fields for item in field.items}


def _named(form: Form, id: str, name: str) -> Answer:
    """With no number, a plural means all of them and a singular means one."""
    item = next(item for item in form.items if item.id == id)
    is_plural = bool(item.plural) and names.plain(name)[-1:] == names.plain(item.plural)[-1:]
    return (id,) * (item.count if is_plural else 1)
