"""The preview of an import, with a button for each way of going on."""

from typing import Any

import discord

from bot.leagues.imports.plan import ImportMode
from bot.leagues.imports.preview import ImportPreview, PreviewSection
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, fit_lines
from bot.messages import text
from bot.messages.controls import GREY, RED, UnsentMessage
from rules.kernel.words import counted

_ERRORS_SHOWN, _EXAMPLES = 10, 5
_OTHER_MODES = {
    ImportMode.REPLACE: ("Take the file as the truth", discord.ButtonStyle.danger),
    ImportMode.ADD_ALL: ("Add them as new games", discord.ButtonStyle.secondary),
}
_EXPLANATIONS = {
    ImportMode.REPLACE: "makes all that was imported match this file",
    ImportMode.ADD_ALL: "also adds the rows that may be games here already",
}


def preview_message(preview: ImportPreview, upload_id: int) -> UnsentMessage:
    buttons: list[discord.ui.Item[Any]] = []
    if preview.errors:
        heading = f"**Nothing was imported:** {counted(len(preview.errors), 'error')}."
        lines, colour = _bullets(preview.errors[:_ERRORS_SHOWN]), RED
        in_full = ("errors.txt", preview.errors) if len(preview.errors) > _ERRORS_SHOWN else None
    else:
        heading, colour = _heading(preview), GREY
        lines = [line for listing in preview.listings for line in _examples(listing)]
        everything = [
            line for listing in preview.listings for line in (f"{listing.heading}:", *listing.lines)
        ]
        is_long = any(len(listing.lines) > _EXAMPLES for listing in preview.listings)
        in_full = ("differences.txt", everything) if is_long else None
    if preview.changes:
        label = "Import the rest" if preview.leaves_rows_out else "Import"
        buttons.append(
            LeagueButtonId(LeagueAction.IMPORT, upload_id).button(label, discord.ButtonStyle.primary)
        )
    for mode, changes in preview.other_modes.items():
        label, style = _OTHER_MODES[mode]
        heading += f"\n**{label}** {_EXPLANATIONS[mode]}: {changes}."
        buttons.append(LeagueButtonId(LeagueAction.IMPORT, upload_id, argument=mode).button(label, style))

    lines += ["**Notes**"] * bool(lines and preview.notes) + _bullets(preview.notes)
    embeds = [discord.Embed(description=fit_lines(lines), colour=colour)] if lines else []
    attachments = [(in_full[0], "\n".join(in_full[1]).encode(), "")] if in_full else []
    return UnsentMessage(heading, embeds, [buttons] if buttons else [], attachments=attachments)


def _heading(preview: ImportPreview) -> str:
    known = f" Already here: {counted(preview.known_reports, 'result')}." * bool(preview.known_reports)
    if not preview.changes:
        return f"**There is nothing new to import.**{known}"
    return f"**This would import {preview.changes}.**{known} Nothing has changed yet."


def _examples(listing: PreviewSection) -> list[str]:
    more = ["- More are in differences.txt."] * (len(listing.lines) > _EXAMPLES)
    return [f"**{listing.heading}**", *_bullets(listing.lines[:_EXAMPLES]), *more]


def _bullets(lines: list[str]) -> list[str]:
    return [f"- {text.safe(line)}" for line in lines]
