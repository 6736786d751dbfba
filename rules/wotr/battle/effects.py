"""The base game's 38 Combat effects: when each may be played, and what it does at its initiative."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from rules.kernel.words import counted
from rules.wotr import hooks
from rules.wotr.battle import choices
from rules.wotr.battle.choices import announce, turn_misses
from rules.wotr.battle.strength import (
    ENEMY_BONUS,
    adjust,
    battle_of,
    fighters,
    free_leaders,
    leadership,
    leading_companions,
    nazgul_leadership,
    take_hits,
    target,
)
from rules.wotr.battle.throws import AdditionalAttack
from rules.wotr.components.board import REGIONS, distances
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import ELITES, RINGWRAITHS, only, units
from rules.wotr.components.pieces import (
    ARAGORN,
    COMPANIONS,
    ENEMY,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    HOBBITS,
    NATIONS_OF,
    SHADOW,
    STRIDER,
    Side,
)
from rules.wotr.position import fellowship_region
from rules.wotr.state import ASSAULT, State, Step, Steps

Test = Callable[[State, Side], bool]
Part = Callable[[State, Side], Steps | None]


@dataclass(frozen=True, slots=True)
class CombatCardEffect:
    parts: tuple[Part, ...]
    """What the card does, with one part for each initiative printed on it."""
    requires: Test | None


def effect_of(state: State, half: str) -> CombatCardEffect:
    if half in EFFECTS:
        return EFFECTS[half]
    return next(one.combat[half] for one in hooks.expansions(state.ruleset) if half in one.combat)


def can_fight_with(state: State, card: str) -> bool:
    """A card may be played in a battle if its Combat requirement is met (CC-1)."""
    requires = effect_of(state, CARDS[card].combat).requires
    return requires is None or requires(state, CARDS[card].side)


def _effect(*parts: Part, requires: Test | None = None) -> CombatCardEffect:
    return CombatCardEffect(parts, requires)


# Requirements


def with_any(figures: Container[str]) -> Test:
    return lambda state, side: any(id in figures for id in fighters(state, side))


def has_leader(state: State, side: Side) -> bool:
    army = fighters(state, side)
    return bool(only(army, COMPANIONS) or free_leaders(state, battle_of(state), army))


def _nazgul(state: State) -> int:
    return nazgul_leadership(state, battle_of(state), fighters(state, SHADOW))


def _nazgul_leadership(least: int) -> Test:
    return lambda state, _: _nazgul(state) >= least


def _near_fangorn(state: State, _: Side) -> bool:
    site = battle_of(state).site
    return site in ("fangorn", "orthanc") or REGIONS[site].nation == "rohan"


def _beside_the_fellowship(state: State, _: Side) -> bool:
    return battle_of(state).site == fellowship_region(state)


def _in_a_free_nation(state: State, _: Side) -> bool:
    return REGIONS[battle_of(state).site].nation in NATIONS_OF[FREE]


def _defending_in_the_field(state: State, side: Side) -> bool:
    return battle_of(state).attacker != side and battle_of(state).kind != ASSAULT


def _isengard_in_an_assault(state: State, side: Side) -> bool:
    return battle_of(state).kind == ASSAULT and with_any(("isengard-regular", "isengard-elite"))(state, side)


def is_near_moria(state: State, _: Side) -> bool:
    return distances("moria")[battle_of(state).site] <= 2


# What they do. A plain modifier needs no event of its own, since each throw reports it.


def _add(state: State, side: Side, **amounts: int) -> None:
    fighter = battle_of(state).fighter(side)
    adjust(state, side, **{field: getattr(fighter, field) + amount for field, amount in amounts.items()})


def _gain(**amounts: int) -> Part:
    return lambda state, side: _add(state, side, **amounts)


def _enemy_gains(half: str, *, own_side_too: bool = False) -> Part:
    roll, reroll = ENEMY_BONUS[half]

    def part(state: State, side: Side) -> None:
        for one in (side, ENEMY[side]) if own_side_too else (ENEMY[side],):
            _add(state, one, roll_bonus=roll, reroll_bonus=reroll)

    return part


def _cap_enemy_dice(cap: int) -> Part:
    def part(state: State, side: Side) -> None:
        adjust(state, ENEMY[side], dice_cap=cap)
        announce(state, side, f"limits the enemy's Combat roll to {cap} dice")

    return part


def _forfeit_nazgul(points: int, **bonus: int) -> Part:
    def part(state: State, side: Side) -> None:
        _add(state, side, nazgul_forfeited=points, **bonus)
        announce(state, side, f"forfeits {points} Nazgûl Leadership, for +1")

    return part


def _then(step: Step) -> Part:
    return lambda state, side: [step]


def _bonus_hits(hits: int) -> Part:
    def part(state: State, side: Side) -> None:
        if battle_of(state).fighter(side).hits:
            _add(state, side, hits=hits)
            announce(state, side, f"adds {counted(hits, 'hit')}")
        else:
            announce(state, side, "adds nothing: no die has hit")

    return part


def _elites(state: State, side: Side) -> int:
    return len(only(fighters(state, side), ELITES))


def _cancel(state: State, side: Side, cost: str = "") -> None:
    adjust(state, ENEMY[side], cancelled=True)
    text = f"{choices.title(state, side)} cancels {choices.title(state, ENEMY[side])}{cost}."
    state.tell("combat-effect", text, side=side, cancels=ENEMY[side])


def _swarm_of_bats(state: State, side: Side) -> None:
    if battle_of(state).free.card:
        _cancel(state, side)
    else:
        _add(state, side, reroll_bonus=1)


def _daring_defiance(state: State, side: Side) -> None:
    battle, companions = battle_of(state), only(fighters(state, side), COMPANIONS)
    if not battle.shadow.card:
        announce(state, side, "has no card to cancel")
    elif leading_companions(battle, companions) != companions:
        announce(state, side, "fails: Gandalf's Leadership is already forfeited")
    else:
        adjust(state, side, forfeited=companions)
        _cancel(state, side, ", for the Companions' Leadership")


def _charge(state: State, side: Side) -> Steps:
    return [AdditionalAttack(side, _elites(state, side), target(battle_of(state), side))]


def _sudden_strike(state: State, side: Side) -> Steps:
    battle = battle_of(state)
    return [
        AdditionalAttack(side, leadership(state, battle, side, fighters(state, side)), target(battle, side))
    ]


def _brave_stand(state: State, side: Side) -> None:
    companions = len(only(fighters(state, side), COMPANIONS))
    _add(state, SHADOW, fewer_dice=companions)
    announce(
        state,
        side,
        f"takes {counted(companions, 'die', 'dice')} from Shadow's Combat roll, leaving at least 1",
    )


def _foul_stench(state: State, side: Side) -> None:
    if _nazgul(state) >= leadership(state, battle_of(state), FREE, fighters(state, FREE)):
        adjust(state, FREE, no_reroll=True)
        announce(state, side, "cancels the Free Peoples' re-roll")
    else:
        announce(state, side, "fails: the Free Peoples have more Leadership than the Nazgûl")


def _confusion(state: State, side: Side) -> None:
    if ones := battle_of(state).shadow.dice.count(1):
        _add(state, SHADOW, misses=-ones)
        _add(state, FREE, hits=ones)
        announce(state, side, f"turns Shadow's 1s into {counted(ones, 'hit')} on its own Army")
    else:
        announce(state, side, "does nothing: Shadow rolled no 1")


def _anduril(state: State, side: Side) -> Steps:
    return turn_misses(state, (STRIDER, ARAGORN), by_leadership=True)


def _mighty_attack(state: State, side: Side) -> Steps:
    return turn_misses(state, COMPANIONS, by_leadership=False)


def _mumakil_trample(state: State, side: Side) -> None:
    battle = battle_of(state)
    own, theirs = battle.shadow.hits, battle.free.hits + battle.free.early_hits
    _add(state, side, hits=int(own > theirs))
    announce(state, side, f"adds {'1 hit' if own > theirs else 'no hit'}: Shadow has {own} against {theirs}")


def _shield_wall(state: State, side: Side) -> None:
    if battle_of(state).shadow.hits >= 2:
        _add(state, SHADOW, hits=-1)
        announce(state, side, "cancels 1 hit")
    else:
        announce(state, side, "does nothing: Shadow has fewer than 2 hits")


def _great_host(state: State, side: Side) -> Steps:
    if len(units(fighters(state, SHADOW))) < 2 * len(units(fighters(state, FREE))):
        announce(state, side, "fails: Shadow does not have twice as many units")
        return []
    announce(state, side, "adds 1 hit")
    return [take_hits(state, FREE, 1)]


_A_COMPANION, _AN_ELITE = with_any(COMPANIONS), with_any(ELITES)

EFFECTS = {
    "advantageous-position": _effect(_enemy_gains("advantageous-position"), requires=_in_a_free_nation),
    "anduril": _effect(_anduril, requires=with_any((STRIDER, ARAGORN))),
    "blade-of-westernesse": _effect(_then(choices.BladeOfWesternesse()), requires=with_any(HOBBITS)),
    "brave-stand": _effect(_brave_stand, requires=_A_COMPANION),
    "charge": _effect(_charge, requires=_AN_ELITE),
    "confusion": _effect(_confusion),
    "daring-defiance": _effect(_daring_defiance, requires=_A_COMPANION),
    "daylight": _effect(_cap_enemy_dice(3)),
    "ents-rage": _effect(_gain(roll_bonus=2), requires=_near_fangorn),
    "fateful-strike": _effect(_then(choices.FatefulStrike()), requires=has_leader),
    "heroic-death": _effect(_then(choices.HeroicDeath()), requires=has_leader),
    "huorn-dark": _effect(_cap_enemy_dice(2), requires=_near_fangorn),
    "it-is-a-gift": _effect(_gain(roll_bonus=1, reroll_bonus=1), requires=_beside_the_fellowship),
    "mighty-attack": _effect(_mighty_attack, requires=_A_COMPANION),
    "nameless-wood": _effect(_bonus_hits(2), requires=_near_fangorn),
    "no-quarter": _effect(_bonus_hits(1)),
    "scouts": _effect(_then(choices.Scouts()), requires=_defending_in_the_field),
    "servant-of-the-secret-fire": _effect(
        _gain(roll_bonus=1), requires=with_any((GANDALF_GREY, GANDALF_WHITE))
    ),
    "shield-wall": _effect(_shield_wall),
    "sudden-strike": _effect(_sudden_strike, requires=has_leader),
    "valour": _effect(_gain(roll_bonus=1), requires=_AN_ELITE),
    "black-breath": _effect(_then(choices.BlackBreath()), requires=with_any(RINGWRAITHS)),
    "cruel-as-death": _effect(_forfeit_nazgul(2, roll_bonus=1), requires=_nazgul_leadership(2)),
    "deadly-strife": _effect(_enemy_gains("deadly-strife", own_side_too=True)),
    "desperate-battle": _effect(_enemy_gains("desperate-battle", own_side_too=True)),
    "devilry-of-orthanc": _effect(_gain(roll_bonus=1), requires=_isengard_in_an_assault),
    "dread-and-despair": _effect(_then(choices.DreadAndDespair()), requires=_nazgul_leadership(1)),
    "durins-bane": _effect(_then(AdditionalAttack(SHADOW, 3, 4)), requires=is_near_moria),
    "foul-stench": _effect(_foul_stench, requires=_nazgul_leadership(1)),
    "great-host": _effect(_great_host),
    "mumakil": _effect(_gain(roll_bonus=1), _mumakil_trample, requires=with_any(("southrons-elite",))),
    "one-for-the-dark-lord": _effect(_gain(roll_bonus=1, reroll_bonus=1), requires=_beside_the_fellowship),
    "onslaught": _effect(_then(choices.Onslaught())),
    "relentless-assault": _effect(_then(choices.RelentlessAssault())),
    "swarm-of-bats": _effect(_swarm_of_bats),
    "they-are-terrible": _effect(_forfeit_nazgul(1, reroll_bonus=1), requires=_nazgul_leadership(1)),
    "we-come-to-kill": _effect(
        lambda state, side: [AdditionalAttack(side, _elites(state, side), 5)], requires=_AN_ELITE
    ),
    "words-of-power": _effect(_then(choices.WordsOfPower()), requires=with_any(RINGWRAITHS)),
}
