"""`redarrow verify` on honest records and on forged ones. Release 0.1.0 wrote those in `records`."""

import json
from pathlib import Path

import pytest

from tests.bot.hosting.hosts import redarrow

RECORDS = sorted(Path(__file__).with_name("records").glob("*.json"))


@pytest.fixture
def record():
    """Bob, as Sauron, beat Ann in six moves."""
    return json.loads(Path(__file__).with_name("records").joinpath("0.1.0-confrontation.json").read_bytes())


def verified(record, *options):
    Path("record.json").write_text(json.dumps(record))
    return redarrow("verify", "record.json", *options)


def cut_short(record, ending):
    """After move 3, when Bob is to move."""
    record["moves"] = record["moves"][:3]
    for epoch in record["epochs"]:
        epoch["draws"] = [draw for draw in epoch["draws"] if draw["move"] <= 3]
    return record | {"ending": ending}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_of_an_earlier_release_verifies(path):
    result = redarrow("verify", path, "--strict")
    assert (result.exit_code, "They end as the record says" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "ending",
    [
        "The Fellowship wins: Frodo reaches Mordor.",
        "Ann wins.",
        "Bob resigned. Ann wins.",
        "",
        "A former player",
    ],
)
def test_a_false_ending_of_a_game_that_was_played_out_fails(record, ending):
    result = verified(record | {"ending": ending})
    assert (result.exit_code, "but its moves end “Sauron wins" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("Sauron wins: the Ringbearer is defeated.", 1),
        ("Ann resigned. Ann wins.", 1),
        ("Ann resigned. Cat wins.", 1),
        ("Bob ran out of time. Ann wins.", 0),
        ("Ann ran out of time. Bob wins.", 1),
        ("Bob resigned. Ann wins.", 0),
        ("Moderator Cat awarded the game to Ann.", 0),
        ("The players agreed to cancel the game.", 0),
    ],
)
def test_an_early_ending_has_to_fit_the_position_and_the_players(record, ending, status):
    result = verified(cut_short(record, ending), "--strict")
    assert (result.exit_code, "cannot prove this ending" in result.stdout) == (status, not status)


def test_a_ruling_is_shown_beside_the_result_that_it_replaced(record):
    result = verified(record | {"ending": "Moderator Cat awarded the game to Ann."})
    assert (result.exit_code, "By the moves alone: Sauron wins" in result.stdout) == (0, True)


def test_a_forgotten_player_who_was_called_sauron_does_not_spoil_the_ending(record):
    record["players"] = dict.fromkeys(record["players"], "A former player")
    assert verified(record | {"ending": "A former player wins: the Ringbearer is defeated."}).exit_code == 0
    assert verified(record | {"ending": "A former player wins: Frodo reaches Mordor."}).exit_code == 1


def test_a_record_with_no_moves_or_with_a_gap_fails(record):
    assert verified(record | {"moves": record["moves"][:2] + record["moves"][3:]}).exit_code == 1
    record["epochs"][0]["draws"] = []
    result = verified(record | {"moves": []})
    assert (result.exit_code, "has no moves" in result.stdout) == (1, True)


def test_moves_that_do_not_replay_get_a_remark_and_fail_only_when_strict(record):
    record["moves"][3]["answers"][0][1] = ["no-such-answer"]
    lenient = verified(record)
    assert (lenient.exit_code, "Move 4 does not replay" in lenient.stdout) == (0, True)
    assert verified(record, "--strict").exit_code == 1
