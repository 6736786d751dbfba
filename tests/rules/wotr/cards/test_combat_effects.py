"""The Combat effects that set dice and targets, and when each of the 38 may be played."""

import pytest

from tests.rules.wotr.cards.dealing import BASE_EFFECTS, IN_MORDOR, carrying, engaged, fought

FREE_EFFECTS = {
    *("advantageous-position", "anduril", "blade-of-westernesse", "brave-stand", "charge", "confusion"),
    *(
        "daring-defiance",
        "daylight",
        "ents-rage",
        "fateful-strike",
        "heroic-death",
        "huorn-dark",
        "it-is-a-gift",
    ),
    *("mighty-attack", "nameless-wood", "no-quarter", "scouts", "servant-of-the-secret-fire", "shield-wall"),
    *("sudden-strike", "valour"),
}


def field(defenders="go1", attackers="sa1", **parts):
    """Shadow attacks in open country."""
    return {"board": f"dagorlad:{attackers}/noman-lands:{defenders}", **parts}


def on(board, **parts):
    return {"board": board, **parts}


A_COMPANION = (
    [field("go1,mer"), on("lorien#F:el1,sa1,gtw")],
    [field("go1.0.1"), on("noman-lands:go2,mer/dagorlad:sa1", by="free", party=["gondor-regular"])],
)
A_LEADER = [field("go1.0.1"), field("go1,mer")], [field("go0.1", "sa1.0.0.1")]
A_FREE_ELITE = [field("ro0.1")], [field("go1.0.1", "sa0.1")]
NEAR_FANGORN = (
    [
        on("parth-celebrant:sa1/fangorn:go1"),
        on("orthanc#S:go1,is1", by="free"),
        on("fangorn:sa1/eastemnet:go1"),
    ],
    [on("fangorn:sa1/parth-celebrant:go1"), on("fords-of-isen:go1/gap-of-rohan:is1", by="free")],
)
THE_FELLOWSHIP = (
    [field(fellowship="noman-lands,p3,c0,h"), field(fellowship="noman-lands,p0,c0,r")],
    [field(fellowship="dagorlad,p0,c0,h"), on("morannon#S:go1,sa1", by="free", fellowship=IN_MORDOR)],
)
A_NAZGUL = [field(attackers="sa1.0.0.1"), field(attackers="sa1,wit")], [field(attackers="sa1,mou")]

# Battles where the requirement is met, and where it is not.
REQUIREMENTS = {
    "advantageous-position": (
        [on("osgiliath:sa1/druadan-forest:el1"), on("osgiliath:go1/pelargir!S:sa1", by="free")],
        [on("druadan-forest:sa1/osgiliath:go1"), on("nurn:sa1/gorgoroth:go1")],
    ),
    "anduril": ([field("go1,str"), field("go1,ara")], [field("go1,bor")]),
    "blade-of-westernesse": ([field("go1,mer"), field("go1,per")], [field("go1,bor")]),
    "servant-of-the-secret-fire": ([field("go1,gtg"), field("go1,gtw")], [field("go1,str")]),
    "scouts": (
        [field(), on("moria#S:go1,sa1"), on("dimrill-dale:sa1/lorien:el1")],
        [on("lorien#F:el1,sa1"), on("noman-lands:go1/dagorlad:sa1", by="free")],
    ),
    **dict.fromkeys(("brave-stand", "daring-defiance", "mighty-attack"), A_COMPANION),
    **dict.fromkeys(("fateful-strike", "heroic-death", "sudden-strike"), A_LEADER),
    **dict.fromkeys(("charge", "valour"), A_FREE_ELITE),
    **dict.fromkeys(("ents-rage", "huorn-dark", "nameless-wood"), NEAR_FANGORN),
    **dict.fromkeys(("it-is-a-gift", "one-for-the-dark-lord"), THE_FELLOWSHIP),
    **dict.fromkeys(
        ("black-breath", "words-of-power", "dread-and-despair", "foul-stench", "they-are-terrible"), A_NAZGUL
    ),
    "cruel-as-death": (
        [field(attackers="sa1.0.0.2"), field(attackers="sa1,wit")],
        [field(attackers="sa1.0.0.1,mou")],
    ),
    "devilry-of-orthanc": (
        [on("lorien#F:el1,is1"), on("moria#S:el1,is0.1", by="free")],
        [
            on("lorien#F:el1,sa1"),
            on("dimrill-dale:is1/lorien:el1"),
            on("lorien#F:el1,is1", by="free"),
            on("dimrill-dale:el1/lorien#F:el1,is1", by="free"),
        ],
    ),
    "durins-bane": (
        [on("lorien#F:el1,sa1"), on("moria#S:el1,sa1", by="free")],
        [on("rivendell#F:el1,sa1"), on("parth-celebrant:sa1/fangorn:el1")],
    ),
    "mumakil": ([field(attackers="se0.1")], [field(attackers="sa0.1,se1")]),
    "we-come-to-kill": ([field(attackers="is0.1")], [field("go0.1")]),
}


def is_offered(effect, **parts):
    side = "free" if effect in FREE_EFFECTS else "shadow"
    seat = getattr(engaged(**{side: effect}, **parts), side)
    assert seat.prompt.topic == "combat-card"
    return carrying(effect) in seat.choices


@pytest.mark.parametrize("effect", BASE_EFFECTS)
def test_an_effect_is_offered_exactly_when_its_requirement_is_met(effect):
    met, unmet = REQUIREMENTS.get(effect, ([field(), on("lorien#F:el1,sa1", by="free")], []))
    for parts in met + unmet:
        assert is_offered(effect, **parts) == (parts in met), parts


def test_an_effect_that_cannot_be_played_says_why():
    play = engaged(**field(), free="valour")

    assert "only if a Free Peoples Elite is in the battle" in play.free.is_refused(carrying("valour"))


ROHAN = "fangorn:is1,sa5,se0.1,wit/eastemnet:ro4.1.1,gtw"


# With no card, every throw needs 5, and the dice are 5 and 5, then re-rolls of 2 and 2.
@pytest.mark.parametrize(
    ("effect", "dice", "needed"),
    [
        ("advantageous-position", (5, 5, 2, 2), (6, 5, 5, 5)),
        ("brave-stand", (4, 5, 2, 2), (5, 5, 5, 5)),
        ("daylight", (3, 5, 2, 2), (5, 5, 5, 5)),
        ("huorn-dark", (2, 5, 2, 2), (5, 5, 5, 5)),
        ("ents-rage", (5, 5, 2, 2), (5, 3, 5, 5)),
        ("it-is-a-gift", (5, 5, 2, 2), (5, 4, 5, 4)),
        ("servant-of-the-secret-fire", (5, 5, 2, 2), (5, 4, 5, 5)),
        ("valour", (5, 5, 2, 2), (5, 4, 5, 5)),
        ("cruel-as-death", (5, 5, 2), (4, 5, 5)),
        ("deadly-strife", (5, 5, 2, 2), (3, 3, 3, 3)),
        ("desperate-battle", (5, 5, 2, 2), (4, 4, 4, 4)),
        ("foul-stench", (5, 5, 2), (5, 5, 5)),
        ("mumakil", (5, 5, 2, 2), (4, 5, 5, 5)),
        ("one-for-the-dark-lord", (5, 5, 2, 2), (4, 5, 4, 5)),
        ("swarm-of-bats", (5, 5, 2, 2), (5, 5, 4, 5)),
        ("they-are-terrible", (5, 5, 1, 2), (5, 5, 4, 5)),
    ],
)
def test_an_effect_sets_the_dice_and_targets_for_one_round(effect, dice, needed):
    side = "free" if effect in FREE_EFFECTS else "shadow"
    play = fought(ROHAN, fellowship="eastemnet,p0,c0,h", **{side: effect})
    assert [throw[1:3] for throw in play.throws()] == list(zip(dice, needed, strict=True))

    if play.asked == "shadow draw":
        play.shadow.chooses("none")
    play.shadow.chooses("go-on")
    play.free.chooses("stand")
    if play.asked == "shadow draw":
        play.shadow.chooses("none")
    assert [throw[1:3] for throw in play.throws()[len(dice) :]] == [(5, 5), (5, 5), (2, 5), (2, 5)]


@pytest.mark.parametrize(
    ("parts", "needed"),
    [
        ({"shadow": "deadly-strife"}, [4, 3, 4, 3]),
        ({"shadow": "devilry-of-orthanc"}, [5, 5, 6, 5]),
        ({"free": "advantageous-position"}, [6, 5, 6, 5]),
        ({"free": "advantageous-position", "shadow": "deadly-strife"}, [5, 3, 4, 3]),
    ],
)
def test_combat_cards_change_the_number_needed_in_an_assault(parts, needed):
    play = fought("helms-deep#F:ro2.0.1,is2,sa0.0.0.1", **parts)

    assert [throw[2] for throw in play.throws()] == needed


def test_a_natural_one_misses_whatever_the_bonus():
    play = fought("fangorn:sa5/eastemnet:ro2", free="ents-rage", shadow="deadly-strife", rolls=[1] * 6 + [2])

    assert play.throws()[1] == ("free", 2, 2, 1)


@pytest.mark.parametrize(("shadow", "dice"), [("sa8", 3), ("sa2", 1)])
def test_brave_stand_counts_companions_and_comes_after_the_cap(shadow, dice):
    play = fought(**field("go1.0.1,mer,ara", shadow), free="brave-stand")

    assert play.throws()[0][1] == dice and "Brave Stand takes 2 dice" in play.log


def test_cruel_as_death_forfeits_two_and_needs_leadership_that_the_white_rider_cancels():
    play = fought(**field(attackers="sa5.0.0.1,wit"), shadow="cruel-as-death")
    assert play.throws() == [("shadow", 5, 4, 0), ("free", 1, 5, 0), ("shadow", 1, 5, 0)]
    assert "forfeits 2 Nazgûl Leadership" in play.log

    effects = ("cruel-as-death", "dread-and-despair", "foul-stench", "they-are-terrible", "black-breath")
    play = engaged(**field("go1,gtw", "sa5.0.0.1,wit"), shadow_hand=[carrying(id) for id in effects])
    play.free.chooses("use")
    assert play.shadow.choices == [carrying("black-breath"), "none"]


def test_they_are_terrible_forfeits_even_the_last_leadership():
    assert len(fought(**field(attackers="sa3.0.0.1"), shadow="they-are-terrible").throws()) == 2


@pytest.mark.parametrize(("free", "throws"), [("go3.0.2", 3), ("go3.0.2,mer", 4)])
def test_foul_stench_needs_as_much_nazgul_leadership_as_the_free_peoples_have(free, throws):
    assert len(fought(**field(free, "sa3.0.0.2,mou"), shadow="foul-stench").throws()) == throws


@pytest.mark.parametrize(("free", "points", "dice"), [("go5,bor", 1, 4), ("go1,bor", 1, 1), ("go2", 3, 1)])
def test_dread_and_despair_trades_leadership_for_enemy_dice(free, points, dice):
    play = fought(**field(free, "sa5.0.0.4"), shadow="dread-and-despair")
    assert play.shadow.choices == ["1", "2", "3", "4"]
    play.shadow.chooses(str(points))

    assert [throw[:2] for throw in play.throws()[1:3]] == [("free", dice), ("shadow", 4 - points)]


@pytest.mark.parametrize(
    ("effect", "battle", "first"),
    [
        ("charge", on("dagorlad:sa5/noman-lands:go3.2"), (2, 5)),
        ("charge", on("dagorlad:sa5/noman-lands:el0.7"), (5, 5)),
        ("charge", on("moria#S:el1.1,sa5", by="free"), (1, 6)),
        ("charge", on("arnor:el1.1/angmar:sa5", by="free"), (1, 6)),
        ("sudden-strike", on("dagorlad:sa5/noman-lands:go3.0.1"), (1, 5)),
        ("sudden-strike", on("dagorlad:sa5/noman-lands:go3.0.4,ara"), (5, 5)),
        ("sudden-strike", on("moria#S:el3,sa5,ara", by="free"), (2, 6)),
    ],
)
def test_an_additional_attack_ignores_modifiers_and_lands_before_the_roll(effect, battle, first):
    play = fought(**battle, free=effect, shadow="deadly-strife", rolls=[6])

    assert play.throws()[0] == ("free", *first, 1)
    assert next(throw[1] for throw in play.throws() if throw[0] == "shadow") == 4


def test_sudden_strike_forfeits_nothing_and_counts_only_the_leadership_left():
    play = fought(**field("go3.0.1,ara", "sa2.0.0.1"), free="sudden-strike", shadow="words-of-power")

    assert [throw[1] for throw in play.throws() if throw[0] == "free"] == [1, 3, 1]


def test_an_additional_attack_can_end_the_battle_before_the_roll():
    play = fought("hollin:sa1,wit/trollshaws:el0.1", free="charge", shadow="durins-bane", rolls=[5])

    assert (play.throws(), play.at("hollin")) == ([("free", 1, 5, 1)], "")


def test_durins_bane_hits_on_four_in_an_assault_and_valour_outlasts_the_last_elite():
    play = fought("lorien#F:el0.1,sa1", free="valour", shadow="durins-bane", rolls=[4, 3, 3])

    assert play.throws() == [("shadow", 3, 4, 1), ("shadow", 1, 6, 0), ("free", 1, 4, 0)]
    assert play.at("lorien") == "el1,sa1"


def test_a_dice_limit_spares_an_additional_attack_and_is_in_the_log():
    play = fought("parth-celebrant:sa5/lorien:el3", free="daylight", shadow="durins-bane")

    assert [throw[1] for throw in play.throws()] == [3, 3, 3]
    assert "Daylight limits the enemy's Combat roll to 3 dice" in play.log


@pytest.mark.parametrize(("hits", "first"), [("0", (5, 5)), ("1", (4, 4)), ("2", (3, 3))])
def test_relentless_assault_pays_in_hits_before_the_dice_are_counted(hits, first):
    play = fought(**field(attackers="sa5.0.0.1"), shadow="relentless-assault")
    assert play.shadow.choices == ["0", "1", "2"]
    play.shadow.chooses(hits)

    assert (play.throws()[0][1:3], play.throws()[2][2]) == (first, 5)


def test_relentless_assault_can_destroy_its_own_army_after_a_warning():
    play = fought(**field(attackers="sa1,wit"), shadow="relentless-assault")
    assert [(option.id, bool(option.warning)) for option in play.shadow.prompt.options] == [
        ("0", False),
        ("1", True),
    ]
    play.shadow.chooses("1")

    assert (play.throws(), play.at("dagorlad"), play.asked) == ([], "", "free action")


def test_words_of_power_take_one_companions_leadership_and_captaincy():
    play = fought(**field("go2,bor,ara", "sa1.0.0.1"), shadow="words-of-power")
    assert play.shadow.choices == ["aragorn", "boromir"]
    play.shadow.chooses("aragorn")

    assert [throw[1] for throw in play.throws() if throw[0] == "free"] == [3, 1]


def test_words_of_power_suspend_the_white_rider_but_gandalf_is_still_present():
    battle = field("go2,gtw", "sa5.0.0.2")
    play = fought(**battle, shadow="words-of-power", free="brave-stand", white_rider=True)

    assert [throw[:2] for throw in play.throws()] == [("shadow", 4), ("free", 2), ("shadow", 2)]


def test_daring_defiance_cancels_for_every_companions_leadership_and_no_more():
    play = fought(**field("go2.0.1,mer,ara"), free="daring-defiance", shadow="deadly-strife")
    assert play.throws() == [("shadow", 1, 5, 0), ("free", 3, 5, 0), ("free", 1, 5, 0)]
    assert "Daring Defiance cancels Deadly Strife" in play.log
    assert play.view.players["shadow"].played == (carrying("deadly-strife"),)

    assert fought(**field("go4.0.1,mer,ara"), free="daring-defiance").throws()[-1][1] == 4


def test_daring_defiance_is_void_under_the_white_rider():
    battle = field("go3,bor,gtw", "sa1.0.0.1")
    play = fought(**battle, free="daring-defiance", shadow="deadly-strife", white_rider=True)

    assert play.throws() == [("shadow", 1, 3, 0), ("free", 4, 3, 0), ("free", 1, 3, 0)]


@pytest.mark.parametrize(("by", "free_rerolls"), [("shadow", False), ("free", True)])
def test_between_swarm_of_bats_and_daring_defiance_the_defender_wins(by, free_rerolls):
    armies = ["dagorlad:sa1.0.0.1", "noman-lands:go1,mer"]
    board = "/".join(armies if by == "shadow" else reversed(armies))
    play = fought(board, by=by, free="daring-defiance", shadow="swarm-of-bats")

    assert len(play.throws()) == 3 + free_rerolls
    assert {throw[2] for throw in play.throws()} == {5}
