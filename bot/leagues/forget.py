"""Deleting a person on request. Their results stay, nameless, since others' ratings rest on them."""

from bot.leagues import members, seasons, signup
from bot.leagues.service import LeagueService, LeagueTransaction
from bot.leagues.store import LeagueStore
from bot.leagues.store.imports import ImportStore
from bot.leagues.store.records import Member, Stage
from bot.play.forget import leave
from bot.store import Transaction, name_tags
from bot.store.name_changes import NameChange, NameChangeStore

FORMER = "A former player"


async def begin(store: Transaction, user_id: int) -> int:
    """Give them a negative id in place of their own, and return it.

    It is done everywhere at once, since a game that ends finds its ladder's members by that id.
    """
    renaming = NameChangeStore(store)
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
        league_store = LeagueStore(store, guild_id)
        if member := await league_store.member_by_user(user_id):
            rows = await _anonymise(league_store, ImportStore(store, guild_id), member, alias)
            change.tags |= {name_tags.member_key(row.id): row.tag for row in rows}
    await renaming.anonymise(user_id, alias, FORMER)
    await renaming.add_change(alias, change)
    return alias


async def _anonymise(
    league_store: LeagueStore, imports: ImportStore, member: Member, alias: int
) -> list[Member]:
    """Returns the member, and those that were merged into it."""
    rows = [member, *await league_store.aliases(member)]
    await imports.add_forgotten_names({row.key: row.id for row in rows})
    member.user_id = alias
    for row in rows:
        row.key, row.name, row.username, row.country = f"former player {-alias}.{row.id}", FORMER, "", ""
        await league_store.save_member(row)
    await league_store.forget(member)
    return rows


async def leave_everything(league_service: LeagueService, alias: int) -> None:
    """One season or one game in each transaction. What has been left already is passed over."""
    table_service = league_service.table_service
    async with table_service.database.reading(at_length=True) as store:
        entries = [
            (season, member)
            for guild_id in await NameChangeStore(store).servers_of(alias)
            if (member := await LeagueStore(store, guild_id).member_by_user(alias))
            for season in await LeagueStore(store, guild_id).seasons(member.id)
            if season.stage in signup.OPEN
        ]
    for season, member in entries:
        async with league_service.transaction(season.guild_id) as league_txn:
            await _leave_season(league_txn, season.id, member, alias)
    left: set[int] = set()
    # Resigning the first game of a match begins its second.
    while ids := [table.id for table in await table_service.tables_of(alias) if table.id not in left]:
        for id in ids:
            async with table_service.transaction(id) as txn:
                await leave(txn, alias)
        left.update(ids)


async def _leave_season(league_txn: LeagueTransaction, season_id: int, member: Member, alias: int) -> None:
    """Its games are resigned along with the withdrawal, or their results could end the season first."""
    season = await league_txn.season(season_id)
    entrant = next(
        (e for e in await league_txn.league_store.entrants(season) if e.member_id == member.id), None
    )
    if entrant and season.stage is Stage.SIGN_UP:
        await signup.leave(league_txn, season, member)
    elif entrant and season.stage is Stage.RUNNING and not entrant.withdrawn:
        for opening in await league_txn.league_store.openings(season):
            if member.id in (opening.first, opening.second):
                txn = await league_txn.table_transaction(opening.table_id)
                await leave(txn, alias)
                await league_txn.store.save_table(txn.table)
        await seasons.withdraw(league_txn, season, member, voids=season.charter.withdrawal_voids)
