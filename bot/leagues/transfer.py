"""Importing and exporting a server's War of the Ring ladder. The long work is done off the event loop."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

import msgspec
from msgspec import structs

from bot.leagues import matching
from bot.leagues.files import archive as files
from bot.leagues.files.archive import TIERS, Archive, Person, Place
from bot.leagues.files.reports import GAME, Reported
from bot.leagues.files.sheets import INITS, REPORTS, TOTALS, YEARS
from bot.leagues.ladders import decode_members, joined_starts, read_ladder, recompute
from bot.leagues.office import Author, Desk, Office
from bot.store.leagues.records import Charter, Details, Entrant, Member, Report, Season, Stage
from rules import Refused
from rules.league.ratings import Start
from rules.league.results import SECOND, UNPLAYED, Played
from rules.league.standings import thresholds

_EXAMPLES = 5


@dataclass
class Holdings:
    """All that a server has of the ladder, at one version."""

    version: int
    members: dict[int, Member]
    games: list[tuple[Played, Details]]
    starts: dict[int, Start]
    tiers: dict[tuple[str, int, int], int]
    """By league, year and member."""


@dataclass
class Plan:
    """What an import would change. Members are named by key, since new ones have no id yet."""

    version: int
    new_members: dict[str, Person] = field(default_factory=dict)
    changed_members: list[Member] = field(default_factory=list)
    reports: list[Reported] = field(default_factory=list)
    starts: dict[str, Start] = field(default_factory=dict)
    tiers: dict[Place, int] = field(default_factory=dict)
    known_reports: int = 0
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def changes(self) -> str:
        """Empty if there are none."""
        counts = {
            "new result": self.reports,
            "new player": self.new_members,
            "updated player": self.changed_members,
            "starting rating": self.starts,
            "league place": self.tiers,
        }
        return ", ".join(f"{len(new):,} {what}{'s' * (len(new) > 1)}" for what, new in counts.items() if new)


async def _holdings(office: Office, guild_id: int) -> Holdings:
    reading = await read_ladder(office, guild_id, GAME, in_full=True)
    async with office.desk(guild_id) as desk:
        books, tiers = desk.books, {}
        # The files allow one tier a year: an imported one if there is one, and otherwise the latest.
        for season in sorted(await books.seasons(), key=lambda s: (s.stage is Stage.IMPORTED, s.id)):
            if season.charter.league and season.stage not in (Stage.SIGN_UP, Stage.CANCELLED):
                for entrant in await books.entrants(season):
                    if not entrant.voided:
                        tiers[season.charter.league, season.year, entrant.member_id] = entrant.tier or 0

    def decoded() -> Holdings:
        members, kind = decode_members(reading.members), list[tuple[Played, Details]]
        games = [game for part in reading.games for game in msgspec.json.decode(part, type=kind)]
        known = {place: tier for place, tier in tiers.items() if place[2] in members}
        return Holdings(reading.version, members, games, reading.starts, known)

    return await asyncio.to_thread(decoded)


async def export(office: Office, guild_id: int) -> tuple[dict[str, str], int]:
    """The six files, and how many draws were left out because the files have no way to say one."""
    held = await _holdings(office, guild_id)
    return await asyncio.to_thread(_export, held, round(office.hall.clock() * SECOND))


def _export(held: Holdings, now: int) -> tuple[dict[str, str], int]:
    keys, draws = {id: member.key for id, member in held.members.items()}, 0
    archive = Archive(
        people={m.key: Person(m.name, m.country) for m in held.members.values() if m.merged_into is None},
        inits={keys[id]: start for id, start in joined_starts(held.starts, held.members).items()},
        tiers={Place(*key[:2], keys[key[2]]): tier for key, tier in held.tiers.items() if tier < len(TIERS)},
    )
    for game, details in sorted(held.games, key=lambda pair: (pair[0].at, pair[0].id)):
        if game.ending in UNPLAYED:
            continue
        if game.winner is None:
            draws += 1
        else:
            names = keys[game.players[0]], keys[game.players[1]]
            archive.reports.append(Reported(game.at, names, game.winner, game.ending, game.rated, details))
    return files.write(archive, now), draws


async def preview(office: Office, guild_id: int, archive: Archive) -> Plan:
    if archive.errors:
        return Plan(0, errors=archive.errors, notes=archive.notes)
    return await asyncio.to_thread(_plan, archive, await _holdings(office, guild_id))


async def carry_out(office: Office, guild_id: int, archive: Archive, author: Author, source: str) -> Plan:
    """All or nothing. The plan is made again if the ladder changes while it is being made."""
    while True:
        plan = await preview(office, guild_id, archive)
        if plan.errors:
            raise Refused(f"Nothing was imported. {plan.errors[0]}")
        async with office.desk(guild_id) as desk:
            if (await desk.books.server()).version == plan.version:
                if plan.changes:
                    await _apply(desk, plan)
                    await desk.log(author, f"Imported {source}: {plan.changes}.")
                return plan


def _plan(archive: Archive, held: Holdings) -> Plan:
    plan, members = Plan(held.version, notes=list(archive.notes)), dict(held.members)
    by_key = {member.key: member for member in members.values()}
    listed = {*archive.people, *archive.inits, *(place.player for place in archive.tiers)}
    for key in sorted(listed.union(name for report in archive.reports for name in report.names)):
        person, member = archive.people.get(key), by_key.get(key)
        if member is None:
            plan.new_members[key] = person or Person(archive.spellings[key])
            member = Member(id=-len(plan.new_members), guild_id=0, key=key, name=key)
            members[member.id] = by_key[key] = member
        elif person and member.merged_into is None:
            name = member.name if member.user_id else person.name
            updated = structs.replace(member, name=name, country=person.country or member.country)
            if updated != member:
                plan.changed_members.append(updated)
    ids = {key: member.merged_into or member.id for key, member in by_key.items()}

    _plan_reports(plan, archive.reports, held, ids)
    joined = joined_starts(held.starts, members)
    for key, start in archive.inits.items():
        if start not in (held.starts.get(by_key[key].id), joined.get(by_key[key].id)):
            plan.starts[key] = start
    for place, tier in archive.tiers.items():
        known = held.tiers.get((place.league, place.year, ids[place.player]))
        if known is None or (known != tier and by_key[place.player].merged_into is None):
            plan.tiers[place] = tier
    # An alias gives way to the name that it was merged into.
    by_member = {
        (place.league, place.year, ids[place.player]): place
        for place in sorted(plan.tiers, key=lambda place: by_key[place.player].merged_into is None)
        if by_key[place.player].merged_into is None
        or place._replace(player=members[ids[place.player]].key) not in archive.tiers
    }
    plan.tiers = {place: plan.tiers[place] for place in by_member.values()}

    arriving = {name for report in plan.reports for name in report.names}
    plan.new_members = {key: new for key, new in plan.new_members.items() if key in listed or key in arriving}
    if linked := sorted(key for key in arriving if members[ids[key]].user_id):
        plan.notes.append(f"These names are Discord players here, and get the results: {_some(linked)}.")
    if TOTALS in archive.kinds:
        starts = held.starts | {by_key[key].id: start for key, start in plan.starts.items()}
        plan.notes.append(_check_totals(archive, plan, held, ids, starts, members))
    if YEARS in archive.kinds:
        plan.notes.append(_check_years(archive))
    return plan


def _plan_reports(plan: Plan, rows: Sequence[Reported], held: Holdings, ids: dict[str, int]) -> None:
    games, arriving = [game for game, _ in held.games], _as_played(rows, ids, 0)
    recorded = matching.recorded(arriving, games)
    former = {id for id, member in held.members.items() if member.is_former}
    nameless = matching.nameless(arriving, games, former)
    differing, by_date = [], []
    for row, new in zip(rows, arriving, strict=True):
        if known := recorded.get(new.id):
            plan.known_reports += 1
            if (known.winner, known.rated, known.players) != (new.winner, new.rated, new.players):
                differing.append(str(row.line))
            if not matching.is_same_time(known.at, new.at):
                by_date.append(str(row.line))
        elif new.id in nameless:
            plan.known_reports += 1
        elif new.players[0] == new.players[1]:
            plan.errors.append(f"{REPORTS}, line {row.line}: {' and '.join(row.names)} are one player here.")
        else:
            plan.reports.append(row)
    if differing:
        plan.notes.append(
            f"{REPORTS} differs from the results recorded here, which stand (lines {_some(differing)}). "
            "Change one with /results correct."
        )
    if by_date:
        plan.notes.append(
            f"{REPORTS} has rows that I took for results recorded here by their date alone "
            f"(lines {_some(by_date)}). If one is another game, add it with /results add."
        )


def _as_played(rows: Sequence[Reported], ids: dict[str, int], first_id: int) -> list[Played]:
    return [
        Played(id, row.at, (ids[row.names[0]], ids[row.names[1]]), row.winner, rated=row.rated)
        for id, row in enumerate(rows, first_id)
    ]


def _check_totals(
    archive: Archive,
    plan: Plan,
    held: Holdings,
    ids: dict[str, int],
    starts: dict[int, Start],
    members: dict[int, Member],
) -> str:
    games = [game for game, _ in held.games]
    games += _as_played(plan.reports, ids, max(map(attrgetter("id"), games), default=0) + 1)
    careers = recompute(games, starts, members).careers

    def differences() -> Iterator[str]:
        for key, theirs in archive.totals.items():
            career = careers.get(ids.get(key, 0))
            ours = Start((career.ratings[0], career.ratings[1]), career.games) if career else Start()
            if ours != theirs:
                yield f"{key} has {_figures(theirs)} there and {_figures(ours)} here"

    if wrong := list(differences()):
        return (
            f"{TOTALS} is only compared, and {len(wrong)} of its {len(archive.totals)} players differ from "
            f"what the results give: {_some(wrong)}. To start from its figures, import it as {INITS}."
        )
    return f"The results reproduce {TOTALS} for all its {len(archive.totals)} players."


def _figures(start: Start) -> str:
    return f"{start.ratings[0]}/{start.ratings[1]} in {start.games} games"


def _check_years(archive: Archive) -> str:
    if REPORTS not in archive.kinds:
        return f"{YEARS} is worked out from results, so it changes nothing."
    counted = archive.counted_years()
    wrong = [f"{k[0]} in {k[1]}" for k, counts in archive.years.items() if counts != counted.get(k, (0,) * 4)]
    return (
        f"{YEARS} differs from {REPORTS} for {_some(wrong)}." if wrong else f"{YEARS} agrees with {REPORTS}."
    )


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - _EXAMPLES} more" if len(items) > _EXAMPLES else ""
    return ", ".join(items[:_EXAMPLES]) + more


async def _apply(desk: Desk, plan: Plan) -> None:
    books, guild_id = desk.books, desk.guild_id
    await books.add_members(
        Member(guild_id=guild_id, key=key, name=person.name, country=person.country)
        for key, person in plan.new_members.items()
    )
    await books.update_members(plan.changed_members)
    by_key = {member.key: member for member in decode_members(await books.all_members()).values()}
    ids = {key: member.merged_into or member.id for key, member in by_key.items()}
    await books.save_starts(GAME, {by_key[key].id: start for key, start in plan.starts.items()})
    await books.add_reports(
        Report(
            guild_id=guild_id,
            game=GAME,
            at=row.at,
            first=ids[row.names[0]],
            second=ids[row.names[1]],
            winner=row.winner,
            ending=row.ending,
            rated=row.rated,
            details=row.details,
        )
        for row in plan.reports
    )
    leagues: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for place, tier in sorted(plan.tiers.items()):
        leagues[place.league, place.year].append((ids[place.player], tier))
    for (league, year), placed in leagues.items():
        await _enter(desk, league, year, placed)


async def _enter(desk: Desk, league: str, year: int, placed: Iterable[tuple[int, int]]) -> None:
    imported = (season for season in await desk.books.seasons() if season.stage is Stage.IMPORTED)
    season = next((s for s in imported if (s.charter.league, s.year) == (league, year)), None) or Season(
        guild_id=desk.guild_id,
        game=GAME,
        name=f"{league.removesuffix('League')} League {year}",
        year=year,
        stage=Stage.IMPORTED,
        charter=Charter(league=league, projection=thresholds(league, year), rated=True),
    )
    await desk.books.save_season(season)
    entrants = {entrant.member_id: entrant for entrant in await desk.books.entrants(season)}
    for member_id, tier in placed:
        entrant = entrants.get(member_id) or Entrant(season_id=season.id, member_id=member_id)
        entrant.tier = tier
        await desk.books.save_entrant(entrant)
