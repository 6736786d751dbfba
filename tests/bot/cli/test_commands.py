"""The commands that need no Discord."""

import json

import pytest
from PIL import Image

import rules
from bot import render
from bot.bench import simulation, suite
from bot.bench.simulation import wilson_interval
from tests.bot.hosting.hosts import redarrow

SIEGE = (
    "wpn1 base-2e t9 A:S b=orthanc:is2.1,sar/rivendell:el0.2.1/edoras:ro3.1.1,gtw/helms-deep!S/"
    "pelargir!S:se4.1/minas-tirith#F:go3.2.1,sa7.1.0.2,bor,ara,wit/erebor:dw2.2.1/dol-guldur:sa0.0.0.1 "
    "k=go4.0.1/ro3.1 p=2a,1a,0a,3a,0a,0a,0a,0a f=morannon,m2,p0,c6,r,gim,mer c=x:gtg,leg,per;r:str "
    "d=+CMW___/+?+?+YCAX___ h=p:phial-of-galadriel,shelobs-lair;d:eye-1,3-1,3-2,1-1,0r-1 "
    "cf=h:FC12,FS13;t:FC06;d:FC03,FS06;x:FS02 cs=h:SC20,SS14;d:SC01,SS10 r=1*/1 fl=hf"
)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(*arguments):
    return json.loads(redarrow("simulate", *arguments, "--json").stdout)


def test_simulate_repeats_itself_for_a_seed_and_accounts_for_every_game():
    one = simulate("wotr", "--games", "2", "--seed", "7")
    assert one == simulate("wotr", "--games", "2", "--seed", "7", "--jobs", "2")
    assert one["answers"] != simulate("wotr", "--games", "2", "--seed", "8")["answers"]
    assert sum(one["wins"].values()) == one["games"] == 2
    assert {seat: sum(kinds.values()) for seat, kinds in one["wins_by_kind"].items()} == one["wins"]
    assert 2 * one["median_turns"] == one["turns"] < one["handoffs"] < one["answers"]


def test_simulate_takes_a_level_for_all_or_for_each_side():
    both = simulate("skirmish", "--games", "2", "--level", "easy")
    each = simulate("skirmish", "--games", "2", "--players", "easy,easy")
    assert (both["level"], both["players"]) == ("easy", ["computer"])
    assert both["answers"] == each["answers"] != simulate("skirmish", "--games", "2")["answers"]


def test_wilson_intervals():
    assert wilson_interval(95, 100) == pytest.approx((0.8882, 0.9785), abs=0.0001)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=0.0001)


def test_simulate_prints_a_table():
    printed = redarrow("simulate", "wotr", "--games", "1", "--option", "tokens=2").stdout
    assert all(words in printed for words in ("Free Peoples (random)", "100.0%", "Hand-offs a turn"))


def test_an_answer_by_a_standing_order_is_no_handoff():
    series = simulation.SimulatedGames("wotr", "0", ["random", "random+orders"])
    answers = list(series.answers(0))
    assert {each.seat for each in answers if each.seconds is None} == {"shadow"}
    in_person = "".join(each.seat[0] for each in answers if each.seconds is not None)
    figures = simulate("wotr", "--games", "1", "--players", "random,random+orders")
    assert figures["handoffs"] == in_person.count("fs") + in_person.count("sf")
    assert figures["answers_by_orders"] == len(answers) - len(in_person)


def test_players_take_the_seats_in_order_and_may_change_sides():
    series = simulation.SimulatedGames("wotr", "0", ["computer", "random"], alternate=True)
    assert series.seating(0) == series.seating(2) == {"free": "computer", "shadow": "random"}
    assert series.seating(1) == {"free": "random", "shadow": "computer"}


def test_the_summary_counts_wins_by_player_and_takes_the_99th_percentile():
    def record(free, shadow, winners, seconds):
        return simulation.SimulatedGame(
            {"free": free, "shadow": shadow}, rules.Result(winners, "ring"), 10, 90, 0, 45, seconds
        )

    figures = simulation.summary(
        [
            record("computer", "random", ("free",), [number / 1000 for number in range(1, 101)]),
            record("random", "computer", ("shadow",), [number / 1000 for number in range(101, 201)]),
            record("computer", "random", (), []),
        ]
    )
    assert figures["wins"] == {"free": 1, "shadow": 1}
    assert (figures["wins_by_player"], figures["draws"]) == ({"computer": 2, "random": 0}, 1)
    assert (figures["turns"], figures["handoffs"], figures["handoffs_per_turn"]) == (30, 135, 4.5)
    assert (figures["computer_p99_ms"], figures["computer_max_ms"]) == (198, 200)


def test_render_writes_the_opening_board(tmp_path):
    assert redarrow("render").stdout == "Wrote board.jpg\n"
    assert Image.open(tmp_path / "board.jpg").size == (2400, 1500)


def test_render_draws_a_position(tmp_path):
    redarrow("render", "--position", SIEGE, "-o", "siege.jpg")
    game = rules.load("wotr")
    assert (tmp_path / "siege.jpg").read_bytes() == render.draw(
        "wotr", game.view(game.from_position(SIEGE), None)
    )


def test_render_draws_a_close_up_of_a_loosely_named_region(tmp_path):
    redarrow("render", "--region", "Helms Deep", "-o", "deep.png")
    picture = Image.open(tmp_path / "deep.png")
    assert (picture.format, picture.size) == ("PNG", (720, 540))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "chess"], "no game called 'chess'"),
        (["simulate", "arnor", "--level", "hard"], "Its levels are: easy, normal"),
        (["simulate", "wotr", "--games", "0"], "--games"),
        (["simulate", "wotr", "--players", "wizard"], "Its players are: random, computer"),
        (["simulate", "wotr", "--players", "random,random,random"], "one for each of the seats"),
        (["simulate", "wotr", "--option", "tokens"], "NAME=VALUE"),
        (["simulate", "wotr", "--option", "tokens=99"], "must be a number"),
        (["render", "--region", "minas"], "Minas Morgul"),
        (["render", "--position", SIEGE.replace("orthanc", "narnia")], "narnia"),
        (["render", "-o", "board.txt"], "must end in .jpg"),
        (["render", "-o", "nowhere/board.jpg"], "No such file or directory"),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(arguments, cause, tmp_path):
    result = redarrow(*arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_bench_reports_every_figure(monkeypatch):
    monkeypatch.setattr(suite, "_MOVES_A_ROUND", 4)
    monkeypatch.setattr(suite.load, "FEW", 3)
    # Each new process would draw the base maps again.
    monkeypatch.setattr(suite, "in_own_process", suite.in_this_process)
    figures = json.loads(redarrow("bench", "--rounds", "1", "--games", "9", "--json").stdout)
    # So short a game does not have every kind of action.
    assert suite.TITLES.keys() >= figures.keys()
    assert all(key.startswith("presses_per_") for key in suite.TITLES.keys() - figures.keys())
    may_be_none = ("pings_", "dms_", "posts_beyond_")
    assert all(value > 0 for key, value in figures.items() if not key.startswith(may_be_none))
    assert figures["presses_per_action"] >= 3  # Play, a choice and Confirm.
    assert figures["frame_bytes"] < 1_000_000
    assert figures["most_requests"] <= 4
    assert (figures["live_games"], figures["burst_presses"]) == (9, 3)
    assert figures["action_ms"] > figures["move_ms"]
    assert figures["worst_wait_yardsticks"] == max(figures[key] for key in figures if key.startswith("wait_"))
