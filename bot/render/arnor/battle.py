"""The picture of a battle's result: each side's points and losses, and its dice if the bot threw for it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.render import dice, symbols
from bot.render.arnor.layout import LIVERIES
from bot.render.frames import Picture, picture
from bot.render.pen import fitting, mix, put, write
from map_assets.colours import CREAM, GOLD, INK, MUTED, NIGHT, PALE_RED, SLATE
from rules import Event
from rules.arnor.state import ASSAULT, FIELD
from rules.arnor.view import View
from rules.arnor.words import nation_name
from rules.kernel.words import capital, listed

_WIDTH, _HALF, _SPAN, _HEADER, _FOOT, _DIE = 800, 400, 340, 68, 56, 72
_ROLES = ("Attacker", "Defender")


class _DrawnBattleSide(NamedTuple):
    role: str
    points: dict[str, int]
    """By nation."""
    strength: int
    lost: int
    has_won: bool
    throw: Event | None

    @property
    def name(self) -> str:
        return capital(listed([nation_name(nation) for nation in self.points]))


def spans(events: Sequence[Event]) -> Iterator[range]:
    """Only a battle that has been decided has anything to show: its victory, and any throws just before."""
    for index, event in enumerate(events):
        if event.kind == "victory" and "armies" in event.facts:
            is_thrown = index >= 2 and "score" in events[index - 1].facts
            yield range(index - 2 * is_thrown, index + 1)


def draw(view: View, events: Sequence[Event]) -> Picture:
    *throws, victory = events
    facts, title = victory.facts, victory.cause
    sides = [
        _DrawnBattleSide(
            role,
            facts["armies"][number],
            facts["strengths"][number],
            facts["losses"][number],
            facts["winner"] == number,
            throws[number] if throws else None,
        )
        for number, role in enumerate(_ROLES)
    ]
    image = Image.new("RGB", (_WIDTH, 340 + 104 * bool(throws)), NIGHT)
    write(image, _HALF, _HEADER / 2 + 2, title, fitting(title, "title", 44, 760), CREAM, "title", "centre")
    for half, side in enumerate(sides):
        _column(image, half * _HALF, side)
    image.paste(NIGHT, (_HALF - 2, _HEADER, _HALF + 2, image.height))
    put(image, symbols.crossed_swords(), _HALF, (_HEADER + image.height - _FOOT) / 2)
    if facts["battle"] != FIELD:
        holder = 1 if facts["battle"] == ASSAULT else 0
        put(image, symbols.glyph("stronghold", CREAM), holder * _HALF + _HALF / 2 + 92, 94)
    return picture("battle.jpg", image, " ".join([f"{title}.", *(event.text for event in events)]))


def _column(image: Image.Image, left: int, side: _DrawnBattleSide) -> None:
    middle, bottom = left + _HALF / 2, image.height - _FOOT
    leading = max(side.points, key=side.points.__getitem__, default=None)
    ground = mix(LIVERIES[leading].marker, NIGHT, 0.5) if leading else SLATE
    image.paste(ground, (left, _HEADER, left + _HALF, bottom))
    write(image, middle, 96, side.role, 24, MUTED, align="centre")
    write(image, middle, 134, side.name, fitting(side.name, "number", 36, _SPAN), CREAM, "number", "centre")
    write(image, middle, 178, f"{sum(side.points.values()):,} points", 28, CREAM, align="centre")
    write(image, middle, 212, f"Strength {side.strength:,}", 24, MUTED, align="centre")
    if side.throw:
        for place, face in enumerate(side.throw.facts["dice"]):
            put(image, dice.die(face, dice.PLAIN, _DIE), left + 76 + _DIE * place, 284)
        write(image, left + 280, 258, "Score", 24, MUTED, align="centre")
        write(image, left + 280, 296, f"{side.throw.facts['score']:,}", 44, GOLD, "number", "centre")
    write(image, middle, bottom - 30, f"Loses {side.lost:,} points", 28, PALE_RED, align="centre")
    verdict, ground, ink = ("Victory", GOLD, INK) if side.has_won else ("Defeat", SLATE, CREAM)
    image.paste(ground, (left, bottom, left + _HALF, image.height))
    write(image, middle, bottom + _FOOT / 2 - 1, verdict, 32, ink, "number", "centre")
