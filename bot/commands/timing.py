"""/reminders and /away."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.finding import Name, suggesting
from bot.commands.replies import answering, show
from bot.messages import text
from bot.play import clocks, names, reminders
from bot.play.hall import Hall
from bot.store.records import Habits
from rules import Refused
from rules.kernel.words import counted


@cache
def _zones() -> names.Names:
    return {zone: [zone] for zone in sorted(available_timezones()) if zone == "UTC" or "/" in zone}


async def _zones_on_offer(_: discord.Interaction) -> names.Names:
    return _zones()


def _described(habits: Habits, now: float) -> str:
    lines = ["You get no reminders."]
    if habits.every:
        lines = [
            f"While a game waits for you, I remind you by DM every {counted(habits.every, 'hour')}, "
            f"at most {counted(habits.most, 'time')}."
        ]
    if habits.quiet_from == habits.quiet_until:
        lines.append(f"You have no quiet hours. Your time zone is {text.safe(habits.zone)}.")
    else:
        lines.append(
            f"From {habits.quiet_from:02}:00 to {habits.quiet_until:02}:00, {text.safe(habits.zone)} time, "
            "reminders wait and pings are silent."
        )
    if habits.away_until > now:
        lines.append(f"You are away until {text.moment(habits.away_until, 'f')}.")
    return "\n".join(lines)


def add_timing_commands(tree: app_commands.CommandTree[Any], hall: Hall) -> None:
    @tree.command(name="reminders", description="See or set when you are reminded that it is your go")
    @app_commands.describe(
        every="Hours between reminders. 0 for none",
        most="The most reminders for one move",
        zone="Your time zone, such as Europe/Paris",
        quiet_from="The hour at which your quiet hours start, such as 22",
        quiet_until="The hour at which they end, such as 8. The same hour for none",
    )
    @app_commands.autocomplete(zone=suggesting(_zones_on_offer))
    async def set_reminders(
        interaction: discord.Interaction,
        every: Range[int, 0, 336] | None = None,
        most: Range[int, 1, 20] | None = None,
        zone: Name | None = None,
        quiet_from: Range[int, 0, 23] | None = None,
        quiet_until: Range[int, 0, 23] | None = None,
    ) -> None:
        async with answering(interaction):
            if (quiet_from is None) != (quiet_until is None):
                raise Refused("Quiet hours need both “quiet_from” and “quiet_until”.")
            given = {
                "every": every,
                "most": most,
                "zone": zone and names.resolve(zone, _zones(), "time zone"),
                "quiet_from": quiet_from,
                "quiet_until": quiet_until,
            }
            changes = {name: value for name, value in given.items() if value is not None}
            habits = await reminders.change_habits(hall, interaction.user.id, **changes)
            await show(interaction, _described(habits, hall.clock()))

    @tree.command(description="Tell your games that you are away. Reminders stop, and clocks for a while")
    @app_commands.describe(days="For how many days. 0 when you are back early")
    async def away(interaction: discord.Interaction, days: Range[int, 0, 90]) -> None:
        async with answering(interaction):
            habits = await reminders.go_away(hall, interaction.user.id, days)
            gone = (
                f"You are away until {text.moment(habits.away_until, 'f')}, and your games have been told. "
                "You get no reminders, and your clock stands "
                f"for up to {clocks.HOLIDAY_DAYS} days in all in each game."
            )
            await show(interaction, gone if days else "Welcome back. Reminders and clocks run again.")
