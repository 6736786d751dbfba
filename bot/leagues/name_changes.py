"""A person's new nickname, or their request to be forgotten, carried through all that is stored.

One short transaction changes their own rows and stores what is left to do. The rest follows in steps that
can be repeated, so the sweep finishes whatever a crash interrupts.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from bot import workers
from bot.leagues import forget, members
from bot.leagues.service import LeagueService
from bot.leagues.store import LeagueStore
from bot.play.lobby import DiscordPerson
from bot.store import name_tags, untagged_sentences
from bot.store.name_changes import TEXTS, NameChange, NameChangeStore, StoredText, TextColumn

log = logging.getLogger(__name__)

_TEXTS_AT_A_TIME = 100
_MINUTE = 60


class NameChangeService:
    def __init__(self, league_service: LeagueService) -> None:
        self._league_service = league_service
        self._database = league_service.table_service.database
        self.on_renamed: Callable[[int, int], None] = lambda guild_id, user_id: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A run of presses needs one look at the database, and nothing is held for those who go quiet.
        self._minute = 0.0
        self._seen: dict[tuple[int, int], DiscordPerson] = {}

    async def follow(self, guild_id: int, person: DiscordPerson) -> None:
        """Go by what Discord calls them on this server. Nothing is stored of someone who is in nothing."""
        assert person.id
        if (minute := self._league_service.table_service.clock() // _MINUTE) != self._minute:
            self._minute, self._seen = minute, {}
        if self._seen.get((guild_id, person.id)) == person:
            return
        if await self._has_changed(guild_id, person.id, person):
            await self._rename(guild_id, person.id, person)
            self.on_renamed(guild_id, person.id)
            await self._finish(person.id)
        self._seen[guild_id, person.id] = person

    async def forget(self, user_id: int) -> None:
        async with self._database.transaction() as store:
            anonymous_id = await forget.begin(store, user_id)
        await self._finish(anonymous_id)

    async def sweep(self) -> None:
        async with self._database.reading() as store:
            user_ids = await NameChangeStore(store).people_with_changes()
        for user_id in user_ids:
            try:
                await self._finish(user_id)
            except Exception:
                log.exception("A change of name could not be finished")

    async def _has_changed(self, guild_id: int, user_id: int, person: DiscordPerson) -> bool:
        async with self._database.reading() as store:
            stored = await NameChangeStore(store).names_in_use(guild_id, user_id)
            if member := await LeagueStore(store, guild_id).member_by_user(user_id):
                stored.append((member.name, member.username))
        return not all(
            members.goes_by(person, name) and username in (None, person.username) for name, username in stored
        )

    async def _rename(self, guild_id: int, user_id: int, person: DiscordPerson) -> None:
        async with self._league_service.transaction(guild_id) as league_txn:
            name_store = NameChangeStore(league_txn.store)
            member = await league_txn.league_store.member_by_user(user_id)
            change = NameChange(
                guild_id=guild_id,
                tags={name_tags.user_key(user_id): person.tag},
                user_tag=person.tag,
                names_at_tables=await name_store.names_at_tables(user_id, guild_id),
                names_on_servers={guild_id: await members.written_names(league_txn.store, guild_id, user_id)},
            )
            if member:
                await members.rename(league_txn, member, person)
                change.tags[name_tags.member_key(member.id)] = member.tag
            await name_store.rename(guild_id, user_id, person.name, (member or person).name, person.username)
            await name_store.add_change(user_id, change)

    async def _finish(self, user_id: int) -> None:
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            async with self._database.reading() as store:
                changes = await NameChangeStore(store).changes(user_id)
            for id, change in changes.items():
                if change.guild_id is None:
                    await forget.leave_everything(self._league_service, user_id)
                for column in TEXTS:
                    while not await self._rewrite(column, change):
                        pass
                async with self._database.transaction() as store:
                    await NameChangeStore(store).remove_change(id)

    async def _rewrite(self, column: TextColumn, change: NameChange) -> bool:
        """Returns False if a text changed between being read and written, so that it must be read again."""
        async with self._database.reading(at_length=True) as store:
            texts = await NameChangeStore(store).texts(column, change)
        is_done = True
        for start in range(0, len(texts), _TEXTS_AT_A_TIME):
            if edits := await workers.BRIEF.run(
                _edits, column, change, texts[start : start + _TEXTS_AT_A_TIME]
            ):
                async with self._database.transaction() as store:
                    is_done &= await NameChangeStore(store).rewrite(column, edits)
        return is_done


def _edits(
    column: TextColumn, change: NameChange, texts: Sequence[StoredText]
) -> list[tuple[StoredText, str]]:
    rewritten = ((text, _rewritten(column, change, text)) for text in texts)
    return [(old, new) for old, new in rewritten if new != old.text]


def _rewritten(column: TextColumn, change: NameChange, stored: StoredText) -> str:
    sentences = untagged_sentences.IN_A_GAME if column.table_id else untagged_sentences.ON_A_SERVER
    names = change.old_names(column).get(stored.owner, [])

    def renamed(text: str) -> str:
        return untagged_sentences.with_tag(
            name_tags.replaced(text, change.tags), sentences, names, change.user_tag
        )

    if not column.is_json:
        return renamed(stored.text)
    try:
        before = msgspec.json.decode(stored.text)
    except msgspec.DecodeError:  # One damaged game must not keep a name in all the others.
        return stored.text
    after = _with_each_string(before, renamed)
    return stored.text if after == before else msgspec.json.encode(after).decode()


def _with_each_string(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_with_each_string(item, change) for item in value]
    if isinstance(value, dict):
        return {key: _with_each_string(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, str) else value
