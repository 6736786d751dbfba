"""/replay, and playing on from it."""

import re
from random import Random

import msgspec
import pytest

import rules
from bot.play import dice
from rules.wotr.components.card_catalog import CARDS
from tests.bot.autoplay import moderator, play_on, redeal_the_past, resign
from tests.bot.club import controls, labels, selects, words
from tests.bot.hosting.hosts import redarrow
from tests.bot.positions import at_war

GAMES = {
    "wotr": {},
    "confrontation": {"side": "fellowship"},
    "skirmish": {"side": "west"},
    "arnor": {"side": "angmar", "players": 2},
}


def where(step):
    """The turn and the move."""
    return tuple(map(int, re.findall(r"\d+", step.embeds[0].title)[:2]))


def is_enabled(message, label):
    return not next(control for control in controls(message) if control.get("label") == label).get("disabled")


def hands(step):
    return {f.name.removeprefix("🔒 "): f.value for embed in step.embeds for f in embed.fields}


async def seen(message):
    return words(message), hands(message), [await file.read() for file in message.attachments]


async def test_it_steps_by_move_and_by_turn_past_what_was_taken_back(club):
    await club.begin()
    await play_on(club, 5)
    [(seat,)] = club.rows("SELECT seat FROM moves WHERE number = 6")
    asker, other = (club.ann, club.bob) if seat == "free" else (club.bob, club.ann)
    await asker.type("undo")
    await other.press(club.latest("Allow"), "Allow")
    await play_on(club, to_turn=2)
    second_turn = club.moves
    await play_on(club, 2)
    await resign(club.ann)
    await club.sweep_after(30)
    assert club.rows("SELECT count(*) FROM move_blocks") != [(0,)]

    step = await club.cat.press(club.latest("Replay"), "Replay")
    assert where(step) == (1, 1) and not is_enabled(step, "← Move") and step.attachments
    step = await club.cat.press(await club.cat.type("replay", move=5), "Move →")
    assert where(step) == (1, 8)
    step = await club.cat.press(step, "← Move")
    assert where(step) == (1, 5)
    visited = []
    for label in ("Turn »", "Move →", "« Turn", "« Turn", "End"):
        visited.append(where(step := await club.cat.press(step, label)))
    assert visited == [(2, second_turn), (2, second_turn + 1), (2, second_turn), (1, 1), (2, second_turn + 2)]
    assert "Ann resigned" in words(step) and not is_enabled(step, "Move →")
    assert where(await club.cat.type("replay", turn=2)) == (2, second_turn)
    assert "only reached turn 2" in (await club.cat.type("replay", turn=3)).content
    assert "only reached move" in (await club.cat.type("replay", move=999)).content


async def test_hands_draws_and_discards_are_named_only_once_the_game_is_over(club):
    full = "SC01,SC02,SC03,SC05,SS19,SS20"
    await club.begin(position=at_war(dice="-/-", shadow_hand=full).replace("A:S", "R"))
    drawn = set(club.state().hands["shadow"].cards)
    await play_on(club, 1)
    shadow = club.state().hands["shadow"]
    assert len(drawn) == 8 and len(shadow.buried) == 2

    async def told(person):
        steps = [await person.type("replay", move=move) for move in (1, 2)]
        return "\n".join(words(step) for step in steps), hands(steps[-1])

    for person, own in ((club.cat, []), (club.ann, ["Free Peoples"])):
        story, held = await told(person)
        assert not any(CARDS[card].title in story for card in drawn) and list(held) == own
    await resign(club.bob)
    story, held = await told(club.cat)
    assert story.count("🔒 Shadow drew") == story.count("🔒 Free Peoples drew") == 2
    assert all(CARDS[card].title in story.partition("Shadow discarded")[2] for card in shadow.buried)
    assert all(CARDS[card].title in held["Shadow"] for card in shadow.cards) and held["Free Peoples"]


@pytest.mark.parametrize("game_id", ["wotr", "confrontation", "skirmish"])
async def test_a_redeal_changes_nothing_that_a_spectator_gets_of_a_live_game(club, game_id, monkeypatch):
    await club.begin(game=game_id, **GAMES[game_id])
    thread = club.place
    await play_on(club, 5)
    monkeypatch.setattr(dice, "new_secret", lambda: bytes(32))

    async def everything():
        steps = [await club.cat.type("replay", thread, move=move) for move in (1, 3, 6)]
        found = [await seen(message) for message in (*steps, await club.cat.type("odds", thread))]
        found.append(words(await club.cat.type("watch", club.lobby)))
        await club.cat.press(await club.cat.press(steps[-1], "Play on from here"), "Myself")
        [(practice, options)] = club.rows("SELECT max(id), options FROM tables")
        await club.cat.type("game cancel", table=str(practice))
        return found, options, club.state(practice)

    before = await everything()
    assert redeal_the_past(club)
    assert await everything() == before


@pytest.mark.parametrize("options", [{}, {"players": 4}])
def test_no_waiting_step_of_war_of_the_ring_names_a_hidden_card(options):
    """No view shows the steps, but a practice game's record publishes them."""
    game, rng, chance = rules.load("wotr"), Random(0), rules.Seeded(b"steps")
    state = game.start(options, chance).state
    while not game.result(state):
        left = {card for hand in state.hands.values() for card in (*hand.cards, *hand.buried)}
        for deal in range(8):  # One deal may name the true card by chance.
            steps = game.redeal(state, None, Random(deal)).stack if left else []
            left &= set(re.findall(r"[\w-]+", msgspec.json.encode(steps).decode()))
        assert not left, state.stack
        seat = game.waiting(state)[0]
        state = game.apply(state, seat, game.question(state, seat).sample(rng), chance).state


async def test_a_redeal_of_the_opponents_cards_changes_nothing_in_a_players_replay(club):
    await club.begin()
    await play_on(club, 3)
    before = [await seen(await club.ann.type("replay", move=move)) for move in (1, 4)]
    assert redeal_the_past(club, "free")
    assert [await seen(await club.ann.type("replay", move=move)) for move in (1, 4)] == before


@pytest.mark.parametrize("game_id", GAMES)
async def test_playing_on_starts_from_that_position_and_its_record_verifies(club, game_id, tmp_path):
    await club.begin(game=game_id, **GAMES[game_id])
    await play_on(club, 3)
    position, seat = club.state(), rules.load(game_id).seats(club.state())[-1]
    await play_on(club, 2)
    await resign(club.ann)
    choice = await club.cat.press(await club.cat.type("replay", move=4), "Play on from here")
    choice = await club.cat.select(choice, selects(choice)[0], [seat])
    friends = next(control for control in controls(choice) if control["custom_id"].endswith(":friend"))
    assert "Game 2 is open" in (await club.cat.select(choice, friends, [club.bob.member])).content
    await club.bob.press(club.latest("Accept", club.lobby), "Accept")

    assert club.state(2) == position and len(club.lobby.threads) == 2
    assert club.rows("SELECT seat FROM players WHERE table_id = 2 AND user_id = ?", club.cat.id) == [(seat,)]
    assert club.rows("SELECT practice, rated FROM tables WHERE id = 2") == [(1, 0)]
    assert club.rows("SELECT count(DISTINCT secret) FROM epochs") == [(2,)]
    await play_on(club, 2, table=2)
    await resign(club.cat)
    (record := tmp_path / "record.json").write_bytes(await club.latest("Replay").attachments[1].read())
    checked = redarrow("verify", record, "--strict")
    assert checked.exit_code == 0 and "moves replay. They" in checked.output, checked.output


async def test_the_computer_plays_on_when_it_is_next(game):
    await resign(game.bob)
    choice = await game.ann.press(await game.ann.type("replay"), "Play on from here")
    assert "Game 2 has begun" in (await game.ann.press(choice, "The computer")).content
    assert game.rows("SELECT seat FROM moves WHERE table_id = 2 AND number = 2") == [("shadow",)]


async def test_nobody_plays_on_from_a_live_rated_game_even_once_it_has_been_reopened(club):
    await club.begin(rated=True)
    await play_on(club, 2)
    assert not is_enabled(await club.cat.type("replay"), "Play on from here")
    await resign(club.bob)
    step = await club.cat.type("replay")
    assert hands(step) and "Review" not in labels(step)
    await moderator(club).type("mod rewind", move=2)
    assert "until it has ended" in (await club.cat.press(step, "Play on from here")).content
    assert not hands(await club.cat.press(step, "Move →"))
    assert club.rows("SELECT count(*) FROM tables") == [(1,)]
