"""War of the Ring."""

from typing import Any

from bot.games.entry import Entry, GameRequest, Setting, Terms
from bot.games.wotr import names
from bot.games.wotr.command_options import ways_to_buy
from bot.games.wotr.panel import WotrPanel
from bot.games.wotr.shortcuts import CARD_TOPICS, SHORTCUTS
from bot.play.moves import PlayerContext
from bot.play.names import Names
from bot.store.records import Auction
from rules import Refused, Seeded
from rules.kernel import Menu, Page
from rules.wotr import reference
from rules.wotr.components.board import settlements
from rules.wotr.components.forces import ELITE, FIGURES, LEADER, REGULAR, figure
from rules.wotr.components.pieces import FREE, NATIONS_OF, SHADOW, SIDE_NAME, SIDES
from rules.wotr.game import GAME
from rules.wotr.rulebook import RULES
from rules.wotr.turn.phases import actions_of

_TOKENS: tuple[int | str, ...] = (*range(11), "unlimited")
_LONGEST_POSITION = 6000

_SETTINGS = (
    Setting("bid", "Settle sides by bidding Action Tokens", bool, label="Bid for sides"),
    Setting(
        "tokens",
        "A handicap of Action Tokens",
        choices={str(n): str(n) for n in _TOKENS if n},
        label="Action Tokens",
        usual="None",
    ),
    Setting(
        "tokens_for",
        "Who gets the handicap. The Free Peoples, unless you say",
        choices=SIDE_NAME,
        label="Handicap for",
        usual=SIDE_NAME[FREE],
    ),
    Setting(
        "ask_rerolls",
        "Ask before each Leader re-roll, rather than always re-rolling misses",
        bool,
        label="Ask before re-rolls",
    ),
    Setting("position", "Start from a position line, for practice", span=(1, _LONGEST_POSITION)),
)


def _terms(request: GameRequest) -> Terms:
    bid, tokens, tokens_for, ask_rerolls, position = (request.settings.get(s.name) for s in _SETTINGS)
    if bid and (tokens or tokens_for):
        raise Refused("The bidding settles the Action Tokens. Use “bid” or “tokens”, not both.")
    if tokens_for and not tokens:
        raise Refused("Say how many Action Tokens, with “tokens”.")
    if position and (bid or tokens):
        raise Refused("A position says which Action Tokens each side has, so it takes no “bid” or “tokens”.")
    options: dict[str, Any] = {}
    public = []
    if position:
        options["position"] = position
        public.append("The game starts from a position set by the host, who may know both hands.")
    if tokens:
        side = tokens_for or FREE
        options |= {"tokens": int(tokens) if tokens.isdecimal() else tokens, "tokens_for": side}
        public.append(f"Action Tokens for {SIDE_NAME[side]}: {tokens}.")
    if ask_rerolls:
        options["ask_rerolls"] = True
        public.append("Players are asked before each Leader re-roll.")
    auction = Auction(
        seat=request.side or SHADOW,
        currency="Action Tokens",
        amounts=_TOKENS,
        amount_option="tokens",
        receiver_option="tokens_for",
    )
    return Terms(SIDES, options, tuple(public), bool(position), auction if bid else None)


def _page(topic: str, view: Any) -> Page:
    kind, _, id = topic.partition("/")
    if kind == "card":
        return reference.card_page(id)
    if kind == "character":
        return reference.character_page(id, view)
    if kind == "figure":
        return reference.figure_page(id, view)
    if view is None:
        page = _page(topic, GAME.view(GAME.start({}, Seeded(b"any opening")).state, None))
        return page._replace(title=f"{page.title}, at the start of a game")
    return reference.nation_page(id, view) if kind == "nation" else reference.region_page(view, id)


def _why_candidates(context: PlayerContext, menu: Menu) -> Names:
    side, topic = context.view.seat, menu.topic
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
    panel=WotrPanel(),
    places=names.REGIONS,
    topics={
        f"{kind}/{id}": (f"{known[0]} ({kind})", *known)
        for kind, named in (
            ("character", names.CHARACTERS),
            ("region", names.REGIONS),
            ("card", names.CARDS),
            ("nation", names.NATIONS),
            ("figure", names.FIGURE_KINDS),
        )
        for id, known in named.items()
    },
    page=_page,
    rulebook=RULES,
    notation=GAME.to_position,
    why_candidates=_why_candidates,
)
