"""The registry: all that the bot knows of each game beyond the kernel's interface."""

from bot.games import arnor, confrontation, skirmish, wotr
from bot.games.entry import Entry, ToolGroup

GAMES: dict[str, Entry] = {
    "wotr": wotr.ENTRY,
    "confrontation": confrontation.ENTRY,
    "arnor": arnor.ENTRY,
    "skirmish": skirmish.ENTRY,
}


def tool_groups() -> list[ToolGroup]:
    return [group for entry in GAMES.values() for group in entry.tool_groups]
