"""A season's one overview post, and the full list of its games in progress."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.leagues import knockout_draw, pictures, swiss_rounds
from bot.leagues.messages import brackets, standings
from bot.leagues.messages.controls import (
    LeagueAction,
    LeagueButtonId,
    PendingPictures,
    fit_lines,
    name,
    page_of,
)
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import GameInProgress, SeasonStatus
from bot.messages import text
from bot.messages.controls import GREEN, GREY, Row, UnsentMessage
from bot.render import Picture
from rules.kernel.words import counted

_GAMES_SHOWN, _GAMES_ON_A_PAGE = 8, 16
_NAMES_SHOWN, _TABLES_DRAWN, _ROWS_DRAWN = 64, 8, 6
_STATE_LIMIT, _STANDINGS_LIMIT = 3000, 2600
"""A message's embeds may have 6,000 characters between them."""


def overview(progress: SeasonProgress, games: Sequence[GameInProgress], now: float) -> PendingPictures:
    """Its words change only when the season does, so that an edit is never wasted."""
    season = progress.season
    state = discord.Embed(title=text.safe(f"{season.name}: overview"), colour=GREY)
    if season.stage is SeasonStatus.CANCELLED:
        state.description = "**Called off.**"
        return PendingPictures(UnsentMessage(embeds=[state]))
    lines = _state(progress)
    if stalled := standings.stalled_lines(games, season.guild_id, now):
        lines += ["### Stalled", *stalled]
    if games:
        lines += ["### Games in progress", *(_game_line(progress, game) for game in games[:_GAMES_SHOWN])]
        lines += [f"and {len(games) - _GAMES_SHOWN} more"] * (len(games) > _GAMES_SHOWN)
    state.description = fit_lines(lines, _STATE_LIMIT)
    if season.stage is SeasonStatus.RUNNING:
        state.colour = discord.Colour(GREEN)

    lines, drawings = _position(progress)
    position = discord.Embed(description=fit_lines(lines, _STANDINGS_LIMIT) or "Nobody is left.", colour=GREY)
    position.title = "Bracket" if progress.bracket else "Standings"
    key = standings.marks_key(progress) * (not progress.bracket)
    position.set_footer(text=f"{key}This post keeps itself up to date.")
    return PendingPictures(
        UnsentMessage(embeds=[state, position], rows=[_buttons(progress, games)]), drawings
    )


def _state(progress: SeasonProgress) -> list[str]:
    season = progress.season
    if season.stage is SeasonStatus.FINISHED:
        lines = [standings.champion_line(progress) or "The season is over, with no champion."]
    else:
        lines = [f"**{standings.stage_words(progress)}.**"]
        if season.round_ends_at:
            lines.append(f"The round ends {text.moment(season.round_ends_at, 'f')}.")
        elif progress.swiss_rounds and progress.owed_counts:
            lines.append(f"⚠️ These games are past the last deadline. {swiss_rounds.OVERDUE}")
        if not progress.bracket and (bye := progress.swiss_rounds[-1].bye if progress.swiss_rounds else None):
            lines.append(f"{name(progress.name(bye))} has the bye.")
        if season.ends_at:
            lines.append(f"The season ends {text.moment(season.ends_at, 'f')}.")
    if season.needs_ruling:
        question = knockout_draw.question(progress, lambda member: name(member.name))
        lines.append(f"⚠️ **To decide:** {question}")
    return lines


def _position(progress: SeasonProgress) -> tuple[list[str], list[partial[Picture]]]:
    """The bracket, or else the top of the standings."""
    if progress.bracket:
        pages = [brackets.page_content(progress, page) for page in brackets.present_pages(progress.bracket)]
        return [line for lines, _ in pages for line in lines], [drawing for _, drawing in pages]
    tables = progress.tables
    if not any(tables):
        return [], []
    if len(tables) == 1:
        page = standings.StandingsPage(0, 0)
        lines = [standings.rank_line(progress, row) for row in standings.rows_of(progress, page)]
        lines += [f"and {len(tables[0]) - len(lines)} more"] * (len(tables[0]) > len(lines))
        return lines, [standings.table_picture(progress, page)]
    lines, drawn, shown = [], [], max(1, _NAMES_SHOWN // len(tables))
    for tier, table in enumerate(tables):
        title = progress.season.settings.tier_name(tier, len(tables))
        rows = standings.rows_of(progress, standings.StandingsPage(tier, 0))[:shown]
        scores = [
            f"{name(progress.name(row.line.player))} {standings.points(row.line.score)}" for row in rows
        ]
        scores += [f"and {len(table) - len(rows)} more"] * (len(table) > len(rows))
        lines.append(f"**{text.safe(title)}:** {', '.join(scores)}")
        drawn.append((title, [standings.picture_row(progress, row) for row in rows[:_ROWS_DRAWN]]))
    heading = pictures.PictureHeading(
        progress.season.name, standings.stage_words(progress), "The standings. The text above gives them too."
    )
    return lines, [partial(pictures.small_tables, heading, drawn[:_TABLES_DRAWN])]


def _buttons(progress: SeasonProgress, games: Sequence[GameInProgress]) -> Row:
    season, row = progress.season, standings.stage_buttons(progress)
    if len(games) > _GAMES_SHOWN:
        row.append(LeagueButtonId(LeagueAction.GAMES, season.id).button("All games"))
    if season.stage is SeasonStatus.RUNNING:
        row.append(LeagueButtonId(LeagueAction.ME).button("My games", discord.ButtonStyle.primary))
    if progress.takes_late_entries:
        row.append(LeagueButtonId(LeagueAction.JOIN, season.id).button("Join late"))
    return row


def _game_line(progress: SeasonProgress, game: GameInProgress) -> str:
    players = " v ".join(name(progress.name(id)) for id in (game.first, game.second))
    latest = progress.swiss_rounds[-1].pairs if progress.swiss_rounds else ()
    is_late = (
        bool(latest)
        and not progress.season.settings.is_knockout_leg(game.leg)
        and not {(game.first, game.second), (game.second, game.first)}.intersection(latest)
    )
    note = ", paused" if game.paused else ", from an earlier round" if is_late else ""
    return f"{standings.game_link(game, progress.season.guild_id)}: {players}{note}"


def games_page(progress: SeasonProgress, games: Sequence[GameInProgress], page: int) -> UnsentMessage:
    page, pages = page_of(len(games), page, _GAMES_ON_A_PAGE)
    lines = [_game_line(progress, game) for game in games[page * _GAMES_ON_A_PAGE :][:_GAMES_ON_A_PAGE]]
    embed = discord.Embed(
        title=text.safe(f"{progress.season.name}: {counted(len(games), 'game')} in progress"),
        description=fit_lines(lines) or "No game is open.",
        colour=GREY,
    )
    row = LeagueButtonId(LeagueAction.GAMES, progress.season.id, page).page_buttons(page + 1 < pages)
    return UnsentMessage(embeds=[embed], rows=[row] if row else [])
