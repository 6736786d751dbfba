"""The 38 Combat effects: when each may be played, and what it does at its initiative."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from rules.kernel.words import counted
from rules.wotr.battle import choices
from rules.wotr.battle.choices import announce, turn_misses
from rules.wotr.battle.strength import (
    adjust,
    battle_of,
    fighters,
    leadership,
    leading_companions,
    nazgul_leadership,
    take_hits,
    target,
)
from rules.wotr.battle.throws import AdditionalAttack
from rules.wotr.board import REGIONS, distances
from rules.wotr.catalog import CARDS
from rules.wotr.forces import ELITES, LEADERS, RINGWRAITHS, only, units
from rules.wotr.pieces import (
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
from rules.wotr.state import ASSAULT, Game, Step, Steps

Test = Callable[[Game, Side], bool]
Part = Callable[[Game, Side], Steps | None]


@dataclass(frozen=True, slots=True)
class Effect:
    parts: tuple[Part, ...]
    """What the card does, with one part for each initiative printed on it."""
    requires: Test | None


def can_fight_with(game: Game, card: str) -> bool:
    """A card may be played in a battle if its Combat requirement is met (CC-1)."""
    requires = EFFECTS[CARDS[card].combat].requires
    return requires is None or requires(game, CARDS[card].side)


def _effect(*parts: Part, requires: Test | None = None) -> Effect:
    return Effect(parts, requires)


# Requirements


def _with(figures: Container[str]) -> Test:
    return lambda game, side: any(id in figures for id in fighters(game, side))


def _nazgul(game: Game) -> int:
    return nazgul_leadership(battle_of(game), fighters(game, SHADOW))


def _nazgul_leadership(least: int) -> Test:
    return lambda game, _: _nazgul(game) >= least


def _near_fangorn(game: Game, _: Side) -> bool:
    site = battle_of(game).site
    return site in ("fangorn", "orthanc") or REGIONS[site].nation == "rohan"


def _beside_the_fellowship(game: Game, _: Side) -> bool:
    return battle_of(game).site == fellowship_region(game)


def _in_a_free_nation(game: Game, _: Side) -> bool:
    return REGIONS[battle_of(game).site].nation in NATIONS_OF[FREE]


def _defending_in_the_field(game: Game, side: Side) -> bool:
    return battle_of(game).attacker != side and battle_of(game).kind != ASSAULT


def _isengard_in_an_assault(game: Game, side: Side) -> bool:
    return battle_of(game).kind == ASSAULT and _with(("isengard-regular", "isengard-elite"))(game, side)


def _near_moria(game: Game, _: Side) -> bool:
    return distances("moria")[battle_of(game).site] <= 2


# What they do. A plain modifier needs no event of its own, since each throw reports it.


def _add(game: Game, side: Side, **amounts: int) -> None:
    fighter = battle_of(game).fighter(side)
    adjust(game, side, **{field: getattr(fighter, field) + amount for field, amount in amounts.items()})


def _gain(**amounts: int) -> Part:
    return lambda game, side: _add(game, side, **amounts)


def _both_gain(bonus: int) -> Part:
    def part(game: Game, side: Side) -> None:
        for one in (side, ENEMY[side]):
            _add(game, one, roll_bonus=bonus, reroll_bonus=bonus)

    return part


def _cap_enemy_dice(cap: int) -> Part:
    def part(game: Game, side: Side) -> None:
        adjust(game, ENEMY[side], dice_cap=cap)
        announce(game, side, f"limits the enemy's Combat roll to {cap} dice")

    return part


def _forfeit_nazgul(points: int, **bonus: int) -> Part:
    def part(game: Game, side: Side) -> None:
        _add(game, side, nazgul_forfeited=points, **bonus)
        announce(game, side, f"forfeits {points} Nazgûl Leadership, for +1")

    return part


def _then(step: Step) -> Part:
    return lambda game, side: [step]


def _bonus_hits(hits: int) -> Part:
    def part(game: Game, side: Side) -> None:
        if battle_of(game).fighter(side).hits:
            _add(game, side, hits=hits)
            announce(game, side, f"adds {counted(hits, 'hit')}")
        else:
            announce(game, side, "adds nothing: no die has hit")

    return part


def _elites(game: Game, side: Side) -> int:
    return len(only(fighters(game, side), ELITES))


def _cancel(game: Game, side: Side, cost: str = "") -> None:
    adjust(game, ENEMY[side], cancelled=True)
    announce(game, side, f"cancels {choices.title(game, ENEMY[side])}{cost}")


def _swarm_of_bats(game: Game, side: Side) -> None:
    if battle_of(game).free.card:
        _cancel(game, side)
    else:
        _add(game, side, reroll_bonus=1)


def _daring_defiance(game: Game, side: Side) -> None:
    battle, companions = battle_of(game), only(fighters(game, side), COMPANIONS)
    if not battle.shadow.card:
        announce(game, side, "has no card to cancel")
    elif leading_companions(battle, companions) != companions:
        announce(game, side, "fails: Gandalf's Leadership is already forfeited")
    else:
        adjust(game, side, forfeited=companions)
        _cancel(game, side, ", for the Companions' Leadership")


def _charge(game: Game, side: Side) -> Steps:
    return [AdditionalAttack(side, _elites(game, side), target(battle_of(game), side))]


def _sudden_strike(game: Game, side: Side) -> Steps:
    battle = battle_of(game)
    return [
        AdditionalAttack(side, leadership(game, battle, side, fighters(game, side)), target(battle, side))
    ]


def _brave_stand(game: Game, side: Side) -> None:
    companions = len(only(fighters(game, side), COMPANIONS))
    _add(game, SHADOW, fewer_dice=companions)
    announce(
        game,
        side,
        f"takes {counted(companions, 'die', 'dice')} from Shadow's Combat roll, leaving at least 1",
    )


def _foul_stench(game: Game, side: Side) -> None:
    if _nazgul(game) >= leadership(game, battle_of(game), FREE, fighters(game, FREE)):
        adjust(game, FREE, no_reroll=True)
        announce(game, side, "cancels the Free Peoples' re-roll")
    else:
        announce(game, side, "fails: the Free Peoples have more Leadership than the Nazgûl")


def _confusion(game: Game, side: Side) -> None:
    if ones := battle_of(game).shadow.dice.count(1):
        _add(game, SHADOW, misses=-ones)
        _add(game, FREE, hits=ones)
        announce(game, side, f"turns Shadow's 1s into {counted(ones, 'hit')} on its own Army")
    else:
        announce(game, side, "does nothing: Shadow rolled no 1")


def _anduril(game: Game, side: Side) -> Steps:
    return turn_misses(game, (STRIDER, ARAGORN), by_leadership=True)


def _mighty_attack(game: Game, side: Side) -> Steps:
    return turn_misses(game, COMPANIONS, by_leadership=False)


def _mumakil_trample(game: Game, side: Side) -> None:
    battle = battle_of(game)
    own, theirs = battle.shadow.hits, battle.free.hits + battle.free.early_hits
    _add(game, side, hits=int(own > theirs))
    announce(game, side, f"adds {'1 hit' if own > theirs else 'no hit'}: Shadow has {own} against {theirs}")


def _shield_wall(game: Game, side: Side) -> None:
    if battle_of(game).shadow.hits >= 2:
        _add(game, SHADOW, hits=-1)
        announce(game, side, "cancels 1 hit")
    else:
        announce(game, side, "does nothing: Shadow has fewer than 2 hits")


def _great_host(game: Game, side: Side) -> Steps:
    if len(units(fighters(game, SHADOW))) < 2 * len(units(fighters(game, FREE))):
        announce(game, side, "fails: Shadow does not have twice as many units")
        return []
    announce(game, side, "adds 1 hit")
    return [take_hits(game, FREE, 1)]


_A_COMPANION, _A_LEADER, _AN_ELITE = _with(COMPANIONS), _with(COMPANIONS | LEADERS), _with(ELITES)

EFFECTS = {
    "advantageous-position": _effect(
        lambda game, _: _add(game, SHADOW, roll_bonus=-1), requires=_in_a_free_nation
    ),
    "anduril": _effect(_anduril, requires=_with((STRIDER, ARAGORN))),
    "blade-of-westernesse": _effect(_then(choices.BladeOfWesternesse()), requires=_with(HOBBITS)),
    "brave-stand": _effect(_brave_stand, requires=_A_COMPANION),
    "charge": _effect(_charge, requires=_AN_ELITE),
    "confusion": _effect(_confusion),
    "daring-defiance": _effect(_daring_defiance, requires=_A_COMPANION),
    "daylight": _effect(_cap_enemy_dice(3)),
    "ents-rage": _effect(_gain(roll_bonus=2), requires=_near_fangorn),
    "fateful-strike": _effect(_then(choices.FatefulStrike()), requires=_A_LEADER),
    "heroic-death": _effect(_then(choices.HeroicDeath()), requires=_A_LEADER),
    "huorn-dark": _effect(_cap_enemy_dice(2), requires=_near_fangorn),
    "it-is-a-gift": _effect(_gain(roll_bonus=1, reroll_bonus=1), requires=_beside_the_fellowship),
    "mighty-attack": _effect(_mighty_attack, requires=_A_COMPANION),
    "nameless-wood": _effect(_bonus_hits(2), requires=_near_fangorn),
    "no-quarter": _effect(_bonus_hits(1)),
    "scouts": _effect(_then(choices.Scouts()), requires=_defending_in_the_field),
    "servant-of-the-secret-fire": _effect(_gain(roll_bonus=1), requires=_with((GANDALF_GREY, GANDALF_WHITE))),
    "shield-wall": _effect(_shield_wall),
    "sudden-strike": _effect(_sudden_strike, requires=_A_LEADER),
    "valour": _effect(_gain(roll_bonus=1), requires=_AN_ELITE),
    "black-breath": _effect(_then(choices.BlackBreath()), requires=_with(RINGWRAITHS)),
    "cruel-as-death": _effect(_forfeit_nazgul(2, roll_bonus=1), requires=_nazgul_leadership(2)),
    "deadly-strife": _effect(_both_gain(2)),
    "desperate-battle": _effect(_both_gain(1)),
    "devilry-of-orthanc": _effect(_gain(roll_bonus=1), requires=_isengard_in_an_assault),
    "dread-and-despair": _effect(_then(choices.DreadAndDespair()), requires=_nazgul_leadership(1)),
    "durins-bane": _effect(_then(AdditionalAttack(SHADOW, 3, 4)), requires=_near_moria),
    "foul-stench": _effect(_foul_stench, requires=_nazgul_leadership(1)),
    "great-host": _effect(_great_host),
    "mumakil": _effect(_gain(roll_bonus=1), _mumakil_trample, requires=_with(("southrons-elite",))),
    "one-for-the-dark-lord": _effect(_gain(roll_bonus=1, reroll_bonus=1), requires=_beside_the_fellowship),
    "onslaught": _effect(_then(choices.Onslaught())),
    "relentless-assault": _effect(_then(choices.RelentlessAssault())),
    "swarm-of-bats": _effect(_swarm_of_bats),
    "they-are-terrible": _effect(_forfeit_nazgul(1, reroll_bonus=1), requires=_nazgul_leadership(1)),
    "we-come-to-kill": _effect(
        lambda game, side: [AdditionalAttack(side, _elites(game, side), 5)], requires=_AN_ELITE
    ),
    "words-of-power": _effect(_then(choices.WordsOfPower()), requires=_with(RINGWRAITHS)),
}
