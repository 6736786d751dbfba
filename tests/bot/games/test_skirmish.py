"""The skirmish and /referee, through a simulated Discord."""

import pytest

from tests.bot.club import labels, words


async def test_a_turn_by_dm_is_one_wait_and_every_throw_is_one_press_away(club):
    ann, bob = club.ann, club.bob
    await club.begin(game="skirmish", side="west")
    since = len(club.env.http_requests)
    panel = await ann.choose(await ann.choose(await ann.choose(ann.dms[-1], "W2"), "move"), "A3")
    assert "W2 spearmen: Move to A3" in words(panel) and panel.attachments
    panel = await ann.press(await ann.press(panel, "Confirm"), "Change my orders")
    await ann.press(await ann.choose(await ann.choose(panel, "W3"), "shoot:S1"), "Confirm")
    assert "A3" not in club.told(bob, since)

    assert "a charge goes 15″" in (await bob.type("order", piece="s1", order="charge", target="W1")).content
    assert [
        choice["value"] for choice in await bob.suggestions("order", "target", piece="S2", order="shoot")
    ] == ["W1", "W2", "W3"]
    dms = len(bob.dms)
    panel = await bob.press(await bob.type("order", piece="s1", order="move", target="c4"), "Confirm")

    assert "W2 move to A3; W3 shoot S1" in club.post.content and "+" not in club.post.content
    assert "W3 archers shoot at S1, 9 needed" in words(await club.cat.press(club.post, "Look up"))
    assert "W2 spearmen: Move to A3" in words(ann.dms[-1])
    assert "turn 2" in words(panel) and len(bob.dms) == dms


async def test_custom_forces_against_the_computer(club):
    await club.solo(game="skirmish", side="sauron", budget=40)
    panel = await club.ann.choose(await club.ann.play(), "fill")
    assert "fields" not in "".join(map(words, club.public()))
    await club.ann.press(panel, "Confirm")
    assert "Sauron fields S1: 12 Red Eye shield orcs" in "".join(map(words, club.public()))
    assert "Confirm: Seal these orders" in labels(await club.ann.play())


async def test_the_referee_throws_in_public_and_refuses_in_private(club):
    async def ask(table, **options):
        return (await club.cat.member.slash(club.lobby, f"referee {table}", **options)).response

    thrown = await ask(
        "melee", first="8 knights and a hero", second="12 shield orcs", charged="first", dice="3 4"
    )
    assert not thrown.ephemeral and "First side 3: 19 kill points; second side 4: 9 kill points" in words(
        thrown
    )
    assert "In 3 throws:\nSurvives: 1\nDies: 2" in words(await ask("terror", who="orc", dice="2,3,6"))
    assert "Each archer hits: 1/36" in words(
        await ask("shooting", archers=4, target="spearman", entwood=True, odds=True)
    )
    assert "Knight: Move 18″" in words(await ask("card"))
    for table in (
        "quarrel",
        "fireball",
        "fire-save",
        "hero-hit",
        "dragon-mood",
        "windage",
        "crush-save",
        "dragon-hit",
    ):
        assert "(SK-" in words(await ask(table))
    assert "5 needed" in words(await ask("morale", kind="pre-melee", figure="orc", hero=True))
    await ask("shooting", archers=12, target="orc", times=100)
    assert "In 100 throws" in words(club.public(club.lobby)[-1])

    for options, reason in (
        ({"dice": "7 1"}, "1 to 6"),
        ({"dice": "@everyone"}, "faces"),
        ({"dice": "1 2 3"}, "takes 2 dice"),
    ):
        refusal = await ask("tree-fire", who="hero", **options)
        assert refusal.ephemeral and reason in refusal.content
    assert "No figure" in (await ask("melee", first="3 oliphaunts", second="hero")).content
    assert not club.rows("SELECT * FROM tables")


async def test_a_typed_order_keeps_the_sheet_while_another_line_is_half_written(club):
    ann = club.ann
    await club.begin(game="skirmish", side="west", scenario="pelennor")
    await ann.type("order", piece="W2", order="move", target="A3")
    form = await ann.type("order", piece="W7-trees", order="herd", target="D4")
    await ann.choose(await ann.press(form, "Next"), "W3")
    panel = await ann.type("order", piece="W3", order="move", target="B3")
    for line in ("W2 men-at-arms: Move to A3", "T1, T2 and T3 toward D4", "W3 spearmen: Move to B3"):
        assert line in words(panel)

    panel = await ann.press(await ann.press(panel, "Confirm"), "Change my orders")
    await ann.type("order", piece="W2", order="move", target="C3")
    await ann.type("order", piece="W7-trees", order="herd", target="A1")
    panel = await ann.type("order", piece="W3", order="hold")
    assert "W2 men-at-arms: Move to C3" in words(panel) and "W3 spearmen: Hold" in words(panel)


@pytest.mark.parametrize("total", ["11", "12"])
async def test_the_referee_does_not_read_a_total_as_two_dice(club, total):
    refusal = (await club.cat.member.slash(club.lobby, "referee dragon-hit", dice=total)).response
    assert refusal.ephemeral and "each die" in refusal.content


async def test_the_referee_takes_a_melee_in_which_only_some_of_a_side_charged(club):
    sides = {"first": "4 knights, 8 charging knights", "second": "a charging wizard"}
    thrown = (await club.cat.member.slash(club.lobby, "referee melee", dice="3 1", **sides)).response
    assert "First side: 4 knights and 8 knights (charging)." in words(thrown)
    assert "First side 3: 20 kill points; second side 1: 6 kill points" in words(thrown)
