"""/league: a season's standings, what a player owes, and leaving or ending it."""

import discord
from discord import app_commands

from bot.commands.finding import Name
from bot.commands.leagues.clerk import (
    IN_A_SERVER,
    SEASON_HELP,
    Clerk,
    Reason,
    author,
    check_organiser,
    find_season,
    guild_of,
    member_for,
    season_to_show,
)
from bot.commands.leagues.organising import WITHDRAWALS, AtOnce, add_changes, add_new
from bot.commands.replies import answering, show
from bot.leagues import running, signup
from bot.messages.leagues.parts import Act, Link
from bot.messages.parts import Message
from bot.messages.text import safe
from bot.store.leagues.records import Stage
from rules import Refused


def league_commands(clerk: Clerk) -> app_commands.Group:
    group = app_commands.Group(
        name="league", description="Seasons that run themselves", allowed_contexts=IN_A_SERVER
    )
    for add_commands in (_add_reading, add_new, add_changes, _add_leaving):
        add_commands(group, clerk)
    return group


async def send_me(clerk: Clerk, interaction: discord.Interaction) -> None:
    await show(interaction, *await clerk.showing.me(guild_of(interaction), interaction.user.id))


def _add_reading(group: app_commands.Group, clerk: Clerk) -> None:
    @group.command(description="Standings, the cross-table or the bracket")
    @app_commands.describe(season=SEASON_HELP, player="Open at this player. You, unless you say")
    @app_commands.autocomplete(season=clerk.suggest_season, player=clerk.suggest_player)
    async def standings(
        interaction: discord.Interaction, season: Name | None = None, player: Name | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            named = await clerk.player(interaction, player) if player else None
            async with clerk.office.reading(guild_of(interaction), at_length=True) as desk:
                member = named or await desk.books.member_by_user(interaction.user.id)
                found = await season_to_show(desk, season, member)
            await show(
                interaction,
                await clerk.showing.season(desk.guild_id, found.id, member_id=member.id if member else None),
            )

    @group.command(description="Where you stand, and the games that you still owe")
    @app_commands.describe(at_once="Change how many games you play at once in each of your seasons")
    async def me(interaction: discord.Interaction, at_once: AtOnce | None = None) -> None:
        async with answering(interaction, heavy=True):
            async with clerk.desk(interaction) as desk:
                if at_once and (member := await desk.books.member_by_user(interaction.user.id)):
                    await signup.set_pace(desk, member, at_once)
            await send_me(clerk, interaction)


def _add_leaving(group: app_commands.Group, clerk: Clerk) -> None:
    suggestions = app_commands.autocomplete(season=clerk.suggest_season, player=clerk.suggest_player)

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
            who = await clerk.named(interaction, player) if player else None
            async with clerk.desk(interaction) as desk:
                own = await desk.books.member_by_user(interaction.user.id)
                member = await member_for(desk, who) if who else own
                if is_ruling := member != own or results is not None:
                    await check_organiser(interaction, desk)
                entered = (
                    [s.id for s in await desk.books.seasons(member.id) if s.stage in signup.OPEN]
                    if member
                    else []
                )
                if member is None or not (season or entered):
                    raise Refused(
                        f"{member.name + ' is' if player and member else 'You are'} in no open season."
                    )
                found = await find_season(desk, season, lambda season: season.id in entered)
                await signup.entrant_of(desk, found, member)
                voids = results == "void" if results else found.charter.withdrawal_voids
                if found.stage is Stage.SIGN_UP:
                    await signup.leave(desk, found, member)
                    reply = Message(safe(f"{member.name} has left {found.name}."))
                elif is_ruling:
                    reply = Message(safe(await running.withdraw(desk, found, member, voids=voids)))
                else:
                    effect = "Your results are voided" if voids else "You forfeit what you have not played"
                    button = Link(Act.WITHDRAW, found.id).button("Withdraw", discord.ButtonStyle.danger)
                    question = (
                        f"Withdraw from {safe(found.name)}? {effect}, and you resign any game you have begun."
                    )
                    reply = Message(question, rows=[[button]])
                if is_ruling:
                    what = f"Withdrew {member.tag} from {found.name}{', voiding their results' * voids}."
                    await desk.log(author(interaction), what, reason or "")
            await show(interaction, reply)

    @group.command(description="Organisers: undo a withdrawal")
    @app_commands.describe(player="Who", reason="Why", season=SEASON_HELP)
    @suggestions
    async def reinstate(
        interaction: discord.Interaction, player: Name, reason: Reason, season: Name | None = None
    ) -> None:
        async with answering(interaction):
            who = await clerk.named(interaction, player)
            async with clerk.desk(interaction, organiser=True) as desk:
                found, member = await find_season(desk, season), await member_for(desk, who)
                what = await running.reinstate(desk, found, member, author(interaction), reason)
            await show(interaction, safe(what))

    @group.command(description="Organisers: end a season early, or call it off. You are asked to confirm")
    @app_commands.describe(season=SEASON_HELP)
    @app_commands.autocomplete(season=clerk.suggest_season)
    async def end(interaction: discord.Interaction, season: Name | None = None) -> None:
        async with answering(interaction):
            async with clerk.desk(interaction, organiser=True) as desk:
                found = await find_season(desk, season)
            danger = discord.ButtonStyle.danger
            row = [Link(Act.END, found.id).button("End it as it stands", danger)] * (
                found.stage is Stage.RUNNING
            )
            row.append(Link(Act.END, found.id, argument="cancel").button("Call it off", danger))
            question = f"End {safe(found.name)} now? Its unfinished games carry on as ordinary ones."
            await show(interaction, Message(question, rows=[row]))
