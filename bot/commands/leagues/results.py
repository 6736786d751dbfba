"""/results: games played elsewhere, corrections, and the ladder's files."""

from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.finding import Name, reachable_place
from bot.commands.leagues import tables
from bot.commands.leagues.clerk import (
    IN_A_SERVER,
    Clerk,
    Reason,
    author,
    find_season,
    guild_of,
    member_for,
    person,
)
from bot.commands.leagues.files import add_file_commands
from bot.commands.replies import answering, show
from bot.leagues import corrections, members, results
from bot.leagues.files import moments, reports
from bot.leagues.office import Desk
from bot.messages.text import safe
from bot.store.leagues.records import Details, Member, Report, Season
from rules import Refused
from rules.league.results import Ending

_REPLAY = "replay"
_VICTORIES = [Choice(name=victory, value=victory) for victory in (reports.RING, reports.MILITARY)]
_OUTCOMES = [Choice(name=ending.capitalize(), value=ending.value) for ending in Ending]
_VICTORY_HELP = "War of the Ring: how it was won. Corruption is Ring"


class Entry(NamedTuple):
    """What `report` and `add` have in common."""

    season: str | None
    game: str | None
    side: str | None
    victory: str | None
    rated: bool | None


def results_commands(clerk: Clerk) -> app_commands.Group:
    group = app_commands.Group(
        name="results", description="Report, correct, import and export results", allowed_contexts=IN_A_SERVER
    )
    for add_commands in (_add_entering, _add_correcting, add_file_commands):
        add_commands(group, clerk)
    return group


async def _report(
    desk: Desk, entry: Entry, one: Member, other: Member, ending: Ending, *, one_won: bool = True
) -> tuple[Report, Season | None]:
    """`entry.side` is the first player's."""
    season = await find_season(desk, entry.season) if entry.season else None
    if season and entry.game not in (None, season.game):
        raise Refused(f"{season.name} is a season of another game.")
    if season and entry.rated not in (None, season.charter.rated):
        raise Refused(f"The games of {season.name} are {'rated' if season.charter.rated else 'unrated'}.")
    game = season.game if season else tables.chosen(entry.game)
    side = tables.side_of(game, entry.side) if entry.side else 0
    first, second = (other, one) if side else (one, other)
    report = Report(
        guild_id=desk.guild_id,
        game=game,
        at=desk.moment,
        first=first.id,
        second=second.id,
        winner=None if ending in results.NO_WINNER else side if one_won else 1 - side,
        ending=ending,
        rated=season.charter.rated if season else bool(entry.rated),
        details=Details(victory=entry.victory or ""),
    )
    return report, season


def _add_entering(group: app_commands.Group, clerk: Clerk) -> None:
    outcomes = {
        "won": ("I won", Ending.VICTORY, True),
        "lost": ("I lost", Ending.VICTORY, False),
        "they-resigned": ("They resigned", Ending.RESIGNATION, True),
        "i-resigned": ("I resigned", Ending.RESIGNATION, False),
        "draw": ("A draw", Ending.DRAW, True),
    }

    @group.command(description="Report a game played elsewhere. Your opponent confirms it")
    @app_commands.describe(
        opponent="Who you played",
        side="The side that you played",
        outcome="How it ended",
        victory=_VICTORY_HELP,
        season="The season that it counts in, if any",
        rated="Whether it moves ratings. No, unless you or the season say",
        game=tables.GAME_HELP,
    )
    @app_commands.choices(
        side=tables.side_choices(),
        outcome=[Choice(name=label, value=id) for id, (label, _, _) in outcomes.items()],
        victory=_VICTORIES,
        game=tables.game_choices(),
    )
    @app_commands.autocomplete(season=clerk.suggest_season)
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
            async with clerk.desk(interaction) as desk:
                own, theirs = [await members.member_of(desk, person(u)) for u in (interaction.user, opponent)]
                entry = Entry(season, game, side, victory, rated)
                claimed, found = await _report(desk, entry, own, theirs, ending, one_won=won)
                claimed.awaits = opponent.id
                await results.claim(desk, claimed, found, channel_id)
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
        game=tables.GAME_HELP,
    )
    @app_commands.choices(
        outcome=_OUTCOMES, side=tables.side_choices(), victory=_VICTORIES, game=tables.game_choices()
    )
    @app_commands.autocomplete(
        winner=clerk.suggest_player, loser=clerk.suggest_player, season=clerk.suggest_season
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
            people = [await clerk.named(interaction, typed) for typed in (winner, loser)]
            async with clerk.desk(interaction, organiser=True) as desk:
                if not (side or season):
                    raise Refused("Say which side the winner played, with “side”.")
                one, other = [await member_for(desk, who) for who in people]
                entry = Entry(season, game, side, victory, rated)
                added, found = await _report(desk, entry, one, other, Ending(outcome))
                added.at = moments.read(date) if date else added.at
                what = await results.add(
                    desk,
                    added,
                    found,
                    author(interaction),
                    reason,
                    interaction.channel_id or 0,
                    sides_known=bool(side),
                )
            await show(interaction, safe(f"Added: {what}"))


def _add_correcting(group: app_commands.Group, clerk: Clerk) -> None:
    @group.command(name="list", description="Results with their numbers, newest first")
    @app_commands.describe(player="Only this player’s")
    @app_commands.autocomplete(player=clerk.suggest_player)
    async def list_results(interaction: discord.Interaction, player: Name | None = None) -> None:
        async with answering(interaction):
            member_id = (await clerk.player(interaction, player)).id if player else 0
            await show(interaction, await clerk.showing.results(guild_of(interaction), member_id, 0))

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
    @app_commands.autocomplete(winner=clerk.suggest_player)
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
            who = await clerk.named(interaction, winner) if winner else None
            async with clerk.desk(interaction, organiser=True) as desk:
                ending = Ending.VOID if outcome == _REPLAY else Ending(outcome) if outcome else None
                member = await member_for(desk, who) if who else None
                change = corrections.Correction(member, ending, victory, rated, replay=outcome == _REPLAY)
                what = await corrections.correct(
                    desk, result, change, author(interaction), reason, interaction.channel_id or 0
                )
            await show(interaction, safe(what))

    @group.command(description="Organisers: make two players one, or link an account to a ladder name")
    @app_commands.describe(
        player="A name or a mention. It becomes an alias",
        into="The player who stays, and whose ladder name is exported",
        reason="Why. It is logged, and a merge cannot be undone",
    )
    @app_commands.autocomplete(player=clerk.suggest_player, into=clerk.suggest_player)
    async def merge(interaction: discord.Interaction, player: Name, into: Name, reason: Reason) -> None:
        async with answering(interaction):
            people = [await clerk.named(interaction, typed) for typed in (player, into)]
            async with clerk.desk(interaction, organiser=True) as desk:
                alias, member = [await member_for(desk, who) for who in people]
                what = await members.merge(desk, alias, member, author(interaction), reason)
            await show(interaction, safe(what))

    @group.command(description="What organisers and referees have done, and why")
    async def history(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            await show(interaction, await clerk.showing.history(guild_of(interaction), 0))
