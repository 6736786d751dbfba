"""Two sides' chances of winning through a game, sized to be read on a phone."""

from collections.abc import Sequence

from bot.render import _drawing
from bot.render.frames import Picture, picture
from bot.render.pen import Box, Pen, faded, length, mix, write
from map_assets.colours import BLUE, CREAM, GOLD, HEADING, MUTED, NIGHT, PALE_BLUE, PALE_RED, RED
from map_assets.geometry import Point

_SIZE = 560, 440
_PLOT = Box(72, 86, 546, 394)
_PIN, _PIN_LIFT = 16, 40


def draw(
    sides: tuple[str, str], chances: Sequence[float], turns: Sequence[int], marked: Sequence[int]
) -> Picture:
    """`chances` are the first side's, whose share is the lower. `marked` are indexes, numbered in order."""
    line = [
        (_PLOT.left + _PLOT.width * place / max(len(chances) - 1, 1), _PLOT.bottom - _PLOT.height * chance)
        for place, chance in enumerate(chances)
    ]
    starts = {turn: line[turns.index(turn)][0] for turn in turns}
    with _drawing:
        pen = Pen(*_SIZE, ground=NIGHT)
        pen.box(_PLOT, mix(RED, NIGHT, 0.45))
        pen.polygon([_PLOT[::3], *line, (line[-1][0], _PLOT.bottom)], mix(BLUE, NIGHT, 0.2))
        for x in list(starts.values())[1:]:
            pen.line([(x, _PLOT.top), (x, _PLOT.bottom)], faded(CREAM, 30), 1)
        middle = _PLOT.centre[1]
        pen.line([(_PLOT.left, middle), (_PLOT.right, middle)], faded(CREAM, 110), 1.5)
        pen.line(line, CREAM, 2.5)
        _pins(pen, line, marked)
        image = pen.done()

        write(image, 14, 28, "Chance of winning", 30, HEADING, "title")
        write(image, _PLOT.right, 30, "An estimate", 21, MUTED, align="right")
        write(image, 14, _PLOT.top - 20, f"{sides[1]}, above the line", 21, PALE_RED)
        write(image, _PLOT.right, _PLOT.top - 20, f"{sides[0]}, below it", 21, PALE_BLUE, align="right")
        for y, words in ((_PLOT.top + 6, "100%"), (middle, "50%"), (_PLOT.bottom - 6, "0%")):
            write(image, _PLOT.left - 8, y, words, 21, PALE_BLUE, align="right")
        write(image, _PLOT.left - 8, _PLOT.bottom + 25, "Turn", 21, MUTED, align="right")
        free_from = 0.0
        for (turn, left), right in zip(
            starts.items(), [*list(starts.values())[1:], _PLOT.right], strict=True
        ):
            x, half = (left + right) / 2, length(str(turn), "text", 21) / 2
            if x - half > free_from:
                write(image, x, _PLOT.bottom + 25, str(turn), 21, MUTED, align="centre")
                free_from = x + half + 8
    alt = (
        f"A graph of the estimated chance that {sides[0]} beat {sides[1]}: {chances[0]:.0%} at the start, "
        f"{min(chances):.0%} at least, {max(chances):.0%} at most, and {chances[-1]:.0%} at the end."
    )
    return picture("review.jpg", image, alt)


def _pins(pen: Pen, line: Sequence[Point], marked: Sequence[int]) -> None:
    """Each swing in gold, with its number beside it, clear of the line and of the other numbers."""
    taken: list[Point] = []
    for place in marked:
        (left, before), (right, after) = line[place - 1 : place + 1]
        x, y = (left + right) / 2, (before + after) / 2
        spots = [
            (x + across * _PIN_LIFT, y + down * _PIN_LIFT)
            for across, down in sorted(
                ((across, down) for across in range(-4, 5) for down in range(-4, 5)),
                key=lambda step: step[0] ** 2 + step[1] ** 2,
            )
        ]
        inside = [spot for spot in spots if _PLOT.holds(*spot, -_PIN)]
        spot = min(inside, key=lambda spot: _crowding(spot, line, taken))
        taken.append(spot)
        pen.line([(x, y), spot], GOLD, 1.5)
        pen.line([(left, before), (right, after)], GOLD, 6)
    for number, spot in enumerate(taken, 1):
        pen.disc(*spot, _PIN, GOLD, NIGHT, 2)
        pen.text(*spot, str(number), "number", 23, NIGHT)


def _crowding(spot: Point, line: Sequence[Point], pins: Sequence[Point]) -> tuple[bool, bool]:
    near, nearer = Box.around(spot, 4.4 * _PIN, 4.4 * _PIN), Box.around(spot, 2.6 * _PIN, 2.6 * _PIN)
    crosses = (nearer.overlaps(Box.bounding(line[n : n + 2])) for n in range(len(line) - 1))
    return any(near.holds(*pin) for pin in pins), any(crosses)
