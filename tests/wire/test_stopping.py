"""A host starts the real process, and stops it. This too is in the quick part."""

import pytest

from bot.hosting import health
from bot.store import database_file
from tests.wire.gateway import NO_HELLO
from tests.wire.server import Refusal


async def test_it_waits_out_an_outage_serves_alone_backs_up_and_stops_cleanly_while_reconnecting(unstarted):
    discord, bot, _ = unstarted
    outage = discord.fail("GET /users/@me", Refusal(503))
    await bot.start()
    assert outage.met == 1
    assert bot.database.stat().st_mode & 0o777 == 0o600
    with (
        pytest.raises(database_file.UnusableDatabase, match="another process"),
        database_file.exclusive_lock(bot.database),
    ):
        pass
    await bot.until(lambda: list(bot.database.parent.glob("backups/games-*-scheduled.db*")))
    await bot.until(lambda: health.is_connected(bot.database))

    discord.gateway.meet(then=NO_HELLO)
    discord.gateway.session.link.drop()
    await bot.until(lambda: discord.gateway.connections == 2 and not health.is_connected(bot.database))

    assert await bot.stop() == 0
    assert not database_file.companion_path(bot.database, "-wal").exists()
    with database_file.exclusive_lock(bot.database):
        assert database_file.examine(bot.database) == database_file.LATEST_VERSION
