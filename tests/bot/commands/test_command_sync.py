"""At a start, the commands that Discord has are compared with this release's."""

import pytest

CHANGES = {
    "a command is missing": lambda commands: commands.pop(("help", 1)),
    "one is left over": lambda commands: commands.update({("old", 1): commands["help", 1] | {"name": "old"}}),
    "a description": lambda commands: commands["help", 1].update(description="Older words"),
    "an option": lambda commands: commands["map", 1]["options"][0].update(required=True),
    "a choice": lambda commands: commands["game", 1]["options"][0]["options"][0]["choices"].pop(),
    "who may use one": lambda commands: commands["check", 1].update(default_member_permissions=None),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_what_another_release_registered_is_replaced(club, change):
    CHANGES[change](club.env.backend.commands[None])
    await club.restart()

    assert sum(request.method == "PUT" for request in club.env.http_requests) == 2
