"""Exact odds from public facts, in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.kernel import Page, Step
from rules.wotr.battle import declaring
from rules.wotr.battle.rounds import BeginBattle
from rules.wotr.board import NAME, STRONGHOLDS
from rules.wotr.forces import ELITES, Force, only, units, without
from rules.wotr.journey import MoveFellowship
from rules.wotr.odds.battle import battle_odds
from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.pieces import ENEMY, GARRISON_LIMIT, Side
from rules.wotr.position import army, controller
from rules.wotr.state import ACTION_PHASE, ASSAULT, FIELD, Game


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is not certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def of_steps(game: Game, steps: Sequence[Step[Game]]) -> str:
    for step in steps:
        if isinstance(step, BeginBattle):
            return of_battle(game, step)
        if isinstance(step, MoveFellowship):
            return of_the_hunt(game)
    return ""


def of_battle(game: Game, start: BeginBattle) -> str:
    battle, defender = start.battle(), ENEMY[start.attacker]
    attackers = without(army(game, start.attacker, start.origin), start.rearguard)
    defenders = army(game, defender, start.site)
    odds = battle_odds(game, battle, attackers, defenders)
    text = (
        f"Odds: {percent(odds.win)} to win, losing {odds.attacker_losses:.1f} units "
        f"to their {odds.defender_losses:.1f} on average."
    )
    if start.kind == ASSAULT:
        return (
            f"{text} This assumes no cards, your Regulars lost first, and every Elite spent on another round."
        )
    if start.kind == FIELD and start.site in STRONGHOLDS and controller(game, start.site) == defender:
        assault = battle_odds(game, replace(battle, kind=ASSAULT), attackers, _garrison(defenders))
        text += f" If they withdraw inside, one later assault would win {percent(assault.win)}."
    return f"{text} This assumes no cards, Elites reduced first, and a fight to the end."


def _garrison(defenders: Force) -> Force:
    """SIEGE-3, sending Regulars back first."""
    elites = only(defenders, ELITES)
    weakest_first = (*without(units(defenders), elites), *elites)
    return without(defenders, weakest_first[:-GARRISON_LIMIT])


def of_the_hunt(game: Game) -> str:
    odds = hunt_odds(game)
    if game.fellowship.mordor_step is None:
        chances = f"{percent(odds.tile)} that the Hunt succeeds, {percent(odds.revealed)} to be revealed"
    else:
        chances = f"{percent(odds.revealed)} to be revealed, {percent(odds.stopped)} to be stopped"
    return (
        f"Odds: {chances}, and {odds.damage:.1f} damage on average. "
        "This counts the first tile only, before cards and Companions."
    )


def pages(game: Game, side: Side) -> list[Page]:
    """The Fellowship's next move, and each attack that the side could make with all its strength."""
    found = []
    if game.phase == ACTION_PHASE:
        found.append(Page("fellowship", "The Fellowship's next move", of_the_hunt(game)))
    attack = declaring.Attack(side=side)
    for origin in () if game.battle else declaring.origins(game, attack):
        party = declaring.fullest_attack(game, attack, origin)
        for site in declaring.targets(game, attack, origin):
            start = declaring.declaration(game, attack, origin, site, party)
            title = (
                f"{NAME[origin]} attacks {NAME[site]}"
                if origin != site
                else f"{start.kind.title()} at {NAME[site]}"
            )
            found.append(Page(f"{origin}:{site}", title, of_battle(game, start)))
    return found
