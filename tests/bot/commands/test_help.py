"""/help opens on the game in one screen."""

import pytest

import rules
from bot.commands.help import help_page
from bot.games import GAMES
from tests.bot.club import words


async def test_it_says_how_to_win_and_what_each_die_does_before_any_command(club):
    reply = await club.ann.type("help")
    text = reply.embeds[0].description
    assert text.startswith("**The Free Peoples win**") and "**Shadow wins**" in text
    for face in ("Character", "Army", "Muster", "Muster/Army", "Event", "Will of the West", "Eye"):
        assert f"**{face}:**" in text

    reply = await club.ann.pick(reply, "The Confrontation")
    assert "**Sauron wins**" in words(reply)
    commands = words(await club.ann.press(reply, "Commands"))
    assert "`/move`" in commands and "`/muster`" not in commands


async def test_in_a_game_it_is_about_that_game(club):
    await club.begin(game="confrontation", side="fellowship")
    assert (await club.ann.type("help")).embeds[0].title == "The Confrontation"


@pytest.mark.parametrize("game_id", GAMES)
def test_each_game_fits_one_screen(game_id):
    [embed] = help_page(game_id).embeds
    assert embed.title == rules.load(game_id).title and len(embed.description) < 900
