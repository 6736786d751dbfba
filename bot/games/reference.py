"""Finding a rule or a /lookup page, in the games at hand or in any."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import rules
from bot.games import GAMES
from bot.games.rule_search import RuleIndex
from bot.play import names
from rules import Refused
from rules.kernel import Page

_RULE_ID = re.compile(r"\W*([a-z]{2,8})\W{0,3}([0-9]{1,3}(?:\.[0-9]{1,3})?)\W*", re.IGNORECASE)
_LESS_LIKELY = 0.6


class GameInView(NamedTuple):
    """A game that a question may be about, with the asker's view of it if one is being played."""

    game: str
    view: Any = None

    @property
    def left_out(self) -> Collection[str]:
        return GAMES[self.game].left_out(self.view) if self.view else ()

    @property
    def topics(self) -> names.Names:
        left_out = self.left_out
        return {id: known for id, known in GAMES[self.game].topics.items() if id not in left_out}


def with_inner(game: str, view: Any) -> list[GameInView]:
    """The game, after any that is being played inside it, such as a campaign's skirmish."""
    inner = GAMES[game].inner
    playing = inner(view) if inner and view else None
    return [*([GameInView(*playing)] if playing else []), GameInView(game, view)]


def which_has(
    typed: str, choices: Sequence[tuple[GameInView, names.Names]], what: str
) -> tuple[GameInView, str]:
    """The first game that has this very name, or else one like it, and the id that is meant there."""
    exact = (pair for pair in choices if _is_a_name(typed, pair[1]))
    alike = (pair for pair in choices if names.candidates(typed, pair[1]))
    at_hand, known = next(exact, None) or next(alike, choices[0])
    return at_hand, names.resolve(typed, known, what)


def _is_a_name(typed: str, known: names.Names) -> bool:
    wanted = names.plain(typed)
    return typed in known or any(names.plain(name) == wanted for own in known.values() for name in own)


def look_up(typed: str, at_hand: Sequence[GameInView]) -> tuple[Page, str]:
    """The page, and the title of the game that it is from."""
    choices = [(one, one.topics) for one in at_hand]
    found, topic = which_has(typed, choices, "card, character or region")
    return GAMES[found.game].page(topic, found.view), rules.load(found.game).title


def rule_texts(game_ids: Sequence[str]) -> dict[str, str]:
    return {id: text for game in game_ids for id, text in GAMES[game].rulebook.items()}


@cache
def _index(game_ids: tuple[str, ...]) -> RuleIndex:
    return RuleIndex(rule_texts(game_ids))


def find_rules(query: str, game_ids: Sequence[str], left_out: Collection[str] = ()) -> list[Page]:
    """An id finds its rule in any game. Words are looked for in these games, and then in the rest."""
    everywhere = rule_texts(list(GAMES))
    found = _by_id(query, everywhere)
    if found is None:
        found = by_words(query, game_ids, left_out)
    if not found:
        raise Refused(f"No rule has the id or the words “{query}”. Try other words, or /lookup for a card.")
    return [Page(id, f"{id} · {_title_of_game(id)}", everywhere[id]) for id in found]


def by_words(query: str, game_ids: Sequence[str], left_out: Collection[str] = ()) -> list[str]:
    """The best answer first. Of several games, the first is the likeliest to be meant."""
    scores = {id: score for id, score in _index(tuple(GAMES)).scores(query).items() if id not in left_out}
    likeliest, at_hand = rule_texts(game_ids[:1]), rule_texts(game_ids)
    found = [id for id in scores if id in at_hand] or list(scores)
    return sorted(found, key=lambda id: -scores[id] * (1 if id in likeliest else _LESS_LIKELY))


def is_rule_id(query: str) -> bool:
    return _by_id(query, rule_texts(list(GAMES))) is not None


def _by_id(query: str, texts: dict[str, str]) -> list[str] | None:
    """The rule, or all of a section such as SK-5. None if the query is not written as an id."""
    match = _RULE_ID.fullmatch(query)
    if match is None or not any(id.startswith(f"{match[1].upper()}-") for id in texts):
        return None
    wanted = f"{match[1].upper()}-{match[2]}"
    return [id for id in texts if id == wanted or id.startswith(f"{wanted}.")]


def _title_of_game(rule_id: str) -> str:
    # A campaign's rulebook includes that of the game played inside it, so the shorter book is the rule's own.
    books = {game: entry.rulebook for game, entry in GAMES.items() if rule_id in entry.rulebook}
    return rules.load(min(books, key=lambda game: len(books[game]))).title
