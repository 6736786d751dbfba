"""The battle picture: the two fighters, their cards and totals, and who fell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render import symbols
from bot.render.confrontation import cards
from bot.render.confrontation.pieces import SIDE_COLOUR, SIDE_TEXT
from bot.render.frames import Picture, picture
from bot.render.pen import fitting, mix, put, wrapped, write
from map_assets.colours import CREAM, FLAME, GOLD, INK, MUTED, NIGHT, RED
from rules import Event
from rules.confrontation.components.board import REGIONS, Side
from rules.confrontation.components.cards import COMBAT
from rules.confrontation.components.characters import CHARACTERS, Character
from rules.confrontation.view import View

_WIDTH, _HALF, _SPAN, _HEADER, _FOOT = 800, 400, 368, 68, 56
_DEFEATED = "Defeated"


@dataclass
class _DrawnFighter:
    character: Character
    role: str
    strength: int
    played: str = ""
    counts_as: str = ""
    total: int | None = None
    fate: str = ""

    def verb(self, singular: str) -> str:
        """The verb alone, agreeing with a name such as "Orcs"."""
        return self.character.does(singular).rpartition(" ")[2]

    @property
    def card_note(self) -> str:
        if self.counts_as == self.played:
            return ""
        names = COMBAT[self.character.side]
        return f"counts as {names[self.counts_as].name}" if self.counts_as else "has no effect"


def spans(events: Sequence[Event]) -> Iterator[range]:
    """From the attacker's being revealed, for as long as the events have the battle as their cause."""
    start = None
    for index, event in enumerate(events):
        opens = event.facts.get("role") == "attacks"
        if start is not None and (opens or event.cause != events[start].cause):
            yield range(start, index)
            start = None
        if opens:
            start = index
    if start is not None:
        yield range(start, len(events))


def _is_over(events: Sequence[Event]) -> bool:
    return any(event.kind in ("defeat", "retreat") and "replacement" not in event.facts for event in events)


def draw(view: View, events: Sequence[Event]) -> Picture:
    fighters = _read(events)
    if view.battle and not _is_over(events):
        for side, fighter in fighters.items():
            fighter.strength = view.battle.strengths[side]
    title = f"Battle in {REGIONS[events[0].facts['region']].phrase}"
    has_cards = any(fighter.played for fighter in fighters.values())
    row, bottom = (306, 464) if has_cards else (272, 330)
    image = Image.new("RGB", (_WIDTH, bottom + _FOOT * _is_over(events)), NIGHT)
    write(image, _HALF, _HEADER / 2 + 2, title, fitting(title, "title", 44, 760), CREAM, "title", "centre")
    for half, fighter in enumerate(fighters.values()):
        _column(image, half * _HALF, row, bottom, fighter)
    image.paste(NIGHT, (_HALF - 2, _HEADER, _HALF + 2, image.height))
    put(image, symbols.crossed_swords(), _HALF, row)
    return picture("battle.jpg", image, " ".join([f"{title}.", *map(_in_words, fighters.values())]))


def _read(events: Sequence[Event]) -> dict[Side, _DrawnFighter]:
    """The attacker comes first."""
    fighters: dict[Side, _DrawnFighter] = {}
    for event in events:
        facts = event.facts
        if "role" in facts:
            character = CHARACTERS[facts["character"]]
            fighters[character.side] = _DrawnFighter(character, facts["role"], facts["strength"])
        elif "replacement" in facts:
            fighter, character = fighters[facts["side"]], CHARACTERS[facts["replacement"]]
            fighter.character, fighter.strength = character, character.strength
        elif "counts_as" in facts:
            fighters[facts["card_of"]].counts_as = facts["counts_as"]
        elif event.kind == "card":
            fighters[facts["side"]].played = fighters[facts["side"]].counts_as = facts["card"]
        elif event.kind == "totals":
            for side, fighter in fighters.items():
                fighter.strength, fighter.total = facts["strengths"][side], facts[side]
        elif event.kind == "retreat":
            fighter = fighters[facts["side"]]
            fighter.fate = f"{fighter.verb('Leaves')} for {REGIONS[facts['destination']].phrase}"
        elif event.kind == "defeat":
            fighters[CHARACTERS[facts["character"]].side].fate = _DEFEATED
    if _is_over(events):
        for fighter in fighters.values():
            fighter.fate = fighter.fate or fighter.verb("Stands")
    return fighters


def _column(image: Image.Image, left: int, row: int, bottom: int, fighter: _DrawnFighter) -> None:
    """The strength, card and total are centred on `row`, and the fate is under `bottom`."""
    character, middle = fighter.character, left + _HALF / 2
    side = character.side
    image.paste(mix(SIDE_COLOUR[side], NIGHT, 0.72), (left, _HEADER, left + _HALF, bottom))
    name = f"{character.name} {fighter.verb(fighter.role)}"
    write(image, middle, 100, name, fitting(name, "number", 34, _SPAN), SIDE_TEXT[side], "number", "centre")
    for number, line in enumerate(wrapped(character.gist, "text", 24, _SPAN, 2)):
        write(image, middle, 142 + 29 * number, line, 24, CREAM, align="centre")
    if fighter.played:
        _number(image, left + 68, row, "Strength", fighter.strength, CREAM)
        put(image, cards.card(side, fighter.played), middle, row)
        write(image, middle, bottom - 24, fighter.card_note, 26, GOLD, align="centre")
        if not fighter.counts_as:
            ends = (middle - 62, row + 88), (middle + 62, row - 88)
            ImageDraw.Draw(image).line(ends, FLAME, 7)
        if fighter.total is not None:
            _number(image, left + _HALF - 68, row, "Total", fighter.total, GOLD)
    else:
        _number(image, middle, row, "Strength", fighter.strength, CREAM)
    if fighter.fate:
        ground, ink = (RED, CREAM) if fighter.fate == _DEFEATED else (GOLD, INK)
        image.paste(ground, (left, bottom, left + _HALF, image.height))
        size = fitting(fighter.fate, "number", 32, _SPAN)
        write(image, middle, bottom + _FOOT / 2 - 1, fighter.fate, size, ink, "number", "centre")


def _number(image: Image.Image, x: float, row: int, label: str, value: int, colour: str) -> None:
    write(image, x, row - 56, label, 24, MUTED, align="centre")
    write(image, x, row, str(value).replace("-", "−"), 76, colour, "number", "centre")


def _in_words(fighter: _DrawnFighter) -> str:
    parts = [f"{fighter.character.does(fighter.role)} with strength {fighter.strength}"]
    if fighter.played:
        card = COMBAT[fighter.character.side][fighter.played].name
        parts.append(
            f"{fighter.verb('plays')} {card}" + (f", which {fighter.card_note}" if fighter.card_note else "")
        )
    if fighter.total is not None:
        parts.append(f"total {fighter.total}")
    return f"{'; '.join(parts)}." + (f" {fighter.fate}." if fighter.fate else "")
