"""Reminders, clocks and abandoned games. The simulated clock starts at midnight, UTC."""

from datetime import UTC, datetime

import pytest

from bot.play.timers.clocks import after_quiet_hours
from bot.store.records import DAY, HOUR, ReminderSettings
from tests.bot.club import words
from tests.bot.positions import at_war


def reminders(person):
    return [dm for dm in person.dms if "It is your go" in dm.content]


def said(club, text):
    return sum(text in message.content for message in club.public())


async def time_left(club):
    return next(
        line for line in words(await club.ann.type("game status")).splitlines() if "Time left" in line
    )


@pytest.fixture
async def timed(club):
    """24 hours each, plus 4 a go. Bob's clock is running."""
    await club.begin(position=at_war(), clock="fast")
    return club


async def test_reminders_come_at_a_persons_interval_up_to_their_cap(game):
    await game.bob.type("reminders", every=10, most=2)
    counts = []
    for hours in (9, 1, 9, 1, 100):
        await game.wait(hours * HOUR)
        counts.append(len(reminders(game.bob)))

    assert counts == [0, 1, 1, 2, 2]
    assert not reminders(game.ann)


async def test_quiet_hours_hold_reminders_and_silence_pings(game):
    assert "need both" in (await game.bob.type("reminders", quiet_from=22)).content
    assert "No time zone" in (await game.bob.type("reminders", zone="Mordor")).content
    for person in (game.ann, game.bob):
        reply = await person.type("reminders", every=4, zone="new york", quiet_from=22, quiet_until=8)
    assert r"America/New\_York" in reply.content

    await game.wait(12 * HOUR)
    assert not reminders(game.bob)
    await game.wait(HOUR)
    assert reminders(game.bob)
    await game.wait(15 * HOUR)
    await game.bob.type("pass", skip="event")
    assert game.post.flags.suppress_notifications


def test_quiet_hours_end_by_the_local_clock_when_it_changes():
    reminder_settings = ReminderSettings(user_id=1, zone="Europe/London", quiet_from=23, quiet_until=8)
    night = datetime(2026, 3, 28, 23, 30, tzinfo=UTC).timestamp()

    assert after_quiet_hours(reminder_settings, night) == datetime(2026, 3, 29, 7, tzinfo=UTC).timestamp()


async def test_a_snooze_survives_a_restart(game):
    await game.wait(DAY)
    await game.bob.pick(reminders(game.bob)[0], "Remind me in 3 days")
    await game.restart()
    await game.wait(3 * DAY - HOUR)
    assert len(reminders(game.bob)) == 1

    await game.wait(HOUR)
    assert len(reminders(game.bob)) == 2


async def test_a_reminder_that_cannot_go_by_dm_goes_to_the_thread(game):
    game.env.inject_error("POST", f"/channels/{game.bob.user.dm_channel.id}/messages", status=403, code=50007)
    await game.wait(DAY)

    assert "could not DM you" in game.post.content


async def test_a_clock_charges_the_wait_and_adds_the_increment(timed):
    await timed.wait(10 * HOUR)
    await timed.bob.type("pass", skip="event")
    await timed.wait(HOUR)

    assert await time_left(timed) == "Time left: Ann 23.0 h, Bob 18.0 h."


async def test_a_warning_then_a_claim(timed):
    await timed.wait(18 * HOUR)
    assert said(timed, "your time in game 1 runs out") == 1
    await timed.wait(6 * HOUR)
    notice = timed.latest("Claim the game")

    assert "nothing to claim" in (await timed.bob.press(notice, "Claim the game")).content
    await timed.ann.press(notice, "Claim the game")
    assert timed.rows("SELECT winners, how FROM results") == [('["free"]', "timeout")]


async def test_a_late_move_ends_the_claim(timed):
    await timed.wait(25 * HOUR)
    await timed.bob.type("pass", skip="event")

    assert (
        "nothing to claim"
        in (await timed.ann.press(timed.latest("Claim the game"), "Claim the game")).content
    )


async def test_a_strict_clock_ends_the_game(club):
    await club.begin(position=at_war(), clock="fast-strict")
    await club.wait(DAY)

    assert "Bob ran out of time. Ann wins." in club.public()[-1].content


async def test_downtime_costs_nobody_time(timed):
    await timed.wait(HOUR)
    await timed.go_down(5 * DAY)
    assert await time_left(timed) == "Time left: Ann 24.0 h, Bob 23.0 h."

    await timed.env.bot.on_shard_disconnect(0)
    await timed.wait(2 * DAY)
    await timed.env.bot.on_shard_resumed(0)
    await timed.wait(HOUR)
    assert await time_left(timed) == "Time left: Ann 24.0 h, Bob 22.0 h."
    assert not reminders(timed.bob)


async def test_being_away_stops_reminders_and_the_clock_within_the_allowance(timed):
    assert "not marked" in (await timed.bob.type("away", days=0)).content
    await timed.bob.type("away", days=10)
    await timed.wait(6 * DAY)
    await timed.bob.type("away", days=0)
    await timed.bob.type("away", days=30)
    assert said(timed, "Bob is away for 30 days. Their clock stands for 15 days.")

    await timed.wait(15 * DAY + 2 * HOUR)
    assert await time_left(timed) == "Time left: Ann 24.0 h, Bob 22.0 h."
    assert not reminders(timed.bob)


async def test_an_abandoned_game_is_closed_after_a_warning_that_a_move_cancels(game):
    await game.cat.type("game new", game.lobby)
    await game.wait(30 * DAY)
    assert said(game, "will be closed") == 1
    await game.bob.type("pass", skip="event")
    await game.wait(8 * DAY)
    assert game.rows("SELECT status FROM tables") == [("live",), ("cancelled",)]

    await game.wait(22 * DAY)
    await game.wait(7 * DAY)
    assert "The game was abandoned." in game.public()[-1].content
    assert game.rows("SELECT due_at FROM tables") == [(None,), (None,)]
    assert not game.rows("SELECT * FROM results")
