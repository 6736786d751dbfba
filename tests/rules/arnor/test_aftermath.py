"""What follows a battle among allies and rivals, and a fall in the middle of one."""

from rules.arnor.game import GAME
from tests.rules.arnor.campaign import Campaign, army

MARCH = {"angmar": ("army",)}
SWEEPING, HOPELESS = (6, 6, 1, 1), (1, 1, 6, 6)


def test_a_winner_stays_when_its_ally_resigns_during_the_losers_retreat():
    armies = (
        army("angmar", 3000, "ettenmoors"),
        army("cardolan", 2000, "arnor"),
        army("rhudaur", 900, "arnor"),
    )
    play = Campaign(*armies, dice=MARCH, rivals=True, changes={"alliance": ("cardolan", "rhudaur")})
    play.answer("march:1", "arnor", "auto", dice=HOPELESS)
    play.resign("cardolan")
    assert play.waiting == ("angmar",)
    play.answer("angmar")
    assert [nation for nation, _ in play.at("arnor")] == [play.state.control["arnor"]] == ["rhudaur"]


def test_each_player_among_the_winners_may_assault_at_once():
    armies = (
        army("angmar", 500, "mount-gram"),
        army("cardolan", 2000, "mount-gundabad"),
        army("rhudaur", 900, "mount-gundabad"),
    )
    play = Campaign(*armies, dice=MARCH)
    play.answer("march:1", "mount-gundabad", "auto", dice=HOPELESS)
    play.answer("wait", seat="cardolan")
    play.answer("assault:mount-gundabad", seat="rhudaur")
    play.answer("stay", "auto", dice=SWEEPING)
    assert play.state.holders["mount-gundabad"] == "rhudaur"


def test_a_player_with_two_nations_among_the_winners_is_offered_the_assault_once():
    armies = (
        army("angmar", 500, "mount-gram"),
        army("cardolan", 2000, "mount-gundabad"),
        army("rhudaur", 900, "mount-gundabad"),
    )
    play = Campaign(*armies, dice=MARCH, players=2)
    play.answer("march:1", "mount-gundabad", "auto", "wait", dice=HOPELESS)
    assert play.prompt().topic == "go"


def test_a_victory_in_an_allys_core_region_gives_it_back():
    armies = army("angmar", 500, "evendim"), army("cardolan", 2000, "buckland")
    play = Campaign(*armies, dice=MARCH, rivals=True)
    play.state.alliance = ("arthedain", "cardolan")
    assert play.state.control["buckland"] == "cardolan"
    play.answer("march:1", "buckland", "auto", dice=HOPELESS)
    assert play.state.control["buckland"] == "arthedain"


def test_carn_dum_counts_for_the_rival_who_took_it():
    armies = army("arthedain", 500, "angmar"), army("cardolan", 3000, "angmar")
    play = Campaign(*armies, go="cardolan", rivals=True, changes={"alliance": ("arthedain", "cardolan")})
    assert play.state.control["angmar"] == "arthedain"
    play.answer("assault:angmar", "stay", "auto", dice=SWEEPING)
    assert play.state.control["angmar"] == "cardolan"
    assert GAME.result(play.state).winners == ("cardolan",)
    assert play.report.endswith("Victory for Cardolan.")


def test_a_battle_that_the_end_cuts_short_wins_no_region():
    armies = army("rhudaur", 3000, "weather-hills"), army("cardolan", 500, "bree")
    play = Campaign(
        *armies,
        go="rhudaur",
        dice={"rhudaur": ("muster-army",)},
        rivals=True,
        changes={"alliance": ("arthedain", "cardolan")},
    )
    play.answer("march:1", "bree")
    play.resign("angmar")
    assert (play.state.control["bree"], play.state.battles) == ("arthedain", [])


def test_the_odds_count_all_who_assault_or_sally():
    armies = (
        *[army("angmar", 375, "north-downs")] * 2,
        army("angmar", 500, "bree"),
        army("arthedain", 1000, "bree", inside=True),
    )
    state = Campaign(*armies).state
    assert "Assault Fornost, 750 against 500: 44%." in GAME.all_odds(state, "angmar")[0].text
    assert "Sally from Bree, 1,000 against 500: 96%." in GAME.all_odds(state, "arthedain")[0].text


def test_a_march_names_every_nation_that_it_would_attack():
    armies = army("angmar", 500, "angmar"), army("cardolan", 500, "arnor"), army("rhudaur", 700, "arnor")
    play = Campaign(*armies, dice=MARCH)
    play.answer("march:1")
    assert play.prompt().option(("arnor",)).note.startswith("Attacks 1,200 of Cardolan and Rhudaur")
