"""/rule, /lookup and /referee answer for the right game, and accept the names that the bot prints."""

import pytest

import rules
from bot.games import GAMES, reference
from bot.games.reference import GameInView
from rules.confrontation.components.characters import CHARACTERS
from tests.bot.club import words


async def referee(club, table, **options):
    return (await club.ann.member.slash(club.lobby, f"referee {table}", **options)).response


@pytest.mark.parametrize("query", ["SK-5.3", "sk 5.3", "(SK-5.3).", "SK–5.3"])
async def test_an_id_finds_its_rule_from_any_game_and_names_the_game(game, query):
    [embed] = (await game.ann.type("rule", query=query)).embeds
    assert embed.title == f"SK-5.3 · {rules.load('skirmish').title}"


def test_every_id_finds_its_own_rule_whole_and_with_no_raw_table():
    for id, text in reference.rule_texts(list(GAMES)).items():
        [page] = reference.find_rules(id, ["wotr"])
        assert (page.id, page.text) == (id, text)
        assert "|" not in text and len(text) < 3500


async def test_an_id_that_does_not_exist_finds_no_other_rule(club):
    assert "No rule" in (await club.ann.type("rule", query="SK-21")).content
    assert [embed.title[:6] for embed in (await club.ann.type("rule", query="AR-8")).embeds[:2]] == [
        "AR-8.1",
        "AR-8.2",
    ]


async def test_a_table_is_shown_as_a_line_for_each_row(club):
    shown = words(await club.ann.type("rule", query="SK-2.1"))
    assert "• Spearman — List: both · Class: medium · Move: 9 · Charge: 12" in shown


async def test_words_are_looked_for_in_the_game_in_hand_first(club):
    await club.begin(game="confrontation", side="fellowship")
    assert (await club.ann.type("rule", query="retreat")).embeds[0].title.endswith("The Confrontation")
    assert (await club.ann.type("rule", query="fireball")).embeds[0].title.startswith("SK-")


async def test_with_no_game_a_name_is_found_in_the_game_that_has_it(club):
    [embed] = (await club.ann.type("lookup", name="spearmen")).embeds
    assert (embed.title, embed.footer.text) == ("Spearman", rules.load("skirmish").title)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_suggested_topic_opens_its_own_page(game_id):
    entry = GAMES[game_id]
    for topic, known in entry.topics.items():
        assert reference.look_up(known[0], [GameInView(game_id)])[0] == entry.page(topic, None)


@pytest.mark.parametrize(
    "name", ["Witch King", "Frodo", "Sam", "Aragorn", "Gandalf", "Saruman", "Orcs", "Flying Nazgûl"]
)
@pytest.mark.parametrize("version", ["classic", "variant"])
def test_a_character_with_two_versions_is_the_one_in_this_game(name, version):
    game = rules.load("confrontation")
    view = game.view(game.start({"characters": version}, rules.Seeded(b"cast")).state, None)
    page, _ = reference.look_up(name, [GameInView("confrontation", view)])

    [meant] = [c for c in CHARACTERS.values() if (c.name, c.is_variant) == (name, version == "variant")]
    assert page.title.startswith(f"{name} ({version}), strength {meant.strength}")
    assert page.text == meant.ability


async def test_both_versions_are_shown_while_the_draft_is_secret(club):
    await club.begin(game="confrontation", side="fellowship", characters="secret-draft")
    shown = words(await club.cat.type("lookup", name="Witch King", table="1"))
    assert "Witch King (classic), strength 5" in shown and "Witch King (variant), strength 2" in shown


async def test_a_character_who_is_not_in_the_game_is_marked(club):
    await club.begin(game="confrontation", side="fellowship", characters="variant")
    assert "Not in this game, where that tile is Sméagol" in words(
        await club.ann.type("lookup", name="Pippin")
    )


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("12 Red Eye shield orcs", "12 shield orcs"),
        ("12 Orc, shield and hand weapon", "12 shield orcs"),
        ("4 Orc, no shield, 2 Wizard, mounted and a hero", "4 unshielded orcs, 2 mounted wizards and 1 hero"),
        ("S4: 12 White Hand orcs, no shields + anti-hero", "12 unshielded orcs and 1 anti-hero"),
        ("8 knights (charging) and Ent, with 3 trees", "8 knights (charging) and 1 Ent"),
    ],
)
async def test_the_referee_reads_the_names_that_the_bot_and_the_rulebook_print(club, typed, read):
    reply = await referee(club, "melee", first=typed, second="1 hero", odds=True)
    assert f"First side: {read}." in words(reply)


async def test_a_morale_test_shows_the_total_that_counts(club):
    reply = await referee(club, "morale", kind="rally", figure="orc", dice="4 4")
    assert "4+4, −1, makes 7: routs on" in words(reply)


async def test_an_open_undo_request_is_in_the_list_and_can_be_answered_from_the_status(game):
    await game.bob.type("pass", skip="event")
    await game.bob.type("undo")
    status = await game.ann.type("game status")

    for message in (status, await game.ann.type("game list")):
        assert "Bob has asked to go back to move 1." in words(message)
    await game.ann.press(status, "Allow")
    assert "has asked" not in words(await game.ann.type("game status"))
