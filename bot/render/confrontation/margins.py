"""What lies round the land: the header, both hands, the fallen, special cards and the seat's abilities."""

from typing import Literal

from PIL import Image

from bot.render.confrontation import pieces
from bot.render.confrontation.layout import BAR, HEADER, MAP, WIDTH
from bot.render.confrontation.pieces import SIDE_COLOUR, SIDE_TEXT, short_name
from bot.render.pen import fitting, put, write
from bot.render.symbols import compass
from map_assets.colours import CREAM, GOLD, HEADING, MUTED, NIGHT, RULE, SLATE
from rules.confrontation.components.board import FELLOWSHIP, REGIONS, SAURON, SIDE_NAME, SIDES, SUBJECT, Side
from rules.confrontation.components.cards import COMBAT, SPECIALS
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.view import View

_EDGE, _LINE, _ENTRY = 16, 24, 60
_ON_THE_SEA = "#14292c"


def status(view: View) -> str:
    if view.result:
        return f"{SUBJECT[view.result.winners[0]]} wins" if view.result.winners else "A draw"
    if view.battle:
        return f"Battle in {REGIONS[view.battle.region].phrase}"
    if not view.turn:
        return "Setting up"
    return (
        f"{SUBJECT[view.go]} to move"
        if view.waiting == (view.go,)
        else f"{SUBJECT[view.waiting[0]]} to answer"
    )


def fill(image: Image.Image, view: View) -> None:
    _header(image, view)
    for side, y in ((FELLOWSHIP, HEADER + BAR / 2 - 1), (SAURON, MAP.bottom + BAR / 2)):
        _hand(image, view, side, y)
    for side in SIDES:
        player = view.players[side]
        _corner(image, side, _EDGE, "Defeated", [short_name(id) for id in player.defeated])
        _corner(image, side, WIDTH - _EDGE, "Special cards", [SPECIALS[id].name for id in player.specials])
    if not view.players[SAURON].specials:
        put(image, compass().reduce(2), WIDTH - 76, MAP.bottom - 76)


def _header(image: Image.Image, view: View) -> None:
    sides = view.result.winners if view.result else view.waiting
    colour = SIDE_TEXT[sides[0]] if len(sides) == 1 and not view.battle else GOLD
    if view.result:
        image.paste(SIDE_COLOUR[sides[0]] if sides else SLATE, (0, 0, WIDTH, HEADER - 3))
        colour = CREAM
    write(image, _EDGE, HEADER / 2 + 2, "Turn" if view.turn else "The Confrontation", 42, CREAM, "title")
    if view.turn:
        write(image, _EDGE + 114, HEADER / 2 - 2, str(view.turn), 40, CREAM, "number")
    write(image, WIDTH - _EDGE, HEADER / 2, status(view), 34, colour, "number", "right")


def _hand(image: Image.Image, view: View, side: Side, y: float) -> None:
    write(image, _EDGE, y, SIDE_NAME[side], 26, SIDE_TEXT[side])
    player, right = view.players[side], WIDTH - _EDGE
    for id in reversed(COMBAT[side]):
        state = "held" if id in player.hand else "discarded" if id in player.discards else "played"
        sprite = pieces.card(side, id, state)
        put(image, sprite, right - sprite.width / 2, y)
        right -= sprite.width + 5


def _corner(image: Image.Image, side: Side, x: float, title: str, names: list[str]) -> None:
    """On the sea at the side's own end, where there is most room for the longest names."""
    if not names:
        return
    names = sorted(names, key=len, reverse=side == FELLOWSHIP)
    top = MAP.top + 24 if side == FELLOWSHIP else MAP.bottom - 24 - _LINE * len(names) - 3
    align: Literal["left", "right"] = "left" if x < WIDTH / 2 else "right"
    write(image, x, top, title, 23, _ON_THE_SEA, "title", align)
    for number, name in enumerate(names, 1):
        write(image, x, top + 3 + _LINE * number, name, 21, _ON_THE_SEA, align=align)


def with_abilities(image: Image.Image, view: View, seat: Side) -> Image.Image:
    """The board, with the seat's characters and their abilities under it."""
    player = view.players[seat]
    if not player.pieces:
        return image
    living = [id for id in player.characters if id not in player.defeated]
    rows = (len(living) + 1) // 2
    taller = Image.new("RGB", (WIDTH, image.height + 48 + _ENTRY * rows), NIGHT)
    taller.paste(image)
    y = image.height + 20
    taller.paste(RULE, (_EDGE, y, WIDTH - _EDGE, y + 2))
    taller.paste(NIGHT, (WIDTH // 2 - 170, y, WIDTH // 2 + 170, y + 2))
    write(taller, WIDTH / 2, y, "For your eyes only", 28, HEADING, "title", "centre")
    for number, id in enumerate(living):
        x, top = _EDGE + WIDTH // 2 * (number // rows), y + 36 + _ENTRY * (number % rows)
        character = CHARACTERS[id]
        put(taller, pieces.badge(id), x + 18, top + 12)
        write(taller, x + 46, top, character.name, 25, CREAM, "number")
        write(taller, x + 46, top + 26, character.gist, fitting(character.gist, "text", 25, 380), MUTED)
    return taller
