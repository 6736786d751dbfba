"""People play War of the Ring from the invitation to victory, by presses and typed commands alone."""

import json
import os
import re
from collections import Counter
from itertools import cycle
from random import Random

import rules
from bot.play.game_record import verify
from rules import Form
from rules.wotr.components.card_catalog import CARDS, card_text
from rules.wotr.state import DRAW_PHASE
from tests.bot.autoplay import decide
from tests.bot.club import labels, words
from tests.bot.panel import by_presses

WOTR = rules.load("wotr")
# A title that is also part of some card's text can be read without anyone holding it.
TELLING = {id: card.title for id, card in CARDS.items() if not any(card.title in card_text(c) for c in CARDS)}


def as_typed(move):
    """The command that makes exactly this move, if there is one."""
    topics = [prompt.topic for prompt, _ in move]
    first, *rest = (
        prompt.describe(answer) if isinstance(prompt, Form) else answer[0] for prompt, answer in move
    )
    die, _, action = first.partition(":")
    match topics:
        case ["hunt-allocation"]:
            return "hunt", {"dice": first}
        case ["action"] if first == "pass":
            return "pass", {}
        case ["action"] if action in ("fellowship", "hide"):
            return "fellowship", {"action": action, "die": die}
        case ["action", "diplomacy"]:
            return "diplomacy", {"nation": rest[0], "die": die}
        case ["action", "move-from", "move-to", "move-figures"] | [
            "action",
            "attack-from",
            "attack-to",
            "attack-figures",
        ]:
            return action, {"from": rest[0], "to": rest[1], "figures": rest[2], "die": die}
        case [topic] if topic != "combat-card":
            return "act", {"answer": first}
    return None


async def test_a_whole_game(club):
    await club.begin()
    people, rng, will_type = {"free": club.ann, "shadow": club.bob}, Random(1), cycle((True, True, False))
    used, read = Counter(), {"free": 0, "shadow": 0}

    while not WOTR.result(state := club.state()):
        seat = WOTR.waiting(state)[0]
        person, move, made = people[seat], decide(state, seat, rng), club.moves
        prompt = move[0][0]
        if prompt.topic == "combat-card" and seat != state.battle.attacker and not used["restart"]:
            await club.restart()
            used["restart"] += 1
        if (
            prompt.secret
            and prompt.topic != "combat-card"
            and prompt.text.split(".")[0] in person.shown[-1][1]
        ):
            await by_presses(person, person.replies[-1], move)
        elif prompt.secret:
            assert prompt.text.split(".")[0] in words(person.dms[-1])
            await by_presses(person, person.dms[-1], move)
            used[f"{prompt.topic} by DM"] += 1
        elif (command := as_typed(move)) and next(will_type):
            if "Confirm" in labels(await person.type(command[0], **command[1])) and club.moves == made:
                await person.type("act", answer="confirm")
            used[command[0]] += 1
        else:
            await by_presses(person, await person.play(), move)
            used["presses"] += 1
        assert club.moves == made + 1, (move, words(person.replies[-1]))

        after = club.state()
        for side, other in (("free", "shadow"), ("shadow", "free")):
            readable = club.told(people[other], read[other])
            read[other] = len(club.env.http_requests)
            hidden = {*after.hands[side].cards, *after.hands[side].buried} & TELLING.keys()
            assert not [card for card in hidden if TELLING[card] in readable or f'{card}"' in readable]

    assert min(used[way] for way in ("presses", "hunt", "act", "restart", "combat-card by DM")), used
    ending = club.public()[-1]
    assert WOTR.ending(WOTR.result(state)) in ending.content
    assert "expected" in words(ending)
    record = await ending.attachments[1].read()
    assert verify(record)[1:] == ([], [])
    assert len(json.loads(record)["moves"]) == club.moves
    assert not club.rows("SELECT * FROM outbox")


def hurried(state, seat, rng):
    """The Fellowship always moves and Shadow hunts with all it can, so the game ends in a few turns."""
    prompt = WOTR.question(state, seat)
    ids = [] if isinstance(prompt, Form) else [option.id for option in prompt.options]
    wanted = {
        "hunt-allocation": ids[-1:],
        "exchange": ids[:1],
        "action": [id for id in ids if id.endswith((":fellowship", ":hide"))],
        "fellowship-phase": [id for id in ids if id == "done"],
        "hunt-damage": [id for id in ids if id == "corruption"],
    }
    return tuple(wanted.get(prompt.topic, ())[:1]) or WOTR.computer(state, seat, rng)


async def test_a_whole_game_for_four(club):
    """With REDARROW_FULL_GAME set, the computer chooses every move, and the game is several times as long."""
    people, rng, will_type = await club.begin_for_four(), Random(1), cycle((True, True, False))
    used, read, known = Counter(), dict.fromkeys(people, 0), {seat: set() for seat in people}
    player = WOTR.computer if os.environ.get("REDARROW_FULL_GAME") else hurried

    while not WOTR.result(state := club.state()):
        for seat, person in people.items():
            readable, read[seat] = club.told(person, read[seat]), len(club.env.http_requests)
            known[seat] |= {*state.hands[seat].cards}
            held = {card for hand in state.hands.values() for card in (*hand.cards, *hand.buried)}
            hidden = (held - known[seat]) & TELLING.keys()
            assert not [card for card in hidden if TELLING[card] in readable or f'{card}"' in readable]
            used["hidden"] += len(hidden)
        seat = rng.choice(WOTR.waiting(state))
        person, made = people[seat], club.moves
        move = decide(state, seat, rng, player)
        prompt = move[0][0]
        if state.phase == DRAW_PHASE:
            assert re.split(r"[.?]", prompt.text)[0] in words(person.dms[-1])
            await by_presses(person, person.dms[-1], move)
            used[f"{prompt.topic} by DM"] += 1
        elif (command := as_typed(move)) and next(will_type):
            if "Confirm" in labels(await person.type(command[0], **command[1])) and club.moves == made:
                await person.type("act", answer="confirm")
            used["typed"] += 1
        else:
            await by_presses(person, await person.play(), move)
            used["presses"] += 1
        assert club.moves == made + 1, (move, words(person.replies[-1]))

    assert min(used[way] for way in ("presses", "typed", "draw by DM", "exchange by DM", "hidden")), used
    ending, result = club.public()[-1], WOTR.result(state)
    assert WOTR.ending(result) in ending.content
    ranked = next(line for line in ending.content.splitlines() if line.startswith("The winners"))
    assert [seat for seat in people if people[seat].name in ranked] == list(result.winners)
    assert "Turning points" in words(ending)
    assert verify(await ending.attachments[1].read())[1:] == ([], [])
    assert not club.rows("SELECT * FROM outbox") and not club.rows("SELECT * FROM reports")
