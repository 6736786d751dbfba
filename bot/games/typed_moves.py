"""Decides whether a typed command is played, drafted or refused, in any game.

Everything typed is used, or else the command is refused or stops for Confirm, with the reason.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from bot.games.entry import CommandOption, Shortcut, Typed
from bot.play import names
from bot.play.drafts.preview import DraftPreview
from bot.play.drafts.typed_choices import AppliedChoices, answers_to, apply_choices, without_unasked
from bot.play.moves import DraftEdit, PlayerContext, confirmed, why_no_question
from bot.store.records import Draft, TypedChoice
from rules import Refused
from rules.kernel.words import listed

_CONFIRM = "confirm"


class MissingOption(Refused, KeyError):
    """With the options that it has, the command needs one more."""

    def __init__(self, option: str, reason: str = "") -> None:
        super().__init__(reason or f"With those options, the command also needs “{option}”.")
        self.option = option


class TypedOptions(Typed):
    """The options as a shortcut gets them. It notes which of them the shortcut has looked at."""

    def __init__(self, typed: Typed) -> None:
        self._typed, self.unread = typed, list(typed)

    def __getitem__(self, name: str) -> str:
        if name not in self._typed:
            raise MissingOption(name)
        if name in self.unread:
            self.unread.remove(name)
        return self._typed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._typed)

    def __len__(self) -> int:
        return len(self._typed)


class PreviewedCommand(NamedTuple):
    start: DraftPreview
    """The draft that the command continues, which may be empty."""
    choices: Sequence[TypedChoice]
    applied: AppliedChoices
    notice: str = ""


def some(offered: names.Names) -> names.Names:
    """Raises Refused if nothing is offered, since an empty offer would mean that any text will do."""
    if not offered:
        raise Refused("Nothing is legal there.")
    return offered


def _open_question(context: PlayerContext, _: Typed) -> names.Names:
    prompt = context.preview.prompt if context.preview else None
    if prompt is None:
        return {_CONFIRM: ["Confirm"]}
    return names.with_nicknames(answers_to(prompt), context.game.nicknames)


def _act(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    """What is left of an earlier command goes on, as it does after a press."""
    prompt, words = context.preview.prompt if context.preview else None, typed["answer"]
    if names.plain(words) == _CONFIRM:
        return []
    if prompt is None:
        raise Refused("Your move is complete. Use /act confirm, or press Play to change it.")
    waiting = [structs.replace(choice, kept=True) for choice in context.player.draft.typed_choices]
    if narrowed := next((choice for choice in waiting if prompt.topic in choice.topics), None):
        waiting.remove(narrowed)
        fitting = [id for id in names.candidates(words, _open_question(context, typed)) if id in narrowed.ids]
        words = fitting[0] if len(fitting) == 1 else words
    return [TypedChoice((prompt.topic,), words=words), *waiting]


ACT = Shortcut(
    "act",
    "Answer whatever the game is asking you",
    [CommandOption("answer", "Your answer. Leave it out to see the question", _open_question)],
    _act,
    finishes=False,
)


def interpret(shortcut: Shortcut, context: PlayerContext, typed: Typed) -> DraftEdit:
    """A complete move is played, unless there is something to read first. Any other becomes the draft.

    The command carries the draft on if it answers the draft's open question, and otherwise takes its place.
    """
    start, choices, (preview, left, _), notice = preview_command(shortcut, context, typed)
    if not choices:
        return confirmed(preview, context.player.draft.offers)
    assert start.prompt
    # A card may allow more than one command can say, so only a move that the command began is finished.
    began_it = start.prompt.topic in choices[0].topics and preview is not start
    if (
        shortcut.finishes
        and began_it
        and all(choice.optional for choice in left)
        and (end := preview.finish())
    ):
        preview = end[1]
    ticked = context.player.draft.offers if shortcut is ACT else ()
    if preview.prompt:
        return DraftEdit(Draft(preview.answers, typed_choices=left, offers=ticked), notice=notice)
    # The player may have forgotten the draft, unless the command was an answer to its open question.
    has_more_than_typed = any(choice.kept for choice in choices) or (start.given and shortcut is not ACT)
    waits = notice or preview.warnings or has_more_than_typed or ticked
    return DraftEdit(
        Draft(preview.answers, offers=ticked), confirms=shortcut.at_once and not waits, notice=notice
    )


def preview_command(shortcut: Shortcut, context: PlayerContext, typed: Typed) -> PreviewedCommand:
    """Play the command out, as far as its player can foresee. Raises Refused if it is not legal."""
    assert context.preview and context.start and context.start.prompt
    filled = TypedOptions(typed)
    choices = shortcut.choices(context, filled)
    start = context.starting_point(choices) if choices else context.preview
    if choices and start.prompt and not any(start.prompt.topic in choice.topics for choice in choices):
        if context.start.prompt.optional and context.table.awaited:
            raise Refused(why_no_question(context.table))
        raise Refused(
            f"That cannot be done now: you have to {start.prompt.waiting_for or 'answer a question'}. "
            "Press Play, or use /act."
        )
    if filled.unread:
        spare = listed([f"“{name}”" for name in filled.unread])
        raise Refused(
            f"This move has no use for {spare}, so nothing was played. Type the command without that."
        )
    if not choices:
        return PreviewedCommand(start, choices, AppliedChoices(start))
    try:
        applied = apply_choices(start, caught_up(start, choices))
    except Refused:
        # The draft may have come round to its first question, and the command may be meant to replace it.
        is_first_question = start.given and start.prompt and start.prompt.topic == context.start.prompt.topic
        if is_first_question and shortcut is not ACT:
            with suppress(Refused):
                applied = apply_choices(context.start, choices)
                notice = f"This takes the place of the move that you had begun. {applied.notice}"
                return PreviewedCommand(context.start, choices, applied, notice.strip())
        raise
    return PreviewedCommand(start, choices, applied, applied.notice)


def caught_up(start: DraftPreview, choices: Sequence[TypedChoice]) -> Sequence[TypedChoice]:
    """A command that joins a draft may begin with questions that the rules have just passed over."""
    first = next((choice for choice in choices if not choice.optional), None)
    is_behind = first and start.prompt and start.prompt.topic not in first.topics
    return without_unasked(start, choices) if is_behind else choices
