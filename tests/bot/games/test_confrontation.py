"""The game as it is played in Discord, on the bot's shared parts."""

import sqlite3
import zlib
from contextlib import closing

from simcord import UserHandle

from bot import render
from bot.play.game_record import verify
from rules.confrontation.components.cards import RECALL
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.game import GAME
from tests.bot.club import labels, offered, selects, words
from tests.bot.conftest import club, faults, simcord_bot
from tests.bot.leagues.conftest import boss
from tests.bot.leagues.seasons import ask, open_season, said, table
from tests.rules.confrontation.table import FELLOWSHIP, position

__all__ = ["boss", "club", "faults", "simcord_bot"]


async def begin(club, **options):
    """Ann plays the Fellowship, and Bob Sauron."""
    await club.begin(game="confrontation", side=FELLOWSHIP, **options)


async def set_out(club, play, number=1):
    """Both players confirm their set-ups, and the host replaces the position with this one."""
    for person in (club.ann, club.bob):
        await person.type("act", answer="confirm")
    with closing(sqlite3.connect(club.database)) as connection, connection:
        saved = zlib.compress(GAME.dumps(play.state))
        connection.execute("UPDATE moves SET snapshot = ? WHERE table_id = ? AND number = 3", (saved, number))


def named_in_public(club):
    said = "\n".join(map(words, club.public()))
    return {character.name for character in CHARACTERS.values() if character.name in said}


async def test_set_up_and_cards_go_by_dm_and_the_thread_sees_only_what_is_revealed(club):
    ann, bob = club.ann, club.bob
    await begin(club)
    [front] = club.state().players[FELLOWSHIP].pieces["eregion"]
    panel = await ann.select(ann.dms[-1], selects(ann.dms[-1])[0], ["sam", front])
    assert "Eregion: Sam" in words(panel) and "Eregion, Fellowship: Sam." in panel.attachments[0].description
    await bob.press(bob.dms[-1], "Confirm: Ready")
    await ann.press(panel, "Confirm")
    assert not named_in_public(club)

    panel = await bob.choose(bob.dms[-1], "flying-nazgul:mordor:eregion:ability")
    assert "Sam" not in words(panel)
    panel = await bob.press(panel, "Confirm")
    assert len(offered(panel)) == len(offered(ann.dms[-1])) == 9
    public = render.draw("confrontation", GAME.view(club.state(), None))
    assert named_in_public(club) == {
        "Sam",
        "Flying Nazgûl",
        "Frodo",
        "Warg",
    }  # Sam's ability names the last two.
    assert [file.filename for file in club.post.attachments] == ["map.jpg", "battle.jpg"]
    assert "Frodo" not in club.post.attachments[0].description

    await ann.press(await ann.choose(ann.dms[-1], "noble-sacrifice"), "Confirm")
    assert "Sacrifice" not in "".join(map(words, [*club.public(), *bob.dms[:-1]]))
    assert render.draw("confrontation", GAME.view(club.state(), None)) == public
    await bob.type("act", answer="6")
    assert "The Noble Sacrifice takes both fighters." in club.post.content

    hand = await ann.type("hand")
    assert "Gandalf, strength 5" in words(hand) and "Frodo" in hand.attachments[0].description
    assert "Frodo" not in (await club.cat.type("map")).attachments[0].description


async def test_typed_moves_and_look_ups(club):
    ann, bob = club.ann, club.bob
    await begin(club)
    await set_out(
        club,
        position(rohan="orcs shelob", caradhras="balrog", eregion="gimli", mordor="sam", specials=[RECALL]),
    )
    suggested = await bob.suggestions("move", "to", piece="shelob")
    assert [choice["name"] for choice in suggested] == ["Gap of Rohan"]
    for options, reason in [
        ({"piece": "shelob", "to": "moria"}, "no room in Caradhras"),
        ({"piece": "witch king", "to": "gondor"}, "not one of your pieces on the board"),
        ({"from": "fangorn"}, "None of your pieces can move from Fangorn"),
        ({"to": "shire"}, "None of your pieces can move there"),
        ({"piece": "gimli"}, "No piece of yours is called"),
    ]:
        assert reason in words(await bob.type("move", **options))
    assert "no room in Caradhras" in words(await bob.type("why", what="orcs to caradhras"))
    assert "cannot be used now (CF-9.7)" in words(await bob.type("why", what="recall"))
    panel = await bob.type("move", to="gap")
    assert set(offered(panel)) == {"orcs:rohan:gap-of-rohan", "shelob:rohan:gap-of-rohan"}
    await bob.type("move", piece="shelob", to="gap of rohan")
    assert "Sauron moves a piece from Rohan to the Gap of Rohan." in club.post.content

    assert "Gimli, strength 3, in Eregion" in words(await ann.type("lookup", name="gimli"))
    assert "Eregion" not in words(await bob.type("lookup", name="gimli"))
    assert "Sauron: 1 hidden piece" in words(await ann.type("lookup", name="moria"))
    assert "tunnel of Moria" in words(await ann.type("rule", query="CF-1.4"))


async def test_a_standing_order_keeps_the_balrogs_secret_with_no_wait(club):
    ann, bob = club.ann, club.bob
    await begin(club)
    await set_out(club, position(rohan="orcs", gondor="balrog", eregion="gimli"))
    await bob.pick(await bob.type("move", piece="orcs", to="caradhras"), "The Balrog strikes whenever it can")
    await ann.type("move", piece="gimli", to="fangorn")
    assert "moves a piece from Eregion to Fangorn" in club.post.content and "order" not in words(club.post)
    assert "Your standing order answered “Let it pass”" in words(bob.dms[-1])


async def test_a_match_swaps_sides_and_adds_up_the_scores(club):
    await begin(club, match=True)
    await set_out(
        club, position(FELLOWSHIP, gondor="frodo", mordor="orcs warg shelob", shire="sam merry pippin gimli")
    )
    first = club.place
    await club.ann.type("move", piece="frodo", to="mordor")
    assert "The match stands at Ann 5, Bob 0." in "".join(map(words, club.public(first)))
    assert "you play Fellowship" in club.bob.dms[-1].content

    await set_out(club, position(FELLOWSHIP, gondor="frodo", shire="sam merry pippin"), number=2)
    await club.bob.type("move", piece="frodo", to="mordor")
    assert "Ann wins the match: Ann 5, Bob 4." in "".join(map(words, club.public()))


async def test_a_drafted_rated_game_has_reminders_a_clock_and_draws_that_can_be_checked(club):
    ann, bob = club.ann, club.bob
    await begin(club, characters="secret-draft", special_cards="two", rated=True, clock="steady-strict")
    await ann.press(await ann.press(await ann.pick(ann.dms[-1], "Sméagol for Pippin"), "Next"), "Confirm")
    await bob.type("act", answer="none")
    await ann.type("act", answer="Shadowfax, Gwaihir")
    await bob.type("act", answer="Palantir and Crebain")
    assert "Sméagol" in words(ann.dms[-1]) and "Sméagol" not in named_in_public(club)
    await ann.type("act", answer="confirm")

    await club.wait(26 * 3600)
    assert "set up" in words(bob.dms[-1]) and "Confirm: Ready" not in labels(bob.dms[-1])
    await club.wait(30 * 24 * 3600)
    assert "Bob ran out of time. Ann wins." in "".join(map(words, club.public()))
    [record] = [
        file for message in club.public() for file in message.attachments if "record" in file.filename
    ]
    verdict = verify(await record.read())
    assert "all 10 draws" in verdict.summary and not verdict.faults and not verdict.doubts
    ladder = table(await ask(club.cat, "ladder", game="confrontation"))
    assert [name for name, _ in ladder] == ["Ann", "Bob"] and ladder[0][1] != ladder[1][1]


async def test_a_league_game_opens_by_itself_and_a_draw_is_scored(club, boss):
    await open_season(club, boss, [club.ann, club.bob], game="confrontation", format="single round robin")
    await set_out(club, position(turn=200))
    mover = club.ann if "you play Fellowship" in club.ann.dms[0].content else club.bob
    await mover.type("move", piece="frodo", to="cardolan")
    assert "a draw, undecided after 200 turns" in said(club, club.place)
    assert sorted(table(await ask(club.cat, "league standings"))) == [("Ann", "½"), ("Bob", "½")]


async def test_the_computer_sets_up_and_moves(club):
    computer = UserHandle(club.env, club.env.backend.edit_bot_profile("Red Arrow"))
    await club.ann.type("game new", club.lobby, game="confrontation", side=FELLOWSHIP, opponent=computer)
    await club.ann.type("act", answer="confirm")
    assert GAME.waiting(club.state()) == (FELLOWSHIP,) and "Turn 1: Sauron" in club.post.content
