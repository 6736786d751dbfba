"""All that a server has of the War of the Ring ladder, at one moment, for an import or an export."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from bot import workers
from bot.leagues.files.reports import GAME
from bot.leagues.ladders import decode_members
from bot.leagues.office import Office
from bot.store.leagues.imports import Imports, StoredPlace, StoredResult
from bot.store.leagues.records import Member, Stage
from rules.league.ratings import Start

Seat = tuple[str, int, int]
"""A league, a year and a member."""


@dataclass
class Holdings:
    guild_id: int
    members: dict[int, Member]
    starts: dict[int, Start]
    places: list[StoredPlace]
    forgotten_names: list[tuple[str, int]]
    identities: str
    result_parts: list[bytes]

    def take_results(self) -> Iterator[StoredResult]:
        """Once only: each part is let go as soon as it has been read."""
        while self.result_parts:
            yield from msgspec.json.decode(self.result_parts.pop(0), type=list[StoredResult])

    def tiers(self) -> dict[Seat, int]:
        """The files allow one tier a year: an imported one if there is one, and otherwise the latest."""
        return {
            (place.league, place.year, place.member_id): place.tier
            for place in sorted(self.places, key=lambda place: place.stage is Stage.IMPORTED)
            if place.stage not in (Stage.SIGN_UP, Stage.CANCELLED) and not place.voided
        }


async def read_holdings(office: Office, guild_id: int) -> Holdings:
    async with office.reading(guild_id, at_length=True) as desk:
        imports = Imports(desk.store, guild_id)
        members, starts = await desk.books.all_members(), await desk.books.starts(GAME)
        places, forgotten = await imports.places(), await imports.forgotten_names()
        identities, parts = await imports.identities(2**63 - 1), await imports.results(GAME)
    decoded = await workers.FILES.run(decode_members, members)
    return Holdings(guild_id, decoded, starts, places, forgotten, identities, parts)
