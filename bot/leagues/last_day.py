"""A season ends by its date only after its players have been warned, and have then had a whole day."""

from bot.leagues.office import PINGS_IN_A_NOTICE, Desk
from bot.leagues.progress import Progress
from bot.store.leagues.records import LAST_DAY, EndWarning, Notice, Season, Stage, Topic


async def warn_if_due(desk: Desk, progress: Progress) -> None:
    """Everyone who still owes a game is pinged. The caller saves the season."""
    season = progress.season
    if season.ends_at is None or season.ends_at - LAST_DAY > desk.now:
        return
    if season.end_warning is not EndWarning.NONE:
        return
    season.end_warning = EndWarning.QUEUED
    owing = [progress.members[id] for id in sorted({id for owed in progress.owed for id in owed.players})]
    users = tuple(member.user_id for member in owing if member.user_id and not member.is_former)
    for start in range(0, len(users) or 1, PINGS_IN_A_NOTICE):
        await desk.post(
            Notice(
                guild_id=desk.guild_id,
                channel_id=season.channel_id,
                topic=Topic.LAST_DAY,
                about=season.id,
                tier=start,  # Of two notices with one topic, season and tier, only the later is posted.
                text=f"{season.name}: the season ends in 24 hours. Games that end later will not count.",
                pings=users[start : start + PINGS_IN_A_NOTICE],
            )
        )


async def waiting_season(desk: Desk, notice: Notice) -> Season | None:
    """None if the season has ended, moved or changed its date since the warning was queued."""
    season = await desk.season(notice.about)
    is_waiting = season.stage is Stage.RUNNING and season.end_warning is not EndWarning.NONE
    is_ended_early = season.firm_end is not None and season.firm_end <= desk.now
    return season if is_waiting and not is_ended_early and season.channel_id == notice.channel_id else None


async def delivered(desk: Desk, notice: Notice) -> None:
    if season := await waiting_season(desk, notice):
        season.end_warning = EndWarning.DELIVERED
        season.ends_at = max(season.ends_at or 0, desk.now + LAST_DAY)
        await desk.books.save_season(season)
