"""Games and programs that were written against release 0.1.0 keep working unchanged."""

from dataclasses import replace
from importlib import import_module

import pytest

import rules
from bot import games, render
from bot.app import create_bot
from bot.commands.new_game import new_game
from tests.bot import released_game
from tests.bot.club import words
from tests.conformance.suite import Conformance

# What the release's docs name and its example games import, by module. Never take a name out.
NAMES = {
    "bot.app": "create_bot",
    "bot.games": "GAMES",
    "bot.games.entry": "Notation Typed Setting Wanted Terms Blank Shortcut Entry",
    "bot.play.moves": "Sitting",
    "bot.play.names": "Names plain candidates suggest resolve search",
    "bot.play.wishes": "answers_to questions_ahead",
    "bot.render": "_BOARDS draw",
    "bot.render.arrows": "arrow crossing trail draw_trail",
    "bot.render.frames": "CLOSE_UP ALT_LIMIT BYTE_LIMIT Picture Frame Board encode picture cut_out",
    "bot.render.pen": (
        "Colour Sprite Face Box font Pen put length write shortened wrapped mix faded star chamfered placed"
    ),
    "bot.render.symbols": "GLYPH_SIZE glyph blaze flag sword crossed_swords chip region_mark compass",
    "bot.render.terrain": "RIDGE paint peak along",
    "bot.store.records": "Auction Wish",
    "rules": ("GAMES Answer Chance Event Form Game Menu Outcome Prompt Refused Result Seeded load"),
    "rules.kernel": (
        "DEADLINE Answer Ask AskOne AskTogether Because Chance Do Event Field Form Game Item Marker Menu "
        "Offer Option Order OrderBook Outcome Page Preview Prompt Refused Reply Result RulesError Seat "
        "Seeded State Step UnreadableSave UnwindTo"
    ),
    "rules.kernel.options": "known choice number flag",
    "rules.kernel.orders": "Order Offer Reply OrderBook Obeyed Followed with_orders follow",
    "rules.kernel.rulebook": "read",
    "rules.kernel.state": "Run",
    "rules.kernel.words": "listed counted thrown needing a capital",
    "tests.bot.club": "OPENAPI controls labels selects offered words Person Club check_requests",
    "tests.bot.conftest": "club faults simcord_bot",
    "tests.conformance.suite": "Conformance",
}
ATTRIBUTES = {
    "rules.kernel:Game": (
        "start apply seats prompts waiting view redeal turn result dumps loads computer odds orders points "
        "all_odds luck resign"
    ),
    "rules.kernel:Outcome": "state events final",
    "rules.kernel:Result": "winners how",
    "rules.kernel:Event": "kind text cause audience reveals_to",
    "rules.kernel:State": "clone tell roll pick",
    "rules.kernel:Seeded": "roll pick",
    "rules.kernel:Option": "id finishes",
    "rules.kernel:Menu": "topic text answers sample objection options secret pictured opens_move excuse",
    "rules.kernel:Form": "topic text answers sample objection items",
    "rules.wotr.game:GAME": "from_position to_position",
    "bot.play.moves:Sitting": "game view state start rehearsal resumed ticket",
    "bot.games.entry:Shortcut": "blanks wishes",
    "bot.games.entry:Entry": "conceivable",
    "tests.bot.club:Club": "begin solo post latest public told restart wait go_down rows state moves pings",
    "tests.bot.club:Person": "type suggestions press select pick choose play dms",
}


@pytest.mark.parametrize("module", NAMES)
def test_every_released_name_can_be_imported(module):
    assert [name for name in NAMES[module].split() if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("path", ATTRIBUTES)
def test_every_released_attribute_is_there(path):
    module, name = path.split(":")
    owner = getattr(import_module(module), name)
    present = {*dir(owner), *getattr(owner, "__dataclass_fields__", ())}
    assert set(ATTRIBUTES[path].split()) - present == set()


def test_an_entry_and_a_shortcut_can_be_copied_with_released_keywords():
    [ride] = released_game.ENTRY.shortcuts
    assert ride._replace(blanks=()).options == ()
    assert replace(released_game.ENTRY, conceivable=None).why_candidates is None


class TestTheReleasedGame(Conformance):
    game = released_game.GAME
    setups = ({}, {"legs": 5})

    def check(self, state):
        assert len(state.visited) <= state.legs


@pytest.fixture
def simcord_bot(simcord_bot, monkeypatch, tmp_path):
    load = rules.load
    monkeypatch.setattr(rules, "load", lambda id: released_game.GAME if id == "race" else load(id))
    # The release had no room in /game new for a fifth game's option, so a host had to leave a game out.
    monkeypatch.delitem(games.GAMES, "skirmish")
    monkeypatch.setitem(games.GAMES, "race", released_game.ENTRY)
    monkeypatch.setattr(render, "warm", lambda _: None)
    monkeypatch.setitem(render._BOARDS, "race", released_game.__name__)
    return create_bot(tmp_path / "games.db")


def test_an_option_that_does_not_fit_in_game_new_is_left_out_of_it(monkeypatch):
    released = [option.name for option in new_game(None).parameters]
    load = rules.load
    monkeypatch.setattr(rules, "load", lambda id: released_game.GAME if id == "race" else load(id))
    monkeypatch.setitem(games.GAMES, "race", released_game.ENTRY)

    assert [option.name for option in new_game(None).parameters] == released and len(released) == 25


async def test_a_game_in_the_releases_words_is_played_to_its_end(club, real_pictures):
    ann, bob = club.ann, club.bob
    await club.begin(game="race", side="hare", legs=2)
    assert "Guests: 1." in words(await ann.type("game status"))

    assert [choice["value"] for choice in await ann.suggestions("ride", "to")] == ["bree", "ford"]
    assert "doors are shut" in (await ann.type("ride", to="moria")).content
    await ann.type("ride", to="the ford")
    assert "Hare reaches The Ford" in club.post.content
    assert "The course." in words(club.post)
    assert "Around bree." in words(await ann.type("map", region="bree"))

    await bob.type("act", answer="walk")
    assert "The Mines: Its doors are shut." in words(await bob.type("why"))
    await bob.type("act", answer="bree")

    assert club.state().visited == ("ford", "bree")
    assert club.rows("SELECT how FROM results") == [("first",)]
