"""People in stored sentences. A name is kept with its owner's id, so that it can be changed exactly.

A tag uses Unicode's three annotation characters: anchor, name, separator, id, terminator.
"""

import re
from collections.abc import Mapping

_TAG = re.compile("\ufff9([^\ufff9-\ufffb]*)\ufffa([um]-?[0-9]+)\ufffb")
# Zero-width joiners and spaces are kept: Persian words, many emoji and escaped mentions need them.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
)


def user_key(user_id: int) -> str:
    return f"u{user_id}"


def member_key(member_id: int) -> str:
    return f"m{member_id}"


def _tag(key: str, name: str) -> str:
    return f"\ufff9{readable(name)}\ufffa{key}\ufffb"


def of_user(user_id: int | None, name: str) -> str:
    """The computer and the host have no id, and so need no tag."""
    return name if user_id is None else _tag(user_key(user_id), name)


def of_member(member_id: int, name: str) -> str:
    return _tag(member_key(member_id), name)


def ending_of(key: str) -> str:
    """What every text that names this person contains."""
    return f"\ufffa{key}\ufffb"


def replaced(text: str, tags: Mapping[str, str]) -> str:
    """With a new tag for each of these keys."""
    return _TAG.sub(lambda found: tags.get(found[2], found[0]), text)


def readable(text: str) -> str:
    """As people are to see it: names for tags, and no character that hides or reorders its neighbours."""
    return _CONTROLS.sub("", _TAG.sub(r"\1", text))
