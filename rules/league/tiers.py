"""Promotion, relegation, and who starts in which tier. Tier 0 is the top."""

from collections.abc import Collection, Mapping, Sequence


def earned(tables: Sequence[Sequence[int]], movers: int, withdrawn: Collection[int] = ()) -> dict[int, int]:
    """Each player's next tier, in finishing order. Those who withdrew count as last in their tier."""
    tiers = {}
    for tier, table in enumerate(tables):
        above = min(movers, len(table) // 2, len(tables[tier - 1]) // 2) if tier else 0
        below = min(movers, len(table) // 2, len(tables[tier + 1]) // 2) if tier + 1 < len(tables) else 0
        for place, player in enumerate(sorted(table, key=lambda player: player in withdrawn)):
            tiers[player] = tier - (place < above) + (place >= len(table) - below)
    return tiers


def propose(
    seeds: Sequence[int], count: int, last_season: Mapping[int, int] = {}, placed: Mapping[int, int] = {}
) -> list[list[int]]:
    """Tiers of even size, as far as that leaves nobody below the tier they earned or were placed in.

    Vacancies are filled from below, in last season's order. Newcomers follow, in seed order.
    """
    finish = {player: place for place, player in enumerate(last_season)}
    queue = sorted(seeds, key=lambda player: (last_season.get(player, len(finish)), finish.get(player, 0)))
    count = max(1, min(count, len(seeds) // 2))
    tiers: list[list[int]] = []
    for tier in range(count):
        share = -(-len(queue) // (count - tier))
        due = [p for p in queue if tier == count - 1 or placed.get(p, last_season.get(p, count)) <= tier]
        fillers = [player for player in queue if player not in due and player not in placed]
        members = {*due, *fillers[: max(0, share - len(due))]}
        queue = [player for player in queue if player not in members]
        # A tier of one would have no games, so it joins its neighbour.
        if tiers and (len(members) < 2 or len(tiers[-1]) < 2):
            members.update(tiers.pop())
        tiers.append([player for player in seeds if player in members])
    return tiers
