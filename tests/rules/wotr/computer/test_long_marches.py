from random import Random

from tests.rules.wotr.cards.dealing import played
from tests.rules.wotr.play import GAME


def test_there_is_a_hint_for_who_goes_on_a_march_of_several_regions():
    play = played("shadows-gather", "khand:se3/gorgoroth:sa1/umbar:se1")
    play.shadow.chooses("khand", "umbar")
    assert play.asked == "shadow move-figures" and GAME.hints(play.state, "shadow", Random(1))
