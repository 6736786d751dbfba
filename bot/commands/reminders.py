"""/reminders and /away."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.messages import text
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.play.service import TableService
from bot.play.timers import clocks, reminders, time_zones
from bot.store.records import ReminderSettings
from rules import Refused
from rules.kernel.words import counted, listed


def _described(settings: ReminderSettings, now: float) -> str:
    lines = ["You get no reminders."]
    if settings.every:
        lines = [
            f"While a game waits for you, I remind you by DM every {counted(settings.every, 'hour')}, "
            f"at most {counted(settings.most, 'time')}."
        ]
    if settings.quiet_from == settings.quiet_until:
        lines.append("You have no quiet hours.")
    else:
        lines.append(
            f"From {settings.quiet_from:02}:00 to {settings.quiet_until:02}:00, your time, "
            "reminders wait and pings are silent."
        )
    lines.append(
        f"Your time zone is {text.safe(time_zones.described(settings.zone, now))}, "
        f"where it is **{time_zones.local_time(settings.zone, now)}**."
    )
    if time_zones.is_fixed(settings.zone):
        lines.append(
            text.small("That never changes for summer time. If your clocks do, give a city as “zone”.")
        )
    if settings.away_until > now:
        lines.append(f"You are away until {text.moment(settings.away_until, 'f')}.")
    return "\n".join(lines)


def add_reminder_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    async def suggest_zone(_: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = time_zones.suggest(typed)[:OPTIONS_IN_A_SELECT]
        return [Choice(name=time_zones.label(zone, table_service.clock()), value=zone) for zone in found]

    @tree.command(name="reminders", description="See or set when you are reminded that it is your go")
    @app_commands.describe(
        every="Hours between reminders. 0 for none",
        most="The most reminders for one move",
        zone="Your time zone: a city, an offset such as UTC+7, or an abbreviation such as CET",
        quiet_from="The hour at which your quiet hours start, such as 22",
        quiet_until="The hour at which they end, such as 8. The same hour for none",
    )
    @app_commands.autocomplete(zone=suggest_zone)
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
                "zone": zone and time_zones.read(zone, table_service.clock()),
                "quiet_from": quiet_from,
                "quiet_until": quiet_until,
            }
            changes = {name: value for name, value in given.items() if value is not None}
            settings = await reminders.change_settings(table_service, interaction.user.id, **changes)
            await show(interaction, _described(settings, table_service.clock()))

    @tree.command(description="Tell your games that you are away. Reminders stop, and clocks for a while")
    @app_commands.describe(days="For how many days. 0 when you are back early")
    async def away(interaction: discord.Interaction, days: Range[int, 0, 90]) -> None:
        async with answering(interaction):
            absence = await reminders.go_away(table_service, interaction.user.id, days)
            gone = (
                f"You are away until {text.moment(absence.until, 'f')}, and your games have been told. "
                "You get no reminders, and your clock stands "
                f"for up to {clocks.HOLIDAY_DAYS} days in all in each game."
            )
            lines = [gone if days else "Welcome back. Reminders and clocks run again."]
            if late := [f"game {id}" for id in absence.too_late_in]:
                lines.append(
                    f"⚠️ It is too late in {listed(late)}: your time has run out. "
                    "Where an opponent may claim the game, they can do so until you move."
                )
            await show(interaction, "\n".join(lines))
