"""A season's standings, cross-table and bracket, a page at a time, in text and as pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.leagues import pictures as draw
from bot.leagues.messages.controls import (
    LeagueAction,
    LeagueButtonId,
    PendingPictures,
    counted,
    fitted,
    halves,
    name,
    page_of,
    pictured,
    tenths,
    won_and_lost,
)
from bot.leagues.progress import SeasonProgress, tier_name
from bot.leagues.store.records import Stage, StalledGame
from bot.messages import text
from bot.messages.controls import GREY, Message
from bot.render import Picture
from bot.store.records import DAY
from rules.league.knockout import Match, round_name
from rules.league.standings import Line, Score

ROWS = 16
STALLED_AFTER = 3 * DAY
TIE_BREAK = "Ties go to head-to-head, then Sonneborn-Berger, then seed."
_MATCHES, _ROUNDS_SHOWN, _STALLED_SHOWN = 8, 4, 5


class StandingsPage(NamedTuple):
    """A page: from this row of this tier, or from this match of this round."""

    part: int
    start: int
    column: int = 0


def pages_of(progress: SeasonProgress) -> list[StandingsPage]:
    rounds = progress.rounds
    if rounds:
        # The last rounds share a page, and each earlier one is cut into pages of its own.
        parts = range(max(0, len(rounds) - _ROUNDS_SHOWN) + 1)
        return [
            StandingsPage(part, start) for part in parts for start in range(0, len(rounds[part]), _MATCHES)
        ]
    tables = enumerate(progress.tables)
    return [StandingsPage(tier, start) for tier, table in tables for start in range(0, len(table), ROWS)]


def first_page(progress: SeasonProgress, tier: int = 0, member_id: int | None = None) -> int:
    """The page with this player, or else the top of this tier or the bracket's earliest open match."""
    pages = pages_of(progress)
    if progress.rounds:
        undecided = [
            (member_id not in match.players, page)
            for page, leaf in enumerate(pages)
            for match in progress.rounds[leaf.part][leaf.start : leaf.start + _MATCHES]
            if not match.is_decided
        ]
        return min(undecided)[1] if undecided else len(pages) - 1
    for page, leaf in enumerate(pages):
        if any(line.player == member_id for line in _lines(progress, leaf)):
            return page
    return next((page for page, leaf in enumerate(pages) if leaf.part == tier), 0)


def _lines(progress: SeasonProgress, leaf: StandingsPage) -> list[Line]:
    return progress.tables[leaf.part][leaf.start : leaf.start + ROWS]


def points(score: Score) -> str:
    return tenths(score.points) if score.thresholds else halves(score.points)


def arithmetic(line: Line) -> str:
    score, parts = line.score, [won_and_lost(*line.tally)]
    if score.thresholds and score.games:
        sum = f"{halves(score.wins)} + 0.1×{score.games}"
        if score.multiplier and score.unplayed:
            half = "½×" * (score.multiplier < 1)
            sum += f" + {half}({halves(score.wins)}÷{score.games})×{score.unplayed}"
        parts.insert(0, sum)
    if score.next_threshold:
        parts.append(f"projection rises at {counted(score.next_threshold, 'game')}")
    return " · ".join(parts)


def standings(
    progress: SeasonProgress, page: int, stalls: Sequence[StalledGame], now: float
) -> PendingPictures:
    season, pages = progress.season, pages_of(progress)
    if not pages:
        return PendingPictures(Message(f"{name(season.name)} has no standings."))
    page, _ = page_of(len(pages), page, 1)
    leaf = pages[page]
    lines, drawings = (_bracket if progress.rounds else _table)(progress, leaf)
    if season.champion:
        lines.insert(0, f"🏆 **{name(progress.name(season.champion))}** is the champion.")
    tier = {id for id, entrant in progress.entrants.items() if progress.rounds or entrant.tier == leaf.part}
    embed = discord.Embed(description=fitted(lines), colour=GREY)
    embed.title = text.safe(" · ".join(filter(None, [season.name, _part_name(progress, leaf)])))
    if stalled := _stalled([stall for stall in stalls if stall.first in tier], season.guild_id, now):
        embed.add_field(name="Stalled", value=fitted(stalled, 1000))
    numbering = f"Page {page + 1} of {len(pages)}. " if len(pages) > 1 else ""
    embed.set_footer(text=numbering + ("Best of three." if progress.rounds else TIE_BREAK))

    row = LeagueButtonId(LeagueAction.STANDINGS, season.id, page).turners(page + 1 < len(pages))
    if not progress.rounds:
        block = _blocks(progress).index(leaf._replace(column=leaf.start))
        row.append(LeagueButtonId(LeagueAction.CROSS_TABLE, season.id, block).button("Cross-table"))
    if season.stage is Stage.RUNNING:
        row.append(LeagueButtonId(LeagueAction.ME).button("My games", discord.ButtonStyle.primary))
    return PendingPictures(Message(embeds=[embed], rows=[row] if row else []), drawings)


def _part_name(progress: SeasonProgress, leaf: StandingsPage) -> str:
    return tier_name(leaf.part, len(progress.tables)) if progress.tables else ""


def _stalled(stalls: Sequence[StalledGame], guild_id: int, now: float) -> list[str]:
    lines = [
        f"[Game {stall.table_id}](https://discord.com/channels/{guild_id}/{stall.channel_id}) has waited "
        f"{counted(int((now - stall.changed_at) // DAY), 'day')} for {name(stall.awaited)}"
        for stall in stalls[:_STALLED_SHOWN]
    ]
    return lines + [f"and {len(stalls) - len(lines)} more"] * (len(stalls) > len(lines))


def _heading(progress: SeasonProgress, leaf: StandingsPage, subtitle: str, alt: str) -> draw.Heading:
    return draw.Heading(
        progress.season.name, " · ".join(filter(None, [_part_name(progress, leaf), subtitle])), alt
    )


def _table(progress: SeasonProgress, leaf: StandingsPage) -> tuple[list[str], list[Callable[[], Picture]]]:
    season, table = progress.season, progress.tables[leaf.part]
    has_results = any(line.games for line in table)
    next_tiers = progress.next_tiers if has_results and season.stage is not Stage.IMPORTED else {}
    scores = [line.score.points for line in table]
    has_draws = any(line.tally.draws for line in table)
    lines, rows = [], []
    for rank, line in enumerate(_lines(progress, leaf), leaf.start + 1):
        score, withdrawn = line.score, progress.entrants[line.player].withdrawn
        moves = next_tiers.get(line.player, leaf.part) - leaf.part
        owed = 0 if season.stage is Stage.FINISHED else progress.debts[line.player]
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
            draw.Row(
                rank,
                pictured(progress.members[line.player]),
                cells,
                moves,
                withdrawn,
                line.player == season.champion,
            )
        )

    columns = ["Games", "W", *["D"] * has_draws, "L", *["Rate"] * bool(season.charter.projection), "Points"]
    played = sum(line.score.games for line in table) // 2
    total = played + sum(line.score.unplayed for line in table) // 2
    state = "Final standings" if season.stage is Stage.FINISHED else f"{played:,} of {counted(total, 'game')}"
    alt = "Standings. " + "; ".join(f"{row.rank}. {row.name}, {row.cells[-1]}" for row in rows)
    drawings = [partial(draw.table, "standings.jpg", _heading(progress, leaf, state, alt), columns, rows)]
    if has_results:
        drawings.append(_grid(progress, leaf._replace(column=leaf.start))[1])
    return lines, list(drawings)


def _blocks(progress: SeasonProgress) -> list[StandingsPage]:
    return [
        leaf._replace(column=column)
        for leaf in pages_of(progress)
        for column in range(0, len(progress.tables[leaf.part]), ROWS)
    ]


def _grid(progress: SeasonProgress, leaf: StandingsPage) -> tuple[str, partial[Picture]]:
    legs = progress.season.charter.legs
    rivals = progress.tables[leaf.part][leaf.column : leaf.column + ROWS]
    ranks = range(leaf.column + 1, leaf.column + len(rivals) + 1)
    names = [
        (rank, pictured(progress.members[line.player]))
        for rank, line in enumerate(_lines(progress, leaf), leaf.start + 1)
    ]

    def cell(line: Line, rival: int) -> draw.Cell | None:
        games = [game for game in line.games if game.opponent(line.player) == rival]
        own, theirs = (sum(game.halves(player) for game in games) for player in (line.player, rival))
        words = halves(own / 2) + "*" * (len(games) < legs) if games else ""
        return None if rival == line.player else draw.Cell(words, own - theirs)

    cells = [[cell(line, rival.player) for rival in rivals] for line in _lines(progress, leaf)]
    width, indent = max(3, len(str(ranks[-1])) + 1), len(str(names[-1][0]))
    lines = [" " * (indent + 10) + "".join(f"{rank:>{width}}" for rank in ranks)]
    for (rank, player), row in zip(names, cells, strict=True):
        shown = text.clip(player.replace("`", "'").replace("@", " "), 9)
        lines.append(
            f"{rank:>{indent}} {shown:<9}"
            + "".join(f"{(c.words or '·') if c else '×':>{width}}" for c in row)
        )
    alt = "The cross-table. The Cross-table button gives it as text."
    heading = _heading(progress, leaf, "Row’s score v column" + " · * one game of two" * (legs > 1), alt)
    return "```\n" + "\n".join(lines) + "\n```", partial(draw.cross_table, heading, names, ranks, cells)


def cross_table(progress: SeasonProgress, page: int) -> PendingPictures:
    blocks, season = _blocks(progress), progress.season
    page, _ = page_of(len(blocks), page, 1)
    leaf = blocks[page]
    grid, drawing = _grid(progress, leaf)
    title = " · ".join(filter(None, [season.name, _part_name(progress, leaf), "cross-table"]))
    embed = discord.Embed(title=text.safe(title), description=grid, colour=GREY)
    embed.set_footer(text="Each row’s score against each column. A dot is no game yet, and * is one of two.")
    row: list[discord.ui.Item[Any]] = LeagueButtonId(LeagueAction.CROSS_TABLE, season.id, page).turners(
        page + 1 < len(blocks)
    )
    row.append(
        LeagueButtonId(
            LeagueAction.STANDINGS, season.id, pages_of(progress).index(leaf._replace(column=0))
        ).button("Standings")
    )
    return PendingPictures(Message(embeds=[embed], rows=[row]), [drawing])


def _bracket(progress: SeasonProgress, leaf: StandingsPage) -> tuple[list[str], list[Callable[[], Picture]]]:
    rounds = progress.rounds
    is_last = len(rounds) - leaf.part <= _ROUNDS_SHOWN
    shown = rounds[leaf.part :] if is_last else [rounds[leaf.part][leaf.start : leaf.start + _MATCHES]]
    lines, titles, drawn = [], [], []
    for number, matches in enumerate(shown, leaf.part + 1):
        titles.append(round_name(number, len(rounds)).capitalize() + "s" * (0 < len(rounds) - number <= 2))
        drawn.append([_sides(progress, match) for match in matches])
        if known := [_match_line(progress, match) for match in matches if any(match.players)]:
            lines += [f"**{titles[-1]}**", *known]
    heading = _heading(
        progress, leaf, "Knockout · best of three", "The bracket. The text above gives every match."
    )
    return lines, [partial(draw.bracket, heading, titles, drawn)]


def _sides(progress: SeasonProgress, match: Match) -> list[draw.Side]:
    return [
        draw.Side("", "Bye" if match.is_decided else "", "", has_lost=True)
        if player is None
        else draw.Side(
            str(progress.entrants[player].seed),
            pictured(progress.members[player]),
            halves(match.score(player)) if match.games else "",
            has_won=match.winner == player,
            has_lost=match.puts_out(player),
        )
        for player in match.players
    ]


def _match_line(progress: SeasonProgress, match: Match) -> str:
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
