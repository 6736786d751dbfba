"""/hint, and its buttons."""

import re

import pytest

from tests.bot.club import words
from tests.bot.panel import confirm
from tests.bot.positions import at_war


async def test_a_hint_changes_nothing_and_is_refused_in_a_rated_game(game):
    hint = words(await game.bob.type("hint"))
    assert "**1 · " in hint
    assert words(await game.bob.type("hint")) == hint
    assert "Your move:" not in words(await game.bob.play())
    assert "not your go" in (await game.ann.type("hint")).content

    await game.begin(rated=True)
    assert "no hints" in (await game.ann.type("hint")).content


async def test_a_hint_gives_all_that_a_card_does(club):
    away = at_war("____/+?+?+?+?+?+?E", shadow_hand="SC08").replace("f=rivendell", "f=hollin")
    await club.begin(position=away)
    assert "Throw 3 dice. Each 4 or more adds 1 Corruption" in (await club.bob.type("hint")).content


async def test_a_hint_tells_an_armys_move_as_one(club):
    await club.begin(position=at_war("____/+?+?+?+?+?+?A"))
    assert re.search(r"Armies → [^→]+ to [^→]+ with \d", (await club.bob.type("hint")).content)


async def test_a_hint_tells_each_flight_as_one_and_leaves_out_the_end_of_the_move(club):
    line = at_war("____/+?+?+?+?+?+?C").replace("sa5.1.0.1", "sa5.1").replace("sa5.0.0.1", "sa5")
    await club.begin(position=line)
    hints = (await club.bob.type("hint")).content
    assert re.search(r"Minions → [^→]+ to [^→]+", hints) and "Move no more" not in hints


@pytest.mark.parametrize(
    "options",
    [{"side": "shadow", "position": at_war()}, {"game": "skirmish", "side": "west"}],
    ids=["wotr", "skirmish"],
)
async def test_each_hint_can_be_drafted_in_turn_until_a_move_is_made(club, options):
    await club.begin(**options)
    ann, moves = club.ann, club.moves
    hints = await ann.type("hint")
    assert len(re.findall(r"\*\*\d · .+\*\*\n[A-Z].+\.", hints.content)) >= 2

    drafts = []
    for label in ("Draft 1", "Draft 2"):
        panel = await ann.press(hints, label)
        drafts += club.rows("SELECT json_extract(draft, '$.answers') FROM players WHERE place = 0")
    assert drafts[0] != drafts[1]
    assert club.moves == moves

    await ann.press(panel, "Back")
    assert club.rows("SELECT json_extract(draft, '$.answers') FROM players WHERE place = 0") == drafts[:1]
    panel = await ann.press(hints, "Draft 2")
    await confirm(ann, panel)
    assert club.moves == moves + 1
    assert "moved on since that hint" in (await ann.press(hints, "Draft 1")).content
