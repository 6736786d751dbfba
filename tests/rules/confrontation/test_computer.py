"""The computer player. Its strength is measured with `redarrow simulate`; see docs/confrontation.md."""

from random import Random

import pytest

import rules
from rules.confrontation.computer.player import choose
from rules.confrontation.game import GAME
from rules.confrontation.movement.legal_moves import Move
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position

HASTY = 30


@pytest.mark.parametrize("side", [FELLOWSHIP, SAURON])
def test_even_in_haste_it_beats_random_play_without_seeing_a_secret(side):
    setups = [
        {},
        {"characters": "variant"},
        {"characters": "draft", "secret_draft": True, "special_cards": "two"},
    ]
    for number, options in enumerate(setups):
        chance, rng = rules.Seeded(b"computer %d" % number), Random(number)
        state = GAME.start(options, chance).state
        while not state.result:
            seat = rng.choice(GAME.waiting(state))
            answer = GAME.question(state, seat).sample(rng)
            if seat == side:
                seed = rng.random()
                answer = choose(GAME, state, seat, Random(seed), HASTY)
                assert choose(GAME, GAME.redeal(state, seat, rng), seat, Random(seed), HASTY) == answer
            state = GAME.apply(state, seat, answer, chance).state
        assert state.result.winners == (side,)


def answer(play, side):
    return GAME.computer(play.state, side, Random(0))[0]


def test_it_takes_a_win():
    assert answer(position(FELLOWSHIP, gondor="frodo", rohan="gimli"), FELLOWSHIP) == "frodo:gondor:mordor"
    play = position(shire="orcs shelob", cardolan="balrog", eregion="frodo")
    assert answer(play, SAURON) == "balrog:cardolan:shire"


def test_it_stops_a_ringbearer_at_the_gate():
    assert answer(position(gondor="frodo", rohan="orcs"), SAURON) == "warg:mordor:gondor"


def test_frodo_flees_from_the_orcs():
    assert answer(duel("orcs", "frodo"), FELLOWSHIP) != "fight"


def test_gandalf_beats_the_card_that_he_has_seen_as_cheaply_as_he_can():
    play = duel("balrog", "gandalf", shire="frodo sam", mordor="orcs warg")
    play.sauron.chooses("1")
    assert answer(play, FELLOWSHIP) == "2"


def test_it_can_change_a_card_that_it_has_sealed():
    play = duel("balrog", "gimli")
    play.fellowship.chooses("1")
    assert answer(play, FELLOWSHIP) in play.fellowship.choices


@pytest.mark.parametrize(
    ("side", "regions"),
    [
        (SAURON, {"mordor": "balrog shelob"}),
        (FELLOWSHIP, {"shire": "frodo", "arthedain": "gimli legolas", "cardolan": "merry pippin"}),
    ],
)
def test_of_two_pieces_that_would_do_as_well_it_moves_either(side, regions):
    """Otherwise the one that left could be named from the order of the options (CF-2.4)."""
    state = position(side, **regions).state
    moves = {Move.read(choose(GAME, state, side, Random(number), HASTY)[0]) for number in range(20)}
    assert any(
        one.source == other.source and one.character != other.character for one in moves for other in moves
    )


@pytest.mark.parametrize(("card", "expected"), [(1, "pass"), (3, "gandalf"), (5, "pass")])
def test_it_does_not_reveal_gandalf_for_nothing(card, expected):
    play = duel("black-rider", "gimli", cardolan="variant-gandalf", face_up=["frodo"])
    play.cards(card, 3)
    assert {choose(GAME, play.state, FELLOWSHIP, Random(n), HASTY) for n in range(8)} == {(expected,)}
