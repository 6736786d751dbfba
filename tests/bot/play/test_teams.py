"""War of the Ring for three and four: seats, what a team does together, and its private thread."""

import json
from random import Random

import pytest

from bot.leagues.commands import game_settings
from bot.play import starting_position
from bot.play.game_record import verify
from bot.store.records import HOUR
from rules import Outcome
from tests.bot.autoplay import WOTR, decide, moderator, resign
from tests.bot.club import labels, offered, words
from tests.bot.mishaps import hide
from tests.bot.panel import by_presses
from tests.rules.wotr.teams.seating import seated

BOARD = "osgiliath:go3,ro2/edoras:ro2/north-ithilien:sa5/orthanc:is3"
AT_WAR = "3,3,0a,3,0a,1a,0a,2a"


def seating(club):
    return dict(club.rows("SELECT seat, name FROM players"))


def winners(club):
    [(last,)] = club.rows("SELECT winners FROM results")
    return json.loads(last)


def start_from(monkeypatch, play):
    monkeypatch.setattr(starting_position, "start", lambda *_: Outcome(play.state, (), False))


@pytest.fixture
def at_rohans_go(monkeypatch):
    """Gondor and Rohan have separate Armies in Osgiliath, and Rohan holds a card that is Gondor's."""
    play = seated(
        BOARD, go="rohan", politics="3,3a,2a,3,3,1a,0a,2a", hands={"rohan": ["guards-of-the-citadel"]}
    )
    start_from(monkeypatch, play)


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ({"players": 3}, "free witch-king saruman"),
        ({"side": "saruman"}, "gondor rohan witch-king saruman"),
        ({"side": "saruman", "opponent": "bob", "opponent2": "cat"}, "free witch-king saruman"),
        ({"side": "free", "saruman": "bob"}, "free witch-king saruman"),
        ({"rohan": "bob", "opponent": "cat"}, "gondor rohan witch-king saruman"),
        ({"free_peoples": "bob"}, "free shadow"),
    ],
)
async def test_the_people_and_seats_named_settle_the_size(club, options, seats):
    named = {key: getattr(club, value).member for key, value in options.items() if value in ("bob", "cat")}
    await club.ann.type("new wotr", **options | named)
    assert json.loads(club.rows("SELECT seats FROM tables")[0][0]) == seats.split()


async def test_what_a_team_game_cannot_have_is_refused(club):
    bob, cat, ann = club.bob.member, club.cat.member, club.ann.member
    for options, reason in [
        ({"players": 4, "rated": True}, "Only a game between two players can be rated"),
        ({"players": 3, "bid": True}, "Teams do not bid"),
        ({"players": 4, "position": "wpn1"}, "A position is for two players"),
        ({"players": 3, "gondor": bob}, "are: Free Peoples, Witch-king, Saruman"),
        ({"players": 2, "opponent": bob, "opponent2": cat}, "is for 2 players"),
        ({"side": "rohan", "rohan": bob}, "two players for Rohan"),
        ({"gondor": ann, "rohan": ann}, "only one seat"),
        ({"gondor": bob, "rohan": bob}, "Nobody can take two places"),
    ]:
        assert reason in words(await club.ann.type("new wotr", **options))
    assert not club.rows("SELECT id FROM tables")
    assert "players" not in [setting.name for setting in game_settings.offered("wotr")]


async def test_seats_are_named_chosen_drawn_or_left_to_the_computer(club):
    await club.ann.type("new wotr", saruman=club.bob.member)
    invitation = club.latest("Accept")
    assert [label for label in labels(invitation) if "Play" in label] == [
        "Play Gondor",
        "Play Rohan",
        "Play Witch-king",
    ]
    assert "invited to play Saruman" in words(await club.bob.press(invitation, "Play Rohan"))
    await club.cat.press(invitation, "Play Witch-king")
    assert "Only Ann" in words(await club.cat.press(club.latest("Accept"), "Fill with the computer"))
    await club.ann.press(club.latest("Accept"), "Fill with the computer")
    await club.bob.press(club.latest("Accept"), "Accept")

    seats = seating(club)
    assert (seats["witch-king"], seats["saruman"]) == ("Cat", "Bob")
    assert {seats["gondor"], seats["rohan"]} == {"Ann", "The computer"}
    assert club.place.name.endswith(" v Cat & Bob")
    assert "nobody to confer with" in words(await club.ann.type("game confer"))


async def test_a_level_gives_the_computer_the_open_seats_and_a_moderator_says_which(club):
    await club.ann.type("new wotr", side="gondor", saruman=club.bob.member, level="easy")
    await club.bob.press(club.latest("Accept"), "Accept")
    dan = moderator(club)
    assert "Say which you mean" in words(await dan.type("mod award", winner=club.bot_user))
    await dan.type("mod award", winner=club.bot_user, seat="witch-king")
    assert sorted(winners(club)) == ["saruman", "witch-king"]


async def test_the_exchange_is_by_dm_and_only_its_two_players_learn_the_cards(club):
    await club.begin_for_four()
    given = [next(iter(offered(person.dms[-1]))) for person in (club.ann, club.bob)]
    for person, card in zip((club.ann, club.bob), given, strict=True):
        await person.press(await person.choose(person.dms[-1], card), "Confirm")
    assert given[1] in club.state().hands["gondor"].cards
    assert "you received" in words(club.ann.dms[-1]) and "you received" in words(club.bob.replies[-1])
    assert "exchange cards" in club.post.content and "you received" not in club.told(club.cat)


async def test_one_player_resigns_for_the_team_and_the_record_holds_to_that(club):
    await club.begin_for_four()
    assert "Ann (Gondor) loses too" in words(await club.bob.type("game resign"))
    await resign(club.bob)
    assert sorted(winners(club)) == ["saruman", "witch-king"]
    record = await club.public()[-1].attachments[1].read()
    assert b"Bob resigned. Cat and Eve win." in record and verify(record)[1:] == ([], [])
    assert verify(record.replace(b"Cat and Eve win", b"Ann, Cat and Eve win")).faults


async def test_only_the_other_side_can_claim_on_time(club, at_rohans_go):
    await club.begin_for_four(clock="fast")
    await club.wait(25 * HOUR)
    notice = club.latest("Claim the game")
    assert f"<@{club.ann.id}> would lose too" in notice.content
    assert "nothing to claim" in words(await club.ann.press(notice, "Claim the game"))
    await club.cat.press(notice, "Claim the game")
    assert sorted(winners(club)) == ["saruman", "witch-king"]


async def test_someone_who_leaves_or_is_forgotten_costs_their_teammate_nothing(club):
    await club.begin_for_four()
    await club.bob.press(await club.bob.type("game resign"), "Give my seat to the computer")
    await club.cat.type("forget me", confirm=True)
    seats = seating(club)
    assert (seats["rohan"], seats["witch-king"]) == ("The computer", "The computer")
    assert club.rows("SELECT status FROM tables") == [("live",)]
    assert "Cat" not in str(club.rows("SELECT text FROM notes"))
    assert "Give my seat to the computer" not in labels(await club.ann.type("game resign"))


async def test_an_offer_to_mix_pings_nobody_and_holds_nothing_up(club, at_rohans_go):
    await club.begin_for_four()
    pings = [club.pings(person) for person in club.people]
    assert "not your go" in words(await club.ann.type("move", **{"from": "Osgiliath", "to": "Pelargir"}))
    assert "Queue" in words(await club.ann.type("orders"))
    await club.ann.press(await club.ann.choose(await club.ann.play(), "mix:osgiliath"), "Confirm")
    assert "Gondor offers to mix" in club.post.content
    await club.bob.press(await club.bob.choose(await club.bob.play(), "mix:osgiliath"), "Confirm")
    assert "Mixed Armies: Osgiliath (Gondor)" in words(club.post)
    assert [club.pings(person) for person in club.people] == pings


async def test_typed_moves_why_and_undo_know_the_seat(club, at_rohans_go):
    people = await club.begin_for_four()
    assert "MULTI" in words(await club.bob.type("card", name="Guards of the Citadel"))
    assert "Why not?" in words(await club.bob.type("why"))
    nations = {choice["value"] for choice in await club.bob.suggestions("diplomacy", "nation")}
    assert nations == {"rohan", "north", "dwarves"}
    await club.bob.type("move", die="Muster/Army", **{"from": "Edoras", "to": "Westemnet"})
    assert "westemnet" in club.state().figures["free"]

    await club.bob.type("undo")
    for person in (people["witch-king"], people["saruman"], people["gondor"]):
        assert "westemnet" in club.state().figures["free"]
        await person.press(club.latest("Allow"), "Allow")
    assert "westemnet" not in club.state().figures["free"]


async def test_a_coach_a_replay_and_a_spectator_see_no_teammates_hand(club, at_rohans_go):
    await club.begin_for_four()
    coach = club.person("Fay")
    await club.ann.type("coach name", coach=coach.member)
    for person in (club.bob, club.ann, coach):
        for command in ("hand", "replay"):
            shown = str([embed.to_dict() for embed in (await person.type(command)).embeds])
            assert ("Guards of the Citadel" in shown) == (person is club.bob)
    assert "Ann (Gondor) & Bob (Rohan) v Cat" in words(await coach.type("watch"))


def team_threads(club):
    """Each private thread's members, the oldest first."""
    names = {person.id: person.name for person in club.people}
    threads = [club.env.backend.channels[t.id] for t in club.lobby.threads if t.name.endswith(" only")]
    return [sorted(names[id] for id in thread.thread_members if id in names) for thread in threads]


async def test_teammates_share_one_private_thread(club):
    await club.begin_for_four()
    first, second = [(await person.type("game confer")).content for person in (club.ann, club.bob)]
    assert first == second and team_threads(club) == [["Ann", "Bob"]]
    assert not club.env.backend.channels[club.lobby.threads[-1].id].thread_metadata.invitable
    assert "not playing" in words(await club.person("Fay").type("game confer"))


@pytest.mark.parametrize("may_remove", [True, False])
async def test_the_thread_follows_a_substitute(club, may_remove):
    await club.begin_for_four()
    await club.ann.type("game confer")
    old, fay = club.lobby.threads[-1], club.person("Fay")
    if not may_remove:
        club.env.inject_error("DELETE", f"/channels/{old.id}/thread-members/*", status=403, code=50013)
    await moderator(club).type("mod substitute", player=club.bob.member, replacement=fay.member)
    assert team_threads(club) == [["Ann", "Bob"]] * (not may_remove) + [["Ann", "Fay"]]
    assert may_remove or "do not confer here" in old.history()[-1].content
    assert f"<#{club.lobby.threads[-1].id}>" in (await fay.type("game confer")).content
    assert not club.rows("SELECT * FROM outbox")


async def test_an_opponent_who_can_read_the_thread_is_named(club):
    dan = moderator(club)
    await club.ann.type("new wotr", side="gondor", rohan=club.bob.member, saruman=dan.member, level="easy")
    for guest in (club.bob, dan):
        await guest.press(club.latest("Accept", club.lobby), "Accept")
    await club.ann.type("game confer")
    assert "Dan (Saruman) can read it too" in club.lobby.threads[-1].history()[-1].content


async def test_without_the_permission_the_players_and_check_are_told(club):
    await club.begin_for_four()
    await hide(club, club.lobby, club.bot_user, "create_private_threads")
    assert "Create Private Threads" in words(await club.ann.type("game confer"))
    assert "Create Private Threads" in words(await moderator(club).type("check", club.lobby))
    assert not team_threads(club)


async def test_an_offer_to_mix_stands_out_at_the_teammates_go(club, at_rohans_go):
    await club.begin_for_four()
    assert "offers to mix" not in words(await club.bob.play())
    await club.ann.press(await club.ann.choose(await club.ann.play(), "mix:osgiliath"), "Confirm")
    offer = offered(await club.bob.play())["mix:osgiliath"]
    assert offer["placeholder"] == "Gondor offers to mix"
    assert {entry["label"]: entry["description"] for entry in offer["options"]} == {
        "1 · Agree to mix in Osgiliath": "Gondor would control 5R",
        "1 · Stay separate in Osgiliath": "Free Peoples 5R",
    }


async def test_a_mixed_armys_controller_is_asked_in_its_battle(club, monkeypatch):
    board, hands = "osgiliath:go2,ro3/north-ithilien:sa5", {"gondor": ["athelas"], "rohan": ["elven-rope"]}
    start_from(monkeypatch, seated(board, go="witch-king", politics=AT_WAR, hands=hands))
    await club.begin_for_four()
    attack = await club.cat.type("attack", die="army", **{"from": "North Ithilien", "to": "Osgiliath"})
    await club.cat.press(attack, "Confirm")
    assert "Rohan controls it" in club.post.content
    assert "Play a Combat card?" in words(club.bob.dms[-1]) and not club.ann.dms


async def test_with_the_preset_a_turn_begins_with_no_wait_for_cards(club, monkeypatch):
    start_from(monkeypatch, seated(BOARD, go="rohan", dice="E___/_______", hands={"rohan": ["athelas"]}))
    people = await club.begin_for_four()
    for person in people.values():
        await person.press(await person.type("orders"), "Turn on: Draw, and keep my cards")
    await club.bob.press(await club.bob.choose(await club.bob.play(), "event:skip"), "Confirm")
    assert [len(club.state().hands[seat].cards) for seat in people] == [1, 2, 1, 1]
    assert f"Waiting for <@{club.bob.id}> (Rohan) to take the Fellowship phase" in club.post.content


async def test_only_those_who_have_not_answered_are_reminded(club):
    people = await club.begin_for_four()
    await club.ann.press(await club.ann.choose(club.ann.dms[-1], "none"), "Confirm")
    heard = [len(person.dms) + club.pings(person) for person in people.values()]
    await club.wait(25 * HOUR)
    now = [len(person.dms) + club.pings(person) for person in people.values()]
    assert [after - before for before, after in zip(heard, now, strict=True)] == [0, 1, 1, 1]


async def test_a_substitute_takes_one_seat_with_its_hand_and_its_go(club, at_rohans_go):
    await club.begin_for_four()
    fay = club.person("Fay")
    await moderator(club).type("mod substitute", player=club.bob.member, replacement=fay.member)
    assert "Guards of the Citadel" in str([embed.to_dict() for embed in (await fay.type("hand")).embeds])
    await fay.type("move", die="Muster/Army", **{"from": "Edoras", "to": "Westemnet"})
    assert "westemnet" in club.state().figures["free"] and seating(club)["gondor"] == "Ann"


async def test_a_person_plays_a_game_for_three_with_the_computer_as_teammate(club):
    await club.ann.type("new wotr", players=3, side="saruman", level="easy")
    rng = Random(0)
    while (state := club.state()).turn == 1:
        assert WOTR.waiting(state) == ("saruman",)
        await by_presses(club.ann, await club.ann.play(), decide(state, "saruman", rng))
    told = club.told(club.cat)
    assert "Witch-king uses" in told and "Saruman uses" in told and "The Free Peoples use" in told
