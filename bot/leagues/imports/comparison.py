"""Comparing a file with a server's ladder: who each name is, and which rows are there already."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec import structs

from bot.leagues.csv.archive import LadderArchive
from bot.leagues.csv.reports import ReportRow, packed
from bot.leagues.csv.sheets import PLAYERS, REPORTS, TOTALS
from bot.leagues.imports import duplicates
from bot.leagues.imports.duplicates import ComparedResult
from bot.leagues.imports.stored_ladder import StoredLadder
from bot.leagues.store.imports import StoredResult, name_hash
from bot.leagues.store.records import LadderMember

_time = attrgetter("at")


def as_game(result: StoredResult, members: Mapping[int, LadderMember]) -> ComparedResult:
    players = members[result.first].id, members[result.second].id  # Shared numbers take less memory.
    return ComparedResult(
        *(result.id, result.at, players, result.winner, result.ending, bool(result.rated)),
        details=hash(packed(result.details)),
        is_imported=bool(result.is_imported),
        has_table=bool(result.has_table),
    )


def _as_row(
    id: int, report: ReportRow, ids: Mapping[str, int], games: Sequence[ComparedResult]
) -> ComparedResult:
    """Most rows are on the ladder already, and share their result's values to save memory."""
    players = (ids[report.names[0]], ids[report.names[1]])
    details = hash(report.packed_details)
    place = bisect_left(games, report.at, key=_time)
    if place < len(games) and (games[place].players, games[place].details) == (players, details):
        players, details = games[place].players, games[place].details
    return ComparedResult(id, report.at, players, report.winner, report.ending, report.rated, details=details)


class ImportComparison:
    """Players who are new to the ladder have negative ids, and a row's id is its place in the archive."""

    def __init__(self, archive: LadderArchive, stored: StoredLadder[ComparedResult]) -> None:
        self.archive, self.stored = archive, stored
        self.members = dict(stored.members)
        self.named: dict[str, LadderMember] = {}
        """Who each of the file's names is. It may be an alias."""
        self.renamed: dict[int, str] = {}
        self.forgotten: dict[str, int] = {}
        """Names that turn out to be those of people who asked to be forgotten."""
        self._hashes: dict[int, set[str]] = defaultdict(set)
        for digest, member_id in stored.forgotten_names:
            self._hashes[self.owner(member_id)].add(digest)

        self.games = sorted(stored.results, key=_time)
        self._find_members()
        self._match()
        if new_names := duplicates.new_names(self.rows, self.matches, self.absent):
            self._follow(new_names)
            del self.rows, self.matches
            self._match()

    def owner(self, member_id: int) -> int:
        return self.members[member_id].merged_into or member_id

    def id_of(self, key: str) -> int:
        return self.named[key].merged_into or self.named[key].id

    def _find_members(self) -> None:
        archive = self.archive
        by_key = {member.key: member for member in self.members.values()}
        by_hash = {digest: self.members[id] for digest, id in self.stored.forgotten_names}
        keys = {*archive.people, *archive.inits, *(place.player for place in archive.tiers)}
        for key in sorted(keys.union(name for report in archive.reports for name in report.names)):
            member = by_key.get(key) or by_hash.get(name_hash(self.stored.guild_id, key))
            if member is None:
                member = LadderMember(id=-len(self.members) - 1, guild_id=0, key=key, name=key)
                self.members[member.id] = member
            self.named[key] = member

    def _match(self) -> None:
        archive, ids = self.archive, {key: self.id_of(key) for key in self.named}
        self.absent = set(map(self.owner, self.stored.members)) - set(ids.values())
        self.rows = [_as_row(id, report, ids, self.games) for id, report in enumerate(archive.reports)]
        self.matches = duplicates.match(
            self.rows,
            self.games if REPORTS in archive.kinds else [],
            absent=self.absent,
            former={id for id in self.absent if self.members[id].is_former},
            is_whole={PLAYERS, TOTALS} <= set(archive.kinds),
        )

    def _follow(self, new_names: dict[int, int]) -> None:
        for old, new in new_names.items():
            key = self.members[new].key
            if self.members[old].is_former:
                self.named[key], self.forgotten[key] = self.members[old], old
            elif new < 0:
                self.named[key], self.renamed[old] = self.members[old], key

    def with_forgotten_players(self, row: ComparedResult, game: ComparedResult) -> ComparedResult:
        """A forgotten player's game stays theirs, even once someone else here has their name."""
        players = list(row.players)
        for former in self._hashes.keys() & set(game.players) - set(row.players):
            for side, key in enumerate(self.archive.reports[row.id].names):
                if name_hash(self.stored.guild_id, key) in self._hashes[former] and former not in players:
                    players[side] = former
        return (
            row if tuple(players) == row.players else structs.replace(row, players=(players[0], players[1]))
        )
