"""The reply to /hint."""

from collections.abc import Sequence

from bot.messages import text
from bot.messages.controls import ControlId, ControlKind, UnsentMessage, button, play_buttons
from bot.messages.panel.summary import in_a_line
from bot.play.drafts.preview import GivenAnswer
from bot.play.hints import HintedMove
from bot.play.moves import PlayerContext
from rules import Menu

_ROOM_FOR_A_HINT, _ROOM_FOR_A_MOVE = 570, 320
_SMALL_PRINT = "-# Nothing is played until you confirm. The computer sees only what you see."


def _worth_telling(answers: Sequence[GivenAnswer]) -> Sequence[GivenAnswer]:
    """Without a last answer that only says that the move is complete."""
    last = answers[-1]
    option = last.prompt.option(last.answer) if isinstance(last.prompt, Menu) else None
    return answers[:-1] if option and option.finishes and len(answers) > 1 else answers


def hint_page(context: PlayerContext, hints: Sequence[HintedMove]) -> UnsentMessage:
    table = context.table
    control = ControlId(ControlKind.TAKE_HINT, table.id, context.key.seat, table.move)
    parts, buttons = [], []
    for number, hint in enumerate(hints, 1):
        choices = hint.summary or in_a_line(_worth_telling(hint.move.given), context.shortcuts)
        move = f"**{number} · {text.clip(text.safe(choices), _ROOM_FOR_A_MOVE)}**"
        reason = text.clip(text.safe(hint.reason), _ROOM_FOR_A_HINT - len(move))
        parts.append(f"{move}\n{reason}".strip())
        buttons.append(button(f"Draft {number}", control._replace(argument=hint.id)))
    content = f"{text.heading(table)}\n" + "\n\n".join([*parts, _SMALL_PRINT])
    return UnsentMessage(content, rows=[buttons, play_buttons(table.id)])
