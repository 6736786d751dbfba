"""Who is who. A player is a Discord account, and a ladder name is an alias that an organiser vouches for."""

import re
from itertools import count

from bot.leagues.files.cells import key_of, tidy
from bot.leagues.office import Author, Desk
from bot.play.lobby import Person
from bot.store import name_tags
from bot.store.leagues.records import Member, Stage
from rules import Refused

MENTION = re.compile(r"<@!?(\d{1,19})>")
_CANDIDATES = 5


async def member_of(desk: Desk, person: Person) -> Member:
    """Made at first sight. Sharing a name with a player on the ladder does not make them that player."""
    assert person.id
    member = await desk.books.member_by_user(person.id)
    wanted = tidy(person.name) or f"Player {person.id}"
    for number in count(1):
        name = wanted if number == 1 else f"{wanted} ({number})"
        holder = await desk.books.member_by_key(key_of(name))
        if holder is None or holder == member:
            break
    if member is None or (member.name, member.username) != (name, person.username):
        member = member or Member(guild_id=desk.guild_id, user_id=person.id, key=key_of(name), name=name)
        member.name, member.username = name, person.username
        await desk.books.save_member(member)
    return member


async def find(desk: Desk, typed: str) -> Member:
    """By ladder name, by mention, or by the name shown."""
    if mention := MENTION.fullmatch(typed.strip()):
        user_id = int(mention[1])
        if user_id < 2**63 and (member := await desk.books.member_by_user(user_id)):
            return member
        raise Refused("That person has no games or sign-ups on this server yet.")
    key = key_of(typed)
    if member := await desk.books.member_by_key(key):
        return member
    near = await desk.books.members_like(key, _CANDIDATES)
    if len(same := [member for member in near if key_of(member.name) == key]) == 1:
        return same[0]
    hint = f" Do you mean {' or '.join(map(label, near))}?" if near else ""
    raise Refused(f"No player on this server is called “{typed}”.{hint}")


def label(member: Member) -> str:
    return member.name if key_of(member.name) == member.key else f"{member.name} ({member.key})"


def _tagged_label(member: Member) -> str:
    return name_tags.of_member(member.id, label(member))


async def merge(desk: Desk, alias: Member, member: Member, author: Author, reason: str) -> str:
    """All the alias's results become the member's, and later imports know both names."""
    if alias.id == member.id:
        raise Refused(f"Those are the same player, {label(member)}.")
    if met := await desk.books.reports_between(alias.id, member.id):
        numbers = ", ".join(str(report.id) for report in met[:10])
        raise Refused(f"They have played each other (results {numbers}). Void those first, if they are one.")
    theirs = {season.id for season in await desk.books.seasons(member.id)}
    seasons = await desk.books.seasons(alias.id)
    for season in seasons:
        if season.id in theirs and season.stage not in (Stage.IMPORTED, Stage.CANCELLED):
            raise Refused(f"Both are entered in {season.name}, so they cannot be one player.")
        if member.user_id and season.stage is Stage.RUNNING:
            raise Refused(f"{alias.name} is playing in {season.name}. Merge them once it has ended.")
    what = f"Merged {_tagged_label(alias)} into {_tagged_label(member)}."
    await desk.books.merge(alias, member)
    await desk.log(author, what, reason)
    return what
