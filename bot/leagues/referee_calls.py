"""Pinging referees about a dispute: at once, and then again, with more senior people, until it is over."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.leagues import results
from bot.leagues.service import LeagueService, LeagueTransaction
from bot.leagues.store.disputes import Dispute, DisputeStore
from bot.leagues.store.records import LeagueNotice, ServerSettings
from bot.store.damage import DamagedGame
from bot.store.records import DAY
from rules.kernel.words import counted

_DAYS_BETWEEN_CALLS = (1, 2, 4, 7)
"""The last interval repeats for as long as the dispute lasts."""


class PingTargets(NamedTuple):
    """Who can be pinged, as the server stands."""

    channel_id: int
    roles: Sequence[int]
    """The referees' and then the organisers', if a mention of it would notify anyone."""
    unsure: Sequence[int]
    """Those of the roles that do not themselves let a member see the channel."""
    owner_id: int | None
    trouble: str
    """Why a named role is left out."""


PingTargetFinder = Callable[[ServerSettings, Sequence[int]], PingTargets]
"""It is passed the server's settings, and the channels in which to try posting, the best first."""


async def call_referees(
    league_txn: LeagueTransaction, dispute: Dispute, find_targets: PingTargetFinder
) -> None:
    """Each call goes to the next in line: the referees, the organisers, and then the owner as well."""
    targets = find_targets(await league_txn.league_store.server(), await _channels(league_txn, dispute))
    role = targets.roles[min(dispute.calls, len(targets.roles) - 1)] if targets.roles else None
    needs_owner = dispute.calls >= len(targets.roles) or role in targets.unsure
    await league_txn.post(
        LeagueNotice(
            guild_id=league_txn.guild_id,
            channel_id=targets.channel_id,
            text=f"{await _call_text(league_txn, dispute)}\n{targets.trouble}".strip(),
            pings=(targets.owner_id,) if needs_owner and targets.owner_id else (),
            role=role,
        )
    )
    dispute.due_at = (
        league_txn.now + DAY * _DAYS_BETWEEN_CALLS[min(dispute.calls, len(_DAYS_BETWEEN_CALLS) - 1)]
    )
    dispute.calls += 1
    await DisputeStore(league_txn.store).save(dispute)


async def remind(
    league_service: LeagueService, find_targets: PingTargetFinder, is_present: Callable[[int], bool]
) -> None:
    """A server in which the bot is not present, as during a start, is left until it is."""
    async with league_service.table_service.database.reading() as store:
        guild_ids = await DisputeStore(store).guilds_due(league_service.table_service.clock())
    for guild_id in filter(is_present, guild_ids):
        async with league_service.transaction(guild_id) as league_txn:
            for dispute in await DisputeStore(league_txn.store).due(league_txn.now, guild_id):
                with suppress(DamagedGame):  # The calls go on once the host has mended it.
                    await call_referees(league_txn, dispute, find_targets)


async def _channels(league_txn: LeagueTransaction, dispute: Dispute) -> list[int]:
    """A season's own channel comes first, since its organisers chose it."""
    report = await league_txn.league_store.report(dispute.report_id) if dispute.report_id else None
    table_id = report.table_id if report else dispute.table_id
    table = await league_txn.store.table(table_id) if table_id else None
    fixture = report or await league_txn.league_store.season_game(table_id or 0)
    season = await league_txn.league_store.season(fixture.season_id or 0) if fixture else None
    channels = [season and season.channel_id, table and table.channel_id, dispute.channel_id]
    return [channel_id for channel_id in channels if channel_id]


async def _call_text(league_txn: LeagueTransaction, dispute: Dispute) -> str:
    if dispute.report_id:
        report = await league_txn.league_store.report(dispute.report_id)
        assert report
        about = f"result {report.id} ({await results.described(league_txn, report)})"
        about += ", which is not confirmed" * bool(report.awaits)
        advice = f"Rule on it with /dispute settle result:{report.id}."
        if report.table_id:
            advice += f" It was game {report.table_id}, which /dispute record shows."
    else:
        table = await league_txn.store.table(dispute.table_id or 0)
        assert table
        about = f"game {table.id} ({' v '.join(player.tag for player in table.contenders)}), which is paused"
        advice = "Read it with /dispute record, and end with /dispute resume or /dispute award."
    callers = await league_txn.league_store.members([dispute.caller or 0])
    caller = next((member.tag for member in callers.values()), "A player")
    days = int((league_txn.now - dispute.called_at) // DAY)
    calls = f"has waited {counted(days, 'day')} for a referee in" if days else "calls a referee to"
    reason = f": {dispute.reason}" if dispute.reason else "."
    return f"{caller} {calls} {about}{reason}\n{advice}"
