"""Presets, as they are offered, turned on and turned off."""

import discord

from tests.bot.club import labels, selects, words


async def test_presets_are_offered_as_a_game_begins_and_say_all_that_they_do(club):
    await club.begin()
    page = await club.bob.press(await club.bob.play(), "Wait less: choose presets")
    assert "**Repeat my Hunt**: off\n• Allocate as many Hunt dice as I last chose" in words(page)
    assert not selects(page)

    page = await club.bob.press(page, "Turn all on")
    assert words(page).count("✅ on") == 3
    assert "Wait less: choose presets" not in labels(await club.bob.play())

    page = await club.bob.press(page, "Turn off: Repeat my Hunt")
    assert words(page).count("✅ on") == 2
    assert len(club.public()) == 1


async def test_a_preset_answers_the_open_question_and_stays_on(club):
    await club.begin()
    panel = await club.ann.press(await club.ann.type("orders"), "Turn on: Skip quiet Fellowship phases")
    assert "Your standing order answered “Leave it as it is”" in words(panel)

    await club.restart()
    assert "**Skip quiet Fellowship phases**: ✅ on" in words(await club.ann.type("orders"))


async def test_the_other_orders_are_under_advanced(game):
    page = await game.ann.press(await game.ann.type("orders"), "Advanced")
    assert selects(page)
    assert "Turn all on" in labels(await game.ann.press(page, "Presets"))


async def test_a_rewind_leaves_the_presets_on(game):
    await game.ann.press(await game.ann.type("orders"), "Turn all on")
    await game.bob.type("pass", skip="event")
    role = game.guild.create_role("Wardens", permissions=discord.Permissions(manage_threads=True))
    await game.person("Dan", roles=[role]).type("mod rewind", move=1)

    assert "Taken back" in "".join(map(words, game.public()))
    assert words(await game.ann.type("orders")).count("✅ on") == 3
