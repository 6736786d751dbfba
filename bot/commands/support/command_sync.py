"""Keeps the slash commands that Discord offers the same as this release's."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

_PLAIN = (
    *("name", "description", "type", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_UNORDERED = ("channel_types", "contexts", "integration_types")


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> None:
    """Discord limits how often commands are made. Only it knows what another release has left there."""
    client = tree.client
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    if _by_name(await client.http.get_global_commands(client.application_id)) != _by_name(ours):
        await tree.sync()
        log.info("Synced %d commands", len(ours))


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {command["name"]: _meaning(command) for command in commands}


def _meaning(node: Mapping[str, Any]) -> dict[str, Any]:
    """Discord adds ids, leaves out what is false or empty, and gives permissions back as text."""
    rights = node.get("default_member_permissions")
    return {
        **{key: None if node.get(key) is False else node.get(key) for key in _PLAIN},
        **{key: sorted(node.get(key) or ()) for key in _UNORDERED},
        **{key: list(map(_meaning, node.get(key) or ())) for key in ("options", "choices")},
        "default_member_permissions": None if rights is None else int(rights),
    }
