"""Standing orders, and the computer, in a seat with a teammate."""

from random import Random

import pytest

from rules import Seeded
from rules.kernel.orders import follow
from tests.rules.wotr.play import GAME
from tests.rules.wotr.teams.seating import TeamPlay, seated


def offers(play, seat):
    return {offer.id: offer for offer in GAME.orders.offers(play.state, seat)}


def orders(play, seat, *ids):
    return [order for id in ids for order in offers(play, seat)[id].orders]


def obey(play, standing, since=0):
    """Lets the orders hear the events from this one on, and answer. Returns those that still stand."""
    followed = follow(GAME, play.state, play.events[since:], standing, play.chance)
    play.state = followed.state
    return followed.standing


def test_only_next_turns_leaders_are_offered_its_hunt_and_fellowship_orders():
    play = seated()
    wanted = {"hunt:1", "no-declaration"}
    assert {seat: wanted & offers(play, seat).keys() for seat in play.view.seats} == {
        "gondor": set(),
        "rohan": {"no-declaration"},
        "witch-king": set(),
        "saruman": {"hunt:1"},
    }


def test_orders_draw_and_decline_the_exchange_for_one_turn():
    play = seated(dice="C___/_______")
    standing = {"rohan": orders(play, "rohan", "deck:strategy", "no-exchange")}
    play.skips()
    assert obey(play, standing) == {"rohan": []}
    assert (play.view.seats["rohan"].hand.strategy, "rohan" in play.view.waiting) == (1, False)


def test_the_preset_draws_from_the_fuller_deck_and_leaves_a_discard_to_the_player():
    play = seated(phase="R", hands={"rohan": ["athelas", "axe-and-bow", "bilbos-song", "elven-rope"]})
    standing = {
        seat: [each.order for each in GAME.orders.presets(play.state, seat)] for seat in play.view.seats
    }
    obey(play, standing)
    assert (play.waiting, play.view.seats["rohan"].hand.strategy) == ("rohan discard", 1)


def test_a_queued_action_waits_through_the_teammates_go():
    play = seated(go="rohan", dice="MMXE/CAMXE__")
    standing = {
        "gondor": [GAME.orders.queue(play.state, "gondor", [("muster:recruit",), ("gondor-elite:pelargir",)])]
    }
    for _ in range(2):
        assert play.at("pelargir") == ""
        since = len(play.events)
        play.skips()
        standing = obey(play, standing, since)
    assert (play.at("pelargir"), play.waiting) == ("go0.1", "witch-king action")


def test_a_queued_action_lapses_if_the_teammate_spends_its_die():
    play = seated(go="rohan")
    standing = {"gondor": [GAME.orders.queue(play.state, "gondor", [("event:skip",)])]}
    play.rohan.chooses("event:skip")
    play.skips()
    assert (obey(play, standing), play.waiting) == ({"gondor": []}, "gondor action")


def test_nothing_can_be_queued_when_the_last_die_is_the_teammates():
    play = seated(go="saruman", dice="C___/CAMXE__")
    assert GAME.orders.foresee(play.state, "rohan") and not GAME.orders.foresee(play.state, "gondor")


def test_a_plan_for_my_next_attack_outlasts_my_teammates_attack():
    play = seated("north-ithilien:se3/osgiliath:go2", go="saruman")
    standing = {"witch-king": orders(play, "witch-king", "plan:last")}
    play.rolls(*[2] * 5)
    play.saruman.attacks("north-ithilien", "osgiliath")
    assert "plan:last" not in offers(play, "witch-king")
    play.saruman.chooses("cease")
    assert obey(play, standing) == standing


def test_defence_orders_cover_ones_own_armies_against_either_enemy():
    play = seated("osgiliath:go2/north-ithilien:sa3/fords-of-isen:ro2/orthanc:is3")
    for seat, site in (("gondor", "osgiliath"), ("rohan", "fords-of-isen")):
        assert {id.split(":")[1] for id in offers(play, seat) if id.endswith(":hold:stand")} == {"hold", site}


def test_the_computer_gives_away_a_card_that_only_its_teammate_can_play():
    hands = {"gondor": ["athelas", "imrahil-of-dol-amroth", "the-red-arrow"], "rohan": ["elven-rope"]}
    play = seated(phase="R", hands=hands, decks={"free": [], "shadow": []})
    assert GAME.computer(play.state, "gondor", Random(0)) == ("the-red-arrow",)


def test_the_computer_accepts_an_offer_to_mix_at_its_go_and_then_acts():
    play = seated("edoras:go2,ro3")
    play.rohan.chooses("mix:edoras")
    play.gondor.chooses(GAME.computer(play.state, "gondor", Random(0)))
    assert (play.mixed("free"), play.waiting) == ({"edoras": "rohan"}, "gondor action")


@pytest.mark.parametrize(("players", "level"), [(4, "easy"), (3, "normal"), (4, "hard")])
def test_the_computer_answers_and_hints_in_every_seat(players, level):
    state, chance, rng, seats = TeamPlay(players).state, Seeded(b"teams"), Random(0), set()
    for _ in range(25):
        seat = GAME.waiting(state)[0]
        if seat not in seats:
            assert all(hint.reason for hint in GAME.hints(state, seat, rng))
        seats.add(seat)
        state = GAME.apply(state, seat, GAME.computer(state, seat, rng, level), chance).state
    assert seats == set(GAME.seats(state))
    chances = {GAME.team_of(state, seat): GAME.win_chance(state, seat) for seat in seats}
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("others", "waiting"), [({}, "saruman action"), ({"gondor": ["athelas"]}, "witch-king worn")]
)
def test_the_preset_takes_a_card_worn_with_sorrow_unless_there_are_two_hands_to_pick_from(others, waiting):
    hands = {"rohan": ["elven-rope"], **others}
    play = seated(hands=hands, table=["worn-with-sorrow-and-toil"], dice="CMXE/+?CAMXE_")
    play.rolls(6)
    play.picks("3")
    play.gondor.does("fellowship")
    play.gondor.chooses("guide")
    obey(play, {"witch-king": [each.order for each in GAME.orders.presets(play.state, "witch-king")]})
    assert play.waiting == waiting


@pytest.mark.parametrize(
    ("dice", "able"), [("A", []), ("AM", ["witch-king"]), ("AMM", ["witch-king", "saruman"])]
)
def test_in_a_battle_the_teams_next_die_is_the_attackers_teammates_to_queue(dice, able):
    play = seated("osgiliath:se3/minas-tirith:go2", go="saruman", dice=f"CMXE/{dice:_<7}")
    play.saruman.attacks("osgiliath", "minas-tirith")
    assert play.waiting == "gondor field-or-siege"
    assert [seat for seat in ("witch-king", "saruman") if GAME.orders.foresee(play.state, seat)] == able
