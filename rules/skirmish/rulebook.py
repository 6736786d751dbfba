"""The rules in words, by the ids that refusals and throws cite."""

import re
from importlib.resources import files

_RULE = re.compile(r"^(?:- )?\*\*([A-Z]+-\d+\.\d+)(.*?)(?=^(?:- )?\*\*|^#|\Z)", re.MULTILINE | re.DOTALL)


def read(package: str) -> dict[str, str]:
    """Each rule of a package's rulebook as plain text. A table's rows become lines."""
    rules = {}
    for id, text in _RULE.findall(files(package).joinpath("data/rulebook.md").read_text(encoding="utf-8")):
        text = re.sub(r"(?<![|\n])\n *(?![ |\n])", " ", re.sub(r"[*`]|^ *\|[-|]+\|\n", "", text, flags=re.M))
        rules[id] = "\n".join(line.strip(" |") for line in text.strip().splitlines() if line.strip())
    return rules


RULES = read("rules.skirmish")
