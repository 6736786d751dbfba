"""A season ends by its date only after its players have been warned, and have then had a whole day."""

from bot.leagues.progress import SeasonProgress
from bot.leagues.service import LeagueTransaction, ping_batches
from bot.leagues.store.records import LAST_DAY, EndWarning, LeagueNotice, NoticeKind, Season, SeasonStatus


async def warn_if_due(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    """Everyone who still owes a game is pinged. The caller saves the season."""
    season = progress.season
    if season.ends_at is None or season.ends_at - LAST_DAY > league_txn.now:
        return
    if season.end_warning is not EndWarning.NONE:
        return
    season.end_warning = EndWarning.QUEUED
    owing = [progress.members[id] for id in sorted({id for owed in progress.owed for id in owed.players})]
    for start, users in ping_batches(owing):
        await league_txn.post(
            LeagueNotice(
                guild_id=league_txn.guild_id,
                channel_id=season.channel_id,
                topic=NoticeKind.LAST_DAY,
                about=season.id,
                tier=start,  # Of two notices with one topic, season and tier, only the later is posted.
                text=f"{season.name}: the season ends in 24 hours. Games that end later will not count.",
                pings=users,
            )
        )


async def waiting_season(league_txn: LeagueTransaction, notice: LeagueNotice) -> Season | None:
    """None if the season has ended, moved or changed its date since the warning was queued."""
    season = await league_txn.season(notice.about)
    is_waiting = season.stage is SeasonStatus.RUNNING and season.end_warning is not EndWarning.NONE
    is_ended_early = season.enforced_end is not None and season.enforced_end <= league_txn.now
    return season if is_waiting and not is_ended_early and season.channel_id == notice.channel_id else None


async def delivered(league_txn: LeagueTransaction, notice: LeagueNotice) -> None:
    if season := await waiting_season(league_txn, notice):
        season.end_warning = EndWarning.DELIVERED
        season.ends_at = max(season.ends_at or 0, league_txn.now + LAST_DAY)
        await league_txn.league_store.save_season(season)
