"""The SQL of imports, which are written in many transactions and published in one.

Until then an import's reports are left out of the view `shown_reports`, and its members belong to no
server: their `guild_id` is minus the import's id. Publishing also hides the reports that it removes.
Hidden rows are deleted afterwards, a few at a time.

Long lists go in and out as one string of JSON. SQLite needs Python's lock for each row that it is handed
or hands back, which is slow while a worker thread computes.
"""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from bot.leagues.store.records import LadderMember, ReportDetails, SeasonStatus
from bot.store.queries import Transaction
from bot.store.rows import RecordQueries
from rules.league.ratings import StartingRating
from rules.league.results import GameEnding

_ROWS_IN_A_PART = 2000
_RESULT = ("at", "first", "second", "winner", "ending", "rated", "details")


class StoredResult(msgspec.Struct, array_like=True, gc=False):
    id: int
    at: int
    first: int
    second: int
    winner: int | None
    ending: GameEnding
    rated: int
    details: ReportDetails
    is_imported: int = 1
    has_table: int = 0


class StoredSeasonEntry(NamedTuple):
    """An entry in a season that carries a league's tag."""

    id: int
    league: str
    year: int
    member_id: int
    tier: int
    stage: SeasonStatus
    voided: int


def name_hash(guild_id: int, key: str) -> str:
    return sha256(f"{guild_id}:{key}".encode()).hexdigest()


async def begun_before(store: Transaction, time: float) -> list[tuple[int, int]]:
    """The server and the id of each import that has not been tidied away."""
    return [
        (row[0], row[1]) for row in await store._rows("SELECT guild_id, id FROM imports WHERE at < ?", time)
    ]


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _items(count: int, first: int = 0) -> str:
    """Columns from the arrays that `json_each` goes through."""
    return ", ".join(f"json_extract(value, '$[{place}]')" for place in range(first, first + count))


class ImportStore(RecordQueries):
    def __init__(self, store: Transaction, guild_id: int) -> None:
        super().__init__(store)
        self.guild_id = guild_id

    async def _value(self, sql: str, *values: Any) -> Any:
        [(value,)] = await self._rows(sql, *values)
        return value

    # What the ladder has

    async def results(self, game: str, after: int) -> tuple[bytes, int | None]:
        """The next confirmed ones by id, as JSON for list[StoredResult], and the last id if there are any."""
        [(part, last)] = await self._rows(
            "SELECT CAST(json_group_array(json_array(id, at, first, second, winner, ending, rated, "
            "json(details), import_id IS NOT NULL, table_id IS NOT NULL)) AS BLOB), max(id) "
            "FROM (SELECT * FROM shown_reports "
            "WHERE guild_id = ? AND game = ? AND id > ? AND awaits IS NULL ORDER BY id LIMIT ?)",
            *(self.guild_id, game, after, _ROWS_IN_A_PART),
        )
        return part, last

    async def places(self) -> list[StoredSeasonEntry]:
        text = await self._value(
            "SELECT json_group_array(json_array(id, league, year, member_id, tier, stage, voided)) FROM "
            "(SELECT entrants.id, json_extract(settings, '$.league') AS league, year, member_id, "
            "coalesce(tier, 0) AS tier, stage, voided FROM seasons JOIN entrants ON season_id = seasons.id "
            "WHERE guild_id = ? AND league != '' ORDER BY seasons.id)",
            self.guild_id,
        )
        return msgspec.json.decode(text, type=list[StoredSeasonEntry])

    async def identities(self, last_id: int) -> str:
        """A string that changes if any member up to this id is merged, linked to an account or forgotten."""
        sql = (
            "SELECT json_group_array(json_array(id, key, user_id, merged_into)) "
            "FROM (SELECT * FROM members WHERE guild_id = ? AND id <= ? ORDER BY id)"
        )
        return str(await self._value(sql, self.guild_id, last_id))

    async def has_any_name(self, keys: Iterable[str]) -> bool:
        sql = "SELECT count(*) FROM members WHERE guild_id = ? AND key IN (SELECT value FROM json_each(?))"
        return bool(await self._value(sql, self.guild_id, _json(list(keys))))

    async def forgotten_names(self) -> list[tuple[str, int]]:
        """The hash of each, with the member who had it."""
        sql = "SELECT hash, member_id FROM forgotten_names WHERE guild_id = ? ORDER BY member_id"
        return [(row[0], row[1]) for row in await self._rows(sql, self.guild_id)]

    async def add_forgotten_names(self, member_ids: Mapping[str, int]) -> None:
        """Only a hash is kept, so that a file which still has the name does not bring it back."""
        rows = [(name_hash(self.guild_id, key), id) for key, id in member_ids.items()]
        sql = f"REPLACE INTO forgotten_names SELECT ?, {_items(2)} FROM json_each(?)"
        await self._rows(sql, self.guild_id, _json(rows))

    # Staging hidden rows

    async def begin(self, now: float) -> int:
        """A server has one import under way, so this abandons any other."""
        await self._rows(
            "UPDATE imports SET state = 'abandoned' WHERE guild_id = ? AND state = 'writing'", self.guild_id
        )
        return await self._insert("imports", {"guild_id": self.guild_id, "at": now, "state": "writing"})

    async def is_in_progress(self, import_id: int) -> bool:
        return bool(await self._rows("SELECT 1 FROM imports WHERE id = ? AND state = 'writing'", import_id))

    async def stage_members(self, import_id: int, people: Iterable[tuple[str, str, str]]) -> dict[str, int]:
        """Each is a key, a name and a country. Returns their ids by key."""
        last = await self._value("SELECT coalesce(max(id), 0) FROM members")
        sql = f"INSERT INTO members (guild_id, key, name, country) SELECT ?, {_items(3)} FROM json_each(?)"
        await self._rows(sql, -import_id, _json(list(people)))
        ids = await self._value("SELECT json_group_object(key, id) FROM members WHERE id > ?", last)
        return msgspec.json.decode(ids, type=dict[str, int])

    async def stage_results(self, import_id: int, game: str, results: str) -> None:
        """`results` is JSON for list[StoredResult]."""
        await self._rows(
            f"INSERT INTO reports (guild_id, game, import_id, leg, {', '.join(_RESULT)}) "
            f"SELECT ?, ?, ?, 0, {_items(len(_RESULT), 1)} FROM json_each(?)",
            *(self.guild_id, game, import_id, results),
        )

    async def stage_removals(self, import_id: int, ids: Iterable[int]) -> None:
        sql = "UPDATE reports SET removed_by = ? WHERE id IN (SELECT value FROM json_each(?))"
        await self._rows(sql, import_id, _json(list(ids)))

    # The transaction that publishes

    async def publish(self, import_id: int) -> None:
        await self._rows("UPDATE imports SET state = 'published' WHERE id = ?", import_id)
        await self._rows("UPDATE members SET guild_id = ? WHERE guild_id = ?", self.guild_id, -import_id)

    async def edit_results(self, results: str) -> None:
        """`results` is JSON for list[StoredResult]."""
        await self._rows(
            f"UPDATE reports SET ({', '.join(_RESULT)}) = ({_items(len(_RESULT), 1)}) "
            f"FROM json_each(?) WHERE reports.id = {_items(1)}",
            results,
        )

    async def edit_members(self, members: Iterable[LadderMember]) -> None:
        """A Discord account keeps the name that it shows there."""
        await self._rows(
            f"UPDATE members SET (key, country) = ({_items(2, 1)}), "
            f"name = iif(user_id, name, {_items(1, 3)}) "
            f"FROM json_each(?) WHERE members.id = {_items(1)}",
            _json([(member.id, member.key, member.country, member.name) for member in members]),
        )

    async def edit_starts(
        self, game: str, starts: Mapping[int, StartingRating], removed: Iterable[int]
    ) -> None:
        sql = "DELETE FROM starting_ratings WHERE game = ? AND member_id IN (SELECT value FROM json_each(?))"
        await self._rows(sql, game, _json(list(removed)))
        await self._rows(
            "REPLACE INTO starting_ratings (game, member_id, first, second, games) "
            f"SELECT ?, {_items(4)} FROM json_each(?)",
            *(game, _json([(id, *start.ratings, start.games) for id, start in starts.items()])),
        )

    async def edit_places(self, places: Iterable[tuple[int, int, int]], removed: Iterable[int]) -> None:
        """Each place is a season, a member and a tier. An imported season that is left empty goes too."""
        await self._rows(
            "DELETE FROM entrants WHERE id IN (SELECT value FROM json_each(?))", _json(list(removed))
        )
        await self._rows(
            "INSERT INTO entrants (season_id, member_id, tier, acceptance, seed, withdrawn, voided) "
            f"SELECT {_items(3)}, '', 0, 0, 0 FROM json_each(?) WHERE true "
            "ON CONFLICT (season_id, member_id) DO UPDATE SET tier = excluded.tier",
            _json(list(places)),
        )
        await self._rows(
            "DELETE FROM seasons WHERE guild_id = ? AND stage = ? "
            "AND NOT EXISTS (SELECT 1 FROM entrants WHERE season_id = seasons.id) "
            "AND NOT EXISTS (SELECT 1 FROM reports WHERE season_id = seasons.id)",
            *(self.guild_id, SeasonStatus.IMPORTED),
        )

    async def hide_unused_members(self, import_id: int, ids: Iterable[int]) -> None:
        await self._rows(
            "UPDATE members SET guild_id = ? WHERE id IN (SELECT value FROM json_each(?)) "
            "AND NOT EXISTS (SELECT 1 FROM shown_reports WHERE first = members.id) "
            "AND NOT EXISTS (SELECT 1 FROM shown_reports WHERE second = members.id) "
            "AND NOT EXISTS (SELECT 1 FROM entrants WHERE member_id = members.id) "
            "AND NOT EXISTS (SELECT 1 FROM starting_ratings WHERE member_id = members.id)",
            *(-import_id, _json(list(ids))),
        )

    # Tidying up

    async def abandon(self, import_id: int) -> None:
        await self._rows(
            "UPDATE imports SET state = 'abandoned' WHERE id = ? AND state = 'writing'", import_id
        )

    async def ended(self) -> list[int]:
        sql = "SELECT id FROM imports WHERE guild_id = ? AND state != 'writing' ORDER BY id"
        return [row[0] for row in await self._rows(sql, self.guild_id)]

    async def delete_hidden(self, import_id: int, most: int) -> bool:
        """Delete some of the hidden rows of an import that has ended. Returns whether there may be more."""
        for (state,) in await self._rows("SELECT state FROM imports WHERE id = ?", import_id):
            mark = "removed_by" if state == "published" else "import_id"
            for table, column, value in (("reports", mark, import_id), ("members", "guild_id", -import_id)):
                some = f"SELECT id FROM {table} WHERE {column} = ? LIMIT ?"
                await self._rows(f"DELETE FROM {table} WHERE id IN ({some})", value, most)
                if await self._value("SELECT changes()"):
                    return True
            await self._rows("DELETE FROM imports WHERE id = ?", import_id)
        return False
