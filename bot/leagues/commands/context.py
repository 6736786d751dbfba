"""What every league command needs: who may do what, and which season, player or game is meant."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.support.nicknames import follow_nicknames
from bot.commands.support.resolve import Suggester, autocomplete_from, is_manager
from bot.leagues import members, signup
from bot.leagues.commands import game_options
from bot.leagues.ladders import LadderCache
from bot.leagues.messages.league_pages import LeaguePages
from bot.leagues.name_changes import NameChangeService
from bot.leagues.player_index import PlayerIndexCache
from bot.leagues.progress import SeasonProgressCache
from bot.leagues.service import CommandAuthor, LeagueService, LeagueTransaction
from bot.leagues.store.records import LadderMember, Season, SeasonStatus, ServerSettings
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.play import names
from bot.play.lobby import DiscordPerson
from bot.play.service import TableService
from rules import Refused

IN_A_SERVER = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
SEASON_HELP = "Which season, if there is more than one"
Reason = app_commands.Range[str, 1, 200]


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused("Ladders and leagues belong to a server. Use this in one of its channels.")
    return interaction.guild_id


def author(interaction: discord.Interaction) -> CommandAuthor:
    return CommandAuthor(interaction.user.id, interaction.user.display_name)


def person(user: discord.User | discord.Member) -> DiscordPerson:
    if user.bot:
        raise Refused("Ladders and leagues are for people, not bots.")
    return DiscordPerson(user.id, user.display_name, user.name)


def _has_role(interaction: discord.Interaction, role_id: int | None) -> bool:
    user = interaction.user
    return role_id is not None and isinstance(user, discord.Member) and user.get_role(role_id) is not None


def is_organiser(interaction: discord.Interaction, server: ServerSettings) -> bool:
    """Roles are read from the interaction itself, so one that has been taken away does not count."""
    return is_manager(interaction) or _has_role(interaction, server.organiser_role)


def is_referee(interaction: discord.Interaction, server: ServerSettings) -> bool:
    return is_organiser(interaction, server) or _has_role(interaction, server.referee_role)


async def check_organiser(interaction: discord.Interaction, league_txn: LeagueTransaction) -> None:
    if not is_organiser(interaction, await league_txn.league_store.server()):
        raise Refused(
            "Only an organiser can do that: someone with Manage Server, or the role that they named."
        )


def _season_names(seasons: list[Season]) -> names.Names:
    return {f"#{season.id}": [f"{season.name} ({season.stage})", season.name] for season in seasons}


async def find_season(
    league_txn: LeagueTransaction,
    named: str | None,
    fits: Callable[[Season], bool] = lambda season: season.stage in signup.OPEN,
) -> Season:
    """The season that was named, or else the only one that `fits`."""
    seasons = await league_txn.league_store.seasons()
    if not seasons:
        raise Refused("This server has no seasons yet. An organiser opens one with /league new.")
    if named:
        return await league_txn.season(int(names.resolve(named, _season_names(seasons), "season")[1:]))
    found = [season for season in seasons if fits(season)]
    if len(found) != 1:
        listed = ", ".join(f"{season.name} ({season.stage})" for season in (found or seasons)[:10])
        raise Refused(f"Which season do you mean? Add the “season” option. There is: {listed}.")
    return found[0]


async def season_to_show(
    league_txn: LeagueTransaction, named: str | None, member: LadderMember | None
) -> Season:
    """Reading changes nothing, so this takes the likeliest rather than asking."""
    seasons = await league_txn.league_store.seasons()
    if named or not seasons:
        return await find_season(league_txn, named)
    own = {season.id for season in await league_txn.league_store.seasons(member.id)} if member else set()
    order = (
        SeasonStatus.RUNNING,
        SeasonStatus.SIGN_UP,
        SeasonStatus.FINISHED,
        SeasonStatus.IMPORTED,
        SeasonStatus.CANCELLED,
    )
    return min(seasons, key=lambda s: (not (s.id in own and s.stage in signup.OPEN), order.index(s.stage)))


class LeagueContext:
    def __init__(self, table_service: TableService) -> None:
        self.table_service = table_service
        self.league_service = LeagueService(table_service)
        self.ladders = LadderCache(self.league_service)
        self.name_changes = NameChangeService(self.league_service)
        self.player_indexes = PlayerIndexCache(self.league_service)
        self.progress_cache = SeasonProgressCache(self.league_service)
        self.league_pages = LeaguePages(
            self.league_service,
            self.ladders,
            self.progress_cache,
            game_options.side_names,
            game_options.clock_words,
        )
        self.suggest_season: Suggester = autocomplete_from(self._seasons)

    @asynccontextmanager
    async def transaction(
        self, interaction: discord.Interaction, *, organiser: bool = False
    ) -> AsyncIterator[LeagueTransaction]:
        async with self.league_service.transaction(guild_of(interaction)) as league_txn:
            if organiser:
                await check_organiser(interaction, league_txn)
            yield league_txn

    async def _seasons(self, interaction: discord.Interaction) -> names.Names:
        async with self.league_service.reading(guild_of(interaction)) as league_txn:
            return _season_names(await league_txn.league_store.seasons())

    @property
    def suggest_player(self) -> Suggester:
        async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            if interaction.guild_id is None:
                return []
            index = await self.player_indexes.for_suggesting(interaction.guild_id, typed)
            labels = index.suggest(typed)
            return [Choice(name=label, value=label) for label in labels[:OPTIONS_IN_A_SELECT]]

        return suggest

    async def player(
        self, interaction: discord.Interaction, typed: str, *, in_full: bool = False
    ) -> LadderMember:
        """Find a player to look at. Call it outside any transaction, since it may read all the names."""
        index = await self.player_indexes.of(guild_of(interaction))
        return index.find(typed, in_full=in_full)

    async def named(self, interaction: discord.Interaction, typed: str) -> DiscordPerson | LadderMember:
        """Find a player to act on with `member_for`. A partial or mistyped name is refused, not guessed.

        A mention is a person of this server, who need not have played yet.
        """
        mention = members.MENTION.fullmatch(typed.strip())
        if mention and interaction.guild:
            with suppress(discord.HTTPException):
                user = await interaction.guild.fetch_member(int(mention[1]))
                await follow_nicknames(interaction, user)
                return person(user)
        return await self.player(interaction, typed, in_full=True)


async def member_for(league_txn: LeagueTransaction, who: DiscordPerson | LadderMember) -> LadderMember:
    """The person's member row as it is in this transaction, following any merge."""
    if isinstance(who, DiscordPerson):
        return await members.member_of(league_txn, who)
    member = (await league_txn.league_store.members([who.id]))[who.id]
    return (
        (await league_txn.league_store.members([member.merged_into]))[member.merged_into]
        if member.merged_into
        else member
    )
