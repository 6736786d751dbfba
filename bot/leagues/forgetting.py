"""Deleting a person on request. Their results stay, nameless, since others' ratings rest on them."""

from bot.leagues import running, signup
from bot.leagues.office import Desk
from bot.store import Transaction
from bot.store.leagues import Books, Chores
from bot.store.leagues.records import Stage

FORMER = "A former player"


async def forget(store: Transaction, user_id: int, alias: int, now: float) -> None:
    """On every server. `alias` is a fresh negative id, and the person's games must already have ended."""
    chores = Chores(store)
    for guild_id in await chores.guilds():
        books = Books(store, guild_id)
        member = await books.member_by_user(user_id)
        if member is None:
            continue
        rows = [member, *await books.aliases(member)]
        names = {name for row in rows for name in (row.name, row.key)}
        member.user_id = alias
        for row in rows:
            row.key, row.name, row.country = f"former player {-alias}.{row.id}", FORMER, ""
            row.username = ""
            await books.save_member(row)
        await books.forget(member, names)
        desk = Desk(store, books, now)
        for season in await books.seasons(member.id):
            if season.stage is Stage.SIGN_UP:
                await signup.leave(desk, season, member)
            elif (
                season.stage is Stage.RUNNING
                and not (await signup.entrant_of(desk, season, member)).withdrawn
            ):
                await running.withdraw(desk, season, member, voids=season.charter.withdrawal_voids)
    await chores.forget_author(user_id, alias, FORMER)
