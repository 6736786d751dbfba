"""What people type is read on the event loop, so its length is limited and the work on it is bounded."""

from bot.app import create_bot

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
