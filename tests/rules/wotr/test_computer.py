from random import Random

import pytest

import rules
from rules import Refused
from rules.wotr.computer import greedy
from tests.rules.wotr.play import AT_THE_START, GAME, position


def answers(play, seat, player=GAME.computer):
    """The seat's answers, to the end of its action."""
    given, rng = [], Random(0)
    while (prompt := GAME.prompts(play.state).get(seat)) and not (given and prompt.opens_move):
        given.append(player(play.state, seat, rng))
        play.state = GAME.apply(play.state, seat, given[-1], rules.Seeded(b"dice")).state
    return ["+".join(answer) for answer in given]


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


def test_it_has_a_legal_answer_to_everything_and_sees_no_hidden_card():
    chance, rng, topics = rules.Seeded(b"anything"), Random(3), set()
    state = GAME.start({"tokens": 3, "ask_rerolls": True}, chance).state
    while state.turn < 14 and (waiting := GAME.waiting(state)):
        seat, prompt = waiting[0], GAME.prompts(state)[waiting[0]]
        if prompt.topic not in topics or rng.random() < 0.15:
            answer = GAME.computer(state, seat, Random(1))
            assert prompt.objection(answer) is None
            assert GAME.computer(GAME.redeal(state, seat, rng), seat, Random(1)) == answer
        topics.add(prompt.topic)
        state = GAME.apply(state, seat, prompt.sample(rng), chance).state
    assert len(topics) > 20


def test_it_refuses_to_answer_out_of_turn():
    with pytest.raises(Refused, match="not your go"):
        GAME.computer(position().state, "shadow", Random(0))


def test_shadow_takes_isengard_to_war_and_then_brings_in_saruman():
    play = position("orthanc:is4.1", go="S", dice="____/MM_____", politics=AT_THE_START)
    assert answers(play, "shadow") == ["muster:diplomacy", "isengard"]
    assert answers(play, "shadow") == ["muster:saruman", "orthanc"]


def test_shadow_brings_its_nazgul_to_a_siege_before_the_assault():
    play = position("lorien#F:el1.2.1,sa8.2/barad-dur:sa1.0.0.4", go="S", dice="____/CA_____")
    assert answers(play, "shadow")[0] == "character:nazgul"
    assert play.at("lorien").endswith(("sa8.2.0.3", "sa8.2.0.4"))
    assert answers(play, "shadow")[:3] == ["army:attack", "lorien", "lorien"]


def test_the_free_peoples_crown_aragorn_and_bring_back_gandalf():
    play = position("minas-tirith:go3,str/orthanc:is1,sar", companions="bor,leg", dice="WW__/_______")
    assert {answers(play, "free")[0], answers(play, "free")[0]} == {"will:aragorn", "will:gandalf-white"}


def test_the_free_peoples_garrison_what_is_threatened():
    play = position("lorien:el1/rivendell:el1/dimrill-dale:sa8.1/minas-tirith:go2", dice="M___/A______")
    assert answers(play, "free") == ["muster:recruit", "elves-elite:lorien"]


def test_the_free_peoples_take_a_military_win():
    play = position("moria!F:el1/fords-of-isen:ro2.0.1/gap-of-rohan:ro1", dice="C___/_______")
    answers(play, "free")
    assert GAME.result(play.state) == rules.Result(("free",), "military")


def test_the_fellowship_heals_hides_and_enters_mordor():
    resting = position(phase="F", fellowship="lorien,p0,c5,h")
    assert answers(resting, "free")[:2] == ["declare", "lorien"]
    assert answers(
        position(fellowship="dagorlad,p0,c2,r", companions="bor", dice="C___/A______"), "free"
    ) == ["character:hide"]
    arriving = position(phase="F", fellowship="dagorlad,p1,c2,h")
    assert answers(arriving, "free")[:3] == ["declare", "morannon", "enter-mordor"]


def test_a_companion_is_spent_rather_than_the_game():
    play = position(fellowship="morannon,m4,p0,c10,h", companions="bor", dice="C___/A______")
    play.picks("3")
    play.free.does("fellowship")
    assert answers(play, "free")[0] == "guide"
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
