"""Undo, moderators, and dice that anyone can check."""

import json

import discord
import pytest

from bot.play.game_record import LARGEST_RECORD, verify
from bot.store.records import DAY
from rules import Refused
from tests.bot.club import labels, words
from tests.bot.positions import at_war


@pytest.fixture
def mod(club):
    role = club.guild.create_role("Wardens", permissions=discord.Permissions(manage_threads=True))
    return club.person("Dan", roles=[role])


async def resign(club, person):
    await person.press(await person.type("game resign"), "Resign")
    return await club.public()[-1].attachments[1].read()


async def test_an_undo_needs_consent_says_what_was_seen_and_reuses_no_die(game):
    before = game.state()
    assert "no move to take back" in (await game.bob.type("undo")).content
    await game.bob.type("draw", deck="character")
    await game.bob.type("undo")
    request = game.latest("Allow")
    assert "> Shadow draws 1 Character card." in request.content
    assert "Bob saw something that was hidden" in request.content
    assert "You drew" not in request.content
    assert "others who have to agree" in (await game.bob.press(request, "Allow")).content
    assert "not playing" in (await game.cat.press(request, "Allow")).content

    await game.restart()
    await game.ann.press(request, "Allow")
    assert game.state() == before
    assert f"<@{game.bob.id}>" in game.post.content
    assert "has been answered" in (await game.ann.press(request, "Allow")).content
    assert "no move to take back" in (await game.bob.type("undo")).content

    await game.bob.type("draw", deck="character")
    assert game.rows("SELECT counter, move FROM draws") == [(0, 2), (1, 4)]
    assert verify(await resign(game, game.ann))[1:] == ([], [])


async def test_an_undo_can_be_refused_and_lapses_at_a_move(game):
    await game.bob.type("pass", skip="event")
    await game.bob.type("undo")
    assert "nothing hidden was seen" in game.latest("Allow").content
    await game.ann.press(game.latest("Allow"), "Refuse")
    assert "Ann refused the undo" in game.public()[-1].content

    await game.bob.type("undo")
    old = game.latest("Allow")
    await game.ann.type("pass", skip="event")
    await game.bob.type("undo")
    assert "lapsed" in (await game.ann.press(old, "Allow")).content
    assert "The Free Peoples discard" in game.latest("Allow").content


async def test_only_a_moderator_of_the_games_server_may_step_in(game, mod):
    assert "moderators" in (await game.ann.type("mod pause")).content
    elsewhere = game.env.create_guild("elsewhere")
    boss = elsewhere.add_member(
        game.ann.user, roles=[elsewhere.create_role("Boss", permissions=discord.Permissions.all())]
    )
    reply = await boss.slash(elsewhere.create_text_channel("hall"), "mod award", winner=boss, table=1)
    assert "no game 1" in reply.response.content

    await mod.type("game new", game.lobby, rated=True)
    await game.bob.press(game.latest("Accept", game.lobby), "Accept")
    assert "another moderator" in (await mod.type("mod award", winner=mod.member)).content
    assert not game.rows("SELECT * FROM notes")


async def test_a_pause_stops_moves_and_clocks(club, mod):
    await club.begin(position=at_war(), clock="fast-strict")
    panel = await club.bob.choose(await club.bob.play(), "event:skip")
    await mod.type("mod pause")
    assert "paused" in words(await club.bob.press(panel, "Confirm"))
    assert "paused" in (await club.bob.type("pass", skip="event")).content
    await club.wait(60 * DAY)

    await mod.type("mod resume")
    await mod.type("mod extend", player=club.bob.member, hours=6)
    assert "Bob 30.0 h" in words(await mod.type("game status"))
    await club.bob.press(await club.bob.play(), "Confirm")
    log = words(await club.cat.type("log"))
    assert all(f"Moderator Dan {entry}" in log for entry in ("paused", "resumed", "gave Bob 6 more hours"))
    assert club.moves == 2


async def test_a_substitute_takes_over_the_seat_and_its_secrets(game, mod):
    old = await game.bob.play()
    assert (
        "already in"
        in (await mod.type("mod substitute", player=game.bob.member, replacement=game.ann.member)).content
    )
    await mod.type("mod substitute", player=game.bob.member, replacement=game.cat.member)

    assert "not playing" in (await game.bob.choose(old, "event:skip")).content
    assert "not playing" in (await game.bob.type("hand")).content
    assert game.pings(game.cat) == 1
    await game.cat.type("pass", skip="event")
    assert game.moves == 2


async def test_an_awarded_game_is_reopened_under_a_fresh_key(game, mod):
    before = game.state()
    await game.bob.type("draw", deck="character")
    await mod.type("mod award", winner=game.ann.member)
    assert "Moderator Dan awarded the game to Ann." in game.public()[-1].content
    assert "from 1 to 2" in (await mod.type("mod rewind", move=7)).content

    await mod.type("mod rewind", move=1)
    assert game.state() == before
    assert "fresh secret" in game.public()[-2].content
    assert "Play" in labels(game.public()[-1])
    await game.bob.type("draw", deck="character")
    verdict = verify(await resign(game, game.ann))

    assert "2 draws in 2 epochs" in verdict.summary
    assert verdict[1:] == ([], [])
    assert game.rows("SELECT how FROM results") == [("award",), ("reopened",), ("resignation",)]


async def test_verify_catches_any_change_to_a_record(club):
    await club.begin()
    await club.ann.type("fellowship", action="stay")
    await club.bob.type("hunt", dice="1")
    honest = await resign(club, club.ann)

    def tampered(change):
        record = json.loads(honest)
        change(record["epochs"][0], record["epochs"][0]["draws"])
        return verify(json.dumps(record).encode())

    def another(draw):
        return [next(id for id in draw["among"] if [id] != draw["drawn"])]

    def rigged(draw):
        draw["among"], draw["drawn"] = another(draw) * len(draw["among"]), another(draw)

    assert tampered(lambda *_: None)[1:] == ([], [])
    assert "draw 3 " in tampered(lambda _, draws: draws[2].update(drawn=another(draws[2]))).faults[0]
    assert "seal" in tampered(lambda epoch, _: epoch.update(secret="11" * 32)).faults[0]
    assert tampered(lambda epoch, _: epoch["acceptances"].reverse()).faults
    assert tampered(lambda _, draws: draws.pop(0)).faults
    assert "Move 3 does not replay" in tampered(lambda _, draws: draws.pop()).doubts[0]
    assert "Move 3 does not replay" in tampered(lambda _, draws: rigged(draws[-1])).doubts[0]


@pytest.mark.parametrize(
    "data", [b"", b"[]", b'{"format": 1}', b"\xff\xfe", b" " * (LARGEST_RECORD + 1)], ids=len
)
def test_what_is_no_record_is_refused(data):
    with pytest.raises(Refused, match="record"):
        verify(data)


async def test_a_game_lost_on_time_is_not_lost_again_as_it_reopens(club, mod):
    await club.begin(position=at_war(), clock="fast-strict")
    await club.wait(2 * DAY)
    await mod.type("mod rewind", move=1)
    await club.wait(60)

    assert club.rows("SELECT status FROM tables") == [("live",)]


async def test_a_substitute_has_time_to_move_and_not_the_leavers_holiday(club, mod):
    await club.begin(position=at_war(), clock="fast")
    await club.wait(2 * DAY)
    claim = club.latest("Claim the game")
    await club.bob.type("away", days=20)
    await mod.type("mod substitute", player=club.bob.member, replacement=club.cat.member)
    assert "nothing to claim" in (await club.ann.press(claim, "Claim the game")).content

    await club.wait(2 * DAY)
    assert "Cat ran out of time" in (await club.ann.press(claim, "Claim the game")).content


async def test_a_moderator_elsewhere_is_never_taken_to_mean_their_own_game(club, mod):
    await mod.type("game new", club.lobby, opponent=club.bot_user, side="free")

    assert "Which game" in (await mod.type("mod award", club.lobby, winner=mod.member)).content


async def test_managing_one_channels_threads_gives_no_say_in_another(game):
    may_manage = {game.cat.member: discord.PermissionOverwrite(manage_threads=True)}
    corner = game.guild.create_text_channel("corner", overwrites=may_manage)

    assert "moderators" in (await game.cat.type("mod pause", corner, table=1)).content


async def test_a_record_that_could_not_be_posted_can_be_exported(game):
    posted = await resign(game, game.ann)
    files = {file.filename: file for file in (await game.cat.type("game export")).attachments}

    assert await files["game-1-record.json"].read() == posted
