"""The opening position, and the options of a game (section 2, OPT-1, OPT-4, OPT-5)."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.kernel import Refused
from rules.kernel.options import choice, flag, known, number
from rules.wotr import hooks, wpn
from rules.wotr.components import rulesets
from rules.wotr.components.board import REGIONS
from rules.wotr.components.forces import ELITE, LEADER, REGULAR, figure, force, reinforcements
from rules.wotr.components.pieces import ELVEN_RINGS, FREE, NATIONS, SIDES, STARTING_DICE
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.components.seats import SEATINGS
from rules.wotr.state import Fellowship, Hand, Hunt, LeagueMilestones, PoliticalStanding, State, Team
from rules.wotr.teams import other_player
from rules.wotr.turn.dwarven_rings import MOST_RINGS
from rules.wotr.turn.phases import TOKENS, ChooseOddToken, DrawPhase

MOST_TOKENS = 20
_OPTIONS = ("ask_rerolls", "dwarven_rings", "players", "position", "tokens", "tokens_for", *rulesets.OPTIONS)


def set_up(options: Mapping[str, Any]) -> State:
    known(options, _OPTIONS)
    tokens, side = options.get("tokens", 0), choice(options, "tokens_for", SIDES, FREE)
    if tokens != "unlimited" and not (type(tokens) is int and 0 <= tokens <= MOST_TOKENS):
        raise Refused(f"The option 'tokens' must be a number from 0 to {MOST_TOKENS}, or 'unlimited'.")
    rings = number(options, "dwarven_rings", range(MOST_RINGS + 1), 0)
    if rings and tokens:
        raise Refused("A game has one kind of handicap: Action Tokens or Dwarven Rings (DWARF-8).")

    players = number(options, "players", range(2, 5), 2)
    ruleset = _ruleset(options)
    if options.get("position") is None:
        state = _opening(ruleset)
        seat_players(state, players)
    elif players == 2:
        state = wpn.read(options["position"])
    else:
        raise Refused("WPN has no notation for seats, so only two can play from a position (TEAM-31).")
    for id in ruleset:
        if id not in state.ruleset:
            raise Refused(f"That position is from a game without {rulesets.OPTIONS[id].title}.")
    if state.result:
        raise Refused("That position is a finished game (end=), so there is nothing to play.")
    for team in state.teams.values():
        team.asks_before_reroll = flag(options, "ask_rerolls")
    state.milestones = LeagueMilestones(tokens=None if tokens == "unlimited" else tokens, dwarven_rings=rings)
    state.teams[side].dwarven_rings = rings or state.teams[side].dwarven_rings
    if tokens == "unlimited":
        state.teams[side].endless_tokens = True
    else:
        state.teams[side].tokens = tuple(sorted(state.teams[side].tokens + TOKENS * (tokens // 2)))
        if tokens % 2:
            state.stack.append(ChooseOddToken(side))
    return state


def seat_players(state: State, players: int) -> None:
    """Share the sides among this many players, with empty hands."""
    state.hands = {seat: Hand() for seats in SEATINGS[players].values() for seat in seats}
    for side, team in state.teams.items():
        team.seats = SEATINGS[players][side]
        team.next_seat = other_player(state, side)


def _ruleset(options: Mapping[str, Any]) -> Ruleset:
    ruleset = tuple(id for id in rulesets.OPTIONS if flag(options, id))
    for id in ruleset:
        if (needs := rulesets.OPTIONS[id].needs) and needs not in ruleset:
            raise Refused(f"{rulesets.OPTIONS[id].title} needs {rulesets.OPTIONS[needs].title} (LOME-1).")
    return ruleset


def _opening(ruleset: Ruleset) -> State:
    figures: dict[str, dict[str, tuple[str, ...]]] = {side: {} for side in SIDES}
    for region in REGIONS.values():
        if start := region.setup:
            counts = ((REGULAR, start.regular), (ELITE, start.elite), (LEADER, start.leader))
            army = force(figure(start.nation, kind) for kind, count in counts for _ in range(count))
            figures[NATIONS[start.nation].side][region.id] = army
    placed = Counter(id for side in figures.values() for army in side.values() for id in army)
    return State(
        stack=[
            DrawPhase(),
            *reversed([step for one in hooks.expansions(ruleset) for step in one.before_first_draw]),
        ],
        ruleset=ruleset,
        named_rings=tuple((ring, FREE) for ring in rulesets.rings(ruleset)),
        cause="Set-up",
        teams={
            side: Team(
                seats=(side,),
                next_seat=side,
                pool=STARTING_DICE[side],
                rings=ELVEN_RINGS * (side == FREE),
                deck=rulesets.deck(ruleset, side),
            )
            for side in SIDES
        },
        hands=dict.fromkeys(SIDES, Hand()),
        figures=figures,
        reinforcements=reinforcements(placed),
        politics={
            id: PoliticalStanding(nation.steps_from_war, nation.active) for id, nation in NATIONS.items()
        },
        fellowship=Fellowship(),
        hunt=Hunt(pool=rulesets.hunt_pool(ruleset)),
    )
