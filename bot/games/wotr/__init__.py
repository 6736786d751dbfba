"""War of the Ring."""

from typing import Any

from bot.games.entry import Entry, GameRequest, Setting, Terms
from bot.games.wotr import expansions, handicaps, names, teams
from bot.games.wotr.command_options import ways_to_buy
from bot.games.wotr.panel import WotrPanelShortcuts
from bot.games.wotr.shortcuts import CARD_TOPICS, SHORTCUTS
from bot.play.moves import PlayerContext
from bot.play.names import Names
from rules import Seeded
from rules.kernel import Menu, Page
from rules.wotr import reference
from rules.wotr.components.board import settlements
from rules.wotr.components.forces import ELITE, FIGURES, LEADER, REGULAR, figure
from rules.wotr.components.pieces import NATIONS_OF, SIDES
from rules.wotr.components.seats import SEATINGS
from rules.wotr.game import GAME
from rules.wotr.rulebook import RULES
from rules.wotr.turn.phases import actions_of

_LONGEST_POSITION = 6000

_SETTINGS = (
    teams.SETTING,
    *expansions.SETTINGS,
    *handicaps.SETTINGS,
    Setting(
        "ask_rerolls",
        "Ask before each Leader re-roll, rather than always re-rolling misses",
        bool,
        label="Ask before re-rolls",
    ),
    Setting("position", "Start from a position line, for practice", span=(1, _LONGEST_POSITION)),
)


def _terms(request: GameRequest) -> Terms:
    handicap, position = handicaps.read(request), request.settings.get("position")
    added, told = expansions.read(request)
    options: dict[str, Any] = {**added, **handicap.options}
    public = [*told, *handicap.public]
    if position:
        options["position"] = position
        public.append("The game starts from a position set by the host, who may know both hands.")
    if request.settings.get("ask_rerolls"):
        options["ask_rerolls"] = True
        public.append("Players are asked before each Leader re-roll.")
    if (players := teams.count_players(request)) > len(SIDES):
        teams.check(request, is_bid=handicap.auction is not None)
        seats = tuple(seat for team in SEATINGS[players].values() for seat in team)
        return Terms(seats, options | {"players": players}, tuple(public), teams=SEATINGS[players])
    return Terms(SIDES, options, tuple(public), bool(position), handicap.auction)


def _page(topic: str, view: Any) -> Page:
    kind, _, id = topic.partition("/")
    if kind == "card":
        return reference.card_page(id)
    if kind == "character":
        return reference.character_page(id, view)
    if kind == "die":
        return reference.die_page(id, view)
    if kind == "figure":
        return reference.figure_page(id, view)
    if view is None:
        page = _page(topic, GAME.view(GAME.start({}, Seeded(b"any opening")).state, None))
        return page._replace(title=f"{page.title}, at the start of a game")
    return reference.nation_page(id, view) if kind == "nation" else reference.region_page(view, id)


def _why_candidates(context: PlayerContext, menu: Menu) -> Names:
    side, topic = context.view.side, menu.topic
    if topic == "action":
        known = {"pass": ["Pass"], "ring": ["Use an Elven Ring"], "dwarven-ring": ["Use a Dwarven Ring"]}
        for action in actions_of(context.state, side):
            ways = ways_to_buy(context, action.id)
            known.setdefault(next((id for id in ways if menu.option((id,))), ways[0]), [action.label])
        return known
    if topic == "recruit":
        return {
            f"{id}:{region}": [f"{FIGURES[id].name} in {names.REGIONS[region][0]}"]
            for nation in NATIONS_OF[side]
            for id in (figure(nation, kind) for kind in (REGULAR, ELITE, LEADER))
            for region in settlements(nation)
        }
    if topic in CARD_TOPICS:
        return {id: names.CARDS[id] for id in context.view.hand}
    if topic == "fellowship-phase":
        guides = {
            f"guide:{id}": [f"Make {names.CHARACTERS[id][0]} the Guide"]
            for id in context.view.fellowship.companions
        }
        return {"declare": ["Declare"], "enter-mordor": ["Enter Mordor"], **guides}
    if topic == "diplomacy":
        return {id: names.NATIONS[id] for id in NATIONS_OF[side]}
    return names.REGIONS if any(option.id in names.REGIONS for option in menu.options) else {}


ENTRY = Entry(
    terms=_terms,
    settings=_SETTINGS,
    shortcuts=SHORTCUTS,
    panel=WotrPanelShortcuts(),
    places=names.REGIONS,
    topics=names.TOPICS,
    page=_page,
    rulebook=RULES,
    left_out=expansions.left_out,
    help_pages=expansions.HELP_PAGES,
    notation=GAME.to_position,
    why_candidates=_why_candidates,
)
