"""Who plays in which group, and who goes on from the groups to a knockout."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, cycle

from rules.league.knockout import seed_order
from rules.league.standings import StandingsRow

MOST_GROUPS = 26
_USUAL_SIZE = 4


def usual_count(players: int) -> int:
    return max(1, min(players // _USUAL_SIZE, MOST_GROUPS))


def draw(seeds: Sequence[int], count: int, placed: Mapping[int, int] = {}) -> list[list[int]]:
    """Groups of even size and strength, dealt forwards and then backwards. `placed` players go where it says.

    There are fewer groups than asked for if one would have no games.
    """
    count = max(1, min(count, len(seeds) // 2))
    group_of = {player: placed[player] for player in seeds if placed.get(player, count) < count}
    sizes = [list(group_of.values()).count(group) for group in range(count)]
    snake = cycle([*range(count), *reversed(range(count))])
    for player in seeds:
        if player not in group_of:
            group_of[player] = next(group for group in snake if sizes[group] == min(sizes))
            sizes[group_of[player]] += 1
    if count > 1 and min(sizes) < 2:
        return draw(seeds, count - 1, placed)
    return [[player for player in seeds if group_of[player] == group] for group in range(count)]


def qualifiers(tables: Sequence[Sequence[StandingsRow]], count: int, seeds: Sequence[int]) -> list[int]:
    """The best so many, in the order of the knockout's seeds.

    Every winner of a group comes before any runner-up, and so on. Equal places go by points a game, since
    groups can differ in size, and then by `seeds`.
    """
    ranked = sorted(
        (place, -Fraction(row.score.points, row.score.games or 1), seeds.index(row.player), group, row.player)
        for group, table in enumerate(tables)
        for place, row in enumerate(table)
    )[:count]
    players = [player for *_, player in ranked]
    if len(tables) > 1:
        _keep_apart(players, [place for place, *_ in ranked], {player: group for *_, group, player in ranked})
    return players


def _keep_apart(players: list[int], places: Sequence[int], group_of: Mapping[int, int]) -> None:
    """Swap equally placed players for as long as that makes those from one group meet later.

    The winners keep their seeds, and nobody gains or loses a bye.
    """
    order = seed_order(len(players))
    lines = [order.index(seed) for seed in range(len(players))]
    byes = len(order) - len(players)

    def closeness(seed: int) -> int:
        # Two lines of a bracket meet in the round of the highest bit in which they differ.
        return sum(
            len(order) ** 4 >> 4 * (lines[seed] ^ lines[other]).bit_length()
            for other, player in enumerate(players)
            if other != seed and group_of[player] == group_of[players[seed]]
        )

    swaps = [
        (high, low)
        for high, low in combinations(range(len(players)), 2)
        if places[high] == places[low] > 0 and (high < byes) == (low < byes)
    ]
    has_improved = True
    while has_improved:
        has_improved = False
        for high, low in swaps:
            before = closeness(high) + closeness(low)
            players[high], players[low] = players[low], players[high]
            if closeness(high) + closeness(low) < before:
                has_improved = True
            else:
                players[high], players[low] = players[low], players[high]
