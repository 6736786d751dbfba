"""A season's fixture that is a match of two games. It has one result, which is kept with the second."""

from msgspec import structs

from bot.leagues.service import LeagueTransaction
from bot.leagues.store import LeagueJobStore
from bot.store.records import Table
from rules.league.results import GameEnding


def is_first_game(table: Table) -> bool:
    return bool(table.event and table.match and table.match.points and not table.match.first)


def is_second_game(table: Table) -> bool:
    return bool(table.event and table.match and table.match.first)


async def pass_to_second_game(league_txn: LeagueTransaction, first: Table) -> int | None:
    """Make the second game the one that settles the fixture, and return its id."""
    second_id = await LeagueJobStore(league_txn.store).second_game_after(first.id)
    if second_id and (season_game := await league_txn.league_store.season_game(first.id)):
        await league_txn.league_store.remove_season_game(season_game)
        await league_txn.league_store.add_season_game(structs.replace(season_game, table_id=second_id))
        await league_txn.mark_changed(await league_txn.season(season_game.season_id))
    return second_id


async def outcome(league_txn: LeagueTransaction, second: Table) -> tuple[int | None, GameEnding]:
    """The match's winner on points, by their side in the second game."""
    assert second.match and second.match.first
    first = (await league_txn.table_transaction(second.match.first)).table
    assert first.match
    by_place = map(sum, zip(first.match.points, second.match.points, strict=True))
    by_seat = {player.seat: points for player, points in zip(second.contenders, by_place, strict=True)}
    one, other = (by_seat[seat] for seat in second.seats)
    return (None, GameEnding.DRAW) if one == other else (int(other > one), GameEnding.VICTORY)
