from random import Random

import pytest

from rules.kernel import Because, Seeded, UnreadableSave
from tests.kernel.toy import Choose, Mark, toy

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
