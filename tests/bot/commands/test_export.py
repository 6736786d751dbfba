"""The animation of /game export and of `redarrow replay`, and the review in a game's last post."""

import asyncio
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

import rules
from bot import render, workers
from bot.commands import export
from bot.play import review
from bot.render import animation
from bot.store.records import HOUR, StoredMove
from rules import Refused
from tests.bot.autoplay import moderator, play_on, resign
from tests.bot.club import labels, words
from tests.bot.hosting.hosts import redarrow
from tests.bot.positions import at_war


@pytest.fixture
def in_a_thread(monkeypatch):
    """Starting the worker process costs seconds, and has tests of its own."""
    monkeypatch.setattr(workers, "HEAVY", workers.BackgroundWorker("heavy"))
    monkeypatch.setattr(workers, "stop_processes", lambda: asyncio.sleep(0))


def random_moves(game, count):
    rng, chance = Random(0), rules.Seeded(b"animation")
    outcome, moves = game.start({}, chance), []
    while len(moves) < count and not game.result(outcome.state):
        moves.append(animation.AnimatedMove(game.dumps(outcome.state), outcome.events))
        seat = game.waiting(outcome.state)[0]
        outcome = game.apply(outcome.state, seat, game.computer(outcome.state, seat, rng, "easy"), chance)
    return moves


@pytest.mark.parametrize("game_id", rules.GAMES)
def test_the_changes_of_each_frame_add_up_to_the_last_position(game_id):
    game = rules.load(game_id)
    moves = random_moves(game, 14)
    gif = Image.open(BytesIO(animation.animate(game_id, moves, "Over.")))
    first = gif.convert("RGB")
    gif.seek(gif.n_frames - 1)
    board = render.bare_board(game_id, game.open_view(game.loads(moves[-1].snapshot)), ())
    board = board.resize((gif.width, round(board.height * gif.width / board.width)))

    def distance(frame):
        return sum(ImageStat.Stat(ImageChops.difference(frame.crop((0, 0, *board.size)), board)).mean) / 3

    assert gif.n_frames > 1 and gif.convert("RGB") != first
    assert distance(gif.convert("RGB")) < 8


def test_an_animation_shrinks_to_fit_or_is_refused():
    moves = random_moves(rules.load("confrontation"), 6)
    full = len(animation.animate("confrontation", moves, "Over."))
    assert full / 5 < len(animation.animate("confrontation", moves, "Over.", full - 1)) < full
    with pytest.raises(Refused, match="does not fit in the 1 kB"):
        animation.animate("confrontation", moves[:1], "Over.", 1000)


async def test_the_export_and_the_command_give_the_same_animation(
    club, real_animation, in_a_thread, tmp_path, monkeypatch
):
    monkeypatch.setattr(export, "ANIMATIONS_AN_HOUR", 1)
    await club.begin(game="confrontation", side="fellowship")
    await play_on(club, 8)
    await moderator(club).type("mod rewind", move=6)
    await resign(club.ann)
    _, record, gif = (await club.cat.type("game export")).attachments
    (path := tmp_path / "record.json").write_bytes(await record.read())
    for name in ("game.gif", "game.webp"):
        written = redarrow("replay", path, "--output", tmp_path / name)
        assert written.exit_code == 0 and "Drawing" in written.output
    assert (tmp_path / "game.gif").read_bytes() == await gif.read()
    assert Image.open(tmp_path / "game.webp").n_frames == Image.open(tmp_path / "game.gif").n_frames
    assert "must end in .gif or .webp" in redarrow("replay", path, "-o", tmp_path / "game.mp4").output
    assert "not a game's record" in redarrow("replay", tmp_path / "game.gif").output

    again = await club.cat.type("game export")
    assert len(again.attachments) == 2 and "1 in the last hour, the limit" in again.content


def test_the_limits_on_animations_lapse():
    limits = export.AnimationLimits()
    for _ in range(export.ANIMATIONS_AN_HOUR):
        with limits.admit(1, 0), pytest.raises(Refused, match="another for you"), limits.admit(1, 0):
            pass
    with pytest.raises(Refused, match="last hour"), limits.admit(1, HOUR - 1):
        pass
    with limits.admit(1, HOUR):
        pass


@pytest.fixture
async def played(club, in_a_thread, monkeypatch):
    monkeypatch.setattr(review, "_RETRIES", 3)
    monkeypatch.setattr(review, "_recent", {})
    await club.begin(position=at_war())
    await play_on(club, 24)
    return club


async def test_the_last_post_gains_a_review_whose_buttons_open_the_replay(played):
    assert "Review" not in labels(await played.cat.type("replay"))
    await resign(played.ann)
    post = played.public()[-1]
    assert [file.filename for file in post.attachments] == [
        "game-1-log.txt",
        "game-1-record.json",
        "review.jpg",
    ]
    assert "Ann resigned" in post.content and "estimate" in words(post)
    *points, _ = labels(post)
    assert len(points) == 5 == words(post).count("→")
    step = await played.cat.press(post, points[2])
    third = (await review.review_of(played.env.bot.table_service, 1)).turning_points[2]
    assert f"Move {third.move} of" in step.embeds[0].title
    again = await played.cat.press(step, "Review")
    assert again.embeds[-1].description == post.embeds[-1].description

    await moderator(played).type("mod rewind", move=24)
    assert "has no review" in (await played.cat.press(step, "Review")).content


async def test_the_last_post_stands_whole_if_the_review_fails(played, monkeypatch, faults):
    monkeypatch.setattr(review, "review", lambda *_: 1 / 0)
    await resign(played.ann)
    post = played.public()[-1]
    assert "Ann resigned" in post.content and len(post.attachments) == 2
    assert "ZeroDivisionError" in faults.pop() and not played.rows("SELECT * FROM outbox")


async def test_the_review_follows_the_last_post_if_that_cannot_be_edited(played):
    played.env.inject_error("PATCH", f"/channels/{played.place.id}/messages/*", status=403, code=50013)
    await resign(played.ann)
    post, after = played.public()[-2:]
    assert len(post.attachments) == 2 and after.embeds[0].title == "Review"


class Throws:
    """Every die shows this number, and every draw is the largest Hunt tile."""

    def __init__(self, number):
        self.number = number

    def roll(self, count):
        return [self.number] * count

    def pick(self, ids):
        return "3" if "3" in ids else ids[0]


def review_of_one_action(line, seat, first_answer, chance):
    game = rules.load("wotr")
    state = game.from_position(line)
    move = StoredMove(
        table_id=1, number=1, epoch=1, seat=None, events=(), made_at=0, snapshot=game.dumps(state)
    )
    moves, answer = [move], first_answer
    while answer:
        state, events, _ = game.apply(state, seat, answer, chance)
        fields = {"seat": seat, "answers": ((seat, answer),), "events": events, "snapshot": game.dumps(state)}
        moves.append(StoredMove(table_id=1, number=len(moves) + 1, epoch=1, made_at=0, **fields))
        seat = game.waiting(state)[0]
        answer = game.question(state, seat).topic != "action" and game.computer(state, seat, Random(0))
    [point] = review.review("wotr", moves).turning_points
    return point


def test_a_turning_point_that_was_a_choice_says_what_was_chosen(monkeypatch):
    monkeypatch.setattr(
        rules.load("wotr"), "win_chance", lambda state, _: state.teams["shadow"].allocated / 10
    )
    allocating = at_war("????/???????").replace("A:S", "H")
    point = review_of_one_action(allocating, "shadow", ("3",), rules.Seeded(b"any"))
    assert not point.is_luck and point.words.startswith("Shadow puts 3 dice into the Hunt Box.")


def test_an_unlikely_hunt_is_luck_and_a_move_that_nobody_hunts_is_choice(monkeypatch):
    def plain_model(state, seat):
        ring = state.fellowship
        return 0.03 * ring.progress + 0.1 * (len(ring.companions) - ring.corruption)

    monkeypatch.setattr(rules.load("wotr"), "win_chance", plain_model)
    hunted = at_war(go="F")
    actions = rules.load("wotr").question(rules.load("wotr").from_position(hunted), "free").options
    move = next((option.id,) for option in actions if "fellowship" in option.id)
    assert review_of_one_action(hunted, "free", move, Throws(6)).is_luck
    assert not review_of_one_action(at_war("CMXE/CAXME___", go="F"), "free", move, Throws(6)).is_luck
