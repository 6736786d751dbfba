"""A season's sign-up post, what a player owes, and the lists that organisers read."""

from collections.abc import Mapping, Sequence

import discord

import rules
from bot.leagues import formats, results
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, fit_lines, name, page_of
from bot.leagues.messages.standings import arithmetic, points, tie_break
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import (
    AuditEntry,
    LadderMember,
    PossibleDuplicate,
    ResultReport,
    Season,
    SeasonEntrant,
    SeasonFormat,
    SeasonSettings,
    SeasonStatus,
)
from bot.messages import text
from bot.messages.controls import GREEN, GREY, Row, UnsentMessage
from bot.store.records import Table
from rules.kernel.words import counted
from rules.league.results import SECOND

LISTED = 10
_NAMES_ON_A_PAGE, _OWED_SHOWN = 48, 12


def _match_terms(settings: SeasonSettings) -> str:
    seeding = "rating" if settings.format is SeasonFormat.KNOCKOUT else "the standings"
    games = "One game on each side" if settings.has_fixed_sides else "Two games"
    sentences = [f"**Matches:** seeded by {seeding}. {games}, then a decider if level."]
    sentences.append("A drawn decider goes to the higher seed.")
    sentences += ["It takes two lost matches to be out."] * settings.is_double_elimination
    sentences += ["If both players forfeit a match, both are out."] * (not settings.double_forfeits_draw)
    return " ".join(sentences)


def _terms(season: Season, clock: str) -> list[str]:
    settings = season.settings
    rated = "rated" if settings.rated else "unrated"
    lines = [f"**{rules.load(season.game).title}**: {formats.described(settings)}, {rated}."]
    if settings.game_terms:
        lines.append(f"**Each game:** {text.safe(' '.join(settings.game_terms))}")
    is_swiss = settings.format is SeasonFormat.SWISS
    if is_swiss:
        lines.append(
            f"**Rounds:** one game each, in {counted(settings.round_days, 'day')}. Equal scores meet, and "
            "nobody meets twice. A game that runs over goes on beside the next. You can join until half-way."
        )
    if projection := settings.projection:
        lines.append(
            "**Points:** wins + 0.1 × games. Unplayed games are projected at half your win rate from "
            f"{counted(projection.half, 'game')}, and at all of it from {projection.full}. "
            + tie_break(settings)
        )
    elif settings.format is not SeasonFormat.KNOCKOUT:
        lines.append(
            f"**Points:** 1 for a win{' or a bye,' * is_swiss} and ½ for a draw. {tie_break(settings)}"
        )
    if settings.format is SeasonFormat.KNOCKOUT or settings.qualifiers is not None:
        lines.append(_match_terms(settings))
    if settings.tiers > 1:
        source = "last season, then ratings" if settings.follows else "ratings"
        named = f" ({text.safe(', '.join(settings.tier_names[: settings.tiers]))})" * bool(
            settings.tier_names
        )
        lines.append(
            f"**Tiers:** {settings.tiers}{named}, from {source}. "
            f"{settings.movers} up and {settings.movers} down."
        )
    lines.append(f"**Clock:** {clock}")
    if not is_swiss:
        lines.append(f"**Games at once:** {settings.at_once}. Change yours with `/league me`.")
    if settings.format is not SeasonFormat.KNOCKOUT:
        kept = (
            "your results are voided"
            if settings.withdrawal_voids
            else "your results stand, and you forfeit the rest"
        )
        lines.append(f"**If you withdraw,** {kept}.")
    if season.ends_at:
        lines.append(f"**Ends** {text.moment(season.ends_at, 'f')}. Later games do not count.")
    return lines


def sign_up(
    progress: SeasonProgress, tiers: Sequence[Sequence[SeasonEntrant]], clock: str, page: int = 0
) -> UnsentMessage:
    season, settings = progress.season, progress.season.settings
    lines = _terms(season, clock)
    embed = discord.Embed(
        title=text.safe(season.name), colour=GREEN if season.stage is SeasonStatus.SIGN_UP else GREY
    )
    if season.stage is not SeasonStatus.SIGN_UP:
        is_off = season.stage is SeasonStatus.CANCELLED
        state = "Under way, and you can still join" if progress.takes_late_entries else "Sign-up has closed"
        embed.description = "\n".join([*lines, "", "**Called off.**" if is_off else f"**{state}.**"])
        buttons = [
            LeagueButtonId(LeagueAction.STANDINGS, season.id).button("Standings"),
            LeagueButtonId(LeagueAction.ME).button("My games"),
        ]
        if progress.takes_late_entries:
            buttons.append(LeagueButtonId(LeagueAction.JOIN, season.id).button("Join late"))
        return UnsentMessage(embeds=[embed], rows=[] if is_off else [buttons])

    closes = season.closes_at
    waiting = list(progress.entrants.values())[settings.places :]
    lines += [
        f"**Sign-up closes** {text.moment(closes, 'f')}, {text.moment(closes)}.",
        f"### {len(progress.entrants) - len(waiting)} of {settings.places} places taken",
    ]
    groups = [
        (text.safe(settings.tier_name(tier, len(tiers))), entrants) for tier, entrants in enumerate(tiers)
    ]
    listed = [
        (title, entrant)
        for title, entrants in [*((t and f"{t}, so far", e) for t, e in groups), ("Waiting list", waiting)]
        for entrant in entrants
    ]
    page, pages = page_of(len(listed), page, _NAMES_ON_A_PAGE)
    shown = listed[page * _NAMES_ON_A_PAGE : (page + 1) * _NAMES_ON_A_PAGE]
    for title in dict.fromkeys(title for title, _ in shown):
        names = ", ".join(name(progress.name(e.member_id)) for group, e in shown if group == title)
        lines.append(f"**{title}:** {names}" if title else names)
    embed.description = fit_lines(lines)
    row = [
        LeagueButtonId(LeagueAction.JOIN, season.id).button("Join", discord.ButtonStyle.success),
        LeagueButtonId(LeagueAction.LEAVE, season.id).button("Leave"),
        *LeagueButtonId(LeagueAction.STANDINGS, season.id, page).page_buttons(page + 1 < pages),
    ]
    return UnsentMessage(embeds=[embed], rows=[row])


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


def _listing(title: str, lines: Sequence[str], button_id: LeagueButtonId, has_more: bool) -> UnsentMessage:
    embed = discord.Embed(title=title, description=fit_lines(lines) or "Nothing yet.", colour=GREY)
    return UnsentMessage(embeds=[embed], rows=[row] if (row := button_id.page_buttons(has_more)) else [])


def _handicaps(report: ResultReport) -> list[str]:
    given = {"Action Token": report.details.action_tokens, "Dwarven Ring": report.details.dwarven_rings}
    return [f"{counted(count, kind)}." for kind, count in given.items() if count]


def result_list(
    reports: Sequence[ResultReport],
    members: Mapping[int, LadderMember],
    terms: Mapping[int, Sequence[str]],
    button_id: LeagueButtonId,
) -> UnsentMessage:
    """A page of results. Pass one report more than a page holds, to show that there is a next page.

    `terms` has each game's options in words, by its report's id.
    """
    lines = []
    for report in reports[:LISTED]:
        facts = [
            text.moment(report.at // SECOND, "d"),
            rules.load(report.game).title,
            "rated" if report.rated else "unrated",
        ]
        facts += [f"game {report.table_id}"] * bool(report.table_id) + ["not confirmed"] * bool(report.awaits)
        lines += [
            f"`{report.id}` {text.safe(results.describe(report, members))}",
            " · ".join(facts),
        ]
        options = " ".join(terms[report.id] or _handicaps(report))
        lines += [text.safe(text.clip(options, 150))] * bool(options) + [""]
    return _listing("Results, newest first", lines, button_id, len(reports) > LISTED)


def history(audit_entries: Sequence[AuditEntry], button_id: LeagueButtonId) -> UnsentMessage:
    lines = []
    for entry in audit_entries[:LISTED]:
        reason = f" · {text.safe(text.clip(entry.reason, 200))}" if entry.reason else ""
        lines += [
            text.safe(text.clip(entry.what, 200)),
            f"{text.moment(entry.at, 'f')} · {name(entry.author)}{reason}\n",
        ]
    return _listing("What organisers and referees have done", lines, button_id, len(audit_entries) > LISTED)
