"""Typed commands and their suggestions, over positions from seeded play in every game.

REDARROW_EXAMPLES=100 tries that many examples of each property for each command, from more games.
"""

import os
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from bot import games
from bot.games.wotr.names import FACES
from bot.play.drafts.preview import DraftPreview
from rules import Form, Refused
from rules.arnor import realm
from rules.arnor.battle import reports
from rules.arnor.turn import actions
from rules.confrontation.components import board as confrontation_board
from rules.confrontation.components.characters import CHARACTERS
from rules.skirmish.position import piece_of
from rules.skirmish.words import VERBS
from rules.wotr.components import board, card_catalog, forces, pieces
from tests.bot.games.typist import SETUPS, context, positions, shortcuts, suggested, typed_in

EXAMPLES = int(os.environ.get("REDARROW_EXAMPLES", 4))
seeded = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

# The questions at which each command is worth typing. /act is for any.
TOPICS = {
    ("wotr", "move"): ("action", "action", "action", "move-from", "fly-from", "companions-from"),
    ("wotr", "attack"): ("action",),
    ("wotr", "muster"): ("action",),
    ("wotr", "diplomacy"): ("action",),
    ("wotr", "card"): ("action", "combat-card"),
    ("wotr", "draw"): ("action", "draw"),
    ("wotr", "fellowship"): ("action", "fellowship-phase"),
    ("wotr", "hunt"): ("hunt-allocation",),
    ("wotr", "pass"): ("action",),
    ("confrontation", "move"): ("move",),
    ("arnor", "move"): ("go",),
    ("arnor", "muster"): ("go",),
    ("arnor", "fought"): ("result",),
    ("arnor", "order"): ("orders", "order"),
    ("skirmish", "order"): ("orders", "order", "point"),
    **{(game, "act"): () for game in SETUPS},
}
every_command = pytest.mark.parametrize(("game", "command"), TOPICS)

_FIGURES = ["1 Nazgûl", "The Witch-king", "Legolas", "Gandalf the Grey, Gimli", "1 Sauron Regular", "Strider"]
# Values that mean something, whether or not they are legal. An option's number is left off.
_STRAY = {
    "wotr": {
        **dict.fromkeys(("from", "to", "region"), tuple(board.REGIONS)),
        **dict.fromkeys(("die", "skip"), tuple(FACES)),
        "figures": _FIGURES,
        "who": _FIGURES,
        "what": ["move", "companions", "nazgul", pieces.MOUTH],
        "figure": ["regular", "elite", "nazgul", "witch-king", "saruman"],
        "name": list(card_catalog.CARDS),
        "nation": list(pieces.NATIONS),
        "deck": list(card_catalog.DECKS),
        "dice": list("01278"),
        "action": ["fellowship", "hide", "separate", "done", "declare", "guide", "enter-mordor"],
    },
    "confrontation": {
        **dict.fromkeys(("from", "to"), tuple(confrontation_board.REGIONS)),
        "piece": list(CHARACTERS),
    },
    "arnor": {
        **dict.fromkeys(("from", "to", "region"), tuple(realm.NAME)),
        **dict.fromkeys(("attacker_left", "defender_left"), ("0", "250", "1234")),
        "die": ["character", "army", "muster-army"],
        "figures": ["500", "1500", "2000"],
        "slain": list(realm.CHARACTER_NAME),
    },
}
_STRAY_ORDERS = {"piece": ["W1", "S1", "S2"], "order": list(VERBS), "target": ["A1", "D4", "W1", "S1"]}


def test_every_typed_command_is_tried():
    assert set(TOPICS) == {(game, command) for game in games.GAMES for command in shortcuts(game)}


def seated(rng, game, topics=(), *, with_draft=True):
    """A player at a question of one of these topics, or of any."""
    by_topic = positions(game, 1 + EXAMPLES // 100)
    topic = rng.choice([topic for topic in topics or sorted(by_topic) if topic in by_topic])
    state, seat, answers = rng.choice(by_topic[topic])
    return context(game, state, seat, answers if with_draft else ())


def fill(rng, at, command, *, strays):
    """Fill options in any order, from their suggestions or astray. Returns the values, and their labels."""
    options = shortcuts(at.table.game)[command].options
    wanted = [option.name for option in options if option.required or rng.random() < 0.5]
    if rng.random() < 0.5:
        rng.shuffle(wanted)
    values, labels = {}, {}
    stray = _STRAY_ORDERS if command == "order" else _STRAY.get(at.table.game, {})
    # An option may have no suggestions until a later one is filled in.
    for name in wanted * 3:
        if name in values:
            continue
        if rng.random() < strays and name.rstrip("2") in stray:
            values[name] = labels[name] = rng.choice(stray[name.rstrip("2")])
        elif choices := suggested(at, command, name, values):
            values[name], labels[name] = rng.choice(choices)
    return values, labels


def is_whole(at, command, values):
    options = shortcuts(at.table.game)[command].options
    return bool(values) and all(option.name in values for option in options if option.required)


def check_meaning(at, command, values, edit):
    """Whether the command made a whole move with no remark. If so, it must have done all that it said."""
    draft = DraftPreview.of(at.game, at.state, at.start.seat, edit.draft.answers)
    if not draft.complete or edit.notice or at.preview.given or command == "act":
        return False
    if any(not choice.optional for choice in edit.draft.typed_choices):
        return False
    did = _DID["order" if command == "order" else at.table.game]
    assert all(did(at, draft, command, values)), (command, values, draft.answers)
    return True


def _names_in(words):
    return Counter(words.replace(" and ", ", ").split(", "))


def _wotr(at, draft, command, values):
    answers = {given.prompt.topic: given for given in reversed(draft.given)}
    first, before, after = draft.answers[0][0], at.state, draft.foreseen
    if "die" in values or "skip" in values:
        yield first.startswith(values.get("die", values.get("skip")) + ":")
    if command == "move":
        moves = [event for event in draft.events if event.kind in ("move", "no-effect")]
        action = values.get("what", "move").replace(pieces.MOUTH, "nazgul")
        yield first.endswith(action) or draft.given[0].prompt.topic != "action"
        for number in ("", "2"):
            if any(name + number in values for name in ("from", "to", "figures")):
                source, end = values[f"from{number}"], values.get(f"to{number}")
                if end not in (source, None) and draft.state and draft.given[0].prompt.topic == "action":
                    facts = next(e.facts for e in moves if e.kind == "move" and e.facts["source"] == source)
                    moves.remove(next(event for event in moves if event.facts == facts))
                    yield facts["destination"] == end
                    if figures := values.get(f"figures{number}"):
                        yield _names_in(forces.describe(tuple(facts["figures"]))) == _names_in(figures)
    elif command == "attack":
        yield (*answers["attack-from"].answer, *answers["attack-to"].answer) == (values["from"], values["to"])
        party = forces.describe(forces.force(answers["attack-figures"].answer))
        yield _names_in(values.get("figures", party)) == _names_in(party)
    elif command == "muster":
        for number in ("", "2"):
            if f"region{number}" in values or f"figure{number}" in values:
                place = values[f"region{number}"]
                if "enter" in answers:
                    new, where = first.partition(":")[2], answers["enter"].answer[0]
                else:
                    new, where = draft.answers[1 + bool(number)][0].split(":")
                yield where == place
                yield values.get(f"figure{number}", new) in (new, forces.FIGURES[new].kind)
    elif command == "fellowship":
        yield values["action"] in first.split(":")
        left = [id for id in before.fellowship.companions if id not in after.fellowship.companions]
        if "who" in values:
            who = forces.describe(tuple(left)) if left else pieces.CHARACTERS[after.fellowship.guide].name
            yield _names_in(who) == _names_in(values["who"])
        if "region" in values and left:
            yield set(left) <= set(after.figures[draft.seat][values["region"]])
        elif "region" in values:
            yield answers["fellowship-to"].answer == (values["region"],)
    else:
        named = [values[name] for name in ("nation", "name", "deck", "dice") if name in values]
        yield all((id,) in draft.answers for id in named)


def _confrontation(at, draft, command, values):
    piece, source, end = draft.answers[0][0].split(":")[:3]
    yield CHARACTERS[piece].person == CHARACTERS[values.get("piece", piece)].person
    yield (source, end) == (values.get("from", source), values.get("to", end))


def _arnor(at, draft, command, values):
    first, game = draft.answers[0][0], at.state
    if command == "muster":
        yield first == f"muster:{values['region']}"
    elif command == "fought":
        yield first == values["winner"]
        left = [str(reports.as_points(answer)) for answer in draft.answers[1:3]]
        yield left == [values["attacker_left"], values["defender_left"]]
        yield "slain" not in values or draft.answers[3] == (values["slain"],)
    else:
        verb, _, id = first.partition(":")
        mover = game.army(int(id)) if verb == "march" else actions.whereabouts(game, id)
        yield (mover.region, *draft.answers[1]) == (values["from"], values["to"])
        yield values.get("figures", first) in (first, str(getattr(mover, "points", "")))
        if "die" in values and draft.state and draft.state.turn == game.turn:
            dice = [Counter(state.nations[game.go].dice) for state in (game, draft.state)]
            yield list(dice[0] - dice[1]) == [values["die"]]


def _order(at, draft, command, values):
    view = at.game.view(draft.foreseen, draft.seat)
    view = getattr(view, "skirmish", view)
    order = view.table.sheets[view.side].orders.get(values["piece"])
    yield piece_of(view.table, values["piece"])
    yield ((order.verb, order.target) if order else ("hold", "")) == (
        values["order"],
        values.get("target", ""),
    )


_DID = {"wotr": _wotr, "confrontation": _confrontation, "arnor": _arnor, "order": _order}


@pytest.mark.parametrize(("game", "command"), [key for key in TOPICS if key[1] != "act"])
@seeded
@given(rng=st.randoms(use_true_random=True))
def test_a_command_that_is_played_did_what_each_option_said(game, command, rng):
    at = seated(rng, game, TOPICS[game, command], with_draft=False)
    values, _ = fill(rng, at, command, strays=0)
    # A legal command with one option changed or added is the likeliest to be played wrongly.
    stray = _STRAY_ORDERS if command == "order" else _STRAY[game]
    commands = [values] + [
        values | {option.name: value}
        for option in shortcuts(game)[command].options
        if (name := option.name.rstrip("2")) in stray
        for value in rng.choices(stray[name], k=3)
    ]
    played = 0
    for typed in commands:
        with suppress(Refused):
            played += is_whole(at, command, typed) and check_meaning(
                at, command, typed, typed_in(at, command, typed)
            )
    assume(played)


@every_command
@seeded
@given(rng=st.randoms(use_true_random=True))
def test_a_suggestion_is_accepted_and_means_what_it_shows(game, command, rng):
    at = seated(rng, game, TOPICS[game, command])
    values, labels = fill(rng, at, command, strays=0)
    for _ in shortcuts(game)[command].options:
        try:
            if is_whole(at, command, values):
                typed_in(at, command, values)
        except Refused as refusal:
            # The only fair refusal asks for one more option, which then has suggestions.
            needed = getattr(refusal, "option", None)
            assert needed, (values, refusal.reason)
            values[needed], labels[needed] = rng.choice(suggested(at, command, needed, values))
    assume(values)
    assert is_whole(at, command, values), "A suggestion led to a dead end."
    edit = typed_in(at, command, values)

    assert "without using" not in edit.notice
    assert typed_in(at, command, labels) == edit
    assert typed_in(at, command, {name: rng.choice((values, labels))[name] for name in values}) == edit
    check_meaning(at, command, values, edit)


@pytest.mark.parametrize("game", SETUPS)
@settings(seeded, max_examples=EXAMPLES * 3)
@given(rng=st.randoms(use_true_random=True))
def test_act_suggests_the_legal_answers_and_gives_the_one_shown(game, rng):
    at = seated(rng, game)
    prompt, choices = at.preview.prompt, suggested(at, "act", "answer", {})
    if isinstance(prompt, Form):
        spelt = map(prompt.describe, islice(prompt.answers(), 25))
        assert len(choices) >= len({words for words in spelt if len(words) <= 100})
    else:
        assert len(choices) == min(25, len(prompt.options))
    for value, label in rng.sample(choices, min(4, len(choices))):
        answer = typed_in(at, "act", {"answer": label}).draft.answers[len(at.preview.given)]
        assert (prompt.describe(answer) if isinstance(prompt, Form) else answer[0]) == value


@every_command
@seeded
@given(rng=st.randoms(use_true_random=True), noise=st.text(max_size=12).map(str.strip).filter(bool))
def test_no_autocomplete_raises_whatever_is_filled_in_first(game, command, rng, noise):
    at = seated(rng, game, rng.choice((TOPICS[game, command], ())))
    values, _ = fill(rng, at, command, strays=0.5)
    names = [option.name for option in shortcuts(game)[command].options]
    values |= dict.fromkeys(rng.sample(names, rng.randint(0, 1)), noise)
    for name in names:
        choices = suggested(at, command, name, {key: values[key] for key in values if rng.random() < 0.6})
        assert all(0 < len(words) <= 100 for choice in choices for words in choice)
        assert len({label for _, label in choices}) == len(choices)
