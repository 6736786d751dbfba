"""What each throw means. A game and the referee of a real table read the same tables."""

from collections.abc import Iterable, Sequence

from rules.skirmish.figures import DRAGON, HERO, MAN, ORC, SAURON, WEST, WIZARD, Figure, Side
from rules.skirmish.measuring import Spot

PRE_MELEE, POST_MELEE, RALLY = "pre-melee", "post-melee", "rally"
MORALE_NEEDED = {PRE_MELEE: 5, POST_MELEE: 7, RALLY: 8}
LEADER_BONUS = {HERO: 1, WIZARD: 2}
HALF_STRENGTH = -2
ENTWOOD_COVER = -3
FIRE_NEEDED = {ORC: 11, MAN: 9, HERO: 8, WIZARD: 7, DRAGON: 2}
TERROR_SURVIVED = {ORC: 2, MAN: 3}
KILLED, TURNED, NOTHING, ENRAGED = "killed", "turned", "nothing", "enraged"


def is_quarrel(die: int) -> bool:
    """SK-7.1."""
    return die == 1


def mood(die: int) -> Side | None:
    """SK-9.1: the side that the dragon attacks."""
    return (WEST, None, SAURON)[(die - 1) // 2]


def windage(die: int) -> int | None:
    """SK-9.3, SK-9.4: inches to the dragon's right, or None for a misfire."""
    return None if die == 6 else die - 3


def hit_on_dragon(dice: Sequence[int]) -> str:
    """SK-9.7."""
    total = sum(dice)
    return KILLED if total >= 11 else TURNED if total >= 9 else NOTHING if total >= 4 else ENRAGED


def is_saved(die: int) -> bool:
    """SK-8.7, SK-9.5: from fire, or from being crushed."""
    return die >= 5


def scatter(dice: Sequence[int]) -> Spot:
    """SK-8.6."""
    return dice[0] - 3.5, dice[1] - 3.5


def kills_hero(dice: Sequence[int]) -> bool:
    """SK-8.3."""
    return dice[0] == dice[1]


def survives_terror(kind: str, die: int) -> bool:
    """SK-10.2."""
    return die <= TERROR_SURVIVED[kind]


def shot_needed(target: Figure, *, in_entwood: bool) -> int | None:
    """SK-5.1, SK-10.4: on the dice as they fall."""
    return target.hit_on and target.hit_on - ENTWOOD_COVER * in_entwood


def kill_points(fighters: Iterable[tuple[Figure, int, bool]], die: int) -> int:
    """SK-5.3, from each kind of figure, its number and whether it charged."""
    return (
        sum(count * figure.melee * (die + figure.impetus * charged) for figure, count, charged in fighters)
        // 10
    )


def morale_modifier(figure: Figure, leaders: Iterable[str], *, at_half: bool) -> int:
    """SK-6.1, SK-8.4: two leaders of one kind count once."""
    return (figure.morale or 0) + sum(LEADER_BONUS[kind] for kind in set(leaders)) + HALF_STRENGTH * at_half


def pairs(dice: Sequence[int]) -> list[Sequence[int]]:
    return [dice[first : first + 2] for first in range(0, len(dice), 2)]


def ways_to_reach(total: int) -> int:
    """Out of the 36 throws of two dice."""
    return sum(one + other >= total for one in range(1, 7) for other in range(1, 7))
