from random import Random
from statistics import fmean, stdev

import pytest

import rules
from rules.wotr.armies import casualty_policy
from rules.wotr.armies.casualties import can_absorb
from rules.wotr.battle.declaring import AttackTerms, declaration
from rules.wotr.odds.battle import battle_odds
from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.position import army
from tests.rules.wotr.play import GAME, position

TRIALS = 400


def assert_matches(exact, samples):
    """Within four standard errors."""
    assert abs(fmean(samples) - exact) <= 4 * stdev(samples) / len(samples) ** 0.5 + 1e-9


def odds_of(state, origin, site):
    attackers, defenders = army(state, "shadow", origin), army(state, "free", site)
    battle = declaration(state, AttackTerms(side="shadow"), origin, site, attackers).battle()
    return battle_odds(state, battle, attackers, defenders)


def test_one_regular_against_one_by_hand():
    # A round is won with 1/3 × 2/3, and repeats with 4/9.
    odds = odds_of(position("erech:go1/anfalas:sa1", go="S").state, "anfalas", "erech")
    assert odds == pytest.approx((2 / 5, 3 / 5, 3 / 5))


def test_an_assault_with_no_elite_is_one_round_by_hand():
    odds = odds_of(position("lorien#F:el1,sa1", go="S").state, "lorien", "lorien")
    assert odds == pytest.approx((1 / 6 * 2 / 3, 1 / 3, 1 / 6))


@pytest.mark.parametrize(
    ("board", "origin", "site"),
    [
        ("erech:go2.1.1,bor/anfalas:sa3.1.0.2", "anfalas", "erech"),
        ("pelargir:go3.0.1/west-harondor:sa2,se2.1", "west-harondor", "pelargir"),
        ("lorien#F:el1.1.1,is2.2,sa3.0.0.1/orthanc:is1,sar", "lorien", "lorien"),
        ("lorien#F:el0.2,sa4.2.0.2,wit/rivendell:el5", "lorien", "lorien"),
    ],
    ids=["field", "city", "siege", "siege with no spare Regulars"],
)
def test_battle_odds_are_the_engines_own_frequencies(board, origin, site):
    play = position(board, go="S")
    odds, before = odds_of(play.state, origin, site), play.state
    play.shadow.does("attack")
    play.shadow.chooses(origin, site)
    chance, results = rules.Seeded(board.encode()), []
    for _ in range(TRIALS):
        state = GAME.apply(play.state, "shadow", play.shadow.prompt.suggested, chance).state
        while state.battle:
            ((seat, prompt),) = GAME.prompts(state).items()
            answer = (prompt.options[0].id,)
            if prompt.topic == "casualties":
                answer = casualty_policy.casualties_answer(
                    state, seat, prompt, keep_elites=seat == "shadow" and origin == site
                )
            state = GAME.apply(state, seat, answer, chance).state
        lost = [
            can_absorb(army(before, *place)) - can_absorb(army(state, *place))
            for place in (("shadow", origin), ("free", site))
        ]
        results.append((bool(army(state, "shadow", origin) and not army(state, "free", site)), *lost))
    for exact, samples in zip(odds, zip(*results, strict=True), strict=True):
        assert_matches(exact, samples)


@pytest.mark.parametrize(
    "parts",
    [
        {
            "board": "hollin:sa1.0.0.1",
            "fellowship": "hollin,p0,c0,h",
            "dice": "+CC__/+?+?+?A___",
            "companions": "bor",
        },
        {
            "fellowship": "morannon,m1,p0,c0,h",
            "dice": "+CC__/+?+?A____",
            "companions": "",
            "tiles": "p:shelobs-lair,the-ring-is-mine,phial-of-galadriel;d:3-1,3-2",
        },
    ],
    ids=["on the road", "in Mordor"],
)
def test_hunt_odds_are_the_engines_own_frequencies(parts):
    start = position(**parts).state
    chance, results = rules.Seeded(b"hunt"), []
    for _ in range(3 * TRIALS):
        outcome = GAME.apply(start, "free", ("character:fellowship",), chance)
        state = outcome.state
        while (prompt := GAME.prompts(state).get("free")) and prompt.topic == "hunt-damage":
            state = GAME.apply(state, "free", ("corruption",), chance).state
        party = state.fellowship
        drew = any(event.kind == "tiles" for event in outcome.events)
        results.append((drew, not party.hidden, party.mordor_step == 1, party.corruption))
    for exact, samples in zip(hunt_odds(start), zip(*results, strict=True), strict=True):
        assert_matches(exact, samples)


def test_the_odds_are_worded_for_the_confirmation_with_their_assumptions():
    play = position("erech:go1/anfalas:sa1/lorien:el1/dimrill-dale:sa5", go="S")
    assert GAME.odds(play.state, "shadow", ("army:attack",)) == ""
    assert [page.id for page in GAME.all_odds(play.state, "shadow")] == [
        "fellowship",
        "anfalas:erech",
        "dimrill-dale:lorien",
    ]
    assert "if they withdraw inside" in GAME.all_odds(play.state, "shadow")[2].text
    play.shadow.chooses("army:attack", "anfalas", "erech")
    text = GAME.odds(play.state, "shadow", ("sauron-regular",))
    assert "40% to win, losing 0.6 to their 0.6" in text and "no cards" in text

    hunted = position(dice="C___/+?______")
    assert "17% that the Hunt succeeds, 9% to be revealed" in GAME.odds(
        hunted.state, "free", ("character:fellowship",)
    )


def test_luck_sets_the_dice_against_expectation():
    play = position("erech:go1/anfalas:sa3", go="S")
    play.rolls(6, 6, 1, 2)
    play.shadow.attacks("anfalas", "erech")
    assert GAME.luck(play.events) == [
        "Free Peoples, hits: 0 on 1 battle dice, against 0.3 expected.",
        "Shadow, hits: 2 on 3 battle dice, against 1.0 expected.",
    ]


def test_odds_do_not_depend_on_hidden_cards():
    state = position("erech:go2/anfalas:sa3", go="S", free_hand=["athelas"]).state
    assert GAME.all_odds(GAME.redeal(state, "shadow", Random(1)), "shadow") == GAME.all_odds(state, "shadow")


@pytest.mark.parametrize("phase", ["F", "H"])
def test_before_the_action_roll_the_hunt_is_given_for_each_number_of_dice(phase):
    (page,) = GAME.all_odds(position(phase=phase).state, "free")
    lines = page.text.splitlines()
    assert len(lines) == 7
    assert lines[1] == "1 die: 17% that the Hunt succeeds, 9% to be revealed, and 0.2 damage on average."
    assert lines[5].startswith("5 dice or more: 60% that the Hunt succeeds")


def test_before_the_action_roll_in_mordor_each_die_adds_to_the_eyes():
    (page,) = GAME.all_odds(position(phase="H", fellowship="morannon,m1,p0,c0,h").state, "shadow")
    # 9 of the 16 tiles reveal, the numbers add up to 19, and 4 are Eyes.
    assert "56% to be revealed, 0% to be stopped, and 1.2 damage on average" in page.text
    assert "Each die in it adds 0.25" in page.text


def test_the_hunt_odds_count_a_pool_that_is_about_to_be_refilled():
    drawn = "eye-1,eye-2,eye-3,eye-4,3-1,3-2,3-3,2-1,2-2,2r,1-1,1-2,1r-1,1r-2,0r-1"
    play = position(dice="CC__/+?______", tiles=f"d:{drawn}", table=["mithril-coat-and-sting"])
    play.rolls(6)
    play.free.does("fellowship")
    assert play.asked == "free after-tile"
    assert hunt_odds(play.state) == hunt_odds(position(dice="C___/+?______").state)


def test_the_corsairs_are_told_their_odds_before_they_land():
    play = position("lamedon:go1/umbar:se3", go="S", shadow_hand=["corsairs-of-umbar"])
    play.shadow.plays("corsairs-of-umbar")
    play.shadow.chooses("lamedon")
    assert "40% to win" in GAME.odds(play.state, "shadow", ("southrons-regular",))


def test_the_later_assault_is_the_one_that_would_be_fought():
    """Gondor has no Regular to spare until the siege sends two back."""
    before = position("minas-tirith:go2.5/dol-amroth:go10/pelargir:go3/druadan-forest:sa5.5", go="S")
    after = position("minas-tirith#F:go0.5,sa5.5/dol-amroth:go10/pelargir:go3", go="S")
    text = GAME.all_odds(before.state, "shadow")[1].text
    win = odds_of(after.state, "minas-tirith", "minas-tirith").win
    assert text.startswith(f"Odds: {win:.0%} to take Minas Tirith in one later assault")
    assert "your Regulars lost first, and every Elite spent on another round" in text


def test_the_odds_say_that_they_leave_out_the_white_rider():
    state = position("erech:go2,gtw/anfalas:sa3.0.0.2", go="S").state
    assert "no White Rider" in GAME.all_odds(state, "shadow")[1].text
