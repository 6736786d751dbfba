"""The requests that cost the bot most, each made while a bystander plays."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from bot.bench import samples
from bot.bench.bystander import BystandingUser
from bot.bench.fake_discord import FakeAttachment, Json
from bot.bench.long_games import VETERAN
from bot.bench.players import RandomPlayers, controls
from bot.bench.process import Figures, peak_mb
from bot.leagues.csv import sheets
from bot.leagues.messages.controls import PREFIX, LeagueAction, LeagueButtonId
from bot.leagues.signup import MOST_PLAYERS
from bot.settings import HostError
from rules.kernel import HARD, NORMAL

FORGOTTEN_GAMES = 300
_LINE_BREAKS, _BLANK_LINES, _NAMES_IN_A_TIER = 40_000, 1_000_000, 2560
_VIEWERS, _ODDS_ASKERS, _HARD_GAMES, _NORMAL_GAMES = 30, 6, 30, 5
_FIRST_CHALLENGER, _LONGEST_REPLY = 400, 60
_ORGANISER, _FIRST_ASKER, _FIRST_ENTRANT = 70, 200, 1000
_SEASON = "Open"


def scaled(size: int, scale: float, least: int = 2) -> int:
    return max(least, round(size * scale))


def _expect(reply: Json, words: str) -> Json:
    """A request that was refused would look cheap."""
    if words not in json.dumps(reply, ensure_ascii=False):
        raise HostError(f"The benchmark expected “{words}”, and the bot said: {reply.get('content')}")
    return reply


@dataclass
class HeavyRequests:
    players: RandomPlayers
    scale: float
    figures: Figures = field(default_factory=dict)
    _challengers: Iterator[int] = field(default_factory=lambda: count(_FIRST_CHALLENGER))

    async def _say(self, user_id: int, command: str, **options: str | int | FakeAttachment) -> Json:
        return (await self.players.discord.command(user_id, command, **options)).reply.result()

    async def _import(self, file: FakeAttachment, *, may_be_refused: bool = False) -> None:
        preview = await self._say(_ORGANISER, "results import", file=file)
        ids = [control["custom_id"] for control in controls(preview)]
        if ids or not may_be_refused:
            _expect(preview, f"{PREFIX}{LeagueAction.IMPORT}")
            _expect((await self.players.discord.press(_ORGANISER, ids[0])).reply.result(), "Imported")

    async def _standings(self, user_id: int) -> None:
        _expect(await self._say(user_id, "league standings", season=_SEASON), "standings.jpg")

    async def line_breaks(self) -> None:
        data = samples.comment_of_line_breaks(scaled(_LINE_BREAKS, self.scale))
        await self._import(FakeAttachment(sheets.REPORTS, data), may_be_refused=True)
        _expect(await self._say(_ORGANISER, "results export"), "ladder.zip")

    async def blank_lines(self) -> None:
        data = samples.blank_lines(scaled(_BLANK_LINES, self.scale))
        await self._import(FakeAttachment(sheets.REPORTS, data), may_be_refused=True)

    async def huge_tier(self) -> None:
        data = samples.one_tier(scaled(_NAMES_IN_A_TIER, self.scale))
        await self._import(FakeAttachment(sheets.LEAGUES, data), may_be_refused=True)
        await self._say(_ORGANISER, "league standings")

    async def _start(self, name: str, **options: str) -> None:
        await self._say(_ORGANISER, "league new", name=name, places=MOST_PLAYERS, **options)
        [season] = await self.players.discord.suggestions(_ORGANISER, "league start", "season", name)
        join = LeagueButtonId(LeagueAction.JOIN, int(season.removeprefix("#"))).button("Join").custom_id or ""
        for number in range(scaled(MOST_PLAYERS, self.scale)):
            await self.players.discord.press(_FIRST_ENTRANT + number, join)
        _expect(await self._say(_ORGANISER, "league start", season=name), "has started")

    async def season_start(self) -> None:
        await self._start(_SEASON)

    async def swiss_round(self) -> None:
        await self._start("Swiss", format="swiss")
        await self.players.settle()
        _expect(await self._say(_FIRST_ENTRANT, "league me"), "This round ends")

    async def standings(self) -> None:
        viewers = range(_FIRST_ENTRANT, _FIRST_ENTRANT + scaled(_VIEWERS, self.scale))
        await asyncio.gather(*map(self._standings, viewers))

    async def odds(self) -> None:
        askers = range(_FIRST_ASKER, _FIRST_ASKER + 2 * scaled(_ODDS_ASKERS, self.scale, 1), 2)
        for asker in askers:
            # Each in another turn, or all but the first would be answered from the cache.
            position = samples.CROWDED.replace(" t9 ", f" t{asker} ")
            await self.players.begin(asker, asker + 1, position=position, side="shadow")

        async def ask(asker: int) -> None:
            _expect(await self._say(asker, "odds"), "to win")

        await asyncio.gather(*map(ask, askers), self._standings(_FIRST_ENTRANT))

    async def _challenge(self, level: str) -> int:
        """Start a game in which the computer is to move, and return its number."""
        person = next(self._challengers)
        # Each with another Fellowship, or all but the first search would be answered from the cache.
        position = samples.CROWDED.replace(",p0,c0,", f",p{person % 6},c{person % 7},")
        _expect(await self._say(person, "new wotr", level=level, side="free", position=position), "begun")
        [table] = await self.players.bot.table_service.tables_of(person)
        return table.id

    async def _normal_replies(self) -> float:
        """The median seconds from starting a game until the normal computer has moved in it."""
        seconds = []
        for _ in range(scaled(_NORMAL_GAMES, self.scale, 1)):
            start = perf_counter()
            await self.players.bot.computer.finishes(await self._challenge(NORMAL), _LONGEST_REPLY)
            seconds.append(perf_counter() - start)
        return median(seconds)

    async def hard_games(self) -> None:
        await self._challenge(NORMAL)  # The first game fills the computer's caches.
        await self.players.settle()
        alone = await self._normal_replies()
        tables = [await self._challenge(HARD) for _ in range(scaled(_HARD_GAMES, self.scale, 1))]
        self.figures["normal_reply_ratio"] = round(await self._normal_replies() / alone, 2)
        self.figures["hard_games_thinking"] = sum(
            [bool((await self.players.table(id)).computer_to_play) for id in tables]
        )

    async def forget(self) -> None:
        await self._say(VETERAN, "forget me", confirm=True)
        await self.players.settle()
        if await self.players.bot.table_service.tables_of(VETERAN, finished=1):
            raise HostError("The benchmark's veteran was not forgotten.")

    async def largest_import(self, ladder: Path) -> None:
        await self._import(FakeAttachment(ladder.name, ladder.read_bytes()))

    async def largest_ladder(self, ladder: Path) -> None:
        _expect(await self._say(_ORGANISER, "ladder"), "ladder.jpg")
        _expect(await self._say(_ORGANISER, "results export"), "ladder.zip")
        again = FakeAttachment(ladder.name, ladder.read_bytes())
        _expect(await self._say(_ORGANISER, "results import", file=again), "nothing new")


async def _watched(
    players: RandomPlayers, yardstick: float, cases: Mapping[str, Callable[[], Awaitable[None]]]
) -> Figures:
    bystander, figures = await BystandingUser.seated(players), {}
    for name, case in cases.items():
        async with bystander.waiting() as waits:
            await case()
        figures[f"wait_{name}"] = round(waits.autocomplete / yardstick, 2)
        figures[f"press_{name}"] = round(waits.press / yardstick, 2)
    return figures


async def requests(database: Path, scale: float, yardstick: float) -> Figures:
    """The database holds VETERAN's finished games. `yardstick` is in seconds."""
    async with RandomPlayers.of(database) as players:
        people = HeavyRequests(players, scale)
        cases = (
            *(people.line_breaks, people.blank_lines, people.huge_tier),
            *(people.season_start, people.swiss_round, people.standings, people.odds),
            *(people.hard_games, people.forget),
        )
        figures = await _watched(players, yardstick, {case.__name__: case for case in cases})
    return figures | people.figures | peak_mb("stalls_peak_mb")


async def largest_import(database: Path, ladder: Path, yardstick: float) -> Figures:
    async with RandomPlayers.of(database) as players:
        people = HeavyRequests(players, 1)
        cases = {
            "import": lambda: people.largest_import(ladder),
            "ladder": lambda: people.largest_ladder(ladder),
        }
        figures = await _watched(players, yardstick, cases)
    return figures | peak_mb("import_peak_mb")
