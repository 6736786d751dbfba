"""Throws on any one of the rules' dice tables, for people playing with miniatures (section 13)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from rules.kernel import Chance, Page, Refused
from rules.kernel.words import capital, counted, listed, thrown
from rules.skirmish import dice_tables
from rules.skirmish.distances import BURST_RADIUS, is_under_burst, is_within
from rules.skirmish.figures import DRAGON, FIGURES, HERO, SIDE_NAME, TREE, UNIT_SIZES, WIZARD
from rules.skirmish.words import added, figures, signed

REPEATS, ARCHERS, FIGURES_IN_A_MELEE = range(1, 101), range(1, UNIT_SIZES[-1] + 1), range(1, 201)

Dice = Sequence[int]
Totals = Mapping[str, int]


class RefereeDiceTable(NamedTuple):
    title: str
    rule: str
    terms: str
    """What is needed, and every modifier."""
    dice: int
    """The number of dice in one throw."""
    read: Callable[[Dice], tuple[str, Totals]]
    """A throw in words, and what it adds to the totals."""
    odds: Sequence[str]


def _plain(
    title: str, rule: str, terms: str, dice: int, result: Callable[[Dice], str], modifier: int = 0
) -> RefereeDiceTable:
    """A table on which each throw has one of a few results."""
    ways = Counter(map(result, product(range(1, 7), repeat=dice)))
    odds = [f"{capital(words)}: {count}/{6**dice}" for words, count in ways.items()]

    def read(faces: Dice) -> tuple[str, Totals]:
        total = f", {signed(modifier)}, makes {sum(faces) + modifier}" if modifier else ""
        return f"{added(faces)}{total}: {result(faces)}", {result(faces): 1}

    return RefereeDiceTable(title, rule, terms, dice, read, odds)


def quarrel() -> RefereeDiceTable:
    terms = "A Red Eye and a White Hand unit are within 4″. They fight on a 1."
    return _plain(
        "Orc quarrel",
        "SK-7.1",
        terms,
        1,
        lambda d: "they fight" if dice_tables.is_quarrel(*d) else "they carry on",
    )


def mood() -> RefereeDiceTable:
    def result(dice: Dice) -> str:
        side = dice_tables.mood(*dice)
        return f"it attacks {SIDE_NAME[side]}" if side else "it stands undecided"

    return _plain("Dragon’s mood", "SK-9.1", "1-2 the West, 3-4 undecided, 5-6 Sauron.", 1, result)


def windage() -> RefereeDiceTable:
    def result(dice: Dice) -> str:
        shift = dice_tables.windage(*dice)
        if not shift:
            return "misfire" if shift is None else "straight at the target"
        return f"shift {abs(shift)}″ to the dragon’s {'right' if shift > 0 else 'left'}"

    return _plain("Windage", "SK-9.3", "Shift the flame’s aim by (die − 3)″. A 6 is a misfire.", 1, result)


def hit_on_dragon() -> RefereeDiceTable:
    meanings = {
        dice_tables.KILLED: "killed",
        dice_tables.TURNED: "turned on the other side",
        dice_tables.NOTHING: "nothing",
        dice_tables.ENRAGED: "enraged, and it breathes twice",
    }
    terms = "11-12 kills it, 9-10 turns it, 4-8 does nothing, 2-3 enrages it."
    return _plain("Hit on the dragon", "SK-9.7", terms, 2, lambda d: meanings[dice_tables.hit_on_dragon(d)])


def crush_save() -> RefereeDiceTable:
    def result(dice: Dice) -> str:
        return "saved, and runs two moves" if dice_tables.is_saved(*dice) else "crushed"

    return _plain("Crush save", "SK-9.5", "Saved on 5-6.", 1, result)


def fire_save() -> RefereeDiceTable:
    return _plain(
        "Hero’s fire save",
        "SK-8.7",
        "Saved on 5-6.",
        1,
        lambda d: "saved" if dice_tables.is_saved(*d) else "killed",
    )


def hit_on_hero() -> RefereeDiceTable:
    terms = "He dies only on doubles."
    return _plain(
        "Missile hit on a hero",
        "SK-8.3",
        terms,
        2,
        lambda d: "killed" if dice_tables.kills_hero(d) else "unhurt",
    )


def fireball() -> RefereeDiceTable:
    def read(dice: Dice) -> tuple[str, Totals]:
        x, y = shift = dice_tables.scatter(dice)
        words = f"shift {abs(x)}″ {'east' if x > 0 else 'west'} and {abs(y)}″ {'north' if y > 0 else 'south'}"
        on_dragon = is_within(abs(complex(x, y)), BURST_RADIUS + 1)
        totals = {"covers the aim point": is_under_burst((0, 0), shift), "hits a dragon aimed at": on_dragon}
        return f"{dice[0]}, {dice[1]}: {words}", totals

    every = [read(dice)[1] for dice in product(range(1, 7), repeat=2)]
    odds = [f"{capital(what)}: {sum(totals[what] for totals in every)}/36" for what in every[0]]
    terms = "Each die shifts the burst by (die − 3.5)″: the first to the east, the second to the north."
    return RefereeDiceTable(
        "Fireball scatter", "SK-8.6", terms, 2, read, ["Each of the 36 spots: 1/36", *odds]
    )


def terror(kind: str) -> RefereeDiceTable:
    terms = f"{capital(kind)}: lives on 1-{_entry(dice_tables.TERROR_SURVIVED, kind)}."
    return _plain(
        "Terror",
        "SK-10.2",
        terms,
        1,
        lambda d: "survives" if dice_tables.survives_terror(kind, *d) else "dies",
    )


def tree_fire(kind: str) -> RefereeDiceTable:
    needed = _entry(dice_tables.FIRE_NEEDED, kind)
    terms = f"{capital(kind)}: {needed} needed."
    return _plain(
        "Tree fire", "SK-10.5", terms, 2, lambda d: "it burns" if sum(d) >= needed else "it does not catch"
    )


def shooting(archers: int, target: str, *, in_entwood: bool = False) -> RefereeDiceTable:
    _check_count(archers, ARCHERS, "The number of archers in a unit")
    stats = FIGURES.get(target)
    needed = stats and dice_tables.shot_needed(stats, in_entwood=in_entwood)
    if not stats or not needed:
        raise Refused(f"Missiles cannot harm {stats.plural if stats else repr(target)} (SK-2.1).")

    def read(dice: Dice) -> tuple[str, Totals]:
        hits = sum(sum(pair) >= needed for pair in dice_tables.pairs(dice))
        return f"{' '.join(map(added, dice_tables.pairs(dice)))}: {counted(hits, 'hit')}", {"hits": hits}

    cover = f", and at {signed(dice_tables.ENTWOOD_COVER)} for the Entwood that takes {needed}" * in_entwood
    follow_up = {
        HERO: " Throw for each hit on the hero (SK-8.3).",
        DRAGON: " Throw for each hit on the dragon (SK-9.7).",
    }
    terms = (
        f"{counted(archers, 'archer')} at {stats.plural}, "
        f"hit on {stats.hit_on}{cover}.{follow_up.get(stats.kind, '')}"
    )
    odds = [f"Each archer hits: {dice_tables.ways_to_reach(needed)}/36"]
    return RefereeDiceTable("Shooting", "SK-5.1", terms, 2 * archers, read, odds)


def melee(sides: Sequence[Mapping[tuple[str, bool], int]]) -> RefereeDiceTable:
    """Each of the two sides is a count of figures, by id and by whether they charged."""
    for side in sides:
        _check_count(sum(side.values()), FIGURES_IN_A_MELEE, "The number of figures on a side")
        for (id, _), count in side.items():
            _check_count(count, FIGURES_IN_A_MELEE, "The number of a kind of figure")
            if id not in FIGURES or id in (DRAGON, TREE):
                raise Refused(f"No {id} fights in a melee (SK-1.3).")
    names = ("first side", "second side")

    def points(side: int, die: int) -> int:
        return dice_tables.kill_points(
            ((FIGURES[id], n, charged) for (id, charged), n in sides[side].items()), die
        )

    def read(dice: Dice) -> tuple[str, Totals]:
        words = [f"{names[n]} {die}: {counted(points(n, die), 'kill point')}" for n, die in enumerate(dice)]
        return "; ".join(words), {
            f"kill points of the {names[n]}": points(n, die) for n, die in enumerate(dice)
        }

    forces = [
        listed([figures(id, n) + " (charging)" * charged for (id, charged), n in side.items()])
        for side in sides
    ]
    terms = [f"{capital(name)}: {force}." for name, force in zip(names, forces, strict=True)]
    costs = {FIGURES[id].name: FIGURES[id].melee for side in sides for id, _ in side}
    terms.append(
        f"Kill points for one figure: {', '.join(f'{name} {cost}' for name, cost in costs.items())}."
    )
    odds = [
        f"Kill points of the {name}, each 1/6: {', '.join(str(points(n, die)) for die in range(1, 7))}"
        for n, name in enumerate(names)
    ]
    return RefereeDiceTable("Melee", "SK-5.3", "\n".join(terms), 2, read, odds)


def morale(
    kind: str, figure: str, *, wizard: bool = False, hero: bool = False, at_half: bool = False
) -> RefereeDiceTable:
    needed, stats = _entry(dice_tables.MORALE_NEEDED, kind), FIGURES.get(figure)
    if stats is None or stats.morale is None:
        raise Refused("Only units and Ents test their morale (SK-6.1).")
    leaders = [HERO] * hero + [WIZARD] * wizard
    modifier = dice_tables.morale_modifier(stats, leaders, at_half=at_half)
    parts = [
        f"{stats.plural} {signed(stats.morale)}",
        *(f"{k} {signed(dice_tables.LEADER_BONUS[k])}" for k in leaders),
    ]
    parts += [f"half strength {signed(dice_tables.HALF_STRENGTH)}"] * at_half
    terms = f"{needed} needed. {capital(', '.join(parts))}: {signed(modifier)} in all."
    passed, failed = ("rallies", "routs on") if kind == dice_tables.RALLY else ("stands", "routs")
    return _plain(
        f"{capital(kind)} morale",
        "SK-6.1",
        terms,
        2,
        lambda d: passed if sum(d) + modifier >= needed else failed,
        modifier,
    )


def _entry(table: Mapping[str, int], key: str) -> int:
    if key not in table:
        raise Refused(f"This table is for {listed(list(table), 'or')}, not {key!r}.")
    return table[key]


def _check_count(count: int, among: range, what: str) -> None:
    if count not in among:
        raise Refused(f"{what} is from {among[0]} to {among[-1]}, not {count} (SK-13.2).")


def odds(table: RefereeDiceTable) -> Page:
    """Show a dice table and its odds, without throwing (SK-13.2)."""
    return Page(table.rule, f"{table.title} ({table.rule})", "\n".join([table.terms, "", *table.odds]))


def throw(table: RefereeDiceTable, chance: Chance, times: int = 1, by_hand: Dice | None = None) -> Page:
    """Throw on a dice table and give the result in words (SK-13.1).

    The throw can be repeated and totalled, and dice thrown by hand can replace the bot's (SK-13.2).
    """
    _check_count(times, REPEATS, "The number of throws")
    wanted = table.dice * times
    if by_hand is not None and not all(1 <= die <= 6 for die in by_hand):
        raise Refused(f"A die shows 1 to 6, so “{thrown(by_hand)}” cannot have been thrown (SK-13.2).")
    if by_hand is not None and len(by_hand) != wanted:
        raise Refused(f"That takes {counted(wanted, 'die', 'dice')}, and you gave {len(by_hand)} (SK-13.2).")
    dice = chance.roll(wanted) if by_hand is None else by_hand
    results = [table.read(dice[first : first + table.dice]) for first in range(0, wanted, table.dice)]
    lines = [
        table.terms,
        *(["Thrown by hand."] * (by_hand is not None)),
        "",
        *(capital(w) for w, _ in results),
    ]
    if times > 1:
        totals: Counter[str] = Counter()
        for _, counts in results:
            totals.update({what: int(count) for what, count in counts.items()})
        lines += ["", f"In {times} throws:", *(f"{capital(what)}: {count}" for what, count in totals.items())]
    return Page(table.rule, f"{table.title} ({table.rule})", "\n".join(lines))
