"""The /league commands with which an organiser opens a season, shapes it and starts it."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from msgspec import structs

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name, is_manager, place
from bot.leagues import formats, signup
from bot.leagues.commands import game_options, game_settings, options_panel, season_options
from bot.leagues.commands.context import SEASON_HELP, LeagueContext, author, find_season, member_for
from bot.leagues.commands.ping_targets import mention_trouble
from bot.leagues.csv import reports, timestamps
from bot.leagues.csv.cells import tidy
from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import BY_ENTRIES, Season, SeasonFormat, SeasonSettings, SeasonStatus
from bot.messages.text import moment, safe
from rules import Refused
from rules.league.groups import MOST_GROUPS
from rules.league.results import DAY, SECOND
from rules.league.standings import ProjectionThresholds, thresholds
from rules.league.swiss import MOST_ROUNDS

_LEAGUE = "GeneralLeague"
"""The community's league for the game without expansions."""
_MOST_DAYS = 1000
_GROUPS = "groups"
"""A format to choose, which is short for a single round robin in groups."""
WITHDRAWALS = [
    Choice(name="Results stand, the rest is forfeited", value="keep"),
    Choice(name="Results are voided", value="void"),
]

Tiers = Range[int, 1, signup.MOST_TIERS]
Places = Range[int, 2, signup.MOST_PLAYERS]
AtOnce = Range[int, 1, signup.MOST_AT_ONCE]
Rounds = Range[int, 1, MOST_ROUNDS]
RoundDays = Range[int, 1, formats.MOST_ROUND_DAYS]
Groups = Range[int, 2, MOST_GROUPS]
Qualifiers = Range[int, 2, formats.MOST_QUALIFIERS]


def _when(typed: str, since: float) -> float:
    """So many days on, or a date. A date alone lasts to the end of its day, in UTC."""
    days = typed.strip().lower().removesuffix("days").removesuffix("day").strip()
    if days.isdecimal() and len(days) < 8:
        at = since + int(days) * DAY / SECOND
    else:
        at = timestamps.read_deadline(typed) / SECOND
    if at > since + _MOST_DAYS * DAY / SECOND:
        raise Refused(f"“{typed}” is more than {_MOST_DAYS} days away, the limit.")
    return at


def add_new(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Organisers: open a season for sign-up in this channel")
    @app_commands.describe(
        name="The season’s name",
        game=game_options.GAME_HELP,
        format="A double round robin, unless you say",
        closes="When sign-up closes: a number of days, or a date like 2027-01-31. 7 days, unless you say",
        ends="A last day: a number of days after sign-up, or a date. Otherwise it ends with its last game",
        rated="Whether its games move ratings. No, unless you say",
        places="How many may play. Others join a waiting list. 64, unless you say",
        at_once="How many games each player has at once. 2, unless you or they say",
        tokens="A handicap of Action Tokens for the Free Peoples. The reply has all the game’s options",
        bid="Settle the sides in every game by bidding",
        clock="The time for each game. You can set your own hours in the reply",
        timeouts="What happens when time runs out. An automatic loss, unless you say",
        withdrawals="What becomes of a leaver’s results. They stand, unless you say",
        rounds="Swiss: how many rounds. Enough for a clear winner, unless you say",
        round_days="Swiss: the days that each round has. 21, unless you say",
        groups="How many groups to play round robins in, before a knockout",
        knockout="How many go on to a knockout. From groups, two of each, unless you say",
        elimination="Whether one lost match puts a player out of a knockout, or two. One, unless you say",
        tiers="How many tiers. 1, unless you say or name them",
        tier_names="The tiers’ names from the top, with commas between",
        movers="How many go up and down between tiers. 1, unless you say",
        follows="The season whose tiers this one follows, or “none”. The last with tiers, unless you say",
        scoring="Plain points, unless you say",
        half_at="Projected: games needed to count unplayed ones at half the win rate",
        full_at="Projected: games needed to count unplayed ones at the full win rate",
    )
    @app_commands.choices(
        game=game_options.game_choices(),
        format=[
            *(Choice(name=format.capitalize(), value=format.value) for format in SeasonFormat),
            Choice(name="Groups, then a knockout", value=_GROUPS),
        ],
        elimination=[Choice(name=word.capitalize(), value=word) for word in ("single", "double")],
        tokens=game_options.setting_choices("tokens"),
        clock=game_options.clock_choices(),
        timeouts=[
            Choice(name="An automatic loss", value="loss"),
            Choice(name="The opponent may claim", value="claim"),
        ],
        withdrawals=WITHDRAWALS,
        scoring=[
            Choice(name="Plain points", value="plain"),
            Choice(name="The community’s projected points", value="projected"),
        ],
    )
    @app_commands.autocomplete(follows=context.suggest_season)
    async def new(
        interaction: discord.Interaction,
        name: Range[str, 1, 50],
        game: str | None = None,
        format: str = SeasonFormat.DOUBLE.value,
        closes: Name = "7",
        ends: Name | None = None,
        rated: bool = False,
        places: Places = 64,
        at_once: AtOnce = 2,
        tokens: str | None = None,
        bid: bool = False,
        clock: str = game_options.USUAL_CLOCK,
        timeouts: str = "loss",
        withdrawals: str = "keep",
        rounds: Rounds | None = None,
        round_days: RoundDays = formats.USUAL.round_days,
        groups: Groups | None = None,
        knockout: Qualifiers | None = None,
        elimination: str = "single",
        tiers: Tiers | None = None,
        tier_names: Range[str, 1, season_options.LONGEST_TIER_NAMES] = "",
        movers: Range[int, 0, 16] = 1,
        follows: Name | None = None,
        scoring: str | None = None,
        half_at: Range[int, 1, 999] | None = None,
        full_at: Range[int, 1, 999] | None = None,
    ) -> None:
        async with answering(interaction):
            async with context.transaction(interaction, organiser=True) as league_txn:
                game, closes_at = game_options.chosen(game), _when(closes, league_txn.now)
                year = timestamps.as_datetime(round(closes_at * SECOND)).year
                if scoring == "plain" and (half_at or full_at):
                    raise Refused("“half_at” and “full_at” are for projected points.")
                tiers = tiers or len(season_options.tier_names_in(tier_names)) or 1
                usual = thresholds(_LEAGUE, year)
                projection = ProjectionThresholds(half_at or usual.half, full_at or usual.full)
                has_groups = bool(groups) or format == _GROUPS
                settings = SeasonSettings(
                    format=SeasonFormat.SINGLE if format == _GROUPS else SeasonFormat(format),
                    rounds=rounds or BY_ENTRIES,
                    round_days=round_days,
                    groups=(groups or BY_ENTRIES) if has_groups else None,
                    qualifiers=knockout or (BY_ENTRIES if has_groups else None),
                    is_double_elimination=elimination == "double",
                    tiers=tiers,
                    movers=movers,
                    follows=await _followed(league_txn, follows, game, tiers),
                    places=places,
                    at_once=at_once,
                    projection=projection if scoring == "projected" or half_at or full_at else None,
                    clock=clock,
                    timeouts_are_claimed=timeouts == "claim",
                    withdrawal_voids=withdrawals == "void",
                    rated=rated,
                )
                if game == reports.GAME and not settings.is_tournament:
                    settings = structs.replace(settings, league=_LEAGUE)
                chosen = {key: value for key, value in (("tokens", tokens), ("bid", bid)) if value}
                settings = game_settings.applied(settings, game, chosen)
                settings = season_options.with_tier_names(settings, tier_names)
                season = Season(
                    guild_id=league_txn.guild_id,
                    channel_id=_channel(interaction),
                    game=game,
                    name=tidy(name) or f"Season {year}",
                    year=year,
                    settings=settings,
                    closes_at=closes_at,
                    ends_at=_when(ends, closes_at) if ends else None,
                )
                await signup.open_season(league_txn, season, author(interaction))
            news = (
                f"{safe(season.name)} is open for sign-up. It starts by itself {moment(closes_at)}, "
                "or sooner with `/league start`. Until then, `/league options` brings back this panel."
            )
            await show(interaction, options_panel.panel(season, news))


def _channel(interaction: discord.Interaction) -> int:
    if isinstance(interaction.channel, discord.Thread):
        raise Refused("Each of a season’s games gets a thread, so a season needs a channel. Use this in one.")
    return place(interaction)[1]


async def _followed(league_txn: LeagueTransaction, named: str | None, game: str, tiers: int) -> int | None:
    def fits(season: Season) -> bool:
        has_tables = (
            season.stage not in (SeasonStatus.SIGN_UP, SeasonStatus.CANCELLED)
            and not season.settings.is_tournament
        )
        return season.game == game and has_tables

    if named is None:
        earlier = (s for s in await league_txn.league_store.seasons() if fits(s) and s.settings.tiers > 1)
        return next((season.id for season in earlier if tiers > 1), None)
    if named.strip().lower() == "none":
        return None
    season = await find_season(league_txn, named)
    if not fits(season):
        raise Refused(f"{season.name} is not a league of this game that has been played.")
    return season.id


def add_changes(group: app_commands.Group, context: LeagueContext) -> None:
    which_season = app_commands.autocomplete(season=context.suggest_season)

    def is_signing_up(season: Season) -> bool:
        return season.stage is SeasonStatus.SIGN_UP

    @group.command(description="Organisers: close sign-up now, and start the games")
    @app_commands.describe(season=SEASON_HELP)
    @which_season
    async def start(interaction: discord.Interaction, season: Name | None = None) -> None:
        async with answering(interaction):
            async with context.transaction(interaction, organiser=True) as league_txn:
                found = await find_season(league_txn, season, is_signing_up)
            ratings = await context.ladders.ratings(league_txn.guild_id, found.game)
            last_tiers = await context.progress_cache.tiers_from_last_season(found)
            async with context.transaction(interaction) as league_txn:
                found = await league_txn.season(found.id)
                if not is_signing_up(found):
                    raise Refused(f"Sign-up for {found.name} has already closed.")
                if len(await league_txn.league_store.entrants(found)) < 2:
                    raise Refused(f"{found.name} needs at least two players.")
                await signup.start(league_txn, found, ratings, last_tiers)
                await league_txn.audit(author(interaction), f"Started {found.name}.")
            await show(interaction, f"{safe(found.name)} has started.")

    @group.command(name="set", description="Organisers: change a season’s dates, size or channel")
    @app_commands.describe(
        season=SEASON_HELP,
        closes="When sign-up closes: a number of days from now, or a date",
        ends="The last day: a number of days from now, a date, or “never”",
        places="How many may play",
        tiers="How many tiers",
        at_once="How many games each player has at once, unless they say",
        rounds="Swiss: how many rounds",
        round_days="Swiss: the days that each round to come has",
        round_ends="Swiss: this round’s deadline, as a number of days from now or a date",
        groups="How many groups",
        knockout="How many go on to the knockout",
        here="Post its news and new games in this channel",
    )
    @which_season
    async def change(
        interaction: discord.Interaction,
        season: Name | None = None,
        closes: Name | None = None,
        ends: Name | None = None,
        places: Places | None = None,
        tiers: Tiers | None = None,
        at_once: AtOnce | None = None,
        rounds: Rounds | None = None,
        round_days: RoundDays | None = None,
        round_ends: Name | None = None,
        groups: Groups | None = None,
        knockout: Qualifiers | None = None,
        here: bool = False,
    ) -> None:
        async with answering(interaction):
            async with context.transaction(interaction, organiser=True) as league_txn:
                before = await find_season(league_txn, season)
                numbers = {"places": places, "tiers": tiers, "at_once": at_once, "groups": groups}
                numbers |= {"rounds": rounds, "round_days": round_days, "qualifiers": knockout}
                settings = structs.replace(before.settings, **{key: n for key, n in numbers.items() if n})
                after = structs.replace(before, settings=settings)
                if closes:
                    after.closes_at = _when(closes, league_txn.now)
                if ends:
                    after.ends_at = None if ends.strip().lower() == "never" else _when(ends, league_txn.now)
                if round_ends:
                    after.round_ends_at = _when(round_ends, league_txn.now)
                if here:
                    after.channel_id = _channel(interaction)
                what = await signup.amend(league_txn, before, after, author(interaction))
            await show(interaction, safe(what))

    @group.command(name="place", description="Organisers: put a player in a tier or group, before the start")
    @app_commands.describe(player="Who", tier="1 is the top tier, or Group A", season=SEASON_HELP)
    @app_commands.autocomplete(season=context.suggest_season, player=context.suggest_player)
    async def place_player(
        interaction: discord.Interaction,
        player: Name,
        tier: Range[int, 1, MOST_GROUPS],
        season: Name | None = None,
    ) -> None:
        async with answering(interaction):
            who = await context.named(interaction, player)
            async with context.transaction(interaction, organiser=True) as league_txn:
                found = await find_season(league_txn, season, is_signing_up)
                member = await member_for(league_txn, who)
                what = await signup.place(league_txn, found, member, tier - 1, author(interaction))
            await show(interaction, safe(what))

    @group.command(description="Manage Server: name the roles of organisers and referees")
    @app_commands.describe(
        organisers="May run seasons, correct results, import and referee",
        referees="May settle disputes in games",
        clear="Take both roles away",
    )
    async def roles(
        interaction: discord.Interaction,
        organisers: discord.Role | None = None,
        referees: discord.Role | None = None,
        clear: bool = False,
    ) -> None:
        async with answering(interaction):
            if not is_manager(interaction):
                raise Refused("Only someone with Manage Server can name these roles.")
            if any(role and role.is_default() for role in (organisers, referees)):
                raise Refused("That role is everyone on the server. Choose a narrower one.")
            async with context.transaction(interaction) as league_txn:
                server = await league_txn.league_store.server()
                server.organiser_role = (
                    organisers.id if organisers else None if clear else server.organiser_role
                )
                server.referee_role = referees.id if referees else None if clear else server.referee_role
                await league_txn.league_store.save_server(server)
                if organisers or referees or clear:
                    await league_txn.audit(
                        author(interaction), "Changed the roles of organisers and referees."
                    )
            named = [f" and <@&{id}>" if id else "" for id in (server.organiser_role, server.referee_role)]
            lines = [f"Organisers: those with Manage Server{named[0]}.", f"Referees: organisers{named[1]}."]
            for role in (organisers, referees):
                if role and (trouble := mention_trouble(role, interaction.app_permissions)):
                    lines.append(f"⚠️ {safe(trouble)}")
            await show(interaction, "\n".join(lines))
