"""Deleting a person on request. Their results stay, nameless, since others' ratings rest on them."""

from bot.leagues import members, seasons, signup
from bot.leagues.service import LeagueService, LeagueTransaction
from bot.leagues.store import LeagueStore
from bot.leagues.store.imports import ImportStore
from bot.leagues.store.records import LadderMember, SeasonStatus
from bot.play.forget import leave
from bot.store import Transaction, name_tags
from bot.store.name_changes import NameChange, NameChangeStore

FORMER = "A former player"


async def begin(store: Transaction, user_id: int) -> int:
    """Give them a negative id in place of their own, and return it.

    It is done everywhere at once, since a game that ends finds its ladder's members by that id.
    """
    name_store = NameChangeStore(store)
    anonymous_id = await name_store.new_anonymous_id()
    tag = name_tags.of_user(anonymous_id, FORMER)
    change = NameChange(
        guild_id=None,
        tags={name_tags.user_key(user_id): tag},
        user_tag=tag,
        names_at_tables=await name_store.names_at_tables(user_id),
        names_on_servers={},
    )
    for guild_id in await name_store.servers_of(user_id):
        change.names_on_servers[guild_id] = await members.written_names(store, guild_id, user_id)
        league_store = LeagueStore(store, guild_id)
        if member := await league_store.member_by_user(user_id):
            rows = await _anonymise(league_store, ImportStore(store, guild_id), member, anonymous_id)
            change.tags |= {name_tags.member_key(row.id): row.tag for row in rows}
    await name_store.anonymise(user_id, anonymous_id, FORMER)
    await name_store.add_change(anonymous_id, change)
    return anonymous_id


async def _anonymise(
    league_store: LeagueStore, imports: ImportStore, member: LadderMember, anonymous_id: int
) -> list[LadderMember]:
    """Replace the names of the member and of all that were merged into it, and return those rows."""
    rows = [member, *await league_store.aliases(member)]
    await imports.add_forgotten_names({row.key: row.id for row in rows})
    member.user_id = anonymous_id
    for row in rows:
        row.key = f"former player {-anonymous_id}.{row.id}"
        row.name = FORMER
        row.username = ""
        row.country = ""
        await league_store.save_member(row)
    await league_store.forget(member)
    return rows


async def leave_everything(league_service: LeagueService, anonymous_id: int) -> None:
    """Leave every season and game, one in each transaction. It is safe to repeat after a crash."""
    table_service = league_service.table_service
    async with table_service.database.reading(at_length=True) as store:
        entries = [
            (season, member)
            for guild_id in await NameChangeStore(store).servers_of(anonymous_id)
            if (member := await LeagueStore(store, guild_id).member_by_user(anonymous_id))
            for season in await LeagueStore(store, guild_id).seasons(member.id)
            if season.stage in signup.OPEN
        ]
    for season, member in entries:
        async with league_service.transaction(season.guild_id) as league_txn:
            await _leave_season(league_txn, season.id, member, anonymous_id)
    left: set[int] = set()
    # Resigning the first game of a match begins its second.
    while ids := [table.id for table in await table_service.tables_of(anonymous_id) if table.id not in left]:
        for id in ids:
            async with table_service.transaction(id) as txn:
                await leave(txn, anonymous_id)
        left.update(ids)


async def _leave_season(
    league_txn: LeagueTransaction, season_id: int, member: LadderMember, anonymous_id: int
) -> None:
    """Its games are resigned along with the withdrawal, or their results could end the season first."""
    season = await league_txn.season(season_id)
    entrant = next(
        (e for e in await league_txn.league_store.entrants(season) if e.member_id == member.id), None
    )
    if entrant and season.stage is SeasonStatus.SIGN_UP:
        await signup.leave(league_txn, season, member)
    elif entrant and season.stage is SeasonStatus.RUNNING and not entrant.withdrawn:
        for season_game in await league_txn.league_store.season_games(season):
            is_theirs = member.id in (season_game.first, season_game.second)
            if is_theirs and (txn := await league_txn.table_if_readable(season_game.table_id)):
                await leave(txn, anonymous_id)
                await league_txn.store.save_table(txn.table)
        await seasons.withdraw(league_txn, season, member, voids=season.settings.withdrawal_voids)
