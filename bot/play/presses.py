"""What each control of the panel does to a draft. Each is a `Press`, for `moves.press`."""

from collections.abc import Sequence

from msgspec import structs

from bot.play.moves import Edit, Press, Sitting, confirmed
from bot.play.rehearsal import Rehearsal
from bot.play.wishes import give, grant
from bot.store.records import Draft
from rules import Answer, Form, Refused


def choose(option_id: str) -> Press:
    return lambda sitting, rehearsal: _answer(sitting, rehearsal, (option_id,))


def fill(field_id: str, picked: Sequence[str]) -> Press:
    """Set one field of the open form."""

    def press(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
        form = rehearsal.prompt
        fields = form.fields if isinstance(form, Form) else ()
        items = {item.id: item for field in fields if field.id == field_id for item in field.items}
        if not items or any(id not in items or picked.count(id) > items[id].count for id in picked):
            raise Refused("That is not one of the choices now.")
        picks = (*(id for id in sitting.picks if id not in items), *picked)
        return Edit(structs.replace(sitting.player.draft, answers=rehearsal.answers, picks=picks))

    return press


def attach(offer_ids: Sequence[str]) -> Press:
    """Choose the standing orders that go with the move."""
    return lambda sitting, _: Edit(structs.replace(sitting.player.draft, offers=tuple(offer_ids)))


def submit(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
    """Answer the open form with what it shows."""
    return _answer(sitting, rehearsal, sitting.picks)


def _answer(sitting: Sitting, rehearsal: Rehearsal, answer: Answer) -> Edit:
    """Give the answer, and carry on with what is left of a typed command."""
    after, ticked = rehearsal.after(answer), sitting.player.draft.offers
    try:
        granted = grant(*give(rehearsal, answer, sitting.player.draft.wishes))
    except Refused as refusal:
        return Edit(Draft(after.onward().answers, offers=ticked), notice=refusal.reason)
    return Edit(Draft(granted.rehearsal.answers, wishes=granted.left, offers=ticked), notice=granted.notice)


def back(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
    """Return to the last real choice. The orders that were ticked stay ticked."""
    given = list(rehearsal.given)
    while given and given[-1].forced:
        given.pop()
    undone = given.pop() if given else None
    picks = undone.answer if undone and isinstance(undone.prompt, Form) else None
    return Edit(Draft(tuple(kept.answer for kept in given), picks, offers=sitting.player.draft.offers))


def start_over(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
    return Edit(Draft())


def leave_alone(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
    return Edit(sitting.player.draft)


def confirm(sitting: Sitting, rehearsal: Rehearsal) -> Edit:
    return confirmed(rehearsal, sitting.player.draft.offers)
