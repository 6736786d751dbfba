"""/ladder and /profile."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import discord

import rules
from bot.leagues import pictures
from bot.leagues.csv.timestamps import as_datetime
from bot.leagues.ladders import ServerRatings
from bot.leagues.messages.controls import (
    LeagueAction,
    LeagueButtonId,
    PendingPictures,
    fit_lines,
    name,
    page_of,
    picture_name,
    won_and_lost,
)
from bot.leagues.store.records import LadderMember
from bot.messages.controls import GREY, UnsentMessage
from rules.kernel.words import counted
from rules.league.ratings import tally
from rules.league.results import PlayedGame

ROWS = 16
_RIVALS_SHOWN = 8


def ladder(
    ratings: ServerRatings, sides: Sequence[str], ranking: Sequence[int], page: int, now: int
) -> PendingPictures:
    title = rules.load(ratings.game).title
    called = f"{title.removeprefix('The ')} ladder"
    if not ranking:
        return PendingPictures(
            UnsentMessage(f"Nobody is on the {called} yet. Start a game with `/new` and `rated:True`.")
        )
    page, pages = page_of(len(ranking), page, ROWS)
    lines, rows = [], []
    for rank, id in enumerate(ranking[page * ROWS : (page + 1) * ROWS], page * ROWS + 1):
        career, player = ratings.career(id), ratings.members[id].name
        is_active = career.is_active(now)
        figures = [f"{side} {rating}" for side, rating in zip(sides, career.ratings, strict=True)]
        figures += [counted(career.games, "game"), *["inactive"] * (not is_active)]
        lines += [f"`{rank}` **{name(player)}** · **{career.mean:g}**", " · ".join(figures)]
        cells = [*map(str, career.ratings), f"{career.mean:.1f}"]
        rows.append(
            pictures.PictureRow(rank, picture_name(ratings.members[id]), cells, is_faint=not is_active)
        )
    embed = discord.Embed(title=f"The {called}", description=fit_lines(lines), colour=GREY)
    embed.set_footer(
        text=f"Page {page + 1} of {pages}. " * (pages > 1)
        + "Active players rank first: 4 games in the last 365 days, or 12 from a mean of 700."
    )
    row = LeagueButtonId(LeagueAction.LADDER, 0, page, ratings.game).page_buttons(page + 1 < pages)
    alt = "The ladder. " + "; ".join(f"{row.rank}. {row.name}, {row.cells[-1]}" for row in rows)
    heading = pictures.PictureHeading(title, f"The ladder · {counted(len(ranking), 'player')}", alt)
    columns = [*(side.split()[0] for side in sides), "Mean"]
    message = UnsentMessage(embeds=[embed], rows=[row] if row else [])
    return PendingPictures(message, [partial(pictures.table, "ladder.jpg", heading, columns, rows)])


def _record(player: int, games: Sequence[PlayedGame]) -> str:
    return won_and_lost(*tally(player, games))


def profile(
    ratings: ServerRatings,
    sides: Sequence[str],
    ranking: Sequence[int],
    member: LadderMember,
    rival: LadderMember | None,
    now: int,
) -> PendingPictures:
    title, career = rules.load(ratings.game).title, ratings.career(member.id)
    if member.id not in ranking:
        return PendingPictures(
            UnsentMessage(f"{name(member.name)} has no games of {title} on this server yet.")
        )
    short = career.games_short(now)
    lines = [
        f"**{career.mean:g}**, number {ranking.index(member.id) + 1} of {len(ranking)}, "
        f"after {counted(career.games, 'game')}."
        + f" Inactive: {counted(short, 'more game')} would make them active."
        * bool(short)
    ]
    for side, side_name in enumerate(sides):
        games = [game for game in career.played if game.players[side] == member.id]
        lines.append(f"**{side_name} {career.ratings[side]}**: {_record(member.id, games)}")
    against = defaultdict(list)
    for game in career.played:
        against[game.opponent(member.id)].append(game)
    if rival:
        lines.append(f"### Against {name(rival.name)}")
        for side, side_name in enumerate(sides):
            games = [game for game in against[rival.id] if game.players[side] == member.id]
            lines.append(f"As {side_name}: {_record(member.id, games)}")
    elif against:
        lines.append("### Head-to-head")
        for id in sorted(against, key=lambda id: -len(against[id]))[:_RIVALS_SHOWN]:
            lines.append(f"{name(ratings.members[id].name)}: {_record(member.id, against[id])}")
        if len(against) > _RIVALS_SHOWN:
            lines.append(f"and {len(against) - _RIVALS_SHOWN} more. Name one with “against”.")
    embed = discord.Embed(title=f"{name(member.name)} · {title}", description=fit_lines(lines), colour=GREY)
    message = UnsentMessage(
        embeds=[embed], rows=[[LeagueButtonId(LeagueAction.RESULTS, member.id).button("Results")]]
    )

    history = ratings.ladder.history(member.id)
    if not history:
        return PendingPictures(message)
    steps = [career.start.ratings, *(after for _, after in history)]
    curves = [
        pictures.RatingCurve(side_name, [step[side] for step in steps])
        for side, side_name in enumerate(sides)
    ]
    first, last = (as_datetime(history[end][0].at).strftime("%d %b %Y").lstrip("0") for end in (0, -1))
    alt = "Rating chart. " + " ".join(
        f"{c.name} went from {c.ratings[0]} to {c.ratings[-1]}, with a best of {max(c.ratings)}."
        for c in curves
    )
    heading = pictures.PictureHeading(
        picture_name(member), f"Ratings over {counted(len(history), 'rated game')}", alt
    )
    return PendingPictures(message, [partial(pictures.chart, heading, curves, (first, last))])
