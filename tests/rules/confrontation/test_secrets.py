"""Nothing that a seat is shown, and no pause, tells it who a hidden piece is (CF-2.4, CF-2.5)."""

from itertools import takewhile
from random import Random

import pytest

import rules
from bot import render
from rules.confrontation.game import GAME
from rules.confrontation.movement.legal_moves import Move
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position

SETUPS = [
    {},
    {"characters": "variant"},
    {"characters": "draft", "secret_draft": True, "special_cards": "two"},
]


def random_game(options, number):
    """Each state, with the answer that is about to be given in it."""
    chance, rng = rules.Seeded(b"secrets %d" % number), Random(number)
    state = GAME.start(options, chance).state
    while not state.result:
        seat = rng.choice(GAME.waiting(state))
        answer = GAME.question(state, seat).sample(rng)
        yield state, seat, answer
        state = GAME.apply(state, seat, answer, chance).state


def lookalikes(twin, seat, answer):
    """The answers that look the same from across the table: any piece, by the same road."""
    prompt, move = GAME.question(twin, seat), answer and Move.read(answer[0])
    if not move:
        return [] if prompt.objection(answer) else [answer]
    return [other for other in prompt.answers() if (alike := Move.read(other[0])) and alike[1:] == move[1:]]


def shown(state, seat):
    """All that the seat, or the thread, can find out."""
    view = GAME.view(state, seat)
    asked = {side: (prompt.waiting_for, prompt.secret) for side, prompt in GAME.prompts(state).items()}
    pages = GAME.look_up(view), GAME.hand(view), GAME.headline(view)
    rumours = [(player.whereabouts, player.faces) for player in state.players.values()]
    return view, asked, pages, rumours, GAME.prompts(state).get(seat)


@pytest.mark.parametrize("options", SETUPS)
def test_moving_a_different_hidden_piece_looks_the_same_until_one_is_revealed(options):
    rng, compared = Random(1), 0
    for number in range(6):
        for state, actor, answer in random_game(options, number):
            watcher = rng.choice([None, SAURON if actor == FELLOWSHIP else FELLOWSHIP])
            twin = GAME.redeal(state, watcher, rng)
            for other in lookalikes(twin, actor, answer)[-1:]:
                move = answer and Move.read(answer[0])
                if (
                    move
                    and answer != other
                    and {move.character, Move.read(other[0]).character} & {*state.revealed}
                ):
                    continue
                worlds = [
                    GAME.apply(w, actor, a, rules.Seeded(b"same"))
                    for w, a in ((state, answer), (twin, other))
                ]
                told = [[event for event in world.events if event.is_for(watcher)] for world in worlds]
                before = [list(takewhile(lambda event: not event.reveals_to, events)) for events in told]
                assert before[0] == before[1]
                if before == told:
                    assert shown(worlds[0].state, watcher) == shown(worlds[1].state, watcher)
                    compared += answer != other
    assert compared > 30


@pytest.mark.parametrize("options", SETUPS)
def test_the_pictures_are_the_same_to_the_byte_after_a_redeal(options):
    rng, changed = Random(2), 0
    for state, actor, answer in list(random_game(options, 0))[::9]:
        state, events, _ = GAME.apply(state, actor, answer, rules.Seeded(b"pictures"))
        for seat in (None, rng.choice([FELLOWSHIP, SAURON])):
            twin = GAME.redeal(state, seat, rng)
            changed += twin != state
            one, other = (render.pictures("confrontation", GAME.view(w, seat), events) for w in (state, twin))
            assert one == other
    assert changed > 4


def test_a_players_own_picture_does_change_when_their_pieces_do():
    state = GAME.start({}, rules.Seeded(b"own")).state
    twin = GAME.redeal(state, SAURON, Random(0))
    one, other = (render.draw("confrontation", GAME.view(world, FELLOWSHIP)) for world in (state, twin))
    assert one != other


@pytest.mark.parametrize("options", SETUPS)
def test_a_redeal_owes_nothing_to_the_truth(options):
    for number, (state, actor, _) in enumerate(random_game(options, 3)):
        for seat in (actor, None):
            twin = GAME.redeal(state, seat, Random(-number))
            assert GAME.redeal(state, seat, Random(number)) == GAME.redeal(twin, seat, Random(number))


def test_a_redeal_remembers_what_was_seen_until_pieces_mix():
    def places(play):
        twins = [GAME.redeal(play.state, FELLOWSHIP, Random(number)) for number in range(30)]
        return {at for twin in twins for at, ids in twin.players[SAURON].pieces.items() if "balrog" in ids}

    play = duel("balrog", "merry", gap_of_rohan="orcs", cardolan="shelob", shire="frodo sam gimli")
    play.cards(1, 1)
    assert places(play) == {"eregion"}
    play.fellowship.moves("gimli", "arthedain")
    play.sauron.moves("balrog", "cardolan")
    assert places(play) == {"cardolan"}
    play.fellowship.moves("gimli", "rhudaur")
    play.sauron.moves("shelob", "shire", draws=["frodo"])
    assert places(play) == {"cardolan"}


def test_a_piece_that_leaves_company_could_be_either():
    play = position(gondor="orcs shelob", face_up=["warg"])
    play.sauron.moves("orcs", "rohan")
    twins = [GAME.redeal(play.state, FELLOWSHIP, Random(number)) for number in range(30)]
    assert {twin.players[SAURON].pieces["rohan"] for twin in twins} == {("orcs",), ("shelob",)}


def test_whoever_could_be_the_balrog_is_asked():
    play = position(FELLOWSHIP, eregion="gimli", caradhras="orcs", rohan="balrog")
    play.fellowship.moves("gimli", "fangorn")
    assert play.sauron.choices == {"pass"} and play.sauron.prompt.secret


@pytest.mark.parametrize("regions", [{"caradhras": "orcs"}, {"rohan": "balrog"}, {"caradhras": "uruk-hai"}])
def test_nobody_is_asked_if_there_can_be_no_balrog_in_caradhras(regions):
    play = position(FELLOWSHIP, eregion="gimli", **regions)
    play.fellowship.moves("gimli", "fangorn")
    assert play.asked == {SAURON: "move"}


@pytest.mark.parametrize(
    ("fighter", "elsewhere", "topic"), [("frodo", "sam", "sam"), ("sam", "frodo", "show-frodo")]
)
def test_whoever_could_be_sam_or_frodo_is_asked(fighter, elsewhere, topic):
    play = position(caradhras="balrog", eregion=f"{fighter} gimli", shire=elsewhere)
    play.sauron.moves("balrog", "eregion", draws=[fighter])
    assert play.asked == {FELLOWSHIP: topic} and play.fellowship.choices == {"pass"}
    assert duel("balrog", fighter, shire=elsewhere).asked[FELLOWSHIP] != topic


def test_whoever_could_be_variant_gandalf_is_asked():
    play = duel("balrog", "gimli", cardolan="merry", gondor="variant-gandalf")
    play.cards(1, 1)
    assert play.asked == {FELLOWSHIP: "gandalf"} and play.fellowship.choices == {"pass"}


def test_a_rehearsal_cannot_find_out_a_defender_or_the_other_card():
    play = position(caradhras="balrog", eregion="gimli")
    preview = GAME.preview(play.state, SAURON, ["balrog:caradhras:eregion"])
    assert preview.state is None and "Gimli" not in str(preview.events)
    play.sauron.moves("balrog", "eregion")
    play.fellowship.chooses("5")
    assert GAME.preview(play.state, SAURON, ["1"]) == (None, ())
