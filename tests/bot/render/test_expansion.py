"""What the pictures and emoji make of Lords of Middle-earth."""

from random import Random

import pytest

import rules
from bot import render
from bot.render.wotr import battle_report, dice
from rules import Event, Seeded
from rules.wotr.components.pieces import SIDES

WOTR = rules.load("wotr")


@pytest.mark.parametrize("players", [2, 4])
def test_every_die_is_shown_once_and_every_emoji_exists(players):
    rng, chance, names = Random(players), Seeded(bytes([players])), set(render.icon_names())
    state, kinds, icons = (
        WOTR.start({"lome": True, "council": True, "players": players}, chance).state,
        set(),
        set(),
    )
    while not WOTR.result(state) and WOTR.turn(state) < 9:
        seat = WOTR.waiting(state)[0]
        outcome = WOTR.apply(state, seat, WOTR.prompts(state)[seat].sample(rng), chance)
        state, view = outcome.state, WOTR.view(outcome.state, None)
        icons |= {name for event in outcome.events for use in render.icons_in(event) for name in use.icons}
        for side in SIDES:
            unused, hunting = dice.unused(view, side), dice.in_hunt_box(view, side)
            assert sorted(die.face for die in unused[: len(view.players[side].dice)]) == sorted(
                view.players[side].dice
            )
            assert len(hunting) == view.players[side].hunting
            kinds |= {die.kind for die in unused + hunting}

    assert icons <= names
    assert kinds - {""}
    assert any(name.startswith("ring_") for name in icons)
    assert any(name.endswith("_star") for name in icons)


def test_a_hobbit_who_disappears_is_not_a_retreat():
    armies = {"free": ["meriadoc", "north-regular"], "shadow": ["sauron-regular"]}
    attack = {
        "side": "shadow",
        "source": "bree",
        "destination": "buckland",
        "battle": "field",
        "armies": armies,
    }
    slip = {"side": "free", "source": "buckland", "destination": "the-shire", "figures": ["meriadoc"]}
    events = [("attack", attack), ("move", slip), ("battle-end", {})]

    report = battle_report.read([Event(kind, "", "", facts=facts) for kind, facts in events])

    assert report.armies["free"] == ("north-regular",)
    assert "retreat" not in report.outcome
