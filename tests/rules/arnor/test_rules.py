"""The finer points of the rules. The main ones are in test_cases.py."""

import pytest

from rules import Refused, Result, Seeded
from rules.arnor.game import GAME
from rules.arnor.position import garrison
from rules.arnor.realm import NEIGHBOURS
from rules.arnor.rulebook import RULES
from rules.arnor.state import UnattachedCharacter
from rules.kernel import DEADLINE
from rules.skirmish.figures import SAURON, WEST
from tests.rules.arnor.campaign import QUIET, Campaign, army

MARCH = {"angmar": ("army",)}
SWEEPING, HOPELESS = (6, 6, 1, 1), (1, 1, 6, 6)


def test_the_map_and_the_start():
    assert (len(NEIGHBOURS), sum(map(len, NEIGHBOURS.values()))) == (23, 100)
    for row in RULES["AR-1.1"].splitlines()[1:]:
        region, neighbours = row.split()[1], row.partition("Neighbours: ")[2]
        assert NEIGHBOURS[region] == tuple(neighbours.split(", "))
    play = Campaign()
    assert (len(play.state.control), len(play.state.armies), len(RULES)) == (14, 13, 57)
    assert play.at("mount-gundabad") == [("angmar", 1500, "second-nazgul")]
    assert play.at("rivendell") == [("rhudaur", 1000, "king-of-rhudaur")]


@pytest.mark.parametrize(
    ("players", "seats"),
    [(2, ["kingdoms"]), (3, ["arthedain", "cardolan-rhudaur"]), (4, ["arthedain", "cardolan", "rhudaur"])],
)
def test_seats(players, seats):
    assert GAME.seats(Campaign(players=players, umpire=True).state) == ("angmar", *seats)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 5},
        {"rivals": True},
        {"turns": 3},
        {"turns": 31},
        {"battles": "chess"},
        {"days": 0},
        {"seed": 1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(Refused):
        GAME.check_options(options)


def test_plague_reaches_a_besieger_leaves_his_character_and_lifts_the_siege():
    play = Campaign(army("angmar", 400, "bree", "witch-king"), go="rhudaur")
    play.answer("end", dice=(*QUIET[:4], "will", *QUIET[:8]))
    assert (play.state.loners, play.state.control["bree"]) == (
        [UnattachedCharacter("witch-king", "bree")],
        "arthedain",
    )
    assert "finds no army for 100 points" in play.report


def test_a_character_takes_his_army_along_or_rides_alone_and_takes_nothing():
    play = Campaign(
        army("angmar", 500, "angmar", "witch-king"),
        army("angmar", 500, "arnor"),
        dice={"angmar": ("character",) * 4},
    )
    with pytest.raises(Refused, match="needs an Army"):
        play.answer("march:2")
    play.answer("march:1", "ettenmoors", "travel:witch-king", "north-downs")
    assert (play.state.control["ettenmoors"], play.state.control["north-downs"]) == ("angmar", "arthedain")
    play.answer("travel:witch-king", "arnor", "attach:witch-king:2")
    assert play.at("arnor") == [("angmar", 500, "witch-king")]


def test_the_player_chooses_between_dice_only_when_neither_is_plainly_better():
    play = Campaign(dice={"angmar": ("character", "army", "muster-army")})
    play.answer("march:1", "arnor")
    assert play.offered() == {"character", "army"}


def test_siege_lines_part_a_character_from_an_army():
    armies = army("angmar", 500, "bree"), army("arthedain", 500, "bree", inside=True)
    for is_inside, offered in ((True, {"attach:king-of-arthedain:2"}), (False, {"travel:king-of-arthedain"})):
        play = Campaign(
            *armies,
            go="arthedain",
            dice={"arthedain": ("character",)},
            loners=[("king-of-arthedain", "bree", is_inside)],
        )
        assert {id for id in play.offered() if "king" in id} == offered
        with pytest.raises(Refused, match="Besieged"):
            play.answer("march:2")


def test_combining_and_splitting_share_out_the_characters():
    armies = [
        army("angmar", 600, "angmar", "first-nazgul"),
        army("angmar", 500, "angmar", "witch-king"),
        army("angmar", 9, "angmar"),
    ]
    play = Campaign(*armies, army("angmar", 500, "angmar", inside=True), dice={"angmar": ("army", "army")})
    play.answer("combine:1", ("1", "2"), "split:1", "1000", ("witch-king",), "out:4")
    assert play.at("angmar") == [
        ("angmar", 100, "first-nazgul"),
        ("angmar", 9),
        ("angmar", 500),
        ("angmar", 1000, "witch-king"),
    ]


def test_there_is_no_muster_in_a_besieged_region_or_the_shire():
    play = Campaign(army("angmar", 500, "bree"), go="arthedain")
    assert {id for id in play.offered() if "muster" in id} == {
        f"muster:{r}" for r in ("north-downs", "buckland", "weather-hills")
    }


def test_an_army_that_avoids_one_battle_may_start_another_which_comes_first():
    armies = (
        army("angmar", 3000, "angmar"),
        army("arthedain", 1500, "arnor"),
        army("cardolan", 500, "arnor"),
        army("angmar", 2000, "ettenmoors"),
    )
    play = Campaign(*armies, dice=MARCH | {"arthedain": ("muster-army",), "cardolan": ("muster-army",)})
    play.answer("march:1", "arnor")
    assert play.waiting == ("arthedain", "cardolan")
    play.answer("2:ettenmoors", "auto", dice=(1, 1, 1, 1))
    assert play.offered() == {"mount-gram", "north-downs", "trollshaws", "weather-hills"}
    play.answer("trollshaws", "stand")
    assert "3,000 of Angmar attack 500 of Cardolan" in play.prompt().text


def test_control_goes_to_the_ally_whose_core_region_it_is():
    play = Campaign(
        army("cardolan", 500, "old-forest"), go="cardolan", dice={"cardolan": ("muster-army",) * 2}
    )
    play.state.control["buckland"] = "angmar"
    play.answer("march:1", "buckland", "march:1", "evendim")
    assert (play.state.control["buckland"], play.state.control["evendim"]) == ("arthedain", "cardolan")


def test_a_relief_fights_without_the_besieged_and_its_victor_may_assault_at_once():
    armies = (
        army("arthedain", 500, "buckland"),
        army("angmar", 2000, "bree"),
        army("arthedain", 700, "bree", inside=True),
    )
    play = Campaign(*armies, go="arthedain", dice={"arthedain": ("muster-army",)})
    play.answer("march:1", "bree")
    assert "500 of Arthedain attack 2,000" in play.prompt().text
    play.answer("auto", dice=HOPELESS)
    assert (play.waiting, play.offered()) == (("angmar",), {"assault:bree", "wait"})


def test_an_ally_assaults_only_by_consent_and_only_once_a_go():
    play = Campaign(
        army("arthedain", 1000, "angmar"),
        army("cardolan", 3000, "angmar"),
        army("arthedain", 500, "mount-gram"),
        go="arthedain",
        dice={"arthedain": ("muster-army",)},
    )
    play.answer("assault:angmar")
    assert play.waiting == ("cardolan",)
    play.answer("stay", "auto", dice=HOPELESS)
    assert play.at("angmar") == [("cardolan", 3000)]
    play.answer("march:3", "angmar")
    with pytest.raises(Refused, match="at most one assault"):
        play.answer("assault:angmar")


def test_a_retaken_stronghold_goes_back_to_its_first_owner_and_all_inside_die():
    armies = army("cardolan", 3000, "bree"), army("angmar", 1500, "bree", inside=True)
    holders = Campaign().state.holders | {"bree": "angmar"}
    play = Campaign(
        *armies,
        go="cardolan",
        loners=[("witch-king", "bree", True)],
        changes={"holders": holders},
        battles="table",
    )
    play.answer("assault:bree", "table", "attacker", 3000, 1500, "agree")
    assert (play.at("bree"), play.state.loners) == ([("cardolan", 3000)], [])
    assert play.state.holders["bree"] == play.state.control["bree"] == "arthedain"


@pytest.mark.parametrize(
    ("dice", "sallier"), [(SWEEPING, ("arthedain", 1938)), (HOPELESS, ("arthedain", 1313, "inside"))]
)
def test_a_sally_ends_in_the_field_or_back_inside(dice, sallier):
    play = Campaign(
        army("arthedain", 2000, "bree", inside=True),
        army("angmar", 500, "bree"),
        go="arthedain",
        battles="table",
    )
    play.answer(
        "sally:bree", "table", "attacker" if dice == SWEEPING else "defender", sallier[1], 499, "agree"
    )
    assert play.at("bree")[0] == sallier


def test_a_nation_with_no_dice_has_a_go_only_to_assault_or_sally():
    play = Campaign(army("cardolan", 500, "mount-gundabad"), army("arthedain", 500, "bree", inside=True))
    for nation in ("arthedain", "cardolan"):
        play.state.nations[nation] = type(play.state.nations[nation])(0)
    play.answer("end")
    assert (play.waiting, play.offered()) == (("cardolan",), {"assault:mount-gundabad", "end"})


def test_a_fallen_nations_strongholds_pass_to_the_armies_there_and_its_city_is_a_fortress():
    armies = (
        army("angmar", 2000, "north-downs"),
        army("angmar", 500, "bree"),
        army("cardolan", 500, "bree", inside=True),
    )
    play = Campaign(*armies, army("angmar", 500, "weather-hills"), dice=MARCH)
    play.answer("assault:north-downs", "auto", "march:1", "evendim", dice=SWEEPING)
    held = {
        region: play.state.holders.get(region)
        for region in ("north-downs", "bree", "weather-hills", "the-shire")
    }
    assert list(held.values()) == ["angmar", "cardolan", "angmar", None]
    assert garrison(play.state, "north-downs") == 200


def test_rivals_ally_by_agreement_which_ends_their_siege():
    play = Campaign(army("cardolan", 500, "bree"), go="cardolan", rivals=True)
    assert play.state.control["bree"] == "cardolan"
    play.answer("ally:rhudaur", "refuse")
    assert "ally:rhudaur" not in play.offered()
    play.answer("ally:arthedain", "agree")
    assert play.state.control["bree"] == "arthedain"
    with pytest.raises(Refused, match="share Bree"):
        play.answer("leave")
    play.answer("end", "ally:arthedain")
    assert play.waiting == ("arthedain", "cardolan")
    play.answer("agree", "agree", "leave", dice=QUIET)
    assert play.state.alliance == ("arthedain", "cardolan")


def _on_the_table(**options):
    armies = (
        army("angmar", 1250, "ettenmoors", "witch-king"),
        army("arthedain", 700, "north-downs"),
        army("cardolan", 700, "north-downs"),
    )
    play = Campaign(*armies, dice=MARCH, **{"battles": "table"} | options)
    play.answer("march:1", "north-downs", play.state.method)
    return play


def test_the_battle_order():
    play = _on_the_table()
    assert play.waiting == ("angmar", "arthedain")
    assert GAME.look_up(GAME.view(play.state, None))[0].text.splitlines() == [
        "Battle 1, turn 1, North Downs. A field battle. Stronghold: Fornost.",
        "Attacker: Angmar, 1,250 points in all, commanded by Angmar.",
        "• Angmar, 1,250, under the Witch-king",
        "If beaten: retreat to Arnor, Buckland, Ettenmoors or Evendim.",
        "Defender: Arthedain and Cardolan, 1,400 points in all, commanded by Arthedain.",
        "• Arthedain, 700, under a sub-general",
        "• Cardolan, 700, under a sub-general",
        "If beaten: retreat inside Fornost, Arnor, Bree, Buckland, Ettenmoors, Evendim or Weather Hills.",
    ]


@pytest.mark.parametrize("survivors", [0, 1251, 2000])
def test_a_report_keeps_within_what_was_fielded(survivors):
    with pytest.raises(Refused, match="from 1 to 1,250"):
        _on_the_table().answer("attacker", survivors)


def test_a_new_report_replaces_an_unconfirmed_one():
    play = _on_the_table()
    play.answer("attacker", 1000, 0, ())
    play.answer("defender", 0, 1399, ("witch-king",), seat="arthedain")
    assert play.waiting == ("angmar",)
    play.answer("agree")
    assert play.at("north-downs") == [("arthedain", 699), ("cardolan", 700)]


def test_the_umpire_is_called_after_two_rejections_and_binds_at_once():
    play = _on_the_table(umpire=True)
    assert play.prompt("umpire").optional
    play.answer(*["attacker", 1000, 0, (), "reject"] * 2)
    assert "umpire" in play.waiting
    play.answer("attacker", 7, 0, ("witch-king",), seat="umpire")
    assert play.at("north-downs") == [("angmar", 7)]


@pytest.mark.parametrize("method", ["table", "skirmish"])
def test_after_the_time_limit_either_commander_may_send_it_to_the_dice(method):
    play = _on_the_table(battles=method, days=3)
    limit = play.prompt(DEADLINE)
    play.answer(*(["attacker", 1000, 0, (), "reject"] if method == "table" else ["fill", "submit"] * 2))
    assert play.prompt(DEADLINE) == limit and limit.after_days == 3
    with pytest.raises(Refused):
        play.answer("to-the-dice", seat="arthedain")
    play.answer("overdue", seat=DEADLINE)
    play.answer("to-the-dice", seat="arthedain", dice=SWEEPING)
    assert play.state.skirmish is None and play.at("north-downs") == [("angmar", 1075, "witch-king")]


def test_a_skirmish_turn_starts_the_time_limit_again():
    play = _on_the_table(battles="skirmish")
    limit = play.prompt(DEADLINE)
    play.answer("overdue", seat=DEADLINE)
    play.answer(*["fill", "submit"] * 2, "submit", "submit")
    assert play.prompt(DEADLINE) != limit and "to-the-dice" not in play.offered()


def test_a_method_changes_only_by_agreement():
    play = Campaign(army("angmar", 1000, "ettenmoors"), army("arthedain", 500, "arnor"), dice=MARCH)
    play.answer("march:1", "arnor", "table")
    play.answer("decline", seat="arthedain", dice=SWEEPING)
    assert play.at("arnor") == [("angmar", 938)]


def test_a_skirmish_lends_the_characters_and_sells_only_troops():
    play = _on_the_table(battles="skirmish")
    assert [play.state.table.commands[side].budget for side in (SAURON, WEST)] == [125, 140]
    assert play.offered("arthedain") == {"archer", "spearman", "man-at-arms", "knight", "fill"}
    play.answer("archer", "4", "A6", seat="angmar")
    with pytest.raises(Refused, match="Witch-king has no place"):
        play.answer("submit", seat="angmar")
    play.answer("lent-1", "B6", "submit", seat="angmar")
    play.answer("fill", "submit")
    assert (play.state.table.piece("S2").figure, play.state.table.piece("S2").character.magic) == (
        "mounted-wizard",
        True,
    )
    play.state = play.state.clone()
    play.state.table.pieces.pop()
    play.answer("submit", "submit")
    assert "The Witch-king is dead" in play.report and play.prompt().topic == "retreat"


def test_between_kingdoms_the_attacker_is_north_with_the_west_list_and_a_draw_is_the_defenders():
    play = Campaign(
        army("cardolan", 600, "south-downs"),
        army("rhudaur", 30, "hollin"),
        go="cardolan",
        dice={"cardolan": ("muster-army",)},
        rivals=True,
        battles="skirmish",
    )
    play.answer("march:1", "hollin", "skirmish")
    north, south = (play.state.table.commands[side] for side in (SAURON, WEST))
    assert (north.seat, north.army_list, south.budget) == ("cardolan", WEST, 8)
    play.answer("archer", "4", "A1", "submit", "archer", "4", "A6", "submit", *["submit"] * 16)
    assert "Victory for Rhudaur" in play.report


@pytest.mark.parametrize(
    ("fallen", "result"),
    [
        ([], Result(("arthedain", "cardolan", "rhudaur"), "arthedain-stands")),
        (["cardolan"], Result(("arthedain", "cardolan", "rhudaur"), "arthedain-stands")),
        (["arthedain"], Result(("angmar",), "arthedain-fell")),
        (["arthedain", "cardolan"], Result(("angmar",), "two-fell")),
        (["angmar"], Result(("arthedain", "cardolan", "rhudaur"), "angmar-fell")),
    ],
)
def test_endings(fallen, result):
    play = Campaign(go="rhudaur", turns=4, changes={"turn": 4})
    for seat in fallen:
        play.resign(seat)
    if play.waiting:
        play.answer("end")
    assert GAME.result(play.state) == result


@pytest.mark.parametrize(("points", "winners"), [(500, ("arthedain", "cardolan")), (501, ("cardolan",))])
def test_of_rivals_the_one_with_most_core_regions_and_then_points_wins(points, winners):
    play = Campaign(
        army("arthedain", 500, "bree"),
        army("cardolan", points, "mount-gram"),
        army("rhudaur", 900, "hollin"),
        rivals=True,
    )
    play.resign("angmar")
    assert GAME.result(play.state).winners == winners


def test_when_a_commander_resigns_the_battle_passes_to_the_next():
    play = _on_the_table(battles="skirmish")
    play.resign("arthedain")
    assert "1,250 of Angmar attack 700 of Cardolan" in play.prompt().text
    with pytest.raises(Refused, match="no standing nation"):
        play.resign("arthedain")


def test_a_beaten_army_loses_its_refuge_when_the_holder_resigns():
    armies = [army("angmar", 3000, "mount-gram"), *[army("cardolan", 900, "mount-gundabad")] * 2]
    armies += [army("angmar", 500, "mount-gram"), army("rhudaur", 900, "mount-gundabad")]
    holders = Campaign().state.holders | {"mount-gundabad": "arthedain"}
    play = Campaign(*armies, dice=MARCH, changes={"holders": holders}, battles="table")
    play.answer("march:1", "mount-gundabad", "table")
    play.resign("arthedain")
    play.answer("attacker", 3000, 2700, "agree")
    assert play.at("mount-gundabad") == [("angmar", 3000)]
    assert play.state.holders["mount-gundabad"] == "angmar"


def test_the_kingdoms_are_a_team_unless_they_are_rivals():
    allied, rivals = (
        GAME.start({"players": 3, "rivals": rivals}, Seeded(b"")).state for rivals in (False, True)
    )
    assert GAME.teams(allied) == {"angmar": ("angmar",), "kingdoms": ("arthedain", "cardolan-rhudaur")}
    assert list(GAME.teams(rivals)) == ["angmar", "arthedain", "cardolan-rhudaur"]
