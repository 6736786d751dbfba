"""Section 11, with each side as the garrison."""

from typing import NamedTuple

import pytest

from tests.rules.wotr.play import figures, position

MISSES = [1] * 30


class Siege(NamedTuple):
    """The same test for either side: `{i}` is the Nation inside, and `{o}` the one outside."""

    hold: str
    mark: str
    near: str
    beyond: str
    """Two of its neighbours."""
    far: str
    """Next to `near`."""
    inside: tuple[str, str, str]
    outside: tuple[str, str, str]

    def position(self, board, go, **parts):
        names = {"i": self.inside[1], "o": self.outside[1], "near": self.near, "far": self.far}
        side = self.inside[0] if go == "inside" else self.outside[0]
        siege = f"{self.hold}{self.mark}#{self.inside[0][0].upper()}"
        line = board.format(hold=self.hold + self.mark, siege=siege, **names)
        play = position(line, go=side[0].upper(), **parts)
        return play, getattr(play, self.inside[0]), getattr(play, self.outside[0])

    def holds(self, play, inside="", outside=""):
        expected = [self.inside[1] + inside] * bool(inside) + [self.outside[1] + outside] * bool(outside)
        return sorted(filter(None, play.at(self.hold).split(","))) == sorted(expected)

    def has_fallen(self, play):
        return (self.hold in play.view.captured) != bool(self.mark)


GONDOR, SAURON = ("free", "go", "gondor"), ("shadow", "sa", "sauron")


@pytest.fixture(
    params=[
        Siege("minas-tirith", "", "druadan-forest", "osgiliath", "eastemnet", GONDOR, SAURON),
        Siege("moria", "", "hollin", "dimrill-dale", "trollshaws", SAURON, GONDOR),
        Siege("lorien", "!S", "parth-celebrant", "dimrill-dale", "fangorn", SAURON, GONDOR),
        Siege("moria", "!F", "hollin", "dimrill-dale", "trollshaws", GONDOR, SAURON),
    ],
    ids=lambda siege: siege.hold + siege.mark,
)
def siege(request):
    return request.param


def refusal(seat, action, answer):
    start = seat.play.state
    seat.does(action)
    reason, seat.play.state = seat.is_refused(answer), start
    return reason


def test_a_defender_may_fight_in_the_field_and_then_withdraw_into_a_siege():
    play = position("minas-tirith:go7.0.2/osgiliath:sa3", go="S")
    play.shadow.attacks("osgiliath", "minas-tirith")
    play.rolls(5, *MISSES)
    play.free.chooses("field")
    assert play.throws()[0] == ("shadow", 3, 5, 1)
    play.shadow.chooses("go-on")
    play.free.chooses("stand", "withdraw")
    play.shadow.chooses("all")

    assert (play.at("minas-tirith"), play.view.sieges) == ("go5.0.2,sa3", {"minas-tirith": "free"})
    assert (play.view.casualties, play.view.reinforcements["gondor-regular"]) == (("gondor-regular",), 9)
    assert (play.asked, play.points("shadow")) == ("free action", 0)


def test_with_no_advance_there_is_no_siege():
    play = position("minas-tirith:go7/osgiliath:sa3", go="S", politics="3,3a,2,3,3,0a,0a,0a")
    play.shadow.attacks("osgiliath", "minas-tirith")
    play.free.chooses("withdraw")
    play.shadow.chooses("none")
    assert (play.at("minas-tirith"), play.view.sieges, play.standing("gondor")) == ("go7", {}, "1a")


def test_the_garrison_picks_which_units_above_five_go_back(siege):
    play, inside, outside = siege.position("{hold}:{i}5.2/{near}:{o}10", "outside")
    outside.attacks(siege.near, siege.hold)
    inside.chooses("withdraw")
    outside.chooses("all")
    assert len(list(inside.prompt.answers())) == 3
    inside.chooses(figures(siege.inside[2], 1, 1))
    assert siege.holds(play, "4.1", "10") and not siege.has_fallen(play)


def test_saruman_withdraws_with_the_army():
    play = position("orthanc:is1,sar/gap-of-rohan:ro2")
    play.free.attacks("gap-of-rohan", "orthanc")
    play.shadow.chooses("withdraw")
    play.free.chooses("all")
    assert " b=orthanc#S:ro2,is1,sar " in play.wpn


def test_each_further_round_costs_an_elite_and_one_that_absorbed_a_hit_does_not_count(siege):
    play, _, outside = siege.position("{siege}:{i}1,{o}4.2", "outside")
    nation = siege.outside[2]
    play.rolls(5, 5, 5, 5, 5, 5, *MISSES)
    outside.attacks(siege.hold, siege.hold)
    outside.chooses(f"reduce:{nation}-1e")
    assert outside.choices == [f"{nation}-elite", "cease"]
    outside.chooses(f"{nation}-elite")

    assert [throw[1:3] for throw in play.throws()] == [(5, 6), (1, 5)] * 2
    assert siege.holds(play, "1", "6") and play.view.battle is None
    assert "SIEGE-7" in play.log and "cease" not in play.log


def test_the_elite_that_pays_returns_to_reinforcements_and_a_regular_comes_out():
    play = position("erebor#F:dw1,sa0.1", go="S")
    play.rolls(*MISSES)
    play.shadow.attacks("erebor", "erebor")
    play.shadow.chooses("sauron-elite")
    assert [play.view.reinforcements[id] for id in ("sauron-elite", "sauron-regular")] == [6, 35]


def test_an_elite_in_the_rearguard_cannot_pay():
    play = position("erebor#F:dw1,sa1.1", go="S")
    play.rolls(*MISSES)
    play.shadow.attacks("erebor", "erebor", ["sauron-regular"])
    assert play.asked == "free action"


def test_an_elite_with_no_regular_to_replace_it_pays_unless_it_is_the_last_unit():
    play = position("moria#S:el0.2,sa1/lorien:el5")
    play.rolls(*MISSES)
    play.free.attacks("moria", "moria")
    assert "CAS-3" in play.free.prompt.option(("elves-elite",)).warning
    play.free.chooses("elves-elite")
    assert (play.at("moria"), play.asked) == ("el0.1,sa1", "shadow action")


def test_the_stronghold_falls_with_its_last_unit(siege):
    play, _, outside = siege.position("{siege}:{i}1,{o}1", "outside")
    play.rolls(6, 1)
    outside.attacks(siege.hold, siege.hold)
    assert siege.has_fallen(play) and play.view.sieges == {}


def test_when_both_armies_die_the_stronghold_does_not_change_hands():
    play = position("lorien#F:el1,sa1.0.0.1,leg", go="S")
    play.rolls(6, 5, 1, 1)
    play.shadow.attacks("lorien", "lorien")
    assert (play.at("lorien"), play.view.captured, play.view.eliminated) == ("", frozenset(), ("legolas",))
    assert [play.view.reinforcements[id] for id in ("sauron-regular", "nazgul")] == [36, 8]


def test_a_rearguard_takes_the_stronghold_when_both_fighting_armies_die(siege):
    play, _, outside = siege.position("{siege}:{i}1,{o}2", "outside")
    play.rolls(6, 6)
    outside.attacks(siege.hold, siege.hold, figures(siege.outside[2], 1))
    assert siege.has_fallen(play)


def test_saruman_dies_with_orthancs_garrison():
    play = position("orthanc#S:ro1,is1,sar", dice="X___/________")
    play.rolls(6, 1, 1)
    play.free.attacks("orthanc", "orthanc")
    assert (play.view.eliminated, play.view.players["shadow"].pool, play.points("free")) == (
        ("saruman",),
        7,
        2,
    )


def test_a_garrison_cannot_move_or_attack_elsewhere(siege):
    _, inside, _ = siege.position("{siege}:{i}2,{o}1/{near}:{o}1/bree:no1/nurn:se1", "inside")
    assert "SIEGE-5" in refusal(inside, "move", siege.hold)
    inside.does("attack")
    inside.chooses(siege.hold)
    assert inside.is_refused_as(siege.near, "SIEGE-5")


def test_a_garrison_is_attacked_only_from_its_own_region_which_is_free_for_the_besieger(siege):
    play, _, outside = siege.position("{siege}:{i}5,{o}8/{near}:{o}2", "outside")
    assert "BAT-1" in refusal(outside, "attack", siege.near)
    outside.moves(siege.near, siege.hold)
    assert siege.holds(play, "5", "10") and not siege.has_fallen(play)


def test_an_army_may_retreat_into_a_siege_that_its_side_is_laying_but_not_into_its_own(siege):
    play, inside, outside = siege.position("{siege}:{i}1,{o}1/{near}:{o}1/{far}:{i}1", "inside")
    play.rolls(*MISSES)
    inside.attacks(siege.far, siege.near)
    inside.chooses("go-on")
    assert siege.hold in outside.choices

    play, inside, outside = siege.position("{siege}:{i}1,{o}1/{near}:{i}1", "outside")
    play.rolls(*MISSES)
    outside.attacks(siege.hold, siege.near)
    outside.chooses("go-on")
    assert inside.is_refused_as(siege.hold, "BAT-11")


@pytest.mark.parametrize(("going", "lifted"), [(2, True), (1, False)])
def test_the_siege_stands_while_one_besieger_remains(siege, going, lifted):
    play, _, outside = siege.position("{siege}:{i}1,{o}2", "outside")
    outside.moves(siege.hold, siege.near, figures(siege.outside[2], going))
    assert (play.view.sieges == {}) == lifted


def test_besiegers_who_all_advance_next_door_lift_the_siege_and_it_musters_again():
    play = position("minas-tirith#F:go1,sa2.0.0.1/lossarnach:go1", go="S")
    play.rolls(6, 6, 1)
    play.shadow.attacks("minas-tirith", "lossarnach")
    play.shadow.chooses("some", figures("sauron", 2))
    play.free.does("recruit")
    assert "gondor-elite:minas-tirith" in play.free.choices
    assert play.at("minas-tirith") == "go1,sa0.0.0.1"


@pytest.mark.parametrize(("going", "falls"), [(3, False), (4, True)])
def test_a_lost_sortie_loses_the_stronghold_unless_a_rearguard_stayed(siege, going, falls):
    play, inside, _ = siege.position("{siege}:{i}4,{o}5", "inside")
    play.rolls(*[1] * going, 5, 5, 5, 5, 5)
    inside.attacks(siege.hold, siege.hold, figures(siege.inside[2], going))
    assert [throw[2] for throw in play.throws()] == [5, 5]
    assert siege.has_fallen(play) == falls and siege.holds(play, "" if falls else "1", "5")


def test_a_sortie_has_free_rounds_and_ceasing_leaves_the_siege(siege):
    play, inside, outside = siege.position("{siege}:{i}1,{o}1", "inside")
    play.rolls(*MISSES)
    inside.attacks(siege.hold, siege.hold)
    inside.chooses("go-on")
    outside.chooses("stand")
    inside.chooses("cease")
    assert (len(play.throws()), list(play.view.sieges)) == (4, [siege.hold])


def test_a_winning_sortie_ends_the_siege_and_never_advances(siege):
    play, inside, outside = siege.position("{siege}:{i}1,{o}1", "inside")
    play.rolls(*MISSES)
    inside.attacks(siege.hold, siege.hold)
    inside.chooses("go-on")
    outside.chooses(siege.near)
    assert siege.holds(play, "1") and play.asked == f"{outside.seat} action"


@pytest.mark.parametrize(("advance", "units"), [("none", "5"), ("all", "7")])
def test_a_relief_is_a_field_battle_without_the_garrison(siege, advance, units):
    play, inside, outside = siege.position("{siege}:{i}5,{o}3/{near}:{i}2", "inside")
    play.rolls(*MISSES)
    inside.attacks(siege.near, siege.hold)
    assert [throw[1:3] for throw in play.throws()] == [(2, 5), (3, 5)]
    inside.chooses("go-on")
    outside.chooses(siege.beyond)
    inside.chooses(advance)
    assert siege.holds(play, units) and play.view.sieges == {}


def test_a_card_that_hits_an_army_can_hit_the_garrison():
    play = position("minas-tirith#F:go1.0.1,sa1.0.0.1,bor", go="S", shadow_hand=["dreadful-spells"])
    play.rolls(5)
    play.shadow.plays("dreadful-spells")
    assert (play.at("minas-tirith"), play.points("shadow")) == ("sa1.0.0.1,bor", 2)
    assert play.view.casualties == ("gondor-regular", "gondor-leader")
