"""Each server's ladder for each game, worked out from its reports off the event loop."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

import msgspec

from bot.leagues.cache import Cache, worker_for
from bot.leagues.service import LeagueService
from bot.leagues.store.records import LadderMember
from rules.league.ratings import Ladder, PlayerRatings, StartingRating, rate
from rules.league.results import PlayedGame

_ROWS_KEPT = 250_000
_HUGE = 100_000
_READ_AT_A_TIME = 2000


class UndecodedLadder(NamedTuple):
    """A ladder's rows at one version. The JSON is left to be decoded off the event loop."""

    version: int
    members: str
    starts: dict[int, StartingRating]
    games: list[str]


async def read_ladder(league_service: LeagueService, guild_id: int, game: str) -> UndecodedLadder:
    """In parts, since no other thread runs while one string of JSON is decoded."""
    async with league_service.reading(guild_id, at_length=True) as league_txn:
        league_store = league_txn.league_store
        version = (await league_store.server()).version
        rows = UndecodedLadder(version, await league_store.all_members(), await league_store.starts(game), [])
        after: int | None = 0
        while after is not None:
            games, after = await league_store.ladder_results(game, after, _READ_AT_A_TIME)
            rows.games.append(games)
    return rows


class ServerRatings(NamedTuple):
    game: str
    members: dict[int, LadderMember]
    ladder: Ladder
    version: int
    rows: int = 0
    """About how many members and results it holds."""

    def career(self, member_id: int) -> PlayerRatings:
        return self.ladder.careers.get(member_id) or PlayerRatings(
            StartingRating(), list(StartingRating().ratings)
        )


def decode_members(text: str) -> dict[int, LadderMember]:
    return {member.id: member for member in msgspec.json.decode(text, type=list[LadderMember])}


def joined_starts(
    starts: Mapping[int, StartingRating], members: Mapping[int, LadderMember]
) -> dict[int, StartingRating]:
    """A merged player keeps their own starting ratings, or else an alias's, and the games of both."""
    joined: dict[int, StartingRating] = {}
    for id in sorted(starts, key=lambda id: (members[id].merged_into is not None, id)):
        owner = members[id].merged_into or id
        before = joined.get(owner, starts[id]._replace(games=0))
        joined[owner] = before._replace(games=before.games + starts[id].games)
    return joined


def recompute(
    games: Iterable[PlayedGame], starts: Mapping[int, StartingRating], members: Mapping[int, LadderMember]
) -> Ladder:
    return rate(games, joined_starts(starts, members))


class LadderCache:
    def __init__(self, league_service: LeagueService) -> None:
        self._league_service = league_service
        self._latest: Cache[tuple[int, str], ServerRatings] = Cache(_ROWS_KEPT, attrgetter("rows"))

    async def ratings(self, guild_id: int, game: str) -> ServerRatings:
        return await self._latest.get((guild_id, game), lambda known: self._refreshed(known, guild_id, game))

    def free_memory(self) -> None:
        """Let huge ladders go. Each is worked out again when it is next asked for."""
        self._latest.drop_larger_than(_HUGE)

    async def _refreshed(self, known: ServerRatings | None, guild_id: int, game: str) -> ServerRatings:
        async with self._league_service.reading(guild_id) as league_txn:
            if known and known.version == (await league_txn.league_store.server()).version:
                return known
        rows = await read_ladder(self._league_service, guild_id, game)
        games = len(rows.games) * _READ_AT_A_TIME

        def work() -> ServerRatings:
            members = decode_members(rows.members)
            played = (
                game for part in rows.games for game in msgspec.json.decode(part, type=list[PlayedGame])
            )
            ladder = recompute(played, rows.starts, members)
            return ServerRatings(game, members, ladder, rows.version, len(members) + games)

        return await worker_for(games).run(work)
