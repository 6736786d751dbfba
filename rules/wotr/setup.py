"""The opening position, and the options of a game (section 2, OPT-1, OPT-4, OPT-5)."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.kernel import Refused
from rules.kernel.options import choice, flag, known, number
from rules.wotr import wpn
from rules.wotr.components.board import REGIONS
from rules.wotr.components.card_catalog import all_cards
from rules.wotr.components.forces import ELITE, LEADER, REGULAR, figure, force, reinforcements
from rules.wotr.components.pieces import ELVEN_RINGS, FREE, NATIONS, SIDES, STARTING_DICE
from rules.wotr.components.seats import SEATINGS
from rules.wotr.state import Fellowship, Hand, Hunt, LeagueMilestones, PoliticalStanding, State, Team
from rules.wotr.teams import other_player
from rules.wotr.turn.dwarven_rings import MOST_RINGS
from rules.wotr.turn.phases import TOKENS, ChooseOddToken, DrawPhase

MOST_TOKENS = 20
_OPTIONS = ("ask_rerolls", "dwarven_rings", "players", "position", "tokens", "tokens_for")


def set_up(options: Mapping[str, Any]) -> State:
    known(options, _OPTIONS)
    tokens, side = options.get("tokens", 0), choice(options, "tokens_for", SIDES, FREE)
    if tokens != "unlimited" and not (type(tokens) is int and 0 <= tokens <= MOST_TOKENS):
        raise Refused(f"The option 'tokens' must be a number from 0 to {MOST_TOKENS}, or 'unlimited'.")
    rings = number(options, "dwarven_rings", range(MOST_RINGS + 1), 0)
    if rings and tokens:
        raise Refused("A game has one kind of handicap: Action Tokens or Dwarven Rings (DWARF-8).")

    players = number(options, "players", range(2, 5), 2)
    if options.get("position") is None:
        state = _opening()
        seat_players(state, players)
    elif players == 2:
        state = wpn.read(options["position"])
    else:
        raise Refused("WPN has no notation for seats, so only two can play from a position (TEAM-31).")
    if state.result:
        raise Refused("That position is a finished game (end=), so there is nothing to play.")
    for team in state.teams.values():
        team.asks_before_reroll = flag(options, "ask_rerolls")
    state.milestones = LeagueMilestones(tokens=None if tokens == "unlimited" else tokens, dwarven_rings=rings)
    state.teams[side].dwarven_rings = rings or state.teams[side].dwarven_rings
    if tokens == "unlimited":
        state.teams[side].endless_tokens = True
    else:
        state.teams[side].tokens = tuple(sorted(TOKENS * (tokens // 2)))
        if tokens % 2:
            state.stack.append(ChooseOddToken(side))
    return state


def seat_players(state: State, players: int) -> None:
    """Share the sides among this many players, with empty hands."""
    state.hands = {seat: Hand() for seats in SEATINGS[players].values() for seat in seats}
    for side, team in state.teams.items():
        team.seats = SEATINGS[players][side]
        team.next_seat = other_player(state, side)


def _opening() -> State:
    figures: dict[str, dict[str, tuple[str, ...]]] = {side: {} for side in SIDES}
    for region in REGIONS.values():
        if start := region.setup:
            counts = ((REGULAR, start.regular), (ELITE, start.elite), (LEADER, start.leader))
            army = force(figure(start.nation, kind) for kind, count in counts for _ in range(count))
            figures[NATIONS[start.nation].side][region.id] = army
    placed = Counter(id for side in figures.values() for army in side.values() for id in army)
    return State(
        stack=[DrawPhase()],
        cause="Set-up",
        teams={
            side: Team(
                seats=(side,),
                next_seat=side,
                pool=STARTING_DICE[side],
                rings=ELVEN_RINGS * (side == FREE),
                deck=all_cards(side),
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
        hunt=Hunt(),
    )
