import pytest

from rules import Refused
from tests.rules.wotr.lome.table import (
    in_the_box,
    lome_line,
)
from tests.rules.wotr.play import GAME, Play, line

EXAMPLE = (
    "wpn1 base-2e+lome+council t6 A:S b=dimrill-dale:sa4.1,bal/lorien:el2.2.1,gal/rivendell:el0.2.1,elr/"
    "parth-celebrant:wit/minas-tirith:go3.1.1,bor/minas-morgul:sa5,got k=- p=2,1a,1a,3,3,1a,0a,2a "
    "f=parth-celebrant,p1,c3,h,sme,str,leg,gim,mer,per c=x:gtg d=+CMW_/+?+YCAX___ h=d:3-1;x:eye-1,smeagol-1 "
    "cf=h:FC26,FS25 cs=h:SC17,SS26;t:SC25 r=2/1 fl=hf v=a:gtg,bor,mer,wit;s:leg,gim,mer,per "
    "sd=+Y*,o,-,B,o er=FSF lf=ad tk=m"
)


def test_a_council_position_is_read_and_written_back():
    play = Play({"position": EXAMPLE})
    assert in_the_box(play) == 3 and "use-balrog:use-balrog" in play.shadow.choices
    assert play.shadow.view.hand == ("a-balrog-is-come", "madness-and-horror")
    assert play.wpn.split()[5:] == EXAMPLE.replace("+CMW_/+?+Y", "+?MW_/+?+?").split()[5:]
    assert GAME.report(play.state)["expansions"] == ("LoME",)


def test_dwarven_rings_come_last_and_leave_out_the_special_die():
    written = lome_line(v="a:gtg", sd="-,-,M,-,-", dice="CCXW/AAAAAAA") + " dr=3:CCXW/0"
    assert GAME.to_position(GAME.from_position(written)) == written
    with pytest.raises(Refused, match="DWARF-2"):
        GAME.from_position(written.replace("3:CCXW", "3:M"))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("+lome+council", "+council", "start"),
        ("+lome+council", "+lome", "v= field"),
        (" tk=m", "", "tk= field"),
        ("s:leg,", "s:bor,leg,", "would be known"),
        ("sd=+Y*,o", "sd=+Y*,M", "only one special die"),
        ("sd=+Y*", "sd=+Y", "Vilya die cannot"),
        ("o,-,B", "o,!,B", "never removed"),
        ("B,o er", "B,? er", "after the roll"),
        ("er=FSF", "er=FFF", "agree with r="),
        ("lf=ad", "lf=d", "outside Moria"),
        ("lf=ad", "lf=da", "in that order"),
        ("/lorien:el2.2.1,gal", "/fangorn:gal", "unconquered Lórien"),
        ("h,sme,str,", "h,str,sme,", "Guide"),
        ("d:3-1;x:eye-1,smeagol-1", "d:smeagol-1", "under x:"),
        ("h:SC17", "h:SC00", "never in a hand"),
        ("t:SC25", "t:SC00,SC25", "only when Sméagol leaves"),
        ("t:SC25", "t:SC25;d:SC00", "only when Sméagol leaves"),
    ],
)
def test_a_bad_line_is_refused_with_its_fault(old, new, fault):
    assert old in EXAMPLE
    with pytest.raises(Refused, match=fault):
        GAME.from_position(EXAMPLE.replace(old, new))


@pytest.mark.parametrize("parts", [{"board": "moria:bal"}, {"tiles": "x:smeagol-1"}])
def test_a_base_game_has_none_of_the_new_names(parts):
    with pytest.raises(Refused):
        GAME.from_position(line(**parts))


def test_shadow_has_no_council_token_before_anyone_can_start_outside():
    with pytest.raises(Refused, match="COUN-3"):
        GAME.from_position(lome_line(turn=1, phase="R", tk="m"))
