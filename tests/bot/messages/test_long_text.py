"""What people type is read on the event loop, so its length is limited and the work on it is bounded."""

import pytest

from bot import games
from bot.app import create_bot
from bot.games.rule_search import RuleIndex
from bot.play import names
from rules import Refused

_TEXT = 3
_LONGEST = {"position": 6000, "dice": 5000}


def options_of(command, path=""):
    path = f"{path} {command['name']}"
    for option in command.get("options", ()):
        yield from options_of(option, path) if "options" in option else [(path, option)]


def test_every_option_that_takes_free_text_has_a_short_limit(tmp_path):
    tree = create_bot(tmp_path / "games.db").tree
    options = [each for command in tree.get_commands() for each in options_of(command.to_dict(tree))]
    free = [(path, o) for path, o in options if o["type"] == _TEXT and not o.get("choices")]
    assert len(free) > 100
    assert not [(p, o["name"]) for p, o in free if o.get("max_length", 6001) > _LONGEST.get(o["name"], 300)]


@pytest.mark.parametrize("typed", ["x " * 50, "\ufdfa" * 100, " ".join(map(str, range(36)))], ids=len)
def test_a_question_of_any_length_makes_a_bounded_number_of_searches(typed, monkeypatch):
    searches = []
    monkeypatch.setattr(RuleIndex, "_matches", lambda _, phrase: searches.append(phrase) or {})
    RuleIndex({}).scores(typed)
    assert 0 < len(searches) < 50


def test_characters_that_stand_for_whole_phrases_are_cut_short_before_names_are_compared(monkeypatch):
    lengths = []
    monkeypatch.setattr(names.fuzz, "WRatio", lambda typed, name: lengths.append(len(typed)) or 0)
    with pytest.raises(Refused, match="No region"):
        names.resolve("\ufdfa" * 300, games.GAMES["wotr"].places, "region")
    assert max(lengths) <= 300
