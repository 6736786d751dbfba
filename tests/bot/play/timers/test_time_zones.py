"""Time zones as people type them. The simulated clock starts on Thursday 1 January 2026, at 00:00 UTC."""

from datetime import UTC, datetime

import pytest

from bot.play.timers import time_zones
from bot.store.records import HOUR
from rules import Refused

NOW = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "local"),
    {
        **dict.fromkeys(["UTC+7", "GMT+7", "gmt +07:00", "+7", "+0700", "bangkok", "Thailand"], "07:00"),
        **dict.fromkeys(["UTC+5:30", "utc+5.5", "UTC+5.30", "Mumbai", "Calcutta", "India"], "05:30"),
        **dict.fromkeys(["EST", "edt", "New York", "america/new_york", "UTC−5", "Indianapolis"], "19:00"),
        **dict.fromkeys(["CET", "Europe/Paris", "Zürich", "Germany"], "01:00"),
        **dict.fromkeys(["UTC", "gmt", "UTC+0", "London"], "00:00"),
        "PST": "16:00",
        "São Paulo": "21:00",
        "UTC-3:30": "20:30",
        "Etc/GMT+7": "17:00",
    }.items(),
)
def test_a_zone_is_read_as_it_was_meant(typed, local):
    assert time_zones.local_time(time_zones.read(typed, NOW), NOW).startswith(local)


def test_an_abbreviation_keeps_summer_time():
    assert (
        time_zones.described(time_zones.read("EST", NOW), NOW + 180 * 24 * HOUR) == "America/New_York (UTC-4)"
    )


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("IST", "Asia/Kolkata"),
        ("CST", "Asia/Shanghai"),
        ("Georgia", "Asia/Tbilisi"),
        ("United States", "could be"),
        ("Amsterdm", "Do you mean Europe/Amsterdam"),
        ("Par", "Europe/Paris"),
        *((typed, "No time zone") for typed in ("UTC+15", "UTC+7:13", "EST+1", "7", "../../etc/passwd", "?")),
    ],
)
def test_a_zone_is_never_guessed(typed, hint):
    with pytest.raises(Refused, match=hint):
        time_zones.read(typed, NOW)


async def test_the_reply_gives_the_local_time_and_a_refusal_changes_nothing(club):
    assert (
        "UTC+7, where it is **07:00 on Thursday**" in (await club.bob.type("reminders", zone="GMT+7")).content
    )
    assert "could be" in (await club.bob.type("reminders", zone="IST", every=2)).content
    assert club.rows("SELECT zone, every FROM reminder_settings") == [("UTC+7", 24)]


async def test_quiet_hours_are_kept_at_an_offset(game):
    await game.bob.type("reminders", zone="UTC+7", every=18, quiet_from=22, quiet_until=8)
    before = len(game.bob.dms)
    await game.wait(24.5 * HOUR)  # It fell due at 01:00 there.
    assert len(game.bob.dms) == before
    await game.wait(HOUR)
    assert "It is your go" in game.bob.dms[-1].content


@pytest.mark.parametrize("typed", ["GMT+7", "IST", "syd", ""])
async def test_each_suggestion_means_the_time_that_it_shows(club, typed):
    choices = await club.ann.suggestions("reminders", "zone", typed)
    assert choices
    for choice in choices[:3]:
        assert "Etc/" not in choice["value"]
        for sent in (choice["value"], choice["name"]):
            assert choice["name"].split(" · ")[1] in (await club.ann.type("reminders", zone=sent)).content
