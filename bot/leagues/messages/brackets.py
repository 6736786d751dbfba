"""A knockout's bracket, a page at a time, in text and as a picture."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.leagues import pictures
from bot.leagues.messages.controls import halves, name, picture_name
from bot.leagues.progress import SeasonProgress
from bot.leagues.store.records import SeasonSettings
from bot.render import Picture
from rules.league.knockout import Bracket, KnockoutMatch

_MATCHES = 8
_UPPER_ROUNDS_SHOWN, _LOWER_ROUNDS_SHOWN = 4, 6


class BracketPage(NamedTuple):
    bands: tuple[range, ...]
    """Each the rounds, from 0, that are drawn side by side."""
    start: int = 0
    """The first match shown, where a round has too many for one page."""

    def matches(self, bracket: Bracket, round: int) -> list[KnockoutMatch]:
        return bracket.rounds[round][self.start : self.start + _MATCHES]

    def all_matches(self, bracket: Bracket) -> list[KnockoutMatch]:
        return [match for band in self.bands for round in band for match in self.matches(bracket, round)]


def _parts(bracket: Bracket) -> list[list[BracketPage]]:
    """The pages of the upper bracket, and those of any lower one. The last rounds of each share a page."""
    rounds, upper = bracket.rounds, len(bracket.upper)
    finals = upper + len(bracket.lower)

    def cut(band: range) -> list[BracketPage]:
        return [BracketPage((band,), start) for start in range(0, len(rounds[band[0]]), _MATCHES)]

    shared = max(0, upper - _UPPER_ROUNDS_SHOWN)
    first = [page for round in range(shared) for page in cut(range(round, round + 1))]
    first.append(BracketPage((range(shared, upper),)))
    if not bracket.finals:
        return [first]
    # A lower bracket's rounds come in twos, with as many matches in each.
    twos = [range(round, round + 2) for round in range(upper, finals, 2)]
    shared = max(0, len(twos) - _LOWER_ROUNDS_SHOWN // 2)
    second = [page for band in twos[:shared] for page in cut(band)]
    return [first, [*second, BracketPage((*twos[shared:], range(finals, len(rounds))))]]


def pages_of(bracket: Bracket | None) -> list[BracketPage]:
    return [page for part in _parts(bracket) for page in part] if bracket else []


def _busiest(bracket: Bracket, pages: Sequence[BracketPage], member_id: int | None = None) -> BracketPage:
    """The page with the player's next match, or else the earliest undecided one, or else the last."""
    undecided = [
        (member_id is None or member_id not in match.players, number)
        for number, page in enumerate(pages)
        for match in page.all_matches(bracket)
        if not match.is_decided
    ]
    return pages[min(undecided)[1] if undecided else -1]


def first_page(bracket: Bracket, member_id: int | None) -> BracketPage:
    return _busiest(bracket, pages_of(bracket), member_id)


def present_pages(bracket: Bracket) -> list[BracketPage]:
    """Where play stands in the upper bracket, and in any lower one."""
    return [_busiest(bracket, part) for part in _parts(bracket)]


def rules_of(settings: SeasonSettings) -> str:
    return "Best of three." + " A player is out after losing two matches." * settings.is_double_elimination


def page_content(progress: SeasonProgress, page: BracketPage) -> tuple[list[str], partial[Picture]]:
    bracket = progress.bracket
    assert bracket
    lines, bands = [], []
    for band in page.bands:
        columns = []
        for round in band:
            title, matches = bracket.round_name(round + 1).capitalize(), page.matches(bracket, round)
            title += "s" * title.endswith("-final")
            columns.append(pictures.BracketColumn(title, [_sides(progress, match) for match in matches]))
            if known := [_match_line(progress, match) for match in matches if any(match.players)]:
                lines += [f"**{title}**", *known]
        bands.append(columns)
    is_lower = page.bands[0][0] >= len(bracket.upper)
    part = "Lower bracket" if is_lower else "Upper bracket" if bracket.finals else "Knockout"
    if is_lower and page.bands[-1].stop == len(bracket.rounds):
        part = "Lower bracket and final" if bracket.lower else "Final"
    if (count := len(bracket.rounds[page.bands[0][0]])) > _MATCHES:
        part += f" · matches {page.start + 1} to {page.start + _MATCHES} of {count}"
    heading = pictures.PictureHeading(
        progress.season.name, f"{part} · best of three", "The bracket. The text above gives every match."
    )
    return lines, partial(
        pictures.bracket, "lower-bracket.jpg" if is_lower else "bracket.jpg", heading, bands
    )


def _sides(progress: SeasonProgress, match: KnockoutMatch) -> list[pictures.BracketEntrant]:
    return [
        pictures.BracketEntrant("", "Bye" if match.is_decided else "", "", has_lost=True)
        if player is None
        else pictures.BracketEntrant(
            str(progress.entrants[player].knockout_seed or progress.entrants[player].seed),
            picture_name(progress.members[player]),
            halves(match.score(player)) if match.games else "",
            has_won=match.winner == player,
            has_lost=match.is_lost_by(player),
        )
        for player in match.players
    ]


def _match_line(progress: SeasonProgress, match: KnockoutMatch) -> str:
    players = [player for player in match.players if player is not None]
    names = [
        ("**{}**" if player == match.winner else "{}").format(name(progress.name(player)))
        for player in players
    ]
    if len(players) == 1:
        return f"{names[0]} {'has a bye' if match.winner else 'awaits an opponent'}"
    score = "–".join(halves(match.score(player)) for player in players) if match.games else "v"
    gone = [name(progress.name(p)) for p in players if p != match.winner and progress.entrants[p].withdrawn]
    notes = [f"{player} withdrew" for player in gone] + ["both are out"] * all(map(match.is_lost_by, players))
    return f"{names[0]} {score} {names[1]}" + f" ({', '.join(notes)})" * bool(notes)
