"""The panel beside the map: the score, dice, the Fellowship, the Nations and the last move."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.render.pen import Pen, Sprite, fitting, length, mix, put, shortened, wrapped, write
from bot.render.wotr import dice, markers, teams, words
from bot.render.wotr.figures import FigureStyle, army
from bot.render.wotr.last_move import LastMove
from bot.render.wotr.layout import HEIGHT, PANEL_WIDTH, WIDTH
from bot.render.wotr.markers import SIDE_COLOUR, SIDE_TEXT
from map_assets.colours import BRASS, CREAM, FLAME, GOLD, HEADING, MUTED, NIGHT, RULE, SLATE
from rules.kernel.words import counted
from rules.wotr.components import pieces
from rules.wotr.components.forces import ELITE, LEADER, REGULAR, figure
from rules.wotr.components.pieces import ENEMY, FREE, NATIONS, SHADOW, SIDE_NAME, SIDES, Side
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.state import ACTION_PHASE, VICTORY_PHASE
from rules.wotr.turn.phases import token_name
from rules.wotr.view import BattleView, PlayerView, View

_MARGIN, _SPAN = 24, 356
_LEFT, _RIGHT = WIDTH + _MARGIN, WIDTH + _MARGIN + _SPAN
_SCORE, _DICE, _HUNT, _FELLOWSHIP, _NATIONS, _NEWS = 146, 274, 502, 612, 880, 1288
"""The height of each heading."""
_RESERVE_COLUMNS = (140, 174, 206)
_TRACK_COLUMNS = (358, 310, 280, 250)
"""By steps from war."""
_HALF_ROW = 19
_NATION_ROWS = {
    nation: _NATIONS + 84 + 39 * row + 6 * (NATIONS[nation].side == SHADOW)
    for row, nation in enumerate(NATIONS)
}


@cache
def blank() -> Image.Image:
    pen = Pen(PANEL_WIDTH, HEIGHT, 2, NIGHT)
    pen.box((0, 0, 3, HEIGHT), BRASS)
    pen.box((331, _NATIONS + 18, 385, _NATIONS + 385), "#47221f", radius=8)
    pen.text(_RESERVE_COLUMNS[1], _NATIONS + 31, "Reinforcements", "text", 15, MUTED)
    for kind, x in enumerate(_RESERVE_COLUMNS):
        markers.pip(pen, kind, x, _NATIONS + 54, markers.PIP_COLOURS[SHADOW][kind], 5)
    pen.text(_TRACK_COLUMNS[2], _NATIONS + 31, "Steps", "text", 15, MUTED)
    pen.text(_TRACK_COLUMNS[0], _NATIONS + 33, "At", "text", 17, CREAM)
    for steps, x in enumerate(_TRACK_COLUMNS):
        pen.text(x, _NATIONS + 53, str(steps or "War"), "text", 17, MUTED if steps else CREAM)
    for y in _NATION_ROWS.values():
        pen.line([(_TRACK_COLUMNS[-1], y), (_TRACK_COLUMNS[0], y)], RULE, 1.5)
        for x in _TRACK_COLUMNS:
            pen.disc(x, y, 4, "#7a6a50")
    image = pen.done()
    titles = ("Victory points", "Unused dice", "The Fellowship", "The Nations")
    for y, title in zip((_SCORE, _DICE, _FELLOWSHIP, _NATIONS), titles, strict=True):
        _heading(image, y, title, left=_MARGIN)
    return image


def fill(image: Image.Image, view: View, story: LastMove) -> None:
    _header(image, view)
    for row, side in enumerate(SIDES):
        _score(image, _SCORE + 40 + 44 * row, side, view)
        _holdings(image, _DICE + 48 + 96 * row, side, view)
    _hunt_box(image, view)
    _fellowship(image, view)
    _nations(image, view)
    if view.battle and not view.result:
        _battle(image, view.battle, markers.shown_versions(view))
    else:
        _news(image, view, story)


def _heading(image: Image.Image, y: int, title: str, note: str = "", left: int = _LEFT) -> None:
    write(image, left, y, title, 24, HEADING, "title")
    end = left + _SPAN
    if note:
        write(image, end, y + 1, note, 18, MUTED, align="right")
        end -= round(length(note, "text", 18)) + 12
    image.paste(RULE, (left + round(length(title, "title", 24)) + 12, y + 1, end, y + 3))


def _header(image: Image.Image, view: View) -> None:
    sides = sorted({SIDE_OF[seat] for seat in (view.result.winners if view.result else view.waiting)})
    colour = SIDE_TEXT[sides[0]] if len(sides) == 1 else GOLD
    if view.result:
        image.paste(SIDE_COLOUR[sides[0]], (WIDTH + 4, 0, WIDTH + PANEL_WIDTH, 124))
        colour = CREAM
    write(image, _LEFT, 46, f"Turn {view.turn}", 54, CREAM, "title")
    phase = "Game over" if view.result else words.PHASES[view.phase]
    write(image, _RIGHT, 54, phase, 18, CREAM if view.result else MUTED, align="right")
    write(image, _LEFT, 98, words.status(view), 30, colour, "number")


def _score(image: Image.Image, y: int, side: Side, view: View) -> None:
    player, leader = view.players[side], teams.leads(view, side)
    write(image, _LEFT, y, SIDE_NAME[side], 24, SIDE_TEXT[side])
    write(image, _LEFT + length(SIDE_NAME[side], "text", 24) + 10, y + 2, leader, 18, GOLD)
    write(image, _RIGHT - 56, y, str(player.victory_points), 40, SIDE_TEXT[side], "number", "right")
    write(image, _RIGHT - 48, y + 5, f"/ {pieces.POINTS_TO_WIN[side]}", 22, MUTED)


def _dice(image: Image.Image, y: float, row: Sequence[dice.ShownDie], largest: int = 54) -> None:
    """A row of dice, as large as will fit."""
    pitch = min(largest + 5, (_SPAN + 3) / len(row))
    size = min(largest, int(pitch) - 2)
    for number, die in enumerate(row):
        put(image, die.sprite(size), _LEFT + size / 2 + pitch * number, y)


def _holdings(image: Image.Image, y: int, side: Side, view: View) -> None:
    player = view.players[side]
    is_rolled = view.phase in (ACTION_PHASE, VICTORY_PHASE)
    if row := dice.unused(view, side) or ([] if is_rolled else dice.unrolled(view, side)):
        _dice(image, y, row)
    else:
        write(image, _LEFT, y, "No dice left", 21, mix(SIDE_TEXT[side], NIGHT, 0.3))
    cards = teams.hands(view, side)
    held = f"{cards}, {counted(player.rings, 'Ring')}"
    write(image, _LEFT, y + 44, held, 18, MUTED)
    right = _RIGHT
    for plate in reversed(_tokens(player, side, _SPAN - 6 - length(held, "text", 18))):
        right -= plate.width + 2
        put(image, plate, right + plate.width / 2, y + 44)


def _tokens(player: PlayerView, side: Side, width: float) -> list[Sprite]:
    """A plate for each kind of token, or one for them all if they do not fit."""
    each = [f"{token_name(kind)} ×{player.tokens.count(kind)}" for kind in dict.fromkeys(player.tokens)]
    together = [counted(len(player.tokens), "token")] * bool(player.tokens)
    for tokens, rings in ((each, "Dwarven Rings"), (together, "Dwarven Rings"), (together, "Dwarven")):
        names = ["Unlimited tokens"] * player.endless_tokens + tokens
        names = names + [f"{rings} ×{player.dwarven_rings}"] * bool(player.dwarven_rings)
        plates = [markers.plate(name, side) for name in names]
        if sum(plate.width + 2 for plate in plates) <= width:
            break
    return plates


def _hunt_box(image: Image.Image, view: View) -> None:
    _heading(image, _HUNT, "Hunt Box", f"{counted(len(view.hunt.pool), 'tile')} in the pool")
    eyes, moves = dice.in_hunt_box(view, SHADOW), dice.in_hunt_box(view, FREE)
    if len(eyes + moves) > 10:
        _dice(image, _HUNT + 36, eyes, 33)
        _dice(image, _HUNT + 73, moves, 33)
    elif eyes or moves:
        _dice(image, _HUNT + 52, eyes + moves)
    else:
        write(image, _LEFT, _HUNT + 50, "Empty", 21, MUTED)


@cache
def _mordor_steps(reached: int) -> Sprite:
    pen = Pen(_SPAN, 46)
    places = [15 + 56 * step for step in range(pieces.CRACK_OF_DOOM + 1)]
    pen.line([(places[0], 28), (places[-1], 28)], RULE, 3)
    pen.line([(places[0], 28), (places[reached], 28)], GOLD, 3)
    for step, x in enumerate(places):
        pen.disc(x, 28, 14, GOLD if step == reached else SLATE, GOLD if step <= reached else RULE, 2)
        pen.text(x, 28, str(step), "number", 18, NIGHT if step == reached else MUTED)
    markers.mount_doom(pen, _SPAN - 21, 44)
    return pen.done()


@lru_cache(maxsize=32)
def _gauge(value: int, colour: str) -> Sprite:
    pen = Pen(_SPAN, 22, ground=NIGHT)
    for cell in range(pieces.CORRUPTION_TO_LOSE):
        pen.box((30 * cell, 0, 30 * cell + 25.6, 21.6), colour if cell < value else SLATE, radius=4)
    return pen.done()


def _fellowship(image: Image.Image, view: View) -> None:
    ring, y = view.fellowship, _FELLOWSHIP
    write(image, _LEFT, y + 38, "Corruption", 21, CREAM)
    write(
        image,
        _RIGHT,
        y + 38,
        f"{ring.corruption} / {pieces.CORRUPTION_TO_LOSE}",
        24,
        CREAM,
        "number",
        "right",
    )
    image.paste(_gauge(ring.corruption, FLAME), (_LEFT, y + 57))
    if ring.mordor_step is None:
        title = f"Progress {ring.progress}"
        image.paste(_gauge(ring.progress, GOLD), (_LEFT, y + 125))
    else:
        title = f"Mordor Track, step {ring.mordor_step}"
        put(image, _mordor_steps(ring.mordor_step), _LEFT + _SPAN / 2, y + 135)
    write(image, _LEFT, y + 105, title, 21, CREAM)
    state, colour = ("Hidden", CREAM) if ring.hidden else ("Revealed", FLAME)
    write(image, _RIGHT, y + 103, state, 24, colour, "number", "right")
    write(image, _LEFT, y + 178, "Guide", 21, CREAM)
    guide = words.guide(view)
    write(image, _RIGHT, y + 178, guide, fitting(guide, "number", 24, _SPAN - 66), GOLD, "number", "right")
    versions = markers.shown_versions(view)
    others = ", ".join(markers.plate_name(id, versions) for id in ring.companions if id != ring.guide)
    company = f"With {others}" if others else "No other Companions" if ring.companions else "No Companions"
    for number, line in enumerate(wrapped(company, "text", 19, _SPAN, 2)):
        write(image, _LEFT, y + 208 + 23 * number, line, 19, MUTED)


def _nations(image: Image.Image, view: View) -> None:
    for nation, y in _NATION_ROWS.items():
        kinds = (REGULAR, ELITE, LEADER) if NATIONS[nation].leaders else (REGULAR, ELITE)
        reserves = tuple(view.reinforcements.get(figure(nation, kind), 0) for kind in kinds)
        standing = view.politics[nation]
        image.paste(_nation(nation, standing.steps, standing.active, reserves), (WIDTH, y - _HALF_ROW))


@lru_cache(maxsize=160)
def _nation(nation: str, steps: int, active: bool, reserves: tuple[int, ...]) -> Sprite:
    """A whole row, on its own strip of the panel, since one paste costs less than six."""
    top, y = _NATION_ROWS[nation] - _HALF_ROW, _HALF_ROW
    row = blank().crop((0, top, PANEL_WIDTH, top + 2 * _HALF_ROW + 1))
    write(row, _MARGIN, y if active else y - 7, NATIONS[nation].name.partition(" &")[0], 20, CREAM)
    if not active:
        write(row, _MARGIN, y + 10, "passive", 14, MUTED)
    for x, count in zip(_RESERVE_COLUMNS, reserves, strict=False):
        write(row, x, y, str(count), 19, MUTED if count else FLAME, align="centre")
    put(row, markers.standing(nation, active), _TRACK_COLUMNS[steps], y)
    return row


def _battle(image: Image.Image, battle: BattleView, versions: tuple[str, ...]) -> None:
    _heading(image, _NEWS, "Battle", f"round {battle.round}" if battle.round else "")
    write(image, _LEFT, _NEWS + 34, shortened(words.battle_title(battle), "text", 22, _SPAN), 22, GOLD)
    for row, side in enumerate((battle.attacker, ENEMY[battle.attacker])):
        y = _NEWS + 68 + 70 * row
        seat = battle.controllers[side]
        verb = ("attack", "defend")[row] + "s" * (seat != FREE)
        write(image, _LEFT, y, f"{SEAT_NAME[seat]} {verb}", 19, SIDE_TEXT[side])
        if side in battle.backs:
            write(image, _RIGHT, y, f"{battle.backs[side].title()} card", 18, MUTED, align="right")
        x = _LEFT
        for sprite in _battle_line(battle, side, versions):
            put(image, sprite, x + sprite.width / 2, y + 30)
            x += sprite.width + 1


def _battle_line(battle: BattleView, side: Side, versions: tuple[str, ...]) -> list[Sprite]:
    for style in (FigureStyle(1), FigureStyle(1, initials=True), FigureStyle(1, initials=True, totals=True)):
        sprites = army(battle.armies[side], side, style, rim=MUTED, versions=versions)
        if sum(sprite.width + 1 for sprite in sprites) <= _SPAN:
            break
    return sprites


def _news(image: Image.Image, view: View, story: LastMove) -> None:
    lines = [(line, GOLD) for line in wrapped(words.ending(view), "text", 21, _SPAN, 2)]
    lines += [(line, CREAM) for line in wrapped(story.caption, "text", 21, _SPAN, 3)]
    routes = [shortened(words.route(journey), "text", 21, _SPAN) for journey in story.journeys]
    spare = 6 - len(lines)
    if len(routes) > spare:
        routes[spare - 1 :] = [f"and {len(routes) - spare + 1} more"]
    lines += [(route, GOLD) for route in routes]
    if lines:
        _heading(image, _NEWS, "The end" if view.result else "Last move")
    for number, (line, colour) in enumerate(lines):
        write(image, _LEFT, _NEWS + 36 + 29 * number, line, 21, colour)
