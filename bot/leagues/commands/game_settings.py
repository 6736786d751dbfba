"""A game's options as a season uses them: which it can offer, and what follows from those chosen."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any

from msgspec import structs

import rules
from bot import games
from bot.games.entry import GameRequest, Setting, Terms
from bot.leagues.csv import reports
from bot.leagues.store.records import SeasonSettings
from rules import Refused

BID = "bid"
_MATCH = "A match of two games with the sides swapped, which counts as one result."


def terms_of(game: str, chosen: Mapping[str, Any]) -> Terms:
    """Raises Refused for options that clash, or that a season cannot use."""
    terms = games.GAMES[game].terms(GameRequest(settings=chosen))
    if not _suits_a_season(terms):
        raise Refused("A season’s games are for two players, and are not for practice.")
    rules.load(game).check_options(terms.options)
    return terms


def _suits_a_season(terms: Terms) -> bool:
    return len(terms.seats) == 2 and not terms.practice


def offered(game: str) -> list[Setting]:
    return [each for each in games.GAMES[game].settings if each.in_seasons and _is_of_use(game, each)]


def _is_of_use(game: str, setting: Setting) -> bool:
    """Whether some value of it changes the game, and leaves it fit for a season."""
    if setting.choices or setting.kind is bool:
        values: list[Any] = list(setting.choices) or [True]
    elif setting.kind is int and setting.span:
        values = list(setting.span)
    else:
        values = [1 if setting.kind is int else "any"]
    entry = games.GAMES[game]
    for value in values:
        try:
            terms = entry.terms(GameRequest(settings={setting.name: value}))
        except Refused:
            return True  # It may only need another option beside it.
        if _suits_a_season(terms) and terms != entry.terms(GameRequest()):
            return True
    return False


def with_change(game: str, chosen: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """Set one option, or with None clear it. As few of the others as can be give way to it."""
    others = [other for other in chosen if other != name]
    changed = {} if value is None else {name: value}
    for count in range(len(others), -1, -1):
        for kept in combinations(others, count):
            tried = {other: chosen[other] for other in kept} | changed
            with suppress(Refused):
                terms_of(game, tried)
                return tried
    # Nothing helps, so saving this is refused, with the game's own reason.
    return {**chosen, **changed}


def applied(settings: SeasonSettings, game: str, chosen: Mapping[str, Any]) -> SeasonSettings:
    """The season's settings with these options for its games."""
    own = {setting.name: setting for setting in offered(game)}
    for name, value in chosen.items():
        if name not in own:
            raise Refused(f"{rules.load(game).title} has no “{name}”. Leave it out, and see the panel.")
        if own[name].choices and value not in own[name].choices:
            raise Refused(f"“{name}” is one of: {', '.join(own[name].choices.values())}.")
    terms = terms_of(game, chosen)
    if terms.match and settings.rated:
        raise Refused(
            "Ratings are by side, and a match is played on both. So a rated season cannot have them."
        )
    bidding = [f"Sides are settled by bidding {terms.auction.currency}."] if terms.auction else []
    return structs.replace(
        settings,
        game_settings=dict(chosen),
        game_terms=(*terms.public, *bidding, *[_MATCH] * terms.match),
        sides_are_bid=terms.auction is not None,
        plays_matches=terms.match,
        league=settings.league and reports.league_for(chosen),
    )


def for_decider(game: str, settings: SeasonSettings) -> Mapping[str, Any]:
    """If the game has bidding, that takes the place of any handicap."""
    if settings.sides_are_bid or not any(setting.name == BID for setting in games.GAMES[game].settings):
        return settings.game_settings
    return with_change(game, settings.game_settings, BID, True)
