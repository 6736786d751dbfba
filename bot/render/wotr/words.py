"""The picture in words: the panel's headlines, and alt text."""

from collections.abc import Sequence

from bot.render.wotr import markers, teams
from bot.render.wotr.last_move import LastMove, MoveArrow
from bot.render.wotr.layout import MORDOR_TRACK
from rules.kernel.words import listed
from rules.wotr import state
from rules.wotr.characters import versions
from rules.wotr.components.board import NAME, OWNER
from rules.wotr.components.forces import describe
from rules.wotr.components.pieces import (
    CORRUPTION_TO_LOSE,
    CRACK_OF_DOOM,
    ENEMY,
    FACE_NAME,
    FREE,
    NATIONS,
    POINTS_TO_WIN,
    SIDE_NAME,
    SIDES,
    VERSIONS,
)
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.turn.dice import describe_special
from rules.wotr.view import BattleView, View

PHASES = {
    state.DRAW_PHASE: "Drawing cards",
    state.FELLOWSHIP_PHASE: "Fellowship phase",
    state.HUNT_PHASE: "Hunt allocation",
    state.ACTION_PHASE: "Actions",
    state.VICTORY_PHASE: "Victory check",
}
_ENDINGS = {
    "ring": "The Ring is destroyed.",
    "corruption": "The Ring-bearers are corrupted.",
    "military": "A military victory.",
}
_BATTLES = {state.FIELD: "Battle in", state.ASSAULT: "Assault on", state.SORTIE: "Sortie from"}


def status(view: View) -> str:
    if view.result:
        return "The Free Peoples win" if SIDE_OF[view.result.winners[0]] == FREE else "Shadow wins"
    if len(view.waiting) == 1:
        return f"{SEAT_NAME[view.waiting[0]]} to act"
    return "Both sides to act" if len(view.seats) == 2 else f"{len(view.waiting)} players to act"


def ending(view: View) -> str:
    return _ENDINGS.get(view.result.how, "") if view.result else ""


def battle_title(battle: BattleView) -> str:
    return f"{_BATTLES[battle.kind]} {NAME[battle.site]}"


def route(journey: MoveArrow) -> str:
    source, destination = NAME[journey.source], NAME[journey.destination]
    if source == destination:
        return f"Battle at {source}"
    return f"{source} {'attacks' if journey.is_attack else 'to'} {destination}"


def guide(view: View) -> str:
    """A Guide who has no Level of his own is given with the one that he has now (SMEA-5)."""
    one = VERSIONS[versions.among(markers.shown_versions(view), view.fellowship.guide)]
    return one.name if one.level or not view.guide_level else f"{one.name}, Level {view.guide_level}"


def score(view: View) -> str:
    parts = []
    for side in SIDES:
        player = view.players[side]
        dice = listed([FACE_NAME[face] for face in player.dice]) or "none"
        parts.append(
            f"{SIDE_NAME[side]}: {player.victory_points} of {POINTS_TO_WIN[side]} Victory points; "
            f"unused dice: {dice}; {player.hunting} in the Hunt Box."
        )
        parts += [f"Dwarven Rings: {player.dwarven_rings}."] * bool(player.dwarven_rings)
        if rings := [ring.title() for ring, holder in view.named_rings if holder == side]:
            parts.append(f"Elven Rings: {listed(rings)}.")
    if special := [describe_special(die) for die in view.special_dice if die.face]:
        parts.append(f"Special dice: {'; '.join(special)}.")
    return " ".join([*parts, _fellowship(view), *teams.in_words(view)])


def overview(view: View, story: LastMove) -> str:
    parts = [f"Map of Middle-earth, turn {view.turn}. {status(view)}.", ending(view), score(view)]
    if view.battle:
        parts.append(f"{battle_title(view.battle)}.")
    lists = {
        "Last move": [route(journey) for journey in story.journeys],
        "Besieged": sorted(NAME[region] for region in view.sieges),
        "Captured": sorted(NAME[region] for region in view.captured),
        "At War": [NATIONS[nation].name for nation in NATIONS if not view.politics[nation].steps],
    }
    parts += [f"{title}: {', '.join(entries)}." for title, entries in lists.items() if entries]
    return " ".join(filter(None, parts))


def close_up(view: View, places: Sequence[str]) -> str:
    title = "the Mordor Track" if places[0] == MORDOR_TRACK else NAME[places[0]]
    first = _place(view, places[0]) or "Nothing stands there."
    return " ".join(filter(None, [f"Close-up of {title}.", first, *(_place(view, id) for id in places[1:])]))


def _fellowship(view: View) -> str:
    ring = view.fellowship
    if ring.mordor_step is None:
        where = f"last seen in {NAME[ring.region]}, with Progress {ring.progress}"
    else:
        where = f"on step {ring.mordor_step} of {CRACK_OF_DOOM} of the Mordor Track"
    return (
        f"The Fellowship is {'Hidden' if ring.hidden else 'Revealed'}, {where}; "
        f"Corruption {ring.corruption} of {CORRUPTION_TO_LOSE}; Guide: {guide(view)}."
    )


def _place(view: View, place: str) -> str:
    facts = [
        describe(force) + (", under siege" if view.sieges.get(place) == side else "")
        for side in SIDES
        if (force := view.figures[side].get(place))
    ]
    facts += [
        f"version: {VERSIONS[id].name}"
        for id in markers.shown_versions(view)
        if any(versions.figure_of(id) in view.figures[side].get(place, ()) for side in SIDES)
    ]
    if place in view.captured:
        facts.append(f"captured by {SIDE_NAME[ENEMY[OWNER[place]]]}")
    sentences = [f"{NAME[place]}: {'; '.join(facts)}."] if facts else []
    if place == (view.fellowship.region if view.fellowship.mordor_step is None else MORDOR_TRACK):
        sentences.append(_fellowship(view))
    return " ".join(sentences)
