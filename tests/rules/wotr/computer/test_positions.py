from random import Random

import pytest

import rules
from rules import Refused
from rules.wotr.computer import greedy
from tests.rules.wotr.computer.moves import move
from tests.rules.wotr.play import AT_THE_START, GAME, position


def finished(players, seed):
    chance, rng = rules.Seeded(seed), Random(seed)
    state = GAME.start({}, chance).state
    while waiting := GAME.waiting(state):
        player = players.get(waiting[0], lambda state, seat, rng: GAME.prompts(state)[seat].sample(rng))
        state = GAME.apply(state, waiting[0], player(state, waiting[0], rng), chance).state
    return state


@pytest.mark.parametrize("side", ["free", "shadow"])
def test_it_beats_random_play(side):
    assert GAME.result(finished({side: GAME.computer}, b"a game")).winners == (side,)


def test_it_refuses_to_answer_out_of_turn():
    with pytest.raises(Refused, match="not your go"):
        GAME.computer(position().state, "shadow", Random(0))


def test_shadow_takes_isengard_to_war_and_then_brings_in_saruman():
    play = position("orthanc:is4.1", go="S", dice="____/MM_____", politics=AT_THE_START)
    assert move(play, "shadow") == ["muster:diplomacy", "isengard"]
    assert move(play, "shadow") == ["muster:saruman", "orthanc"]


def test_shadow_brings_its_nazgul_to_a_siege_before_the_assault():
    play = position("lorien#F:el1.2.1,sa8.2/barad-dur:sa1.0.0.4", go="S", dice="____/CA_____")
    assert move(play, "shadow")[0] == "character:nazgul"
    assert play.at("lorien").endswith(("sa8.2.0.3", "sa8.2.0.4"))
    assert move(play, "shadow")[:3] == ["army:attack", "lorien", "lorien"]


def test_the_free_peoples_crown_aragorn_and_bring_back_gandalf():
    play = position("minas-tirith:go3,str/orthanc:is1,sar", companions="bor,leg", dice="WW__/_______")
    assert {move(play, "free")[0], move(play, "free")[0]} == {"will:aragorn", "will:gandalf-white"}


def test_the_free_peoples_garrison_what_is_threatened():
    play = position("lorien:el1/rivendell:el1/dimrill-dale:sa8.1/minas-tirith:go2", dice="M___/A______")
    assert move(play, "free") == ["muster:recruit", "elves-elite:lorien"]


def test_the_free_peoples_take_a_military_win():
    play = position("moria!F:el1/fords-of-isen:ro2.0.1/gap-of-rohan:ro1", dice="C___/_______")
    move(play, "free")
    assert GAME.result(play.state) == rules.Result(("free",), "military")


def test_the_fellowship_heals_hides_and_enters_mordor():
    resting = position(phase="F", fellowship="lorien,p0,c5,h")
    assert move(resting, "free")[:2] == ["declare", "lorien"]
    assert move(position(fellowship="dagorlad,p0,c2,r", companions="bor", dice="C___/A______"), "free") == [
        "character:hide"
    ]
    arriving = position(phase="F", fellowship="dagorlad,p1,c2,h")
    assert move(arriving, "free")[:3] == ["declare", "morannon", "enter-mordor"]


def test_a_companion_is_spent_rather_than_the_game():
    play = position(fellowship="morannon,m4,p0,c10,h", companions="bor", dice="C___/A______")
    play.picks("3")
    play.free.does("fellowship")
    assert move(play, "free")[0] == "guide"
    assert GAME.result(play.state).how == "ring"


def test_a_strong_combat_card_is_played_in_an_assault_and_a_hunt_tile_is_kept():
    play = position("lorien#F:el1.2.1,sa8.2.0.5", go="S", shadow_hand=["shelobs-lair", "monsters-roused"])
    play.shadow.attacks("lorien", "lorien")
    assert GAME.computer(play.state, "shadow", Random(0)) == ("monsters-roused",)


def test_the_greedy_baseline_takes_a_free_stronghold():
    play = position(
        "dimrill-dale:sa1", go="S", dice="E___/A______", politics=AT_THE_START.replace("1a,2a", "0a,2a")
    )
    play.shadow.chooses("army:move", "dimrill-dale")
    assert greedy(play.state, "shadow", Random(0)) == ("lorien",)
