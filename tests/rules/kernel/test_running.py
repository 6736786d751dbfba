import pytest

from rules.kernel import Because, Marker, Refused, RulesError, Seeded, UnwindTo
from rules.kernel.running import changes_nothing
from tests.rules.kernel.toy import AskNobody, Bid, Choose, Mark, Spin, Throw, Tidy, Whisper, toy

GAME = toy()


def start(*steps):
    return GAME.start({"steps": steps}, Seeded(b"toy"))


def answer(state, seat, id):
    return GAME.apply(state, seat, (id,), Seeded(b"toy"))


def test_steps_run_in_order_up_to_a_question_and_events_name_their_cause():
    state, events, final = start(Mark("a"), Because("Why"), AskNobody(), Mark("b"), Choose(), Mark("c"))
    assert (state.marks, GAME.waiting(state), final) == (("a", "b"), ("north",), False)
    assert [(event.cause, event.text) for event in events] == [("Set-up", "a"), ("Why", "b")]


def test_an_answer_runs_its_steps_first_and_leaves_the_old_state_alone():
    state = start(Choose(), Mark("after"), Choose()).state
    saved = GAME.dumps(state)
    assert answer(state, "north", "right").state.marks == ("right", "after")
    assert GAME.dumps(state) == saved


@pytest.mark.parametrize(
    ("terms", "marks"), [({}, ("only",)), ({"secret": True}, ()), ({"always_ask": True}, ())]
)
def test_a_question_with_one_answer_is_skipped_unless_it_is_secret_or_always_asked(terms, marks):
    assert start(Choose(("only",), **terms), Choose()).state.marks == marks


@pytest.mark.parametrize(
    ("seat", "given", "reason"),
    [
        ("south", ("left",), "waiting for North"),
        ("north", ("up",), "You can choose: Left; Right."),
        ("north", ("left", "right"), "exactly one"),
        ("north", "left", "tuple of ids"),
        ("north", (1,), "tuple of ids"),
    ],
)
def test_a_wrong_seat_or_answer_is_refused(seat, given, reason):
    with pytest.raises(Refused, match=reason):
        GAME.apply(start(Choose()).state, seat, given, Seeded(b""))


def test_a_win_stops_play_at_once_and_only_tidying_steps_still_run():
    state, events, _ = start(Mark("win"), Mark("late"), Choose(), Tidy("tidy"))
    assert (state.marks, state.stack, GAME.prompts(state)) == (("win", "tidy"), [], {})
    assert (GAME.result(state).winners, events[-1].text) == (("north",), "North wins.")
    with pytest.raises(Refused, match="over"):
        answer(state, "north", "left")


def test_unwinding_drops_the_steps_before_the_nearest_marker_of_that_name():
    steps = [UnwindTo("a"), Mark("1"), Marker("b"), Mark("2"), Marker("a"), Mark("3"), Marker("a"), Choose()]
    assert start(*steps).state.marks == ("3",)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([UnwindTo("a"), Marker("b"), Choose()], "no marker 'a'"),
        ([Choose(())], "is empty"),
        ([Spin()], "no question; the last was Spin"),
        ([Mark("a")], "ran out"),
    ],
)
def test_a_fault_in_the_rules_is_loud(steps, fault):
    with pytest.raises(RulesError, match=fault):
        start(*steps)


def test_sealed_answers_may_be_changed_and_tell_nothing_until_all_are_in():
    state = start(Bid(), Choose()).state
    assert GAME.waiting(state) == ("north", "south")
    with pytest.raises(Refused):
        answer(state, "south", "north-low")

    for bid in ("south-low", "south-high"):
        state, events, final = answer(state, "south", bid)
        assert (state.marks, events, final, GAME.waiting(state)) == ((), (), False, ("north",))
    assert all(prompt.secret for prompt in GAME.prompts(state).values())

    state, _, final = answer(GAME.loads(GAME.dumps(state)), "north", "north-low")
    assert (state.marks, final) == (("north-low", "south-high"), True)


def test_the_last_sealed_answer_cannot_preview_the_others():
    state = answer(start(Bid(), Choose()).state, "south", "south-low").state
    assert GAME.preview(state, "north", ("north-low",)) == (None, ())


@pytest.mark.parametrize(
    ("step", "is_final", "is_foreseen"),
    [
        (Mark("x"), False, True),
        (Throw(), True, False),
        (Whisper("north"), True, False),
        (Whisper("south"), True, True),
    ],
)
def test_chance_and_secrets_make_an_answer_final_and_stop_a_preview(step, is_final, is_foreseen):
    state = start(Choose(), step, Choose()).state
    outcome, preview = answer(state, "north", "left"), GAME.preview(state, "north", ("left",))

    assert outcome.final == is_final
    assert preview.state == (outcome.state if is_foreseen else None)
    assert preview.events[0].text == "left" and all(event.kind == "mark" for event in preview.events)


@pytest.mark.parametrize(
    ("step", "is_idle"),
    [(Because("Why"), True), (AskNobody(), True), (Mark("x"), False), (Throw(), False), (Choose(), False)],
)
def test_whether_steps_are_sure_to_change_nothing(step, is_idle):
    assert changes_nothing(start(Choose()).state, [step]) == is_idle
