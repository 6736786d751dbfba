"""What a player reads in a battle."""

import pytest

from tests.rules.wotr.play import GAME, position

DESPERATE_BATTLE, ADVANTAGEOUS_POSITION, VALOUR = "monsters-roused", "book-of-mazarbul", "eomer-son-of-eomund"


def attack(shadow_hand, free_hand=()):
    play = position(
        "fangorn:sa2.0.0.1/eastemnet:ro1.1", go="S", shadow_hand=shadow_hand, free_hand=list(free_hand)
    )
    play.rolls(*[1] * 5)
    play.shadow.attacks("fangorn", "eastemnet")
    return play


@pytest.mark.parametrize(
    ("answer", "roll", "theirs"),
    [
        ("none", "4+ (Desperate Battle +1)", "4+ (Desperate Battle +1)"),
        (VALOUR, "4+ (Desperate Battle +1)", "3+ (Valour +1, Desperate Battle +1)"),
        (
            ADVANTAGEOUS_POSITION,
            "5+ (Desperate Battle +1, Advantageous Position −1)",
            "4+ (Desperate Battle +1)",
        ),
    ],
)
def test_a_throw_names_each_card_that_changes_what_it_hits_on(answer, roll, theirs):
    play = attack([DESPERATE_BATTLE], [VALOUR, ADVANTAGEOUS_POSITION])
    play.shadow.chooses(DESPERATE_BATTLE)
    play.free.chooses(answer)
    assert [event.text for event in play.events if event.kind == "throw"] == [
        f"Shadow rolls 1 1, hits on {roll}: 0 hits.",
        f"The Free Peoples roll 1 1, hits on {theirs}: 0 hits.",
        "Shadow re-rolls 1, hits on 4+ (Desperate Battle +1): 0 hits.",
    ]


def test_a_combat_pick_names_the_event_given_up_and_no_two_choices_read_alike():
    play = attack(["the-day-without-dawn", "rage-of-the-dunlendings", DESPERATE_BATTLE])
    assert [(option.label, option.note) for option in GAME.question(play.state, "shadow").options] == [
        ("Desperate Battle", "Gives up Monsters Roused"),
        ("Relentless Assault (Rage of the Dunlendings)", "Gives up Rage of the Dunlendings"),
        ("Relentless Assault (The Day Without Dawn)", "Gives up The Day Without Dawn"),
        ("Play no card", ""),
    ]
