"""What is wanted of a player: the games that they owe, and the results that wait for them to confirm."""

from collections.abc import Mapping, Sequence

import discord

import rules
from bot.leagues import results
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, name
from bot.leagues.messages.standings import arithmetic, points
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import (
    LadderMember,
    PossibleDuplicate,
    ResultReport,
    Season,
    SeasonFormat,
    SeasonStatus,
)
from bot.messages import text
from bot.messages.controls import GREY, Row, UnsentMessage
from bot.store.records import Table
from rules.kernel.words import counted

_OWED_SHOWN = 12


def _sides_words(season: Season, side: str) -> str:
    if season.settings.sides_are_bid:
        return "with a bid for sides"
    return "a match of two games" if season.settings.plays_matches else f"you as {side}"


def _nothing_owed(progress: SeasonProgress, member_id: int) -> str:
    if progress.drawn and member_id not in progress.drawn:
        return "You did not reach the knockout."
    if progress.bracket:
        return (
            "You are out." if progress.bracket.is_out(member_id) else "Your next opponent is not yet known."
        )
    if progress.rounds_to_pair:
        latest = text.moment(progress.season.round_ends_at or 0)
        by = f", or {latest} at the latest" * bool(progress.season.round_ends_at)
        return f"The next round is paired when this one’s games are over{by}."
    return "You have played all your games." + " The knockout is drawn when everyone has." * bool(
        progress.qualifiers
    )


def owed(
    progress: SeasonProgress, member: LadderMember, live: Mapping[int, Table], sides: Sequence[str]
) -> list[str]:
    """One season's part of /league me."""
    season, entrant = progress.season, progress.entrants[member.id]
    lines = [f"### {text.safe(season.name)}"]
    if season.stage is SeasonStatus.SIGN_UP:
        behind = list(progress.entrants).index(member.id) + 1 - season.settings.places
        place = f"You are number {behind} on the waiting list" if behind > 0 else "You have a place"
        return [*lines, f"{place}. It starts {text.moment(season.closes_at)}."]
    if entrant.withdrawn:
        return [*lines, "You have withdrawn."]
    for tier, table in enumerate(progress.tables):
        for rank, line in enumerate(table, 1):
            if line.player == member.id:
                title = season.settings.tier_name(tier, len(progress.tables))
                where = f" in {text.safe(title)}" if title else ""
                lines.append(f"Number {rank} of {len(table)}{where}. Points: **{points(line.score)}**")
                lines.append(arithmetic(line))
    fixtures = [fixture for fixture in progress.owed if member.id in fixture.players]
    fixtures.sort(key=lambda fixture: fixture.slot not in progress.season_games)
    if not fixtures:
        return [*lines, _nothing_owed(progress, member.id)]
    has_limit = season.stage is SeasonStatus.RUNNING and season.settings.format is not SeasonFormat.SWISS
    pace = f", up to {progress.limit(member.id)} at once" * has_limit
    ends = f" The season ends {text.moment(season.ends_at)}." if season.ends_at else ""
    if season.round_ends_at:
        ends += f" This round ends {text.moment(season.round_ends_at)}."
    lines.append(f"**You still owe {counted(len(fixtures), 'game')}**{pace}.{ends}")
    for fixture in fixtures[:_OWED_SHOWN]:
        side = fixture.players.index(member.id)
        words = f"- {name(progress.name(fixture.players[1 - side]))}, "
        words += "the decider" if fixture.is_decider else _sides_words(season, sides[side])
        season_game = progress.season_games.get(fixture.slot)
        if season_game and season_game.table_id not in live:
            words += f": game {season_game.table_id}, which is damaged"
        elif season_game:
            game_table = live[season_game.table_id]
            turn = (
                "**your go**"
                if game_table.waits_for(member.user_id)
                else "paused"
                if game_table.paused
                else "their go"
            )
            words += f": [game {game_table.id}]({text.link(game_table)}), {turn}"
        lines.append(words)
    return lines + [f"- and {len(fixtures) - _OWED_SHOWN} more"] * (len(fixtures) > _OWED_SHOWN)


def me(
    seasons: Sequence[Sequence[str]],
    pending: Sequence[ResultReport],
    members: Mapping[int, LadderMember],
    user_id: int,
) -> list[UnsentMessage]:
    blocks, rows = ["\n".join(lines) for lines in seasons], list[Row]()
    for report in pending[: results.MOST_UNCONFIRMED]:
        who = "You have" if report.awaits == user_id else "Your opponent has"
        blocks.append(
            f"{who} yet to confirm result {report.id}: {text.safe(results.describe(report, members))}."
        )
        buttons = _confirm_buttons(report, f" {report.id}")
        rows.append(buttons if report.awaits == user_id else buttons[1:])
    if not blocks:
        return [UnsentMessage("You owe nothing: you are in no season that is open on this server.")]
    messages = [
        UnsentMessage(embeds=[discord.Embed(description=part, colour=GREY)])
        for part in text.split(blocks, 3900)
    ]
    messages[-1].rows = rows
    return messages


def _confirm_buttons(report: ResultReport, suffix: str = "") -> Row:
    return [
        LeagueButtonId(LeagueAction.CONFIRM, report.id).button(
            f"Confirm{suffix}", discord.ButtonStyle.success
        ),
        LeagueButtonId(LeagueAction.REJECT, report.id).button(f"Reject{suffix}", discord.ButtonStyle.danger),
    ]


def confirmation(
    report: ResultReport,
    members: Mapping[int, LadderMember],
    season: Season | None,
    sides: Sequence[str],
    repeats: Sequence[PossibleDuplicate],
) -> UnsentMessage:
    seats = " v ".join(
        f"{name(members[id].name)} ({side})" for id, side in zip(report.players, sides, strict=True)
    )
    counts = ("Rated" if report.rated else "Unrated") + (f", in {text.safe(season.name)}" if season else "")
    lines = [
        f"**{text.safe(results.describe(report, members))}**, in a game played elsewhere.",
        f"{rules.load(report.game).title}: {seats}. {counts}.",
    ]
    if report.awaits is None:
        return UnsentMessage("\n".join([*lines, f"Confirmed, as result {report.id}."]))
    if repeats:
        lines.append(
            f"⚠️ Result {repeats[0].other_id} has the same sides and winner, and counts already. "
            "Confirm this only if it is another game."
        )
    lines.append(f"<@{report.awaits}>, is that right? It counts once you confirm it.")
    return UnsentMessage("\n".join(lines), rows=[_confirm_buttons(report)], pings=[report.awaits])
