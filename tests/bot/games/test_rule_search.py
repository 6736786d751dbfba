"""/rule answers plain questions. `pytest -s` prints how many of each set have a right rule first."""

import tomllib
from pathlib import Path

import pytest

from bot.games import GAMES, reference
from bot.games.rule_search import WORDS
from tests.bot.club import selects, words

QUESTIONS = tomllib.loads(Path(__file__).with_name("rule_questions.toml").read_text("utf-8"))


def found(query, games=("wotr",)):
    return [page.id for page in reference.find_rules(query, games)]


@pytest.mark.parametrize("games", [["wotr"], list(GAMES)], ids=["in a game", "with no game"])
@pytest.mark.parametrize(("name", "least"), [("tuning", 32), ("held_out", 7)])
def test_beginners_questions_have_a_right_rule_first(name, least, games):
    answers = [(found(question, games), right) for question, right in QUESTIONS[name].items()]
    first, near = (sum(bool({*ids[:most]} & {*right}) for ids, right in answers) for most in (1, 4))
    print(f"{name}: of {len(answers)}, {first} have a right rule first, and {near} in the first four")
    assert first >= least


def test_every_heading_and_right_answer_is_of_a_real_rule():
    right = {id for questions in QUESTIONS.values() for ids in questions.values() for id in ids}
    assert {*WORDS.headings, *right} <= reference.rule_texts(list(GAMES)).keys()


@pytest.mark.parametrize(
    "typed", ["sortie", "SORTIES?", "sorti", "sortei", "sally", 'sortie" OR *', "-sortie:"]
)
def test_a_word_is_found_however_it_is_typed(typed):
    assert found(typed)[0] in ("SIEGE-9", "SIEGE-10")


@pytest.mark.parametrize(
    ("game", "section"), [("confrontation", "CF-7."), ("arnor", "AR-9."), ("skirmish", "SK-11.")]
)
def test_each_game_says_how_it_is_won(game, section):
    assert found("how do I win", [game])[0].startswith(section)


async def test_the_ways_to_win_come_together_and_the_next_best_can_be_opened(club):
    reply = await club.ann.type("rule", query="how do I win")
    assert {embed.title[:5] for embed in reply.embeds} == {"VIC-1", "VIC-2", "VIC-3", "VIC-4"}
    assert reply.embeds[-1].footer.text == "FP is the Free Peoples. Phase 6 is the end of a turn."

    [more] = selects(reply)
    wanted = more["options"][0]["value"]
    [opened] = (await club.ann.select(reply, more, [wanted])).embeds
    assert opened.title.startswith(f"{wanted} · ")


async def test_suggestions_follow_an_id_or_lead_with_the_question_itself(club):
    async def first_two(typed):
        return [choice["value"] for choice in await club.ann.suggestions("rule", "query", typed)][:2]

    assert await first_two("move-") == ["MOVE-1", "MOVE-2"]
    assert await first_two("how many cards can I hol") == ["how many cards can I hol", "CARD-2"]


async def test_a_question_with_no_words_is_refused(club):
    assert "No rule" in words(await club.ann.type("rule", query="???"))
