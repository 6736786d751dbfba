"""Each server's ladder for each game, worked out from its reports off the event loop."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from bot.leagues.office import Office
from bot.store.leagues.records import Member
from rules.league.ratings import Career, Ladder, Start, rate
from rules.league.results import Played

_REMEMBERED = 8


class Ratings(NamedTuple):
    game: str
    members: dict[int, Member]
    ladder: Ladder
    version: int

    def career(self, member_id: int) -> Career:
        return self.ladder.careers.get(member_id) or Career(Start(), list(Start().ratings))


def decode_members(text: str) -> dict[int, Member]:
    return {member.id: member for member in msgspec.json.decode(text, type=list[Member])}


def joined_starts(starts: Mapping[int, Start], members: Mapping[int, Member]) -> dict[int, Start]:
    """A merged player keeps their own starting ratings, or else an alias's, and the games of both."""
    joined: dict[int, Start] = {}
    for id in sorted(starts, key=lambda id: (members[id].merged_into is not None, id)):
        owner = members[id].merged_into or id
        before = joined.get(owner, starts[id]._replace(games=0))
        joined[owner] = before._replace(games=before.games + starts[id].games)
    return joined


def recompute(games: Iterable[Played], starts: Mapping[int, Start], members: Mapping[int, Member]) -> Ladder:
    return rate(games, joined_starts(starts, members))


class Ladders:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._latest: dict[tuple[int, str], Ratings] = {}
        # Many people asking at once wait for one recomputation.
        self._lock = asyncio.Lock()

    async def ratings(self, guild_id: int, game: str) -> Ratings:
        async with self._lock:
            known = self._latest.pop((guild_id, game), None)
            self._latest[guild_id, game] = ratings = await self._refreshed(known, guild_id, game)
            if len(self._latest) > _REMEMBERED:
                del self._latest[next(iter(self._latest))]
            return ratings

    async def _refreshed(self, known: Ratings | None, guild_id: int, game: str) -> Ratings:
        async with self._office.desk(guild_id) as desk:
            version = (await desk.books.server()).version
            if known and known.version == version:
                return known
            people, games = await desk.books.all_members(), await desk.books.ladder_games(game)
            starts = await desk.books.starts(game)

        def work() -> Ratings:
            members = decode_members(people)
            played = msgspec.json.decode(games, type=list[Played])
            return Ratings(game, members, recompute(played, starts, members), version)

        return await asyncio.to_thread(work)
