"""/new GAME, which offers only that game's options."""

import pytest

from bot.app import create_bot
from tests.bot.club import words

OWN = {
    "wotr": "opponent2 opponent3 players free_peoples gondor rohan witch_king saruman "
    "lome council bid bid_rings dwarven_rings tokens tokens_for ask_rerolls position",
    "confrontation": "characters special_cards match",
    "arnor": "opponent2 opponent3 umpire players rivals battles turns days",
    "skirmish": "scenario budget sauron_budget dragon",
}


def test_each_game_has_only_its_own_options_and_sides(tmp_path):
    tree = create_bot(tmp_path / "games.db").tree
    options = {c.name: {p.display_name: p for p in c.parameters} for c in tree.get_command("new").commands}
    assert {game: set(own) for game, own in options.items()} == {
        game: {"opponent", "side", "level", "clock", "rated", *own.split()} for game, own in OWN.items()
    }
    assert [side.value for side in options["skirmish"]["side"].choices] == ["west", "sauron"]
    assert "umpire" not in [side.value for side in options["arnor"]["side"].choices]
    assert len(tree.get_command("game").get_command("new").parameters) == 25


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("wotr", {"side": "shadow", "tokens": "2", "clock": "fast"}),
        ("confrontation", {"side": "sauron", "characters": "variant", "rated": True}),
        ("arnor", {"side": "angmar", "players": 3, "turns": 6}),
        ("skirmish", {"side": "west", "scenario": "custom", "budget": 90}),
    ],
)
async def test_it_opens_the_same_invitation_as_game_new(club, game, options):
    await club.ann.type(f"new {game}", club.lobby, opponent=club.bob.member, **options)
    await club.ann.type("game new", club.lobby, game=game, opponent=club.bob.member, **options)
    short, long = club.rows("SELECT game, seats, options, terms, rated, clock FROM tables")
    assert short == long and short[0] == game


async def test_options_that_clash_are_refused(club):
    reply = await club.ann.type("new wotr", bid=True, tokens="2")
    assert "not both" in words(reply) and not club.rows("SELECT id FROM tables")
