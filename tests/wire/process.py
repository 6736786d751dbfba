"""The real `redarrow` process, as its host sees it."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

from tests.wire.server import TOKEN

PATIENCE = 120
"""Seconds to wait for what should come at once. It guards against a hang, and measures nothing."""
_ROOT = Path(__file__).parents[2]


async def until(condition):
    """Returns what the condition gave."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.03)
    return found


class Process:
    def __init__(self, stand_in, folder):
        self._stand_in, self._folder, self._running = stand_in, folder, None
        self.database, self._log = folder / "data" / "games.db", folder / "run.log"
        self.set_clock_ahead(hours=0)

    @property
    def said(self):
        return self._log.read_text("utf-8", "replace")

    def set_clock_ahead(self, hours):
        (self._folder / "next").write_text(str(hours * 3600), "ascii")
        (self._folder / "next").replace(self._folder / "skew")

    async def launch(self):
        await self.kill()
        self._stand_in.gateway.sessions = {}
        ours = re.compile(r"REDARROW_.*|DISCORD_.*|.*_proxy", re.IGNORECASE)
        env = {name: value for name, value in os.environ.items() if not ours.fullmatch(name)}
        env |= {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(_ROOT), "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        launcher = (
            sys.executable,
            "-m",
            "tests.wire.launcher",
            str(self._stand_in.port),
            self._folder / "skew",
        )
        with self._log.open("wb") as log:
            self._running = await asyncio.create_subprocess_exec(
                *launcher,
                "run",
                "--database",
                self.database,
                cwd=self._folder,
                env=env,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        await self.launch()
        await self.until(lambda: self._stand_in.gateway.is_connected)

    async def until(self, condition):
        """Fails as soon as the process ends."""

        def checked():
            found = condition()
            assert found or self._running.returncode is None, f"It exited with {self._running.returncode}"
            return found

        try:
            return await until(checked)
        except (AssertionError, TimeoutError) as error:
            error.add_note(self.said)
            raise

    async def exit_status(self):
        return await asyncio.wait_for(self._running.wait(), PATIENCE)

    async def stop(self, how=signal.SIGTERM):
        self._running.send_signal(how)
        return await self.exit_status()

    async def last_words(self):
        """Of a process that gives up."""
        assert await self.exit_status() == 1, self.said
        assert "Traceback" not in self.said
        return "\n".join(self.said.splitlines()[-2:])

    async def kill(self):
        if self._running and self._running.returncode is None:
            self._running.kill()
            await self._running.wait()
