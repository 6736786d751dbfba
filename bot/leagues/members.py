"""Who is who. A player is a Discord account, and a ladder name is an alias that an organiser vouches for."""

import re

from bot.leagues.csv.cells import key_of, tidy
from bot.leagues.results import repeat_warning
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store import LeagueStore
from bot.leagues.store.records import LadderMember, SeasonStatus
from bot.play.lobby import DiscordPerson
from bot.store import Transaction, name_tags
from bot.store.name_changes import NameChangeStore
from rules import Refused

MENTION = re.compile(r"<@!?(\d{1,19})>")
_NUMBER = re.compile(r" \([0-9]+\)$")


async def member_of(league_txn: LeagueTransaction, person: DiscordPerson) -> LadderMember:
    """The person's member row, created if need be. A namesake on the ladder is not taken to be them."""
    assert person.id
    member = await league_txn.league_store.member_by_user(person.id)
    if member is None:
        name = await _free_name(league_txn, person, None)
        member = LadderMember(
            guild_id=league_txn.guild_id,
            user_id=person.id,
            key=key_of(name),
            name=name,
            username=person.username,
        )
        await league_txn.league_store.save_member(member)
    return member


async def rename(league_txn: LeagueTransaction, member: LadderMember, person: DiscordPerson) -> None:
    if not goes_by(person, member.name):
        member.name = await _free_name(league_txn, person, member)
    member.username = person.username
    await league_txn.league_store.save_member(member)


def _wanted_name(person: DiscordPerson) -> str:
    return tidy(name_tags.readable(person.name)) or person.username or "Player"


async def _free_name(
    league_txn: LeagueTransaction, person: DiscordPerson, member: LadderMember | None
) -> str:
    """The person's name, with a number such as "Ann (2)" if another player has it."""
    name = wanted = _wanted_name(person)
    number = 1
    while await league_txn.league_store.is_name_taken(key_of(name), name, by_other_than=member):
        number += 1
        name = f"{wanted} ({number})"
    return name


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def goes_by(person: DiscordPerson, stored_name: str) -> bool:
    return stored_name == person.name or _wanted_name(person) in (stored_name, without_number(stored_name))


async def written_names(store: Transaction, guild_id: int, user_id: int) -> list[str]:
    """Every way in which a server's log and notices may have written this person's name."""
    league_store = LeagueStore(store, guild_id)
    names = {name for name, _ in await NameChangeStore(store).names_in_use(guild_id, user_id)}
    member = await league_store.member_by_user(user_id)
    # A name in a game need not be unique, and on the ladder it may be someone else's.
    names = {
        name
        for name in names
        if not await league_store.is_name_taken(key_of(name), name, by_other_than=member)
    }
    for row in [member, *await league_store.aliases(member)] if member else ():
        names |= {row.name, label(row)}
    return sorted(filter(None, names))


def label(member: LadderMember) -> str:
    return member.name if key_of(member.name) == member.key else f"{member.name} ({member.key})"


def _tagged_label(member: LadderMember) -> str:
    return name_tags.of_member(member.id, label(member))


async def merge(
    league_txn: LeagueTransaction,
    alias: LadderMember,
    member: LadderMember,
    author: CommandAuthor,
    reason: str,
) -> str:
    """All the alias's results become the member's, and later imports know both names."""
    if alias.id == member.id:
        raise Refused(f"Those are the same player, {label(member)}.")
    if met := await league_txn.league_store.reports_between(alias.id, member.id):
        numbers = ", ".join(str(report.id) for report in met[:10])
        raise Refused(f"They have played each other (results {numbers}). Void those first, if they are one.")
    theirs = {season.id for season in await league_txn.league_store.seasons(member.id)}
    seasons = await league_txn.league_store.seasons(alias.id)
    for season in seasons:
        if season.id in theirs and season.stage not in (SeasonStatus.IMPORTED, SeasonStatus.CANCELLED):
            raise Refused(f"Both are entered in {season.name}, so they cannot be one player.")
        if member.user_id and season.stage is SeasonStatus.RUNNING:
            raise Refused(f"{alias.name} is playing in {season.name}. Merge them once it has ended.")
    # The alias's account will lead to no player, so the result of such a game would go to a new one.
    for table in await league_txn.store.tables_of(alias.user_id) if alias.user_id and member.user_id else ():
        if table.guild_id == league_txn.guild_id and table.rated:
            raise Refused(f"{alias.name} is playing rated game {table.id}. Merge them once it has ended.")
    what = f"Merged {_tagged_label(alias)} into {_tagged_label(member)}."
    await league_txn.league_store.merge(alias, member)
    await league_txn.audit(author, what, reason)
    return what + repeat_warning(await league_txn.league_store.imported_repeats(member))
