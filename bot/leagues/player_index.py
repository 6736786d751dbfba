"""Which of a server's players a typed name means. It is never a guess between two of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz, process

from bot import workers
from bot.leagues.cache import Cache
from bot.leagues.csv.cells import key_of
from bot.leagues.ladders import decode_members
from bot.leagues.members import MENTION, without_number
from bot.leagues.service import LeagueService
from bot.leagues.store.records import LadderMember
from bot.play import names
from bot.play.keyed_worker import KeyedWorker
from bot.store.name_tags import readable
from rules import Refused
from rules.kernel.words import listed

LONGEST_LABEL = 100
"""What Discord allows a suggestion."""
_JSON_KEPT = 4_000_000
"""Characters, or about 30,000 members."""
_BRIEF_MEMBERS = 1000
"""Indexing more takes over a tenth of a second."""
_SHORTLIST = 200
_NEAREST = 25
_OFFERED = 10


def _exact(name: str) -> str:
    return key_of(readable(name))


class PlayerIndex:
    """Each player has a label: their name, with whatever tells them from the others."""

    def __init__(self, members: Iterable[LadderMember]) -> None:
        spellings: dict[int, list[str]] = defaultdict(list)
        players = []
        for member in members:
            spellings[member.merged_into or member.id] += [member.name, member.key]
            if member.merged_into is None:
                players.append(member)
        holders = Counter(name for known in spellings.values() for name in {*map(_exact, known)})
        self._by_user = {member.user_id: member for member in players}
        self._members: dict[str, LadderMember] = {}
        self._names: dict[str, list[str]] = {}
        self._by_label: dict[str, str] = {}
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        for member in sorted(players, key=lambda member: (member.is_former, _exact(member.name))):
            label = self._label(member, is_shared=holders[_exact(member.name)] > 1)
            known = [*spellings[member.id], without_number(member.name), anyascii(member.name)]
            known += [member.username, f"@{member.username}"] * bool(member.username)
            self._members[label], self._by_label[_exact(label)] = member, label
            self._names[label] = [label, *dict.fromkeys(known)]
            for spelling in {*map(_exact, known)}:
                self._by_spelling[spelling].append(label)
        self._letters = {label: {*map(names.letters, known)} for label, known in self._names.items()}
        self._all_letters = {label: " ".join(letters) for label, letters in self._letters.items()}
        self._shown_letters = {label: names.letters(member.name) for label, member in self._members.items()}

    def _label(self, member: LadderMember, *, is_shared: bool) -> str:
        is_plain = _exact(member.name) == _exact(member.key) and not is_shared
        label = readable(member.name if is_plain else f"{member.name} ({member.key})").strip()
        if not 0 < len(label) <= LONGEST_LABEL or _exact(label) in self._by_label:
            return f"{readable(member.name)[:80]} #{member.id}".strip()
        return label

    def suggest(self, typed: str) -> list[str]:
        """Labels, best first."""
        if not names.plain(typed):  # Such as a name made of emoji.
            return [label for label in self._members if typed.strip() in label]
        return names.suggest(typed, self._shortlist(typed))

    def find(self, typed: str, *, in_full: bool) -> LadderMember:
        """Case, accents and punctuation never matter. Unless `in_full`, part of a name or a typo will do."""
        if mention := MENTION.fullmatch(typed.strip()):
            if member := self._by_user.get(int(mention[1])):
                return member
            raise Refused("That person has no games or sign-ups on this server yet.")
        if label := self._by_label.get(_exact(typed)):
            return self._members[label]
        letters = names.letters(typed)
        found = self._by_spelling.get(_exact(typed)) or [
            label for label, known in self._letters.items() if letters and letters in known
        ]
        near = [] if found else self.suggest(typed)
        if not in_full:
            found = found or near
        if len(found) == 1:
            return self._members[found[0]]
        if found:
            raise Refused(f"“{typed}” could be {_either(found)}. Which player do you mean?")
        alike = process.extract(letters, self._shown_letters, scorer=fuzz.ratio, limit=3, score_cutoff=60)
        near = near or [label for _, _, label in alike if letters]
        hint = f" Do you mean {_either(near)}?" if near else ""
        raise Refused(f"No player on this server is called “{typed}”.{hint}")

    def _shortlist(self, typed: str) -> names.Names:
        """A ladder can have thousands of names, which is too many to compare with care at each keystroke."""
        if len(self._names) <= _SHORTLIST:
            return self._names
        words = names.plain(typed).split()
        nearest = process.extract("".join(words), self._shown_letters, scorer=fuzz.ratio, limit=_NEAREST)
        holding = (label for label, known in self._all_letters.items() if all(w in known for w in words))
        labels = (*(label for _, _, label in nearest), *islice(holding, _SHORTLIST))
        return {label: self._names[label] for label in labels}


def _either(labels: list[str]) -> str:
    return listed([*labels[:_OFFERED], *["someone else"] * (len(labels) > _OFFERED)], "or")


class _IndexedPlayer(NamedTuple):
    version: int
    members: str
    """As JSON."""
    players: PlayerIndex


class PlayerIndexCache:
    """The indexes of the servers that asked most recently. Each is rebuilt when its members change."""

    def __init__(self, league_service: LeagueService) -> None:
        self._league_service = league_service
        self._latest: Cache[int, _IndexedPlayer] = Cache(_JSON_KEPT, lambda indexed: len(indexed.members))
        self._indexing = KeyedWorker("Indexing a server’s names", self._index)
        self.stop = self._indexing.stop

    async def of(self, guild_id: int) -> PlayerIndex:
        return (await self._latest.get(guild_id, partial(self._refreshed, guild_id))).players

    async def for_suggesting(self, guild_id: int, typed: str) -> PlayerIndex:
        """Autocomplete cannot wait while thousands of names are indexed, so it gets the plain matches."""
        known = self._latest.peek(guild_id)
        async with self._league_service.reading(guild_id) as league_txn:
            if known and known.version == (await league_txn.league_store.server()).version:
                return known.players
            if await league_txn.league_store.count_members() > _BRIEF_MEMBERS:
                self._indexing.call(guild_id)
                return PlayerIndex(await league_txn.league_store.members_like(key_of(typed), _NEAREST))
        return await self.of(guild_id)

    async def _index(self, guild_id: int) -> None:
        await self.of(guild_id)

    async def _refreshed(self, guild_id: int, known: _IndexedPlayer | None) -> _IndexedPlayer:
        async with self._league_service.reading(guild_id) as league_txn:
            version = (await league_txn.league_store.server()).version
            if known and known.version == version:
                return known
            is_huge = await league_txn.league_store.count_members() > _BRIEF_MEMBERS
        async with self._league_service.reading(guild_id, at_length=is_huge) as league_txn:
            members = await league_txn.league_store.all_members()
        # A new result changes the version too, and leaves the members as they were.
        if known and known.members == members:
            return known._replace(version=version)
        worker = workers.LONG if is_huge else workers.SUGGESTING
        return _IndexedPlayer(
            version, members, await worker.run(lambda: PlayerIndex(decode_members(members).values()))
        )
