"""A season's standings and cross-table, a page at a time, in text and as pictures. A bracket's follow."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.leagues import pictures
from bot.leagues.messages import brackets
from bot.leagues.messages.controls import (
    LeagueAction,
    LeagueButtonId,
    PendingPictures,
    fit_lines,
    halves,
    name,
    page_of,
    picture_name,
    tenths,
    won_and_lost,
)
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import GameInProgress, SeasonFormat, SeasonSettings, SeasonStatus
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage
from bot.render import Picture
from bot.store.records import DAY
from rules.kernel.words import counted
from rules.league.standings import SeasonScore, StandingsRow

ROWS = 16
STALLED_AFTER = 3 * DAY
_STALLED_SHOWN = 5


class StandingsPage(NamedTuple):
    """Where a page begins: at row `start` of a tier or group."""

    tier: int
    start: int
    column: int = 0


class RankedRow(NamedTuple):
    rank: int
    line: StandingsRow
    moves: int
    """-1 in a promotion or qualifying place, and 1 in a relegation place."""


def tie_break(settings: SeasonSettings) -> str:
    first = "Buchholz" if settings.format is SeasonFormat.SWISS else "head-to-head"
    return f"Ties go to {first}, then Sonneborn-Berger, then seed."


def marks_key(progress: SeasonProgress) -> str:
    has_results = any(line.games for table in progress.tables for line in table)
    return "▲ is a place in the knockout. " if progress.qualifiers and has_results else ""


def _table_pages(progress: SeasonProgress) -> list[StandingsPage]:
    tables = enumerate(progress.tables)
    return [StandingsPage(tier, start) for tier, table in tables for start in range(0, len(table), ROWS)]


def pages_of(progress: SeasonProgress) -> list[StandingsPage | brackets.BracketPage]:
    return [*_table_pages(progress), *brackets.pages_of(progress.bracket)]


def first_page(progress: SeasonProgress, member_id: int | None = None) -> int:
    """Where play stands in the bracket, or else the page with this player."""
    if progress.bracket:
        return pages_of(progress).index(brackets.first_page(progress.bracket, member_id))
    pages = enumerate(_table_pages(progress))
    return next(
        (n for n, page in pages if any(line.player == member_id for line in _lines(progress, page))), 0
    )


def _lines(progress: SeasonProgress, page: StandingsPage) -> list[StandingsRow]:
    return progress.tables[page.tier][page.start : page.start + ROWS]


def points(score: SeasonScore) -> str:
    return tenths(score.points) if score.thresholds else halves(score.points)


def arithmetic(line: StandingsRow) -> str:
    score, first_rounds = line.score, [won_and_lost(*line.tally)]
    first_rounds += ["had a bye"] * line.has_had_bye
    if score.thresholds and score.games:
        sum = f"{halves(score.wins)} + 0.1×{score.games}"
        if score.multiplier and score.unplayed:
            half = "½×" * (score.multiplier < 1)
            sum += f" + {half}({halves(score.wins)}÷{score.games})×{score.unplayed}"
        first_rounds.insert(0, sum)
    if score.next_threshold:
        first_rounds.append(f"projection rises at {counted(score.next_threshold, 'game')}")
    return " · ".join(first_rounds)


def stage_words(progress: SeasonProgress) -> str:
    """How far the season has got."""
    if progress.bracket:
        earliest = min((fixture.round for fixture in progress.bracket.owed), default=0)
        return f"Knockout: {progress.bracket.round_name(earliest)}" if earliest else "Knockout"
    return _table_state(progress, [line for table in progress.tables for line in table])


def _table_state(progress: SeasonProgress, lines: Sequence[StandingsRow]) -> str:
    if progress.season.stage is SeasonStatus.FINISHED or (progress.bracket and progress.is_first_stage_over):
        return "Final standings"
    if progress.season.settings.format is SeasonFormat.SWISS:
        return f"Round {len(progress.swiss_rounds) or 1} of {progress.season.settings.rounds}"
    played = sum(line.score.games for line in lines) // 2
    return f"{played:,} of {counted(played + sum(line.score.unplayed for line in lines) // 2, 'game')} played"


def champion_line(progress: SeasonProgress) -> str:
    champion = progress.season.champion
    return f"🏆 **{name(progress.name(champion))}** is the champion." if champion else ""


def stage_buttons(progress: SeasonProgress) -> list[discord.ui.Item[Any]]:
    """To the standings and to the bracket. Their argument only keeps their ids from a page button's."""
    pages = [("Standings", 0)] * any(progress.tables)
    pages += [("Bracket", first_page(progress))] if progress.bracket else []
    return [
        LeagueButtonId(LeagueAction.STANDINGS, progress.season.id, page, label.lower()).button(label)
        for label, page in pages
    ]


def standings(
    progress: SeasonProgress, page_number: int, games: Sequence[GameInProgress], now: float
) -> PendingPictures:
    season, pages = progress.season, pages_of(progress)
    if not pages:
        return PendingPictures(UnsentMessage(f"{name(season.name)} has no standings."))
    page_number, _ = page_of(len(pages), page_number, 1)
    page = pages[page_number]
    row = LeagueButtonId(LeagueAction.STANDINGS, season.id, page_number).page_buttons(
        page_number + 1 < len(pages)
    )
    other_stage = stage_buttons(progress) if progress.bracket and progress.tables else []
    if isinstance(page, StandingsPage):
        lines, drawings = _table(progress, page)
        title, footer = _part_name(progress, page), marks_key(progress) + tie_break(season.settings)
        games = [game for game in games if progress.entrants[game.first].tier == page.tier]
        grid_page = _cross_table_pages(progress).index(page._replace(column=page.start))
        row += [
            LeagueButtonId(LeagueAction.CROSS_TABLE, season.id, grid_page).button("Cross-table"),
            *other_stage[1:],
        ]
    else:
        lines, drawing = brackets.page_content(progress, page)
        title, footer, drawings = "", brackets.rules_of(season.settings), [drawing]
        row += other_stage[:1]
    if season.stage is SeasonStatus.RUNNING:
        row.append(LeagueButtonId(LeagueAction.ME).button("My games", discord.ButtonStyle.primary))

    lines = list(filter(None, [champion_line(progress), *lines])) or ["These matches are not yet known."]
    embed = discord.Embed(description=fit_lines(lines), colour=GREY)
    embed.title = text.safe(" · ".join(filter(None, [season.name, title])))
    if stalled := stalled_lines(games, season.guild_id, now):
        embed.add_field(name="Stalled", value=fit_lines(stalled, 1000))
    numbering = f"Page {page_number + 1} of {len(pages)}. " if len(pages) > 1 else ""
    embed.set_footer(text=numbering + footer)
    return PendingPictures(UnsentMessage(embeds=[embed], rows=[row] if row else []), drawings)


def _part_name(progress: SeasonProgress, page: StandingsPage) -> str:
    return progress.season.settings.tier_name(page.tier, len(progress.tables))


def game_link(game: GameInProgress, guild_id: int) -> str:
    return f"[Game {game.table_id}](https://discord.com/channels/{guild_id}/{game.channel_id})"


def stalled_lines(games: Sequence[GameInProgress], guild_id: int, now: float) -> list[str]:
    """The longest waits first. A game that is paused is no player's fault."""
    waits = [(now - game.idle_since, game) for game in games if game.idle_since and not game.paused]
    stalled = sorted((wait for wait in waits if wait[0] >= STALLED_AFTER), key=lambda wait: -wait[0])
    lines = [
        f"{game_link(game, guild_id)} has waited {counted(int(wait // DAY), 'day')} for {name(game.awaited)}"
        for wait, game in stalled[:_STALLED_SHOWN]
    ]
    return lines + [f"and {len(stalled) - len(lines)} more"] * (len(stalled) > len(lines))


def _heading(
    progress: SeasonProgress, page: StandingsPage, subtitle: str, alt: str
) -> pictures.PictureHeading:
    return pictures.PictureHeading(
        progress.season.name, " · ".join(filter(None, [_part_name(progress, page), subtitle])), alt
    )


def rows_of(progress: SeasonProgress, page: StandingsPage) -> list[RankedRow]:
    moves = {}
    if (
        any(line.games for line in progress.tables[page.tier])
        and progress.season.stage is not SeasonStatus.IMPORTED
    ):
        moves = {id: tier - page.tier for id, tier in progress.next_tiers.items()}
        moves |= dict.fromkeys(progress.drawn or progress.qualifiers, -1)
    return [
        RankedRow(rank, line, moves.get(line.player, 0))
        for rank, line in enumerate(_lines(progress, page), page.start + 1)
    ]


def rank_line(progress: SeasonProgress, row: RankedRow) -> str:
    mark = {-1: " ▲", 1: " ▼"}.get(row.moves, "")
    return f"`{row.rank}` **{name(progress.name(row.line.player))}** · **{points(row.line.score)}**{mark}"


def picture_row(progress: SeasonProgress, row: RankedRow, cells: Sequence[str] = ()) -> pictures.PictureRow:
    """The points follow `cells`."""
    player = row.line.player
    return pictures.PictureRow(
        row.rank,
        picture_name(progress.members[player]),
        [*cells, points(row.line.score)],
        row.moves,
        progress.entrants[player].withdrawn,
        player == progress.season.champion,
    )


def table_picture(progress: SeasonProgress, page: StandingsPage) -> partial[Picture]:
    settings, table = progress.season.settings, progress.tables[page.tier]
    is_swiss = settings.format is SeasonFormat.SWISS
    columns: dict[str, Callable[[StandingsRow], object]] = {}
    if not is_swiss:
        columns["Games"] = lambda line: line.score.games
    columns["W"] = lambda line: line.tally.wins + line.has_had_bye
    if any(line.tally.draws for line in table):
        columns["D"] = lambda line: line.tally.draws
    columns["L"] = lambda line: line.tally.losses
    if settings.projection:
        columns["Rate"] = lambda line: f"{float(line.score.win_rate):.0%}" if line.score.games else "–"
    if is_swiss:
        columns["Buchholz"] = lambda line: halves(line.buchholz)
    rows = [
        picture_row(progress, row, [str(cell(row.line)) for cell in columns.values()])
        for row in rows_of(progress, page)
    ]
    alt = "Standings. " + "; ".join(f"{row.rank}. {row.name}, {row.cells[-1]}" for row in rows)
    heading = _heading(progress, page, _table_state(progress, table), alt)
    return partial(pictures.table, "standings.jpg", heading, [*columns, "Points"], rows)


def _table(progress: SeasonProgress, page: StandingsPage) -> tuple[list[str], list[partial[Picture]]]:
    season, table = progress.season, progress.tables[page.tier]
    is_swiss = season.settings.format is SeasonFormat.SWISS
    scores = [line.score.points for line in table]
    lines = []
    for row in rows_of(progress, page):
        line, withdrawn = row.line, progress.entrants[row.line.player].withdrawn
        owed = 0 if season.stage is SeasonStatus.FINISHED else progress.owed_counts[line.player]
        notes = [arithmetic(line), "withdrew" * withdrawn, f"{owed} to play" * bool(owed)]
        if line.score.wins and scores.count(line.score.points) > 1:
            first = line.buchholz if is_swiss else line.head_to_head
            notes.append(f"tie-break {halves(first)}, {float(line.sonneborn_berger):.4g}")
        lines += [rank_line(progress, row), " · ".join(filter(None, notes))]
    drawings = [table_picture(progress, page)]
    # Most of a Swiss's cross-table is empty, so it waits for its button.
    if any(line.games for line in table) and not is_swiss:
        drawings.append(_grid(progress, page._replace(column=page.start))[1])
    return lines, drawings


def _cross_table_pages(progress: SeasonProgress) -> list[StandingsPage]:
    return [
        page._replace(column=column)
        for page in _table_pages(progress)
        for column in range(0, len(progress.tables[page.tier]), ROWS)
    ]


def _grid(progress: SeasonProgress, page: StandingsPage) -> tuple[str, partial[Picture]]:
    legs = progress.season.settings.legs
    rivals = progress.tables[page.tier][page.column : page.column + ROWS]
    ranks = range(page.column + 1, page.column + len(rivals) + 1)
    names = [
        (rank, picture_name(progress.members[line.player]))
        for rank, line in enumerate(_lines(progress, page), page.start + 1)
    ]

    def cell(line: StandingsRow, rival: int) -> pictures.CrosstableCell | None:
        games = [game for game in line.games if game.opponent(line.player) == rival]
        own, theirs = (sum(game.halves(player) for game in games) for player in (line.player, rival))
        words = halves(own / 2) + "*" * (len(games) < legs) if games else ""
        return None if rival == line.player else pictures.CrosstableCell(words, own - theirs)

    cells = [[cell(line, rival.player) for rival in rivals] for line in _lines(progress, page)]
    width, indent = max(3, len(str(ranks[-1])) + 1), len(str(names[-1][0]))
    lines = [" " * (indent + 10) + "".join(f"{rank:>{width}}" for rank in ranks)]
    for (rank, player), row in zip(names, cells, strict=True):
        shown = text.clip(player.replace("`", "'").replace("@", " "), 9)
        lines.append(
            f"{rank:>{indent}} {shown:<9}"
            + "".join(f"{(c.words or '·') if c else '×':>{width}}" for c in row)
        )
    alt = "The cross-table. The Cross-table button gives it as text."
    heading = _heading(progress, page, "Row’s score v column" + " · * one game of two" * (legs > 1), alt)
    return "```\n" + "\n".join(lines) + "\n```", partial(pictures.cross_table, heading, names, ranks, cells)


def cross_table(progress: SeasonProgress, page_number: int) -> PendingPictures:
    grid_pages, season = _cross_table_pages(progress), progress.season
    page_number, _ = page_of(len(grid_pages), page_number, 1)
    page = grid_pages[page_number]
    grid, drawing = _grid(progress, page)
    title = " · ".join(filter(None, [season.name, _part_name(progress, page), "cross-table"]))
    embed = discord.Embed(title=text.safe(title), description=grid, colour=GREY)
    embed.set_footer(text="Each row’s score against each column. A dot is no game yet, and * is one of two.")
    row: list[discord.ui.Item[Any]] = LeagueButtonId(
        LeagueAction.CROSS_TABLE, season.id, page_number
    ).page_buttons(page_number + 1 < len(grid_pages))
    row.append(
        LeagueButtonId(
            LeagueAction.STANDINGS, season.id, pages_of(progress).index(page._replace(column=0))
        ).button("Standings")
    )
    return PendingPictures(UnsentMessage(embeds=[embed], rows=[row]), [drawing])
