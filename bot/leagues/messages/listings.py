"""The lists that are read a page at a time: results, and what organisers and referees have done."""

from collections.abc import Mapping, Sequence

import discord

import rules
from bot.leagues import results
from bot.leagues.messages.controls import LeagueButtonId, fit_lines, name
from bot.leagues.store.records import AuditEntry, LadderMember, ResultReport
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage
from rules.kernel.words import counted
from rules.league.results import SECOND

LISTED = 10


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
