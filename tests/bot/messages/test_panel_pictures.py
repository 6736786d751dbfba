"""Numbered places, the move beside Confirm, and the theatres of /map."""

from io import BytesIO
from itertools import islice
from random import Random
from types import SimpleNamespace

import discord
import pytest
from PIL import Image

import rules
from bot import render
from bot.messages.controls import UnsentMessage
from bot.messages.panel.pictures import add_pictures
from bot.messages.panel.places import place_choices
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from rules import Menu
from tests.bot.club import labels, selects, unnumbered
from tests.bot.positions import at_war


def entries(panel):
    shown = [option["label"] for control in selects(panel) for option in control["options"]]
    return [*shown, *labels(panel)]


def choices(position, *answers):
    game = rules.load("wotr")
    state = game.start({"position": position}, rules.Seeded(b"choices")).state
    preview = DraftPreview.of(game, state, game.waiting(state)[0])
    for answer in answers:
        preview = preview.after((answer,)).onward()
    return place_choices("wotr", preview, preview.prompt, preview.prompt.options).options


async def test_the_numbers_of_the_controls_are_those_of_the_picture(real_pictures, game):
    panel = await game.bob.choose(await game.bob.play(), "army:move>morannon")
    [picture] = panel.attachments
    numbered = [label for label in entries(panel) if label != unnumbered(label)]
    assert [label.split(" · ")[0] for label in numbered] == ["1", "2"]
    assert all(label.replace(" · ", ", ") in picture.description for label in numbered)
    assert panel.embeds[-1].image.url.endswith(picture.filename)


async def test_confirm_shows_the_move_as_it_would_be(real_pictures, game):
    panel = await game.bob.choose(await game.bob.play(), "army:move>morannon")
    panel = await game.bob.choose(panel, "dagorlad")
    assert "Confirm" in labels(panel)
    assert "Dagorlad: 5 Sauron Regulars and 1 Nazgûl" in panel.attachments[0].description


async def test_a_picture_that_fails_costs_only_the_picture(game, monkeypatch, faults):
    monkeypatch.setattr(render, "choice", lambda *scene: 1 / 0)
    panel = await game.bob.choose(await game.bob.play(), "army:move>morannon")
    assert "Dagorlad" in map(unnumbered, entries(panel))
    assert not panel.attachments
    assert all("could not be drawn" in fault for fault in faults)
    faults.clear()


def test_a_flight_lists_the_useful_places_first_and_the_rest_by_theatre():
    options = choices(at_war().replace("f=rivendell", "f=hollin"), "character:nazgul", "barad-dur")
    assert [option.label for option in options[:3]] == ["1 · Hollin", "2 · North Ithilien", "3 · Moria"]
    assert "Fellowship" in options[0].note
    assert list(dict.fromkeys(option.group for option in options)) == [
        "Armies, sieges and the Fellowship",
        *("Eriador", "Misty Mountains", "Mirkwood and Rhûn", "Rohan", "Gondor", "Mordor and Harad"),
    ]
    assert [int(option.label.split()[0]) for option in options] == list(range(1, len(options) + 1))


def test_a_declaration_lists_the_places_nearest_to_mordor_first():
    position = at_war(dice="-/-").replace("A:S", "F").replace("p0", "p3")
    options = choices(position, "declare")
    steps = {option.id: int(option.note.split(" from Mordor")[0]) for option in options}
    assert (steps["moria"], steps["rivendell"]) == (7, 10)
    assert list(steps.values()) == sorted(steps.values())


async def test_the_map_has_a_button_for_each_theatre(game):
    whole = await game.ann.type("map", move=1)
    assert labels(whole)[-3:] == ["Gondor", "Mordor and Harad", "Whole map"]
    gondor = await game.ann.press(whole, "Gondor")
    assert "After move 1" in gondor.content
    assert gondor.attachments[0].description.startswith("Gondor.")
    assert "Minas Tirith: 3 Gondor Regulars" in gondor.attachments[0].description
    assert (await game.ann.press(gondor, "Whole map")).attachments[0].filename == "map.jpg"


async def pictures_of(game, state, seat, answers):
    preview = DraftPreview.of(game, state, seat, answers)
    pins = []
    if isinstance(menu := preview.prompt, Menu):
        pins = place_choices(game.id, preview, menu, menu.options).pins_of(menu.options)
    table, player = SimpleNamespace(id=1, game=game.id), SimpleNamespace(seat=seat)
    message = UnsentMessage(embeds=[discord.Embed()])
    await add_pictures(message, PlayerContext(table, player, preview=preview), 0, pins)
    return message.attachments


def drafts(game, rng):
    """Each question of a random game, and each with its answer drafted."""
    chance = rules.Seeded(b"pictures")
    state = game.start({}, chance).state
    while not game.result(state):
        seat = game.waiting(state)[0]
        question = game.question(state, seat)
        last = [option.id for option in getattr(question, "options", ()) if option.finishes]
        answer = (last[0],) if last and question.topic == "set-up" else question.sample(rng)
        yield state, seat, []
        yield state, seat, [answer]
        state = game.apply(state, seat, answer, chance).state


@pytest.mark.parametrize(
    ("game_id", "start", "stop", "step"),
    [("wotr", 0, 200, 3), ("confrontation", 0, 72, 11), ("arnor", 0, 24, 3), ("skirmish", 0, 10, 5)],
)
async def test_dealing_the_secrets_afresh_changes_none_of_a_seats_pictures(
    game_id, start, stop, step, faults
):
    game, drawn = rules.load(game_id), 0
    for state, seat, answers in islice(drafts(game, Random(1)), start, stop, step):
        pictures = await pictures_of(game, state, seat, answers)
        assert pictures == await pictures_of(game, game.redeal(state, seat, Random(2)), seat, answers)
        for _, data, alt in pictures:
            assert 0 < len(alt) <= 1024
            assert Image.open(BytesIO(data)).width >= 400
        drawn += len(pictures)
    assert drawn >= 2


async def test_a_post_shows_the_move_that_the_computer_has_answered(real_pictures, club):
    await club.solo(side="shadow", position=at_war())
    panel = await club.ann.choose(await club.ann.play(), "army:move>morannon")
    await club.ann.press(await club.ann.choose(panel, "dagorlad"), "Confirm")
    assert "Free Peoples" in club.post.content
    assert "Dagorlad: 5 Sauron Regulars" in club.post.attachments[-1].description
