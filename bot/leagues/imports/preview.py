"""What an organiser is told before an import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from msgspec import structs

from bot.leagues.csv import timestamps
from bot.leagues.csv.cells import quoted
from bot.leagues.csv.reports import SIDES
from bot.leagues.csv.sheets import INITS, REPORTS, TOTALS, YEARS
from bot.leagues.imports import duplicates
from bot.leagues.imports.comparison import ImportComparison
from bot.leagues.imports.duplicates import ComparedResult
from bot.leagues.imports.plan import ImportMode, ImportPlan, make_plan
from bot.leagues.ladders import recompute
from rules.kernel.words import counted
from rules.league.ratings import StartingRating
from rules.league.results import UNPLAYED

_EXAMPLES, _MOST_LISTED = 5, 1000


@dataclass
class PreviewSection:
    """A heading that counts things, and the first of them."""

    heading: str
    lines: list[str]


@dataclass
class ImportPreview:
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    listings: list[PreviewSection] = field(default_factory=list)
    known_reports: int = 0
    leaves_rows_out: bool = False
    changes: str = ""
    """Empty if there are none."""
    other_modes: dict[ImportMode, str] = field(default_factory=dict)
    """The changes of each other mode that is possible, and would do something else."""


def make_preview(comparison: ImportComparison, mode: ImportMode, now: int) -> ImportPreview:
    archive, plan = comparison.archive, make_plan(comparison, mode, now)
    # Even with errors another way may be open, as when the file rearranges a full tier.
    other_modes = dict(_other_modes(comparison, plan, now)) if mode is ImportMode.ADD else {}
    if plan.errors:
        return ImportPreview(plan.errors, list(archive.notes), other_modes=other_modes)
    left_out = archive.left_out + [
        f"{REPORTS}, line {row.line}: {' and '.join(map(quoted, row.names))} are one player here."
        for row, game in zip(archive.reports, comparison.rows, strict=True)
        if game.players[0] == game.players[1] and game.id not in comparison.matches.sure
    ]
    return ImportPreview(
        notes=[*archive.notes, *_notes(comparison, plan, mode)],
        listings=list(_listings(comparison, left_out, mode)),
        known_reports=len(comparison.matches.sure),
        leaves_rows_out=bool(left_out),
        changes=plan.changes,
        other_modes=other_modes,
    )


def _other_modes(
    comparison: ImportComparison, plan: ImportPlan, now: int
) -> Iterator[tuple[ImportMode, str]]:
    for mode in (ImportMode.REPLACE, ImportMode.ADD_ALL) if comparison.stored.members else ():
        other = make_plan(comparison, mode, now)
        if other.changes and other != plan and not other.errors:
            yield mode, other.changes


def _listings(
    comparison: ImportComparison, left_out: list[str], mode: ImportMode
) -> Iterator[PreviewSection]:
    matches, reports = comparison.matches, comparison.archive.reports
    if left_out:
        yield PreviewSection(f"{counted(len(left_out), 'row')} cannot be imported", left_out[:_MOST_LISTED])

    lines = {game.id: reports[id].line for id, game in matches.likely.items()}
    missing = [game for game in matches.missing if game.ending not in UNPLAYED or game.id in lines]
    missing.sort(key=lambda game: (game.id not in lines, -game.at))
    effect = {
        ImportMode.ADD: "is not added",
        ImportMode.ADD_ALL: "is added all the same",
        ImportMode.REPLACE: "takes its place",
    }

    def described(game: ComparedResult) -> str:
        guess = f" Line {lines.get(game.id)} may be this game, edited, and {effect[mode]}."
        return _describe(comparison, game) + guess * (game.id in lines)

    if missing:
        heading = f"This file lacks {counted(len(missing), 'result')} that came from an earlier import"
        yield PreviewSection(heading, list(map(described, missing[:_MOST_LISTED])))
    if matches.played_here and mode is not ImportMode.ADD_ALL:
        yield PreviewSection(
            f"{counted(len(matches.played_here), 'row')} may repeat a game from this server",
            [
                f"{_describe(comparison, game)} Line {reports[id].line} may be this game, and is not added."
                for id, game in sorted(matches.played_here.items())[:_MOST_LISTED]
            ],
        )


def _describe(comparison: ImportComparison, game: ComparedResult) -> str:
    side = game.winner or 0
    one, other = (comparison.members[game.players[seat]].name for seat in (side, 1 - side))
    verb = "played" if game.winner is None else "beat"
    when = f"{timestamps.as_datetime(game.at):%Y-%m-%d %H:%M}"
    return f"Result {game.id}, {when}: {one} ({SIDES[side]}) {verb} {other}."


def _notes(comparison: ImportComparison, plan: ImportPlan, mode: ImportMode) -> Iterator[str]:
    archive, members = comparison.archive, comparison.members
    differing = []
    changed = []
    by_date = []
    for id in sorted(comparison.matches.sure):
        known = comparison.matches.sure[id]
        row = comparison.with_forgotten_players(comparison.rows[id], known)
        line = str(archive.reports[id].line)
        if known.id in plan.changed_results:
            changed.append(line)
        elif (known.winner, known.rated, known.players) != (row.winner, row.rated, row.players):
            differing.append(line)
        if not duplicates.is_same_time(known.at, row.at):
            by_date.append(line)
    if changed:
        yield f"{REPORTS} changes results recorded here, and any correction of them (lines {_some(changed)})."
    if differing:
        advice = (
            ""
            if mode is ImportMode.REPLACE
            else ", or take the file as the truth about all that were imported"
        )
        yield (
            f"{REPORTS} differs from the results recorded here, which stand (lines {_some(differing)}). "
            f"Change one with /results correct{advice}."
        )
    if by_date:
        yield (
            f"{REPORTS} has rows that I took for results recorded here by their date alone "
            f"(lines {_some(by_date)}). If one is another game, add it with /results add."
        )
    if renamed := [f"{members[id].key} to {key}" for id, key in sorted(comparison.renamed.items())]:
        yield f"Going by their games, these players have been renamed: {_some(renamed)}."
    arriving = {name for row in plan.new_results for name in archive.reports[row.id].names}
    if linked := sorted(key for key in arriving if (members[comparison.id_of(key)].user_id or 0) > 0):
        yield f"These names are Discord players here, and get the results: {_some(linked)}."
    if TOTALS in archive.kinds:
        yield _check_totals(comparison, plan)
    if YEARS in archive.kinds:
        yield _check_years(comparison)


def _check_totals(comparison: ImportComparison, plan: ImportPlan) -> str:
    totals, removed = comparison.archive.totals, set(plan.removed_results)
    last = max((game.id for game in comparison.games), default=0)
    edited = (structs.replace(row, id=id) for id, row in plan.changed_results.items())
    kept = (
        game for game in comparison.games if game.id not in removed and game.id not in plan.changed_results
    )
    added = (structs.replace(row, id=id) for id, row in enumerate(plan.new_results, last + 1))
    starts = {
        id: comparison.stored.starts[id] for id in comparison.stored.starts.keys() - plan.removed_starts
    }
    careers = recompute(chain(kept, edited, added), starts | plan.starts, comparison.members).careers
    by_key = {member.key: member for member in comparison.members.values()} | comparison.named

    def differences() -> Iterator[str]:
        for key, theirs in totals.items():
            career = careers.get(comparison.owner(by_key[key].id)) if key in by_key else None
            ours = (
                StartingRating((career.ratings[0], career.ratings[1]), career.games)
                if career
                else StartingRating()
            )
            if ours != theirs:
                yield f"{key} has {_figures(theirs)} there and {_figures(ours)} here"

    players = counted(len(totals), "player")
    if wrong := list(differences()):
        return (
            f"{TOTALS} is only compared, and {len(wrong)} of its {players} "
            f"{'differs' if len(wrong) == 1 else 'differ'} from what the results give: {_some(wrong)}."
            + f" To start from its figures, import it as {INITS}."
            * (REPORTS not in comparison.archive.kinds)
        )
    return f"The results reproduce {TOTALS} for {'all ' * (len(totals) > 1)}its {players}."


def _figures(start: StartingRating) -> str:
    return f"{start.ratings[0]}/{start.ratings[1]} in {counted(start.games, 'game')}"


def _check_years(comparison: ImportComparison) -> str:
    archive = comparison.archive
    if REPORTS not in archive.kinds:
        return f"{YEARS} is worked out from results, so it changes nothing."
    ours = archive.counted_years()
    wrong = [
        f"{key[0]} in {key[1]}" for key, counts in archive.years.items() if counts != ours.get(key, (0,) * 4)
    ]
    return (
        f"{YEARS} differs from {REPORTS} for {_some(wrong)}." if wrong else f"{YEARS} agrees with {REPORTS}."
    )


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - _EXAMPLES:,} more" if len(items) > _EXAMPLES else ""
    return ", ".join(items[:_EXAMPLES]) + more
