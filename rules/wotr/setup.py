"""The opening position, and the options of a game (section 2, OPT-1, OPT-4)."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.kernel import Refused
from rules.kernel.options import choice, flag, known
from rules.wotr import wpn
from rules.wotr.board import REGIONS
from rules.wotr.catalog import all_cards
from rules.wotr.forces import ELITE, LEADER, REGULAR, figure, force, reinforcements
from rules.wotr.pieces import ELVEN_RINGS, FREE, NATIONS, SIDES, STARTING_DICE
from rules.wotr.state import Fellowship, Game, Hunt, Milestones, Player, Standing
from rules.wotr.turn import TOKENS, ChooseOddToken, DrawPhase

MOST_TOKENS = 20
_OPTIONS = ("ask_rerolls", "position", "tokens", "tokens_for")


def set_up(options: Mapping[str, Any]) -> Game:
    known(options, _OPTIONS)
    tokens, side = options.get("tokens", 0), choice(options, "tokens_for", SIDES, FREE)
    if tokens != "unlimited" and not (type(tokens) is int and 0 <= tokens <= MOST_TOKENS):
        raise Refused(f"The option 'tokens' must be a number from 0 to {MOST_TOKENS}, or 'unlimited'.")

    game = _opening() if options.get("position") is None else wpn.read(options["position"])
    if game.result:
        raise Refused("That position is a finished game (end=), so there is nothing to play.")
    for player in game.players.values():
        player.asks_before_reroll = flag(options, "ask_rerolls")
    game.milestones = Milestones(tokens=None if tokens == "unlimited" else tokens)
    if tokens == "unlimited":
        game.players[side].endless_tokens = True
    else:
        game.players[side].tokens = tuple(sorted(TOKENS * (tokens // 2)))
        if tokens % 2:
            game.stack.append(ChooseOddToken(side))
    return game


def _opening() -> Game:
    figures: dict[str, dict[str, tuple[str, ...]]] = {side: {} for side in SIDES}
    for region in REGIONS.values():
        if start := region.setup:
            counts = ((REGULAR, start.regular), (ELITE, start.elite), (LEADER, start.leader))
            army = force(figure(start.nation, kind) for kind, count in counts for _ in range(count))
            figures[NATIONS[start.nation].side][region.id] = army
    placed = Counter(id for side in figures.values() for army in side.values() for id in army)
    return Game(
        stack=[DrawPhase()],
        cause="Set-up",
        players={
            side: Player(pool=STARTING_DICE[side], rings=ELVEN_RINGS * (side == FREE), deck=all_cards(side))
            for side in SIDES
        },
        figures=figures,
        reinforcements=reinforcements(placed),
        politics={id: Standing(nation.steps_from_war, nation.active) for id, nation in NATIONS.items()},
        fellowship=Fellowship(),
        hunt=Hunt(),
    )
