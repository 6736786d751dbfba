"""A season's sign-up post, which declares its rules."""

from collections.abc import Sequence

import discord

import rules
from bot.leagues import formats
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, fit_lines, name, page_of
from bot.leagues.messages.standings import tie_break
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import (
    Season,
    SeasonEntrant,
    SeasonFormat,
    SeasonSettings,
    SeasonStatus,
)
from bot.messages import text
from bot.messages.controls import GREEN, GREY, UnsentMessage
from rules.kernel.words import counted

_NAMES_ON_A_PAGE = 48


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
