from random import Random

import pytest

from rules.kernel import Field, Form, Item, Refused, RulesError
from tests.rules.kernel.toy import Mark, form, menu


def no_lone_sam(picked):
    return "Sam needs food." if picked == ("sam",) else None


def test_a_menu_says_why_an_id_is_missing_and_lists_a_dozen_that_are_not():
    prompt = menu([f"o{n}" for n in range(15)], excuse={"up": "Too high."}.get)
    assert prompt.objection(("up",)).startswith("Too high. You can choose: O0; ")
    assert prompt.objection(("down",)).endswith("O11; and 3 more.")
    assert (prompt.objection(("o14",)), prompt.describe(("o14",)), len(list(prompt.answers()))) == (
        None,
        "O14",
        15,
    )


@pytest.mark.parametrize(("terms", "count"), [({}, 12), ({"check": no_lone_sam}, 11), ({"total": 2}, 4)])
def test_a_form_lists_samples_and_accepts_the_same_answers(terms, count):
    prompt, rng = form(**terms), Random(1)
    answers = list(prompt.answers())
    assert len(answers) == len(set(answers)) == count
    assert {prompt.sample(rng) for _ in range(200)} == set(answers)
    assert {answer for answer in form().answers() if not prompt.objection(answer)} == set(answers)


def test_a_form_takes_its_items_in_any_order():
    picked = ("sam", "apple", "pear", "apple")
    assert form().steps(picked) == [Mark("apple"), Mark("apple"), Mark("pear"), Mark("sam")]
    assert (form().describe(picked), form().describe(())) == ("2 apples, 1 pear, Sam", "None")


@pytest.mark.parametrize(
    ("terms", "picked", "reason"),
    [
        ({}, ("pear", "pear"), "^That is more than there is to choose from: 2 apples, 1 pear, Sam."),
        ({"excuse": {"plum": "Not ripe."}.get}, ("plum",), "^Not ripe. That is more"),
        ({"total": 2}, ("pear",), "exactly 2, not 1"),
        ({"total": 2}, (), "exactly 2[.]$"),
        ({"check": no_lone_sam}, ("sam",), "Sam needs food."),
    ],
)
def test_a_form_refuses_with_the_reason(terms, picked, reason):
    with pytest.raises(Refused, match=reason):
        form(**terms).steps(picked)


def test_a_form_with_one_rare_answer_still_finds_it():
    prompt = form(check=lambda picked: None if picked == ("pear",) else "No.", suggested=("sam",))
    assert {prompt.sample(Random(seed)) for seed in range(30)} == {prompt.only_answer()} == {("pear",)}


def test_a_form_with_no_answer_is_a_fault():
    with pytest.raises(RulesError, match="no legal answer"):
        form(total=5).only_answer()


@pytest.mark.parametrize("count", [0, 5])
def test_a_form_has_one_to_four_fields(count):
    with pytest.raises(RulesError, match=f"{count} fields"):
        Form("pack", "Pack what?", [Field("f", "F", (Item("a", "A"),))] * count, list)
