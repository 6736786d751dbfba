"""Reads a typed answer to a form: "3 Regulars, 1 Elite and Boromir", "3R 1E", "all but Gimli" or "none"."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.play import names
from rules import Answer, Form, Refused
from rules.kernel import Item

_AFTER_AN_INITIAL = r"(?<=\d[a-wyz])[\s/]+"
_SEPARATOR = re.compile(rf"(?!{names.THOUSANDS_COMMA})[,;+&]|\band\b|{_AFTER_AN_INITIAL}", re.IGNORECASE)
_COUNTED = re.compile(r"(\d+)\s*[x×]?\s*(\D+)|(\D+)")
_COUNT = re.compile(r"^\s*\d+\s*[x×]?")
_ALL_BUT = re.compile(
    r"\s*(?:all|every(?:thing|one|body))[\s,]*(?:\b(?:but|except(?: for)?|apart from|minus)\b|[-−–—])(.*)",
    re.IGNORECASE,
)
_MOST_OF_AN_ITEM = 999
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = {word: count for count, word in enumerate(_NUMBERS)} | {"a": 1, "an": 1}


def read_picks(form: Form, typed: str, nicknames: names.Names | None = None) -> Answer:
    """Raises Refused unless every part of the text names something."""
    if (own_reading := form.read(typed)) is not None:
        return own_reading
    if names.plain(typed) in ("none", "nothing", "nobody", "no one", "0"):
        return ()
    if names.plain(typed) in ("all", "everything", "everyone", "everybody"):
        return _everything(form)
    if not (exception := _ALL_BUT.fullmatch(typed)):
        return _listed(form, typed, nicknames or {})
    everything, left_out = (
        Counter(_everything(form)),
        Counter(_listed(form, exception[1].strip(), nicknames or {})),
    )
    if left_out - everything:
        raise Refused(f"That leaves out more than there is: {form.describe(_everything(form))}.")
    return tuple((everything - left_out).elements())


def _listed(form: Form, typed: str, nicknames: names.Names) -> Answer:
    """The items of a list such as "3 Regulars and Boromir"."""
    labels = {item.id: [item.label, item.plural or item.label] for item in form.items}
    known = names.with_nicknames(labels, nicknames)
    picks: list[str] = []
    for part in _parts(typed, known):
        for count, name, among in _counted(form, part, known):
            picks += _picked(form, count, name, among, picks, nicknames)
    if not picks:
        raise Refused(f"“{typed}” names nothing. Choose from: {form.describe(_everything(form))}.")
    return tuple(picks)


def _everything(form: Form) -> Answer:
    return tuple(item.id for item in form.items for _ in range(item.count))


def _spans(text: str) -> list[slice]:
    """What lies between the separators."""
    edges = [0, *(edge for separator in _SEPARATOR.finditer(text) for edge in separator.span()), len(text)]
    spans = map(slice, edges[::2], edges[1::2])
    return [span for span in spans if text[span].strip()]


def _parts(typed: str, known: names.Names) -> Iterator[str]:
    """The text, split at each comma and "and" but those within a name, such as "Axe and Bow"."""
    spans = _spans(typed)
    labels = [[label[span] for span in _spans(label)] for both in known.values() for label in both]
    while spans:
        pieces = [typed[span] for span in spans]
        length = max(
            (len(parts) for parts in labels if len(parts) > 1 and _begins_with(pieces, parts)), default=1
        )
        yield typed[spans[0].start : spans[length - 1].stop].strip()
        del spans[:length]


def _begins_with(pieces: list[str], parts: list[str]) -> bool:
    first = pieces[0] if re.search(r"\d", parts[0]) else _COUNT.sub("", pieces[0])
    pairs = list(zip([first, *pieces[1:]], parts, strict=False))
    return len(pairs) == len(parts) and all(names.candidates(piece, {part: ()}) for piece, part in pairs)


def _counted(form: Form, part: str, known: names.Names) -> Iterator[tuple[int | None, str, names.Names]]:
    """Each name in the part, with its number if it has one, and the items that it could name."""
    numbered = {id: labels for id, labels in known.items() if re.search(r"\d", labels[0])}
    if re.search(r"\d", part) and numbered and (part[-1].isdigit() or names.candidates(part, numbered)):
        yield None, part, numbered
        return
    if part[-1].isdigit():
        raise Refused(f"“{part}” ends in a number. Put each number before what it counts.")
    for match in _COUNTED.finditer(part):
        count, name = int(match[1]) if match[1] else None, (match[2] or match[3]).strip()
        if count and count > _MOST_OF_AN_ITEM:
            raise Refused(f"That is more than there is to choose from: {form.describe(_everything(form))}.")
        yield count, name, _by_field(form, name, known)


def _picked(
    form: Form, count: int | None, name: str, among: names.Names, picks: list[str], nicknames: names.Names
) -> list[str]:
    """The copies of one item that are meant. Its number may be a word, as in "a Nazgûl" or "all Elites"."""
    first, _, rest = name.partition(" ")
    first = first.casefold()
    has_a_word = count is None and rest and first in (*_IN_WORDS, "all") and not names.candidates(name, among)
    words = rest if has_a_word else name
    id = _item(words, names.without_namesakes(words, among, nicknames), picks)
    item = next(item for item in form.items if item.id == id)
    if has_a_word:
        count = _IN_WORDS.get(first, item.count)
    return [id] * (_uncounted(item, name) if count is None else count)


def _item(name: str, among: names.Names, picked: list[str]) -> str:
    """Items that are called exactly the same need no choosing between: each mention takes the next."""
    found = names.candidates(name, among)
    if len({among[id][0] for id in found}) == 1:
        return next((id for id in found if id not in picked), found[0])
    return names.resolve(name, among, "choice")


def _by_field(form: Form, name: str, known: names.Names) -> names.Names:
    """A lone letter is a field's initial, so "3R" is Regulars even where Rohan has Elites."""
    if len(name) != 1:
        return known
    fields = [field for field in form.fields if field.label[0].lower() == name.lower()]
    if not fields:
        raise Refused(f"There is no “{name}” here. Choose from: {form.describe(_everything(form))}.")
    return {item.id: [item.label, name] for field in fields for item in field.items}


def _uncounted(item: Item, name: str) -> int:
    """With no number, a plural means all of them and a singular means one. "Isengard" is neither."""
    if item.count == 1 or not item.plural:
        return 1
    last, singular, plural = (names.plain(words).split()[-1] for words in (name, item.label, item.plural))
    if last == plural or last.endswith("s"):
        return item.count
    if last == singular:
        return 1
    raise Refused(
        f"“{name}” does not say how many. Put a number before it, up to {item.counted(item.count)}."
    )
