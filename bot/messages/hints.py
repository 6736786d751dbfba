"""The reply to /hint."""

from collections.abc import Sequence

from bot.messages import text
from bot.messages.controls import ControlId, ControlKind, UnsentMessage, button, play_buttons
from bot.messages.panel.summary import in_a_line
from bot.play.hints import HintedMove
from bot.play.moves import PlayerContext

_ROOM_FOR_A_HINT, _ROOM_FOR_A_MOVE = 570, 320


def hint_page(context: PlayerContext, hints: Sequence[HintedMove]) -> UnsentMessage:
    table = context.table
    control = ControlId(ControlKind.TAKE_HINT, table.id, context.key.seat, table.move)
    parts, buttons = [text.heading(table)], []
    for number, hint in enumerate(hints, 1):
        choices = hint.summary or in_a_line(hint.move.given, context.shortcuts)
        move = f"**{number} · {text.clip(text.safe(choices), _ROOM_FOR_A_MOVE)}**"
        reason = text.clip(text.safe(hint.reason), _ROOM_FOR_A_HINT - len(move))
        parts.append(f"{move}\n{reason}".strip())
        buttons.append(button(f"Draft {number}", control._replace(argument=hint.id)))
    parts.append("-# Nothing is played until you confirm. The computer sees only what you see.")
    return UnsentMessage("\n".join(parts), rows=[buttons, play_buttons(table.id)])
