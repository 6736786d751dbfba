"""What an import would change."""

from collections import Counter
from collections.abc import Mapping, Sized
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain

import msgspec
from msgspec import structs

from bot.leagues.csv import timestamps
from bot.leagues.csv.archive import MOST_NAMES, MOST_PLACES, TIERS, ArchivedPlayer
from bot.leagues.csv.sheets import INITS, LEAGUES, PLAYERS, REPORTS
from bot.leagues.csv.unpacking import MEGABYTE
from bot.leagues.imports.comparison import ImportComparison
from bot.leagues.imports.duplicates import ComparedResult
from bot.leagues.imports.stored_ladder import PlaceKey
from bot.leagues.ladders import joined_starts
from bot.leagues.signup import MOST_PLAYERS
from bot.leagues.store.records import LadderMember, SeasonStatus
from rules.kernel.words import counted
from rules.league.ratings import StartingRating
from rules.league.results import UNPLAYED

MOST_RESULTS, MOST_DETAILS = 250_000, 100 * MEGABYTE
"""The limits of one ladder. Every import and export reads all of it."""


class ImportMode(StrEnum):
    ADD = "add"
    """Add what is new, but no row that may be a result which the ladder has."""
    ADD_ALL = "add-all"
    """Add those rows too."""
    REPLACE = "replace"
    """Take the file as the truth about everything that was imported."""


@dataclass
class ImportPlan:
    """Members and rows have the ids that the `ImportComparison` gave them."""

    new_members: dict[int, tuple[str, ArchivedPlayer]] = field(default_factory=dict)
    changed_members: list[LadderMember] = field(default_factory=list)
    removed_members: list[int] = field(default_factory=list)
    new_results: list[ComparedResult] = field(default_factory=list)
    changed_results: dict[int, ComparedResult] = field(default_factory=dict)
    """The row that each is to become, by the result's number."""
    removed_results: list[int] = field(default_factory=list)
    starts: dict[int, StartingRating] = field(default_factory=dict)
    removed_starts: list[int] = field(default_factory=list)
    places: dict[PlaceKey, int] = field(default_factory=dict)
    removed_places: list[int] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def changes(self) -> str:
        """The changes in words, or an empty string if there are none."""
        counts: Mapping[str, Sized] = {
            "new result": self.new_results,
            "changed result": self.changed_results,
            "removed result": self.removed_results,
            "new player": self.new_members,
            "updated player": self.changed_members,
            "removed player": self.removed_members,
            "starting rating": self.starts,
            "removed starting rating": self.removed_starts,
            "league place": self.places,
            "removed league place": self.removed_places,
        }
        return ", ".join(counted(len(items), what) for what, items in counts.items() if items)


def make_plan(comparison: ImportComparison, mode: ImportMode, now: int) -> ImportPlan:
    plan, replaces = ImportPlan(), mode is ImportMode.REPLACE
    _plan_results(plan, comparison, mode)
    _plan_starts(plan, comparison, replaces)
    _plan_places(plan, comparison, replaces)
    _plan_members(plan, comparison, replaces)
    arriving = [
        comparison.archive.reports[row.id] for row in (*plan.new_results, *plan.changed_results.values())
    ]
    plan.errors = comparison.archive.errors_for_new_rows(arriving, now) + _check_places(plan, comparison, now)
    size = sum(len(msgspec.json.encode(row.details)) for row in arriving)
    plan.errors += _check_size(plan, comparison, size)
    return plan


def _plan_results(plan: ImportPlan, comparison: ImportComparison, mode: ImportMode) -> None:
    matches, replaces = comparison.matches, mode is ImportMode.REPLACE
    for row in comparison.rows:
        known = matches.sure.get(row.id)
        if known is None and mode is not ImportMode.ADD_ALL:
            known = matches.likely.get(row.id) or matches.played_here.get(row.id)
        if row.players[0] == row.players[1]:
            continue
        if known is None:
            plan.new_results.append(row)
        elif replaces and _is_replaceable(known):
            replacement = comparison.with_forgotten_players(row, known)
            if structs.replace(replacement, id=known.id) != known:
                plan.changed_results[known.id] = replacement
    if replaces and REPORTS in comparison.archive.kinds:
        paired = chain(matches.sure.items(), matches.likely.items())
        kept = {game.id for id, game in paired if len(set(comparison.rows[id].players)) == 2}
        imported = filter(_is_replaceable, comparison.games)
        plan.removed_results = [game.id for game in imported if game.id not in kept]


def _is_replaceable(game: ComparedResult) -> bool:
    """One that was voided here stays void, since it may have been added again in another form."""
    return game.is_imported and game.ending not in UNPLAYED


def _plan_starts(plan: ImportPlan, comparison: ImportComparison, replaces: bool) -> None:
    archive, starts = comparison.archive, comparison.stored.starts
    joined = joined_starts(starts, comparison.members)
    for key, start in archive.inits.items():
        id = comparison.named[key].id
        if start not in (starts.get(id), joined.get(id)):
            plan.starts[id] = start
    if replaces and INITS in archive.kinds:
        listed = set(map(comparison.id_of, archive.inits))
        plan.removed_starts = [id for id in starts if comparison.owner(id) not in listed]


def _plan_places(plan: ImportPlan, comparison: ImportComparison, replaces: bool) -> None:
    archive = comparison.archive
    stored = comparison.stored
    named = comparison.named
    imported = {(p.league, p.year, p.member_id): p for p in stored.places if p.stage is SeasonStatus.IMPORTED}
    # A place in a season that was run here comes back in the ladder's own export, whatever became of it.
    run_here = {
        (p.league, p.year, p.member_id, p.tier) for p in stored.places if p.stage is not SeasonStatus.IMPORTED
    }
    tiers, wanted = stored.tiers(), {}
    # An alias gives way to the name that it was merged into.
    for place in sorted(archive.tiers, key=lambda place: named[place.player].merged_into is None):
        place_key = place.league, place.year, comparison.id_of(place.player)
        is_alias = named[place.player].merged_into is not None
        wanted[place_key] = tiers[place_key] if is_alias and place_key in tiers else archive.tiers[place]
    for place_key, tier in wanted.items():
        if tier != imported[place_key].tier if place_key in imported else (*place_key, tier) not in run_here:
            plan.places[place_key] = tier
    if replaces and LEAGUES in archive.kinds:
        plan.removed_places = [place.id for place_key, place in imported.items() if place_key not in wanted]


def _plan_members(plan: ImportPlan, comparison: ImportComparison, replaces: bool) -> None:
    archive = comparison.archive
    needed = {id for row in (*plan.new_results, *plan.changed_results.values()) for id in row.players}
    needed.update(plan.starts, (place_key[2] for place_key in plan.places))
    for key, member in comparison.named.items():
        listed = archive.people.get(key)
        person = listed or ArchivedPlayer(archive.spellings.get(key, key))
        if member.id < 0:
            if listed or member.id in needed:
                plan.new_members[member.id] = key, person
        elif (listed or member.id in comparison.renamed) and not (member.merged_into or member.is_former):
            name = member.name if member.user_id else person.name
            country = person.country if listed and replaces else person.country or member.country
            if (updated := structs.replace(member, key=key, name=name, country=country)) != member:
                plan.changed_members.append(updated)
    if replaces:
        plan.removed_members = _unused_members(plan, comparison)


def _unused_members(plan: ImportPlan, comparison: ImportComparison) -> list[int]:
    """Imported names that the file does not have, and that nothing else will need."""
    stored, gone = comparison.stored, {*plan.removed_results, *plan.changed_results}
    if PLAYERS in comparison.archive.kinds:
        unused = set(comparison.absent)
    else:
        unused = comparison.absent & {
            id for game in comparison.games if game.id in gone for id in game.players
        }
    removed_places = set(plan.removed_places)
    unused -= {id for game in comparison.games if game.id not in gone for id in game.players}
    unused -= {place.member_id for place in stored.places if place.id not in removed_places}
    unused -= stored.starts.keys() - plan.removed_starts
    unused -= {member.merged_into for member in stored.members.values()}
    return sorted(id for id in unused if stored.members[id].user_id is None)


def _check_places(plan: ImportPlan, comparison: ImportComparison, now: int) -> list[str]:
    removed = set(plan.removed_places)
    kept = (p for p in comparison.stored.places if p.stage is SeasonStatus.IMPORTED and p.id not in removed)
    places = {(place.league, place.year, place.member_id): place.tier for place in kept} | plan.places
    if plan.places and len(places) > MOST_PLACES:
        return [f"The ladder would have more than {MOST_PLACES:,} imported league places, the limit."]
    sizes = Counter((league, year, tier) for (league, year, _), tier in places.items())
    growing = sorted({(league, year, tier) for (league, year, _), tier in plan.places.items()})
    next_year = timestamps.as_datetime(now).year + 1
    errors = []
    for league, year, tier in growing:
        where = f"{LEAGUES}: {TIERS[tier]} of {league} {year}"
        if year > next_year:
            errors.append(f"{where} is more than a year in the future.")
        elif (size := sizes[league, year, tier]) > MOST_PLAYERS:
            errors.append(f"{where} would have {size:,} players, and the limit is {MOST_PLAYERS}.")
    return errors


def _check_size(plan: ImportPlan, comparison: ImportComparison, arriving_bytes: int) -> list[str]:
    stored = len(comparison.games)
    staying = stored - len(plan.removed_results) - len(plan.changed_results)
    size = comparison.stored.result_bytes * staying // max(stored, 1) + arriving_bytes
    results = stored + len(plan.new_results) - len(plan.removed_results)
    players = len(comparison.stored.members) + len(plan.new_members) - len(plan.removed_members)
    limits = {
        f"{MOST_RESULTS:,} results": plan.new_results and results > MOST_RESULTS,
        f"{MOST_DETAILS // MEGABYTE} MB of results": arriving_bytes and size > MOST_DETAILS,
        f"{MOST_NAMES:,} players": plan.new_members and players > MOST_NAMES,
    }
    return [
        f"The ladder would have more than {limit}, the limit." for limit, is_past in limits.items() if is_past
    ]
