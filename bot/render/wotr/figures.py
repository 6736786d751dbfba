"""Stands a region's figures inside it, making them smaller and terser until they fit."""

from functools import lru_cache
from typing import NamedTuple

from bot.render.pen import Box, Pen, Sprite, write
from bot.render.placement import Corner, Size
from bot.render.wotr import markers, teams
from bot.render.wotr.layout import Covering, room
from map_assets.colours import CARD, INK
from rules.wotr.characters.versions import figure_of
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import ELITE, FIGURES, LEADER, NAMED_FIGURES, NAZGUL, REGULAR, Force, only
from rules.wotr.components.pieces import FREE, NATIONS_OF, SHADOW, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.view import View


class RegionFigures(NamedTuple):
    """All that stands in one region."""

    free: Force = ()
    shadow: Force = ()
    besieged: Side | None = None
    fellowship: tuple[int, bool] | None = None
    """Its Progress, and whether it is Hidden."""
    rim: str | None = None
    """A colour to pick the armies out with."""
    versions: tuple[str, ...] = ()
    """The second versions among these Characters."""
    controllers: tuple[str, ...] = ()
    """The seats that control the mixed Armies there."""


class FigureStyle(NamedTuple):
    zoom: float
    initials: bool = False
    """Characters get two letters each."""
    totals: bool = False
    """Each side gets one badge for all its Nations."""
    head_count: bool = False
    """Each side gets one plate with the number of its Characters."""
    covering: Covering = "nothing"


STYLES = (
    FigureStyle(1),
    FigureStyle(0.86),
    FigureStyle(0.86, initials=True),
    FigureStyle(0.76, initials=True),
    FigureStyle(0.76, initials=True, covering="foothills"),
    FigureStyle(0.86, initials=True, totals=True),
    FigureStyle(0.76, initials=True, totals=True, covering="foothills"),
    FigureStyle(0.76, initials=True, totals=True, covering="foothills", head_count=True),
    FigureStyle(0.76, initials=True, totals=True, covering="name", head_count=True),
)


class FigureArrangement(NamedTuple):
    style: FigureStyle
    markers: tuple[tuple[Sprite, Corner], ...]

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(Box(x, y, x + sprite.width, y + sprite.height) for sprite, (x, y) in self.markers)


def crowd_in(view: View, region: str) -> RegionFigures:
    ring = view.fellowship
    has_ring = ring.region == region and ring.mordor_step is None
    free, shadow = view.figures[FREE].get(region, ()), view.figures[SHADOW].get(region, ())
    return RegionFigures(
        free,
        shadow,
        view.sieges.get(region),
        (ring.progress, ring.hidden) if has_ring else None,
        versions=tuple(id for id in view.versions if figure_of(id) in free + shadow),
        controllers=tuple(team.mixed[region] for team in view.players.values() if region in team.mixed),
    )


def counts(force: Force, nations: tuple[str, ...]) -> markers.Counts:
    kinds = [FIGURES[id].kind for id in force if FIGURES[id].nation in nations]
    return kinds.count(REGULAR), kinds.count(ELITE), kinds.count(LEADER) + kinds.count(NAZGUL)


def army(
    force: Force,
    side: Side,
    style: FigureStyle,
    rim: str | None = None,
    walled: bool = False,
    versions: tuple[str, ...] = (),
) -> list[Sprite]:
    """One side's markers: its Nations, then its Characters."""
    present = tuple(
        nation for nation in NATIONS_OF[side] if any(FIGURES[id].nation == nation for id in force)
    )
    badges = [present] if style.totals and present else [(nation,) for nation in present]
    people = only(force, NAMED_FIGURES)
    if style.head_count and len(people) > 1:
        plates = [markers.plate(f"+{len(people)}", side, style.zoom)]
    else:
        plates = [markers.character(id, style.initials, style.zoom, versions) for id in people]
    return [
        markers.badge(nations, counts(force, nations), rim, walled, style.zoom) for nations in badges
    ] + plates


def _groups(crowd: RegionFigures, style: FigureStyle) -> list[list[Sprite]]:
    free, shadow = (
        army(force, side, style, crowd.rim, crowd.besieged == side, crowd.versions)
        for side, force in ((FREE, crowd.free), (SHADOW, crowd.shadow))
    )
    # The tersest styles must fit any region, and a close-up's roster has what they leave out.
    for seat in () if style.head_count else crowd.controllers:
        (free if SIDE_OF[seat] == FREE else shadow).append(teams.controller(seat, style.initials, style.zoom))
    if crowd.fellowship:
        free.append(markers.fellowship(*crowd.fellowship, not style.initials, style.zoom))
    return [shadow, free] if crowd.besieged == SHADOW else [free, shadow]


@lru_cache(maxsize=4096)
def _pack(region: str, covering: Covering, groups: tuple[tuple[Size, ...], ...]) -> list[Corner] | None:
    space = room(region, covering)
    return space.pack(groups) or space.pack([sum(groups, ())])


@lru_cache(maxsize=1024)
def arrange(region: str, crowd: RegionFigures) -> FigureArrangement:
    for style in STYLES:
        groups = _groups(crowd, style)
        sizes = tuple(tuple(sprite.size for sprite in group) for group in groups)
        if corners := _pack(region, style.covering, sizes):
            sprites = (sprite for group in groups for sprite in group)
            return FigureArrangement(style, tuple(zip(sprites, corners, strict=True)))
    raise ValueError(f"There is no room in {region} for {crowd}.")


@lru_cache(maxsize=16)
def roster(region: str, crowd: RegionFigures, width: int) -> Sprite:
    """A card with every marker at full size, for a region that is too crowded to show them so."""
    spots, y = [], 8
    for group in filter(None, _groups(crowd, STYLES[0])):
        x, y = 14, y + 33
        for sprite in group:
            if x + sprite.width > width - 14:
                x, y = 14, y + 33
            spots.append((sprite, (x, y + 14 - sprite.height // 2)))
            x += sprite.width + 3
    pen = Pen(width, y + 44, 2)
    pen.box((4, 4, width - 4, y + 39), CARD, INK, 2, 8)
    card = pen.done()
    write(card, 16, 23, f"In {NAME[region]}", 22, INK, "title")
    for sprite, corner in spots:
        card.alpha_composite(sprite, corner)
    return card
