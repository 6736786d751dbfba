"""One pair's fixtures, found without the whole schedule."""

from itertools import permutations

import pytest

from rules.league.pairings import meetings, round_robin


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("size", range(2, 14))
def test_a_pairs_meetings_are_its_fixtures_in_the_round_robin(size, legs):
    players = [(7 * number) % 17 for number in range(size)]
    schedule = round_robin(players, legs)
    for pair in permutations(players, 2):
        assert meetings(players, legs, *pair) == [f for f in schedule if set(f.players) == set(pair)]
