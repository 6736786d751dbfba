"""The bot's own emoji: uploading them, and putting them in text. Words stand wherever one is missing."""

import logging
import re
from collections.abc import Callable, Iterable
from typing import Any

import discord

from bot import render
from rules import Event

log = logging.getLogger(__name__)

_STANDING_ALONE = r"(?<![\w+−])(?<!\d,)(?<!needing ){}(?![\w+]|,\d)"
"""Not part of a longer word or number, nor the number that a throw needs."""

_uploaded: dict[str, discord.PartialEmoji] = {}
"""By name. A process runs one bot."""


async def upload_missing_emoji(client: discord.Client) -> None:
    """Use the application's emoji, and upload any that it lacks. A later start makes up for failures."""
    names, made = render.icon_names(), 0
    try:
        for found in await client.fetch_application_emojis():
            if found.name in names:
                _uploaded[found.name] = discord.PartialEmoji(name=found.name, id=found.id)
        for name in names:
            if name not in _uploaded:
                image = await render.off_loop(render.icon, name)
                created = await client.create_application_emoji(name=name, image=image)
                _uploaded[name] = discord.PartialEmoji(name=name, id=created.id)
                made += 1
    except Exception as error:
        missing = len(names) - len(_uploaded)
        log.warning("%d emoji could not be uploaded, so words stand for them: %r", missing, error)
    if made:
        log.info("Uploaded %d emoji", made)


def forget_emoji() -> None:
    """Use words until the next upload."""
    _uploaded.clear()


def take_off_if_refused(error: discord.HTTPException, controls: Iterable[discord.ui.Item[Any]]) -> bool:
    """If the error is about an emoji of these controls, take theirs off, and use words from here on."""
    parts = [part for control in controls for part in getattr(control, "options", [control])]
    if error.status != 400 or "emoji" not in error.text.lower() or not any(part.emoji for part in parts):
        return False
    log.warning("Discord refused an emoji, so words stand for them until the next start: %s", error.text)
    forget_emoji()
    for part in parts:
        part.emoji = None
    return True


def for_label(seat: str, label: str) -> discord.PartialEmoji | None:
    """The emoji for one of the seat's buttons or choices."""
    return _uploaded.get(render.icon_for_label(seat, label) or "") if _uploaded else None


def with_dice(markdown: str, seats: Iterable[str]) -> str:
    """A line that opens like "**Muster:**" gets the emoji of that face, from the first seat that has it."""

    def marked(name: re.Match[str]) -> str:
        icon = next(filter(None, (for_label(seat, f"{name[1]} die") for seat in seats)), None)
        return f"{icon} {name[0]}" if icon else name[0]

    return re.sub(r"^\*\*([^*]+):\*\*", marked, markdown, flags=re.MULTILINE)


def in_event(event: Event, escape: Callable[[str], str]) -> str:
    """The event's text, escaped, with emoji. A throw is all emoji or all words, and never a mixture."""
    rest, parts = escape(event.text), []
    uses = render.icons_in(event) if _uploaded else []
    if not all(name in _uploaded for use in uses for name in use.icons):
        return rest
    for use in uses:
        if found := re.search(_STANDING_ALONE.format(re.escape(escape(use.words))), rest):
            icons = "".join(str(_uploaded[name]) for name in use.icons)
            parts += [rest[: found.start()], icons if use.replaces else f"{icons} {found[0]}"]
            rest = rest[found.end() :]
    return "".join([*parts, rest])
