"""/league: a season's standings, what a player owes, and leaving or ending it."""

import discord
from discord import app_commands

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.leagues import seasons, signup
from bot.leagues.commands.brackets import add_bracket
from bot.leagues.commands.context import (
    IN_A_SERVER,
    SEASON_HELP,
    LeagueContext,
    Reason,
    author,
    check_organiser,
    find_season,
    guild_of,
    member_for,
    season_to_show,
)
from bot.leagues.commands.options_panel import add_options
from bot.leagues.commands.organiser import WITHDRAWALS, AtOnce, add_changes, add_new
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId
from bot.leagues.store.records import SeasonStatus
from bot.messages.controls import UnsentMessage
from bot.messages.text import safe
from rules import Refused


def league_commands(context: LeagueContext) -> app_commands.Group:
    group = app_commands.Group(
        name="league", description="Seasons that run themselves", allowed_contexts=IN_A_SERVER
    )
    for add_commands in (_add_reading, add_new, add_options, add_changes, add_bracket, _add_leaving):
        add_commands(group, context)
    return group


async def send_me(context: LeagueContext, interaction: discord.Interaction) -> None:
    await show(interaction, *await context.league_pages.me(guild_of(interaction), interaction.user.id))


def _add_reading(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Standings, the cross-table or the bracket")
    @app_commands.describe(season=SEASON_HELP, player="Open at this player. You, unless you say")
    @app_commands.autocomplete(season=context.suggest_season, player=context.suggest_player)
    async def standings(
        interaction: discord.Interaction, season: Name | None = None, player: Name | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            named = await context.player(interaction, player) if player else None
            async with context.league_service.reading(guild_of(interaction), at_length=True) as league_txn:
                member = named or await league_txn.league_store.member_by_user(interaction.user.id)
                found = await season_to_show(league_txn, season, member)
            await show(
                interaction,
                await context.league_pages.season(
                    league_txn.guild_id, found.id, member_id=member.id if member else None
                ),
            )

    @group.command(description="Where you stand, and the games that you still owe")
    @app_commands.describe(at_once="Change how many games you play at once in each of your seasons")
    async def me(interaction: discord.Interaction, at_once: AtOnce | None = None) -> None:
        async with answering(interaction, heavy=True):
            async with context.transaction(interaction) as league_txn:
                if at_once and (member := await league_txn.league_store.member_by_user(interaction.user.id)):
                    await signup.set_games_at_once(league_txn, member, at_once)
            await send_me(context, interaction)


def _add_leaving(group: app_commands.Group, context: LeagueContext) -> None:
    suggestions = app_commands.autocomplete(season=context.suggest_season, player=context.suggest_player)

    @group.command(description="Leave a season. An organiser can withdraw someone else")
    @app_commands.describe(
        season=SEASON_HELP,
        player="Organisers: who, if not you",
        results="Organisers: what becomes of their results, if not what the season says",
        reason="Organisers: why",
    )
    @app_commands.choices(results=WITHDRAWALS)
    @suggestions
    async def withdraw(
        interaction: discord.Interaction,
        season: Name | None = None,
        player: Name | None = None,
        results: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with answering(interaction):
            who = await context.named(interaction, player) if player else None
            async with context.transaction(interaction) as league_txn:
                own = await league_txn.league_store.member_by_user(interaction.user.id)
                member = await member_for(league_txn, who) if who else own
                if is_ruling := member != own or results is not None:
                    await check_organiser(interaction, league_txn)
                entered = (
                    [s.id for s in await league_txn.league_store.seasons(member.id) if s.stage in signup.OPEN]
                    if member
                    else []
                )
                if member is None or not (season or entered):
                    raise Refused(
                        f"{member.name + ' is' if player and member else 'You are'} in no open season."
                    )
                found = await find_season(league_txn, season, lambda season: season.id in entered)
                await signup.entrant_of(league_txn, found, member)
                voids = results == "void" if results else found.settings.withdrawal_voids
                voids = voids and await seasons.can_void_results(league_txn, found)
                if found.stage is SeasonStatus.SIGN_UP:
                    await signup.leave(league_txn, found, member)
                    reply = UnsentMessage(safe(f"{member.name} has left {found.name}."))
                elif is_ruling:
                    reply = UnsentMessage(
                        safe(await seasons.withdraw(league_txn, found, member, voids=voids))
                    )
                else:
                    effect = "Your results are voided" if voids else "You forfeit what you have not played"
                    button = LeagueButtonId(LeagueAction.WITHDRAW, found.id).button(
                        "Withdraw", discord.ButtonStyle.danger
                    )
                    question = (
                        f"Withdraw from {safe(found.name)}? {effect}, and you resign any game you have begun."
                    )
                    reply = UnsentMessage(question, rows=[[button]])
                if is_ruling:
                    what = f"Withdrew {member.tag} from {found.name}{', voiding their results' * voids}."
                    await league_txn.audit(author(interaction), what, reason or "")
            await show(interaction, reply)

    @group.command(description="Organisers: undo a withdrawal")
    @app_commands.describe(player="Who", reason="Why", season=SEASON_HELP)
    @suggestions
    async def reinstate(
        interaction: discord.Interaction, player: Name, reason: Reason, season: Name | None = None
    ) -> None:
        async with answering(interaction):
            who = await context.named(interaction, player)
            async with context.transaction(interaction, organiser=True) as league_txn:
                found = await find_season(league_txn, season)
                member = await member_for(league_txn, who)
                what = await seasons.reinstate(league_txn, found, member, author(interaction), reason)
            await show(interaction, safe(what))

    @group.command(description="Organisers: end a season early, or call it off. You are asked to confirm")
    @app_commands.describe(season=SEASON_HELP)
    @app_commands.autocomplete(season=context.suggest_season)
    async def end(interaction: discord.Interaction, season: Name | None = None) -> None:
        async with answering(interaction):
            async with context.transaction(interaction, organiser=True) as league_txn:
                found = await find_season(league_txn, season)
            danger = discord.ButtonStyle.danger
            row = [LeagueButtonId(LeagueAction.END, found.id).button("End it as it stands", danger)] * (
                found.stage is SeasonStatus.RUNNING
            )
            row.append(
                LeagueButtonId(LeagueAction.END, found.id, argument="cancel").button("Call it off", danger)
            )
            question = f"End {safe(found.name)} now? Its unfinished games carry on as ordinary ones."
            await show(interaction, UnsentMessage(question, rows=[row]))
