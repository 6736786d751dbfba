"""/results: games played elsewhere, corrections, and the ladder's files."""

from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name, reachable_place
from bot.leagues import corrections, members, results
from bot.leagues.commands import game_options
from bot.leagues.commands.context import (
    IN_A_SERVER,
    LeagueContext,
    Reason,
    author,
    find_season,
    guild_of,
    member_for,
    person,
)
from bot.leagues.commands.import_export import add_file_commands
from bot.leagues.csv import reports, timestamps
from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import LadderMember, ReportDetails, ResultReport, Season
from bot.messages.text import safe
from rules import Refused
from rules.league.results import GameEnding

_REPLAY = "replay"
_VICTORIES = [Choice(name=victory, value=victory) for victory in (reports.RING, reports.MILITARY)]
_OUTCOMES = [Choice(name=ending.capitalize(), value=ending.value) for ending in GameEnding]
_VICTORY_HELP = "War of the Ring: how it was won. Corruption is Ring"


class EnteredResult(NamedTuple):
    """What `report` and `add` have in common."""

    season: str | None
    game: str | None
    side: str | None
    victory: str | None
    rated: bool | None


def results_commands(context: LeagueContext) -> app_commands.Group:
    group = app_commands.Group(
        name="results", description="Report, correct, import and export results", allowed_contexts=IN_A_SERVER
    )
    for add_commands in (_add_entering, _add_correcting, add_file_commands):
        add_commands(group, context)
    return group


async def _report(
    league_txn: LeagueTransaction,
    entry: EnteredResult,
    one: LadderMember,
    other: LadderMember,
    ending: GameEnding,
    *,
    one_won: bool = True,
) -> tuple[ResultReport, Season | None]:
    """`entry.side` is the first player's."""
    season = await find_season(league_txn, entry.season) if entry.season else None
    if season and entry.game not in (None, season.game):
        raise Refused(f"{season.name} is a season of another game.")
    if season and entry.rated not in (None, season.settings.rated):
        raise Refused(f"The games of {season.name} are {'rated' if season.settings.rated else 'unrated'}.")
    game = season.game if season else game_options.chosen(entry.game)
    side = game_options.side_of(game, entry.side) if entry.side else 0
    first, second = (other, one) if side else (one, other)
    report = ResultReport(
        guild_id=league_txn.guild_id,
        game=game,
        at=league_txn.now_micros,
        first=first.id,
        second=second.id,
        winner=None if ending in results.NO_WINNER else side if one_won else 1 - side,
        ending=ending,
        rated=season.settings.rated if season else bool(entry.rated),
        details=ReportDetails(victory=entry.victory or ""),
    )
    return report, season


def _add_entering(group: app_commands.Group, context: LeagueContext) -> None:
    outcomes = {
        "won": ("I won", GameEnding.VICTORY, True),
        "lost": ("I lost", GameEnding.VICTORY, False),
        "they-resigned": ("They resigned", GameEnding.RESIGNATION, True),
        "i-resigned": ("I resigned", GameEnding.RESIGNATION, False),
        "draw": ("A draw", GameEnding.DRAW, True),
    }

    @group.command(description="Report a game played elsewhere. Your opponent confirms it")
    @app_commands.describe(
        opponent="Who you played",
        side="The side that you played",
        outcome="How it ended",
        victory=_VICTORY_HELP,
        season="The season that it counts in, if any",
        rated="Whether it moves ratings. No, unless you or the season say",
        game=game_options.GAME_HELP,
    )
    @app_commands.choices(
        side=game_options.side_choices(),
        outcome=[Choice(name=label, value=id) for id, (label, _, _) in outcomes.items()],
        victory=_VICTORIES,
        game=game_options.game_choices(),
    )
    @app_commands.autocomplete(season=context.suggest_season)
    async def report(
        interaction: discord.Interaction,
        opponent: discord.Member,
        side: str,
        outcome: str,
        victory: str | None = None,
        season: Name | None = None,
        rated: bool | None = None,
        game: str | None = None,
    ) -> None:
        async with answering(interaction):
            _, channel_id = await reachable_place(interaction)
            _, ending, won = outcomes[outcome]
            async with context.transaction(interaction) as league_txn:
                own, theirs = [
                    await members.member_of(league_txn, person(u)) for u in (interaction.user, opponent)
                ]
                entry = EnteredResult(season, game, side, victory, rated)
                claimed, found = await _report(league_txn, entry, own, theirs, ending, one_won=won)
                claimed.awaits = opponent.id
                await results.submit_report(league_txn, claimed, found, channel_id)
            await show(interaction, f"Reported. It counts once {safe(theirs.name)} confirms it.")

    @group.command(description="Organisers: enter an outside game, or settle a season’s game by forfeit")
    @app_commands.describe(
        winner="A name or a mention. With no winner, either player",
        loser="The other player",
        outcome="How it ended",
        reason="Why. It is logged",
        side="The winner’s side. In a season, their next game’s, unless you say",
        victory=_VICTORY_HELP,
        season="The season that it counts in, if any",
        rated="Whether it moves ratings. No, unless you or the season say",
        date="When it ended, like 2026-02-15 18:30 (UTC). Now, unless you say",
        game=game_options.GAME_HELP,
    )
    @app_commands.choices(
        outcome=_OUTCOMES,
        side=game_options.side_choices(),
        victory=_VICTORIES,
        game=game_options.game_choices(),
    )
    @app_commands.autocomplete(
        winner=context.suggest_player, loser=context.suggest_player, season=context.suggest_season
    )
    async def add(
        interaction: discord.Interaction,
        winner: Name,
        loser: Name,
        outcome: str,
        reason: Reason,
        side: str | None = None,
        victory: str | None = None,
        season: Name | None = None,
        rated: bool | None = None,
        date: Name | None = None,
        game: str | None = None,
    ) -> None:
        async with answering(interaction):
            people = [await context.named(interaction, typed) for typed in (winner, loser)]
            async with context.transaction(interaction, organiser=True) as league_txn:
                if not (side or season):
                    raise Refused("Say which side the winner played, with “side”.")
                one, other = [await member_for(league_txn, who) for who in people]
                entry = EnteredResult(season, game, side, victory, rated)
                added, found = await _report(league_txn, entry, one, other, GameEnding(outcome))
                added.at = timestamps.read(date) if date else added.at
                what = await results.add(
                    league_txn,
                    added,
                    found,
                    author(interaction),
                    reason,
                    interaction.channel_id or 0,
                    sides_known=bool(side),
                )
            await show(interaction, safe(f"Added: {what}"))


def _add_correcting(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(name="list", description="Results with their numbers, newest first")
    @app_commands.describe(player="Only this player’s")
    @app_commands.autocomplete(player=context.suggest_player)
    async def list_results(interaction: discord.Interaction, player: Name | None = None) -> None:
        async with answering(interaction):
            member_id = (await context.player(interaction, player)).id if player else 0
            await show(interaction, await context.league_pages.results(guild_of(interaction), member_id, 0))

    @group.command(description="Organisers: edit or void a result. Ratings and standings follow")
    @app_commands.describe(
        result="Its number, from /results list",
        reason="Why. It is logged",
        winner="Who won",
        outcome="How it ended",
        victory=_VICTORY_HELP,
        rated="Whether it moves ratings",
    )
    @app_commands.choices(
        outcome=[*_OUTCOMES, Choice(name="Void, and play again", value=_REPLAY)], victory=_VICTORIES
    )
    @app_commands.autocomplete(winner=context.suggest_player)
    async def correct(
        interaction: discord.Interaction,
        result: Range[int, 1, 10**12],
        reason: Reason,
        winner: Name | None = None,
        outcome: str | None = None,
        victory: str | None = None,
        rated: bool | None = None,
    ) -> None:
        async with answering(interaction):
            who = await context.named(interaction, winner) if winner else None
            async with context.transaction(interaction, organiser=True) as league_txn:
                ending = GameEnding.VOID if outcome == _REPLAY else GameEnding(outcome) if outcome else None
                member = await member_for(league_txn, who) if who else None
                change = corrections.ResultCorrection(
                    member, ending, victory, rated, replay=outcome == _REPLAY
                )
                what = await corrections.correct(
                    league_txn, result, change, author(interaction), reason, interaction.channel_id or 0
                )
            await show(interaction, safe(what))

    @group.command(description="Organisers: make two players one, or link an account to a ladder name")
    @app_commands.describe(
        player="A name or a mention. It becomes an alias",
        into="The player who stays, and whose ladder name is exported",
        reason="Why. It is logged, and a merge cannot be undone",
    )
    @app_commands.autocomplete(player=context.suggest_player, into=context.suggest_player)
    async def merge(interaction: discord.Interaction, player: Name, into: Name, reason: Reason) -> None:
        async with answering(interaction):
            people = [await context.named(interaction, typed) for typed in (player, into)]
            async with context.transaction(interaction, organiser=True) as league_txn:
                alias, member = [await member_for(league_txn, who) for who in people]
                what = await members.merge(league_txn, alias, member, author(interaction), reason)
            await show(interaction, safe(what))

    @group.command(description="What organisers and referees have done, and why")
    async def history(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            await show(interaction, await context.league_pages.history(guild_of(interaction), 0))
