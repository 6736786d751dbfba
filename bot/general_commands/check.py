"""/check: a new host's first step, and the way to find out why a channel gives trouble."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from typing import Any

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import is_manager, why_thread_is_closed
from bot.general_commands.channel_check import ChannelCheck, CheckResult
from bot.leagues.service import LeagueService
from bot.messages.controls import GREEN, RED, UnsentMessage
from bot.play.service import TableService
from rules import Refused

CHECKS_A_MINUTE = 3
_MARKS = {True: "✅", False: "❌", None: "➖"}  # noqa: RUF001


def add_check(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    limits: dict[int, app_commands.Cooldown] = defaultdict(lambda: app_commands.Cooldown(CHECKS_A_MINUTE, 60))

    @tree.command(description="Manage Server: try in this channel all that a game needs")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    async def check(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            if interaction.guild_id is None or not is_manager(interaction):
                raise Refused("Only someone with Manage Server can use this, in one of its channels.")
            if wait := limits[interaction.guild_id].update_rate_limit(table_service.clock()):
                raise Refused(
                    f"A server can be checked {CHECKS_A_MINUTE} times a minute. Try again in {ceil(wait)} s."
                )
            async with LeagueService(table_service).reading(interaction.guild_id) as league_txn:
                server = await league_txn.league_store.server()
            named = {"organisers": server.organiser_role, "referees": server.referee_role}
            roles = {whose: id for whose, id in named.items() if id}
            findings = await ChannelCheck(interaction).run(
                roles, closed=await why_thread_is_closed(interaction)
            )
            await show(interaction, _report(findings))


def _report(findings: Sequence[CheckResult]) -> UnsentMessage:
    lines = [f"{_MARKS[passed]} **{what}.** {remark}".strip() for what, passed, remark in findings]
    if any(finding.passed is False for finding in findings):
        title, colour, advice = "Something needs mending", RED, "Then use `/check` again."
    else:
        title, colour, advice = "This channel is ready", GREEN, "Start a game with `/new`."
    return UnsentMessage(
        embeds=[discord.Embed(title=title, description="\n".join([*lines, "", advice]), colour=colour)]
    )
