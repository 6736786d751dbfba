"""A model of the community's site: players report games, and admins edit whatever they like."""

import csv
import io
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.bot.leagues.sample import HEADER


@dataclass
class SiteGame:
    id: int
    at: datetime
    winner: str
    loser: str
    side: str
    match: str
    turns: int
    comment: str


def as_csv(header, rows):
    file = io.StringIO()
    csv.writer(file).writerows([header.strip().split(","), *rows])
    return file.getvalue()


class Site:
    def __init__(self, rng, *, has_details):
        self.rng, self.has_details, self._numbers = rng, has_details, count(1)
        self.now = datetime(2024, 1, 1, tzinfo=UTC)
        self.players = [self._name() for _ in range(8)]
        self.starts = {name: (rng.randint(400, 700), rng.randint(400, 700), 9) for name in self.players[:3]}
        self.places = [(rng.choice(["Tier1", "Tier2"]), name) for name in self.players[:6]]
        self.games = []

    def _name(self):
        return f"player {next(self._numbers)}"

    def _span(self, least_days, most_days):
        return timedelta(days=self.rng.uniform(least_days, most_days))

    def report(self):
        rng = self.rng
        self.now += self._span(0.01, 4)
        if rng.random() < 0.15 or len(self.players) < 4:
            self.players.append(self._name())
        side, match = rng.choice(["Free", "Shadow"]), rng.choice(["Rated", "Rated", "Unrated"])
        id, pair = next(self._numbers), rng.sample(self.players, 2)
        self.games.append(SiteGame(id, self.now, *pair, side, match, rng.randint(5, 20), f"{rng.random()}"))

    def meddle(self):
        edits = (self.retime, self.reverse, self.reassign, self.amend, self.delete, self.rename, self.merge)
        self.rng.choice(edits)(self.rng.choice(self.games))

    def retime(self, game):
        game.at = min(game.at + self.rng.choice([self._span(-0.1, 0.1), self._span(-40, 40)]), self.now)
        game.at -= timedelta(microseconds=next(self._numbers))

    def reverse(self, game):
        if self.rng.random() < 0.5:
            game.winner, game.loser = game.loser, game.winner
        if self.rng.random() < 0.7:
            game.side = "Free" if game.side == "Shadow" else "Shadow"

    def reassign(self, game):
        setattr(game, self.rng.choice(["winner", "loser"]), self.rng.choice(self.players))

    def amend(self, game):
        game.match, game.turns = self.rng.choice(["Rated", "Unrated"]), self.rng.randint(5, 20)

    def delete(self, game):
        self.games.remove(game)

    def rename(self, game):
        old, new = game.winner, self._name()
        self.players.append(new)
        if old in self.starts:
            self.starts[new] = self.starts[old]
        self._move(old, new)
        if self.rng.random() < 0.2:
            self.players.append(old)  # A newcomer takes the name.

    def merge(self, game):
        self._move(game.loser, self.rng.choice([name for name in self.players if name != game.loser]))

    def _move(self, old, new):
        self.players.remove(old)
        self.starts.pop(old, None)
        self.places = [(tier, new if name == old else name) for tier, name in self.places]
        for game in self.games:
            game.winner, game.loser = (new if name == old else name for name in (game.winner, game.loser))

    def _row(self, game):
        at = f"{game.at:%Y-%m-%d %H:%M:%S.%f}".rstrip("0").rstrip(".")
        row = [f"{at} UTC", game.winner, game.loser, game.side, "Concession", game.match]
        details = ["", "", "", "", 0, 0, game.turns, 3, "", 1, "", "", 5, game.comment, ""]
        return row + details * self.has_details

    def export(self):
        ratings = "player_name,rating_free,rating_shadow,game_count"
        return {
            "gameReports.csv": as_csv(HEADER, map(self._row, self.games)),
            "players.csv": as_csv(
                "name,display_name,country,is_active", [(n, n.title(), "", "Active") for n in self.players]
            ),
            "playerStatsInits.csv": as_csv(ratings, [(name, *start) for name, start in self.starts.items()]),
            "playerStatsTotals.csv": as_csv(ratings, []),
            "leaguePlayers.csv": as_csv(
                "league,tier,year,player_name", [("GeneralLeague", t, 2024, n) for t, n in self.places]
            ),
        }
