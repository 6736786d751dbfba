"""The shared mechanism, with a game that it has never heard of: three seats, sealed answers, long lists."""

from dataclasses import replace

import pytest

import rules
from bot import games, render
from bot.app import create_bot
from bot.games.entry import Entry, Setting, Terms
from bot.play.game_record import verify
from bot.store.records import DAY
from tests.bot import council
from tests.bot.club import controls, labels, offered, selects, words


def terms(wanted):
    return Terms(tuple(council.SEATS), dict(wanted.settings), umpire=council.UMPIRE)


@pytest.fixture
def simcord_bot(simcord_bot, monkeypatch, tmp_path):
    load = rules.load
    monkeypatch.setattr(rules, "load", lambda id: council.GAME if id == "council" else load(id))
    entry = Entry(terms=terms, settings=[Setting("tarry", "Start by waiting", bool)], page=None)
    monkeypatch.setattr(games, "GAMES", {"wotr": games.GAMES["wotr"], "council": entry})
    monkeypatch.setattr(render, "warm", lambda _: None)
    monkeypatch.setattr(render, "whole", lambda game, view, events: render.Picture("own.jpg", b"own", ""))
    return create_bot(tmp_path / "games.db")


@pytest.fixture
async def tarrying(club):
    """Ann is the Elf, Bob and the computer have the other seats, and Cat is the umpire."""
    await club.solo(game="council", side="elf", tarry=True, opponent2=club.bob.member, umpire=club.cat.member)
    for person in (club.bob, club.cat):
        await person.press(club.latest("Accept"), "Accept")
    return club


@pytest.fixture
async def seats(club):
    """Ann is the Elf, and all three are to vote."""
    await club.ann.type("game new", game="council", side="elf")
    await club.bob.press(club.latest("Accept"), "Accept")
    assert not club.lobby.threads
    await club.cat.press(club.latest("Accept"), "Accept")
    return club.ann, club.bob, club.cat


@pytest.fixture
async def road(club, seats):
    """The Elf's panel, at the long menu."""
    for person in seats:
        await person.type("act", answer="aye")
    return await club.ann.play()


async def test_sealed_answers_come_by_dm_and_may_be_changed_until_all_are_in(club, seats):
    ann, bob, cat = seats
    bobs_draft = await bob.press(bob.dms[-1], "Nay")
    panel = await ann.press(await ann.press(ann.dms[-1], "Aye"), "Confirm")
    assert "You need not answer" in words(panel)
    await ann.press(await ann.press(panel, "Nay"), "Confirm")
    assert "Ann" not in club.post.content
    assert "voted" not in "".join(map(words, club.public()))

    await bob.press(bobs_draft, "Confirm")
    await cat.type("act", answer="AYE!")

    assert "Elf voted nay" in club.post.content
    assert sorted(club.state().votes.values()) == ["aye", "nay", "nay"]


async def test_a_long_menu_drops_no_option_and_no_text(club, road):
    ids, read = set(), ""
    for _ in range(3):
        ids |= set(offered(road))
        read += words(road)
        road = await club.ann.press(road, next(label for label in labels(road) if label.startswith("More")))

    assert len(ids) == council.ROADS
    assert all(f"Lore {n} " * 59 in read for n in range(12))


async def test_a_menu_with_one_option_is_passed_through_both_ways(club, road):
    panel = await club.ann.choose(road, "road-129")
    assert "West gate" in words(panel)
    assert "What do you pack?" in words(panel)

    assert "Which road?" in words(await club.ann.press(panel, "Back"))


async def test_a_form_objects_warns_and_keeps_its_picks_across_a_restart(club, road):
    ann = club.ann
    panel = await ann.choose(road, "road-3")
    panel = await ann.select(panel, selects(panel)[0], [])
    assert "Take some food." in words(panel)
    assert next(c for c in controls(panel) if c.get("label") == "Next")["disabled"]

    food = selects(panel)[0]
    panel = await ann.select(panel, food, [option["value"] for option in food["options"][:2]])
    panel = await ann.pick(panel, "2 Ropes, 1 Cord")
    await club.restart()
    panel = await ann.press(await ann.pick(panel, "Bill"), "Next")
    assert "You may get lost." in words(panel)
    panel = await ann.press(panel, "Back")
    assert "Chosen: 2 Loaves, 2 Ropes, 1 Cord, Bill" in words(panel)
    await ann.press(await ann.press(panel, "Next"), "Confirm")

    assert club.state().cargo == ("loaf", "loaf", "rope", "rope", "cord", "bill")


@pytest.mark.parametrize(
    ("typed", "cargo"),
    [
        ("2 loaves, ropes and map", "loaf loaf rope rope map"),
        ("1F 1M + fatty", "loaf fatty map"),
        ("loaf, 2x cord, 1 Map", "loaf cord cord map"),
        ("1F 2R 1M", "could be Rope or Cord"),
        ("26 loaves", "more than there is"),
        ("loaves 2", "ends in a number"),
        ("none", "Take some food"),
        ("?!", "No choice is called"),
    ],
)
async def test_a_form_can_be_typed(club, road, typed, cargo):
    await club.ann.type("act", answer="road 12")
    reply = await club.ann.type("act", answer=typed)

    assert cargo == " ".join(club.state().cargo) or (cargo in reply.content and not club.state().cargo)


async def test_a_typed_move_with_a_warning_waits_to_be_confirmed(club, road):
    await club.ann.type("act", answer="road 12")
    assert "You may get lost." in words(await club.ann.type("act", answer="1 loaf"))
    assert not club.state().cargo

    await club.ann.type("act", answer="confirm")
    assert club.state().cargo == ("loaf",)


async def test_a_long_story_is_told_whole_and_in_order(club, road):
    await club.ann.type("act", answer="road 12")
    await club.ann.type("act", answer="all")

    lines = [line for message in club.public() for line in message.content.splitlines() if "ponies" in line]
    assert [int(line.split()[4]) for line in lines] == list(range(120))
    assert club.rows("SELECT winners, how FROM results") == [('["elf","man"]', "arrived")]


async def test_one_press_looks_everything_up_however_much_there_is(club, seats):
    pressed = await club.bob.member.click(club.post, label="Look up")
    replies = [pressed.response, *pressed.followups]
    read = "".join(map(words, replies))

    assert len(replies) > 1 and all(reply.ephemeral for reply in replies)
    assert read.count("Once.") == 1100 + 29 and "Tale 29" in read


async def test_one_games_options_and_commands_are_refused_for_another(club, seats):
    three_guests = {"opponent": club.bob.member, "opponent2": club.cat.member, "opponent3": club.bot_user}
    for options, reason in [
        ({"game": "council", "tokens": "2"}, "has no “tokens”"),
        ({"game": "council", "side": "shadow"}, "Elf, Dwarf, Man"),
        ({"game": "council", "rated": True}, "two players"),
        (
            {"game": "council", **three_guests},
            "for 3 players",
        ),
        ({"umpire": club.cat.member}, "no umpire"),
    ]:
        assert reason in (await club.ann.type("game new", **options)).content
    assert "not for The Council" in (await club.ann.type("pass")).content

    await club.begin()
    assert "game 2" in (await club.ann.type("fellowship", club.lobby, action="stay")).content


async def test_the_computer_fills_two_seats_and_answers_sealed_questions(club):
    await club.solo(game="council", side="dwarf", opponent2=club.bot_user)
    assert "Waiting for" in club.post.content
    await club.ann.type("act", answer="nay")

    told = club.told(club.ann) + words(await club.ann.type("log", move=1))
    assert "Dwarf voted nay" in told and "All the answers are in" not in told
    assert club.rows("SELECT how FROM results") == [("arrived",)]
    assert verify(await club.public()[-1].attachments[1].read())[1:] == ([], [])


async def test_a_deadline_answers_after_its_days_and_not_counting_downtime(tarrying):
    await tarrying.wait(2 * DAY)
    await tarrying.go_down(5 * DAY)
    assert not tarrying.state().result

    await tarrying.wait(DAY)
    assert tarrying.state().result


async def test_a_deadline_stands_while_posts_are_refused(tarrying):
    await tarrying.wait(DAY)
    tarrying.env.inject_error(
        "POST", f"/channels/{tarrying.place.id}/messages", status=403, code=50001, times=None
    )
    await tarrying.ann.type("away", days=1)
    await tarrying.wait(5 * DAY)
    tarrying.env.backend.faults.clear()
    await tarrying.wait(60)
    await tarrying.wait(2 * DAY - 60)
    assert not tarrying.state().result

    await tarrying.wait(60)
    assert tarrying.state().result


async def test_an_umpire_may_answer_but_not_resign(tarrying):
    assert "no side" in (await tarrying.cat.type("game resign")).content
    assert [file.filename for file in (await tarrying.ann.play()).attachments] == ["own.jpg"]
    assert not (await tarrying.cat.play()).attachments

    await tarrying.cat.type("act", answer="go on")
    assert tarrying.state().result


async def test_the_rules_may_let_play_go_on_after_a_resignation(club):
    await club.solo(game="council", side="dwarf", tarry=True, opponent2=club.bob.member)
    club.env.bot.table_service.on_computer = lambda _: None
    await club.bob.press(club.latest("Accept"), "Accept")
    await club.ann.press(await club.ann.type("game resign"), "Resign")

    assert club.rows("SELECT status FROM tables") == [("live",)]
    await club.restart()  # The post waits for the computer's reply.
    assert any("Dwarf goes home" in post.content for post in club.public())


async def test_changing_a_sealed_answer_earns_no_time(club):
    await club.solo(game="council", side="elf", clock="fast", opponent2=club.bob.member)
    await club.bob.press(club.latest("Accept"), "Accept")
    for vote in ("aye", "nay", "aye"):
        await club.ann.type("act", answer=vote)

    assert "Ann 28.0 h" in words(await club.ann.type("game status"))


async def test_a_deadline_goes_with_the_move_that_set_it(club, monkeypatch):
    monkeypatch.setattr(
        council.GAME, "_set_up", lambda _: council.Council(stack=[council.Tarry(), council.Vote()])
    )
    await club.solo(game="council", side="elf", opponent2=club.bot_user)
    await club.ann.type("act", answer="aye")
    await club.ann.type("undo")
    await club.wait(4 * DAY)

    assert "It is your go" in club.ann.dms[-1].content


async def test_a_game_is_not_abandoned_while_its_deadline_runs(club, monkeypatch):
    monkeypatch.setattr(council, "DAYS_TO_TARRY", 60)
    await club.solo(game="council", side="elf", tarry=True, opponent2=club.bot_user)
    for days in (31, 8, 22):
        await club.wait(days * DAY)

    assert club.state().result


async def test_whoever_has_resigned_has_no_say_in_a_cancel(club):
    await club.solo(game="council", side="dwarf", tarry=True, opponent2=club.bob.member)
    club.env.bot.table_service.on_computer = lambda _: None
    await club.bob.press(club.latest("Accept"), "Accept")
    await club.ann.press(await club.ann.type("game resign"), "Resign")

    assert "agreed to cancel" in (await club.bob.type("game cancel")).content


async def test_the_log_cuts_nothing_from_a_long_move(tarrying):
    await tarrying.ann.type("act", answer="go on")
    page = await tarrying.bob.type("log", move=1)
    read = words(page)
    while not next(c for c in controls(page) if c["label"] == "Later").get("disabled"):
        page = await tarrying.bob.press(page, "Later")
        read += words(page)

    assert all(f"mile {mile} of" in read for mile in range(120))


async def test_news_is_shown_even_above_a_half_made_move(club, seats):
    [(drawn,)] = club.rows("SELECT name FROM players WHERE seat = 'dwarf'")
    elf, dwarf = seats[0], next(person for person in seats if person.name == drawn)
    await elf.choose(await elf.play(), "aye")
    await dwarf.press(await dwarf.type("game resign"), "Resign")
    panel = await elf.play()

    assert "Dwarf goes home" in words(panel) and "Confirm" in labels(panel)


async def test_a_long_question_does_not_crowd_out_a_warning(club, monkeypatch):
    pack = council.Pack.question

    def wordy(step, game):
        seat, form = pack(step, game)
        return seat, replace(form, text="What do you pack?\n" + "Think well. " * 200)

    monkeypatch.setattr(council.Pack, "question", wordy)
    monkeypatch.setattr(council.GAME, "_set_up", lambda _: council.Council(stack=[council.Pack()]))
    await club.solo(game="council", side="elf", opponent2=club.bot_user)

    assert "You may get lost." in words(await club.ann.play())


async def test_an_umpire_cannot_claim_a_game(club):
    await club.solo(
        game="council", side="elf", clock="fast", opponent2=club.bob.member, umpire=club.cat.member
    )
    for person in (club.bob, club.cat):
        await person.press(club.latest("Accept"), "Accept")
    await club.wait(2 * DAY)

    assert "still playing" in (await club.cat.press(club.post, "Claim the game")).content
