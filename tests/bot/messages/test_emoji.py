"""The bot's own emoji: uploaded once, used in posts and controls, and never in place of the only words."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot import render
from bot.app import create_bot
from bot.messages import text
from rules import Event
from tests.bot.club import controls, words
from tests.bot.positions import at_war

UPLOAD = r"/applications/\d+/emojis"


@pytest.fixture
def simcord_bot(simcord_bot, tmp_path):
    return create_bot(tmp_path / "games.db", emoji=True)


@pytest.fixture
async def uploaded(club):
    await club.env.bot.emoji_upload
    return club


def uploads(club):
    return [r.json["name"] for r in club.env.http_requests if r.method == "POST" and re.match(UPLOAD, r.path)]


def short(markup):
    return re.sub(r"<:(\w+):\d+>", r"[\1]", markup)


def told(kind, sentence, **facts):
    return short(text.told([Event(kind, sentence, "", facts=facts)])[0])


def test_every_icon_is_one_that_discord_takes():
    names = render.icon_names()
    assert len(set(names)) == len(names)
    for name in names:
        data = render.icon(name)
        assert re.fullmatch(r"\w{2,32}", name, re.ASCII), name
        assert len(data) < 256 * 1024 and Image.open(BytesIO(data)).size == (128, 128)


async def test_a_restart_uploads_only_what_discord_lacks(uploaded):
    club, names = uploaded, render.icon_names()
    assert uploads(club) == names
    kept = club.env.backend.application_emojis
    del kept[next(id for id, emoji in kept.items() if emoji.name == "die_5_hit")]

    await club.env.bot.stop_work()
    await club.restart(emoji=True)
    await club.env.bot.emoji_upload
    assert uploads(club) == [*names, "die_5_hit"]


async def test_dice_tiles_and_nations_get_emoji_in_events_of_this_release_and_the_last(uploaded):
    assert [
        told("throw", "Shadow rolls 5, hits on 5+: 1 hit.", dice=[5], needed=5),
        told("throw", "Shadow rolls 4 3, needing 4+ (5 with +1): 1 hit.", dice=[4, 3], needed=4),
        told("card-throw", "The dice, needing 5+: 5. 1 hit.", dice=[5], needed=5),
        told("card-throw", "The dice, needing 6: 6. 1 hit.", dice=[6], needed=6),
        told("hunt-roll", "Shadow hunts with 2 and re-rolls 2, on 6.", dice=[2, 2], rerolled=1, needed=6),
        told("hunt-roll", "Shadow hunts with 2 and re-rolls 6, needing 6.", dice=[2, 6], needed=6),
        told("throw", "Angmar, 1,200 points: 3+4 scores 9.", dice=[3, 4]),
        told("action-roll", "Shadow rolls: Muster, Muster/Army, Eye. The Hunt Box holds 2.", side="shadow"),
        told("action", "The Free Peoples use a Will of the West die, and have 3 left.", side="free"),
        told("die-turned", "One Army die becomes Muster/Army.", side="shadow"),
        told("tiles", "The Hunt tile drawn is 2 with Reveal.", tiles=["2r"]),
        told("politics", "Gondor (Pelargir lost): now At War.", nation="gondor"),
        told("note", "<:die_5:1> *Ann*"),
    ] == [
        "Shadow rolls [die_5_hit], hits on 5+: 1 hit.",
        "Shadow rolls [die_4_hit][die_3_miss], needing 4+ (5 with +1): 1 hit.",
        "The dice, needing 5+: [die_5_hit]. 1 hit.",
        "The dice, needing 6: [die_6_hit]. 1 hit.",
        "Shadow hunts with [die_2_miss] and re-rolls [die_2_miss], on 6.",
        "Shadow hunts with 2 and re-rolls 6, needing 6.",
        "Angmar, 1,200 points: [die_3][die_4] scores 9.",
        "Shadow rolls: [shadow_muster][shadow_muster_army][shadow_eye]. The Hunt Box holds 2.",
        "The Free Peoples use a [free_will] Will of the West die, and have 3 left.",
        "One [shadow_army] Army die becomes [shadow_muster_army] Muster/Army.",
        "The Hunt tile drawn is [tile_2r] 2 with Reveal.",
        "[nation_gondor] Gondor (Pelargir lost): now At War.",
        r"\<\:die\_5:1> \*Ann\*",
    ]


def test_text_is_never_cut_in_the_middle_of_an_emoji():
    line = "Rolls <:die_5_hit:1234567890><:die_1_miss:1234567890>."
    cuts = {text.clip(line, most) for most in range(7, len(line))}
    assert cuts == {"Rolls…", "Rolls <:die_5_hit:1234567890>…"}


async def test_posts_and_controls_have_emoji_and_the_log_has_words(uploaded):
    club = uploaded
    await club.begin(position=at_war())
    panel = await club.bob.press(await club.bob.play(), "Recruit")
    entries = [entry for control in controls(panel) for entry in control.get("options", ())]
    nurn = next(entry for entry in entries if entry["label"].endswith("Sauron Regular in Nurn"))
    assert nurn["emoji"]["name"] == "nation_sauron"

    panel = await club.bob.pick(panel, "Sauron Regular in Nurn", "Nazgûl in Moria")
    await club.bob.press(panel, "Confirm")
    assert "[shadow_muster] Muster die" in short(words(club.post))
    log = words(await club.bob.type("log"))
    assert "a Muster die" in log and "<:" not in log


@pytest.mark.parametrize(
    ("label", "icon"),
    [("Pay with: Army★ (Gothmog die)", "gothmog_army_star"), ("Army (Gothmog die)", "gothmog_army")],
)
def test_a_special_die_that_pays_has_its_own_icon(label, icon):
    assert render.icon_for_label("shadow", label) == icon
