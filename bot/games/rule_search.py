"""Ranks rules by how well they answer a question in plain words, with SQLite's FTS5."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.play.names import plain

_MOST_WORDS = 24
_LONGEST_SYNONYM = 4
_SHORTEST_MISSPELT = 5
_HEADING_WEIGHT = 1.5
_SYNONYM_WEIGHT = 0.9
_PAIR_WEIGHT = 0.3


class SearchVocabulary(msgspec.Struct):
    """The contents of data/rule-search.toml, which explains each part."""

    ignored: str
    footnotes: dict[str, str]
    synonyms: dict[str, str]
    headings: dict[str, str]


WORDS = msgspec.toml.decode(
    files("bot.games").joinpath("data/rule-search.toml").read_bytes(), type=SearchVocabulary
)
_IGNORED = frozenset(WORDS.ignored.split())
_SYNONYMS = {
    plain(said): [plain(meant) for meant in written.split(",")]
    for spoken, written in WORDS.synonyms.items()
    for said in spoken.split(",")
}


class RuleIndex:
    """Headings and texts are indexed apart, since BM25 would count a long text against its heading."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        texts = {id: plain(f"{id} {text}") for id, text in rules.items()}
        headings = {id: plain(WORDS.headings[id]) for id in rules if id in WORDS.headings}
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        for table, rows in (("texts", texts), ("headings", headings)):
            self._connection.execute(
                f"CREATE VIRTUAL TABLE {table} USING fts5(id UNINDEXED, words, tokenize = porter)"
            )
            self._connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows.items())
        self._vocabulary = sorted({word for text in texts.values() for word in text.split()} - _IGNORED)

    def scores(self, question: str) -> dict[str, float]:
        """Each rule that has any of the question's terms. The higher its score, the better it answers."""
        words = plain(question).split()[:_MOST_WORDS]
        terms = list(dict.fromkeys(_terms(words))) or words[:1]
        totals: dict[str, float] = {}
        terms_found = Counter[str]()
        for term in terms:
            for id, score in self._term_scores(term).items():
                totals[id] = totals.get(id, 0) + score
                terms_found[id] += 1
        pairs = [" ".join(pair) for pair in pairwise(words) if not _IGNORED.issuperset(pair)]
        # A rule gains for having words in the question's order, and most for having the whole question.
        for phrase, weight in {**dict.fromkeys(pairs, _PAIR_WEIGHT), " ".join(words): 1}.items():
            for id, score in self._matches(phrase).items():
                if id in totals:
                    totals[id] += weight * score
        return {id: total * terms_found[id] / len(terms) for id, total in totals.items()}

    def _term_scores(self, term: str) -> dict[str, float]:
        """A rule scores for the term or its best synonym. An unknown word may be cut short or misspelt."""
        scores = self._matches(term)
        for synonym in _SYNONYMS.get(term) or _SYNONYMS.get(term.removesuffix("s"), []):
            for id, score in self._matches(synonym).items():
                scores[id] = max(scores.get(id, 0), _SYNONYM_WEIGHT * score)
        if scores:
            return scores
        meant = min((word for word in self._vocabulary if word.startswith(term)), key=len, default=None)
        if meant is None and len(term) >= _SHORTEST_MISSPELT:
            near = process.extractOne(term, self._vocabulary, scorer=OSA.distance, score_cutoff=1)
            meant = near[0] if near else None
        return self._matches(meant) if meant else {}

    def _matches(self, phrase: str) -> dict[str, float]:
        """The phrase is plain words, so in quotes nothing in it is read as FTS5's syntax."""
        scores: dict[str, float] = {}
        for table, weight in (("texts", 1), ("headings", _HEADING_WEIGHT)):
            sql = f"SELECT id, -bm25({table}) FROM {table} WHERE {table} MATCH ?"
            for id, score in self._connection.execute(sql, [f'"{phrase}"']):
                scores[id] = scores.get(id, 0) + weight * score
        return scores


def _terms(words: Sequence[str]) -> Iterator[str]:
    """The words that matter. Several that have a synonym together, such as "run away", are one term."""
    while words:
        lengths = range(min(_LONGEST_SYNONYM, len(words)), 1, -1)
        length = next((n for n in lengths if " ".join(words[:n]) in _SYNONYMS), 1)
        term, words = " ".join(words[:length]), words[length:]
        if term not in _IGNORED:
            yield term
