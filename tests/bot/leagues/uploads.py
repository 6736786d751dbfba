"""Importing and exporting the ladder's files through Discord."""

import io
import zipfile

from tests.bot.club import labels, words
from tests.bot.leagues.sample import zipped


async def preview_of(boss, files):
    return await boss.type("results import", boss.club.lobby, file=("ladder.zip", zipped(files)))


async def load(boss, files):
    preview = await preview_of(boss, files)
    return words(await boss.press(preview, "Import") if "Import" in labels(preview) else preview)


async def exported(boss):
    reply = await boss.type("results export", boss.club.lobby)
    with zipfile.ZipFile(io.BytesIO(await reply.attachments[0].read())) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
