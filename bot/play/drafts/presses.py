"""What each control of the panel does to a draft. Each is a `Press`, for `moves.press`."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import structs

from bot.play.drafts.panel_shortcuts import THEN
from bot.play.drafts.payments import open_menus, paid_with, payment_of
from bot.play.drafts.preview import MOST_ANSWERS, DraftPreview
from bot.play.drafts.typed_choices import apply_choices, give
from bot.play.moves import DraftEdit, PlayerContext, Press, confirmed
from bot.store.records import Draft, TypedChoice
from rules import Answer, Form, Menu, Refused


def choose(*option_ids: str) -> Press:
    """Choose what was picked in a menu: one option, a chain of them, or two for two questions in a row."""

    def press(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
        preview = context.asking or preview
        menu = preview.prompt
        is_plain = isinstance(menu, Menu) and menu.option(option_ids[:1])
        ids = option_ids if is_plain else THEN.join(option_ids).split(THEN)
        offering = (draft for draft, menu in open_menus(preview, context.shortcuts) if menu.option((ids[0],)))
        return _answer(context, next(offering, preview), [(id,) for id in ids])

    return press


def pay_with(option_id: str) -> Press:
    """Pay for the same move in another way."""

    def press(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
        payment = payment_of(preview, context.shortcuts)
        if payment is None:
            raise Refused("There is nothing to pay for yet.")
        paid, draft = paid_with(preview, payment, option_id), context.player.draft
        if isinstance(preview.prompt, Form):
            return _edit(context, paid, draft.typed_choices, picks=draft.picks)
        return _answer(context, paid, [])

    return press


def split(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    """Open the form that was answered without asking."""
    place = splittable(context, preview)
    if place is None or context.start is None:
        raise Refused("There is nothing to split.")
    return _edit(context, context.start.replayed(preview.answers[:place]), picks=preview.answers[place])


def splittable(context: PlayerContext, preview: DraftPreview) -> int | None:
    """The place of the draft's last real answer, if it is to a form that the panel answers without asking."""
    for place, given in reversed(list(enumerate(preview.given))):
        if not given.forced:
            is_skipped = (
                isinstance(given.prompt, Form) and context.shortcuts.default(given.prompt) is not None
            )
            return place if is_skipped and given.prompt.only_answer() is None else None
    return None


def fill(field_id: str, picked: Sequence[str]) -> Press:
    """Set one field of the open form."""

    def press(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
        form = preview.prompt
        fields = form.fields if isinstance(form, Form) else ()
        items = {item.id: item for field in fields if field.id == field_id for item in field.items}
        if not items or any(id not in items or picked.count(id) > items[id].count for id in picked):
            raise Refused("That is not one of the choices now.")
        picks = (*(id for id in context.picks if id not in items), *picked)
        return DraftEdit(structs.replace(context.player.draft, answers=preview.answers, picks=picks))

    return press


def attach(offer_ids: Sequence[str]) -> Press:
    """Choose the standing orders that go with the move."""
    return lambda context, _: DraftEdit(structs.replace(context.player.draft, offers=tuple(offer_ids)))


def submit(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    """Answer the open form with what it shows."""
    return _answer(context, preview, [context.picks])


def _answer(context: PlayerContext, preview: DraftPreview, answers: Sequence[Answer]) -> DraftEdit:
    """Give the answers, and carry on with what is left of a typed command and with the game's defaults."""
    after, left = preview, context.player.draft.typed_choices
    for answer in answers:
        after = after.after(answer)
    try:
        while True:
            for answer in answers:
                preview, waiting = give(preview, answer, left)
                left = tuple(waiting)
            applied = apply_choices(preview, left)
            preview, left = applied.preview, applied.left
            if (default := _default(context, preview)) is None:
                return _edit(context, preview, left)._replace(notice=applied.notice)
            answers = [default]
    except Refused as refusal:
        return _edit(context, after.onward())._replace(notice=refusal.reason)


def _default(context: PlayerContext, preview: DraftPreview) -> Answer | None:
    prompt = preview.prompt
    default = context.shortcuts.default(prompt) if prompt else None
    return None if not prompt or default is None or prompt.objection(default) else default


def _edit(
    context: PlayerContext,
    preview: DraftPreview,
    typed_choices: tuple[TypedChoice, ...] = (),
    *,
    picks: Answer | None = None,
) -> DraftEdit:
    """The draft with the preview's answers, and with what Back needs to undo the press."""
    draft, answers = context.player.draft, preview.answers
    kept = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(draft.answers, answers, strict=False))))
    history = draft.history if answers == draft.answers else (*draft.history, (kept, draft.answers[kept:]))
    return DraftEdit(Draft(answers, picks, typed_choices, draft.offers, history=history[-MOST_ANSWERS:]))


def back(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    """Undo the last press, or the last real choice of a typed command. Ticked orders stay ticked."""
    draft, given = context.player.draft, preview.given
    real_choices = [place for place, one in enumerate(given) if not one.forced]
    kept, replaced = draft.history[-1] if draft.history else (max(real_choices, default=0), ())
    reopens_form = not replaced and kept < len(given) and isinstance(given[kept].prompt, Form)
    picks = (
        given[kept].answer if reopens_form else draft.picks if kept + len(replaced) == len(given) else None
    )
    answers = (*preview.answers[:kept], *replaced)
    return DraftEdit(Draft(answers, picks, offers=draft.offers, history=draft.history[:-1]))


def replace_with(context: PlayerContext, move: DraftPreview) -> DraftEdit:
    return _edit(context, move)


def start_over(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return DraftEdit(Draft())


def leave_alone(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return DraftEdit(context.player.draft)


def confirm(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return confirmed(preview, context.player.draft.offers)
