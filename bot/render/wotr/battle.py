"""The battle picture: the attacker on the left, the defender on the right, and the rounds under them."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.render import dice, symbols
from bot.render.frames import Picture, picture
from bot.render.pen import Pen, Sprite, fitting, length, mix, put, star, wrapped, write
from bot.render.wotr import markers
from bot.render.wotr.battle_report import BattleReport, Round, SideInRound, by_kind, in_words, read
from bot.render.wotr.markers import SIDE_COLOUR, SIDE_TEXT
from map_assets.colours import (
    CARD,
    CREAM,
    FLAME,
    GOLD,
    HEADING,
    INK,
    LIVERIES,
    MUTED,
    NIGHT,
    PALE_RED,
    RULE,
    SLATE,
    STONE,
)
from rules import Event
from rules.kernel.words import capital, counted, needing
from rules.wotr.battle.throws import ADDITIONAL, REROLL, ROLL
from rules.wotr.characters.versions import among, figure_of
from rules.wotr.components.board import CITY, FORTIFICATION, REGIONS
from rules.wotr.components.card_catalog import CARDS, COMBAT
from rules.wotr.components.forces import ELITE, FIGURES, NAMED_FIGURES, REGULAR, Force
from rules.wotr.components.pieces import SHADOW, SIDE_NAME, VERSIONS, Side
from rules.wotr.state import FIELD, SORTIE
from rules.wotr.view import View

WIDTH = 800
"""Twice a phone's width, so no lettering is under 22 pixels."""
ROUNDS_SHOWN = 3
_HEADER, _COLUMN, _FIGURE, _DIE, _LINE = 68, 352, 44, 54, 30
_LEFTS = (16, WIDTH - 16 - _COLUMN)
_THROWS = {ROLL: "Roll", REROLL: "Re-roll", ADDITIONAL: "Extra"}


def spans(events: Sequence[Event]) -> Iterator[range]:
    """From each attack to its end, with the advance, capture or siege that follows."""
    start, closing = None, None
    for index, event in enumerate(events):
        if start is not None and (event.kind == "attack" or closing not in (None, event.cause)):
            yield range(start, index)
            start = closing = None
        if event.kind == "attack":
            start = index
        elif event.kind == "battle-end" and start is not None:
            closing = event.cause
    if start is not None:
        yield range(start, len(events))


def draw(view: View, events: Sequence[Event]) -> Picture | None:
    if not (report := read(events)):
        return None
    rounds = [(n, round) for n, round in enumerate(report.rounds, 1) if any(map(_has_news, round.values()))]
    strips = [_header(report), _armies(report, markers.shown_versions(view))]
    if earlier := rounds[:-ROUNDS_SHOWN]:
        strips.append(_round(report, f"Up to round {earlier[-1][0]}", _sum([round for _, round in earlier])))
    strips += [_round(report, f"Round {number}", round) for number, round in rounds[-ROUNDS_SHOWN:]]
    if report.outcome:
        strips.append(_outcome(report.outcome))
    image, y = Image.new("RGB", (WIDTH, sum(strip.height for strip in strips))), 0
    for strip in strips:
        image.paste(strip, (0, y))
        y += strip.height
    return picture("battle.jpg", image, in_words(report))


def _header(report: BattleReport) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _HEADER), NIGHT)
    size = fitting(report.title, "title", 44, WIDTH - 40)
    write(image, WIDTH / 2, _HEADER / 2 + 2, report.title, size, CREAM, "title", "centre")
    return image


def _outcome(words: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, 60), GOLD)
    write(image, WIDTH / 2, 29, words, fitting(words, "number", 34, WIDTH - 40), INK, "number", "centre")
    return image


def _armies(report: BattleReport, versions: tuple[str, ...]) -> Image.Image:
    ranks = {side: _ranks(report.armies[side], report.fallen(side), versions) for side in report.sides}
    counts = {
        side: wrapped(by_kind(tuple(id for id in army if id not in NAMED_FIGURES)), "text", 24, _COLUMN, 2)
        for side, army in report.armies.items()
    }
    height = 66 + max(_FIGURE * len(ranks[side]) + _LINE * len(counts[side]) for side in report.sides)
    image = Image.new("RGB", (WIDTH, height))
    for half, side in enumerate(report.sides):
        left = _LEFTS[half]
        image.paste(mix(SIDE_COLOUR[side], NIGHT, 0.68), (half * WIDTH // 2, 0, WIDTH, height))
        verb = ("attack", "defend")[half] + "s" * (side == SHADOW)
        write(image, left, 27, f"{SIDE_NAME[side]} {verb}", 28, SIDE_TEXT[side], "number")
        y = 52
        for rank in ranks[side]:
            x = left
            for sprite in rank:
                put(image, sprite, x + sprite.width / 2, y + _FIGURE / 2)
                x += sprite.width
            y += _FIGURE
        for number, line in enumerate(counts[side]):
            write(image, left, y + 18 + _LINE * number, line, 24, CREAM)
    _walls(image, report)
    return image


def _ranks(standing: Force, fallen: Force, versions: tuple[str, ...]) -> list[list[Sprite]]:
    """Each figure, in rows: the living, then the fallen, then the Characters."""
    everyone = [(id, False) for id in standing] + [(id, True) for id in fallen]
    ranks: list[list[Sprite]] = [[]]
    for id, has_fallen in sorted(everyone, key=lambda one: one[0] in NAMED_FIGURES):
        sprite = _figure(among(versions, id), has_fallen)
        if sum(other.width for other in ranks[-1]) + sprite.width > _COLUMN:
            ranks.append([])
        ranks[-1].append(sprite)
    return ranks


@cache
def _figure(id: str, has_fallen: bool) -> Sprite:
    """As on the map, a Regular is a disc, an Elite a diamond, and a Leader or Nazgûl a star."""
    figure = FIGURES[figure_of(id) if id in VERSIONS else id]
    if figure.nation is None:
        plate = markers.character(figure_of(id), zoom=1.55, versions=(id,))
        pen = Pen(plate.width + 3, plate.height)
        pen.image.paste(plate.resize((plate.width * pen.scale, pen.image.height), Image.Resampling.BICUBIC))
        if has_fallen:
            pen.line([(4, plate.height - 8), (plate.width - 4, 8)], FLAME, 4)
        return pen.done()
    livery, pen, x, y = LIVERIES[figure.nation], Pen(39, _FIGURE), 19.5, _FIGURE / 2
    fill, edge = (SLATE, STONE) if has_fallen else (livery.marker, CREAM)
    if figure.kind == REGULAR:
        pen.disc(x, y, 16.5, fill, edge, 2)
    elif figure.kind == ELITE:
        pen.polygon(star(x, y, 21, 2, 0.87), fill, edge if has_fallen else GOLD, 2.5)
    else:
        pen.polygon(star(x, y + 1, 19.5, 5, 0.5), fill, edge, 1.6)
    if has_fallen:
        for lean in (-11, 11):
            pen.line([(x - lean, y - 11), (x + lean, y + 11)], FLAME, 4)
    elif figure.kind in (REGULAR, ELITE):
        pen.text(x, y, livery.letter, "number", 21 if len(livery.letter) == 1 else 17, livery.ink)
    return pen.done()


def _walls(image: Image.Image, report: BattleReport) -> None:
    """A Stronghold's wall, or the stakes of a City or Fortification, stand between the Armies."""
    feature, middle = REGIONS[report.site].feature, WIDTH // 2
    if report.kind == FIELD and feature not in (CITY, FORTIFICATION):
        image.paste(NIGHT, (middle - 2, 0, middle + 2, image.height))
        put(image, symbols.crossed_swords(), middle, image.height / 2)
        return
    stretch = _wall(report.kind != FIELD)
    if report.kind == SORTIE:
        stretch = stretch.transpose(Image.Transpose.FLIP_LEFT_RIGHT)  # In a sortie the attacker is inside.
    for y in range(0, image.height, stretch.height):
        image.paste(stretch, (middle - stretch.width // 2, y), stretch)


@cache
def _wall(is_stone: bool) -> Sprite:
    """A stretch that repeats, seen from above, with its outer face to the left."""
    pen = Pen(44, 40)
    if is_stone:
        pen.box((12, 0, 44, 40), "#5f5c56")
        pen.box((0, 9, 20, 31), "#b9b4a8", INK, 1.5)
        for left, top, right, bottom in ((12, -10, 28, 10), (12, 10, 28, 30), (12, 30, 28, 50)):
            pen.box((left, top, right, bottom), "#a39f95", INK, 1.2)
        for top in (0, 20):
            pen.box((28, top, 43.6, top + 20), STONE, INK, 1.2)
    else:
        for y in (10, 30):
            pen.polygon([(3, y), (15, y - 7), (40, y - 7), (40, y + 7), (15, y + 7)], "#a9793f", INK)
        pen.box((26, 0, 31, 40), "#5e3f1d")
    return pen.done()


def _sum(rounds: Sequence[Round]) -> Round:
    """Several rounds as one, with only their hits and losses."""
    return {
        side: SideInRound(
            hits=sum(round[side].hits or 0 for round in rounds),
            lost=tuple(id for round in rounds for id in round[side].lost),
            reduced=sum(round[side].reduced for round in rounds),
        )
        for side in rounds[0]
    }


def _loss_lines(part: SideInRound) -> tuple[str, ...]:
    return wrapped(capital(part.losses), "text", 24, _COLUMN, 3)


def _has_news(part: SideInRound) -> bool:
    return bool(part.card or part.back is not None or part.throws or part.losses)


def _round(report: BattleReport, title: str, round: Round) -> Image.Image:
    parts = [round[side] for side in report.sides]
    throws = (_DIE + 2) * max(len(part.throws) for part in parts)
    cards = 52 * any(part.card or part.back or (part.back == "" and not throws) for part in parts)
    hits = 38 * any(part.hits is not None for part in parts)
    losses = _LINE * max(len(_loss_lines(part)) for part in parts)
    image = Image.new("RGB", (WIDTH, 54 + cards + throws + hits + losses), NIGHT)
    gap = int(length(title, "number", 26) / 2) + 14
    for ends in ((16, WIDTH // 2 - gap), (WIDTH // 2 + gap, WIDTH - 16)):
        image.paste(RULE, (ends[0], 23, ends[1], 25))
    write(image, WIDTH / 2, 24, title, 26, HEADING, "number", "centre")
    for left, side, part in zip(_LEFTS, report.sides, parts, strict=True):
        if part.card or part.back:
            put(image, _card(side, part.card, part.back, part.cancelled), left + _COLUMN / 2, 68)
        elif cards and (part.back is not None or part.throws):
            write(image, left, 68, "No card", 24, MUTED)
        for row, (which, faces, needed) in enumerate(part.throws):
            y = 46 + cards + (_DIE + 2) * row + _DIE / 2
            write(image, left, y - 13, _THROWS[which], 22, MUTED)
            write(image, left, y + 12, f"on {needing(needed)}", 25, CREAM, "number")
            for place, face in enumerate(faces):
                mark = dice.HIT if face >= needed else dice.MISS
                put(image, dice.die(face, mark, _DIE), left + 82 + _DIE * (place + 0.5), y)
        y = 46 + cards + throws
        if part.hits is not None:
            write(image, left, y + 20, counted(part.hits, "hit"), 30, GOLD if part.hits else MUTED, "number")
        for number, line in enumerate(_loss_lines(part)):
            write(image, left, y + hits + 15 + _LINE * number, line, 24, PALE_RED)
    return image


@lru_cache(maxsize=12)
def _card(side: Side, card: str | None, back: str | None, cancelled: bool) -> Sprite:
    pen = Pen(_COLUMN, 44, 2)
    ground = SLATE if cancelled else CARD if card else mix(SIDE_COLOUR[side], NIGHT, 0.35)
    pen.box((0, 0, _COLUMN - 0.5, 43.5), ground, SIDE_COLOUR[side], 3, 8)
    words = COMBAT[CARDS[card].combat].title if card else f"{capital(back or '')} card, face down"
    size = fitting(words, "title", 27, _COLUMN - 24)
    pen.text(_COLUMN / 2, 23, words, "title", size, MUTED if cancelled else INK if card else CREAM)
    if cancelled:
        pen.line([(14, 23), (_COLUMN - 14, 23)], FLAME, 3)
    return pen.done()
