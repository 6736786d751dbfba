"""The leagues' buttons. Each press is checked afresh against the presser's server and rights."""

import discord

from bot.commands.support.replies import answering, show
from bot.leagues import results, seasons, signup
from bot.leagues.commands import options_panel
from bot.leagues.commands.context import LeagueContext, author, check_organiser, guild_of, person
from bot.leagues.commands.import_export import press_import
from bot.leagues.commands.seasons import send_me
from bot.leagues.messages.controls import PAGING_ACTIONS, LeagueAction, LeagueButtonId
from bot.leagues.service import LeagueTransaction
from bot.messages.controls import UnsentMessage
from bot.messages.text import safe
from rules import Refused

_ASKED_PRIVATELY = (LeagueAction.WITHDRAW, LeagueAction.END, LeagueAction.IMPORT)


async def on_press(context: LeagueContext, interaction: discord.Interaction) -> None:
    button_id = LeagueButtonId.parse(str(dict(interaction.data or {}).get("custom_id")))
    if button_id and button_id.action in options_panel.PANEL_ACTIONS:
        await options_panel.on_press(context, interaction, button_id)
        return
    is_private = interaction.message is not None and interaction.message.flags.ephemeral
    in_place = (
        is_private and button_id is not None and button_id.action in (*PAGING_ACTIONS, *_ASKED_PRIVATELY)
    )
    heavy = button_id is not None and button_id.action in (
        *PAGING_ACTIONS,
        LeagueAction.ME,
        LeagueAction.IMPORT,
    )
    async with answering(interaction, in_place=in_place, heavy=heavy):
        if button_id is None:
            raise Refused("That button is from an older release. Use /league standings for new ones.")
        if button_id.action is LeagueAction.ME:
            await send_me(context, interaction)
        elif button_id.action in PAGING_ACTIONS:
            await show(interaction, await _page(context, guild_of(interaction), button_id))
        elif button_id.action is LeagueAction.IMPORT:
            await show(interaction, safe(await press_import(context, interaction, button_id)))
        else:
            async with context.transaction(interaction) as league_txn:
                what = await _apply_action(league_txn, interaction, button_id)
            await show(interaction, safe(what))


async def _page(context: LeagueContext, guild_id: int, button_id: LeagueButtonId) -> UnsentMessage:
    match button_id.action:
        case LeagueAction.STANDINGS:
            return await context.league_pages.season(guild_id, button_id.target_id, button_id.page)
        case LeagueAction.CROSS_TABLE:
            return await context.league_pages.cross_table(guild_id, button_id.target_id, button_id.page)
        case LeagueAction.GAMES:
            return await context.league_pages.games(guild_id, button_id.target_id, button_id.page)
        case LeagueAction.LADDER:
            return await context.league_pages.ladder(guild_id, button_id.argument, button_id.page)
        case LeagueAction.RESULTS:
            return await context.league_pages.results(guild_id, button_id.target_id, button_id.page)
        case _:
            return await context.league_pages.history(guild_id, button_id.page)


async def _apply_action(
    league_txn: LeagueTransaction, interaction: discord.Interaction, button_id: LeagueButtonId
) -> str:
    user = interaction.user
    if button_id.action is LeagueAction.CONFIRM:
        return f"Confirmed: {await results.confirm(league_txn, button_id.target_id, user.id)}"
    if button_id.action is LeagueAction.REJECT:
        await results.reject(league_txn, button_id.target_id, author(interaction))
        return "Rejected. It counts for nothing."
    season = await league_txn.season(button_id.target_id)
    member = await league_txn.league_store.member_by_user(user.id)
    match button_id.action:
        case LeagueAction.JOIN:
            return await signup.join(league_txn, season, person(user), str(interaction.id))
        case LeagueAction.LEAVE:
            await signup.leave(league_txn, season, member)
            return f"You have left {season.name}."
        case LeagueAction.WITHDRAW:
            if (await signup.entrant_of(league_txn, season, member)).withdrawn or member is None:
                raise Refused(f"You have already withdrawn from {season.name}.")
            return await seasons.withdraw(league_txn, season, member, voids=season.settings.withdrawal_voids)
        case _:
            await check_organiser(interaction, league_txn)
            return await seasons.end(
                league_txn, season, author(interaction), cancels=button_id.argument == "cancel"
            )
