"""Where a season stands. It is worked out afresh from the results, so corrections simply follow.

Only what players have acted on is stored besides: the entrants, a Swiss's rounds and a knockout's draw.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from operator import attrgetter

from msgspec import structs

from bot import workers
from bot.leagues.cache import Cache, worker_for
from bot.leagues.service import LeagueService, LeagueTransaction
from bot.leagues.store.records import (
    LadderMember,
    Season,
    SeasonEntrant,
    SeasonFormat,
    SeasonGame,
    SeasonStatus,
)
from rules.league import groups, swiss, tiers
from rules.league.knockout import Bracket, bracket, game_number
from rules.league.pairings import Fixture, Slot, meetings, round_robin, slot
from rules.league.results import SECOND, GameEnding, PlayedGame
from rules.league.standings import StandingsRow, standings

_PLAYED_STAGES = (SeasonStatus.RUNNING, SeasonStatus.FINISHED, SeasonStatus.IMPORTED)
_FIXTURES_KEPT = 150_000
_MOST_PAIRS = 2 * 256**2


@dataclass
class SeasonProgress:
    season: Season
    entrants: dict[int, SeasonEntrant]
    members: dict[int, LadderMember]
    season_games: dict[Slot, SeasonGame]
    swiss_rounds: list[swiss.SwissRound] = field(default_factory=list)
    inputs: object = None
    """All that the fields below are computed from. Cached copies share those fields, so never change them."""
    tables: list[list[StandingsRow]] = field(default_factory=list)
    """The standings of each tier or group, or of a Swiss."""
    swiss_games: list[PlayedGame] = field(default_factory=list)
    """A Swiss's results, with the forfeits of those who withdrew."""
    qualifiers: list[int] = field(default_factory=list)
    """Those whom the standings put in the knockout that follows, in the order of its seeds."""
    bracket: Bracket | None = None
    owed: list[Fixture] = field(default_factory=list)
    """Every fixture that is known and has no result, open or not."""
    owed_counts: Counter[int] = field(default_factory=Counter)
    """How many of those each player has, not counting a knockout's."""

    @property
    def size(self) -> int:
        """About how many players, fixtures and results it holds."""
        played = sum(len(line.games) for table in self.tables for line in table) // 2
        return len(self.entrants) + len(self.owed) + played

    def with_standings_of(self, known: "SeasonProgress") -> "SeasonProgress":
        return replace(
            known,
            season=self.season,
            entrants=self.entrants,
            members=self.members,
            season_games=self.season_games,
        )

    @property
    def seeds(self) -> list[int]:
        return [entrant.member_id for entrant in sorted(self.entrants.values(), key=attrgetter("seed", "id"))]

    @property
    def rounds_to_pair(self) -> int:
        is_played = self.season.stage in _PLAYED_STAGES
        return self.season.settings.rounds - len(self.swiss_rounds) if is_played else 0

    @property
    def takes_late_entries(self) -> bool:
        return self.season.takes_late_entries(len(self.swiss_rounds))

    @property
    def is_first_stage_over(self) -> bool:
        return not (self.owed_counts or self.rounds_to_pair)

    @property
    def drawn(self) -> list[int]:
        """The seeds of the knockout that follows groups or a Swiss, once it is drawn."""
        seeds = {entrant.knockout_seed: id for id, entrant in self.entrants.items() if entrant.knockout_seed}
        return [seeds[seed] for seed in sorted(seeds)]

    @property
    def accepted_qualifiers(self) -> list[int]:
        """What `qualifiers` was when the knockout was drawn, or when an organiser last ruled on it."""
        seeds = {entrant.earned_seed: id for id, entrant in self.entrants.items() if entrant.earned_seed}
        return [seeds[seed] for seed in sorted(seeds)]

    def name(self, member_id: int) -> str:
        return self.members[member_id].name

    def fixture_name(self, fixture: Fixture) -> str:
        """Such as "Group A, round 2" or "semi-final, decider"."""
        settings = self.season.settings
        if self.bracket and settings.is_knockout_leg(fixture.leg):
            number = game_number(fixture.leg, settings.legs_before_knockout)
            game = "decider" if fixture.is_decider else f"game {number}"
            return f"{self.bracket.round_name(fixture.round)}, {game}"
        tier = settings.tier_name(self.tier_of(fixture.players[0]), len(self.tables))
        return ", ".join(filter(None, [tier, f"round {fixture.round}"]))

    def tier_of(self, member_id: int) -> int:
        lines = ((tier, line) for tier, table in enumerate(self.tables) for line in table)
        return next((tier for tier, line in lines if line.player == member_id), 0)

    def limit(self, member_id: int) -> int:
        """A Swiss round has a deadline, so none of its games waits for another."""
        if self.season.settings.format is SeasonFormat.SWISS:
            return swiss.MOST_ROUNDS
        return self.entrants[member_id].at_once or self.season.settings.at_once

    @property
    def leader(self) -> int | None:
        if self.bracket:
            first = self.bracket.champion
        elif (self.season.settings.groups or 0) > 1:
            first = None
        else:
            first = next(
                (line.player for table in self.tables[:1] for line in table[:1] if line.score.wins), None
            )
        return None if first is None or self.entrants[first].withdrawn else first

    @property
    def next_tiers(self) -> dict[int, int]:
        """Each player's tier next season, if this one ended now."""
        if self.season.settings.is_tournament:
            return {}
        order = [[line.player for line in table] for table in self.tables]
        gone = {id for id, entrant in self.entrants.items() if entrant.withdrawn}
        return tiers.earned(order, self.season.settings.movers, gone)


class SeasonProgressCache:
    """Each season's progress, worked out with no transaction open, and again only when it has changed."""

    def __init__(self, league_service: LeagueService) -> None:
        self._league_service = league_service
        self._latest: Cache[int, SeasonProgress] = Cache(_FIXTURES_KEPT, attrgetter("size"))

    async def of(self, guild_id: int, season_id: int) -> SeasonProgress:
        return await self._latest.get(season_id, lambda known: self._refreshed(known, guild_id, season_id))

    async def tiers_from_last_season(self, season: Season) -> dict[int, int]:
        """Each player's tier, by the season that this one follows."""
        follows = season.settings.follows
        return (await self.of(season.guild_id, follows)).next_tiers if follows else {}

    async def _refreshed(self, known: SeasonProgress | None, guild_id: int, season_id: int) -> SeasonProgress:
        async with self._league_service.reading(guild_id, at_length=True) as league_txn:
            progress = await _read_without_standings(league_txn, await league_txn.season(season_id))
            if known and known.inputs == progress.inputs:
                return progress.with_standings_of(known)
            games = await _games(league_txn, progress.season)
        await worker_for(len(games)).run(_compute_standings, progress, games)
        return progress


async def progress_of(
    league_txn: LeagueTransaction, season: Season, known: SeasonProgress | None = None
) -> SeasonProgress:
    """A season's progress inside a transaction. `known` is reused if its inputs have not changed."""
    progress = await _read_without_standings(league_txn, season)
    if known and known.inputs == progress.inputs:
        return progress.with_standings_of(known)
    await workers.IN_TRANSACTION.run(_compute_standings, progress, await _games(league_txn, season))
    return progress


async def owed_between(league_txn: LeagueTransaction, season: Season, one: int, other: int) -> list[Fixture]:
    """What two players have yet to play. A round robin needs none of the others' results for that."""
    if season.settings.is_tournament:
        owed = (await progress_of(league_txn, season)).owed
        return [fixture for fixture in owed if one in fixture.players and other in fixture.players]
    entrants = await league_txn.league_store.entrants(season)
    pair = {entrant.member_id for entrant in entrants if not entrant.withdrawn} & {one, other}
    seeds = next((seeds for seeds in _seeds(entrants) if len(pair.intersection(seeds)) == 2), None)
    if seeds is None or season.stage not in _PLAYED_STAGES:
        return []
    fixtures = meetings(seeds, season.settings.legs, one, other)
    done = {
        slot(g.players, g.leg)
        for g in _counted(season, await _games(league_txn, season, (one, other)), seeds)
    }
    return [fixture for fixture in fixtures if fixture.slot not in done]


async def _read_without_standings(league_txn: LeagueTransaction, season: Season) -> SeasonProgress:
    """A season's entrants and open games, without the standings, bracket or owed games."""
    league_store = league_txn.league_store
    entrants = {entrant.member_id: entrant for entrant in await league_store.entrants(season)}
    season_games = {slot((o.first, o.second), o.leg): o for o in await league_store.season_games(season)}
    standing = [
        (e.member_id, e.tier, e.seed, e.withdrawn, e.voided, e.knockout_seed, e.earned_seed)
        for e in entrants.values()
    ]
    rounds = await league_store.swiss_rounds(season)
    inputs = (
        season.id,
        season.stage,
        season.year,
        season.settings,
        standing,
        rounds,
        (await league_store.server()).version,
    )
    return SeasonProgress(
        season, entrants, await league_store.members(entrants), season_games, rounds, inputs
    )


async def _games(
    league_txn: LeagueTransaction, season: Season, between: tuple[int, int] | None = None
) -> list[PlayedGame]:
    if season.stage is SeasonStatus.IMPORTED:
        since, until = (int(datetime(season.year + n, 1, 1, tzinfo=UTC).timestamp()) * SECOND for n in (0, 1))
        return await league_txn.league_store.tagged_results(season, since, until, between)
    return (
        await league_txn.league_store.season_results(season, between)
        if season.stage in _PLAYED_STAGES
        else []
    )


def _seeds(entrants: Iterable[SeasonEntrant]) -> list[list[int]]:
    """Each tier's players, in the order that makes its schedule."""
    by_tier: dict[int | None, list[int]] = {}
    for entrant in sorted(entrants, key=attrgetter("seed", "id")):
        by_tier.setdefault(entrant.tier, []).append(entrant.member_id)
    return [by_tier.get(tier, []) for tier in range(max((tier or 0 for tier in by_tier), default=-1) + 1)]


def _compute_standings(progress: SeasonProgress, games: list[PlayedGame]) -> None:
    season, settings = progress.season, progress.season.settings
    if season.stage not in _PLAYED_STAGES:
        return
    gone = {id for id, entrant in progress.entrants.items() if entrant.withdrawn}
    if settings.format is SeasonFormat.KNOCKOUT:
        seeds = progress.seeds
    else:
        _compute_first_stage(
            progress, [game for game in games if not settings.is_knockout_leg(game.leg)], gone
        )
        seeds = progress.drawn
    if seeds:
        progress.bracket = bracket(
            seeds,
            games,
            gone,
            is_double=settings.is_double_elimination,
            legs_before=settings.legs_before_knockout,
            double_forfeits_draw=settings.double_forfeits_draw,
        )
        progress.owed += progress.bracket.owed


def _compute_first_stage(progress: SeasonProgress, games: list[PlayedGame], gone: set[int]) -> None:
    settings = progress.season.settings
    if settings.format is SeasonFormat.SWISS:
        progress.swiss_games = games + _settle(progress, swiss.fixtures(progress.swiss_rounds), games, gone)
        progress.tables.append(swiss.table(progress.seeds, progress.swiss_rounds, progress.swiss_games))
    else:
        _compute_round_robins(progress, games, gone)
    # Someone who leaves during the knockout has still earned their place in it.
    left = gone.difference(progress.drawn, progress.accepted_qualifiers)
    for table in progress.tables:
        table.sort(key=lambda line: line.player in left)
    if settings.qualifiers:
        staying = [[line for line in table if line.player not in left] for table in progress.tables]
        progress.qualifiers = groups.qualifiers(staying, settings.qualifiers, progress.seeds)


def _compute_round_robins(progress: SeasonProgress, games: list[PlayedGame], gone: set[int]) -> None:
    season, settings, entrants = progress.season, progress.season.settings, progress.entrants.values()
    # A stored import may have more players than a season can, and its schedule would not fit in memory.
    has_schedule = sum(len(seeds) ** 2 for seeds in _seeds(entrants)) <= _MOST_PAIRS
    for seeds in _seeds(entrants):
        own = _counted(season, games, seeds)
        # The schedule keeps everyone who started, so that a withdrawal changes nobody else's sides.
        own += _settle(progress, round_robin(seeds, settings.legs) if has_schedule else (), own, gone)
        counted = [seed for seed in seeds if not progress.entrants[seed].voided]
        progress.tables.append(standings(counted, own, settings.legs, settings.projection))
    if not has_schedule:
        progress.owed_counts.update({line.player: line.score.unplayed for t in progress.tables for line in t})


def _settle(
    progress: SeasonProgress, fixtures: Iterable[Fixture], games: Iterable[PlayedGame], gone: set[int]
) -> list[PlayedGame]:
    """Note which fixtures are owed, and return the forfeits of those that a withdrawal settles."""
    done = {slot(game.players, game.leg) for game in games}
    unplayed = [fixture for fixture in fixtures if fixture.slot not in done]
    owed = [fixture for fixture in unplayed if gone.isdisjoint(fixture.players)]
    progress.owed += owed
    progress.owed_counts.update(player for fixture in owed for player in fixture.players)
    return [_forfeit(fixture, gone) for fixture in unplayed if not gone.isdisjoint(fixture.players)]


def _forfeit(fixture: Fixture, gone: set[int]) -> PlayedGame:
    winner = next((side for side, player in enumerate(fixture.players) if player not in gone), None)
    ending = GameEnding.DOUBLE_FORFEIT if winner is None else GameEnding.FORFEIT
    return PlayedGame(0, 0, fixture.players, winner, ending, leg=fixture.leg)


def _counted(season: Season, games: Iterable[PlayedGame], seeds: Sequence[int]) -> list[PlayedGame]:
    """A tier's games, each with its leg. The community's site allows a pair a third, which is left out."""
    places = {player: place for place, player in enumerate(seeds)}
    own = [game for game in games if game.players[0] in places and game.players[1] in places]
    if season.stage is not SeasonStatus.IMPORTED:
        return own
    taken: set[Slot] = set()
    counted = []
    for game in sorted(own, key=attrgetter("at", "id")):
        one, other = game.players
        if game.ending is GameEnding.VOID or one == other:
            continue
        fixtures = meetings(range(len(seeds)), season.settings.legs, places[one], places[other])
        free = [fixture for fixture in fixtures if fixture.slot not in taken]
        if free:
            fixture = next((fixture for fixture in free if fixture.players[0] == places[one]), free[0])
            taken.add(fixture.slot)
            counted.append(structs.replace(game, leg=fixture.leg))
    return counted
