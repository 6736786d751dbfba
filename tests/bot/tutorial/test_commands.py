"""The tutorial through Discord: the real panel, wrong moves, saved progress and the game at its end."""

import sqlite3
from contextlib import closing

import pytest

from bot import render
from bot.tutorial import positions
from bot.tutorial.lessons import all_lessons, lessons_of
from tests.bot.club import labels, words
from tests.bot.panel import confirm, draft


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    for name in ("whole", "battle"):
        monkeypatch.setattr(render, name, lambda *scene: None)


async def take(person, panel, lesson):
    """Make each move with the panel's own controls. Returns the last result."""
    for number, exercise in enumerate(lesson.exercises):
        panel = await person.press(panel, "Next") if number else panel
        assert exercise.text in words(panel) and exercise.task in words(panel)
        move = positions.position_before(lesson.id, (0,) * number).drafted(exercise.right[0]).complete
        panel = await draft(person, panel, [(given.prompt, given.answer) for given in move.given])
        assert "Not that" not in words(panel)
        panel = await confirm(person, panel)
        assert exercise.result in words(panel)
    return panel


async def test_the_whole_course_leaves_no_game_behind_and_ends_in_one_against_the_easy_computer(club):
    ann, course = club.ann, lessons_of("wotr")
    panel = await ann.press(await ann.type("tutorial"), "Start")
    for lesson in course:
        panel = await ann.press(panel, f"Next lesson: {lesson.title}") if lesson != course[0] else panel
        panel = await take(ann, panel, lesson)

    assert words(await ann.type("tutorial")).count("✅") == len(course)
    assert not club.rows("SELECT 1 FROM tables UNION SELECT 1 FROM outbox") and not club.public()

    assert "Game 1 has begun" in words(await ann.press(panel, "Play the easy computer"))
    assert club.rows("SELECT game, level, rated FROM tables") == [("wotr", "easy", 0)]
    assert club.rows("SELECT seat, computer FROM players ORDER BY place") == [("free", 0), ("shadow", 1)]


@pytest.mark.parametrize("game", ["confrontation", "arnor", "skirmish"])
async def test_each_other_game_has_a_lesson_that_leads_to_a_game(club, game):
    panel = await take(club.ann, await club.ann.type("tutorial", lesson=game), all_lessons()[game])
    await club.ann.press(panel, "Play the easy computer")
    assert club.rows("SELECT game, status FROM tables") == [(game, "live")]


async def test_a_wrong_move_gets_its_reason_and_another_try(club):
    ann = club.ann
    panel = await ann.choose(await ann.type("tutorial", lesson="dice"), "character:fellowship")
    assert "Not that. Your hand is empty" in words(panel)
    panel = await ann.choose(panel, "event:draw>character")
    assert "This time take a Strategy card" in words(panel) and "Confirm" not in labels(panel)

    panel = await ann.choose(panel, "event:draw>strategy")
    assert "Not that" not in words(panel)
    assert "You drew Imrahil" in words(await confirm(ann, panel))


async def test_half_a_move_cannot_be_confirmed_and_is_kept(club):
    ann = club.ann
    panel = await ann.pick(await ann.type("tutorial", lesson="armies"), "Fords of Isen")
    panel = await confirm(ann, await ann.choose(panel, "helms-deep"))
    assert "stopping now wastes half of it" in words(panel) and "to Helm's Deep" in words(panel)


async def test_a_right_move_takes_nothing_more(club):
    ann = club.ann
    panel = await confirm(ann, await ann.press(await ann.type("tutorial", lesson="winning"), "Show me"))
    panel = await ann.press(await ann.press(panel, "Next"), "Show me")
    panel = await ann.pick(panel, "Edoras")
    assert "Nothing more is needed" in words(panel) and "Press **Confirm**" in words(panel)


async def test_a_half_made_move_and_its_controls_outlive_a_restart(club):
    ann = club.ann
    panel = await confirm(ann, await ann.press(await ann.type("tutorial", lesson="winning"), "Show me"))
    panel = await ann.press(await ann.press(panel, "Next"), "Show me")
    await club.restart()

    resumed = await ann.press(await ann.type("tutorial"), "Continue")
    assert "2 of 2" in resumed.content and "to Dol Amroth" in words(resumed)
    assert "Shadow wins" in words(await confirm(ann, panel))
    assert "Start" in labels(await club.bob.type("tutorial"))


async def test_a_press_on_an_old_message_changes_nothing(club):
    ann = club.ann
    old = await ann.press(await ann.type("tutorial", lesson="winning"), "Show me")
    panel = await confirm(ann, await ann.type("tutorial", lesson="winning"))
    await ann.press(await ann.press(panel, "Next"), "Show me")
    shown = await confirm(ann, old)
    assert "2 of 2" in shown.content and "Confirm" in labels(shown)


@pytest.mark.parametrize(
    "saved", ["{", '{"moves": [7]}', '{"moves": [0, 0, 0]}', '{"draft": {"answers": [["x"]]}}']
)
async def test_progress_that_no_longer_fits_starts_the_lesson_again(club, saved):
    await club.ann.type("tutorial", lesson="winning")
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute("UPDATE lesson_progress SET progress = ?", [saved])
    assert "1 of 2" in (await club.ann.type("tutorial", lesson="winning")).content


async def test_help_leads_to_the_tutorial_and_forget_deletes_its_progress(club):
    await club.ann.press(await club.ann.press(await club.ann.type("help"), "Tutorial"), "Start")
    assert club.rows("SELECT user_id, lesson FROM lesson_progress") == [(club.ann.id, "winning")]
    await club.ann.type("forget me", confirm=True)
    assert not club.rows("SELECT * FROM lesson_progress")
