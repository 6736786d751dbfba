"""Whose go it is, what he may do with it, and who decides (C47, T7 to T12, T21, T25)."""

from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.play import GAME, Seat, figures
from tests.rules.wotr.teams.seating import seated


def test_c47_the_order_of_play():
    play = seated(turn=1, phase="H")
    play.rolls_action_dice()
    assert [play.skips() for _ in range(4)] == ["rohan", "saruman", "gondor", "witch-king"]
    play.rohan.chooses("pass")
    assert (play.skips(), play.waiting) == ("saruman", "rohan action")

    play.ends_turn()
    play.rolls_action_dice()
    assert {seat: one.hand.character for seat, one in play.view.seats.items()} == dict.fromkeys(
        play.view.seats, 1
    )
    assert [play.skips() for _ in range(4)] == ["gondor", "witch-king", "rohan", "saruman"]


def test_t7_a_pass_keeps_the_go_and_a_skip_hands_it_on():
    play = seated(turn=1, go="rohan", dice="CMXE/+?CAMXEE")
    play.rohan.chooses("pass")
    assert [play.skips() for _ in range(3)] == ["saruman", "rohan", "witch-king"]
    assert (play.waiting, play.view.players["shadow"].next_seat) == ("gondor action", "saruman")


def test_t8_the_team_with_dice_left_goes_on_alternating():
    play = seated(go="saruman", dice="____/CAMX___")
    assert [play.skips() for _ in range(4)] == ["saruman", "witch-king", "saruman", "witch-king"]


def test_t9_the_dice_are_shared_and_the_nations_are_not():
    parts = {"go": "rohan", "dice": "MW__/CAMXE__", "politics": politics("2a")}
    play = seated("minas-tirith:go3,str", **parts)
    assert "will:aragorn" in play.rohan.choices and "muster:boromir" not in play.rohan.choices
    play.rohan.chooses("muster:diplomacy")
    assert play.rohan.choices == ["dwarves", "north", "rohan"]
    assert play.rohan.is_refused_as("gondor", "MULTI-7")

    play = seated("minas-tirith:go3,bor", **parts)
    play.rohan.chooses("muster:boromir")
    assert play.standing("gondor") == "1a"


def test_t10_one_ring_a_turn_is_the_teams_limit():
    play = seated(go="rohan")
    play.rohan.chooses("ring", "event:muster")
    assert play.skips() == "rohan" and "ring" in play.saruman.choices
    play.skips()
    assert play.gondor.is_refused_as("ring", "RING-3")
    play.skips()
    assert "ring" in play.witch_king.choices


def test_a_token_is_the_acting_players_action_and_the_teams_one_for_the_turn():
    play = seated(go="rohan", tokens=["draw", "politics"], politics=politics("2a"))
    play.rohan.chooses("token:politics")
    assert play.rohan.is_refused_as("elves", "MULTI-7")
    play.rohan.chooses("north")
    play.skips()
    assert play.gondor.is_refused_as("token:draw", "OPT-2")


def test_t11_saruman_musters_only_his_own():
    play = seated("barad-dur:sa4", go="saruman")
    assert play.saruman.is_refused_as("muster:witch-king", "MULTI-7")
    play.saruman.chooses("muster:recruit")
    assert play.saruman.is_refused_as("nazgul:barad-dur", "MULTI-7")
    play.saruman.chooses("isengard-regular:orthanc", "southrons-regular:umbar")
    assert (play.at("orthanc"), play.at("umbar")) == ("is1", "se1")


def test_t11_saruman_flies_the_nazgul_and_not_the_witch_kings_minions():
    play = seated("barad-dur:sa4.0.0.2,wit,mou/morannon:sa1", go="saruman")
    play.saruman.chooses("character:nazgul")
    assert play.saruman.prompt.topic == "fly-figures"
    assert [item.id for item in play.saruman.prompt.items] == ["nazgul"]
    assert play.saruman.is_refused_as(["witch-king"], "MULTI-7")


def test_the_voice_and_the_messenger_are_their_own_seats():
    board = "orthanc:is2,sar/barad-dur:sa2,mou"
    witch_king, saruman = seated(board, go="witch-king").witch_king, seated(board, go="saruman").saruman
    assert witch_king.is_refused_as("muster:voice-recruit", "MULTI-7") and "muster:move" in witch_king.choices
    assert saruman.is_refused_as("muster:move", "MULTI-7") and "muster:voice-recruit" in saruman.choices


def test_t12_southron_elites_lead_while_saruman_is_in_play():
    board = "orthanc:sar/west-harondor:se3.2/pelargir:go1"
    play = seated(board, go="saruman")
    assert "character:move" in play.saruman.choices
    play.rolls(*[2] * 8)
    play.saruman.attacks("west-harondor", "pelargir", die="character")
    assert [throw[:2] for throw in play.throws()] == [("shadow", 5), ("free", 1), ("shadow", 2)]

    assert not {"character:move", "character:attack"} & {
        *seated(board, players=2, go="shadow").shadow.choices
    }


def test_t21_the_leading_players_decide_in_the_hunt_of_a_teammates_move():
    parts = {"companions": "gtg,bor,leg", "table": ["flocks-of-crebain"], "dice": "CMXE/+?CAMXE_"}
    play = seated(turn=2, go="gondor", **parts)
    play.rolls(6)
    play.picks("2r")
    play.gondor.does("fellowship")
    play.saruman.chooses("roll")
    play.rohan.chooses("guide", "legolas", "fords-of-bruinen")
    assert (play.fellowship.guide, play.fellowship.region) == ("legolas", "fords-of-bruinen")


def test_the_leading_player_sends_off_a_hunted_hobbit():
    play = seated(go="rohan", companions="mer", dice="CMXE/+?CAMXE_")
    play.rolls(6)
    play.picks("1")
    play.rohan.does("fellowship")
    play.gondor.chooses("hobbit")
    assert play.waiting == "gondor companions-to"


def test_the_acting_player_separates_companions_and_the_leader_picks_the_guide():
    play = seated(go="rohan", companions="gtg,bor,leg")
    play.rohan.chooses("character:separate", ["gandalf-grey"])
    play.gondor.chooses("boromir")
    assert play.waiting == "rohan companions-to"


def test_a_hunt_in_a_shadow_action_is_the_acting_players():
    parts = {"fellowship": "hollin,p1,c0,h", "table": ["flocks-of-crebain"], "dice": "CMXE/+?CAMXE_"}
    play = seated("hollin:sa0.0.0.1", go="saruman", hands={"saruman": ["the-nazgul-strike"]}, **parts)
    play.saruman.plays("the-nazgul-strike")
    play.saruman.chooses("done", "hunt")
    assert play.waiting == "saruman hunt-roll"


def test_the_figure_lost_to_stormcrow_is_its_nations_seats_to_choose():
    hands = {"saruman": ["stormcrow"]}
    play = seated("edoras:ro1.1,leg", go="saruman", hands=hands, politics=politics(rohan="2"))
    play.saruman.plays("stormcrow")
    assert play.waiting == "rohan stormcrow"


def test_t25_both_win_and_the_ranking_counts_what_each_took_and_lost():
    taken = {
        "witch-king": {"druadan-forest": "minas-tirith", "dimrill-dale": "lorien"},
        "saruman": {"fords-of-isen": "helms-deep", "lamedon": "dol-amroth"},
    }
    board = "druadan-forest:sa2/dimrill-dale:sa2/fords-of-isen:is2/lamedon!S:se2/west-harondor:sa2"
    board += "/vale-of-the-carnen:sa2/dol-guldur!F:el1/angmar!F:no1"
    play = seated(board, go="witch-king", dice="____/AAA____")
    for seat, moves in (
        *taken.items(),
        ("witch-king", {"west-harondor": "pelargir", "vale-of-the-carnen": "dale"}),
    ):
        player = getattr(play, seat.replace("-", "_"))
        player.does("move")
        for source, destination in moves.items():
            player.sends(source, destination)

    assert GAME.result(play.state).winners == ("witch-king", "saruman")
    assert list(GAME.ranking(play.state, "witch-king").items()) == [("saruman", 4), ("witch-king", 3)]
    assert GAME.ranking(play.state, "gondor") == {"rohan": -3, "gondor": -7}
    assert [GAME.win_chance(play.state, seat) for seat in GAME.seats(play.state)] == [0, 0, 1, 1]


def test_an_assault_is_credited_to_the_army_that_made_it_and_not_to_a_larger_one_beside_it():
    play = seated("helms-deep#F:ro1,is2,sa6", go="saruman")
    play.rolls(6, 6, 2)
    play.saruman.attacks("helms-deep", "helms-deep", figures("isengard", 2))
    assert GAME.ranking(play.state, "saruman") == {"saruman": 2, "witch-king": 0}


def test_after_the_roll_the_go_is_the_free_peoples_whoever_acted_last():
    play = seated(dice="C___/_______", flags="- dr=1/0")
    play.skips()
    while "dwarven-ring" not in play.waiting:
        seat = Seat(play, play.view.waiting[0])
        seat.chooses(seat.choices[-1])
    assert (play.waiting, play.view.acting) == ("rohan dwarven-ring", "gondor")
