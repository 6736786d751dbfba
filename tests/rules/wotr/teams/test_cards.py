"""Hands, the exchange, and who may play what (T1 to T6, TEAM-2 to TEAM-6, TEAM-24, TEAM-25)."""

from random import Random

import pytest

from rules import Refused, Seeded
from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.play import GAME, line
from tests.rules.wotr.teams.seating import TeamPlay, seated

FOUR = ["axe-and-bow", "bilbos-song", "guards-of-the-citadel", "the-red-arrow"]


def backs(play):
    return {seat: (one.hand.character, one.hand.strategy) for seat, one in play.view.seats.items()}


def exchanging(**hands):
    """Phase 1 with empty decks, so that only the exchange is left."""
    return seated(phase="R", hands=hands, decks={"free": [], "shadow": []})


@pytest.mark.parametrize(
    ("players", "teams"),
    [
        (2, {"free": ("free",), "shadow": ("shadow",)}),
        (3, {"free": ("free",), "shadow": ("witch-king", "saruman")}),
        (4, {"free": ("gondor", "rohan"), "shadow": ("witch-king", "saruman")}),
    ],
)
def test_the_seats_and_teams_of_each_size_of_game(players, teams):
    state = TeamPlay(players).state
    assert (GAME.teams(state), GAME.seats(state)) == (teams, teams["free"] + teams["shadow"])
    assert GAME.team_of(state, teams["shadow"][-1]) == "shadow"
    with pytest.raises(Refused, match="There is no seat"):
        GAME.view(state, "gondor" if players < 4 else "free")


@pytest.mark.parametrize("players", [1, 5, "4", True, None])
def test_any_other_number_of_players_is_refused(players):
    with pytest.raises(Refused, match="from 2 to 4"):
        GAME.start({"players": players}, Seeded(b""))


def test_wpn_has_no_notation_for_a_team_game():
    assert seated().wpn is None
    with pytest.raises(Refused, match="TEAM-31"):
        GAME.start({"players": 3, "position": line()}, Seeded(b""))


def test_t1_the_first_draws():
    play = TeamPlay()
    assert set(backs(play).values()) == {(1, 1)}
    assert {(one.deck.character, one.deck.strategy) for one in play.view.players.values()} == {(22, 22)}
    assert play.waiting == "gondor exchange, rohan exchange, witch-king exchange, saruman exchange"

    for seat in (play.gondor, play.rohan, play.witch_king, play.saruman):
        seat.chooses("none")
    play.rolls_action_dice()
    play.ends_turn()
    assert [team.leader for team in play.view.players.values()] == ["rohan", "saruman"]
    assert play.waiting == "gondor draw, rohan draw, witch-king draw, saruman draw"
    assert play.gondor.choices == ["character", "strategy"]
    play.gondor.chooses("strategy")
    assert backs(play)["gondor"] == (1, 2)


def test_t2_a_fifth_card_is_discarded_before_the_exchange():
    play = seated(phase="R", hands={"rohan": FOUR, "gondor": ["athelas", "elven-rope"]})
    play.rohan.chooses("strategy")
    assert play.rohan.prompt.topic == "discard"
    play.rohan.chooses(["guards-of-the-citadel"])

    assert play.rohan.is_refused_as("guards-of-the-citadel", "TEAM-5")
    assert (play.rohan.view.buried, play.gondor.view.buried) == (("guards-of-the-citadel",), ())
    assert "Guards" not in str(GAME.look_up(play.gondor.view))


def test_a_player_draws_discards_and_names_a_card_before_anyone_else_has_answered():
    play = seated(phase="R", hands={"rohan": FOUR})
    play.rohan.chooses("character", ["bilbos-song"], "guards-of-the-citadel")
    assert play.waiting == "gondor draw, witch-king draw, saruman draw"


def test_the_leading_player_chooses_first_when_a_deck_has_one_card():
    play = seated(phase="R", decks={"free": ["athelas", "the-red-arrow", "wisdom-of-elrond"], "shadow": []})
    assert play.waiting == "gondor draw"
    play.gondor.chooses("character")
    assert backs(play)["rohan"] == (0, 1)


def test_t3_an_exchange_shows_the_others_only_the_backs():
    play = exchanging(rohan=["guards-of-the-citadel"], gondor=["athelas"])
    play.rohan.chooses("guards-of-the-citadel")
    play.gondor.chooses("athelas")

    assert (play.gondor.view.hand, play.rohan.view.hand) == (("guards-of-the-citadel",), ("athelas",))
    assert "a Character card goes to Rohan, and a Strategy card to Gondor" in play.log
    assert not {"Athelas", "Guards"} & set(str([e for e in play.events if e.is_for("saruman")]).split())


def test_t3_a_player_who_declines_does_not_learn_what_was_offered():
    heard = []
    for answer in ("guards-of-the-citadel", "none"):
        play = exchanging(rohan=["guards-of-the-citadel"], gondor=["athelas"])
        play.rohan.chooses(answer)
        play.gondor.chooses("none")
        assert play.gondor.view.hand == ("athelas",)
        heard.append([event for event in play.events if event.is_for("gondor")])
    assert heard[0] == heard[1]


def test_a_named_card_can_be_changed_and_is_not_given_away_by_a_preview_or_a_redeal():
    play = exchanging(rohan=["guards-of-the-citadel", "elven-rope"], gondor=["athelas"])
    play.rohan.chooses("guards-of-the-citadel", "none")

    assert GAME.preview(play.state, "gondor", ("athelas",)).state is None
    twins = [GAME.redeal(play.state, "gondor", Random(seed)) for seed in range(20)]
    ends = [GAME.apply(state, "gondor", ("athelas",), play.chance) for state in (play.state, *twins)]
    hands = [GAME.view(end.state, "gondor").hand for end in ends]
    assert hands[0] == ("athelas",) and len(set(hands)) == 3
    assert all(end.final for end in ends)


def test_there_are_no_gifts():
    assert exchanging(rohan=["athelas"]).waiting == "gondor fellowship-phase"


def test_a_redeal_hides_a_teammates_hand():
    play = seated(hands={"gondor": ["athelas"], "rohan": ["the-red-arrow"]})
    twins = [GAME.redeal(play.state, "gondor", Random(seed)) for seed in range(9)]
    assert {GAME.view(twin, "gondor").hand for twin in twins} == {("athelas",)}
    assert len({GAME.view(twin, "rohan").hand for twin in twins}) > 4


def test_each_seat_has_its_share_of_the_events():
    owners = [card.seat for card in CARDS.values() if not card.expansion]
    assert [owners.count(seat) for seat in ("gondor", "rohan", "witch-king", "saruman")] == [10, 11, 10, 9]


def test_t4_the_wrong_seat_may_only_fight_with_a_card():
    hands = {"gondor": ["the-red-arrow", "bilbos-song"]}
    play = seated(hands=hands)
    assert play.gondor.view.unplayable == ("the-red-arrow",)
    assert "Only Rohan" in GAME.hand(play.gondor.view)[1].text
    play.gondor.chooses("event:card")
    assert play.gondor.is_refused_as("the-red-arrow", "MULTI-8")

    play = seated("osgiliath:go2/north-ithilien:sa3", go="witch-king", hands=hands)
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.gondor.chooses("the-red-arrow")
    assert play.waiting == "gondor scouts"


def test_t5_a_card_of_no_seat_picks_only_among_ones_own_nations():
    play = seated(hands={"gondor": ["wisdom-of-elrond"]}, politics=politics("3a"))
    play.gondor.plays("wisdom-of-elrond", "muster")
    assert play.gondor.choices == ["elves", "gondor"]


def test_t5_but_what_the_card_names_happens_in_full():
    play = seated("erebor:gim", hands={"gondor": ["there-and-back-again"]}, politics=politics("3a"))
    play.gondor.plays("there-and-back-again", "character")
    play.gondor.chooses(["peregrin"], "strider", "rivendell")
    assert [play.standing(nation) for nation in ("dwarves", "north", "elves")] == ["2a"] * 3


def test_t6_two_hands_cannot_pay_one_price():
    hands = {"saruman": ["shadows-gather"], "witch-king": ["orc-patrol"]}
    for seat in hands:
        play = seated(go=seat, hands=hands, table=["a-power-too-great"])
        assert getattr(play, seat.replace("-", "_")).is_refused_as("army:remove-a-power-too-great", "CARD-6")


def test_a_drawn_card_goes_to_the_acting_player_who_keeps_to_four():
    play = seated(go="rohan", hands={"rohan": FOUR})
    play.rohan.plays("bilbos-song")
    play.rohan.chooses("character")
    assert (backs(play)["rohan"], backs(play)["gondor"]) == ((2, 2), (0, 0))

    play = seated(go="rohan", hands={"rohan": FOUR})
    play.rohan.chooses("event:draw", "strategy")
    assert play.waiting == "rohan discard"


def test_the_extra_card_of_the_ents_comes_from_the_acting_players_hand():
    hands = {"rohan": ["the-ents-awake-huorns", "elven-rope"], "gondor": ["athelas"]}
    play = seated("fangorn:gtw", go="rohan", hands=hands)
    play.rohan.plays("the-ents-awake-huorns", "character")
    assert play.rohan.choices == ["elven-rope", "none"]


def test_shadow_picks_whose_hand_is_worn_with_sorrow():
    hands = {"gondor": ["athelas"], "rohan": ["elven-rope"]}
    play = seated(hands=hands, table=["worn-with-sorrow-and-toil"], dice="CMXE/+?CAMXE_")
    play.rolls(6)
    play.picks("3")
    play.gondor.does("fellowship")
    play.gondor.chooses("guide")
    assert play.witch_king.choices == ["hand:gondor", "hand:rohan", "none"]
    play.witch_king.chooses("hand:rohan")
    assert (play.gondor.view.hand, play.rohan.view.buried) == (("athelas",), ("elven-rope",))


def test_the_grey_company_promotes_only_the_players_own_regular():
    play = seated("edoras:go2,ro1,str", go="rohan", hands={"rohan": ["the-grey-company"]})
    play.rohan.plays("the-grey-company", "character")
    assert play.at("edoras") == "go2,ro0.1,str"


@pytest.mark.parametrize(
    ("army", "mixed", "dice"),
    [("sa2.0.0.2", [], 0), ("sa2.0.0.2,se1", [], 2), ("sa2.0.0.2,se1", ["north-ithilien"], 0)],
)
def test_dreadful_spells_come_only_from_an_army_that_the_player_controls(army, mixed, dice):
    parts = {"go": "saruman", "mixed": mixed, "hands": {"saruman": ["dreadful-spells"]}}
    play = seated(f"north-ithilien:{army}/osgiliath:go3", **parts)
    play.rolls(6, 6)
    play.saruman.chooses("event:card")
    assert ("would do nothing" in play.saruman.prompt.option(("dreadful-spells",)).warning) == (not dice)
    play.saruman.chooses("dreadful-spells")
    assert play.at("osgiliath") == f"go{3 - dice}"


def test_separate_armies_are_one_for_the_dice_of_dreadful_spells_and_for_what_it_captures():
    play = seated("minas-tirith#F:go1,sa5,se1,wit", go="saruman", hands={"saruman": ["dreadful-spells"]})
    play.rolls(6)
    play.saruman.plays("dreadful-spells")
    assert [play.view.seats[seat].points_taken for seat in ("witch-king", "saruman")] == [2, 0]
