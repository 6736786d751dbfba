"""Where a season stands. Nothing is stored but its entrants and results, so corrections simply follow."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import attrgetter

from msgspec import structs

from bot.leagues.office import Desk
from bot.store.leagues.records import Entrant, Format, Member, Opening, Season, Stage
from rules.league import tiers
from rules.league.knockout import Match, bracket, round_name
from rules.league.pairings import Fixture, Slot, round_robin, slot
from rules.league.results import SECOND, Ending, Played
from rules.league.standings import Line, standings

_TIER_NAMES = ("Elven", "Dwarf", "Hobbit")


def tier_name(tier: int, count: int) -> str:
    if count == 1:
        return ""
    return f"{_TIER_NAMES[tier]} tier" if count <= len(_TIER_NAMES) else f"Tier {tier + 1}"


@dataclass
class Progress:
    season: Season
    entrants: dict[int, Entrant]
    members: dict[int, Member]
    openings: dict[Slot, Opening]
    tables: list[list[Line]] = field(default_factory=list)
    """Each tier's standings, in a round robin."""
    rounds: list[list[Match]] = field(default_factory=list)
    """The bracket, in a knockout."""
    owed: list[Fixture] = field(default_factory=list)
    """Every fixture that is known and has no result, open or not."""
    debts: Counter[int] = field(default_factory=Counter)
    """How many of those each player has, in a round robin."""

    def name(self, member_id: int) -> str:
        return self.members[member_id].name

    def round_name(self, fixture: Fixture) -> str:
        if not self.rounds:
            return f"round {fixture.round}"
        game = "decider" if fixture.is_decider else f"game {fixture.leg}"
        return f"{round_name(fixture.round, len(self.rounds))}, {game}"

    def tier_of(self, member_id: int) -> int:
        lines = ((tier, line) for tier, table in enumerate(self.tables) for line in table)
        return next((tier for tier, line in lines if line.player == member_id), 0)

    def limit(self, member_id: int) -> int:
        return self.entrants[member_id].at_once or self.season.charter.at_once

    def between(self, one: int, other: int) -> list[Fixture]:
        return [fixture for fixture in self.owed if one in fixture.players and other in fixture.players]

    @property
    def leader(self) -> int | None:
        if self.rounds:
            first = self.rounds[-1][0].winner
        else:
            first = next(
                (line.player for table in self.tables[:1] for line in table[:1] if line.score.wins), None
            )
        return None if first is None or self.entrants[first].withdrawn else first

    @property
    def next_tiers(self) -> dict[int, int]:
        """As things stand."""
        order = [[line.player for line in table] for table in self.tables]
        gone = {id for id, entrant in self.entrants.items() if entrant.withdrawn}
        return tiers.earned(order, self.season.charter.movers, gone)


async def progress_of(desk: Desk, season: Season) -> Progress:
    books = desk.books
    entrants = {entrant.member_id: entrant for entrant in await books.entrants(season)}
    openings = {slot((o.first, o.second), o.leg): o for o in await books.openings(season)}
    progress = Progress(season, entrants, await books.members(entrants), openings)
    if season.stage is Stage.IMPORTED:
        since, until = (int(datetime(season.year + n, 1, 1, tzinfo=UTC).timestamp()) * SECOND for n in (0, 1))
        await asyncio.to_thread(_work_out, progress, await books.tagged_games(season, since, until))
    elif season.stage in (Stage.RUNNING, Stage.FINISHED):
        await asyncio.to_thread(_work_out, progress, await books.season_games(season))
    return progress


def _work_out(progress: Progress, games: list[Played]) -> None:
    charter = progress.season.charter
    entrants = sorted(progress.entrants.values(), key=attrgetter("seed", "id"))
    gone = {entrant.member_id for entrant in entrants if entrant.withdrawn}
    if charter.format is Format.KNOCKOUT:
        progress.rounds = bracket([entrant.member_id for entrant in entrants], games, gone)
        progress.owed = [
            fixture for matches in progress.rounds for match in matches for fixture in match.owed
        ]
        return
    for tier in range(max((entrant.tier or 0 for entrant in entrants), default=-1) + 1):
        seeds = [entrant.member_id for entrant in entrants if entrant.tier == tier]
        # The schedule keeps everyone who started, so that a withdrawal changes nobody else's sides.
        fixtures = round_robin(seeds, charter.legs)
        own = _first_two(games, fixtures) if progress.season.stage is Stage.IMPORTED else list(games)
        done = {slot(game.players, game.leg) for game in own}
        for fixture in fixtures:
            if fixture.slot not in done:
                if gone.isdisjoint(fixture.players):
                    progress.owed.append(fixture)
                else:
                    own.append(_forfeit(fixture, gone))
        counted = [seed for seed in seeds if not progress.entrants[seed].voided]
        table = standings(counted, own, charter.legs, charter.projection)
        progress.tables.append(sorted(table, key=lambda line: line.player in gone))
    progress.debts.update(player for fixture in progress.owed for player in fixture.players)


def _forfeit(fixture: Fixture, gone: set[int]) -> Played:
    winner = next((side for side, player in enumerate(fixture.players) if player not in gone), None)
    ending = Ending.DOUBLE_FORFEIT if winner is None else Ending.FORFEIT
    return Played(0, 0, fixture.players, winner, ending, leg=fixture.leg)


def _first_two(games: Iterable[Played], fixtures: Sequence[Fixture]) -> list[Played]:
    """The community's site lets a pair play a third game. Here it does not count."""
    free = {fixture.players: fixture.leg for fixture in fixtures}
    counted = []
    for game in sorted(games, key=attrgetter("at", "id")):
        one, other = game.players
        if game.ending is not Ending.VOID and (leg := free.pop((one, other), 0) or free.pop((other, one), 0)):
            counted.append(structs.replace(game, leg=leg))
    return counted
