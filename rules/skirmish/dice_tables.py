"""What each throw means. A game and the referee of a real table read the same tables."""

from collections.abc import Iterable, Sequence

from rules.skirmish.distances import Spot
from rules.skirmish.figures import DRAGON, HERO, MAN, ORC, SAURON, WEST, WIZARD, Figure, Side

PRE_MELEE, POST_MELEE, RALLY = "pre-melee", "post-melee", "rally"
MORALE_NEEDED = {PRE_MELEE: 5, POST_MELEE: 7, RALLY: 8}
LEADER_BONUS = {HERO: 1, WIZARD: 2}
HALF_STRENGTH = -2
ENTWOOD_COVER = -3
FIRE_NEEDED = {ORC: 11, MAN: 9, HERO: 8, WIZARD: 7, DRAGON: 2}
TERROR_SURVIVED = {ORC: 2, MAN: 3}
KILLED, TURNED, NOTHING, ENRAGED = "killed", "turned", "nothing", "enraged"


def is_quarrel(die: int) -> bool:
    """Orcs of rival tribes who meet fight each other on a 1 (SK-7.1)."""
    return die == 1


def mood(die: int) -> Side | None:
    """The dragon attacks the West on 1 or 2, nobody on 3 or 4, and Sauron on 5 or 6 (SK-9.1)."""
    return (WEST, None, SAURON)[(die - 1) // 2]


def windage(die: int) -> int | None:
    """How many inches to the dragon's right it breathes, or None for a misfire on a 6 (SK-9.3, SK-9.4)."""
    return None if die == 6 else die - 3


def hit_on_dragon(dice: Sequence[int]) -> str:
    """An arrow kills the dragon on 11 or 12, turns it on 9 or 10, and enrages it on 2 or 3 (SK-9.7)."""
    total = sum(dice)
    return KILLED if total >= 11 else TURNED if total >= 9 else NOTHING if total >= 4 else ENRAGED


def is_saved(die: int) -> bool:
    """A 5 or 6 saves a hero from fire (SK-8.7), or any figure from the dragon's swoop (SK-9.5)."""
    return die >= 5


def scatter(dice: Sequence[int]) -> Spot:
    """Two dice shift a fireball's burst east and north, each by its number less 3.5″ (SK-8.6)."""
    return dice[0] - 3.5, dice[1] - 3.5


def kills_hero(dice: Sequence[int]) -> bool:
    """An arrow that hits a hero kills him only on doubles (SK-8.3)."""
    return dice[0] == dice[1]


def survives_terror(kind: str, die: int) -> bool:
    """Orcs survive the terror of the Ents on 1 or 2, and Men on 1 to 3 (SK-10.2)."""
    return die <= TERROR_SURVIVED[kind]


def shot_needed(target: Figure, *, in_entwood: bool) -> int | None:
    """The throw of two dice that hits the target (SK-5.1), which is 3 higher in an Entwood (SK-10.4)."""
    return target.hit_on and target.hit_on - ENTWOOD_COVER * in_entwood


def kill_points(fighters: Iterable[tuple[Figure, int, bool]], die: int) -> int:
    """Each figure scores its melee points × the die, with its impetus added to the die if it charged
    (SK-5.3).

    The total is divided by 10. Each of `fighters` is a kind of figure, its number and whether it charged.
    """
    return (
        sum(count * figure.melee * (die + figure.impetus * charged) for figure, count, charged in fighters)
        // 10
    )


def morale_modifier(figure: Figure, leaders: Iterable[str], *, at_half: bool) -> int:
    """What a morale test adds: the figure's value and its leaders, less 2 at half strength (SK-6.1).

    Two leaders of one kind count once (SK-8.4).
    """
    return (figure.morale or 0) + sum(LEADER_BONUS[kind] for kind in set(leaders)) + HALF_STRENGTH * at_half


def pairs(dice: Sequence[int]) -> list[Sequence[int]]:
    return [dice[first : first + 2] for first in range(0, len(dice), 2)]


def ways_to_reach(total: int) -> int:
    """How many of the 36 throws of two dice make this total or more."""
    return sum(one + other >= total for one in range(1, 7) for other in range(1, 7))
