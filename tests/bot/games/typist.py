"""Positions from seeded play in every game, and typed commands tried on them with no Discord in between."""

from collections import defaultdict
from functools import cache
from itertools import islice
from random import Random
from types import SimpleNamespace

import rules
from bot import games
from bot.games.suggestions import by_value, suggestions
from bot.games.typed_moves import ACT, interpret
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from bot.store.records import Draft

SETUPS = {
    "wotr": ({"tokens": 3}, {}),
    "confrontation": ({"characters": "variant", "special_cards": "two"}, {"characters": "draft"}, {}),
    "arnor": (
        {"players": 3, "umpire": True, "battles": "table", "turns": 6},
        {"players": 4, "rivals": True, "turns": 6},
        {"players": 3, "rivals": True, "battles": "skirmish", "turns": 4},
    ),
    "skirmish": ({"scenario": "pelennor"}, {"budget": 400, "dragon": True}),
}
_ANSWERS_IN_A_GAME = 700


def context(game_id, state, seat, answers=()):
    game = rules.load(game_id)
    player = SimpleNamespace(seat=seat, draft=Draft(tuple(answers)))
    start, draft = DraftPreview.of(game, state, seat), DraftPreview.of(game, state, seat, answers)
    return PlayerContext(
        SimpleNamespace(game=game_id), player, game.view(state, seat), draft, start, state=state
    )


@cache
def positions(game_id, repeats):
    """By the topic of the open question: a state, a seat, and the answers that the seat has drafted."""
    game, found = rules.load(game_id), defaultdict(list)
    for number, options in enumerate(SETUPS[game_id] * repeats):
        chance, rng = rules.Seeded(b"typed %d" % number), Random(number)
        state, answered = game.start(options, chance).state, 0
        while not game.result(state) and answered < _ANSWERS_IN_A_GAME:
            seat = rng.choice(game.waiting(state))
            draft = DraftPreview.of(game, state, seat)
            while draft.prompt and len(draft.given) < 12:
                if seat != rules.kernel.DEADLINE and draft.forced_answer is None:
                    found[draft.prompt.topic].append((state, seat, draft.answers))
                # Armies that wander at random never meet, so in Arnor the computer leads them.
                is_led = draft.prompt.topic in ("go", "destination") and rng.random() < 0.8
                draft = draft.after(
                    game.computer(draft.state, seat, rng) if is_led else draft.prompt.sample(rng)
                )
            for answer in draft.answers:
                state, answered = game.apply(state, seat, answer, chance).state, answered + 1
    return dict(found)


def shortcuts(game_id):
    return {shortcut.name: shortcut for shortcut in (*games.GAMES[game_id].shortcuts, ACT)}


def suggested(at, command, option, typed):
    """Each value with its label."""
    found = suggestions(shortcuts(at.table.game)[command], at, typed, option)
    return list(islice(found, 25))


def typed_in(at, command, typed):
    """What the command makes of the draft. Raises Refused."""
    shortcut = shortcuts(at.table.game)[command]
    return interpret(shortcut, at, by_value(shortcut, at, typed))
