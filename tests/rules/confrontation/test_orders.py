"""Standing orders answer the questions that are asked for the sake of a secret."""

import pytest

from rules.confrontation.game import GAME
from rules.kernel.orders import follow
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position


def obey(play, side, offer_id):
    """Let the order answer, and say what it answered."""
    offer = next(offer for offer in GAME.orders.offers(play.state, side) if offer.id == offer_id)
    followed = follow(GAME, play.state, (), {side: offer.orders}, play.lots)
    assert offer.timely and followed.standing == {side: list(offer.orders)}
    return [obeyed.answer[0] for obeyed in followed.obeyed]


@pytest.mark.parametrize(
    ("above", "other", "order", "answer"),
    [
        ("balrog", "orcs", "use", "balrog"),
        ("orcs", "balrog", "use", "pass"),
        ("balrog", "orcs", "pass", "pass"),
    ],
)
def test_the_tunnel_is_answered_at_once_whoever_is_above_it(above, other, order, answer):
    play = position(FELLOWSHIP, eregion="gimli", caradhras=above, rohan=other)
    play.fellowship.moves("gimli", "fangorn")
    assert obey(play, SAURON, f"balrog:{order}") == [answer]


@pytest.mark.parametrize(
    ("pair", "order", "answer"),
    [
        ("frodo sam", "use", "sam"),
        ("sam frodo", "use", "show"),
        ("frodo gimli", "use", "pass"),
        ("sam frodo", "pass", "pass"),
    ],
)
def test_sams_questions_are_answered_and_the_rest_left_to_the_player(pair, order, answer):
    play = position(caradhras="balrog", eregion=pair, shire="merry" if "sam" in pair else "sam")
    play.sauron.moves("balrog", "eregion", draws=pair.split()[:1])
    assert obey(play, FELLOWSHIP, f"sam:{order}") == [answer]


@pytest.mark.parametrize(("card", "answer"), [(1, "pass"), (2, "gandalf"), (3, "gandalf"), (4, "pass")])
def test_gandalf_shows_himself_only_when_it_matters(card, answer):
    play = duel("black-rider", "gimli", cardolan="variant-gandalf")
    play.cards(card, 3)
    assert obey(play, FELLOWSHIP, "variant-gandalf:use") == [answer]


def test_no_order_is_offered_for_a_character_who_is_not_in_play():
    play = position(gondor="uruk-hai", eregion="sam")
    assert not GAME.orders.offers(play.state, SAURON)
    assert {offer.group for offer in GAME.orders.offers(play.state, FELLOWSHIP)} == {"Sam and Frodo"}


@pytest.mark.parametrize(("destination", "is_timely"), [("caradhras", True), ("gap-of-rohan", False)])
def test_the_tunnel_order_is_suggested_on_moving_into_caradhras(destination, is_timely):
    play = position(rohan="orcs", gondor="balrog", eregion="gimli")
    play.sauron.moves("orcs", destination)
    assert {offer.timely for offer in GAME.orders.offers(play.state, SAURON)} == {is_timely}
