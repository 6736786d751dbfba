"""What War of the Ring asks of its players: presses, messages, pings and hand-offs.

People make the computer player's moves, through the real panel. All the figures are counts.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import fmean, median
from unittest.mock import patch

from bot.bench.fake_discord import BOT, FakeUser, Json
from bot.bench.players import RandomPlayers, controls
from bot.bench.press_search import make_move
from bot.bench.process import Figures
from bot.bench.simulation import COMPUTER, WITH_ORDERS, WITH_PRESETS, WITH_QUEUE, SimulatedGames
from bot.messages.controls import ControlId, ControlKind
from bot.play import dice
from bot.play.computer import think
from bot.play.drafts.preview import DraftPreview
from bot.render import frames
from rules.wotr.components.pieces import SIDES

MOST_TURNS = 40
_PERSON, _OTHER_PERSON = 70, 71

ORDERS = {
    "no_orders": ("", "no orders"),
    "presets": (WITH_PRESETS, "the presets alone"),
    "presets_and_queue": (WITH_PRESETS + WITH_QUEUE, "the presets, and a queued action or pass"),
    "all_orders": (WITH_PRESETS + WITH_ORDERS, "those, and battle plans and the other orders too"),
}
KINDS = {
    "one_army": "moving one Army",
    "two_army": "moving two Armies",
    "attack": "declaring an attack",
    "recruit": "recruiting",
    "diplomacy": "diplomacy",
    "card": "playing an Event",
    "fellowship": "moving the Fellowship",
    "other": "any other action",
}


@dataclass
class _CountedAction:
    kind: str
    presses: int


@dataclass
class _TableCounts:
    turns: int = 0
    actions: list[_CountedAction] = field(default_factory=list)
    presses: int = 0
    handoffs: int = 0
    posts: int = 0
    pings: int = 0
    dms: int = 0


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """The dice depend on the seed alone. Pictures are drawn but not encoded, which changes no count."""
    with (
        patch.object(dice, "new_secret", lambda: sha256(seed.encode()).digest()),
        patch.object(dice, "key", lambda secret, _: secret),
        patch.object(frames, "encode", lambda *_, **__: b"a picture"),
    ):
        yield


def handoffs(games: int, most_turns: int) -> Figures:
    """The computer against itself, by the rules alone, with the same orders on both sides."""
    figures: Figures = {"games_for_handoffs": games}
    for name, (orders, _) in ORDERS.items():
        series, changes, turns = SimulatedGames("wotr", "0", (COMPUTER + orders,)), 0, 0
        for number in range(games):
            seat, turn = None, 0
            for answered in series.answers(number):
                if series.game.turn(answered.outcome.state) > most_turns:
                    break
                turn = series.game.turn(answered.outcome.state)
                if answered.seconds is not None:
                    changes, seat = changes + (seat not in (None, answered.seat)), answered.seat
            turns += turn
        figures[f"handoffs_per_turn_with_{name}"] = round(changes / turns, 2)
    return figures


async def measure(database: Path, games: int, most_turns: int) -> Figures:
    """So many games between two people, and as many on each side against the computer."""
    alone, together = _TableCounts(), _TableCounts()
    async with RandomPlayers.of(database) as players:
        for number in range(games):
            for side in SIDES:
                await _play(players, f"{side}/{number}", side, BOT, most_turns, alone)
            await _play(players, f"people/{number}", SIDES[0], _OTHER_PERSON, most_turns, together)
    actions, by_kind = alone.actions + together.actions, defaultdict[str, list[int]](list)
    for action in actions:
        by_kind[action.kind].append(action.presses)
    presses = [action.presses for action in actions]
    return {
        "actions_pressed": len(presses),
        "presses_per_action": median(presses),
        "mean_presses_per_action": round(fmean(presses), 2),
        **{f"presses_per_{kind}_action": median(by_kind[kind]) for kind in KINDS if kind in by_kind},
        "all_presses_per_person_per_turn": round(
            (alone.presses + together.presses) / (alone.turns + 2 * together.turns), 1
        ),
        "turns_against_computer": alone.turns,
        "posts_per_turn": round(alone.posts / alone.turns, 2),
        "pings_per_turn_against_computer": round(alone.pings / alone.turns, 2),
        "dms_per_turn_against_computer": round(alone.dms / alone.turns, 2),
        "turns_between_people": together.turns,
        "posts_beyond_handoffs_per_turn": round((together.posts - together.handoffs) / together.turns, 2),
    }


async def _play(
    players: RandomPlayers, seed: str, side: str, opponent: int, most_turns: int, counts: _TableCounts
) -> None:
    """One game, in which everyone answers at once and nobody chats."""
    discord, table_service, rng = players.discord, players.bot.table_service, Random(seed)
    pings, dms = discord.pings[_PERSON], discord.dms[_PERSON]
    panel: Json = {}
    mover, action, turn = None, None, 0
    with _seeded(seed):
        table_id = await players.begin(_PERSON, opponent, side=side, opponent=FakeUser(opponent))
        while True:
            async with table_service.reading(table_id) as txn:
                table, state = txn.table, await txn.state()
            if not table.awaited or txn.game.turn(state) > most_turns:
                break
            turn = txn.game.turn(state)
            # Someone who is already at the table answers before the other is called.
            player = next((each for each in table.awaited if each.user_id == mover), table.awaited[0])
            assert player.user_id and player.seat, "The computer has not moved."
            wanted = think(DraftPreview.of(txn.game, state, player.seat), rng)
            first, is_same_person = wanted.given[0].prompt, player.user_id == mover
            counts.handoffs += mover is not None and not is_same_person
            is_new_action = first.topic == "action" and first.opens_move
            is_open = is_same_person and _asks(panel, player.prompt_number)
            presses, mover = 0, player.user_id
            if is_new_action or not is_open:
                opened = await discord.press(mover, ControlId(ControlKind.PLAY, table_id).id)
                panel, presses = opened.reply.result(), 1
            more, panel = await make_move(players, table_id, mover, panel, wanted)
            await players.settle()
            counts.presses += presses + more
            if is_new_action and wanted.answers != (("pass",),):
                counts.actions.append(action := _CountedAction(_kind(wanted), presses + more))
            elif action and is_open and not (first.opens_move or state.battle):
                action.presses += more  # Such as an Event's choices, which come after it is shown.
            else:
                action = None
    counts.turns += turn
    counts.posts += len(discord.messages[table.thread_id or 0])
    counts.pings += discord.pings[_PERSON] - pings
    counts.dms += discord.dms[_PERSON] - dms


def _asks(panel: Json, prompt_number: int) -> bool:
    """Whether the panel that a player was left with shows their present question."""
    shown = (ControlId.parse(each.get("custom_id", "")) for each in controls(panel))
    asking = (ControlKind.CHOOSE, ControlKind.SUBMIT, ControlKind.CONFIRM)
    return any(each and each.verb in asking and each.prompt_number == prompt_number for each in shown)


def _kind(move: DraftPreview) -> str:
    action = next(given for given in reversed(move.given) if given.prompt.topic == "action")
    id = action.answer[0].partition(":")[2]
    if id == "move":
        return "two_army" if sum(event.kind == "move" for event in move.events) > 1 else "one_army"
    return id if id in KINDS else "other"
