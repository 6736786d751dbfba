"""People who press a panel's controls at random."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from bot.app import RedArrow, create_bot
from bot.bench.fake_discord import BOT, FakeDiscord, FakeInteraction, FakeUser, Json
from bot.messages.controls import ControlId, ControlKind
from bot.store.records import Table

BACKGROUND = "background"
"""The name of a task that `settle` does not wait for."""
_MOST_PRESSES = 500
_FORWARD = (ControlKind.CONFIRM, ControlKind.CHOOSE, ControlKind.SUBMIT, ControlKind.FILL)


class ControlPress(NamedTuple):
    user_id: int
    custom_id: str
    values: list[str] | None = None


class RandomPlayers:
    def __init__(self, bot: RedArrow, discord: FakeDiscord) -> None:
        self.bot, self.discord = bot, discord

    @classmethod
    @asynccontextmanager
    async def of(cls, database: Path, discord: FakeDiscord | None = None) -> AsyncIterator[Self]:
        """A bot that has started on this file, and has sent what was waiting."""
        players = cls(create_bot(database), discord or FakeDiscord())
        await players.bot.on_shard_connect(0)  # The stand-in has no gateway.
        async with players.discord.serving(players.bot):
            await players.bot.sweep.has_run.wait()
            await players.settle()
            yield players

    async def settle(self) -> None:
        """Wait until only the bot's timers are left, and the database has no queue."""
        while True:
            async with self.bot.database.transaction():
                pass
            busy = [
                task
                for task in asyncio.all_tasks()
                if task is not asyncio.current_task()
                and not task.get_name().startswith(("discord-ext-tasks", BACKGROUND))
            ]
            if not busy:
                return
            await asyncio.wait(busy)

    async def sweep(self) -> None:
        """Do now what the bot would do at its next sweep."""
        await self.settle()
        await self.bot.sweep()
        await self.settle()

    async def table(self, table_id: int) -> Table:
        async with self.bot.database.transaction() as store:
            table = await store.table(table_id)
        assert table
        return table

    async def begin(self, host: int, guest: int, **options: str | FakeUser) -> int:
        """Start a game, and return its number. The computer, as `BOT`, need not accept."""
        reply = (await self.discord.command(host, "game new", **options)).reply.result()
        tables = await self.bot.table_service.tables_of(host)
        assert tables, reply
        table_id = max(table.id for table in tables)
        if guest != BOT:
            await self.discord.press(guest, ControlId(ControlKind.ACCEPT, table_id).id)
        await self.settle()
        return table_id

    async def press(self, press: ControlPress) -> FakeInteraction:
        return await self.discord.press(*press)

    async def prepare(self, table_id: int, rng: Random, who: int | None = None) -> ControlPress | None:
        """Play on until someone is asked to confirm a move, and return that press. None if the game ends."""
        panel: Json = {}
        for _ in range(_MOST_PRESSES):
            if not (press := _next_press(panel, rng)):
                if not (awaited := (await self.table(table_id)).awaited):
                    return None
                user_id, press = (
                    who or awaited[0].user_id or 0,
                    (ControlId(ControlKind.PLAY, table_id).id, None),
                )
            if press[0].startswith(ControlKind.CONFIRM):
                return ControlPress(user_id, *press)
            panel = (await self.press(ControlPress(user_id, *press))).reply.result()
        raise RuntimeError(f"Game {table_id} came to no move in {_MOST_PRESSES} presses: {panel}")


def controls(message: Json) -> list[Json]:
    return [each for row in message.get("components") or () for each in row["components"]]


def _next_press(panel: Json, rng: Random) -> tuple[str, list[str] | None] | None:
    shown = controls(panel)
    for verb in _FORWARD:
        usable = [c for c in shown if c.get("custom_id", "").startswith(f"{verb}:") and not c["disabled"]]
        if usable:
            control = rng.choice(usable)
            if "options" not in control:
                return control["custom_id"], None
            picked = rng.sample(control["options"], rng.randint(control["min_values"], control["max_values"]))
            return control["custom_id"], [option["value"] for option in picked]
    return None
