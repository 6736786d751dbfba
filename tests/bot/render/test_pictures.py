"""The pictures, through the functions that the bot calls."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

import rules
from bot import render
from bot.bench import simulation
from bot.render import arrows
from bot.render.pen import length
from bot.render.wotr import BOARD
from bot.render.wotr.last_move import tell
from bot.render.wotr.layout import PLACES
from rules.wotr.components.board import OWNER
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import FREE, SHADOW
from tests.bot.render import scenes
from tests.bot.render.scenes import MOVES, event, move, with_fellowship, with_player
from tests.bot.render.shapes import holds

SCENES = [scenes.opening, scenes.siege, scenes.crowded, scenes.mordor, scenes.finished]


def opened(data):
    return Image.open(BytesIO(data))


def changed(before, after):
    return ImageChops.difference(BOARD.compose(before, ()).image, BOARD.compose(after, ()).image).getbbox()


@pytest.mark.parametrize("scene", SCENES)
def test_a_move_gets_the_whole_map_and_a_close_up(scene):
    whole, close_up = render.pictures("wotr", scene(), MOVES)
    assert (opened(whole.data).format, opened(whole.data).size) == ("JPEG", (2400, 1500))
    assert opened(close_up.data).width == 560
    assert len(whole.data) < 1_000_000
    assert whole.filename != close_up.filename
    assert all(0 < len(picture.alt) <= 1024 for picture in (whole, close_up))
    assert whole == render.whole("wotr", scene(), MOVES)
    assert whole.data == render.draw("wotr", scene(), MOVES)


def test_the_busiest_map_keeps_within_the_limits():
    view = replace(scenes.crowded(), captured=frozenset(OWNER))
    picture = render.whole("wotr", view, [move("barad-dur", region) for region in PLACES])
    assert len(picture.data) < 1_000_000
    assert len(picture.alt) <= 1024


def test_a_move_with_no_place_gets_the_strip_alone():
    strip = render.pictures("wotr", scenes.siege(), [event("action", "Shadow passes.")])[1]
    assert opened(strip.data).height < 200
    assert "Shadow: 4 of 10" in strip.alt
    assert "Corruption 4 of 12" in strip.alt


def test_the_last_move_says_what_was_done_with_the_die():
    die, first, second = event("action", "A die."), event("recruit", "One."), event("recruit", "Two.")
    assert tell(scenes.siege(), [*MOVES, die, first, second, event("turn", "Next.")]).caption == "One. Two."
    assert tell(scenes.siege(), [first, die]).caption == "A die."
    assert tell(scenes.siege(), MOVES).caption == ""


def test_the_last_move_says_what_mattered():
    battle = [
        move("dimrill-dale", "lorien", "attack"),
        event("commit", "The Free Peoples play no Combat card."),
        event("remove", "The Free Peoples lose 1 Elven Elite."),
    ]
    capture = event("capture", "Shadow captures Lórien.")
    assert tell(scenes.siege(), battle[1:2]).caption == ""
    assert tell(scenes.siege(), battle).caption == "The Free Peoples lose 1 Elven Elite."
    assert tell(scenes.siege(), [*battle[1:], capture]).caption == capture.text
    assert tell(scenes.siege(), [*battle, capture, *MOVES]).caption == capture.text


def test_the_close_ups_begin_with_the_latest_place():
    events = [*MOVES, event("muster", region="erebor")]
    assert render.pictures("wotr", scenes.siege(), events)[1].alt.startswith(
        "Close-up of Erebor. Erebor: 1 Dwarven"
    )


def test_in_mordor_the_fellowship_is_on_the_track_and_in_no_region():
    view = scenes.mordor()
    alt = render.pictures("wotr", view, [event("mordor", fellowship={"mordor_step": 3}, region="morannon")])[
        1
    ].alt
    assert alt.startswith("Close-up of the Mordor Track. The Fellowship is Revealed, on step 3")
    assert changed(view, with_fellowship(view, region="minas-morgul")) is None


def test_alt_text_gives_the_state_of_the_game():
    alt = render.whole("wotr", scenes.siege(), MOVES).alt
    for fact in (
        "turn 7",
        "Shadow: 4 of 10",
        "Parth Celebrant",
        "Besieged: Minas Tirith",
        "Isen to Westemnet",
    ):
        assert fact in alt
    assert "The Free Peoples win. The Ring is destroyed." in render.whole("wotr", scenes.finished()).alt


@pytest.mark.parametrize(
    "change",
    [
        lambda view: with_fellowship(view, hidden=False),
        lambda view: with_fellowship(view, mordor_step=0),
        lambda view: with_fellowship(view, corruption=5),
        lambda view: with_player(view, FREE, tokens=("draw",)),
        lambda view: with_player(view, FREE, rings=1),
        lambda view: with_player(view, SHADOW, hunting=10),
        lambda view: with_player(view, SHADOW, table=scenes.SHADOW_TABLE),
        lambda view: replace(view, reinforcements=view.reinforcements | {"nazgul": 1}),
        lambda view: replace(view, captured=view.captured - {"moria"}),
        lambda view: replace(view, sieges={}),
        lambda view: replace(view, result=rules.Result((SHADOW,), "military")),
        lambda view: scenes.battle(view, "westemnet", "edoras", "field"),
    ],
)
def test_each_public_fact_shows(change):
    assert changed(scenes.siege(), change(scenes.siege()))


def test_the_tenth_die_and_the_last_table_card_are_on_the_picture():
    view = scenes.crowded()
    shadow = view.players[SHADOW]
    left, _, right, _ = changed(view, with_player(view, SHADOW, dice=(*shadow.dice[:9], "event")))
    assert 2300 < left < right < 2390
    assert changed(view, with_player(view, SHADOW, table=(*shadow.table[:6], shadow.table[0])))[3] < 1352
    assert all(length(CARDS[id].title, "text", 19) < 272 for id in scenes.FREE_TABLE + scenes.SHADOW_TABLE)


def test_a_long_journey_starts_and_ends_in_its_own_regions(monkeypatch):
    trails = []
    monkeypatch.setattr(arrows, "draw_trail", lambda image, points, colour: trails.append(points))
    view = scenes.crowded()
    for region in ("dale", "high-pass", "mount-gundabad", "grey-havens", "umbar"):
        BOARD.compose(view, [move("barad-dur", region)])
        assert holds("barad-dur", *trails[-1][0])
        assert holds(region, *trails[-1][-1])


def test_secret_events_are_not_drawn():
    secret = event("move", audience=(SHADOW,), source="moria", destination="hollin")
    assert render.pictures("wotr", scenes.siege(), [secret]) == render.pictures("wotr", scenes.siege(), [])


def test_a_played_game_is_drawn_without_its_secrets():
    game = rules.load("wotr")
    for *_, outcome in list(simulation.SimulatedGames("wotr", "pictures").answers(0))[::90]:
        dealt_again = game.redeal(outcome.state, None, Random(1))
        one, other = (game.view(state, None) for state in (outcome.state, dealt_again))
        assert render.pictures("wotr", one, outcome.events) == render.pictures("wotr", other, outcome.events)


def test_threads_draw_the_same_bytes():
    views = [scene() for scene in SCENES] * 2
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda view: render.draw("wotr", view, MOVES), views))
    assert together == [render.draw("wotr", view, MOVES) for view in views]


def test_a_fresh_process_draws_the_same_bytes_after_importing_only_bot():
    program = (
        "import sys, bot; from tests.bot.render import scenes; "
        "sys.stdout.buffer.write(bot.render.draw('wotr', scenes.siege(), scenes.MOVES))"
    )
    drawn = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert drawn == render.draw("wotr", scenes.siege(), MOVES)


@pytest.mark.parametrize("place", ["forlindon", "iron-hills", "far-harad", "mordor-track"])
def test_a_close_up_at_the_edge_is_filled_with_map(place):
    picture = render.close_up("wotr", scenes.opening(), place)
    assert opened(picture.data).size == (720, 540)
    assert opened(picture.data).convert("L").reduce(60).getextrema()[0] > 80


def test_unknown_names_are_refused():
    with pytest.raises(rules.Refused, match="no place called 'narnia'"):
        render.close_up("wotr", scenes.opening(), "narnia")
    with pytest.raises(rules.Refused, match="no board for 'chess'"):
        render.warm("chess")
