"""Who is fighting, with how many dice, and needing what (BAT-5, BAT-7, BAT-9)."""

from typing import Any

from msgspec.structs import replace

from rules.kernel import RulesError
from rules.wotr.armies.casualties import TakeHits
from rules.wotr.armies.marching import elite_leaders
from rules.wotr.characters import abilities, versions
from rules.wotr.components.board import CITY, FORTIFICATION, REGIONS
from rules.wotr.components.forces import LEADERS, NAMED_FIGURES, NAZGUL, Force, has_units, only, units
from rules.wotr.components.pieces import (
    CHARACTERS,
    COMPANIONS,
    ENEMY,
    FREE,
    GANDALF_WHITE,
    MINIONS,
    MOST_DICE,
    SHADOW,
    WITCH_KING,
    Side,
)
from rules.wotr.position import figures_at, in_battle
from rules.wotr.state import ASSAULT, FIELD, Battle, State

ENEMY_BONUS = {"advantageous-position": (-1, 0), "deadly-strife": (2, 2), "desperate-battle": (1, 1)}
"""The Combat effects that change the enemy's dice: what each adds to the Combat roll, and to the re-roll."""


def battle_of(state: State) -> Battle:
    if state.battle is None:
        raise RulesError("No battle is being fought.")
    return state.battle


def adjust(state: State, side: Side, **changes: Any) -> None:
    battle = battle_of(state)
    setattr(battle, side, replace(battle.fighter(side), **changes))


def in_order(battle: Battle) -> tuple[Side, Side]:
    """The attacker, then the defender."""
    return battle.attacker, ENEMY[battle.attacker]


def ground(battle: Battle, side: Side) -> str:
    return battle.origin if side == battle.attacker else battle.site


def fighters(state: State, side: Side) -> Force:
    return in_battle(state, battle_of(state), side)


def is_over(state: State) -> bool:
    """A battle is over once the defender has retreated or withdrawn, or an Army has no units (BAT-12).

    The attacker can also end it by ceasing, which is not tested here.
    """
    return battle_of(state).gave_ground or not all(
        has_units(fighters(state, side)) for side in (FREE, SHADOW)
    )


def take_hits(state: State, side: Side, hits: int) -> TakeHits:
    battle = battle_of(state)
    spared = battle.rearguard if side == battle.attacker else ()
    return TakeHits(side, ground(battle, side), hits, spared, leaders_fall=True)


def is_hit(die: int, bonus: int, target: int) -> bool:
    """A die hits if it reaches the target with its bonus. A 1 always misses and a 6 always hits (BAT-9)."""
    return die == 6 or (die > 1 and die + bonus >= target)


def target(battle: Battle, side: Side) -> int:
    """The number that the side needs for a hit, which is normally 5.

    The attacker needs 6 throughout an assault (SIEGE-6), and in the first round against a City or
    Fortification (FORT-1).
    """
    if side != battle.attacker:
        return 5
    walls = (
        battle.kind == FIELD and battle.round <= 1 and REGIONS[battle.site].feature in (CITY, FORTIFICATION)
    )
    return 6 if walls or battle.kind == ASSAULT else 5


def strength(state: State, battle: Battle, side: Side, army: Force) -> int:
    """Combat Strength is the number of units, plus 1 for each Captain of the West (BAT-5, CHAR-1).

    Other abilities can add to it.
    """
    total = len(units(army))
    for id in only(army, NAMED_FIGURES):
        if id != battle.fighter(side).silenced:
            adds = abilities.of(state, id).strength
            total += versions.character(state, id).captain_of_the_west + (adds(battle.site) if adds else 0)
    return total


def combat_dice(state: State, battle: Battle, side: Side, army: Force) -> int:
    """The dice of the Combat roll: Combat Strength up to five, less any that a card takes away (BAT-7).

    At least one die is left. A card that sets its own limit on the dice applies last.
    """
    fighter = battle.fighter(side)
    fewer = fighter.fewer_dice
    if battle.terms.garrison_helps and side != battle.attacker:
        fewer += len(units(figures_at(state, battle.attacker, battle.site)))
    return min(fighter.dice_cap, max(1, min(MOST_DICE, strength(state, battle, side, army)) - fewer))


def is_white_rider_abroad(battle: Battle) -> bool:
    return battle.white_rider and battle.free.silenced != GANDALF_WHITE


def printed_nazgul_leadership(state: State, figures: Force) -> int:
    return figures.count(NAZGUL) + (
        WITCH_KING in figures and versions.character(state, WITCH_KING).leadership
    )


def nazgul_leadership(state: State, battle: Battle, army: Force) -> int:
    """The Nazgûl's Leadership, less any forfeited (CC-5). The White Rider cancels all of it (CHAR-4)."""
    if is_white_rider_abroad(battle):
        return 0
    return max(0, printed_nazgul_leadership(state, army) - battle.shadow.nazgul_forfeited)


def free_leaders(state: State, battle: Battle, army: Force) -> Force:
    """The Free Peoples' Leaders, and the Elites that a Character in their region makes Leaders (KEEP-4)."""
    elites = {
        elite
        for id, region, elite in abilities.on_the_map(state, "elites_lead_beside_him")
        if region == ground(battle, FREE) and id != battle.free.silenced
    }
    return only(army, LEADERS | elites)


def free_round(state: State, battle: Battle, army: Force) -> str:
    """The name of the ability, if any, that can still buy this Army a round of its assault for nothing."""
    names = (abilities.of(state, id).free_round for id in only(army, NAMED_FIGURES))
    return "" if battle.had_free_round else max(names, default="")


def leading_companions(battle: Battle, army: Force) -> Force:
    """The Companions in the Army whose Leadership is neither cancelled nor forfeited."""
    idle = (*battle.free.forfeited, battle.free.silenced, battle.white_rider and GANDALF_WHITE)
    return tuple([id for id in only(army, COMPANIONS) if id not in idle])


def leadership(state: State, battle: Battle, side: Side, army: Force) -> int:
    """Leadership is 1 for each Leader or Nazgûl, plus each Character's rating (BAT-5).

    Saruman's servants add 1 each (CHAR-15, MULTI-11). The caller applies the limit of five.
    """
    if side == FREE:
        return len(free_leaders(state, battle, army)) + sum(
            CHARACTERS[id].leadership for id in leading_companions(battle, army)
        )
    minions = [id for id in only(army, MINIONS) if id != WITCH_KING and id not in battle.shadow.forfeited]
    return (
        nazgul_leadership(state, battle, army)
        + sum(CHARACTERS[id].leadership for id in minions)
        + elite_leaders(state, army)
    )
