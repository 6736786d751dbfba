from tests.wotr.play import position


def test_c26_a_fortification_needs_sixes_in_the_first_round_only():
    play = position("osgiliath:go2/north-ithilien:sa3.0.0.1", go="S")
    play.rolls(5, 5, 6, 1, 1, 5)

    play.shadow.attacks("north-ithilien", "osgiliath")

    assert play.throws() == [("shadow", 3, 6, 1), ("free", 2, 5, 0), ("shadow", 1, 6, 0)]
    assert play.at("osgiliath") == "go1"

    play.rolls(5, 1, 1, 1, 1)
    play.shadow.chooses("go-on")
    play.free.chooses("stand")

    assert play.throws()[3] == ("shadow", 3, 5, 1)
    assert play.asked == "shadow advance"
