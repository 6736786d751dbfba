"""A time-out needs a warning that its player could see, and its whole period with the bot connected."""

import discord
import pytest

from bot.app import RedArrow
from bot.store.records import DAY, HOUR
from tests.bot.club import labels, words
from tests.bot.mishaps import hide, move_the_date, refuse_posts, time_left, unhide
from tests.bot.positions import at_war

WARNING, LOSS = "your time in game 1 runs out", "Bob ran out of time"


def said(club, text, channel=None):
    return sum(text in message.content for message in club.public(channel))


def is_live(club):
    return club.rows("SELECT status FROM tables") == [("live",)]


@pytest.fixture
async def strict(club):
    """Bob has 24 hours, and is warned 6 before the end."""
    await club.begin(position=at_war(), clock="fast-strict")
    return club


@pytest.fixture
async def claimable(club):
    """Bob is out of time."""
    await club.begin(position=at_war(), clock="fast")
    await club.wait(DAY + HOUR)
    return club


@pytest.mark.parametrize("hours", [25, -1])
async def test_a_jump_of_the_date_changes_no_clock_and_the_sweep_keeps_its_pace(strict, monkeypatch, hours):
    sweeps, sweep = [], strict.env.bot.computer.sweep

    async def counted():
        sweeps.append(await sweep())

    monkeypatch.setattr(strict.env.bot.computer, "sweep", counted)
    move_the_date(strict, hours * HOUR)
    await strict.env.advance_time(100)

    assert len(sweeps) == 3
    assert await time_left(strict) == "Ann 24.0 h, Bob 24.0 h."
    await strict.sweep_after(2 * HOUR)
    assert await time_left(strict) == "Ann 24.0 h, Bob 22.0 h."


async def test_a_move_made_as_the_machine_wakes_is_not_charged_for_the_sleep(strict):
    move_the_date(strict, 20 * HOUR)
    await strict.bob.type("pass", skip="event")
    await strict.sweep_after(HOUR)

    assert await time_left(strict) == "Ann 23.0 h, Bob 28.0 h."


async def test_a_bot_that_starts_without_the_gateway_runs_no_clock(strict, monkeypatch):
    async def never(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(RedArrow, "on_shard_connect", never)
        await strict.restart()
        await strict.wait(3 * DAY)
    assert not said(strict, WARNING)

    await strict.env.bot.on_shard_connect(0)
    await strict.wait(HOUR)
    assert await time_left(strict) == "Ann 24.0 h, Bob 23.0 h."


async def test_the_warnings_period_runs_only_while_the_bot_is_connected(strict):
    await strict.wait(20 * HOUR)
    await strict.env.bot.on_shard_disconnect(0)
    await strict.wait(DAY)
    await strict.env.bot.on_shard_resumed(0)
    await strict.wait(4 * HOUR - 60)
    assert is_live(strict)

    await strict.wait(60)
    assert said(strict, LOSS)


async def test_a_late_warning_still_gets_its_whole_period(strict):
    await strict.sweep_after(2 * DAY)
    assert f"runs out <t:{int(strict.env.now().timestamp()) + 6 * HOUR}:R>" in strict.post.content
    await strict.wait(6 * HOUR - 60)
    assert is_live(strict)

    await strict.wait(60)
    assert said(strict, LOSS)


@pytest.mark.parametrize(
    ("fault", "hours_left"), [({"status": 503}, 6), ({"status": 403, "code": 50001}, 24)], ids=str
)
async def test_clocks_stand_while_posts_fail(strict, fault, hours_left):
    refuse_posts(strict, strict.place, **fault)
    for _ in range(3):
        await strict.wait(DAY)
    assert await time_left(strict) == f"Ann 24.0 h (stopped), Bob {hours_left}.0 h (stopped)."

    strict.env.backend.faults.clear()
    await strict.sweep_after(6 * HOUR)
    await strict.sweep_after(0)
    await strict.wait(hours_left * HOUR - 60)
    assert is_live(strict) and said(strict, WARNING) == 1
    await strict.wait(60)
    assert said(strict, LOSS)


@pytest.mark.parametrize("permission", ["view_channel", "read_message_history"])
async def test_a_player_who_cannot_see_the_channel_is_told_and_loses_no_time(strict, permission):
    await hide(strict, strict.lobby, strict.bob, permission)
    for _ in range(3):
        await strict.wait(DAY)
    assert await time_left(strict) == "Ann 24.0 h, Bob 24.0 h (stopped)."
    assert said(strict, "Bob cannot see this channel") == 1 and not said(strict, WARNING)
    assert sum("your clock is stopped" in dm.content for dm in strict.bob.dms) == 1

    await unhide(strict, strict.lobby, strict.bob)
    await strict.wait(HOUR)
    assert said(strict, "Bob can see this game again")
    await strict.wait(DAY)
    assert said(strict, WARNING) == said(strict, LOSS) == 1


@pytest.mark.parametrize("mishap", ["hidden", "left", "refused"])
async def test_a_mishap_after_the_warning_stops_the_time_out_too(strict, mishap):
    await strict.wait(19 * HOUR)
    assert said(strict, WARNING)
    if mishap == "hidden":
        await hide(strict, strict.lobby, strict.bob)
    elif mishap == "left":
        strict.guild.remove_member(strict.bob.member)
    else:
        refuse_posts(strict, strict.place, status=403, code=50001)
    await strict.wait(2 * DAY)

    assert "Bob 6.0 h (stopped)" in await time_left(strict)


async def test_a_warning_reaches_the_thread_that_replaces_a_deleted_one(strict):
    strict.env.backend.delete_channel(strict.place.id)
    await strict.wait(DAY)

    assert said(strict, WARNING) == said(strict, LOSS) == 1


async def test_a_deleted_channel_stops_the_clocks_until_the_game_is_moved(strict):
    study = strict.guild.create_text_channel("study")
    await strict.wait(10 * HOUR)
    strict.env.backend.delete_channel(strict.lobby.id)
    await strict.wait(0)
    assert "no clock runs" in strict.bob.dms[-1].content
    await strict.wait(5 * DAY)

    await strict.ann.type("game here", study)
    await strict.wait(HOUR)
    assert await time_left(strict, study) == "Ann 24.0 h, Bob 23.0 h."


async def test_a_game_cannot_be_moved_where_a_player_cannot_see_it(strict):
    study = strict.guild.create_text_channel("study")
    await hide(strict, study, strict.bob)
    private = strict.env.backend.create_thread(strict.lobby.id, "Aside", strict.ann.id, type=12)
    thread, aside = strict.lobby.threads
    await strict.env.settle()

    for place in (study, aside):
        assert "Bob cannot see this channel" in (await strict.ann.type("game here", place, table="1")).content
    assert strict.rows("SELECT thread_id FROM tables") == [(thread.id,)]
    strict.env.backend.add_thread_member(private.id, strict.bob.id)
    assert "from now on" in (await strict.ann.type("game here", aside, table="1")).content


async def test_someone_back_from_away_is_warned_again(strict):
    await strict.wait(20 * HOUR)
    await strict.bob.type("away", days=3)
    await strict.wait(3 * DAY + 3 * HOUR)

    assert is_live(strict) and said(strict, WARNING) == 2


async def test_going_away_when_out_of_time_is_too_late_and_says_so(claimable):
    claim = claimable.latest("Claim the game")

    assert "too late in game 1" in (await claimable.bob.type("away", days=3)).content
    assert "can still be claimed" in claimable.public()[-1].content
    assert "(out of time" in words(await claimable.ann.type("game status"))
    assert LOSS in (await claimable.ann.press(claim, "Claim the game")).content


async def test_a_paused_game_cannot_be_claimed_and_says_why(claimable):
    mod = claimable.person("Mod")
    role = claimable.guild.create_role("Mods", permissions=discord.Permissions(manage_threads=True))
    claimable.env.backend.add_member_role(claimable.guild.id, mod.id, role.id)
    claim = claimable.latest("Claim the game")
    await mod.type("mod pause")
    assert "is paused" in (await claimable.ann.press(claim, "Claim the game")).content

    await mod.type("mod resume")
    assert LOSS in (await claimable.ann.press(claim, "Claim the game")).content


async def test_an_ending_comes_by_dm_too_and_is_silent_for_whoever_brought_it(game):
    await game.bob.press(await game.bob.type("game resign"), "Resign")

    for person in (game.ann, game.bob):
        assert "Bob resigned. Ann wins." in person.dms[-1].content and not labels(person.dms[-1])
        assert person.dms[-1].flags.suppress_notifications == (person is game.bob)


async def test_someone_who_plays_by_dm_is_told_there_that_the_computer_has_won(club):
    taken = "b=erebor!S/woodland-realm!S/grey-havens!S/dol-amroth!S/dale!S/the-shire!S/"
    await club.solo(side="free", position=at_war("C/M_________", "F").replace("b=the-shire:no1/", taken))
    await club.ann.user.slash("pass", skip="character")

    assert club.rows("SELECT winners FROM results") == [('["shadow"]',)]
    assert "Game 1 is over" in club.ann.dms[-1].content and not club.ann.dms[-1].flags.suppress_notifications
