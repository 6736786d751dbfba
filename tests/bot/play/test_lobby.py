"""Invitations, bidding, endings, and finding one's games."""

import hashlib
import hmac
import json
import re
from dataclasses import replace

import discord
import pytest

import rules
from bot import games
from bot.app import PERMISSIONS
from bot.messages import bidding
from bot.play import lobby
from tests.bot.club import controls, labels, selects, words
from tests.bot.invitations import bid
from tests.bot.positions import at_war

WOTR = rules.load("wotr")


async def test_an_accepted_invitation_opens_a_thread_with_the_map(club):
    await club.begin()

    [invitation], [thread] = club.public(club.lobby), club.lobby.threads
    assert not invitation.components
    assert thread.name == "War of the Ring, game 1: Ann v Bob"
    assert labels(club.post) == ["Play", "My hand", "Look up"]
    assert club.post.attachments[0].filename == "map.jpg"
    assert f"Waiting for <@{club.ann.id}> (Free Peoples)" in club.post.content
    assert club.pings(club.bob, club.lobby) == 1
    assert "You drew" in words(club.bob.dms[-1])
    assert "You drew" not in words(club.post)


async def test_only_the_invited_may_accept_and_only_once(club):
    await club.ann.type("game new", opponent=club.bob.member)
    invitation = club.latest("Accept")

    assert "is for Bob" in (await club.cat.press(invitation, "Accept")).content
    assert "Only the host" in (await club.cat.press(invitation, "Decline")).content
    assert "already in this game" in (await club.ann.press(invitation, "Accept")).content
    assert "Bob declined" in (await club.bob.press(invitation, "Decline")).content
    assert not club.public()[0].components
    assert not club.lobby.threads


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"position": "wpn1 base-2e nonsense"}, "position|line"),
        ({"bid": True, "tokens": "2"}, "not both"),
        ({"tokens_for": "free"}, "how many"),
        ({"position": at_war(), "tokens": "2"}, "takes no"),
    ],
)
async def test_bad_options_are_refused_before_anything_is_posted(club, options, reason):
    assert re.search(reason, (await club.ann.type("game new", **options)).content)
    assert not club.public()
    assert not club.rows("SELECT * FROM tables")


async def test_nobody_takes_two_places_of_three_or_invites_too_many(club):
    twice = await club.ann.type("new arnor", opponent=club.ann.member, opponent2=club.bob.member)
    assert "two places" in twice.content
    for _ in range(lobby.MOST_INVITATIONS):
        await club.ann.type("game new")

    assert "the limit" in (await club.ann.type("game new")).content
    assert "withdrew" in (await club.ann.type("game cancel", table="3")).content
    assert "is open" in (await club.ann.type("game new")).content


async def test_a_name_stays_text(club):
    from_elsewhere = club.guild.add_member(
        club.env.create_user("**x** [a](http://b.c) @everyone discord.gg/x")
    )
    await from_elsewhere.slash(club.lobby, "game new", side="free")

    content = club.latest("Accept").content
    assert r"\*\*x\*\* \[a](http\://b.c) @" + "\u200beveryone discord\\.gg/x" in content


async def test_a_handicap_is_announced_and_dealt(club):
    await club.begin(tokens="2")

    assert "Action Tokens for Free Peoples: 2." in club.public(club.lobby)[0].content
    assert len(WOTR.view(club.state(), None).players["free"].tokens) == 2


async def test_a_bid_counts_only_once_it_is_confirmed(club):
    await club.begin(side="shadow", bid=True)
    opening = club.public()[-1]
    first = next(person for person in (club.ann, club.bob) if f"<@{person.id}>" in opening.content)
    panel = await first.pick(await first.press(opening, "Play"), "Give unlimited to play Shadow")
    panel = await first.press(panel, "Back")

    assert selects(panel)[0]["options"][0]["label"] == "Give 0 to play Shadow"
    assert (club.public()[-1].id, club.rows("SELECT status FROM tables")) == (opening.id, [("bidding",)])


async def test_a_menu_of_bids_that_the_first_release_left_in_the_thread_is_confirmed_in_private(club):
    await club.begin(side="shadow", bid=True)
    async with club.env.bot.table_service.reading(1) as txn:
        bidder = txn.table.players[txn.table.auction.bidders[0]]
    old = await club.public()[-1].channel.send(**bidding.panel(txn.table, bidder).to_send())
    first = club.ann if bidder.user_id == club.ann.id else club.bob

    panel = await first.pick(old, "Give 3 to play Shadow")
    assert panel.ephemeral and selects(club.public()[-1])
    await first.press(panel, "Confirm")
    assert "bids **3**" in club.public()[-1].content


async def test_bidding_settles_sides_and_tokens_across_a_restart(club):
    await club.begin(side="shadow", bid=True)
    opening = club.public()[-1]
    first, second = sorted((club.ann, club.bob), key=lambda person: f"<@{person.id}>" not in opening.content)

    assert not selects(await second.press(opening, "Play"))
    spare = await first.press(opening, "Play")
    await bid(first, opening, "Give 1 to play Shadow")
    await club.restart()
    assert selects(await second.press(opening, "Play"))[0]["options"][0]["label"] == "Give 2 to play Shadow"
    await bid(second, club.public()[-1], "Give 4 to play Shadow")
    stale = await first.pick(spare, "Give 5 to play Shadow")
    assert "out of date" in stale.content and not controls(stale)
    panel = await first.press(club.public()[-1], "Play")
    await first.press(await first.press(panel, f"No: let {second.name} play Shadow"), "Confirm")

    assert not any(selects(message) for message in club.public())
    assert dict(club.rows("SELECT seat, user_id FROM players")) == {"shadow": second.id, "free": first.id}
    assert len(WOTR.view(club.state(), None).players["free"].tokens) == 4
    assert f"{second.name} won Shadow with a bid of 4" in club.public(club.lobby)[0].content


async def test_the_top_bid_ends_the_bidding(club):
    await club.begin(side="shadow", bid=True)
    opening = club.public()[-1]
    first = next(person for person in (club.ann, club.bob) if f"<@{person.id}>" in opening.content)
    await bid(first, opening, "Give unlimited to play Shadow")

    assert WOTR.view(club.state(), None).players["free"].endless_tokens


async def test_a_position_is_never_shown_until_the_game_is_over(club):
    await club.begin(position=at_war())
    assert "a practice game" in club.public(club.lobby)[0].content
    assert "shows every hand" in (await club.ann.type("game export")).content
    await club.ann.type("game status")
    for channel in (club.lobby, club.place):
        assert "SC05" not in "".join(map(words, channel.history()))

    await club.ann.press(await club.ann.type("game resign"), "Resign")
    *_, file = (await club.cat.type("game export")).attachments

    assert (await file.read()).decode().splitlines() == [WOTR.to_position(WOTR.from_position(at_war()))]


async def test_resigning_is_confirmed_and_opens_the_dice(club):
    await club.begin()
    seal = re.search("`(.*)`", club.public(club.lobby)[0].content)[1]
    question = await club.ann.type("game resign")
    assert "to Bob (Shadow)?" in question.content
    await club.ann.press(question, "Play on")
    assert not club.rows("SELECT * FROM results")
    await club.ann.press(await club.ann.type("game resign"), "Resign")

    ending = club.public()[-1].content
    secret, _, acceptances, _ = re.findall("`(.*?)`", ending)
    assert "Ann resigned. Bob wins." in ending
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal
    assert len(set(acceptances.split(","))) == 2
    chance = rules.Seeded(hmac.digest(bytes.fromhex(secret), acceptances.encode(), "sha256"))
    assert WOTR.start({}, chance).state == club.state()
    drawn = {json.loads(row[0])[0] for row in club.rows("SELECT drawn FROM draws")}
    assert drawn == {card for side in ("free", "shadow") for card in WOTR.view(club.state(), side).hand}
    assert club.rows("SELECT winners, how FROM results") == [('["shadow"]', "resignation")]
    assert "resigned" in words(await club.ann.play())


async def test_cancelling_a_game_needs_everyone_and_lapses_at_a_move(club):
    await club.begin(position=at_war())
    await club.ann.type("game cancel")
    request = club.latest("Agree to cancel")
    assert "already asked" in (await club.ann.press(request, "Agree to cancel")).content
    await club.bob.type("diplomacy", nation="isengard", die="muster")
    assert "lapsed" in (await club.bob.press(request, "Agree to cancel")).content

    await club.ann.type("game cancel")
    await club.bob.press(club.latest("Agree to cancel"), "Agree to cancel")

    assert club.rows("SELECT status FROM tables") == [("cancelled",)]
    assert not club.rows("SELECT * FROM results")


async def test_a_command_means_the_named_game_or_the_threads_or_the_only_one(club):
    await club.begin(position=at_war())
    assert "game 1" in (await club.ann.type("hand", club.lobby)).content
    await club.begin()
    first, second = club.lobby.threads

    assert "Which game do you mean?" in (await club.ann.type("hand", club.lobby)).content
    assert "game 1" in (await club.ann.type("hand", first)).content
    assert "game 1" in (await club.ann.type("hand", second, table="1")).content
    assert "game 2" in (await club.ann.user.slash("hand", table="2")).response.content
    assert re.findall(r"game (\d)", words(await club.bob.type("game list"))) == ["1", "2"]
    assert [choice["value"] for choice in await club.ann.suggestions("hand", "table")] == ["2", "1"]


async def test_another_server_cannot_see_a_game(club):
    await club.begin()
    elsewhere = club.env.create_guild("elsewhere")
    stranger = elsewhere.add_member(club.cat.user)
    reply = await stranger.slash(elsewhere.create_text_channel("hall"), "game status", table="1")

    assert "no game 1 that you can see" in reply.response.content


async def test_commands_are_synced_only_when_they_change(club):
    await club.restart()

    assert sum(request.method == "PUT" for request in club.env.http_requests) == 1
    assert PERMISSIONS == 377957239808


async def test_a_match_swaps_sides_and_adds_up_the_points(club, monkeypatch):
    entry = games.GAMES["wotr"]
    monkeypatch.setitem(
        games.GAMES, "wotr", replace(entry, terms=lambda asked: entry.terms(asked)._replace(match=True))
    )
    await club.begin()
    await club.ann.press(await club.ann.type("game resign"), "Resign")
    first, second = club.lobby.threads
    assert "stands at Ann 0, Bob 1" in club.public(first)[-1].content
    assert f"<@{club.ann.id}> (Shadow)" in club.post.content

    await club.bob.press(await club.bob.type("game resign"), "Resign")
    assert "The match is drawn: Ann 1, Bob 1." in club.public(second)[-1].content
    assert len(set(club.rows("SELECT secret FROM epochs"))) == 2


async def test_every_command_fits_discords_8000_characters(club):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, part.get("options", []) + part.get("choices", [])))

    [commands] = [request.json for request in club.env.http_requests if request.method == "PUT"]
    assert max(map(size, commands)) <= 8000


async def test_a_match_counts_a_corrected_first_game(club):
    manager = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    await club.begin(game="confrontation", side="fellowship", match=True)
    await club.ann.press(await club.ann.type("game resign"), "Resign")
    first, second = club.lobby.threads
    await club.person("Dan", roles=[manager]).type("mod award", first, winner=club.ann.member)
    await club.bob.press(await club.bob.type("game resign"), "Resign")

    assert re.search(r"Ann wins the match: Ann \d+, Bob 0", club.public(second)[-1].content)


async def test_an_invitation_to_answer_is_listed_first(club):
    await club.bob.type("game new", opponent=club.ann.member)
    await club.ann.type("game new")
    listing = words(await club.ann.type("game list"))

    assert listing.index("game 1") < listing.index("Your go") < listing.index("game 2")


async def test_a_game_moved_to_a_private_thread_is_private(game):
    made = await game.env.bot.get_channel(game.lobby.id).create_thread(name="nook")
    for player in (game.ann, game.bob):
        await made.add_user(discord.Object(player.id))
    await game.env.settle()
    await game.ann.type("game here", next(t for t in game.lobby.threads if t.id == made.id))

    assert "no game 1 that you can see" in (await game.cat.type("log", game.lobby, table="1")).content
