"""The public facts from which the win model forecasts a game.

More of each is better for the Free Peoples, but for those in CONTEXT, which only change what the rest mean.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from rules.wotr.components.board import OWNER, REGIONS, STRONGHOLDS, WORTH, distances
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK
from rules.wotr.components.forces import ELITES, NATION_OF, NAZGUL, REGULARS
from rules.wotr.components.pieces import (
    CHARACTERS,
    FREE,
    GANDALF_WHITE,
    NATIONS_OF,
    POINTS_TO_WIN,
    SARUMAN,
    SHADOW,
    STRIDER,
    TILES,
    WITCH_KING,
    Side,
)
from rules.wotr.computer.campaign import DICE_FOR_A_MOVE, PRIZES
from rules.wotr.computer.forecast import SIEGE, ArmyStrength, forecast, power, terrain
from rules.wotr.computer.quest import RingQuestEvaluator
from rules.wotr.computer.race import Race, shadow_dice_a_turn, shadow_dice_left
from rules.wotr.computer.win_raid_features import raid_features
from rules.wotr.position import army, besieged, controller, has_entered, victory_points
from rules.wotr.ring import hunt
from rules.wotr.state import ACTION_PHASE, State
from rules.wotr.turn.action import AS_CHARACTER
from rules.wotr.turn.dice import pool

CONTEXT = frozenset(("acting", "in_mordor", "gollum_guides"))

_WASTE = 1.6
"""The dice that Shadow really spends for each die that its cheapest conquests should cost."""
_FURTHEST_THREAT, _OUT_OF_REACH = 6, 30
_USUAL_EYES = 2.3
_HARMFUL = (
    *("orc-patrol", "isildurs-bane", "foul-thing-from-the-deep", "candles-of-corpses", "morgul-wound"),
    *("lure-of-the-ring", "the-breaking-of-the-fellowship"),
)
_DELAYING = ("cruel-weather", "nazgul-search", "the-nazgul-strike")
_HELPFUL = ("athelas", "bilbos-song", "there-is-another-way", "mithril-coat-and-sting")


class _Target(NamedTuple):
    """A City or Stronghold that Shadow has still to take."""

    dice_a_point: float
    """For the Army that is best placed, with the price of failing."""
    worth: int
    threat: float
    """The best chance of any one Army, less the further off it is."""
    assault: float
    """The chance of its besiegers."""
    pressure: float
    """From 0 to 1: how far all the Armies about outweigh its defence."""
    defence: float


def features(state: State) -> dict[str, float]:
    quest, war = RingQuestEvaluator(state), _war(state)
    found = war | _quest(quest) | _race(quest, war["shadow_needs"]) | _dice(state) | _forces(state)
    return found | _cards(quest) | raid_features(state)


def _war(state: State) -> dict[str, float]:
    hosts = {
        region: host for region, figures in state.figures[SHADOW].items() if (host := power(figures)).hits > 1
    }
    held = [prize for prize in PRIZES if OWNER[prize] == controller(state, prize) == FREE]
    targets = sorted(_target(state, prize, hosts) for prize in held)
    wanted = POINTS_TO_WIN[SHADOW] - victory_points(state, SHADOW)
    steps_to_war = _steps_to_war(state, SHADOW)
    musters = steps_to_war + sum(not has_entered(state, minion) for minion in (SARUMAN, WITCH_KING))
    cheapest, with_spare = _first_worth(targets, wanted), _first_worth(targets, wanted + 2)
    needs = _WASTE * _dice_for(cheapest) + musters * (wanted > 0)
    walls = sorted(min(8, target.defence) for target in targets if target.worth > 1)
    front = [
        host.hits * 0.75 ** min(map(distances(at).__getitem__, held), default=0) for at, host in hosts.items()
    ]
    return {
        "points_wanted": wanted,
        "wanted_beyond_threats": wanted - sum(target.worth * target.threat for target in targets),
        "wanted_beyond_assaults": wanted - sum(target.worth * target.assault for target in targets),
        "wanted_beyond_pressure": wanted - sum(target.worth * target.pressure for target in targets),
        "shadow_needs": needs,
        "shadow_needs_later": log(4 + max(0, needs - shadow_dice_left(state))),
        "dice_for_spare_points": _dice_for(with_spare),
        "dearest_target": max((target.dice_a_point for target in cheapest), default=0),
        "sieges": -sum(WORTH[prize] for prize in held if besieged(state, prize) == FREE),
        "garrisons": sum(min(8, target.defence) for target in targets),
        "weakest_walls": sum(walls[: max(0, wanted + 1) // 2]),
        "shadow_front": -sum(front),
        "shadow_steps_to_war": steps_to_war,
        "free_steps_to_war": -_steps_to_war(state, FREE),
    }


def _target(state: State, prize: str, hosts: Mapping[str, ArmyStrength]) -> _Target:
    defence, apart, nation = power(army(state, FREE, prize)), distances(prize), REGIONS[prize].nation
    is_walled, worth = prize in STRONGHOLDS, WORTH[prize]
    assert nation
    spare = 2 * state.reinforcements[f"{nation}-elite"] + state.reinforcements[f"{nation}-regular"] / 2
    room = 0 if besieged(state, prize) else min(4, spare)
    dice, threat, assault, about = float(_OUT_OF_REACH), 0.0, 0.0, 0.0
    for region, host in hosts.items():
        if (moves := apart[region]) <= _FURTHEST_THREAT:
            # The defenders can muster while the Army comes.
            mustered = min(room, max(0, 0.7 * (moves + 0.5 - 1.5 * state.politics[nation].steps)))
            chance, fighting = _battle(prize, host, defence, round(mustered))
            dice = min(dice, DICE_FOR_A_MOVE * moves + fighting)
            threat, about = max(threat, chance * 0.8**moves), about + host.hits * 0.7**moves
            assault = assault if moves else chance
    hits = (defence.garrison() if is_walled else defence).hits
    pressure = 1 / (1 + exp((2 + (1.1 + 0.5 * is_walled) * hits - about) / 3))
    return _Target(dice / worth, worth, threat, assault, pressure, hits)


@lru_cache(maxsize=4096)
def _battle(prize: str, host: ArmyStrength, defence: ArmyStrength, mustered: int) -> tuple[float, float]:
    """The Army's chance, if the Nazgûl fly in to lead it, and its cost in dice with the price of failing."""
    is_walled, met = prize in STRONGHOLDS, defence._replace(elites=defence.elites + mustered / 2)
    met, ground = (met.garrison(), SIEGE) if is_walled else (met, terrain(prize))
    led = ArmyStrength(host.regulars, host.elites, max(3, min(5, host.leadership)))
    chance = forecast(led, met, ground).chance
    return chance, 0.3 + is_walled * (1 + 0.25 * met.hits) + 3.5 * WORTH[prize] * (1 - chance)


def _first_worth(targets: Iterable[_Target], points: int) -> list[_Target]:
    chosen = []
    for target in targets:
        if points > 0:
            chosen.append(target)
            points -= target.worth
    return chosen


def _dice_for(targets: Iterable[_Target]) -> float:
    return sum(target.dice_a_point * target.worth for target in targets)


def _steps_to_war(state: State, side: Side) -> int:
    return sum(state.politics[nation].steps for nation in NATIONS_OF[side])


def _quest(quest: RingQuestEvaluator) -> dict[str, float]:
    state, party, is_outside = quest.state, quest.party, quest.to_the_gate > 0
    tiles = [TILES[id] for id in state.hunt.pool + state.hunt.for_mordor]
    return {
        "in_mordor": quest.in_mordor,
        "gollum_guides": not party.companions,
        "to_the_gate": -quest.to_the_gate,
        "at_the_gate": not is_outside,
        "to_climb": -quest.to_climb,
        "hidden": party.hidden,
        "corruption": -party.corruption,
        "companions": len(party.companions),
        "companion_levels": sum(CHARACTERS[id].level for id in party.companions),
        "strider_guides": party.guide == STRIDER and not quest.in_mordor,
        "survival": quest.chance_in_mordor(party.corruption + 0.9 * quest.to_the_gate),
        "rerolls": -hunt.rerolls(state) * is_outside,
        "stronghold_ahead": -(is_outside and quest.passes_a_stronghold(len(REGIONS))),
        "free_tiles": sum(tile.special == FREE for tile in tiles) * quest.to_climb,
        "shadow_tiles": -sum(tile.special == SHADOW for tile in tiles) * quest.to_climb,
        "eye_tiles": -sum(tile.is_eye for tile in tiles) / max(1, len(tiles)),
        "revealing_tiles": -sum(tile.reveals for tile in tiles) / max(1, len(tiles)),
        "has_not_idled": quest.in_mordor and party.moved_or_hid and state.phase == ACTION_PHASE,
    }


def _race(quest: RingQuestEvaluator, shadow_needs: float) -> dict[str, float]:
    state = quest.state
    race = Race(quest, shadow_needs).roughly()
    shadow_turns = max(0, shadow_needs - shadow_dice_left(state)) / shadow_dice_a_turn(state)
    return {
        "race": log((race + 0.01) / (1.01 - race)),
        "turns_in_hand": shadow_turns
        - quest.turns_needed
        + 2 * _moving_dice(state) / max(1, pool(state, FREE)),
    }


def _moving_dice(state: State) -> float:
    free = state.teams[FREE]
    return sum(face in AS_CHARACTER for face in free.dice) if state.phase == ACTION_PHASE else free.pool / 2


def _dice(state: State) -> dict[str, float]:
    free, shadow, is_acting = state.teams[FREE], state.teams[SHADOW], state.phase == ACTION_PHASE
    return {
        "acting": is_acting,
        "free_pool": pool(state, FREE),
        "shadow_pool": -pool(state, SHADOW),
        "free_dice": len(free.dice) if is_acting else free.pool,
        "moving_dice": _moving_dice(state),
        "shadow_dice": -shadow_dice_left(state),
        "shadow_fighting_dice": -sum(face not in ("muster", "event") for face in shadow.dice) * is_acting,
        "shadow_hunting": -(shadow.hunting if is_acting else _USUAL_EYES),
        "free_hunting": -free.hunting * is_acting,
        "free_rings": free.rings,
        "may_use_ring": free.rings > 0 and not free.ring_used,
        "shadow_rings": -shadow.rings,
        "gandalf_the_white": has_entered(state, GANDALF_WHITE),
        "saruman": -has_entered(state, SARUMAN),
        "witch_king": -has_entered(state, WITCH_KING),
    }


def _forces(state: State) -> dict[str, float]:
    found: dict[str, float] = {"nazgul": -sum(each.count(NAZGUL) for each in state.figures[SHADOW].values())}
    for side, sign in ((FREE, 1), (SHADOW, -1)):
        armies = list(map(power, state.figures[side].values()))
        found |= {
            f"{side}_hits": sign * sum(each.hits for each in armies),
            f"{side}_elites": sign * sum(each.elites for each in armies),
            f"{side}_leadership": sign * sum(each.leadership for each in armies),
            f"{side}_large_armies": sign * sum(max(0, each.hits - 4) for each in armies),
        }
    # Shadow's dead return to its reinforcements, so only the Free Peoples can run out.
    waiting = sum(
        count * (1 + (id in ELITES))
        for id, count in state.reinforcements.items()
        if (id in REGULARS or id in ELITES) and NATION_OF[id] in NATIONS_OF[FREE]
    )
    return found | {"free_hits_with_reinforcements": found["free_hits"] + waiting}


def _cards(quest: RingQuestEvaluator) -> dict[str, float]:
    """Anyone can count the backs of the cards in a hand, and see which have been played."""
    state, way = quest.state, quest.to_climb + quest.to_the_gate
    free, shadow = state.teams[FREE], state.teams[SHADOW]
    found: dict[str, float] = {
        "harm_to_come": -sum(id not in shadow.played for id in _HARMFUL)
        * min(1, 0.3 + quest.to_the_gate / 4),
        "delays_to_come": -sum(id not in shadow.played for id in _DELAYING) * (not quest.in_mordor),
        "help_to_come": sum(id not in free.played for id in _HELPFUL) * way,
    }
    for side, sign in ((FREE, 1), (SHADOW, -1)):
        held = [CARDS[id].deck for seat in state.teams[side].seats for id in state.hands[seat].cards]
        found |= {
            f"{side}_character_cards": sign * held.count(CHARACTER_DECK),
            f"{side}_strategy_cards": sign * (len(held) - held.count(CHARACTER_DECK)),
            f"{side}_cards_on_table": sign * len(state.teams[side].table),
        }
    return found
