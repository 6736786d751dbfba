"""Who plays whom in a round robin, and which games can open."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Slot = tuple[int, int, int]
"""A fixture's identity, whoever takes which side: the lower player, the higher, and the leg."""


def slot(players: Sequence[int], leg: int) -> Slot:
    one, other = players
    return (one, other, leg) if one < other else (other, one, leg)


class Fixture(NamedTuple):
    round: int
    players: tuple[int, int]
    """In the order of the game's seats or, for a decider, the higher seed first."""
    leg: int
    is_decider: bool = False

    @property
    def slot(self) -> Slot:
        return slot(self.players, self.leg)


def round_robin(players: Sequence[int], legs: int) -> list[Fixture]:
    """Everyone meets once in each leg, with sides swapped in the second. An odd number gives each a bye.

    Within a leg, a player's games on the two sides differ in number by one at most.
    """
    if len(players) < 2:
        return []
    circle = len(players) - 1 + len(players) % 2
    rounds = []
    for pivot in range(circle):
        pairs = [(pivot, circle)] if circle < len(players) else []
        if pivot % 2:
            pairs = [pair[::-1] for pair in pairs]
        for reach in range(1, circle // 2 + 1):
            pair = (pivot + reach) % circle, (pivot - reach) % circle
            pairs.append(pair if reach % 2 else pair[::-1])
        rounds.append(pairs)
    return [
        Fixture(leg * circle + number, (players[pair[leg % 2]], players[pair[1 - leg % 2]]), leg + 1)
        for leg in range(legs)
        for number, pairs in enumerate(rounds, 1)
        for pair in pairs
    ]


def meetings(players: Sequence[int], legs: int, one: int, other: int) -> list[Fixture]:
    """Two players' fixtures in `round_robin`, found without making everyone else's."""
    circle = len(players) - 1 + len(players) % 2
    low, high = sorted((players.index(one), players.index(other)))
    if high == circle:
        pivot, is_low_first = low, low % 2 == 0
    else:
        # The two sit equally far from the round's pivot, so it is half their sum modulo `circle`. As `circle`
        # is odd, multiplying by (circle + 1) / 2 halves a number.
        pivot = (low + high) * (circle + 1) // 2 % circle
        reach = (low - pivot) % circle
        is_low_first = reach % 2 == 1
    first, second = (players[low], players[high]) if is_low_first else (players[high], players[low])
    return [
        Fixture(leg * circle + pivot + 1, (second, first) if leg % 2 else (first, second), leg + 1)
        for leg in range(legs)
    ]


def to_open(owed: Iterable[Fixture], live: Iterable[Slot], limits: Mapping[int, int]) -> list[Fixture]:
    """The earliest fixtures for which both players have room."""
    taken = set(live)
    busy = Counter(player for one, other, _ in taken for player in (one, other))
    opening = []
    for fixture in sorted(owed, key=lambda fixture: fixture.round):
        one, other = fixture.players
        if busy[one] < limits[one] and busy[other] < limits[other] and fixture.slot not in taken:
            busy.update(fixture.players)
            opening.append(fixture)
    return opening
