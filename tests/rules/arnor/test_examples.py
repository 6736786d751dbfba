"""The main rules, each shown by playing out a small position, and the odds of the dice."""

import pytest

from rules import Refused
from rules.arnor.battle.sides import attacker_wins
from rules.arnor.position import dice_pool
from rules.arnor.realm import markers
from rules.skirmish.figures import SAURON, WEST
from tests.rules.arnor.campaign import QUIET, Campaign, army

MARCH = {"angmar": ("army",)}
SWEEPING = (6, 6, 1, 1)


def rolled(
    angmar=("army",) * 4, arthedain=("muster",) * 4, cardolan=("muster",) * 3, rhudaur=("muster",) * 3
):
    return Campaign(roll=(*angmar, *arthedain, *cardolan, *rhudaur))


def test_a_nation_rolls_a_die_for_each_of_its_core_regions_that_it_holds():
    play = rolled()
    assert [len(treasury.dice) for treasury in play.state.nations.values()] == [4, 4, 3, 3]
    play = Campaign(army("arthedain", 500, "mount-gram"), army("angmar", 500, "bree"), go="rhudaur")
    play.answer("end", dice=QUIET[:12])
    assert [len(treasury.dice) for treasury in play.state.nations.values()] == [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("roll", "kept"),
    [
        (("event", "muster", "muster-army", "character"), ("character", "muster-army")),
        (("event", "event", "muster", "character"), ("character",)),
    ],
)
def test_events_cancel_musters(roll, kept):
    assert rolled(arthedain=roll).state.nations["arthedain"].dice == kept


def test_two_wills_of_the_west_may_weaken_the_same_army():
    play = rolled(cardolan=("will", "muster", "muster"), rhudaur=("will", "muster", "muster"))
    assert play.waiting == ("cardolan", "rhudaur")
    play.answer("2", seat="rhudaur")
    play.answer("2", seat="cardolan")
    assert play.at("mount-gram") == [("angmar", 500, "first-nazgul")]


def test_the_rest_of_a_plague_falls_on_the_same_nation():
    play = rolled(angmar=("eye", "eye", "army", "army"))
    play.answer("6")
    assert play.at("buckland") == [("arthedain", 250)]
    play.answer("6")
    assert play.offered() == {"4", "5", "7"}
    play.answer("5")
    assert (play.at("buckland"), play.at("bree")) == ([], [("arthedain", 500)])


def test_reinforcements_never_refill():
    play = Campaign(go="cardolan", dice={"cardolan": ("muster",) * 4 + ("muster-army",)})
    play.answer(*["muster:old-forest"] * 4)
    with pytest.raises(Refused, match="reinforcements are spent"):
        play.answer("muster:old-forest")
    play.answer("march:15", "buckland")
    assert ("cardolan", 500) in play.at("buckland")


def test_an_armys_points_set_its_markers_and_it_splits_in_multiples_of_500():
    assert [markers(points) for points in (1750, 1500, 1000, 501, 500, 1)] == [
        (2, 0),
        (1, 1),
        (1, 0),
        (1, 0),
        (0, 1),
        (0, 1),
    ]
    for parts, armies in ((["1000", "done"], [750, 1000]), (["500"] * 3, [250, 500, 500, 500])):
        play = Campaign(army("angmar", 1750, "angmar"), dice=MARCH)
        play.answer("split:1")
        with pytest.raises(Refused, match="multiples of 500"):
            play.answer("900")
        play.answer(*parts)
        assert [points for _, points in play.at("angmar")] == armies


def test_the_shire_opens_once_it_is_invaded():
    armies = army("angmar", 500, "evendim"), army("arthedain", 750, "buckland")
    dice = {"angmar": ("army", "army"), "arthedain": ("muster-army",)}
    play = Campaign(*armies, go="arthedain", dice=dice)
    with pytest.raises(Refused, match="may not enter the Shire"):
        play.answer("march:2", "the-shire")
    play = Campaign(*armies, dice=dice)
    play.answer("march:1", "the-shire", "march:1", "evendim", "end", "march:2", "the-shire")
    assert play.at("the-shire") == [("arthedain", 750)]


def test_going_inside_avoids_the_battle_and_begins_a_siege():
    armies = army("angmar", 1500, "ettenmoors"), army("arthedain", 750, "weather-hills")
    play = Campaign(*armies, dice=MARCH | {"arthedain": ("muster-army",)})
    play.answer("march:1", "weather-hills", "2:inside")
    assert (play.state.battles_fought, play.state.control["weather-hills"]) == (0, "angmar")
    assert (play.state.nations["arthedain"].dice, dice_pool(play.state, "arthedain")) == (("muster",), 3)
    assert "against 750" in play.prompt().option(("assault:weather-hills",)).note


@pytest.mark.parametrize(
    ("region", "holder", "within", "met"),
    [
        ("bree", "arthedain", 0, 200),
        ("north-downs", "arthedain", 0, 500),
        ("north-downs", "arthedain", 750, 1250),
        ("angmar", "angmar", 500, 1500),
    ],
)
def test_an_assault_meets_the_garrison_and_any_army_inside(region, holder, within, met):
    besieger = "cardolan" if holder == "angmar" else "angmar"
    play = Campaign(
        army(besieger, 1000, region), *[army(holder, within, region, inside=True)] * bool(within), go=besieger
    )
    play.answer(f"assault:{region}")
    assert f"attack {met:,} of" in play.prompt().text


def test_a_battle_by_the_dice_costs_both_sides_and_can_kill_a_king():
    armies = (
        army("angmar", 1500, "ettenmoors", "first-nazgul"),
        army("arthedain", 750, "arnor", "king-of-arthedain"),
    )
    play = Campaign(*armies, dice=MARCH)
    play.answer("march:1", "arnor", "auto", dice=(3, 4, 4, 5))
    assert play.at("arnor") == [("angmar", 1200, "first-nazgul")]
    for words in ("17,500", "12,000", "Arthedain 624", "last 126", "The King of Arthedain is dead"):
        assert words in play.report
    assert not play.state.loners


def test_the_defender_wins_a_tie():
    play = Campaign(army("angmar", 1000, "ettenmoors"), army("arthedain", 1000, "arnor"), dice=MARCH)
    play.answer("march:1", "arnor", "auto", "angmar", dice=(3, 4, 3, 4))
    assert (play.at("arnor"), play.at("angmar")) == ([("arthedain", 750)], [("angmar", 500)])


def test_arthedain_is_out_when_fornost_falls():
    play = Campaign(army("angmar", 2000, "north-downs", "witch-king"), army("arthedain", 750, "bree"))
    play.answer("assault:north-downs", "auto", dice=(3, 3, 4, 4))
    assert (
        "strength 2,500: 3+3 scores 22,500" in play.report and "strength 750: 4+4 scores 8,250" in play.report
    )
    assert [(a.nation, a.points) for a in play.state.armies] == [("angmar", 1794)]
    assert "arthedain" not in {
        *play.state.nations,
        *play.state.control.values(),
        *play.state.holders.values(),
    }


def test_a_beaten_army_with_no_retreat_is_destroyed():
    ring = [army("angmar", 500, region) for region in ("hollin", "trollshaws", "rivendell")]
    play = Campaign(
        army("angmar", 1500, "hollin"), army("rhudaur", 1400, "fords-of-bruinen"), *ring, dice=MARCH
    )
    play.answer("march:1", "fords-of-bruinen", "table", "accept", "attacker", 1500, 800)
    play.answer("agree", seat="rhudaur")
    assert "last 800 in Fords of Bruinen have no retreat" in play.report
    assert play.at("fords-of-bruinen") == [("angmar", 1500)]


def test_a_failed_assault_may_fall_back_on_an_enemy():
    play = Campaign(
        army("angmar", 1500, "weather-hills"), army("rhudaur", 1000, "trollshaws"), battles="table"
    )
    play.answer("assault:weather-hills", "table", "defender", 900, 200, "agree", "trollshaws")
    assert "900 of Angmar attack 1,000 of Rhudaur" in play.prompt().text
    assert play.state.control["weather-hills"] == "arthedain"


def test_only_the_other_commander_confirms_and_two_rejections_go_to_the_dice():
    play = Campaign(
        army("angmar", 1000, "ettenmoors"), army("arthedain", 500, "arnor"), dice=MARCH, battles="table"
    )
    play.answer("march:1", "arnor", "table", "attacker", 900, 0)
    with pytest.raises(Refused, match="Only the other commander"):
        play.answer("agree", seat="angmar")
    play.answer("reject", "attacker", 800, 0)
    assert play.at("arnor") == [("angmar", 1000), ("arthedain", 500)]
    play.answer("reject", dice=SWEEPING)
    assert play.at("arnor") == [("angmar", 938)]


def test_a_skirmish_scales_the_armies_down_and_their_losses_back_up():
    armies = army("angmar", 4500, "north-downs"), army("arthedain", 1000, "north-downs", inside=True)
    play = Campaign(*armies, battles="skirmish")
    play.answer("assault:north-downs", "skirmish")
    assert [play.state.table.commands[side].budget for side in (SAURON, WEST)] == [300, 150]
    for point, knights in zip("ABCDE", (12, 12, 12, 10, 4), strict=True):
        play.answer("knight", str(knights), f"{point}8", seat="angmar")
    play.answer("submit", seat="angmar")
    play.answer("archer", "12", "A1", "submit")
    play.state = play.state.clone()
    table = play.state.table
    table.pieces.remove(table.piece("S1"))
    table.piece("S2").count, table.piece("W1").count = 9, 4
    play.answer("submit", "submit")
    assert play.at("north-downs") == [("angmar", 4500 - 1350)]
    assert play.state.skirmish is None and "arthedain" not in play.state.nations


def test_allies_share_a_loss():
    allies = army("arthedain", 1000, "arnor"), army("cardolan", 500, "arnor")
    for winner, left in (
        ("defender", [("arthedain", 733), ("cardolan", 367)]),
        ("attacker", [("arthedain", 733)]),
    ):
        play = Campaign(army("angmar", 1000, "ettenmoors"), *allies, dice=MARCH, battles="table")
        play.answer("march:1", "arnor", "table", winner, 1000, 1100, "agree")
        assert [(a.nation, a.points) for a in play.state.armies[1:]] == left


@pytest.mark.parametrize(
    ("attack", "defence", "wins"),
    [(1, 2, 30), (2, 3, 156), (1, 1, 575), (5, 4, 936), (3, 2, 1108), (2, 1, 1246), (3, 1, 1295)],
)
def test_the_odds_of_the_dice(attack, defence, wins):
    assert attacker_wins(500 * attack, 500 * defence) == wins
