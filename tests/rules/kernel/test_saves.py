from random import Random

import pytest

from rules.kernel import Because, Do, Seeded, UnreadableSave
from rules.kernel.saves import saved_steps
from tests.rules.kernel.toy import Choose, Mark, toy

GAME = toy()
STATE = GAME.start({"steps": [Mark("é"), Choose(), Because("Why"), Mark("b"), Choose()]}, Seeded(b"")).state
SAVE = GAME.dumps(STATE)


def test_a_save_loads_equal_and_plays_on_the_same():
    loaded = toy().loads(SAVE)
    assert loaded == STATE and GAME.dumps(loaded) == SAVE
    one, other = (GAME.apply(state, "north", ("left",), Seeded(b"")) for state in (STATE, loaded))
    assert one == other and one.state.marks == ("é", "left", "b")


@pytest.mark.parametrize(
    ("game", "reason"), [(toy("other"), "of 'toy', not of 'other'"), (toy(format=2), "format 1")]
)
def test_a_save_of_another_game_or_format_is_refused(game, reason):
    with pytest.raises(UnreadableSave, match=reason):
        game.loads(SAVE)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        SAVE[:-9],
        SAVE.replace("é".encode(), b"\xff"),
        SAVE.replace(b'"Mark"', b'"Gone"'),
        SAVE.replace(b'"Mark"', b'"RollActionDice"'),
        SAVE.replace(b'"Mark"', b"[]"),
        SAVE.replace(b'"mark":"b"', b'"mark":7'),
    ],
    ids=[
        "empty",
        "no-envelope",
        "cut-short",
        "bad-text",
        "unknown-step",
        "foreign-step",
        "odd-tag",
        "bad-field",
    ],
)
def test_a_damaged_save_is_refused(data):
    with pytest.raises(UnreadableSave, match="damaged"):
        GAME.loads(data)


def test_a_changed_byte_raises_nothing_but_a_refusal():
    rng, refused = Random(3), 0
    for _ in range(500):
        data = bytearray(SAVE)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            GAME.loads(bytes(data))
        except UnreadableSave:
            refused += 1
    assert refused > 350


class Renamed(Do, tag="OldName"):
    def run(self, state):
        state.marks += ("renamed",)


def test_a_step_is_saved_and_found_by_its_tag():
    game = toy(package="tests")
    save = game.dumps(game.start({"steps": [Choose(), Renamed(), Choose()]}, Seeded(b"")).state)

    assert b'"OldName"' in save and b"Renamed" not in save
    assert game.apply(game.loads(save), "north", ("left",), Seeded(b"")).state.marks == ("left", "renamed")


def appending(letter):
    def upgrade(state):
        for step in saved_steps(state, "Mark"):
            step["mark"] += letter

    return upgrade


def test_upgrades_run_in_order_from_the_format_of_the_save():
    upgrades = {3: appending("z"), 2: appending("y"), 1: appending("x")}
    second, fourth = (toy(format=format, upgrades=upgrades) for format in (2, 4))

    for save in (SAVE, second.dumps(second.loads(SAVE))):
        assert Mark("bxyz") in fourth.loads(save).stack


def test_a_save_from_a_later_release_or_with_a_missing_upgrade_is_refused():
    with pytest.raises(UnreadableSave, match="format 2, and this release reads format 1"):
        GAME.loads(toy(format=2).dumps(STATE))
    with pytest.raises(UnreadableSave, match="format 1, and this release reads format 3"):
        toy(format=3, upgrades={2: appending("y")}).loads(SAVE)


def test_a_damaged_save_of_an_older_format_is_refused_as_damaged():
    with pytest.raises(UnreadableSave, match="damaged"):
        toy(format=2, upgrades={1: appending("x")}).loads(SAVE.replace(b'"mark":"b"', b'"mark":7'))
