"""Access to a server's leagues. Every change is made in one LeagueTransaction."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.leagues.store import LeagueStore
from bot.leagues.store.records import AuditEntry, LadderMember, LeagueNotice, NoticeKind, Season, SeasonStatus
from bot.play.service import TableService, TableTransaction
from bot.store import Transaction, name_tags
from bot.store.damage import DamagedGame
from bot.store.records import Table
from rules import Refused
from rules.league.results import SECOND

_PINGS_IN_A_NOTICE = 50

TableMaker = Callable[[Season, bool], Table]
"""Makes a season game's Table, with no players yet. The flag asks for a decider, whose sides are bid for."""


def ping_batches(members: Iterable[LadderMember]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The accounts to ping in each notice, with the index of its first. There is always one notice."""
    users = tuple(member.user_id for member in members if member.user_id and not member.is_former)
    for start in range(0, len(users) or 1, _PINGS_IN_A_NOTICE):
        yield start, users[start : start + _PINGS_IN_A_NOTICE]


class CommandAuthor(NamedTuple):
    user_id: int | None
    name: str

    @property
    def tag(self) -> str:
        """The name, for a sentence that is stored."""
        return name_tags.of_user(self.user_id, self.name)


@dataclass
class LeagueTransaction:
    store: Transaction
    league_store: LeagueStore
    now: float
    table_txns: list[TableTransaction] = field(default_factory=list)
    has_pending_work: bool = False

    @property
    def guild_id(self) -> int:
        return self.league_store.guild_id

    @property
    def now_micros(self) -> int:
        """The present time in microseconds, the unit of a result's `at`."""
        return round(self.now * SECOND)

    async def season(self, id: int) -> Season:
        season = await self.league_store.season(id)
        if season is None:
            raise Refused("This server has no such season.")
        return season

    async def table_transaction(self, table_id: int) -> TableTransaction:
        """One of this server's games. Changes to its table are saved with the rest."""
        if earlier := next((txn for txn in self.table_txns if txn.table.id == table_id), None):
            # A second copy of the table would be saved over the first.
            return earlier
        table = await self.store.table(table_id)
        if table is None or table.guild_id != self.guild_id:
            raise Refused(f"This server has no game {table_id}.")
        self.table_txns.append(TableTransaction(self.store, table, self.now))
        return self.table_txns[-1]

    async def table_if_readable(self, table_id: int) -> TableTransaction | None:
        """None for a game whose own row is damaged, so that work on many games can pass over it."""
        try:
            return await self.table_transaction(table_id)
        except DamagedGame:
            return None

    async def post(self, notice: LeagueNotice) -> None:
        await self.league_store.add_notice(notice)
        self.has_pending_work = True

    async def post_news(self, season: Season, text: str, pings: Iterable[LadderMember] = ()) -> None:
        for _, users in ping_batches(pings):
            await self.post(
                LeagueNotice(
                    guild_id=self.guild_id,
                    channel_id=season.channel_id,
                    about=season.id,
                    text=f"{season.name}: {text}",
                    pings=users,
                )
            )

    async def post_page(self, season: Season, topic: NoticeKind) -> None:
        await self.post(
            LeagueNotice(guild_id=self.guild_id, channel_id=season.channel_id, topic=topic, about=season.id)
        )

    async def mark_changed(self, season: Season) -> None:
        """Have the scheduler advance the season, and bring its overview up to date."""
        if season.stage in (SeasonStatus.RUNNING, SeasonStatus.FINISHED):
            season.is_stale = self.has_pending_work = True
        await self.league_store.save_season(season)

    async def audit(self, author: CommandAuthor, what: str, reason: str = "") -> None:
        entry = AuditEntry(
            guild_id=self.guild_id,
            at=self.now,
            user_id=author.user_id,
            author=author.name,
            what=what,
            reason=reason,
        )
        await self.league_store.add_audit_entry(entry)


class LeagueService:
    def __init__(self, table_service: TableService) -> None:
        self.table_service = table_service
        self.on_pending_work: Callable[[], None] = lambda: None
        """Called after a commit that leaves something to do or to post."""

    @asynccontextmanager
    async def transaction(self, guild_id: int) -> AsyncIterator[LeagueTransaction]:
        async with self.table_service.store_transaction() as store:
            league_txn = LeagueTransaction(store, LeagueStore(store, guild_id), self.table_service.clock())
            yield league_txn
            for txn in league_txn.table_txns:
                await store.save_table(txn.table)
        for txn in league_txn.table_txns:
            self.table_service.announce(txn)
        if league_txn.has_pending_work:
            self.on_pending_work()

    @asynccontextmanager
    async def reading(self, guild_id: int, *, at_length: bool = False) -> AsyncIterator[LeagueTransaction]:
        """A read-only transaction, which waits for no move: see `Database.reading`."""
        async with self.table_service.database.reading(at_length=at_length) as store:
            yield LeagueTransaction(store, LeagueStore(store, guild_id), self.table_service.clock())
