"""Taking a person out of the games' tables."""

import re
from collections.abc import Iterable

import msgspec

from bot.store import name_tags
from bot.store.queries import Transaction

_LAST_ALIAS = "last_alias"


def any_name(names: Iterable[str]) -> re.Pattern[str]:
    """As whole words. The longest is tried first, so that "Ann" does not take a bite out of "Ann Marie"."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")


async def anonymise(store: Transaction, user_id: int, name: str) -> int:
    """Give their places a new name, and a negative id that leads to nobody. Returns that id."""
    alias = int(await store.setting(_LAST_ALIAS) or 0) - 1
    await store.save_setting(_LAST_ALIAS, str(alias))
    for (table_id,) in await store._rows("SELECT table_id FROM players WHERE user_id = ?", user_id):
        await _rename(store, table_id, user_id, alias, name)
    for table in ("outbox", "habits", "dm_channels"):
        await store._rows(f"DELETE FROM {table} WHERE user_id = ?", user_id)
    await store._rows(
        "UPDATE outbox SET about = iif(about = ?1, ?2, about), "
        "pings = (SELECT json_group_array(value) FROM json_each(pings) WHERE value != ?1)",
        *(user_id, alias),
    )
    return alias


async def _rename(store: Transaction, table_id: int, user_id: int, alias: int, name: str) -> None:
    table = await store.table(table_id)
    assert table
    player = table.player(user_id)
    assert player
    anyone, old = any_name(other.name for other in table.players if other.name), player.name

    def renamed(text: str) -> str:
        text = name_tags.replaced(text, {name_tags.user_key(user_id): name})
        return anyone.sub(lambda found: name if found[0] == old else found[0], text)

    player.user_id, player.name, player.username = alias, name, ""
    table.ending, table.terms = renamed(table.ending), tuple(map(renamed, table.terms))
    await store.save_table(table)
    for holder in ("notes", "outbox"):
        for rowid, text in await store._rows(
            f"SELECT rowid, text FROM {holder} WHERE table_id = ?", table_id
        ):
            await store._rows(f"UPDATE {holder} SET text = ? WHERE rowid = ?", renamed(text), rowid)
    # A move that takes others back says who asked and who agreed.
    for move in await store.moves(table_id):
        if move.restores is not None:
            events = [msgspec.structs.replace(event, text=renamed(event.text)) for event in move.events]
            await store._rows(
                "UPDATE moves SET events = ? WHERE table_id = ? AND number = ?",
                *(msgspec.json.encode(events).decode(), table_id, move.number),
            )
