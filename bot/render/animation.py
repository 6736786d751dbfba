"""A finished game as an animated GIF.

Frames share one palette, and each holds only the pixels that changed. They are written as they are drawn,
since Pillow's own writers keep every frame in memory.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from anyascii import anyascii
from PIL import GifImagePlugin, Image, ImageChops, ImageOps, ImageSequence

import rules
from bot import render
from bot.render.pen import fitting, shortened, write
from map_assets.colours import CREAM, GOLD, MUTED, NIGHT, RULE
from rules import Event, Game, Refused

LARGEST = 7_900_000
"""In bytes."""
MOST_FRAMES = 200
_SIZES = ((900, MOST_FRAMES), (720, 140), (560, 90), (440, 45), (360, 12))
"""The longest side of the board and the most frames, to be tried in turn until the file is small enough."""
_UNCHANGED = 255
"""The palette's transparent entry."""
_SHORTEST_MS, _LONGEST_MS, _LAST_MS, _ALL_MS = 700, 2000, 5000, 60_000
"""A short game lingers longer on each frame."""
_PALETTE_SAMPLES = 6
_BEYOND_THE_FONT = re.compile(r"[^ -ÿ’“”–]")


class AnimatedMove(NamedTuple):
    snapshot: bytes
    events: Sequence[Event]


Progress = Callable[[Sequence[AnimatedMove]], Iterable[AnimatedMove]]


def animate(
    game_id: str,
    moves: Sequence[AnimatedMove],
    ending: str,
    most_bytes: int = LARGEST,
    track: Progress = iter,
) -> bytes:
    """`moves` are those that stand. Raises Refused if even the smallest animation would be too large."""
    game = rules.load(game_id)
    # The ending may name a player, in letters that the font lacks.
    ending = _BEYOND_THE_FONT.sub(lambda letter: anyascii(letter[0]), " ".join(ending.split()))
    for side, most_frames in _SIZES:
        if gif := _gif(
            game, _frames(game, moves, most_frames), ending, side, min(most_bytes, LARGEST), track
        ):
            return gif
    raise Refused(f"The animation does not fit in the {max(most_bytes, 0) // 1000} kB that are allowed.")


def as_webp(gif: bytes) -> bytes:
    """The same animation. It loses nothing, and is no larger."""
    image, file = Image.open(BytesIO(gif)), BytesIO()
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    image.seek(0)
    image.save(file, "WEBP", save_all=True, lossless=True, quality=20, duration=durations, kmax=0)
    return file.getvalue()


def _frames(game: Game[Any, Any], moves: Sequence[AnimatedMove], most: int) -> list[AnimatedMove]:
    """The first position, the moves with news, as many to a frame as need be, and the last position."""
    public = [[event for event in move.events if event.is_for(None)] for move in moves]
    news = [
        place
        for place, events in enumerate(public[1:-1], 1)
        if any(event.kind not in game.news.bookkeeping for event in events)
    ]
    count = min(len(news), most - 2)
    shown = sorted(
        {0, *(news[math.ceil((n + 1) * len(news) / count) - 1] for n in range(count)), len(moves) - 1}
    )
    return [
        AnimatedMove(moves[place].snapshot, [e for events in public[before + 1 : place + 1] for e in events])
        for before, place in zip([0, *shown], shown, strict=False)
    ]


def _gif(
    game: Game[Any, Any], frames: list[AnimatedMove], ending: str, side: int, most_bytes: int, track: Progress
) -> bytes | None:
    """None as soon as it is too large."""
    size = ImageOps.contain(_board(game, frames[0])[0], (side, side)).size
    last = len(frames) - 1

    def drawn(place: int) -> Image.Image:
        return _draw(game, frames[place], size, place / max(last, 1), ending if place == last else "")

    palette = _palette(
        [drawn(n) for n in {last * n // (_PALETTE_SAMPLES - 1) for n in range(_PALETTE_SAMPLES)}]
    )
    pace = min(max(_ALL_MS // len(frames), _SHORTEST_MS), _LONGEST_MS)
    file, before = BytesIO(), None
    for place, _ in enumerate(track(frames)):
        image = drawn(place).quantize(palette=palette, dither=Image.Dither.NONE)
        duration = _LAST_MS if place == last else pace if place else _LONGEST_MS
        if before is None:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0, "optimize": False})[0])
        part, corner = (image, (0, 0)) if before is None else _changes(before, image)
        file.writelines(
            GifImagePlugin.getdata(part, corner, duration=duration, transparency=_UNCHANGED, disposal=1)
        )
        if file.tell() >= most_bytes:
            return None
        before = image
    return file.getvalue() + b";"


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, number * height))
    # Unlike a median cut, an octree keeps the colours of small markers.
    colours = sheet.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours[: 3 * _UNCHANGED])
    return palette


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest part of `after` that holds every change, with the rest transparent, and its corner."""
    indexes = [Image.frombytes("L", image.size, image.tobytes()) for image in (before, after)]
    difference = ImageChops.difference(*indexes)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = after.crop(box)
    part.paste(_UNCHANGED, mask=difference.crop(box).point(lambda level: 0 if level else 255))
    return part, box[:2]


def _board(game: Game[Any, Any], frame: AnimatedMove) -> tuple[Image.Image, Any]:
    view = game.open_view(game.loads(frame.snapshot))
    return render.bare_board(game.id, view, frame.events), view


def _draw(
    game: Game[Any, Any], frame: AnimatedMove, size: tuple[int, int], progress: float, ending: str
) -> Image.Image:
    """The board, and under it how far the game has got, what happened and the score."""
    board, view = _board(game, frame)
    width, height = size
    row = width // 22
    image = Image.new("RGB", (width, height + 3 * row + 14), NIGHT)
    image.paste(ImageOps.pad(board, size, Image.Resampling.HAMMING, NIGHT))
    image.paste(RULE, (0, height, width, height + 6))
    image.paste(GOLD, (0, height, round(width * progress), height + 6))
    highlight = "".join(event.text for event in game.news.highlights(frame.events, 1))
    lead = ending or game.news.lead(frame.events, view) or highlight.removesuffix(".") or game.title
    lines = [(lead, GOLD if ending else CREAM), *((line, MUTED) for line in game.headline(view).splitlines())]
    with render._drawing:
        for number, (words, colour) in enumerate(lines[:3]):
            largest = round(row * 0.7)
            letters = max(fitting(words, "text", largest, width - 20), round(largest * 0.75))
            fitted = shortened(words[:120], "text", letters, width - 20)
            write(image, 10, height + 10 + row * (number + 0.5), fitted, letters, colour)
    return image
