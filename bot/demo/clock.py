"""The demo's clock, which stands still until someone skips a day."""

import asyncio

from simcord import Env

from bot.app import RedArrow
from bot.leagues.store.jobs import LeagueJobStore
from bot.leagues.store.records import LAST_DAY, EndWarning
from bot.play.timers import clocks
from bot.play.timers.clocks import AlarmKind
from bot.store.records import DAY, HOUR
from rules.kernel.words import counted

_WARNINGS = {AlarmKind.TIME_SHORT: "time is short", AlarmKind.IDLE: "nobody is moving"}


async def skip_a_day(env: Env, bot: RedArrow) -> str:
    """Stops early at a warning, so that there is time to act on it. Returns what happened, in words."""
    now = bot.table_service.clock()
    until, warning = min([(now + DAY, ""), *await _warnings(bot, now, now + DAY)])
    # The bot's timers ring once at the end, since SimCord would take minutes over all their rounds.
    timers = bot.sweep, bot.leagues.sweep
    for timer in timers:
        timer.cancel()
    await env.settle()
    # The extra second keeps rounding from stopping the clock just short of an alarm.
    await env.advance_time(until - now + 1)
    # SimCord waits only for the tasks that it takes to be the bot's.
    with env._bot_scope():
        rounds = [asyncio.create_task(timer()) for timer in timers]
    await env.settle()
    await asyncio.gather(*rounds)
    if not warning:
        return "A day has passed."
    return f"The clock stopped after {counted(round((until - now) / HOUR), 'hour')}, at a warning {warning}."


async def _warnings(bot: RedArrow, now: float, until: float) -> list[tuple[float, str]]:
    """Those that are still to come by then, each with its time."""
    async with bot.database.reading() as store:
        table_ids = await store.due_tables(until)
        seasons = await LeagueJobStore(store).seasons_due(until)
    found = [
        (season.ends_at - LAST_DAY, f"that {season.name} is about to end")
        for season in seasons
        if season.ends_at and season.end_warning is EndWarning.NONE
    ]
    for table_id in table_ids:
        async with bot.table_service.reading(table_id) as txn:
            found += [
                (alarm.at, f"that {_WARNINGS[alarm.kind]} in game {table_id}")
                for alarm in await clocks.alarms(txn)
                if alarm.kind in _WARNINGS
            ]
    return [(max(at, now), words) for at, words in found if at <= until]
