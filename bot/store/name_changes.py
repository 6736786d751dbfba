"""Changing a person's name, or replacing their id, wherever it is stored."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from bot.store import name_tags
from bot.store.rows import RecordQueries

_LAST_ANONYMOUS_ID = "last_alias"


class NameChange(msgspec.Struct, kw_only=True):
    """What is left to do once a person's own rows have changed. It is stored until it is done."""

    guild_id: int | None
    """The server of a new nickname. None is a request to be forgotten, which holds on all of them."""
    tags: dict[str, str]
    """The new tag for each of the person's keys."""
    user_tag: str
    names_at_tables: dict[int, list[str]]
    names_on_servers: dict[int, list[str]]
    """What they were called. Sentences that release 0.1.0 stored have a name and no id."""

    def old_names(self, column: "TextColumn") -> dict[int, list[str]]:
        return self.names_at_tables if column.table_id else self.names_on_servers


class TextColumn(NamedTuple):
    """A column of sentences in which the bot names people."""

    table: str
    name: str
    table_id: str | None = None
    """The column that says which game it is about. Without one, it is about a server."""
    is_json: bool = False
    only: str = "true"


TEXTS = (
    TextColumn("tables", "ending", "id"),
    TextColumn("tables", "terms", "id", is_json=True),
    TextColumn("notes", "text", "table_id"),
    TextColumn("outbox", "text", "table_id"),
    TextColumn("moves", "events", "table_id", is_json=True, only="restores IS NOT NULL"),
    TextColumn("audit_log", "what"),
    TextColumn("notices", "text"),
)


class StoredText(NamedTuple):
    rowid: int
    owner: int
    """The game or the server that it is about."""
    text: str


class NameChangeStore(RecordQueries):
    # A person's own rows

    async def names_in_use(self, guild_id: int, user_id: int) -> list[tuple[str, str | None]]:
        """Each name and username that a server's games have for them. Its log has names alone."""
        rows = await self._rows(
            "SELECT name, username FROM players JOIN tables ON id = table_id "
            "WHERE user_id = ?2 AND +guild_id = ?1 "
            "UNION SELECT author, NULL FROM audit_log WHERE guild_id = ?1 AND user_id = ?2",
            *(guild_id, user_id),
        )
        return [(name, username) for name, username in rows]

    async def names_at_tables(self, user_id: int, guild_id: int | None = None) -> dict[int, list[str]]:
        """Their name in each of their games, except where another player has the same name."""
        rows = await self._rows(
            "SELECT table_id, name FROM players AS own JOIN tables ON id = table_id "
            "WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) "
            "AND (SELECT count(*) FROM players WHERE table_id = own.table_id AND name = own.name) = 1",
            *(user_id, guild_id),
        )
        return {table_id: [name] for table_id, name in rows}

    async def servers_of(self, user_id: int) -> list[int]:
        """Those on which they are a member, or are in the organisers' log."""
        sql = " UNION ".join(f"SELECT guild_id FROM {t} WHERE user_id = ?1" for t in ("members", "audit_log"))
        return [row[0] for row in await self._rows(sql, user_id)]

    async def rename(self, guild_id: int, user_id: int, name: str, in_seasons: str, username: str) -> None:
        await self._rows(
            "UPDATE players SET name = iif(event = '', ?3, ?4), username = ?5 "
            "FROM tables WHERE id = table_id AND user_id = ?2 AND +guild_id = ?1",
            *(guild_id, user_id, name, in_seasons, username),
        )
        sql = "UPDATE audit_log SET author = ? WHERE guild_id = ? AND user_id = ?"
        await self._rows(sql, name, guild_id, user_id)

    async def new_anonymous_id(self) -> int:
        """A negative id, which leads to nobody."""
        rows = await self._rows("SELECT value FROM settings WHERE name = ?", _LAST_ANONYMOUS_ID)
        anonymous_id = (int(rows[0][0]) if rows else 0) - 1
        await self._insert("settings", {"name": _LAST_ANONYMOUS_ID, "value": str(anonymous_id)}, "REPLACE")
        return anonymous_id

    async def anonymise(self, user_id: int, anonymous_id: int, name: str) -> None:
        """Replace a person's id and name everywhere but in `members`, which the leagues change themselves."""
        for table in ("outbox", "reminder_settings", "lesson_progress", "coaches", "dm_channels", "follows"):
            await self._rows(f"DELETE FROM {table} WHERE user_id = ?", user_id)
        for sql in (
            "UPDATE players SET user_id = ?2, name = ?3, username = '' WHERE user_id = ?1",
            "UPDATE audit_log SET user_id = ?2, author = ?3 WHERE user_id = ?1",
        ):
            await self._rows(sql, user_id, anonymous_id, name)
        for table, column in (("outbox", "about"), ("name_changes", "user_id")):
            await self._rows(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", anonymous_id, user_id)
        for table in ("outbox", "notices"):
            others = "SELECT json_group_array(value) FROM json_each(pings) WHERE value != ?1"
            await self._rows(f"UPDATE {table} SET pings = ({others}) WHERE instr(pings, ?1)", user_id)

    # What is left to do

    async def add_change(self, user_id: int, change: NameChange) -> None:
        await self._insert(
            "name_changes", {"user_id": user_id, "change": msgspec.json.encode(change).decode()}
        )

    async def people_with_changes(self) -> list[int]:
        return [row[0] for row in await self._rows("SELECT DISTINCT user_id FROM name_changes")]

    async def changes(self, user_id: int) -> dict[int, NameChange]:
        """By id, oldest first."""
        rows = await self._rows("SELECT id, change FROM name_changes WHERE user_id = ? ORDER BY id", user_id)
        return {id: msgspec.json.decode(change, type=NameChange) for id, change in rows}

    async def remove_change(self, id: int) -> None:
        await self._rows("DELETE FROM name_changes WHERE id = ?", id)

    # Sentences

    async def texts(self, column: TextColumn, change: NameChange) -> list[StoredText]:
        """Those that have one of the person's tags, or may have their name without one."""
        owner = f"own.{column.table_id or 'guild_id'}"
        guild = f"(SELECT guild_id FROM tables WHERE id = {owner})" if column.table_id else owner
        has_tag = " OR ".join(f"instr({column.name}, ?{n})" for n, _ in enumerate(change.tags, 3))
        rows = await self._rows(
            f"SELECT own.rowid, {owner}, {column.name} FROM {column.table} AS own "
            f"WHERE {column.only} AND typeof({column.name}) = 'text' AND {column.name} != '' "
            f"AND ({owner} IN (SELECT value FROM json_each(?2)) OR {has_tag}) "
            f"AND (?1 IS NULL OR {guild} = ?1)",
            *(change.guild_id, msgspec.json.encode(list(change.old_names(column))).decode()),
            *map(name_tags.ending_of, change.tags),
        )
        return [StoredText(*row) for row in rows]

    async def rewrite(self, column: TextColumn, edits: Sequence[tuple[StoredText, str]]) -> bool:
        """A text that has changed since it was read is left alone. Returns whether none had."""
        # A cursor that is left open resets its statement when it is freed, even while that is running again.
        async with self._connection.executemany(
            f"UPDATE {column.table} SET {column.name} = ? WHERE rowid = ? AND {column.name} = ?",
            [(new, old.rowid, old.text) for old, new in edits],
        ) as cursor:
            return cursor.rowcount == len(edits)
