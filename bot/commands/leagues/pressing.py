"""The leagues' buttons. Each press is checked afresh against the presser's server and rights."""

import discord

from bot.commands.leagues.clerk import Clerk, author, check_organiser, guild_of, person
from bot.commands.leagues.files import press_import
from bot.commands.leagues.seasons import send_me
from bot.commands.replies import answering, show
from bot.leagues import results, running, signup
from bot.leagues.office import Desk
from bot.messages.leagues.parts import TURNS_A_PAGE, Act, Link
from bot.messages.parts import Message
from bot.messages.text import safe
from rules import Refused

_ASKED_PRIVATELY = (Act.WITHDRAW, Act.END, Act.IMPORT)


async def on_press(clerk: Clerk, interaction: discord.Interaction) -> None:
    link = Link.parse(str(dict(interaction.data or {}).get("custom_id")))
    is_private = interaction.message is not None and interaction.message.flags.ephemeral
    in_place = is_private and link is not None and link.act in (*TURNS_A_PAGE, *_ASKED_PRIVATELY)
    heavy = link is not None and link.act in (*TURNS_A_PAGE, Act.ME, Act.IMPORT)
    async with answering(interaction, in_place=in_place, heavy=heavy):
        if link is None:
            raise Refused("That button is from an older release. Use /league standings for new ones.")
        if link.act is Act.ME:
            await send_me(clerk, interaction)
        elif link.act in TURNS_A_PAGE:
            await show(interaction, await _page(clerk, guild_of(interaction), link))
        elif link.act is Act.IMPORT:
            await show(interaction, safe(await press_import(clerk, interaction, link)))
        else:
            async with clerk.desk(interaction) as desk:
                what = await _act(desk, interaction, link)
            await show(interaction, safe(what))


async def _page(clerk: Clerk, guild_id: int, link: Link) -> Message:
    match link.act:
        case Act.STANDINGS:
            return await clerk.showing.season(guild_id, link.about, link.page)
        case Act.CROSS_TABLE:
            return await clerk.showing.cross_table(guild_id, link.about, link.page)
        case Act.LADDER:
            return await clerk.showing.ladder(guild_id, link.argument, link.page)
        case Act.RESULTS:
            return await clerk.showing.results(guild_id, link.about, link.page)
        case _:
            return await clerk.showing.history(guild_id, link.page)


async def _act(desk: Desk, interaction: discord.Interaction, link: Link) -> str:
    user = interaction.user
    if link.act is Act.CONFIRM:
        return f"Confirmed: {await results.confirm(desk, link.about, user.id)}"
    if link.act is Act.REJECT:
        await results.reject(desk, link.about, author(interaction))
        return "Rejected. It counts for nothing."
    season, member = await desk.season(link.about), await desk.books.member_by_user(user.id)
    match link.act:
        case Act.JOIN:
            return await signup.join(desk, season, person(user), str(interaction.id))
        case Act.LEAVE:
            await signup.leave(desk, season, member)
            return f"You have left {season.name}."
        case Act.WITHDRAW:
            if (await signup.entrant_of(desk, season, member)).withdrawn or member is None:
                raise Refused(f"You have already withdrawn from {season.name}.")
            return await running.withdraw(desk, season, member, voids=season.charter.withdrawal_voids)
        case _:
            await check_organiser(interaction, desk)
            return await running.end(desk, season, author(interaction), cancels=link.argument == "cancel")
