"""Every lesson is played on the real rules, by each of its right moves, and says only what happens."""

from itertools import islice, product

import pytest

from bot import render
from bot.games import GAMES
from bot.tutorial import positions
from bot.tutorial.lessons import all_lessons, lessons_of

LESSONS = all_lessons()

TOLD = {
    "winning": ["Corruption rises from 9 to 11|The Free Peoples win", "holds 10 Victory points|Shadow wins"],
    "dice": [
        "use an Event die|You drew Imrahil",
        "use a Muster die|1 Gondor Elite",
        "pass|to North Ithilien",
    ],
    "armies": ["to Helm's Deep|to Westemnet", "1 Gondor Elite in Minas Tirith"],
    "politics": ["still passive|now active, 1 step", "Rohan: now At War"],
    "battle": [
        "roll 4 6|Valour +1|re-roll 5 2|Shadow scores 1 hit",
        "Elite becomes|battle is over",
        "retake Folde",
    ],
    "siege": ["under siege", "6 5 5 2 3, hits on 6: 1 hit", "lose 1 Rohan Leader|holds 2 Victory points"],
    "fellowship": ["Progress 2|succeeds on 6: the Hunt fails|Turn 4", "to Lórien|falls from 1 to 0"],
    "hunt": ["Eye", "2 5 3, succeeds on 5+|1 with Reveal", "rises from 0 to 1|is revealed", "Hidden again"],
    "mordor": ["enters Mordor", "tile drawn is 3", "absorbs 3|step 1"],
    "confrontation": [
        "to Caradhras",
        "instantly defeats the Orcs",
        "defends with strength 3",
        "Rider is defeated",
    ],
    "arnor": [
        "500 of Rhudaur’s 1,000 in Trollshaws",
        "500 in Angmar",
        "controls Ettenmoors",
        "controls Trollshaws",
    ],
    "skirmish": ["W1 advance on S1|S1 advance on W1", "archers shoot|W1 into S1|S1 shield orcs rout"],
}
"""For each exercise, what the rules must tell for its `result` to be true."""


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_right_move_leads_to_what_the_lesson_says(lesson):
    for moves in product(*(range(len(exercise.right)) for exercise in lesson.exercises)):
        for number, (exercise, facts) in enumerate(zip(lesson.exercises, TOLD[lesson.id], strict=True)):
            before = positions.position_before(lesson.id, moves[:number])
            after = positions.position_after(lesson.id, moves[: number + 1])
            told = "\n".join(event.text for event in after.events[len(before.events) :])
            assert all(fact in told for fact in facts.split("|")), told
            assert before.drafted(exercise.right[moves[number]]).complete


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_fits_a_phone_and_pictures_real_places(lesson):
    assert len(lesson.id) <= 16, "It is part of each control's id."
    for exercise in lesson.exercises:
        assert max(len(exercise.text), len(exercise.result)) < 330 and len(exercise.task) < 110
        assert {*exercise.show} <= {*render.places(lesson.game)}


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_reason_is_for_a_wrong_answer_that_can_be_given(lesson):
    for number, exercise in enumerate(lesson.exercises):
        position = positions.position_before(lesson.id, (0,) * number)
        right, move = positions.right_moves(exercise, position), position.answers_of(exercise.right[0])
        reasons = set()
        for length in range(len(move)):
            preview = position.drafted_answers(move[:length]).continued()
            for answer in islice(preview.prompt.answers(), 30):
                if mistake := positions.first_mistake(preview.after(answer), right):
                    reasons.add(positions.reason_against(exercise, mistake))
        assert reasons == {exercise.why, *exercise.wrong.values()}


def test_every_game_has_a_lesson():
    assert all(lessons_of(game) for game in GAMES)
