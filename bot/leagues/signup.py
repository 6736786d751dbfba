"""A season before its first game: opening it, joining, the waiting list, and the tiers."""

from collections.abc import Iterable, Mapping, Sequence

from bot.leagues import formats
from bot.leagues.csv.timestamps import as_datetime
from bot.leagues.ladders import ServerRatings
from bot.leagues.members import member_of
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store.records import (
    BY_ENTRIES,
    EndWarning,
    LadderMember,
    NoticeKind,
    Season,
    SeasonEntrant,
    SeasonStatus,
)
from bot.play import lobby
from bot.play.lobby import DiscordPerson
from rules import Refused
from rules.kernel.words import counted
from rules.league import groups, tiers
from rules.league.results import SECOND

MOST_PLAYERS = 256
MOST_WAITING = 100
MOST_TIERS = 20
MOST_AT_ONCE = 10
MOST_OPEN_SEASONS = 10
OPEN = (SeasonStatus.SIGN_UP, SeasonStatus.RUNNING)


def is_current(season: Season, now: int) -> bool:
    return season.stage in OPEN or (
        season.stage is SeasonStatus.IMPORTED and season.year == as_datetime(now).year
    )


async def open_season(league_txn: LeagueTransaction, season: Season, author: CommandAuthor) -> None:
    others = [
        other
        for other in await league_txn.league_store.seasons()
        if other.stage is not SeasonStatus.CANCELLED
    ]
    if sum(other.stage in OPEN for other in others) >= MOST_OPEN_SEASONS:
        raise Refused(f"This server has {MOST_OPEN_SEASONS} seasons going, the limit. End one first.")
    if any(other.name.casefold() == season.name.casefold() for other in others):
        raise Refused(f"This server already has a season called “{season.name}”. Choose another name.")
    check_terms(league_txn, season)
    await league_txn.league_store.save_season(season)
    await league_txn.post_page(season, NoticeKind.SIGN_UP)
    await league_txn.audit(author, f"Opened {season.name}.")


def check_terms(league_txn: LeagueTransaction, season: Season) -> None:
    settings = season.settings
    if season.stage is SeasonStatus.SIGN_UP and season.closes_at <= league_txn.now:
        raise Refused("Sign-up would already have closed. Give a later date.")
    if season.ends_at is not None and season.ends_at <= max(season.closes_at, league_txn.now):
        raise Refused("The season must end in the future, and after its sign-up closes.")
    formats.check(settings)
    if settings.projection and settings.projection.half > settings.projection.full:
        raise Refused("“half_at” cannot be more games than “full_at”.")
    if settings.places < 2 * settings.tiers:
        raise Refused(f"{settings.tiers} tiers need at least {2 * settings.tiers} places.")


def _check_open(league_txn: LeagueTransaction, season: Season) -> None:
    if season.stage is not SeasonStatus.SIGN_UP or season.closes_at <= league_txn.now:
        raise Refused(f"Sign-up for {season.name} has closed.")


async def join(league_txn: LeagueTransaction, season: Season, person: DiscordPerson, acceptance: str) -> str:
    paired = len(await league_txn.league_store.swiss_rounds(season))
    if not season.takes_late_entries(paired):
        _check_open(league_txn, season)
    member = await member_of(league_txn, person)
    entrants = await league_txn.league_store.entrants(season)
    if any(entrant.member_id == member.id for entrant in entrants):
        raise Refused(f"You have already signed up for {season.name}.")
    entrant = SeasonEntrant(season_id=season.id, member_id=member.id, acceptance=acceptance)
    if season.stage is SeasonStatus.RUNNING:
        await _join_late(league_txn, season, entrant, entrants)
        await league_txn.post_news(
            season, f"{member.tag} has entered late, and plays from round {paired + 1}."
        )
        return f"You are in {season.name}, from round {paired + 1}. Rounds that you missed score nothing."
    waiting = len(entrants) - season.settings.places + 1
    if waiting > MOST_WAITING:
        raise Refused(f"{season.name} is full, and so is its waiting list of {MOST_WAITING}.")
    await league_txn.league_store.save_entrant(entrant)
    await league_txn.post_page(season, NoticeKind.SIGN_UP)
    if waiting > 0:
        return f"{season.name} is full. You are number {waiting} on the waiting list."
    return f"You are in {season.name}. Your games open by themselves once sign-up closes."


async def _join_late(
    league_txn: LeagueTransaction, season: Season, entrant: SeasonEntrant, others: Sequence[SeasonEntrant]
) -> None:
    """A late entrant is the last seed, and may take the place of someone who has withdrawn."""
    if sum(not other.withdrawn for other in others) >= season.settings.places or len(others) >= MOST_PLAYERS:
        raise Refused(f"{season.name} is full.")
    entrant.tier, entrant.seed = 0, len(others) + 1
    await league_txn.league_store.save_entrant(entrant)
    await league_txn.mark_changed(season)


async def entrant_of(
    league_txn: LeagueTransaction, season: Season, member: LadderMember | None
) -> SeasonEntrant:
    for entrant in await league_txn.league_store.entrants(season):
        if member and entrant.member_id == member.id:
            return entrant
    raise Refused(f"{member.name + ' is' if member else 'You are'} not in {season.name}.")


async def leave(league_txn: LeagueTransaction, season: Season, member: LadderMember | None) -> None:
    if season.stage is not SeasonStatus.SIGN_UP:
        raise Refused(f"Sign-up for {season.name} has closed. To leave now, use /league withdraw.")
    entrant = await entrant_of(league_txn, season, member)
    before = await league_txn.league_store.entrants(season)
    await league_txn.league_store.remove_entrant(entrant)
    await admit(league_txn, season, before[: season.settings.places])


async def admit(league_txn: LeagueTransaction, season: Season, had_places: Sequence[SeasonEntrant]) -> None:
    """Tell those who have come off the waiting list."""
    placed = (await league_txn.league_store.entrants(season))[: season.settings.places]
    if new := await league_txn.league_store.members(
        entrant.member_id for entrant in placed if entrant not in had_places
    ):
        await league_txn.post_news(season, "a place has come free, so you are in.", new.values())
    await league_txn.post_page(season, NoticeKind.SIGN_UP)


async def place(
    league_txn: LeagueTransaction, season: Season, member: LadderMember, tier: int, author: CommandAuthor
) -> str:
    settings = season.settings
    kind = "tier" if settings.groups is None else "group"
    if season.stage is not SeasonStatus.SIGN_UP:
        raise Refused(f"The {kind}s of {season.name} were fixed when it started.")
    if settings.groups == BY_ENTRIES:
        raise Refused(f"Say first how many groups {season.name} has, with /league set.")
    if tier >= (count := settings.groups or settings.tiers):
        raise Refused(f"The lowest {kind} of {season.name} is {count}.")
    entrant = await entrant_of(league_txn, season, member)
    entrant.tier = tier
    await league_txn.league_store.save_entrant(entrant)
    await league_txn.post_page(season, NoticeKind.SIGN_UP)
    await league_txn.audit(author, what := f"Placed {member.tag} in {kind} {tier + 1} of {season.name}.")
    return what


def proposal(
    season: Season,
    signed_up: Sequence[SeasonEntrant],
    ratings: ServerRatings,
    last_tiers: Mapping[int, int],
    now: int,
) -> list[list[SeasonEntrant]]:
    """The tiers or groups if sign-up closed now, each in seed order."""
    entrants = {e.member_id: e for e in signed_up[: season.settings.places]}
    seeds, settings = _seeded(entrants, ratings, now), season.settings
    placed = {id: entrant.tier for id, entrant in entrants.items() if entrant.tier is not None}
    if settings.groups is None:
        proposed = tiers.propose(seeds, settings.tiers, last_tiers, placed)
    else:
        proposed = groups.draw(seeds, formats.group_count(settings, len(seeds)), placed)
    return [[entrants[id] for id in tier] for tier in proposed]


def _seeded(players: Iterable[int], ratings: ServerRatings, now: int) -> list[int]:
    """Active players by rating, then inactive ones, then the unrated in the order given."""

    def rank(id: int) -> tuple[int, float]:
        career = ratings.ladder.careers.get(id)
        return (2, 0) if career is None else (not career.is_active(now), -career.mean)

    return sorted(players, key=rank)


async def start(
    league_txn: LeagueTransaction, season: Season, ratings: ServerRatings, last_tiers: Mapping[int, int]
) -> None:
    everyone = await league_txn.league_store.entrants(season)
    proposed = proposal(season, everyone, ratings, last_tiers, league_txn.now_micros)
    members = await league_txn.league_store.members(entrant.member_id for entrant in everyone)
    season.closes_at = min(season.closes_at, league_txn.now)
    season.year = as_datetime(league_txn.now_micros).year
    season.stage = SeasonStatus.RUNNING if len(everyone) >= 2 else SeasonStatus.CANCELLED
    await league_txn.post_page(season, NoticeKind.SIGN_UP)
    if season.stage is SeasonStatus.CANCELLED:
        await league_txn.post_news(
            season, "called off, since fewer than two players signed up.", members.values()
        )
        await league_txn.league_store.save_season(season)
        return
    # Seeds run through the whole field, since players of different groups are compared for the knockout.
    seeds = _seeded((e.member_id for e in everyone[: season.settings.places]), ratings, league_txn.now_micros)
    season.settings = formats.for_field(season.settings, len(seeds), len(proposed))
    for tier, entrants in enumerate(proposed):
        for entrant in entrants:
            entrant.tier, entrant.seed = tier, seeds.index(entrant.member_id) + 1
            await league_txn.league_store.save_entrant(entrant)
    if waiting := everyone[season.settings.places :]:
        for entrant in waiting:
            await league_txn.league_store.remove_entrant(entrant)
        await league_txn.post_news(
            season, "no place came free this time.", (members[e.member_id] for e in waiting)
        )
    await league_txn.post_news(
        season, f"under way, with {len(seeds)} players. Each game calls you to its own thread."
    )
    await league_txn.mark_changed(season)


async def set_games_at_once(league_txn: LeagueTransaction, member: LadderMember, at_once: int) -> None:
    """Games that are already open stay open."""
    for season in await league_txn.league_store.seasons(member.id):
        if season.stage in OPEN:
            entrant = await entrant_of(league_txn, season, member)
            entrant.at_once = at_once
            await league_txn.league_store.save_entrant(entrant)
            await league_txn.mark_changed(season)


async def amend(league_txn: LeagueTransaction, before: Season, season: Season, author: CommandAuthor) -> str:
    if season.stage in (SeasonStatus.CANCELLED, SeasonStatus.IMPORTED):
        raise Refused(f"{season.name} was {season.stage}, so it cannot be changed.")
    old, new = before.settings, season.settings
    fixed = {
        f"sign-up closes {_day(season.closes_at)}": season.closes_at != before.closes_at,
        f"{new.places} places": new.places != old.places,
        counted(new.tiers, "tier"): new.tiers != old.tiers,
        counted(new.groups or 0, "group"): new.groups != old.groups,
    }
    if season.stage is not SeasonStatus.SIGN_UP and any(fixed.values()):
        raise Refused(f"{season.name} has started, so its sign-up, places, tiers and groups are fixed.")
    changes = fixed | {
        f"it ends {_day(season.ends_at) if season.ends_at else 'with its last game'}": season.ends_at
        != before.ends_at,
        f"{counted(new.at_once, 'game')} at once": new.at_once != old.at_once,
        counted(new.rounds, "round"): new.rounds != old.rounds,
        f"{counted(new.round_days, 'day')} for each round to come": new.round_days != old.round_days,
        f"this round ends {_day(season.round_ends_at or 0)}": season.round_ends_at != before.round_ends_at,
        f"the best {new.qualifiers} go on to a knockout": new.qualifiers != old.qualifiers,
        "a new channel": season.channel_id != before.channel_id,
    }
    if not any(changes.values()):
        raise Refused("That changes nothing. Give one of the options.")
    check_terms(league_txn, season)
    await _check_stages(league_txn, before, season)
    if season.round_ends_at != before.round_ends_at:
        season.is_round_end_announced = False
    has_moved = season.channel_id != before.channel_id
    if season.ends_at != before.ends_at or (has_moved and season.end_warning is EndWarning.QUEUED):
        season.end_warning = EndWarning.NONE
    if has_moved:
        season.alerted_at = None
        await _bring_stopped_games(league_txn, season)
    what = "; ".join(words for words, changed in changes.items() if changed) + "."
    await league_txn.post_news(season, f"changed by {author.tag}: {what}")
    await admit(league_txn, season, (await league_txn.league_store.entrants(season))[: old.places])
    await league_txn.mark_changed(season)
    await league_txn.audit(author, what := f"Changed {season.name}: {what}")
    return what


async def _check_stages(league_txn: LeagueTransaction, before: Season, season: Season) -> None:
    """What has been paired or drawn stays."""
    old, new = before.settings, season.settings
    paired = len(await league_txn.league_store.swiss_rounds(season))
    is_drawn = any(entrant.knockout_seed for entrant in await league_txn.league_store.entrants(season))
    if is_drawn and (new.rounds, new.qualifiers) != (old.rounds, old.qualifiers):
        raise Refused(f"The knockout of {season.name} has been drawn, so what leads to it is fixed.")
    if new.is_tournament != old.is_tournament:
        raise Refused(f"{season.name} was opened as a league, so it cannot gain a knockout.")
    if new.rounds < paired:
        raise Refused(
            f"{counted(paired, 'round')} have been paired already. To stop sooner, use /league end."
        )
    if season.round_ends_at != before.round_ends_at:
        if not paired or is_drawn or season.stage is not SeasonStatus.RUNNING:
            raise Refused(f"{season.name} has no Swiss round under way.")
        if (season.round_ends_at or 0) <= league_txn.now:
            raise Refused("The round must end in the future.")


async def _bring_stopped_games(league_txn: LeagueTransaction, season: Season) -> None:
    """Games whose posts do not reach their players follow the season to its new channel."""
    for season_game in await league_txn.league_store.season_games(season):
        if (txn := await league_txn.table_if_readable(season_game.table_id)) is None:
            continue
        table = txn.table
        if table.awaited and (table.trouble or any(player.clock_stopped for player in table.players)):
            await lobby.move_to(txn, season.channel_id, None, pings=table.players)


def _day(at: float) -> str:
    return f"{as_datetime(round(at * SECOND)):%Y-%m-%d %H:%M} UTC"
