"""The list of /watch, and its buttons."""

import discord

from bot.commands.support.resolve import rights_at, visible_table
from bot.messages import watch
from bot.messages.controls import ControlId, ControlKind, UnsentMessage
from bot.messages.watch import GAMES_ON_A_PAGE, WatchedGame, WatchPage
from bot.play import follows, queries
from bot.play.service import TableService
from bot.store.damage import DamagedGame
from bot.store.follows import FollowStore
from bot.store.records import Table
from rules.kernel.words import counted


async def watch_page(
    table_service: TableService, interaction: discord.Interaction, page: WatchPage
) -> UnsentMessage | str:
    """The server's live games that the caller may see or, in a DM, those that they follow."""
    user_id, guild_id = interaction.user.id, interaction.guild_id
    async with table_service.database.reading(at_length=True) as store:
        followed = await FollowStore(store).of_user(user_id)
        tables = await (
            store.live_tables(guild_id, page.season_id) if guild_id else store.tables_followed_by(user_id)
        )
    if guild_id:
        tables = [t for t in tables if t.player(user_id) or rights_at(interaction, t).view_channel]
    if not tables:
        if not guild_id:
            return "You follow no games. Use `/watch` in a server to find some."
        return f"No game that you can see is being played {'in that season' if page.season_id else 'here'}."
    page = page._replace(number=min(max(page.number, 0), (len(tables) - 1) // GAMES_ON_A_PAGE))
    shown = [
        WatchedGame(t, await _headline(table_service, t), t.id in followed, t.player(user_id) is not None)
        for t in tables[page.number * GAMES_ON_A_PAGE :][:GAMES_ON_A_PAGE]
    ]
    which = " that you follow" if not guild_id else " in this season" if page.season_id else ""
    return watch.listing(shown, page, len(tables), counted(len(tables), "live game") + which)


async def _headline(table_service: TableService, table: Table) -> str:
    try:
        seen = await queries.look(table_service, table.id, None)
    except DamagedGame:
        return "Its position is damaged."
    return seen.game.headline(seen.view)


async def on_watch_control(
    table_service: TableService, interaction: discord.Interaction, control: ControlId
) -> UnsentMessage | str:
    if control.verb is ControlKind.FOLLOW:
        await visible_table(table_service, interaction, control.table_id)
        await follows.follow(table_service, control.table_id, interaction.user.id)
    elif control.verb is ControlKind.UNFOLLOW:
        await follows.stop(table_service, control.table_id, interaction.user.id)
    if not control.argument:
        return f"You no longer follow game {control.table_id}."
    return await watch_page(table_service, interaction, WatchPage.parse(control.argument))
