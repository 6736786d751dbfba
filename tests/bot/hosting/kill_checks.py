"""What the kill test holds the bot to. What should be said is worked out from moves, not the outbox."""

import asyncio
import re
import zlib
from collections import Counter, defaultdict
from difflib import unified_diff
from typing import NamedTuple

import rules
from bot.bench.fake_discord import LOBBY
from bot.messages.controls import ControlId
from bot.messages.text import safe
from bot.play.queries import UNSEALED
from bot.store import Database
from tests.bot.hosting.hosts import rows


class Found(NamedTuple):
    secrets: int
    results: int
    seasons: int


class Witness:
    """Remembers what Discord and the players have been told, across all the bot's lives."""

    def __init__(self):
        self.messages = defaultdict(dict)
        """The words that stand, by channel and then by message id."""
        self.nonces = {}
        """The id of the message that each was first used for."""
        self.last_press = None
        self.snapshots = {}
        """Each as it was first seen, by table and move."""
        self.sent_numbers = Counter()
        """By channel and table: the highest prompt number in a control."""
        self.pressed_numbers = Counter()
        """By user and table: the prompt number of their last Confirm."""

    def hear(self, reports, database):
        assert rows(database, "PRAGMA integrity_check") == [("ok",)]
        for table, number, snapshot in rows(database, "SELECT table_id, number, snapshot FROM moves"):
            assert self.snapshots.setdefault((table, number), snapshot) == snapshot, "A move has changed."
        tables = {id: rest for id, *rest in rows(database, "SELECT id, move, status FROM tables")}
        dm_channels = dict(rows(database, "SELECT user_id, channel_id FROM dm_channels"))
        for report in reports:
            match report:
                case "fault", words:
                    raise AssertionError(words)
                case "pressed", table, number, (user, control, _):
                    self.last_press = report[1:]
                    self.pressed_numbers[user, table] = ControlId.parse(control).prompt_number
                case "acknowledged", table, number:
                    assert tables[table][0] >= number, "An acknowledged move is lost."
                case "resigned", table:
                    assert tables[table][1] == "over", "An acknowledged resignation is lost."
                case "again", number, move, status:
                    assert move == number if number else status == "over", "A move was lost, or made twice."
                    self.last_press = None
                case "asked", table, user:
                    sent = self.sent_numbers[dm_channels.get(user), table]
                    assert sent > self.pressed_numbers[user, table], "A secret question never came by DM."
                case "sent", channel, id, nonce, words, controls:
                    self.messages[channel][id], self.nonces[nonce] = words, id
                    self._note_controls(channel, controls)
                case "edited", channel, id, words if id in self.messages[channel]:
                    self.messages[channel][id] = words
                case "deleted", channel, id, _:
                    self.messages[channel].pop(id, None)

    def _note_controls(self, channel, controls):
        for control in filter(None, map(ControlId.parse, controls)):
            key = channel, control.table_id
            self.sent_numbers[key] = max(self.sent_numbers[key], control.prompt_number)

    def check_all(self, database):
        """Once the bot has been left to finish."""
        assert rows(database, "SELECT id FROM outbox UNION ALL SELECT id FROM notices") == []
        dm_channels, secrets = dict(rows(database, "SELECT user_id, channel_id FROM dm_channels")), 0
        for table, moves, snapshots in asyncio.run(_games(database)):
            first_seen = {number: saved for (id, number), saved in self.snapshots.items() if id == table.id}
            for number, saved in first_seen.items():
                assert snapshots[number - 1] == zlib.decompress(saved), "A move has changed."
            news = _lines(event for move in moves for event in move.events if event.is_for(None))
            posted = self._lines_in(table.thread_id)
            amiss = list(unified_diff(news, list(filter(set(news).__contains__, posted)), n=1))
            assert not amiss, f"A public event of game {table.id} was not posted once: {amiss}"
            for player in table.players:
                due = _secret_news(table, player, moves, snapshots)
                sent = iter(self._lines_in(dm_channels.get(player.user_id), rf"game {table.id}\b"))
                assert all(line in sent for line in due), "Secret news did not come by DM, in order."
                secrets += len(due)
        return Found(secrets, *self._check_seasons(database))

    def _lines_in(self, channel, pattern=""):
        texts = self.messages[channel].values()
        lines = [line for words in texts if re.search(pattern, words) for line in words.splitlines()]
        return [line.removeprefix("-# ") for line in lines]

    def _check_seasons(self, database):
        ended = rows(database, "SELECT table_id FROM results ORDER BY table_id")
        assert len(set(ended)) == len(ended), "A game ended twice."
        assert rows(database, "SELECT table_id FROM reports ORDER BY table_id") == ended, "A result is lost."
        games = rows(database, "SELECT id FROM tables WHERE event != '' ORDER BY id")
        fixtures = rows(
            database,
            "SELECT table_id, season_id, min(first, second), max(first, second), leg FROM"
            " (SELECT table_id, season_id, first, second, leg FROM reports WHERE season_id"
            " UNION ALL SELECT table_id, season_id, first, second, leg FROM season_games) ORDER BY table_id",
        )
        assert [fixture[:1] for fixture in fixtures] == games, "A season's game counts for nothing."
        assert len({fixture[1:] for fixture in fixtures}) == len(games), "A fixture was opened twice."
        results = [id for (id,) in rows(database, "SELECT id FROM reports WHERE season_id ORDER BY id")]
        announced = re.findall(r"\(result (\d+)\)", "\n".join(self._lines_in(LOBBY)))
        assert list(map(int, announced)) == results, "A season's result was not announced once."
        return len(results), len(rows(database, "SELECT id FROM seasons"))


async def _games(path):
    database = Database(path)
    await database.open()
    try:
        async with database.reading() as store:
            ids = [id for (id,) in await store._rows("SELECT id FROM tables")]
            games = [(await store.table(id), await store.moves(id), await store.snapshots(id)) for id in ids]
            assert not store.unreadable_parts
            return games
    finally:
        await database.close()


def _lines(events):
    return [line for event in events if event.kind != UNSEALED for line in safe(event.text).splitlines()]


def _secret_news(table, player, moves, snapshots):
    """What others' moves told this player alone, but for any that came with a secret question."""
    game, due = rules.load(table.game), []
    for move, snapshot in zip(moves, snapshots, strict=True):
        own = [event for event in move.events if event.audience and event.is_for(player.seat)]
        if own and move.seat != player.seat:
            prompt = game.prompts(game.loads(snapshot)).get(player.seat)
            due += [] if prompt and prompt.secret else _lines(own)
    return due
