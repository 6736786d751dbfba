"""Reading and writing WPN."""

import re
from random import Random

import pytest

import rules
from rules import Refused
from rules.wotr.components.board import OWNER, STRONGHOLDS
from rules.wotr.wpn import names
from tests.rules.wotr.invariants import assert_conserved, assert_legal_board
from tests.rules.wotr.play import GAME, LoadedDice, line, position

OPENING = (
    "wpn1 base-2e t1 F b=ered-luin:dw1/grey-havens:el1.1.1/the-shire:no1/north-downs:no0.1/bree:no1/"
    "north-dunland:is1/south-dunland:is1/orthanc:is4.1/mount-gundabad:sa2/lorien:el1.2.1/"
    "rivendell:el0.2.1/moria:sa2/edoras:ro1.1/helms-deep:ro1/fords-of-isen:ro2.0.1/dol-amroth:go3/"
    "pelargir:go1/minas-tirith:go3.1.1/osgiliath:go2/carrock:no1/woodland-realm:el1.1.1/dale:no1.0.1/"
    "erebor:dw1.2.1/iron-hills:dw1/north-rhun:se2/south-rhun:se3.1/dol-guldur:sa5.1.0.1/umbar:se3/"
    "near-harad:se3.1/far-harad:se3.1/nurn:sa2/gorgoroth:sa3/minas-morgul:sa5.0.0.1/barad-dur:sa4.1.0.1/"
    "morannon:sa5.0.0.1 k=- p=3,3a,2,3,3,1a,1a,2a f=rivendell,p0,c0,h,gtg,str,bor,leg,gim,mer,per c=- "
    "d=????/??????? h=- cf=h:FC09,FS14 cs=h:SC05,SS20 r=3/0 fl=-"
)
SIEGE = (
    "wpn1 base-2e t9 A:S b=orthanc:is2.1,sar/rivendell:el0.2.1/edoras:ro3.1.1,gtw/helms-deep!S/"
    "pelargir!S:se4.1/minas-tirith#F:go3.2.1,sa7.1.0.2,bor,ara,wit/erebor:dw2.2.1/dol-guldur:sa0.0.0.1 "
    "k=go4.0.1/ro3.1 p=2a,1a,0a,3a,0a,0a,0a,0a f=morannon,m2,p0,c6,r,gim,mer c=x:gtg,leg,per;r:str "
    "d=+CMW___/+?+?+YCAX___ h=p:phial-of-galadriel,shelobs-lair;d:eye-1,3-1,3-2,1-1,0r-1 "
    "cf=h:FC12,FS13;t:FC06;d:FC03,FS06;x:FS02 cs=h:SC20,SS14;d:SC01,SS10 r=1*/1 fl=hf"
)


def rewritten(text):
    return GAME.to_position(GAME.from_position(text))


def test_a_new_game_is_the_opening_example():
    chance = LoadedDice()
    chance.picks += ["athelas", "guards-of-the-citadel", "orc-patrol", "orcs-multiplying-again"]
    state = GAME.start({}, chance).state
    assert GAME.to_position(state) == rewritten(OPENING) == OPENING
    assert GAME.view(GAME.from_position(OPENING), "free") == GAME.view(state, "free")


def test_the_siege_example():
    state = GAME.from_position(SIEGE)
    view = GAME.view(state, None)
    free, shadow, party = *view.players.values(), view.fellowship

    assert (view.turn, view.waiting, view.sieges) == (9, ("shadow",), {"minas-tirith": "free"})
    assert (free.dice, shadow.dice) == (("muster", "will"), ("character", "army", "muster-army"))
    assert (free.pool, free.hunting, shadow.pool, shadow.hunting) == (6, 1, 9, 3)
    assert (shadow.victory_points, free.table, free.ring_used) == (3, ("axe-and-bow",), True)
    assert (party.mordor_step, party.corruption, party.hidden, party.guide) == (2, 6, False, "gimli")
    assert (len(view.hunt.pool), view.reinforcements["gondor-regular"], free.deck.character) == (13, 8, 21)
    assert GAME.to_position(state) == SIEGE.replace("+CMW___/+?+?+YCAX", "+?MW___/+?+?+?CAX")


def test_lists_are_read_in_any_order_and_like_dice_and_tiles_are_alike():
    jumbled = SIEGE
    for old, new in (
        ("orthanc:is2.1,sar/rivendell:el0.2.1", "rivendell:el0.2.1.0/bree/orthanc:sar,is2.1"),
        ("go4.0.1/ro3.1", "ro3.1/go4.0.1"),
        ("x:gtg,leg,per;r:str", "r:str;x:per,gtg,leg"),
        ("+CMW___/+?+?+YCAX___", "cW+Wm_M/X+YA+?eCa+Y_"),
        (
            "p:phial-of-galadriel,shelobs-lair;d:eye-1,3-1",
            "s:elven-rope;p:shelobs-lair,phial-of-galadriel;d:3-3,eye-4",
        ),
        ("h:FC12,FS13;t:FC06", "t:FC06;h:FS13,FC12"),
        ("fl=hf", "fl=fh"),
    ):
        assert old in jumbled
        jumbled = jumbled.replace(old, new)
    assert rewritten(jumbled) == rewritten(SIEGE)


def test_the_ring_bearers_are_read_as_gollum():
    assert rewritten(line(companions="").replace(",gol ", ",rb ")) == line(
        companions="", dice="CMXEW_/CAMXE__"
    )


def test_the_rhovanions_are_spelt_without_the_h():
    assert position("northern-rovanion:no1").at("northern-rhovanion") == "no1"


def test_phase_r_draws_the_cards_and_is_never_written():
    play = position(phase="R", rings="2*/1*", flags="hmf")
    assert " t3 F " in play.wpn and play.wpn.endswith(" r=2/1 fl=h")
    assert len(play.free.view.hand) == 2
    assert rewritten(line(phase="R")) == rewritten(line(phase="R"))


def test_each_choice_of_the_fellowship_phase_is_a_step():
    play, phases = position(phase="F", fellowship="dagorlad,p1,c0,h"), []
    for answer in ("declare", "morannon", "enter-mordor", "guide:strider", "done", "0"):
        getattr(play, play.view.waiting[0]).chooses(answer)
        phases.append(play.wpn and play.wpn.split()[3])
    assert phases == [None, "F.d", "F.d", "F.dg", "H", "A:F"]


@pytest.mark.parametrize("phase", ["F", "F.d", "F.g", "F.dg"])
def test_a_line_in_the_fellowship_phase_stays_there_even_with_nothing_left_to_choose(phase):
    text = line(phase=phase, fellowship="hollin,p0,c0,r", companions="gim")
    assert rewritten(text) == text


def test_a_fellowship_phase_that_would_open_with_no_choice_is_skipped_but_an_allocation_never_is():
    play = position(dice="C___/_______", fellowship="hollin,p0,c0,r", companions="")
    play.free.does("skip")
    assert " t4 H " in play.wpn
    assert position(phase="H", companions="", flags="h").asked == "shadow hunt-allocation"


def test_a_ring_a_pass_and_an_action_are_each_one_step_and_half_an_action_has_no_line():
    play = position(dice="CM__/AME____")
    play.free.chooses("ring")
    assert play.wpn is None
    play.free.chooses("muster:event")
    assert " A:F " in play.wpn and " r=2*/1 " in play.wpn
    play.free.chooses("pass")
    assert " A:S " in play.wpn
    play.shadow.does("skip")
    play.free.does("fellowship")
    assert " d=+?E__/" in play.wpn and play.wpn.endswith(" fl=f")
    play.ends_turn()
    assert play.wpn.endswith(" r=2/1 fl=h")


def test_the_dice_are_counted_from_the_line():
    for dice in ("??/?", "-/???", "-/-"):
        assert f" d={dice} " in position("orthanc:sar", phase="H", dice=dice).wpn


def test_a_pool_left_empty_is_refilled():
    drawn = ",".join(name for name in names.TILES if name[0].isdigit() or name.startswith("eye"))
    assert " h=d:elven-rope " in position(tiles=f"d:{drawn},elven-rope").wpn


@pytest.mark.parametrize(
    ("corruption", "tile", "ending"),
    [
        (0, "2", "m5,p0,c2,h,gol F:ring"),
        (10, "2", "m5,p0,c12,h,gol S:corruption"),
        (10, "on-on-they-went", "m4,p0,c12,h,gol S:corruption"),
    ],
)
def test_a_game_that_ends_during_an_action_is_tidied_up(corruption, tile, ending):
    fellowship = f"morannon,m4,p0,c{corruption},h"
    play = position(dice="CM/A", fellowship=fellowship, companions="", tiles="p:on-on-they-went")
    play.picks(tile)
    play.free.does("fellowship")
    play.free.chooses("corruption")

    party, end = ending.split()
    for words in (" A:S ", f" f=morannon,{party} ", " d=+?M/A ", f" fl=f end={end}"):
        assert words in play.wpn
    assert rewritten(play.wpn) == play.wpn
    with pytest.raises(Refused, match="finished game"):
        GAME.check_options({"position": play.wpn})


@pytest.mark.parametrize(
    ("parts", "end"),
    [
        ({"board": "moria!F/orthanc!F"}, "F:military"),
        ({"fellowship": "morannon,m1,p0,c11,h"}, "S:corruption"),
    ],
)
def test_a_game_that_ends_after_the_last_action_is_in_phase_v(parts, end):
    play = position(dice="C_/+?_", flags="h", **parts)
    play.free.does("skip")
    assert " t3 V " in play.wpn and " d=__/+?_ " in play.wpn and play.wpn.endswith(f" fl=h end={end}")
    assert rewritten(play.wpn) == play.wpn


TEN_AND_FOUR = "lorien!S/rivendell!S/erebor!S/helms-deep!S/dol-amroth!S/moria!F/orthanc!F"
BAD_LINES = [
    ("start", ""),
    ("start", OPENING.replace("wpn1", "wpn2")),
    ("turn", OPENING.replace(" t1 ", " t0 ")),
    ("phase", line(phase="X")),
    ("phase", line(phase="V", dice="_/_")),
    ("phase", line(dice="_/A")),
    ("phase", line("moria!F/orthanc!F") + " end=F:military"),
    ("phase", line(phase="R", fellowship="moria,p0,c12,h") + " end=S:corruption"),
    ("k=", OPENING.replace(" k=-", "")),
    ("fl=", OPENING.removesuffix(" fl=-")),
    *(
        ("b=", line(board))
        for board in (
            "mordor:sa1",
            "bree:no1/bree:no1",
            "bree:no1,no1",
            "bree:xx1",
            "bree:gol",
            "nurn:sa1.0.1",
            "umbar:se1.0.0.1",
            "erebor:dw6",
            "bree:no0.0.1",
            "bree:no1,sa1",
            "bree:sa1",
            "bree!F",
            "hollin!S",
            "bree!-",
            "lorien:el1,sa1",
            "lorien#S:el1,sa1",
            "lorien#F:el1",
            "nurn:sa11",
            "lorien#F:el3.3,sa1",
            "nurn:sar",
        )
    ),
    ("k=", line(casualties="sa1")),
    ("k=", line(casualties="bor")),
    ("k=", line("erebor:dw3", casualties="dw3")),
    ("p=", line(politics="3,3a")),
    ("p=", line(politics="4,3a,2,3,3,1a,1a,2a")),
    ("p=", line(politics="0,3a,2,3,3,1a,1a,2a")),
    ("p=", line(politics="3,3a,2,3,3,1,1a,2a")),
    *(
        ("f=", line(fellowship=party))
        for party in (
            "moria,p0,h",
            "mars,p0,c0,h",
            "moria,p0,c13,h",
            "moria,m1,p0,c0,h",
            "morannon,m1,p1,c0,h",
        )
    ),
    *(("f=", line(companions=party)) for party in ("mer,str", "gol,mer", "sar", "mer,mer", "frodo")),
    ("c=", line(gone="x:bor")),
    ("c=", line(companions="gtg", gone="-")),
    ("c=", line(companions="gtg,bor,leg,gim,mer,per", gone="r:str")),
    ("c=", line("bree:str,ara", gone="-")),
    ("c=", line(gone="x:gol")),
    ("c=", line(gone="q:wit")),
    *(("d=", line(dice=dice)) for dice in ("CM", "C?/A", "A/A", "C/W", "C/Y", "CCCCCCC/A")),
    ("d=", line(phase="H", dice="C/?")),
    *(("h=", line(tiles=tiles)) for tiles in ("d:3-4", "d:3-1;x:3-1", "y:3-1", "d:")),
    ("h=", line(fellowship="morannon,m0,p0,c0,h", tiles="y:elven-rope")),
    *(
        ("cf=", OPENING.replace("h:FC09,FS14", cards))
        for cards in ("h:FC25", "h:SC01", "h:FC09;d:FC09", "t:FC09", "h:FC01,FC02,FC03,FC04,FC05,FC06,FC07")
    ),
    ("cs=", line(table=["the-palantir-of-orthanc"])),
    ("r=", line(rings="3")),
    ("r=", line(rings="3/1")),
    ("fl=", line(flags="x")),
    ("fl=", line(flags="hh")),
    ("end=", OPENING + " end=draw"),
    ("end=", line() + " end=F:ring"),
    ("end=", line(fellowship="moria,p0,c12,h")),
    ("end=", line(phase="V", dice="_/_") + " end=S:military"),
    ("end=", line(TEN_AND_FOUR, phase="V", dice="_/_") + " end=F:military"),
    ("end=", line(TEN_AND_FOUR, phase="V", dice="_/_") + " end=S:military more"),
]


@pytest.mark.parametrize(("field", "text"), BAD_LINES, ids=range(len(BAD_LINES)))
def test_a_bad_line_is_refused_with_its_field(field, text):
    with pytest.raises(Refused, match=f"^The position's .*\\b{field}"):
        GAME.from_position(text)


@pytest.mark.parametrize("text", [None, b"wpn1", OPENING + " " * 6000], ids=["none", "bytes", "long"])
def test_a_position_is_one_short_line_of_text(text):
    with pytest.raises(Refused, match="at most 6,000 characters"):
        GAME.from_position(text)


def invented(rng):
    """A canonical line that play need not reach: a thin map, sieges of both kinds, few dice and figures."""
    regions, taken = {}, set()

    def army(nations):
        unused = [nation for nation in nations if nation not in taken]
        if not unused:
            return []
        taken.add(nation := rng.choice(unused))
        leaders = {"sa": ".0.2", "is": "", "se": ""}.get(nation, ".1")
        return [f"{nation}{rng.randint(0, 3)}.{rng.randint(1, 2)}{leaders * rng.randint(0, 1)}"]

    for name, region in names.REGIONS.items():
        if rng.random() < (0.2 if region in STRONGHOLDS else 0.03):
            is_captured = region in OWNER and rng.random() < 0.3
            holder = "FS"[(OWNER.get(region, rng.choice(("free", "shadow"))) == "shadow") != is_captured]
            free = army(("dw", "el", "go", "no", "ro")) if holder == "F" or region in STRONGHOLDS else []
            is_open = holder == "S" or (free and region in STRONGHOLDS)
            shadow = army(("is", "sa", "se")) if is_open else []
            if free and not shadow and holder == "S":
                continue
            marks = f"!{holder}" * is_captured + f"#{holder}" * bool(free and shadow)
            if free or shadow or marks:
                regions[name] = marks + f":{','.join(free + shadow)}" * bool(free or shadow)
    phase = rng.choice(("F", "F.d", "H", "A:F", "A:S"))
    dice = ["?" * rng.randint(1, 6), "?" * rng.randint(1, 10)]
    if phase[0] == "A":
        dice = ["+?" * rng.randint(0, 2) + rng.choice(("C", "MW", "CXE_")), "+?" * rng.randint(0, 6) + "CAX"]
    place = rng.choice((f"{rng.choice(list(names.REGIONS))},p{rng.randint(0, 6)}", "morannon,m3,p0"))
    cards = {side: [id for name, id in names.CARDS.items() if name[0] == side] for side in "FS"}
    return line(
        "/".join(name + rest for name, rest in regions.items()) or "-",
        turn=rng.randint(1, 30),
        phase=phase,
        dice="/".join(dice),
        casualties=rng.choice(("-", "dw2.3/el2.0.3")),
        politics=",".join([rng.choice(("0a", "0a", "1", "2a", "3")) for _ in range(5)] + ["0a", "0a", "1a"]),
        fellowship=f"{place},c{rng.randint(0, 11)},{rng.choice('hr')}",
        companions=rng.choice(("", "per,mer", "str,gtg,gim", "leg,bor,mer")),
        tiles=rng.choice(("-", "p:shelobs-lair;d:eye-1,3-1", "x:eye-1,eye-2")),
        free_hand=rng.sample(cards["F"], rng.randint(0, 6)),
        shadow_hand=rng.sample(cards["S"], rng.randint(0, 6)),
        rings=rng.choice(("3/0", "1*/1", "0/0*")),
        flags=rng.choice(("-", "h", "hmf")),
    )


def play_on(state, rng, answers):
    """Answer at random. If that ends at a quiet position, it must come back from its line as it was."""
    chance = rules.Seeded(rng.randbytes(8))
    for _ in range(answers):
        if GAME.result(state):
            break
        seat = GAME.waiting(state)[0]
        state = GAME.apply(state, seat, GAME.prompts(state)[seat].sample(rng), chance).state
    assert_conserved(state)
    assert_legal_board(state)
    if text := GAME.to_position(state):
        again = GAME.from_position(text)
        assert GAME.to_position(again) == text
        assert GAME.view(again, "free") == GAME.view(state, "free") or GAME.result(state)
    return state


def test_invented_positions_come_back_as_they_were_and_play_on():
    for seed in range(40):
        rng = Random(seed)
        text = invented(rng)
        state = GAME.from_position(text)
        assert GAME.to_position(state) == text
        for _ in range(6):
            state = play_on(state, rng, 10)


@pytest.mark.parametrize(
    "pasted",
    [
        f'"{SIEGE}"',
        f"“{SIEGE}”.",
        f"||{SIEGE}||",
        f"||`{SIEGE}`||",
        f"```{SIEGE}```",
        f"```text\n{SIEGE}\n```",
        f"```text {SIEGE} ```",
        f"> **{SIEGE}**",
        f"W{SIEGE[1:]}.",
        "\ufeff" + SIEGE.replace(" ", "\u00a0").replace("/", "/\u200b"),
    ],
    ids=range(10),
)
def test_a_line_is_read_as_people_paste_it(pasted):
    assert rewritten(pasted) == rewritten(SIEGE)
    assert GAME.to_position(GAME.start({"position": pasted}, rules.Seeded(b"x")).state) == rewritten(SIEGE)


def test_a_damaged_line_is_refused_or_is_playable():
    rng, accepted = Random(7), 0
    lines = [
        re.findall(r"[a-z-]{2,}|.", text) for text in (SIEGE, line("moria#S:el1,sa1,gim"), line(phase="R"))
    ]
    scraps = [
        *sorted({token for tokens in lines for token in tokens}),
        "",
        "99",
        "\n",
        "é",
        "\ud800",
        "٣",
        "end=F:ring",
    ]
    for _ in range(1500):
        tokens = rng.choice(lines).copy()
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(tokens))
            like = [
                scrap
                for scrap in scraps
                if len(scrap) == len(tokens[place]) and scrap.isdigit() == tokens[place].isdigit()
            ]
            tokens[place] = (
                rng.choice((rng.choice(like), rng.choice(scraps), "", tokens[place] * 2)) if like else ""
            )
        try:
            state = GAME.from_position("".join(tokens))
        except Refused as refusal:
            assert refusal.reason.startswith("The position's ")
        else:
            accepted += 1
            play_on(state, rng, 8)
    assert 60 < accepted < 600
