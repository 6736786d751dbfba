"""The skirmish table, to scale. A side's own view also shows the orders or the force that it is writing."""

from collections.abc import Mapping, Sequence
from functools import reduce

from PIL import Image

from bot.render.close_ups import CloseUps
from bot.render.frames import Board, Frame
from bot.render.pen import Box, Sprite
from bot.render.skirmish import margins, marks, pieces
from bot.render.skirmish.layout import PlacedMarker
from bot.render.skirmish.surface import HEADER, WIDTH, TablePen, TableSurface, bare
from map_assets.colours import NIGHT
from rules import Event, Refused
from rules.skirmish import reference
from rules.skirmish.combat.melee import MELEE, QUARREL
from rules.skirmish.distances import LARGE_TABLE, SMALL_TABLE, SQUARE, Size, nearest_point, points
from rules.skirmish.setup.scenarios import pieces_of
from rules.skirmish.state import FIREBALL, FLAME, Piece, Skirmish
from rules.skirmish.turn_changes import LOSS
from rules.skirmish.view import View
from rules.skirmish.words import title


class _TaggedFrame(Frame):
    """It keeps what its tags cover, so that a close-up can place them afresh."""

    def add_tags(self, layout: Sequence[PlacedMarker]) -> None:
        self._layout = layout
        boxes = [_padded(placed.tag) for placed in layout if placed.tag]
        self._covered = [(box, self.image.crop(box)) for box in boxes]
        pieces.tag(self.image, layout, Box(0, 0, *self.image.size))

    def cut(self, box: Box) -> Image.Image:
        part = self.image.crop(box)
        for (left, top, _, _), ground in self._covered:
            part.paste(ground, (round(left - box.left), round(top - box.top)))
        pieces.tag(part, self._layout, box)
        return part


def _padded(box: Box) -> Box:
    return Box(round(box.left) - 2, round(box.top) - 2, round(box.right) + 2, round(box.bottom) + 2)


class _CloseUps(CloseUps):
    width = 840

    def focus(self, view: View, place: str) -> Box:
        """The square, and the counters and tags of all that stands in it."""
        cloth, square = TableSurface(view.table.size), self.board.places[place]
        layout = pieces.lay_out(cloth, view.table, _shown(view))
        return reduce(Box.joined, (p.box for p in layout if square.holds(*p.counter.spot, 1)), square)


class _SkirmishBoard:
    def __init__(self, size: Size) -> None:
        self._cloth = cloth = TableSurface(size)
        self.area = Box(0, HEADER, WIDTH, cloth.height)
        side = SQUARE * cloth.inch
        self.places: Mapping[str, Box] = {
            point: Box.around(cloth.pixel(spot), side, side) for point, spot in points(size).items()
        }
        self.close_ups = _CloseUps(self)

    def base(self) -> Image.Image:
        return bare(self._cloth)

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        table, cloth, shown = view.table, self._cloth, _shown(view)
        sheet = table.sheets[view.side] if view.side and not table.verdict else None
        layout = pieces.lay_out(cloth, table, shown)
        pen = TablePen(cloth, self.base().crop(cloth.box))
        if sheet:
            marks.reach(pen, cloth, table, sheet)
        marks.under(pen, cloth, table.marks, is_faint=sheet is not None)
        pieces.draw(pen, table, shown, layout)
        if sheet:
            marks.orders(pen, cloth, table, sheet, layout)
        else:
            marks.over(pen, cloth, table.marks)

        drawn = pen.done()
        del pen  # At twice the size, its image is most of the memory that a frame takes.
        image = Image.new("RGB", (WIDTH, cloth.height + margins.footer_height(shown)), NIGHT)
        image.paste(self.base())
        image.paste(drawn, cloth.corner)
        del drawn
        margins.header(image, table, is_private=sheet is not None)
        margins.footer(image, cloth.height, shown)
        is_news = any(event.kind == "losses" for event in events)
        alt = f"{reference.headline(table)} {_listing(table, shown)}"
        frame = _TaggedFrame(image, alt, _action(table) if is_news else ())
        frame.add_tags(layout)
        return frame

    def describe(self, view: View, places: Sequence[str]) -> str:
        here = [piece for piece in _shown(view) if nearest_point(piece.at, view.table.size) in places]
        return f"Around {places[0]}. {_listing(view.table, here)}"

    def inset(self, view: View, place: str) -> Sprite | None:
        return None


def _shown(view: View) -> list[Piece]:
    table = view.table
    if table.turn or view.side is None:
        return table.pieces
    return pieces_of(table.size, {view.side: table.sheets[view.side].force}) + table.pieces


def _listing(table: Skirmish, shown: Sequence[Piece]) -> str:
    return " ".join(
        f"{title(p)}{', routing,' * bool(p.routed)} at {nearest_point(p.at, table.size)}." for p in shown
    )


def _action(table: Skirmish) -> list[str]:
    """Where there was fighting or fire, the bloodiest first."""
    marks = [mark for mark in table.marks if mark.kind in (LOSS, MELEE, QUARREL, FLAME, FIREBALL)]
    marks.sort(key=lambda mark: (mark.kind not in (MELEE, QUARREL), -len(mark.line), -mark.count))
    return list(dict.fromkeys(nearest_point(spot, table.size) for mark in marks for spot in mark.line[::-1]))


_TABLES: dict[Size, Board] = {size: _SkirmishBoard(size) for size in (SMALL_TABLE, LARGE_TABLE)}
BOARD = _TABLES[LARGE_TABLE]


def showing(view: View, place: str | None) -> tuple[Board, View]:
    board = _TABLES[view.table.size]
    if place and place not in board.places:
        raise Refused(f"This table runs from A1 to {[*board.places][-1]}, so it has no {place}.")
    return board, view
