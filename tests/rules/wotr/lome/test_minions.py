from tests.rules.wotr.cards.dealing import IN_MORDOR, carrying, politics
from tests.rules.wotr.lome.table import (
    HUNTED,
    MISSES,
    drawn_tiles,
    field,
    fights,
    hunted,
    lome,
    next_turn,
)
from tests.rules.wotr.play import AT_THE_START, GAME, figures

THROUGH_MORIA = {"phase": "F", "fellowship": "hollin,p3,c0,h"}


def dice_of(play, side):
    return [dice for who, dice, _, _ in play.throws() if who == side]


def test_l23_the_balrog_enters_with_a_unit_and_stirs_the_elves_and_dwarves():
    play = lome(go="S", turn=1, politics=AT_THE_START)
    play.shadow.chooses("muster:balrog", "moria", "sauron-elite")
    assert (play.at("moria"), play.standing("elves"), play.standing("dwarves")) == ("sa0.1,bal", "2a", "2")
    assert field(play, "lf") == "-"


def test_l24_use_balrog_only_wakes_it_and_it_then_moves_and_fights():
    play = lome("moria:sa2,bal/lorien:el1", go="S", sd="-,-,-,B,-", dice="____/CXA____")
    assert play.shadow.is_refused_as("character:move", "MOVE-2")
    play.shadow.chooses("use-balrog:use-balrog")
    assert (play.at("moria"), field(play, "lf")) == ("sa2,bal", "a")
    play.shadow.moves("moria", "dimrill-dale", die="character")
    assert dice_of(fights(play, "dimrill-dale", "lorien"), "shadow") == [4, 3]


def test_the_active_balrog_goes_two_regions_alone_and_cannot_be_left_out_of_its_army():
    def used():
        play = lome("moria:sa2,bal/hollin:el1", go="S", sd="-,-,-,B,-", lf="a")
        play.shadow.chooses("use-balrog:use-balrog")
        return play.shadow

    shadow = used()
    shadow.chooses("alone")
    assert "parth-celebrant" in shadow.choices and not {"lorien", "fangorn"} & set(shadow.choices)
    shadow = used()
    shadow.chooses("attack", "moria", "hollin")
    assert "the Balrog" in shadow.is_refused(figures("sauron", 1))


def test_a_character_result_moves_each_minion_once():
    play = lome("moria:bal/gorgoroth:mou,got", go="S", lf="a")
    play.shadow.chooses("character:nazgul", "gothmog", "nurn")
    assert play.shadow.choices == ["mouth-of-sauron", "balrog", "done"]


def test_l25_an_inactive_balrog_dies_outside_moria():
    play = lome("dimrill-dale:sa8,bal", lf="a", fellowship="dimrill-dale,p0,c0,h")
    assert play.free.is_refused_as("character:quell-balrog", "BALR-4")
    play.free.chooses("will:quell-balrog")
    assert play.view.eliminated == ("balrog",)
    play = lome("moria:sa8,bal,gtg", lf="a")
    play.free.chooses("character:quell-balrog")
    assert (play.at("moria"), field(play, "lf")) == ("sa8,gtg,bal", "-")


def crossing(tile, board="moria:bal", **parts):
    play = lome(board, **THROUGH_MORIA, **parts)
    play.picks(tile, "1")
    play.free.chooses("declare", "lorien")
    return play


def test_l26_the_balrogs_tile_never_reveals_and_comes_before_the_healing():
    play = crossing("2r")
    play.free.chooses("corruption")
    assert (play.fellowship.hidden, play.fellowship.corruption, drawn_tiles(play)) == (True, 1, ["2r"])


def test_a_declaration_activates_the_nation_only_after_its_tiles():
    play = lome("moria:bal", phase="F", fellowship="moria,p5,c0,h", politics=AT_THE_START)
    play.picks("1")
    play.free.chooses("declare", "edoras")
    assert (play.asked, play.standing("rohan")) == ("free hunt-damage", "3")
    play.free.chooses("corruption")
    assert (play.standing("rohan"), play.fellowship.corruption) == ("3a", 0)


def test_a_balrog_that_is_eliminated_is_no_longer_active():
    play = crossing("eye", lf="a")
    pages = {page.id: page.text for page in GAME.look_up(play.view)}
    assert "The Balrog: eliminated." in pages["characters"].splitlines()
    assert play.view == GAME.view(GAME.from_position(play.wpn), None)


def test_l27_an_eye_takes_the_balrog_and_the_guide():
    play = crossing("eye", table=["worn-with-sorrow-and-toil"])
    assert (play.view.eliminated, play.fellowship.corruption) == (("gandalf-grey", "balrog"), 0)
    assert crossing("eye", companions="").at("moria") == "bal"
    play = crossing("eye", "moria:bal/lorien:gal")
    play.free.chooses("nenya")
    assert play.at("moria") == "bal" and "with 1 damage" in play.free.prompt.text


def test_a_declaration_asks_for_the_road_when_one_avoids_the_balrog():
    play = lome("moria:bal", phase="F", fellowship="hollin,p6,c0,h")
    play.free.chooses("declare", "dimrill-dale")
    assert play.free.choices == ["safe", "moria"]


def test_l28_the_gates_then_the_balrog_then_the_stronghold():
    play = lome("moria:bal", dice=HUNTED, fellowship="hollin,p1,c0,h", table=["the-gates-are-closed"])
    hunted(play, "0r", "1", "2", "3").free.chooses("dimrill-dale")
    play.shadow.chooses("draw")
    play.free.chooses("corruption", "corruption", "corruption")
    causes = [event.cause for event in play.events if event.kind == "corruption"]
    assert causes == [
        "The Gates Are Closed",
        "The Fellowship meets the Balrog",
        "The Fellowship is seen at Moria",
    ]
    assert play.fellowship.corruption == 6


def test_l29_gothmog_musters_among_besiegers_but_not_in_a_garrison():
    play = lome("minas-tirith#F:go2,se3,got", go="S", dice="____/MMM____")
    play.shadow.chooses("muster:fray", "recruit", "muster:fray", "upgrade")
    assert play.at("minas-tirith") == "go2,sa0.1,se3,got"
    assert lome("minas-morgul#S:go2,sa3,got", go="S").shadow.is_refused_as("muster:fray", "GOTH-2")


def test_l30_the_black_captain_costs_gothmog_his_die_or_keeps_him_out():
    play = lome("minas-morgul:sa1,got", go="S", sd="-,-,-,-,A", dice="____/M______")
    play.shadow.chooses("muster:witch-king", "minas-morgul")
    assert "army:skip" in play.shadow.choices
    next_turn(play)
    assert (field(play, "sd"), play.at("minas-morgul")) == ("-,-,-,-,!", "sa1,wit,got")
    assert lome("nurn:wit", go="S").shadow.is_refused_as("muster:gothmog", "GOTH-1")
    assert "muster:gothmog" in lome("nurn:wit", go="S", v="a:wit").shadow.choices


def test_l31_the_chief_enters_with_the_fellowship_and_activates_nobody():
    for fellowship in ("rivendell,p3,c0,h", IN_MORDOR):
        assert lome(go="S", fellowship=fellowship).shadow.is_refused_as("muster:witch-king-chief", "CHIEF-1")
    play = lome(go="S", politics=AT_THE_START, fellowship="hollin,p0,c0,h")
    play.shadow.chooses("muster:witch-king-chief", "hollin")
    assert (play.at("hollin"), field(play, "p"), field(play, "v")) == ("wit", AT_THE_START, "a:wit")
    next_turn(play)
    assert play.view.players["shadow"].pool == 8


def test_l32_he_changes_version_once():
    at_war = politics("3", elves="0a", sauron="0a", isengard="1a", southrons="1a")
    play = lome(
        "hollin:wit", go="S", v="a:wit", politics=at_war, fellowship="hollin,p0,c0,h", dice="____/MM_____"
    )
    play.shadow.chooses("muster:witch-king-change")
    assert (play.at("hollin"), play.standing("rohan"), field(play, "v")) == ("wit", "3a", "-")
    assert play.shadow.is_refused_as("muster:witch-king-change", "CHIEF-3")


def test_the_chief_has_leadership_1_and_is_no_sorcerer():
    card = carrying("desperate-battle")
    play = lome("north-ithilien:sa5,wit/osgiliath:go2", go="S", v="a:wit", hands=[card])
    fights(play, "north-ithilien", "osgiliath").shadow.chooses(card)
    assert dice_of(play, "shadow") == [5, 1] and play.asked == "shadow cease"


def test_l33_the_spear_draws_first_and_in_place_of_the_palantir():
    def played(card):
        parts = {"v": "a:wit", "fellowship": "hollin,p0,c0,h", "table": ["the-palantir-of-orthanc"]}
        play = lome("hollin:wit/orthanc:sar", go="S", hands=[card], **parts)
        play.shadow.plays(card)
        return play

    for answer, then in (("character", "free action"), ("none", "shadow draw")):
        play = played("orc-patrol")
        assert play.shadow.choices == ["character", "none"] and not drawn_tiles(play)
        play.shadow.chooses(answer)
        assert play.asked == then and drawn_tiles(play)
    assert played("orcs-multiplying-again").shadow.choices == ["character", "strategy"]


def test_l34_the_chief_follows_a_declaration_but_not_into_a_stronghold_or_a_reveal():
    def declared(region):
        play = lome("nurn:wit", v="a:wit", phase="F", fellowship="dale,p1,c0,h")
        play.free.chooses("declare", region)
        return play

    play = declared("dale")
    play.shadow.chooses("follow")
    assert play.at("dale") == "wit" and declared("erebor").asked == "free fellowship-phase"
    play = hunted(lome("nurn:wit", v="a:wit", dice=HUNTED), "0r")
    play.free.chooses("trollshaws")
    assert play.asked == "shadow action"


def test_l35_the_black_numenorean_assaults_with_a_muster_and_fights_a_second_round_free():
    assert lome(go="S").shadow.is_refused_as("muster:mouth-numenorean", "MOUTH-1")
    play = lome("angmar!F:no1", go="S", dice="____/MM_____")
    play.shadow.chooses("muster:mouth-numenorean", "barad-dur")
    assert play.shadow.is_refused_as("muster:mouth-of-sauron", "MUS-5")

    play = lome("minas-tirith#F:go3,sa6,mou/nurn:sa1", go="S", v="a:mou", dice="____/MM_____")
    assert play.shadow.is_refused_as("muster:move", "LOME-9")
    play.rolls(*MISSES)
    play.shadow.chooses("muster:sorcery-attack")
    play.shadow.sends("minas-tirith", "minas-tirith")
    play.shadow.chooses("free-round")
    assert dice_of(play, "free") == [3, 3] and field(play, "lf") == "g"
    assert play.shadow.is_refused_as("muster:sorcery-attack", "MOUTH-4")


def test_the_odds_count_the_black_numenoreans_free_round():
    def win(version):
        play = lome("minas-tirith#F:go1,sa9,mou", go="S", v=version)
        return next(page.text for page in GAME.all_odds(play.state, "shadow") if "Assault" in page.title)

    # Five dice and two re-rolls need a 6, in one round or in two.
    assert f"{1 - (5 / 6) ** 7:.0%} to win" in win("-") and f"{1 - (5 / 6) ** 14:.0%} to win" in win("a:mou")
