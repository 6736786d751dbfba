"""The select that shows what pays for the move, such as its die, and changes it."""

from bot.messages.controls import OPTIONS_IN_A_SELECT, ControlId, ControlKind, Row, entry, select
from bot.play.drafts.payments import payment_of, ways_to_pay
from bot.play.moves import PlayerContext


def payment_rows(context: PlayerContext) -> list[Row]:
    """No row unless there is another way to pay for all that has been drafted."""
    preview = context.preview
    payment = payment_of(preview, context.shortcuts) if preview else None
    if preview is None or payment is None:
        return []
    entries = [
        entry(f"Pay with: {option.label}", option.id, option.note, chosen=option.id == payment.chosen)
        for option, _ in ways_to_pay(preview, payment)
    ]
    if len(entries) < 2:
        return []
    chosen = next(one.label for one in entries if one.default)
    return [[select(chosen, ControlId(ControlKind.PAY, *context.key), entries[:OPTIONS_IN_A_SELECT])]]
