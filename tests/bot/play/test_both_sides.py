"""One person on every side of a game."""

import pytest

from tests.bot.club import labels, offered, words
from tests.bot.hosting.hosts import redarrow
from tests.bot.positions import at_war


@pytest.fixture
async def alone(club):
    """Ann has both sides, and Shadow is to use a die."""
    reply = await club.ann.type("new wotr", club.lobby, opponent=club.ann.member, position=at_war())
    assert "has begun" in reply.content
    return club


async def make_a_move(person, panel):
    while "Confirm" not in labels(panel):
        panel = await person.choose(panel, next(id for id in offered(panel) if "skip" in id or id == "pass"))
    return await person.press(panel, "Confirm")


async def test_the_panel_goes_from_side_to_side_with_no_ping_or_dm(alone):
    pings = alone.pings(alone.ann)
    panel = await alone.ann.play()
    assert "you play Shadow" in panel.content
    panel = await make_a_move(alone.ann, panel)
    assert "you play Free Peoples" in panel.content
    panel = await make_a_move(alone.ann, panel)
    assert "you play Shadow" in panel.content
    assert alone.rows("SELECT seat FROM moves") == [(None,), ("shadow",), ("free",)]
    assert (alone.pings(alone.ann), alone.ann.dms) == (pings, [])


async def test_undo_and_cancel_need_nobody_elses_consent(alone, tmp_path):
    before = alone.state()
    await make_a_move(alone.ann, await alone.ann.play())
    assert "taken back" in (await alone.ann.type("undo")).content
    assert alone.state() == before
    await alone.ann.type("game cancel")
    assert alone.rows("SELECT status, practice FROM tables") == [("cancelled", 1)]
    record = next(file for file in alone.public()[-1].attachments if file.filename.endswith(".json"))
    (tmp_path / "record.json").write_bytes(await record.read())
    assert redarrow("verify", tmp_path / "record.json", "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("confrontation", {}), ("skirmish", {}), ("arnor", {"players": 4})],
)
async def test_every_game_can_be_played_alone_and_left(club, game_id, options):
    await club.ann.type(f"new {game_id}", club.lobby, opponent=club.ann.member, **options)
    assert {row[0] for row in club.rows("SELECT user_id FROM players")} == {club.ann.id}
    assert offered(await club.ann.play())
    await club.ann.type("forget me", confirm=True)
    assert club.rows("SELECT status FROM tables") == [("cancelled",)]


@pytest.mark.parametrize("options", [{"rated": True}, {"clock": "fast"}, {"bid": True}])
async def test_it_is_only_for_practice(club, options):
    reply = await club.ann.type("new wotr", club.lobby, opponent=club.ann.member, **options)
    assert "against yourself" in words(reply)
    assert not club.rows("SELECT id FROM tables")
