"""Games that release 0.1.0 stored in the middle of a clock."""

import gzip

import pytest

from bot.play import endings
from bot.store.records import HOUR
from tests.bot.hosting.hosts import rows
from tests.bot.hosting.release import RELEASES
from tests.bot.mishaps import time_left

GAME = 6
"""A season's game, in which Bob's 72 hours are running. He is warned 12 before the end."""


async def upgrade(club, *, hours_used, warnings, also=()):
    """Serve the release's database, with that game moved to the lobby and given to Ann and Bob."""
    await club.env.bot.stop_work()
    await club.env.bot.database.close()
    club.database.write_bytes(gzip.decompress((RELEASES / "0.1.0.sqlite.gz").read_bytes()))
    now = club.env.now().timestamp()
    began, lobby = now - hours_used * HOUR, club.lobby.id
    for sql in (
        f"UPDATE settings SET value = '{now}' WHERE name = 'alive_at'",
        f"UPDATE tables SET guild_id = {club.guild.id}, channel_id = {lobby}, thread_id = {lobby}, "
        f"changed_at = {began}, due_at = {began + 72 * HOUR} WHERE id = {GAME}",
        f"UPDATE players SET user_id = {club.ann.id}, name = 'Ann' WHERE table_id = {GAME}",
        f"UPDATE players SET user_id = {club.bob.id}, name = 'Bob', waiting_since = {began}, "
        f"excused_until = 0, warnings = {warnings} WHERE table_id = {GAME} AND waiting_since",
        "DELETE FROM openings",
        *also,
    ):
        rows(club.database, sql)
    await club.restart()
    await club.wait(0)


def status(club):
    return club.rows("SELECT status FROM tables WHERE id = ?", GAME)[0][0]


UNSENT_WARNING = (
    "INSERT INTO outbox (table_id, kind, first_move, move, held, text, about, pings, parts_sent, failures, "
    f"not_before) SELECT {GAME}, 'time-short', 1, 1, 0, '', user_id, '[]', 0, 3, 0 FROM players "
    f"WHERE table_id = {GAME} AND waiting_since"
)


@pytest.mark.parametrize(("also", "hours_left"), [((), 2), ((UNSENT_WARNING,), 12)], ids=["posted", "unsent"])
async def test_a_warning_stands_only_if_it_was_posted(club, also, hours_left):
    await upgrade(club, hours_used=70, warnings=1, also=also)
    assert sum("runs out" in post.content for post in club.public()) == len(also)
    await club.wait(hours_left * HOUR - 60)
    assert status(club) == "live"

    await club.wait(60)
    assert status(club) == "over"


async def test_a_game_that_could_be_claimed_still_can(club):
    claimed = f"UPDATE tables SET clock = replace(clock, 'false', 'true') WHERE id = {GAME}"
    await upgrade(club, hours_used=80, warnings=2, also=[claimed])

    # The button went with the release's messages, which this server never had.
    await endings.claim(club.env.bot.table_service, GAME, club.ann.id)
    assert club.rows("SELECT how FROM results WHERE table_id = ?", GAME) == [("timeout",)]


async def test_a_game_whose_posts_were_refused_has_its_clocks_stopped(club):
    refused = f"UPDATE tables SET trouble = 'I cannot post.' WHERE id = {GAME}"
    await upgrade(club, hours_used=70, warnings=1, also=[refused])
    await club.wait(5 * HOUR)

    assert await time_left(club) == "Bob 72.0 h (stopped), Ann 72.0 h (stopped)."
