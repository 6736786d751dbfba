"""Teams with Lords of Middle-earth (MIX-1 to MIX-3)."""

from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.lome.table import MISSES, SUCCEEDS, lome_line
from tests.rules.wotr.teams.seating import seated


def lome(board="-", **parts):
    return seated(board, line=lome_line, **parts)


def test_each_new_character_is_brought_in_by_his_own_seat():
    for seat, teammate, character in (
        ("gondor", "rohan", "elrond"),
        ("gondor", "rohan", "galadriel"),
        ("witch_king", "saruman", "balrog"),
        ("witch_king", "saruman", "gothmog"),
    ):
        assert f"muster:{character}" in getattr(lome(go=seat.replace("_", "-")), seat).choices
        assert getattr(lome(go=teammate), teammate).is_refused_as(f"muster:{character}", "MULTI-7")


def test_a_keeper_fights_for_whichever_army_attacks_from_his_region():
    play = lome("rivendell:el2,no2,elr/trollshaws:sa1", go="rohan")
    play.rohan.chooses("character:attack", "rivendell", "trollshaws")
    assert play.rohan.prompt.suggested == ("north-regular", "north-regular", "elrond")


def test_the_controller_of_a_destroyed_army_says_where_its_hobbit_disappears():
    play = lome("osgiliath:sa5/lossarnach:ro1,per", go="witch-king", v="a:per", tk="-")
    play.rolls(6, *MISSES)
    play.witch_king.attacks("osgiliath", "lossarnach")
    assert (play.waiting, play.view.battle.controllers["free"]) == ("rohan disappear", "rohan")


def test_the_leader_decides_on_nenya_and_the_acting_player_on_vilya():
    play = lome("rivendell:el2,elr/lorien:el2,gal", go="rohan", dice="CCCW/+?+?+?CAMX")
    play.rolls(*SUCCEEDS)
    play.picks("eye", "1")
    play.rohan.does("fellowship")
    play.gondor.chooses("nenya", "corruption")
    assert play.waiting == "rohan vilya"


def test_narya_uses_its_nation_for_the_lone_player():
    parts = {"players": 3, "go": "free", "v": "a:gtg", "politics": politics(rohan="3")}
    play = lome("westemnet:gtg", **parts)
    play.free.does("narya")
    assert play.view.last_used.nations == {"rohan"}
