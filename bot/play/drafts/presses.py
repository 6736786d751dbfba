"""What each control of the panel does to a draft. Each is a `Press`, for `moves.press`."""

from collections.abc import Sequence

from msgspec import structs

from bot.play.drafts.preview import DraftPreview
from bot.play.drafts.typed_choices import apply_choices, give
from bot.play.moves import DraftEdit, PlayerContext, Press, confirmed
from bot.store.records import Draft
from rules import Answer, Form, Refused


def choose(option_id: str) -> Press:
    return lambda context, preview: _answer(context, preview, (option_id,))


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
    return _answer(context, preview, context.picks)


def _answer(context: PlayerContext, preview: DraftPreview, answer: Answer) -> DraftEdit:
    """Give the answer, and carry on with what is left of a typed command."""
    after, ticked = preview.after(answer), context.player.draft.offers
    try:
        applied = apply_choices(*give(preview, answer, context.player.draft.typed_choices))
    except Refused as refusal:
        return DraftEdit(Draft(after.onward().answers, offers=ticked), notice=refusal.reason)
    return DraftEdit(
        Draft(applied.preview.answers, typed_choices=applied.left, offers=ticked), notice=applied.notice
    )


def back(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    """Return to the last real choice. The orders that were ticked stay ticked."""
    given = list(preview.given)
    while given and given[-1].forced:
        given.pop()
    undone = given.pop() if given else None
    picks = undone.answer if undone and isinstance(undone.prompt, Form) else None
    return DraftEdit(Draft(tuple(kept.answer for kept in given), picks, offers=context.player.draft.offers))


def start_over(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return DraftEdit(Draft())


def leave_alone(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return DraftEdit(context.player.draft)


def confirm(context: PlayerContext, preview: DraftPreview) -> DraftEdit:
    return confirmed(preview, context.player.draft.offers)
