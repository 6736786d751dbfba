"""Separate and mixed Armies, and who controls them (T13 to T20, TEAM-12 to TEAM-21)."""

import pytest

from tests.rules.wotr.cards.dealing import carrying, politics
from tests.rules.wotr.play import GAME, figures
from tests.rules.wotr.teams.seating import seated

MISSES = (2,) * 30


def offered(seat):
    return {item.id: item.count for item in seat.prompt.items}


def test_t13_teammates_armies_stay_separate_until_they_are_attacked():
    play = seated("minas-tirith:go3.0.1/druadan-forest:ro4/osgiliath:sa3", go="rohan")
    play.rohan.moves("druadan-forest", "minas-tirith")
    assert (play.view.players["free"].separate, play.mixed("free")) == (("minas-tirith",), {})
    play.skips()
    for action, end in (("move", "lossarnach"), ("attack", "osgiliath")):
        before = play.state
        play.gondor.chooses(f"will:{action}", "minas-tirith", end)
        assert offered(play.gondor) == {"gondor-regular": 3, "gondor-leader": 1}
        assert play.gondor.is_refused_as(figures("rohan", 1), "TEAM-15")
        play.state = before

    play.skips()
    play.rolls(*MISSES)
    play.witch_king.attacks("osgiliath", "minas-tirith")
    play.rohan.chooses("field")
    play.witch_king.chooses("cease")
    assert play.mixed("free") == {"minas-tirith": "rohan"}


def test_play_does_not_wait_for_an_offer_to_mix_and_it_costs_no_action():
    play = seated("edoras:go2,ro3", go="saruman")
    assert (play.waiting, play.asked) == ("saruman action", "saruman action, gondor mix, rohan mix")
    play.rohan.chooses("mix:edoras")
    assert (play.waiting, play.view.players["free"].offers_to_mix) == ("saruman action", {"edoras": "rohan"})

    play.skips()
    play.skips()
    play.skips()
    dice = play.view.players["free"].dice
    play.gondor.chooses("mix:edoras")
    assert (play.mixed("free"), play.asked) == ({"edoras": "rohan"}, "gondor action")
    assert play.view.players["free"].dice == dice
    assert play.gondor.is_refused_as("apart:edoras", "TEAM-13")


def test_an_offer_can_be_withdrawn_or_declined_and_lapses_when_the_units_change():
    for ends_it in (
        lambda play: play.gondor.chooses("apart:edoras"),
        lambda play: play.rohan.chooses("apart:edoras"),
        lambda play: play.rohan.moves("folde", "edoras"),
    ):
        play = seated("edoras:go2,ro1/folde:ro4", go="rohan")
        play.gondor.chooses("mix:edoras")
        ends_it(play)
        assert (play.view.players["free"].offers_to_mix, play.mixed("free")) == ({}, {})


def test_armies_mix_with_a_mixed_one_that_they_join_or_that_joins_them():
    board = "edoras:go1,ro2/folde:go1,ro3"
    for mixed, party in (("edoras", None), ("folde", figures("rohan", 2))):
        play = seated(board, go="rohan", mixed=[mixed])
        play.rohan.moves("edoras", "folde", party)
        assert play.mixed("free") == {"folde": "rohan"}


def test_a_mixed_army_that_only_passes_through_leaves_separate_armies_as_they_were():
    hands = {"rohan": ["through-a-day-and-a-night"]}
    play = seated("edoras:go1,ro2,leg/folde:go1,ro3", go="rohan", mixed=["edoras"], hands=hands)
    play.rohan.plays("through-a-day-and-a-night", "muster-army")
    play.rohan.sends("edoras", "druadan-forest")
    assert (play.mixed("free"), play.view.players["free"].separate) == (
        {"druadan-forest": "rohan"},
        ("folde",),
    )


def test_t14_a_tie_goes_to_elites_and_then_to_the_leading_player():
    def controller(army, turn):
        return seated(f"dale:{army}", mixed=["dale"], turn=turn).mixed("free")["dale"]

    assert [controller("go3.0.2,no3,bor", turn) for turn in (3, 4)] == ["gondor", "rohan"]
    assert [controller("go3.0.2,no2.1,bor", turn) for turn in (3, 4)] == ["rohan", "rohan"]


def _t15(losses):
    hands = {"saruman": [carrying("deadly-strife")]}
    play = seated(
        "north-ithilien:sa5,se4/osgiliath:go2", go="witch-king", mixed=["north-ithilien"], hands=hands
    )
    play.rolls(2, 2, 2, 2, 2, 5, 5, *MISSES)
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.witch_king.chooses(losses)
    return play


def test_t15_the_controller_assigns_the_hits_and_may_keep_control():
    play = _t15("lose:southrons-2r")
    play.witch_king.chooses("cease")
    assert play.view.players["shadow"].next_seat == "saruman"


def test_t15_or_lose_it_to_his_teammate_for_the_rest_of_the_battle():
    play = _t15("lose:sauron-2r")
    assert "Saruman takes control of the Army in North Ithilien" in play.log
    assert play.view.battle.controllers == {"free": "gondor", "shadow": "saruman"}
    play.saruman.chooses("go-on")
    play.gondor.chooses("stand")
    assert play.waiting == "saruman combat-card"
    play.saruman.chooses("none", "cease")
    assert play.view.players["shadow"].next_seat == "saruman"


def test_t16_the_controller_must_control_the_part_that_moves():
    def may_move(sauron, isengard, turn=3):
        play = seated("gorgoroth:sa5,is3", go="witch-king", mixed=["gorgoroth"], turn=turn)
        play.witch_king.chooses("army:move", "gorgoroth", "nurn")
        return not play.witch_king.prompt.objection(
            (*figures("sauron", sauron), *figures("isengard", isengard))
        )

    assert may_move(3, 2) and may_move(5, 0) and may_move(3, 3)
    assert not may_move(2, 3) and not may_move(3, 3, turn=4) and not may_move(0, 1)


def test_t16_the_other_player_may_only_move_his_own_out():
    play = seated("north-ithilien:sa5.0.0.1,is3,mou/osgiliath:go1", go="saruman", mixed=["north-ithilien"])
    assert play.saruman.is_refused_as("army:attack", "MULTI-7")
    play.saruman.chooses("army:move", "north-ithilien", "dagorlad")
    assert offered(play.saruman) == {"isengard-regular": 3, "nazgul": 1}
    play.saruman.chooses(figures("isengard", 3))
    assert play.mixed("shadow") == {}


def test_a_teammates_minion_cannot_be_taken_away_from_his_own_seats_units():
    play = seated("gorgoroth:sa2.0.0.1,is3,wit", go="saruman", mixed=["gorgoroth"])
    play.saruman.chooses("army:move", "gorgoroth", "nurn")
    assert play.saruman.is_refused_as([*figures("isengard", 3), "witch-king"], "TEAM-16")
    play.saruman.chooses([*figures("isengard", 3), *figures("sauron", 1, 0, 1), "witch-king"])
    assert play.at("gorgoroth") == "sa1"


def test_a_teammates_leader_stays_with_his_seats_units_when_they_are_not_at_war():
    play = seated(
        "osgiliath:go3,no1,ro0.0.1/north-ithilien:sa1", mixed=["osgiliath"], politics=politics(north="1a")
    )
    before = play.state
    for action, end in (("move", "minas-tirith"), ("attack", "north-ithilien")):
        play.state = before
        play.gondor.chooses(f"muster-army:{action}", "osgiliath", end)
        assert play.gondor.prompt.suggested == tuple(figures("gondor", 3))


def test_t17_units_that_are_not_at_war_stay_behind():
    parts = {"mixed": ["osgiliath"], "politics": politics(rohan="1a")}
    play = seated("osgiliath:go3,ro2/north-ithilien:sa1", **parts)
    before = play.state
    play.gondor.chooses("muster-army:attack", "osgiliath", "north-ithilien")
    assert offered(play.gondor) == {"gondor-regular": 3}
    play.state = before
    play.gondor.chooses("muster-army:move", "osgiliath", "minas-tirith")
    assert play.gondor.is_refused_as([*figures("gondor", 3), "rohan-regular"], "POL-7")


def test_t17_an_army_whose_controller_would_not_control_the_attack_cannot_make_it():
    parts = {"mixed": ["osgiliath"], "politics": politics(gondor="1a")}
    for army in ("go3,ro2", "el1,go3,ro2"):
        for seat in ("gondor", "rohan"):
            play = seated(f"osgiliath:{army}/north-ithilien:sa1", go=seat, **parts)
            assert "muster-army:attack" not in getattr(play, seat).choices


def test_a_move_suggests_the_largest_part_that_the_player_would_control():
    play = seated(
        "dead-marshes:el1,go3,ro3", mixed=["dead-marshes"], politics=politics(elves="1a", gondor="0a"), turn=4
    )
    play.gondor.chooses("muster-army:move", "dead-marshes", "druadan-forest")
    assert play.gondor.prompt.suggested == (*figures("gondor", 3), *figures("rohan", 2))


def test_the_part_that_advances_must_be_the_controllers():
    play = seated("north-ithilien:sa3,se2/osgiliath:go1", go="witch-king", mixed=["north-ithilien"])
    play.rolls(6, *MISSES)
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.witch_king.chooses("some")
    assert play.witch_king.is_refused_as([*figures("sauron", 1), *figures("southrons", 2)], "TEAM-18")
    play.witch_king.chooses([*figures("sauron", 2), *figures("southrons", 1)])
    assert play.mixed("shadow") == {"north-ithilien": "witch-king", "osgiliath": "witch-king"}


def test_t18_teammates_share_out_an_overstack_beginning_with_the_one_who_does_not_lead():
    play = seated("minas-tirith:go7/druadan-forest:ro6", go="rohan")
    play.rohan.moves("druadan-forest", "minas-tirith")
    assert play.at("minas-tirith") == "go6,ro4"


def test_both_pick_their_own_units_at_once_and_one_goes_on_if_the_other_runs_out():
    play = seated("minas-tirith:go5.2/druadan-forest:ro4.2", go="rohan")
    play.rohan.moves("druadan-forest", "minas-tirith")
    assert play.waiting == "rohan stacking, gondor stacking"
    assert play.gondor.is_refused_as(figures("rohan", 1), "TEAM-20")
    play.gondor.chooses(figures("gondor", 0, 1))
    play.rohan.chooses(figures("rohan", 2))
    assert play.at("minas-tirith") == "go5.1,ro2.2"

    play = seated("osgiliath:sa5/minas-tirith:go9,ro1", go="witch-king")
    play.witch_king.attacks("osgiliath", "minas-tirith")
    play.gondor.chooses("withdraw")
    play.witch_king.chooses("all")
    assert play.at("minas-tirith") == "go5,sa5"


T19 = "helms-deep#F:ro3,is5,wit"


def test_t19_saruman_assaults_with_a_borrowed_witch_king_and_takes_the_sorcerers_draw():
    play = seated(T19, go="saruman", hands={"saruman": [carrying("deadly-strife")]})
    play.rolls(*MISSES)
    play.saruman.attacks("helms-deep", "helms-deep", die="character")
    play.saruman.chooses(carrying("deadly-strife"))
    assert play.waiting == "saruman draw"
    play.saruman.chooses(play.saruman.choices[0])
    assert (len(play.saruman.view.hand), play.witch_king.view.hand) == (1, ())


def test_t19_his_own_seat_may_fly_him_away_but_cannot_assault():
    grond = "grond-hammer-of-the-underworld"
    play = seated(T19, go="witch-king", hands={"witch-king": [grond]})
    assert "character:nazgul" in play.witch_king.choices and "army:attack" not in play.witch_king.choices
    play.witch_king.chooses("event:card")
    assert "would do nothing" in play.witch_king.prompt.option((grond,)).warning
    play.witch_king.chooses(grond)
    assert play.waiting == "rohan action"


def test_the_sorcerers_card_goes_to_whoever_played_the_combat_card_though_control_has_changed():
    card = carrying("swarm-of-bats")
    parts = {"go": "witch-king", "mixed": ["north-ithilien"], "hands": {"witch-king": [card]}}
    play = seated("north-ithilien:sa3,se2,wit/osgiliath:go2", **parts)
    play.rolls(2, 2, 2, 2, 2, 5, 5, *MISSES)
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.witch_king.chooses(card, "lose:sauron-2r")
    play.saruman.chooses("cease")
    assert play.waiting == "witch-king draw"


def test_a_face_down_combat_card_is_hidden_from_the_teammate():
    card = carrying("deadly-strife")
    play = seated(
        "north-ithilien:se3/osgiliath:go2", go="saruman", hands={"saruman": [card], "gondor": ["athelas"]}
    )
    play.saruman.attacks("north-ithilien", "osgiliath")
    play.saruman.chooses(card)
    assert (play.saruman.view.battle.cards, play.witch_king.view.battle.cards) == ({"shadow": card}, {})


def test_t20_hits_from_an_event_mix_the_armies_and_the_controller_assigns_them():
    play = seated("north-ithilien:sa2,se3", hands={"gondor": ["faramirs-rangers"]})
    play.rolls(5, 5, 1)
    play.gondor.plays("faramirs-rangers")
    assert (play.waiting, play.mixed("shadow")) == ("saruman casualties", {"north-ithilien": "saruman"})
    assert len(play.saruman.choices) == 3


def test_the_controller_finds_the_nazgul_a_refuge_from_the_eagles():
    play = seated(
        "osgiliath:go1,bor/north-ithilien:sa1.0.0.2,se3", hands={"gondor": ["the-eagles-are-coming"]}
    )
    play.rolls(5, 1)
    play.gondor.plays("the-eagles-are-coming")
    assert (play.waiting, play.mixed("shadow")) == ("saruman refuge", {"north-ithilien": "saruman"})


def test_corsairs_who_join_the_teammates_mixed_siege_cannot_make_it_assault():
    parts = {"go": "saruman", "mixed": ["dol-amroth"], "hands": {"saruman": ["corsairs-of-umbar"]}}
    play = seated("umbar:se2/dol-amroth#F:go2,sa6,se1", **parts)
    play.saruman.plays("corsairs-of-umbar")
    play.saruman.chooses("dol-amroth", figures("southrons", 2))
    assert (play.at("dol-amroth"), play.waiting) == ("go2,sa6,se3", "rohan action")


def test_the_odds_are_those_of_the_seats_own_attacks_whoever_has_the_go():
    play = seated("north-ithilien:sa3/south-ithilien:se3/osgiliath:go2", go="saruman")
    attacks = {seat: [page.id for page in GAME.all_odds(play.state, seat)[1:]] for seat in play.view.seats}
    assert attacks == {
        "gondor": ["osgiliath:north-ithilien", "osgiliath:south-ithilien"],
        "rohan": [],
        "witch-king": ["north-ithilien:osgiliath"],
        "saruman": ["south-ithilien:osgiliath"],
    }


def test_the_controller_may_advance_with_his_own_and_leave_a_teammates_unit_and_leader():
    play = seated("osgiliath:go2,ro1.0.1/north-ithilien:sa1", mixed=["osgiliath"], turn=4)
    play.rolls(6, *MISSES)
    play.gondor.attacks("osgiliath", "north-ithilien")
    play.gondor.chooses("some", figures("gondor", 2))
    assert (play.at("osgiliath"), play.at("north-ithilien")) == ("ro1.0.1", "go2")


@pytest.mark.parametrize(("action", "end"), [("move", "minas-tirith"), ("attack", "north-ithilien")])
def test_the_controller_acts_with_his_own_when_a_teammates_unit_must_stay_with_a_leader(action, end):
    parts = {"mixed": ["osgiliath"], "politics": politics(north="1a"), "turn": 4}
    play = seated("osgiliath:go2,no0.0.1,ro1.0.1/north-ithilien:sa1", **parts)
    play.gondor.chooses(f"muster-army:{action}", "osgiliath", end)
    assert play.gondor.prompt.suggested == tuple(figures("gondor", 2))


def test_a_teammates_leader_can_escort_with_the_one_unit_of_his_that_leaves_control_as_it_is():
    parts = {"mixed": ["osgiliath"], "politics": politics(elves="1a")}
    play = seated("osgiliath:el3,go1,ro1.1.1", **parts)
    play.gondor.chooses("character:move", "osgiliath", "minas-tirith")
    assert play.gondor.prompt.suggested == (*figures("gondor", 1), *figures("rohan", 1, 0, 1))


def test_units_that_have_just_arrived_give_no_control_for_the_second_move():
    play = seated("minas-tirith:go4/osgiliath:go1,ro3", mixed=["osgiliath"])
    play.gondor.does("move")
    play.gondor.sends("minas-tirith", "osgiliath")
    play.gondor.chooses("osgiliath", "north-ithilien")
    assert play.gondor.is_refused_as([*figures("gondor", 1), *figures("rohan", 1)], "TEAM-19")
    assert play.gondor.is_refused_as(figures("gondor", 2), "MOVE-4")
    play.gondor.chooses(figures("gondor", 1))
    assert play.mixed("free") == {"osgiliath": "gondor"}


def test_an_advance_does_not_take_a_teammates_minion_from_his_units_in_the_rearguard():
    play = seated("north-ithilien:sa3,se4,wit/osgiliath:go1", go="saruman", mixed=["north-ithilien"])
    play.rolls(6, 2, 2, 2, 2, 5, *MISSES)
    party = [*figures("sauron", 1), *figures("southrons", 4), "witch-king"]
    play.saruman.attacks("north-ithilien", "osgiliath", party)
    play.saruman.chooses("lose:sauron-1r", "all")
    assert (play.at("north-ithilien"), play.at("osgiliath")) == ("sa2,wit", "se4")


def test_an_offer_to_mix_outlasts_an_army_that_only_passes_through():
    hands = {"rohan": ["through-a-day-and-a-night"]}
    play = seated("edoras:go1,ro2,leg/folde:go1,ro3", go="rohan", hands=hands)
    play.gondor.chooses("mix:folde", "mix:edoras")
    play.rohan.plays("through-a-day-and-a-night", "muster-army")
    play.rohan.sends("edoras", "druadan-forest")
    assert play.view.players["free"].offers_to_mix == {"folde": "gondor"}


def test_a_teammates_units_that_have_just_arrived_do_not_hold_his_leader_back_from_the_second_move():
    play = seated("minas-tirith:go2,ro1/osgiliath:go2,ro0.0.1", mixed=["minas-tirith"])
    play.gondor.does("move", "muster-army")
    play.gondor.sends("minas-tirith", "osgiliath")
    play.gondor.sends("osgiliath", "north-ithilien", [*figures("gondor", 2), "rohan-leader"])
    assert play.at("north-ithilien") == "go2,ro0.0.1"


def test_an_army_that_has_retreated_is_still_shown_as_its_controllers():
    card = carrying("swarm-of-bats")
    play = seated("north-ithilien:sa3,wit/osgiliath:ro2", go="witch-king", hands={"witch-king": [card]})
    play.rolls(*MISSES)
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.witch_king.chooses(card, "go-on")
    play.rohan.chooses("minas-tirith")
    assert (play.waiting, play.view.battle.controllers["free"]) == ("witch-king draw", "rohan")


@pytest.mark.parametrize(("mixed", "may_go_along"), [([], 0), (["osgiliath"], 2)])
def test_a_mixed_army_that_has_just_arrived_gives_no_command_of_a_separate_one(mixed, may_go_along):
    play = seated("minas-tirith:go2,ro1/osgiliath:go3,ro2", mixed=["minas-tirith", *mixed])
    play.gondor.does("move", "muster-army")
    play.gondor.sends("minas-tirith", "osgiliath")
    play.gondor.chooses("osgiliath", "north-ithilien")
    assert offered(play.gondor).get("rohan-regular", 0) == may_go_along
    if not may_go_along:
        assert play.gondor.is_refused_as([*figures("gondor", 3), "rohan-regular"], "MOVE-4")
    play.gondor.chooses(figures("gondor", 3))
    assert play.mixed("free") == {"osgiliath": "rohan"}


def test_the_armies_are_still_separate_for_every_later_move_of_an_event():
    card, board = "the-shadow-is-moving", "nurn:sa2,se1/barad-dur:sa1/gorgoroth:sa3,se2"
    play = seated(board, go="witch-king", mixed=["nurn"], hands={"witch-king": [card]})
    play.witch_king.plays(card)
    play.witch_king.sends("nurn", "gorgoroth")
    play.witch_king.sends("barad-dur", "gorgoroth")
    play.witch_king.chooses("gorgoroth", "morannon")
    assert offered(play.witch_king) == {"sauron-regular": 3}


def test_a_teammates_minion_may_be_left_behind_when_his_seats_units_move():
    play = seated("gorgoroth:sa1,is3,wit", go="saruman", mixed=["gorgoroth"])
    play.saruman.moves("gorgoroth", "nurn", [*figures("isengard", 2), *figures("sauron", 1)])
    assert play.at("gorgoroth") == "is1,wit"
