"""Saves that release 0.1.0 wrote are upgraded as they load."""

import json
from pathlib import Path

from rules import Seeded
from tests.rules.wotr.play import GAME

MID_VALINOR = (Path(__file__).with_name("saves") / "format-1-return-to-valinor.json").read_bytes()


def test_a_return_to_valinor_saved_half_way_throws_for_the_strongholds_that_are_left():
    state = GAME.loads(MID_VALINOR)
    outcome = GAME.apply(state, "free", ("lose:elves-1r",), Seeded(b"upgrade"))

    called = [event.facts["region"] for event in outcome.events if event.kind == "target"]
    assert called == ["lorien", "woodland-realm"]


def test_a_renamed_field_keeps_its_value_and_the_state_is_saved_in_the_new_format():
    state = GAME.loads(MID_VALINOR)

    assert GAME.view(state, None).fellowship.moved_or_hid
    assert b'"format":2' in GAME.dumps(state) and GAME.loads(GAME.dumps(state)) == state


def test_a_sides_cards_become_those_of_its_one_seat():
    save = json.loads(MID_VALINOR)
    free = save["state"]["players"]["free"]
    free["hand"], free["buried"], free["deck"] = free["deck"][1:3], free["deck"][:1], free["deck"][3:]
    state = GAME.loads(json.dumps(save).encode())

    view = GAME.view(state, "free")
    assert (view.hand, view.buried) == (("athelas", "axe-and-bow"), ("a-power-too-great",))
    assert (GAME.seats(state), view.acting) == (("free", "shadow"), "shadow")
