"""What every league command needs: who may do what, and which season, player or game is meant."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.finding import Suggester, is_manager, suggesting
from bot.commands.leagues import tables
from bot.commands.nicknames import follow_nicknames
from bot.leagues import members, signup
from bot.leagues.ladders import Ladders
from bot.leagues.office import Author, Desk, Office
from bot.leagues.people import People
from bot.leagues.progress import Progresses
from bot.leagues.roster import Rosters
from bot.messages.leagues.showing import Showing
from bot.messages.parts import OPTIONS_IN_A_SELECT
from bot.play import names
from bot.play.hall import Hall
from bot.play.lobby import Person
from bot.store.leagues.records import Member, Season, Server, Stage
from rules import Refused

IN_A_SERVER = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
SEASON_HELP = "Which season, if there is more than one"
Reason = app_commands.Range[str, 1, 200]


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused("Ladders and leagues belong to a server. Use this in one of its channels.")
    return interaction.guild_id


def author(interaction: discord.Interaction) -> Author:
    return Author(interaction.user.id, interaction.user.display_name)


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refused("Ladders and leagues are for people, not bots.")
    return Person(user.id, user.display_name, user.name)


def _has_role(interaction: discord.Interaction, role_id: int | None) -> bool:
    user = interaction.user
    return role_id is not None and isinstance(user, discord.Member) and user.get_role(role_id) is not None


def is_organiser(interaction: discord.Interaction, server: Server) -> bool:
    """From the interaction itself, so a role that has been taken away counts no longer."""
    return is_manager(interaction) or _has_role(interaction, server.organiser_role)


def is_referee(interaction: discord.Interaction, server: Server) -> bool:
    return is_organiser(interaction, server) or _has_role(interaction, server.referee_role)


async def check_organiser(interaction: discord.Interaction, desk: Desk) -> None:
    if not is_organiser(interaction, await desk.books.server()):
        raise Refused(
            "Only an organiser can do that: someone with Manage Server, or the role that they named."
        )


def _season_names(seasons: list[Season]) -> names.Names:
    return {f"#{season.id}": [f"{season.name} ({season.stage})", season.name] for season in seasons}


async def find_season(
    desk: Desk, named: str | None, fits: Callable[[Season], bool] = lambda season: season.stage in signup.OPEN
) -> Season:
    """The one named, or else the only one that fits."""
    seasons = await desk.books.seasons()
    if not seasons:
        raise Refused("This server has no seasons yet. An organiser opens one with /league new.")
    if named:
        return await desk.season(int(names.resolve(named, _season_names(seasons), "season")[1:]))
    found = [season for season in seasons if fits(season)]
    if len(found) != 1:
        listed = ", ".join(f"{season.name} ({season.stage})" for season in (found or seasons)[:10])
        raise Refused(f"Which season do you mean? Add the “season” option. There is: {listed}.")
    return found[0]


async def season_to_show(desk: Desk, named: str | None, member: Member | None) -> Season:
    """Reading changes nothing, so this takes the likeliest rather than asking."""
    seasons = await desk.books.seasons()
    if named or not seasons:
        return await find_season(desk, named)
    own = {season.id for season in await desk.books.seasons(member.id)} if member else set()
    order = (Stage.RUNNING, Stage.SIGN_UP, Stage.FINISHED, Stage.IMPORTED, Stage.CANCELLED)
    return min(seasons, key=lambda s: (not (s.id in own and s.stage in signup.OPEN), order.index(s.stage)))


class Clerk:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.office = Office(hall)
        self.ladders = Ladders(self.office)
        self.people, self.rosters = People(self.office), Rosters(self.office)
        self.progresses = Progresses(self.office)
        self.showing = Showing(
            self.office, self.ladders, self.progresses, tables.side_names, tables.clock_words
        )
        self.suggest_season: Suggester = suggesting(self._seasons)

    @asynccontextmanager
    async def desk(self, interaction: discord.Interaction, *, organiser: bool = False) -> AsyncIterator[Desk]:
        async with self.office.desk(guild_of(interaction)) as desk:
            if organiser:
                await check_organiser(interaction, desk)
            yield desk

    async def _seasons(self, interaction: discord.Interaction) -> names.Names:
        async with self.office.reading(guild_of(interaction)) as desk:
            return _season_names(await desk.books.seasons())

    @property
    def suggest_player(self) -> Suggester:
        async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            if interaction.guild_id is None:
                return []
            roster = await self.rosters.for_suggesting(interaction.guild_id, typed)
            labels = roster.suggest(typed)
            return [Choice(name=label, value=label) for label in labels[:OPTIONS_IN_A_SELECT]]

        return suggest

    async def player(self, interaction: discord.Interaction, typed: str, *, in_full: bool = False) -> Member:
        """To look at. Call it outside any desk, since the names may have to be read first."""
        roster = await self.rosters.of(guild_of(interaction))
        return roster.find(typed, in_full=in_full)

    async def named(self, interaction: discord.Interaction, typed: str) -> Person | Member:
        """To act on, with `member_for`. Part of a name, or a slip, could be someone new, so it is refused.

        A mention is a person of this server, who need not have played yet.
        """
        mention = members.MENTION.fullmatch(typed.strip())
        if mention and interaction.guild:
            with suppress(discord.HTTPException):
                user = await interaction.guild.fetch_member(int(mention[1]))
                await follow_nicknames(interaction, user)
                return person(user)
        return await self.player(interaction, typed, in_full=True)


async def member_for(desk: Desk, who: Person | Member) -> Member:
    """As they are now, which may be after a merge."""
    if isinstance(who, Person):
        return await members.member_of(desk, who)
    member = (await desk.books.members([who.id]))[who.id]
    return (
        (await desk.books.members([member.merged_into]))[member.merged_into] if member.merged_into else member
    )
