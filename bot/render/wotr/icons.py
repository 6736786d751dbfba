"""Action dice, Hunt tiles and Nations as icons."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PIL import Image

from bot.render.icons import SIZE, IconsForWords
from bot.render.pen import Pen, Sprite, chamfered, placed, star
from bot.render.wotr import markers
from map_assets.colours import BLUE, CARD, CREAM, GOLD, INK, NIGHT, RED
from rules import Event
from rules.wotr.components import rulesets
from rules.wotr.components.pieces import (
    DIE_FACES,
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    NATIONS,
    SHADOW,
    SIDES,
    TILES,
)
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.state import SpecialDie
from rules.wotr.turn.dice import describe_special

_FACES = {name: face for face, name in FACE_NAME.items()}
_FACE = "|".join(sorted(_FACES, key=len, reverse=True))
_ROLLED = re.compile(rf"(?<=: )(?:{_FACE})(?:, (?:{_FACE}))*(?=\.)")
_ONE_DIE = re.compile(rf"\b({_FACE})(?= die\b)|(?<=becomes )(?:an )?({_FACE})")
_DIE_LABEL = re.compile(rf"(?:\w+:? (?:an? |the )?)?({_FACE}) die\b|({_FACE}) to (?:{_FACE})$")
_NATIONS = {name: id for id, nation in NATIONS.items() for name in (nation.name, nation.adjective)}
_NATION = "|".join(sorted(_NATIONS, key=len, reverse=True))
_NATION_LABEL = re.compile(rf"(?:\d+ (?:· )?)?({_NATION})(?:$|:| (?:Regular|Elite|Leader)s?(?:$| in ))")
_SPECIAL = {
    describe_special(die): die
    for kind, one in DIE_KINDS.items()
    for die in (SpecialDie(kind, face=face.rstrip("*"), starred=face.endswith("*")) for face in one.faces)
}
"""Each face of each special die, by the words for it."""
_SPECIAL_DIE = re.compile("|".join(sorted(_SPECIAL, key=len, reverse=True)))
_SPECIAL_LABEL = re.compile(rf"((?:{_FACE})★?) \((\w+) die\)$")
_RINGS = rulesets.rings(tuple(rulesets.OPTIONS))
_LID = tuple((x, 22 * (1 - (x / 40) ** 2)) for x in range(-40, 41, 4))


def _name(*parts: str) -> str:
    return "_".join(parts).replace("-", "_")


def _special_name(die: SpecialDie) -> str:
    return _name(die.kind, die.face, *["star"] * die.starred)


def _faces(side: str) -> list[str]:
    """All that an unused die of this side can show, special dice included, and Shadow's Eye."""
    special = (die.face for die in _SPECIAL.values() if DIE_KINDS[die.kind].side == side and die.face != EYE)
    return list(dict.fromkeys((*DIE_FACES[side], *special)))


def _action_die(face: str, side: str, kind: str = "", starred: bool = False) -> Sprite:
    """With a margin, since Discord leaves none between emoji."""
    icon = Image.new("RGBA", (SIZE, SIZE))
    icon.paste(markers.die.__wrapped__(face, side, SIZE - 12, kind, starred), (6, 6))
    return icon


def _tile(id: str) -> Sprite:
    """The value, with a spiked rim if it reveals, as the map shows the Fellowship, and a bar if it stops."""
    tile, pen, middle = TILES[id], Pen(SIZE, SIZE), SIZE / 2
    ground, ink = {None: (CARD, INK), FREE: (BLUE, CREAM), SHADOW: (RED, CREAM)}[tile.special]
    if tile.reveals:
        pen.polygon(star(middle, middle, 63, 12, 0.76), GOLD if tile.special else RED, INK, 2)
    pen.disc(middle, middle, 47 if tile.reveals else 58, ground, INK if ground == CARD else CREAM, 4)
    y = middle - 8 * tile.stops
    if id == "smeagol":
        # His tile has no number: two eyes look out of the dark.
        pen.disc(middle, middle, 52, "#22322f")
        for x in (middle - 21, middle + 21):
            pen.disc(x, y - 4, 18, "#d6f0d0", INK, 2)
            pen.disc(x, y - 2, 7, NIGHT)
    elif tile.is_eye:
        pen.polygon(placed((*_LID, *((-a, -b) for a, b in _LID)), middle, y), GOLD, INK, 3)
        pen.polygon(star(middle, y, 21, 2, 0.38), NIGHT)
    else:
        words = "?" if tile.value is None else str(tile.value).replace("-", "−")
        pen.text(middle, y - 1, words, "number", 74 if tile.reveals or len(words) > 1 else 84, ink)
    if tile.stops:
        pen.polygon(chamfered((22, 94, SIZE - 22, 122), 6), NIGHT, CREAM, 3)
        pen.box((36, 104, SIZE - 36, 112), CREAM)
    return pen.done()


def _nation(nation: str) -> Sprite:
    pen = Pen(SIZE, SIZE)
    markers.emblem(pen, SIZE / 2, SIZE / 2, SIZE * 0.45, nation)
    return pen.done()


ICONS: Mapping[str, Callable[[], Sprite]] = {
    **{_name(side, face): partial(_action_die, face, side) for side in SIDES for face in _faces(side)},
    **{
        _special_name(die): partial(_action_die, die.face, DIE_KINDS[die.kind].side, die.kind, die.starred)
        for die in _SPECIAL.values()
    },
    **{_name("ring", id): partial(markers.elven_ring.__wrapped__, id, SIZE) for id in _RINGS},
    **{_name("tile", id): partial(_tile, id) for id in TILES},
    **{_name("nation", id): partial(_nation, id) for id in NATIONS},
}


def in_event(event: Event) -> Iterator[IconsForWords]:
    facts, side = event.facts, event.facts.get("side", "")
    if event.kind == "action-roll" and (rolled := _ROLLED.search(event.text)):
        yield IconsForWords(rolled[0], [_name(side, _FACES[name]) for name in rolled[0].split(", ")], True)
    elif event.kind in ("action", "die-turned"):
        for die in _ONE_DIE.finditer(event.text):
            yield IconsForWords(die[die.lastindex or 0], [_name(side, _FACES[die[1] or die[2]])], False)
    elif event.kind == "special-roll":
        for words in _SPECIAL_DIE.findall(event.text):
            yield IconsForWords(words, [_special_name(_SPECIAL[words])], False)
    elif event.kind == "ring":
        yield from (
            IconsForWords(id.title(), [_name("ring", id)], False) for id in _RINGS if id.title() in event.text
        )
    elif event.kind == "tiles":
        for id in facts.get("tiles", ()):
            yield IconsForWords(TILES[id].name, [_name("tile", id)], False)
    elif event.kind == "politics" and facts.get("nation") in NATIONS:
        yield IconsForWords(NATIONS[facts["nation"]].name, [_name("nation", facts["nation"])], False)


def for_label(seat: str, label: str) -> str | None:
    if seat not in SIDE_OF:
        return None
    if label in _SPECIAL:
        return _special_name(_SPECIAL[label])
    if paying := _SPECIAL_LABEL.search(label):
        return _special_name(_SPECIAL[f"{paying[2]}: {paying[1]}"])
    if label.lower() in _RINGS:
        return _name("ring", label.lower())
    if die := _DIE_LABEL.match(label):
        return _name(SIDE_OF[seat], _FACES[die[1] or die[2]])
    nation = _NATION_LABEL.match(label)
    return _name("nation", _NATIONS[nation[1]]) if nation else None
