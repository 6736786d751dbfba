"""Small pieces of English."""

from collections.abc import Iterable, Sequence


def listed(words: Sequence[str], last: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def thrown(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def needing(lowest: int) -> str:
    return "6" if lowest >= 6 else f"{lowest}+"


def a(word: str) -> str:
    return f"{'an' if word[0] in 'AEIOUaeiou' else 'a'} {word}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
