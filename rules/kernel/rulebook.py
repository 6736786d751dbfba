"""Reads a game's rules text, by the ids that its refusals cite."""

import re
from importlib.resources import files

_RULE = re.compile(r"^(?:- )?\*\*([A-Z]+-\d+(?:\.\d+)?)(.*?)(?=^(?:- )?\*\*|^#|\Z)", re.MULTILINE | re.DOTALL)
_MARKUP = re.compile(r"[*`]|^ *\|[-|]+\|\n", re.MULTILINE)
_WRAPPING = re.compile(r"(?<![|\n])\n *(?![ |\n]|- |\d\. )")


def read(package: str) -> dict[str, str]:
    """Each rule of a package's rulebook as plain text. A table's rows and a list's items become lines."""
    rules = {}
    for id, text in _RULE.findall(files(package).joinpath("data/rulebook.md").read_text(encoding="utf-8")):
        text = _WRAPPING.sub(" ", _MARKUP.sub("", text))
        rules[id] = "\n".join(line.strip(" |") for line in text.strip().splitlines() if line.strip())
    return rules
