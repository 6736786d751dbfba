"""Reads a game's rules text, by the ids that its refusals cite."""

import re
from importlib.resources import files

_RULE = re.compile(r"^(?:- )?\*\*([A-Z]+-\d+(?:\.\d+)?)(.*?)(?=^(?:- )?\*\*|^#|\Z)", re.MULTILINE | re.DOTALL)
_MARKUP = re.compile(r"[*`]")
_TABLE = re.compile(r"(?:^ *\|.*\n?)+", re.MULTILINE)
_WRAPPING = re.compile(r"(?<![|\n])\n *(?![ |\n]|- |\d\. )")


def read(package: str) -> dict[str, str]:
    """Each rule of a package's rulebook as plain text. A table's rows and a list's items become lines."""
    rules = {}
    for id, text in _RULE.findall(files(package).joinpath("data/rulebook.md").read_text(encoding="utf-8")):
        text = _TABLE.sub(lambda table: _as_list(table[0]), _WRAPPING.sub(" ", _MARKUP.sub("", text)))
        rules[id] = "\n".join(line.strip() for line in text.strip().splitlines() if line.strip())
    return rules


def _as_list(table: str) -> str:
    """A line for each row, with each cell under its column's name, since a phone cannot show columns."""
    headings, _, *rows = (
        [cell.strip() for cell in line.strip()[1:-1].split("|")] for line in table.splitlines()
    )
    if len(rows) <= 2 and len(headings) > 4:
        # A table that runs across the page is read down its columns.
        names, *columns = zip(headings, *rows, strict=True)
        headings, rows = list(names), [[f"{names[0]} {first}", *rest] for first, *rest in columns]
    lines = []
    for first, *rest in rows:
        cells = [f"{heading}: {cell}" for heading, cell in zip(headings[1:], rest, strict=True) if cell]
        lines.append(f"• {first} — {' · '.join(cells)}\n")
    return "".join(lines)
