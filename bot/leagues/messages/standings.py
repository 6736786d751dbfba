"""A season's standings, cross-table and bracket, a page at a time, in text and as pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.leagues import pictures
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
from bot.leagues.store.records import SeasonStatus, StalledGame
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage
from bot.render import Picture
from bot.store.records import DAY
from rules.kernel.words import counted
from rules.league.knockout import KnockoutMatch, round_name
from rules.league.standings import SeasonScore, StandingsRow

ROWS = 16
STALLED_AFTER = 3 * DAY
TIE_BREAK = "Ties go to head-to-head, then Sonneborn-Berger, then seed."
_MATCHES = 8
_ROUNDS_SHOWN = 4
_STALLED_SHOWN = 5


class StandingsPage(NamedTuple):
    """Where a page begins: at row `start` of a tier, or at match `start` of a knockout round."""

    tier_or_round: int
    start: int
    column: int = 0


def pages_of(progress: SeasonProgress) -> list[StandingsPage]:
    rounds = progress.rounds
    if rounds:
        # The last rounds share a page, and each earlier one is cut into pages of its own.
        first_rounds = range(max(0, len(rounds) - _ROUNDS_SHOWN) + 1)
        return [
            StandingsPage(first, start)
            for first in first_rounds
            for start in range(0, len(rounds[first]), _MATCHES)
        ]
    tables = enumerate(progress.tables)
    return [StandingsPage(tier, start) for tier, table in tables for start in range(0, len(table), ROWS)]


def first_page(progress: SeasonProgress, tier: int = 0, member_id: int | None = None) -> int:
    """The page with this player, or else the top of this tier or the bracket's earliest open match."""
    pages = pages_of(progress)
    if progress.rounds:
        undecided = [
            (member_id not in match.players, page_number)
            for page_number, page in enumerate(pages)
            for match in progress.rounds[page.tier_or_round][page.start : page.start + _MATCHES]
            if not match.is_decided
        ]
        return min(undecided)[1] if undecided else len(pages) - 1
    for page_number, page in enumerate(pages):
        if any(line.player == member_id for line in _lines(progress, page)):
            return page_number
    return next((page_number for page_number, page in enumerate(pages) if page.tier_or_round == tier), 0)


def _lines(progress: SeasonProgress, page: StandingsPage) -> list[StandingsRow]:
    return progress.tables[page.tier_or_round][page.start : page.start + ROWS]


def points(score: SeasonScore) -> str:
    return tenths(score.points) if score.thresholds else halves(score.points)


def arithmetic(line: StandingsRow) -> str:
    score, first_rounds = line.score, [won_and_lost(*line.tally)]
    if score.thresholds and score.games:
        sum = f"{halves(score.wins)} + 0.1×{score.games}"
        if score.multiplier and score.unplayed:
            half = "½×" * (score.multiplier < 1)
            sum += f" + {half}({halves(score.wins)}÷{score.games})×{score.unplayed}"
        first_rounds.insert(0, sum)
    if score.next_threshold:
        first_rounds.append(f"projection rises at {counted(score.next_threshold, 'game')}")
    return " · ".join(first_rounds)


def standings(
    progress: SeasonProgress, page_number: int, stalled_games: Sequence[StalledGame], now: float
) -> PendingPictures:
    season, pages = progress.season, pages_of(progress)
    if not pages:
        return PendingPictures(UnsentMessage(f"{name(season.name)} has no standings."))
    page_number, _ = page_of(len(pages), page_number, 1)
    page = pages[page_number]
    lines, drawings = (_bracket if progress.rounds else _table)(progress, page)
    if season.champion:
        lines.insert(0, f"🏆 **{name(progress.name(season.champion))}** is the champion.")
    tier = {
        id
        for id, entrant in progress.entrants.items()
        if progress.rounds or entrant.tier == page.tier_or_round
    }
    embed = discord.Embed(description=fit_lines(lines), colour=GREY)
    embed.title = text.safe(" · ".join(filter(None, [season.name, _part_name(progress, page)])))
    if stalled := _stalled([game for game in stalled_games if game.first in tier], season.guild_id, now):
        embed.add_field(name="Stalled", value=fit_lines(stalled, 1000))
    numbering = f"Page {page_number + 1} of {len(pages)}. " if len(pages) > 1 else ""
    embed.set_footer(text=numbering + ("Best of three." if progress.rounds else TIE_BREAK))

    row = LeagueButtonId(LeagueAction.STANDINGS, season.id, page_number).page_buttons(
        page_number + 1 < len(pages)
    )
    if not progress.rounds:
        grid_page = _cross_table_pages(progress).index(page._replace(column=page.start))
        row.append(LeagueButtonId(LeagueAction.CROSS_TABLE, season.id, grid_page).button("Cross-table"))
    if season.stage is SeasonStatus.RUNNING:
        row.append(LeagueButtonId(LeagueAction.ME).button("My games", discord.ButtonStyle.primary))
    return PendingPictures(UnsentMessage(embeds=[embed], rows=[row] if row else []), drawings)


def _part_name(progress: SeasonProgress, page: StandingsPage) -> str:
    return (
        progress.season.settings.tier_name(page.tier_or_round, len(progress.tables))
        if progress.tables
        else ""
    )


def _stalled(stalled_games: Sequence[StalledGame], guild_id: int, now: float) -> list[str]:
    lines = [
        f"[Game {game.table_id}](https://discord.com/channels/{guild_id}/{game.channel_id}) has waited "
        f"{counted(int((now - game.changed_at) // DAY), 'day')} for {name(game.awaited)}"
        for game in stalled_games[:_STALLED_SHOWN]
    ]
    return lines + [f"and {len(stalled_games) - len(lines)} more"] * (len(stalled_games) > len(lines))


def _heading(
    progress: SeasonProgress, page: StandingsPage, subtitle: str, alt: str
) -> pictures.PictureHeading:
    return pictures.PictureHeading(
        progress.season.name, " · ".join(filter(None, [_part_name(progress, page), subtitle])), alt
    )


def _table(progress: SeasonProgress, page: StandingsPage) -> tuple[list[str], list[Callable[[], Picture]]]:
    season, table = progress.season, progress.tables[page.tier_or_round]
    has_results = any(line.games for line in table)
    next_tiers = progress.next_tiers if has_results and season.stage is not SeasonStatus.IMPORTED else {}
    scores = [line.score.points for line in table]
    has_draws = any(line.tally.draws for line in table)
    lines, rows = [], []
    for rank, line in enumerate(_lines(progress, page), page.start + 1):
        score, withdrawn = line.score, progress.entrants[line.player].withdrawn
        moves = next_tiers.get(line.player, page.tier_or_round) - page.tier_or_round
        owed = 0 if season.stage is SeasonStatus.FINISHED else progress.owed_counts[line.player]
        notes = [arithmetic(line), "withdrew" * withdrawn, f"{owed} to play" * bool(owed)]
        if score.wins and scores.count(score.points) > 1:
            notes.append(f"tie-break {halves(line.head_to_head)}, {float(line.sonneborn_berger):.4g}")
        mark = {-1: " ▲", 1: " ▼"}.get(moves, "")
        lines.append(f"`{rank}` **{name(progress.name(line.player))}** · **{points(score)}**{mark}")
        lines.append(" · ".join(filter(None, notes)))
        record = [line.tally.wins, *[line.tally.draws] * has_draws, line.tally.losses]
        rate = [f"{float(score.win_rate):.0%}" if score.games else "–"] * bool(score.thresholds)
        cells = [*map(str, [score.games, *record]), *rate, points(score)]
        rows.append(
            pictures.PictureRow(
                rank,
                picture_name(progress.members[line.player]),
                cells,
                moves,
                withdrawn,
                line.player == season.champion,
            )
        )

    columns = ["Games", "W", *["D"] * has_draws, "L", *["Rate"] * bool(season.settings.projection), "Points"]
    played = sum(line.score.games for line in table) // 2
    total = played + sum(line.score.unplayed for line in table) // 2
    state = (
        "Final standings"
        if season.stage is SeasonStatus.FINISHED
        else f"{played:,} of {counted(total, 'game')}"
    )
    alt = "Standings. " + "; ".join(f"{row.rank}. {row.name}, {row.cells[-1]}" for row in rows)
    drawings = [partial(pictures.table, "standings.jpg", _heading(progress, page, state, alt), columns, rows)]
    if has_results:
        drawings.append(_grid(progress, page._replace(column=page.start))[1])
    return lines, list(drawings)


def _cross_table_pages(progress: SeasonProgress) -> list[StandingsPage]:
    return [
        page._replace(column=column)
        for page in pages_of(progress)
        for column in range(0, len(progress.tables[page.tier_or_round]), ROWS)
    ]


def _grid(progress: SeasonProgress, page: StandingsPage) -> tuple[str, partial[Picture]]:
    legs = progress.season.settings.legs
    rivals = progress.tables[page.tier_or_round][page.column : page.column + ROWS]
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


def _bracket(progress: SeasonProgress, page: StandingsPage) -> tuple[list[str], list[Callable[[], Picture]]]:
    rounds = progress.rounds
    is_last = len(rounds) - page.tier_or_round <= _ROUNDS_SHOWN
    shown = (
        rounds[page.tier_or_round :]
        if is_last
        else [rounds[page.tier_or_round][page.start : page.start + _MATCHES]]
    )
    lines = []
    titles = []
    drawn = []
    for number, matches in enumerate(shown, page.tier_or_round + 1):
        titles.append(round_name(number, len(rounds)).capitalize() + "s" * (0 < len(rounds) - number <= 2))
        drawn.append([_sides(progress, match) for match in matches])
        if known := [_match_line(progress, match) for match in matches if any(match.players)]:
            lines += [f"**{titles[-1]}**", *known]
    heading = _heading(
        progress, page, "Knockout · best of three", "The bracket. The text above gives every match."
    )
    return lines, [partial(pictures.bracket, heading, titles, drawn)]


def _sides(progress: SeasonProgress, match: KnockoutMatch) -> list[pictures.BracketEntrant]:
    return [
        pictures.BracketEntrant("", "Bye" if match.is_decided else "", "", has_lost=True)
        if player is None
        else pictures.BracketEntrant(
            str(progress.entrants[player].seed),
            picture_name(progress.members[player]),
            halves(match.score(player)) if match.games else "",
            has_won=match.winner == player,
            has_lost=match.puts_out(player),
        )
        for player in match.players
    ]


def _match_line(progress: SeasonProgress, match: KnockoutMatch) -> str:
    players = [player for player in match.players if player is not None]
    names = [
        ("**{}**" if player == match.winner else "{}").format(name(progress.name(player)))
        for player in players
    ]
    if len(players) == 1:
        return f"{names[0]} {'has a bye' if match.winner else 'awaits an opponent'}"
    score = "–".join(halves(match.score(player)) for player in players) if match.games else "v"
    gone = [name(progress.name(p)) for p in players if p != match.winner and progress.entrants[p].withdrawn]
    notes = [f"{player} withdrew" for player in gone] + ["both are out"] * all(map(match.puts_out, players))
    return f"{names[0]} {score} {names[1]}" + f" ({', '.join(notes)})" * bool(notes)
