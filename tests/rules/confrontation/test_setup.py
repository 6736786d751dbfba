"""The options, the draft, picking special cards, and the hidden set-up."""

import pytest

import rules
from rules import Refused
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.game import GAME
from rules.confrontation.rulebook import RULES
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, Play


def start(key=b"set-up", **options):
    chance = rules.Seeded(key)
    play = Play(*GAME.start(options, chance)[:2])
    play.lots = chance
    return play


def known_to(play, seat, side):
    return GAME.view(play.state, seat).players[side].characters


def test_both_set_up_at_once_and_sauron_moves_first():
    play = start()
    assert play.asked == {FELLOWSHIP: "set-up", SAURON: "set-up"}
    assert play.fellowship.prompt.secret and play.sauron.prompt.secret
    backs = {region: group.backs for region, group in play.sauron.player.pieces.items()}
    assert backs == {"mordor": 4, "dagorlad": 1, "gondor": 1, "mirkwood": 1, "fangorn": 1, "rohan": 1}
    play.sauron.chooses("ready")
    assert play.asked == {FELLOWSHIP: "set-up"}
    play.fellowship.chooses("ready")
    assert play.asked == {SAURON: "move"} and GAME.turn(play.state) == 1


def test_the_first_set_up_is_random_and_sensible():
    plays = [start(b"%d" % number) for number in range(30)]
    assert {play.where("frodo") for play in plays} == {play.where("sam") for play in plays} == {"shire"}
    assert len({play.where("gandalf") for play in plays}) == 6
    assert not {play.where("merry") for play in plays} & {"rhudaur", "eregion", "enedwaith"}


def test_a_swap_changes_nothing_that_the_opponent_can_see():
    play = start()
    other = next(id for id in play.fellowship.choices - {"ready"} if play.where(id) == "eregion")
    before, told = (GAME.view(play.state, SAURON), play.sauron.prompt), len(play.events)
    play.fellowship.chooses("frodo")
    assert "sam" not in play.fellowship.choices
    play.fellowship.chooses(other)
    assert (play.where("frodo"), play.where(other)) == ("eregion", "shire")
    assert (GAME.view(play.state, SAURON), play.sauron.prompt) == before and len(play.events) == told


def test_the_variant_game_has_only_variant_characters():
    play = start(characters="variant")
    assert all(
        CHARACTERS[id].is_variant for side in (FELLOWSHIP, SAURON) for id in known_to(play, None, side)
    )


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_draft_is_published_unless_it_is_secret(is_secret):
    play = start(characters="draft", secret_draft=is_secret)
    play.fellowship.chooses("smeagol", "variant-frodo")
    assert len(known_to(play, SAURON, FELLOWSHIP)) == 18
    play.sauron.chooses()
    own = known_to(play, FELLOWSHIP, FELLOWSHIP)
    assert own[:4] == ("variant-frodo", "sam", "smeagol", "merry") and play.where("smeagol")
    assert (known_to(play, SAURON, FELLOWSHIP) == own) != is_secret
    assert any("Sméagol" in event.text for event in play.events if event.is_for(SAURON)) != is_secret


def test_each_picks_two_of_their_own_special_cards():
    play = start(special_cards="two")
    with pytest.raises(Refused, match="exactly 2"):
        play.fellowship.chooses("shadowfax")
    play.fellowship.chooses("shadowfax", "gwaihir")
    assert not play.fellowship.player.specials
    play.sauron.chooses("palantir", "crebain")
    assert play.fellowship.player.specials == ("shadowfax", "gwaihir")


def test_a_handicap_is_picked_from_the_opponents_cards():
    play = start(special_cards="handicap")
    play.fellowship.chooses("palantir", "crebain", "recall-to-mordor")
    play.sauron.chooses()
    assert (len(play.sauron.player.specials), len(play.fellowship.player.specials)) == (3, 0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"colour": "red"}, "no option 'colour'"),
        ({"characters": "all"}, "classic, variant or draft"),
        ({"special_cards": ["two"]}, "off, two or handicap"),
        ({"secret_draft": True}, "needs the characters to be drafted"),
    ],
)
def test_bad_options_are_refused(options, reason):
    with pytest.raises(Refused, match=reason):
        start(**options)


def test_the_rulebook_has_every_rule_in_order():
    lengths = (6, 5, 5, 7, 6, 18, 6, 19, 9)
    assert list(RULES) == [f"CF-{n}.{m + 1}" for n, length in enumerate(lengths, 1) for m in range(length)]
