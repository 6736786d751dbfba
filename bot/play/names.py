"""Names as people type them: any case, with or without accents and punctuation, and with slips."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from rules import Refused
from rules.kernel.words import listed

Names = Mapping[str, Sequence[str]]
"""For each id, its proper name and then any others."""

_A_SLIP = 82
_A_RESEMBLANCE = 60
_MOST_CANDIDATES = 10


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’`]", "", letters.casefold())))


def _tiers(typed: str, names: Names) -> list[list[str]]:
    """The ids that match exactly, by whole words, by the starts of words, and but for a slip."""
    words = plain(typed).split()
    joined = "".join(words)
    tiers: list[list[str]] = [[], [], [], []]
    for id, known in names.items() if words else ():
        spellings = [plain(name).split() for name in (*known, id)]
        tests = (
            any("".join(name) == joined for name in spellings),
            any(all(word in name for word in words) for name in spellings),
            any(all(any(part.startswith(word) for part in name) for word in words) for name in spellings),
            any(fuzz.ratio(joined, "".join(name)) >= _A_SLIP for name in spellings),
        )
        if any(tests):
            tiers[tests.index(True)].append(id)
    return tiers


def candidates(typed: str, names: Names) -> list[str]:
    """The ids that fit best."""
    return [typed] if typed in names else next((tier for tier in _tiers(typed, names) if tier), [])


def suggest(typed: str, names: Names) -> list[str]:
    """The ids that fit at all, best first."""
    return [id for tier in _tiers(typed, names) for id in tier] if plain(typed) else list(names)


def resolve(typed: str, names: Names, what: str) -> str:
    """The one id that was meant. Raises Refused, with the candidates, if there are none or several."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"“{typed}” could be {_either(found, names)}. Which {what} do you mean?")
    likeness = {id: fuzz.WRatio(plain(typed), plain(known[0])) for id, known in names.items()}
    near = sorted((id for id in names if likeness[id] >= _A_RESEMBLANCE), key=lambda id: -likeness[id])
    if len(names) <= _MOST_CANDIDATES:
        near = list(names)
    else:
        del near[3:]
    raise Refused(
        f"No {what} is called “{typed}”." + (f" Do you mean {_either(near, names)}?" if near else "")
    )


def _either(ids: Sequence[str], names: Names) -> str:
    shown = [names[id][0] for id in ids[:_MOST_CANDIDATES]]
    if len(ids) > len(shown):
        shown.append(f"one of {len(ids) - len(shown)} more")
    return listed(shown, "or")


def search(typed: str, texts: Mapping[str, str]) -> list[str]:
    """The text with this id, or else those that have every word, the fullest of them first."""
    words = plain(typed).split()
    if exact := [id for id in texts if plain(id).replace(" ", "") == "".join(words)]:
        return exact
    density = {}
    for id, text in texts.items() if words else ():
        parts = plain(f"{id} {text}").split()
        hits = [sum(part.startswith(word) for part in parts) for word in words]
        if all(hits):
            density[id] = sum(hits) / len(parts) ** 0.5
    return sorted(density, key=lambda id: -density[id])
