"""Names as people type them: any case, with or without accents and punctuation, and with slips."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules import Refused
from rules.kernel.words import listed

Names = Mapping[str, Sequence[str]]
"""For each id, its proper name and then any others."""

THOUSANDS_COMMA = r"(?<=\d),(?=\d{3}(?!\d))"

_SILENT = re.compile(f"['’`]|{THOUSANDS_COMMA}")
_ARROW = re.compile(r"→|(?<=\w) ?[-=]?> ?(?=\w)")
_FROM_TO = re.compile(rf"{_ARROW.pattern}|\bto\b| [-–—] |(<-|←)", re.IGNORECASE)
"""What stands between an origin and a goal. The group is an arrow that points backward."""
_MINUS_SIGNS = tuple("-−–—!~\\")
_NEGATIVE_NAME = re.compile(r"^No [a-z]|^[^(]*\b(no|not|nothing)\b")
"""Such as "Play no card", but neither the title "No Quarter" nor an aside in brackets."""
_NEGATIONS = frozenset({"no", "not", "nothing"})
_ARTICLES = frozenset({"a", "an", "the", "of"})
_SHORTEST_ABBREVIATION = 3
_A_SLIP = 82
"""The least similarity, out of 100, of a misspelt name."""
_A_RESEMBLANCE = 60
"""The least similarity of a name that a refusal proposes."""
_MOST_CANDIDATES = 10
_LONGEST_TYPED = 300


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation. An arrow reads as "to"."""
    text = _ARROW.sub(" to ", text)
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", _SILENT.sub("", unaccented.casefold())))


def letters(text: str) -> str:
    """As `plain`, with no spaces either."""
    return plain(text).replace(" ", "")


def _typed(text: str) -> str:
    """A limit on what is typed is not enough, since one character can stand for eighteen."""
    return plain(text)[:_LONGEST_TYPED]


def _is_slip(words: Sequence[str], name: Sequence[str]) -> bool:
    """A slip changes a letter or two. It changes no number, and neither adds nor swaps a word.

    So "North Ithilien" is never taken for South Ithilien, nor "1500" for 500, where only those are on offer.
    """
    typed, known = "".join(words), "".join(name)
    if re.findall(r"\d+", typed) != re.findall(r"\d+", known):
        return False
    # A letter on its own stands for a word, as in "N Ithilien" or "1L Legolas".
    if any(len(word) == 1 and word not in name for word in words):
        return False
    return OSA.distance(typed, known) <= 1 or all(
        word in known or any(_is_misspelt(word, part) for part in (*name, known)) for word in words
    )


def _is_misspelt(word: str, part: str) -> bool:
    return OSA.distance(word, part) <= (2 if word[0] == part[:1] and len(part) > 4 else 1)


def _each_fits_its_own(words: Sequence[str], name: Sequence[str], fits: Callable[[str, str], bool]) -> bool:
    """No part of a name answers for two words, or "E Emyn Muil" would be Western Emyn Muil."""
    free = sorted(name, key=len)
    for word in sorted(words, key=len, reverse=True):
        if (part := next((part for part in free if fits(word, part)), None)) is None:
            return False
        free.remove(part)
    return True


def _says_the_opposite(typed: str, name: str) -> bool:
    """For example, "card" is not "Play no card", and "Army to Event" is not "Event to Army"."""
    if _NEGATIVE_NAME.search(name) and _NEGATIONS.isdisjoint(_typed(typed).split()):
        return True
    before, to, after = plain(name).partition(" to ")
    if not to or not (mark := _FROM_TO.search(typed)):
        return False
    origin, goal = typed[: mark.start()], typed[mark.end() :]
    if mark[1]:
        origin, goal = goal, origin

    def fits(words: str, part: str) -> bool:
        return _each_fits_its_own(_typed(words).split(), part.split(), lambda word, own: own.startswith(word))

    return (fits(goal, before) and not fits(goal, after)) or (
        fits(origin, after) and not fits(origin, before)
    )


def _tiers(typed: str, names: Names, *, loosely: bool = False) -> list[list[str]]:
    """The ids that match exactly, by whole words, by the starts of words, and but for a slip.

    Suggestions match `loosely`, since the player is still typing and will choose among them.
    """
    words = _typed(typed).split()
    whole = "".join(words)
    if words[1:] and words[0] == "the":
        del words[0]
    joined = "".join(words)
    if not loosely and typed.lstrip().startswith(_MINUS_SIGNS):
        # Without its sign, "-1" would be 1 and "-Gimli" would be Gimli.
        names = {id: known for id, known in names.items() if any(n.startswith(_MINUS_SIGNS) for n in known)}
    can_be_a_part = loosely or not _ARTICLES.issuperset(words)
    # "No" is an answer, and not short for North Downs.
    can_be_short = can_be_a_part and (loosely or len(joined) >= _SHORTEST_ABBREVIATION)

    def begins(word: str, part: str) -> bool:
        cuts_a_number = word[-1].isdigit() and part[len(word) :][:1].isdigit()
        return part.startswith(word) and (loosely or not cuts_a_number)

    tiers: list[list[str]] = [[], [], [], []]
    for id, known in names.items() if words else ():
        # Players never see the number inside an id such as "march:2".
        own = [*known, id] if id.isdecimal() or not joined.isdecimal() else known
        if not loosely and known and _says_the_opposite(typed, known[0]):
            own = [name for name in own if letters(name) == whole]
        spellings = [plain(name).split() for name in own]
        tests = (
            any("".join(name) in (whole, joined) for name in spellings),
            can_be_a_part and any(_each_fits_its_own(words, name, str.__eq__) for name in spellings),
            can_be_short and any(_each_fits_its_own(words, name, begins) for name in spellings),
            any(
                fuzz.ratio(joined, "".join(name)) >= _A_SLIP and (loosely or _is_slip(words, name))
                for name in spellings
            ),
        )
        if any(tests):
            tiers[tests.index(True)].append(id)
    return tiers


def with_nicknames(names: Names, nicknames: Names) -> Names:
    """Each name also as players say it. `nicknames` is by proper name, which may be part of a longer one."""
    # Inside a label, "The Witch-king" is written "the Witch-king".
    nicknames = {**nicknames, **{f"t{p[1:]}": nicknames[p] for p in nicknames if p.startswith("The ")}}
    return {
        id: [
            *known,
            *(n.replace(p, nick) for n in known for p in nicknames if p in n for nick in nicknames[p]),
        ]
        for id, known in names.items()
    }


def without_namesakes(typed: str, names: Names, nicknames: Names) -> Names:
    """The names, less those that only resemble something else in the game that was typed.

    "Rohan" is not the Gap of Rohan, and in a game that has Kings, "King" is not the Witch-king. Of words
    such as "Orcs to Rohan", it is the goal that is compared.
    """
    if typed in names:
        return names
    _, has_goal, typed = f" {_typed(typed)}".rpartition(" to ")
    full = {proper: (proper, *others) for proper, others in nicknames.items()}
    meant = [proper for proper, known in full.items() if _typed(typed) in map(plain, known)]
    namesakes = suggest(typed, full)
    if not meant:
        namesakes = [proper for proper in namesakes if _is_last_half(typed, proper)]
        meant = candidates(typed, full) if namesakes else []
    namesakes = [proper for proper in namesakes if proper not in meant]
    if not namesakes:
        return names
    longest_first = sorted((*meant, *namesakes), key=len, reverse=True)

    def mentions(name: str) -> set[str]:
        return set(re.findall("|".join(map(re.escape, longest_first)), name))

    def is_namesake(name: str) -> bool:
        name = re.split("→| to ", name)[-1] if has_goal else name
        return not mentions(name).isdisjoint(namesakes) and mentions(name).isdisjoint(meant)

    return {id: known for id, known in names.items() if not is_namesake(known[0])}


def candidates(typed: str, names: Names) -> list[str]:
    """The ids that fit best. A word beats half of one: "King" is a King before the Witch-king."""
    found = [typed] if typed in names else next((tier for tier in _tiers(typed, names) if tier), [])
    halves = [id for id in found if any(_is_last_half(typed, name) for name in names[id][:1])]
    return [id for id in found if id not in halves] or found


def _is_last_half(typed: str, name: str) -> bool:
    word = _typed(typed).removeprefix("the ")
    return any(plain(part.partition("-")[2]) == word for part in name.split())


def suggest(typed: str, names: Names) -> list[str]:
    """The ids that fit at all, best first."""
    return (
        [id for tier in _tiers(typed, names, loosely=True) for id in tier] if _typed(typed) else list(names)
    )


def resolve(typed: str, names: Names, what: str) -> str:
    """The one id that was meant. Raises Refused, with the candidates, if there are none or several."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"“{typed}” could be {_either(found, names)}. Which {what} do you mean?")
    likeness = {id: fuzz.WRatio(_typed(typed), plain(known[0])) for id, known in names.items()}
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
    """The text with this id, or else those that have every word, the densest in those words first.

    Games written against release 0.1.0 may import it. /rule ranks with bot/games/rule_search.py instead.
    """
    words = _typed(typed).split()
    if exact := [id for id in texts if letters(id) == "".join(words)]:
        return exact
    starts, density = {f" {word}" for word in words}, {}
    for id, text in texts.items() if words else ():
        spaced = " " + plain(f"{id} {text}")
        if all(start in spaced for start in starts):
            density[id] = sum(map(spaced.count, starts)) / spaced.count(" ") ** 0.5
    return sorted(density, key=lambda id: -density[id])
