"""Deleting a person on request. Their results stay, nameless, since others' ratings rest on them."""

from bot.leagues import members, running, signup
from bot.leagues.office import Desk, Office
from bot.play.forgetting import leave
from bot.store import Transaction, name_tags
from bot.store.leagues import Books
from bot.store.leagues.imports import Imports
from bot.store.leagues.records import Member, Stage
from bot.store.renaming import NameChange, Renaming

FORMER = "A former player"


async def begin(store: Transaction, user_id: int) -> int:
    """Give them a negative id in place of their own, and return it.

    It is done everywhere at once, since a game that ends finds its ladder's members by that id.
    """
    renaming = Renaming(store)
    alias = await renaming.new_alias()
    tag = name_tags.of_user(alias, FORMER)
    change = NameChange(
        guild_id=None,
        tags={name_tags.user_key(user_id): tag},
        user_tag=tag,
        names_at_tables=await renaming.names_at_tables(user_id),
        names_on_servers={},
    )
    for guild_id in await renaming.servers_of(user_id):
        change.names_on_servers[guild_id] = await members.written_names(store, guild_id, user_id)
        books = Books(store, guild_id)
        if member := await books.member_by_user(user_id):
            rows = await _anonymise(books, Imports(store, guild_id), member, alias)
            change.tags |= {name_tags.member_key(row.id): row.tag for row in rows}
    await renaming.anonymise(user_id, alias, FORMER)
    await renaming.add_change(alias, change)
    return alias


async def _anonymise(books: Books, imports: Imports, member: Member, alias: int) -> list[Member]:
    """Returns the member, and those that were merged into it."""
    rows = [member, *await books.aliases(member)]
    await imports.add_forgotten_names({row.key: row.id for row in rows})
    member.user_id = alias
    for row in rows:
        row.key, row.name, row.username, row.country = f"former player {-alias}.{row.id}", FORMER, "", ""
        await books.save_member(row)
    await books.forget(member)
    return rows


async def leave_everything(office: Office, alias: int) -> None:
    """One season or one game in each transaction. What has been left already is passed over."""
    hall = office.hall
    async with hall.database.reading(at_length=True) as store:
        entries = [
            (season, member)
            for guild_id in await Renaming(store).servers_of(alias)
            if (member := await Books(store, guild_id).member_by_user(alias))
            for season in await Books(store, guild_id).seasons(member.id)
            if season.stage in signup.OPEN
        ]
    for season, member in entries:
        async with office.desk(season.guild_id) as desk:
            await _leave_season(desk, season.id, member, alias)
    left: set[int] = set()
    # Resigning the first game of a match begins its second.
    while ids := [table.id for table in await hall.tables_of(alias) if table.id not in left]:
        for id in ids:
            async with hall.visit(id) as visit:
                await leave(visit, alias)
        left.update(ids)


async def _leave_season(desk: Desk, season_id: int, member: Member, alias: int) -> None:
    """Its games are resigned along with the withdrawal, or their results could end the season first."""
    season = await desk.season(season_id)
    entrant = next((e for e in await desk.books.entrants(season) if e.member_id == member.id), None)
    if entrant and season.stage is Stage.SIGN_UP:
        await signup.leave(desk, season, member)
    elif entrant and season.stage is Stage.RUNNING and not entrant.withdrawn:
        for opening in await desk.books.openings(season):
            if member.id in (opening.first, opening.second):
                visit = await desk.visit(opening.table_id)
                await leave(visit, alias)
                await desk.store.save_table(visit.table)
        await running.withdraw(desk, season, member, voids=season.charter.withdrawal_voids)
