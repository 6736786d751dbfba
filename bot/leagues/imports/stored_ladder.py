"""All that a server has of the War of the Ring ladder, at one moment, for an import or an export."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec

from bot import workers
from bot.leagues.csv.reports import GAME
from bot.leagues.ladders import decode_members
from bot.leagues.service import LeagueService
from bot.leagues.store.imports import ImportStore, StoredResult, StoredSeasonEntry
from bot.leagues.store.records import LadderMember, SeasonStatus
from rules.league.ratings import StartingRating

T = TypeVar("T")
PlaceKey = tuple[str, int, int]
"""A league, a year and a member."""


@dataclass
class StoredLadder(Generic[T]):
    guild_id: int
    members: dict[int, LadderMember]
    starts: dict[int, StartingRating]
    places: list[StoredSeasonEntry]
    forgotten_names: list[tuple[str, int]]
    identities: str
    results: list[T] = field(default_factory=list)
    result_bytes: int = 0

    def tiers(self) -> dict[PlaceKey, int]:
        """The files allow one tier a year: an imported one if there is one, and otherwise the latest."""
        return {
            (place.league, place.year, place.member_id): place.tier
            for place in sorted(self.places, key=lambda place: place.stage is SeasonStatus.IMPORTED)
            if place.stage not in (SeasonStatus.SIGN_UP, SeasonStatus.CANCELLED) and not place.voided
        }


async def read_stored_ladder(
    league_service: LeagueService,
    guild_id: int,
    keep: Callable[[StoredResult, Mapping[int, LadderMember]], T],
) -> StoredLadder[T]:
    """`keep` gives what is needed of each result, since all of them in full may not fit in memory.

    Other readers get their turn between the parts, so it starts again if the ladder changes.
    """

    def add(stored: StoredLadder[T], part: bytes) -> None:
        stored.results += [
            keep(r, stored.members) for r in msgspec.json.decode(part, type=list[StoredResult])
        ]
        stored.result_bytes += len(part)

    while True:
        async with league_service.reading(guild_id, at_length=True) as league_txn:
            imports = ImportStore(league_txn.store, guild_id)
            version = (await league_txn.league_store.server()).version
            members = await league_txn.league_store.all_members()
            starts = await league_txn.league_store.starts(GAME)
            places = await imports.places()
            forgotten = await imports.forgotten_names()
            identities = await imports.identities(2**63 - 1)
        decoded = await workers.FILES.run(decode_members, members)
        stored = StoredLadder[T](guild_id, decoded, starts, places, forgotten, identities)
        after = 0
        while True:
            async with league_service.reading(guild_id, at_length=True) as league_txn:
                if (await league_txn.league_store.server()).version != version:
                    break
                part, last = await ImportStore(league_txn.store, guild_id).results(GAME, after)
            if last is None:
                return stored
            await workers.FILES.run(add, stored, part)
            after = last
