"""Makes SimCord's preview clear a select when the bot replaces it."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zlib import crc32

from simcord.preview import _action_plans, _component_projection


def _identified(component: Mapping[str, Any]) -> Mapping[str, Any]:
    is_select = "options" in component and "custom_id" in component
    return {**component, "id": crc32(component["custom_id"].encode()) + 1} if is_select else component


@cache
def identify_selects_by_custom_id() -> None:
    """SimCord knows a select by its place in the message, so the next one there would show the old pick."""
    shown, pressed = _component_projection._control_key, _action_plans._component_key
    vars(_component_projection)["_control_key"] = lambda scope, one, path: shown(
        scope, _identified(one), path
    )
    vars(_action_plans)["_component_key"] = lambda one, path, message: pressed(
        _identified(one), path, message
    )
