"""Double elimination, and the way from groups into a knockout."""

import random
from collections import Counter
from itertools import combinations

import pytest

from rules.league import groups
from rules.league.knockout import bracket, seed_order
from rules.league.pairings import round_robin
from rules.league.results import GameEnding, PlayedGame
from rules.league.standings import standings

A, B, C, D = range(1, 5)


def won(fixture, winner):
    return PlayedGame(0, 0, fixture.players, fixture.players.index(winner), leg=fixture.leg)


def play_out(seeds, choose, games=(), **options):
    games = list(games)
    while owed := (state := bracket(seeds, games, **options)).owed:
        games += [won(fixture, choose(fixture)) for fixture in owed]
    return state, games


@pytest.mark.parametrize("size", [*range(2, 18), 33, 64])
def test_all_but_the_champion_lose_exactly_two_matches(size):
    rng, seeds = random.Random(size), range(1, size + 1)
    state, games = play_out(seeds, lambda fixture: rng.choice(fixture.players), is_double=True, legs_before=2)
    losses = Counter(match.loser for match in state.matches if match.games)
    assert losses.pop(state.champion, 0) <= 1
    assert losses == {player: 2 for player in seeds if player != state.champion}
    assert [player for player in seeds if not state.is_out(player)] == [state.champion]
    assert len({(frozenset(game.players), game.leg) for game in games}) == len(games)
    assert sum(len(match.games) for match in state.matches) == len(games) and min(g.leg for g in games) == 3


def test_the_grand_final_is_played_again_only_if_the_unbeaten_player_loses_it():
    state, _ = play_out([A, B, C, D], lambda fixture: min(fixture.players), is_double=True)
    assert [state.round_name(number + 1) for number in range(len(state.rounds))] == [
        "upper semi-final",
        "upper final",
        "lower round 1",
        "lower final",
        "grand final",
    ]
    assert state.finals[0][0].players == (A, B) and state.champion == A

    state, _ = play_out([A, B, C, D], lambda f: B if f.round >= 5 else min(f.players), is_double=True)
    assert state.round_name(len(state.rounds)) == "second grand final" and state.champion == B


def test_the_lower_bracket_puts_off_a_rematch():
    state, _ = play_out(range(1, 17), lambda fixture: min(fixture.players), is_double=True)
    met = {frozenset(match.players) for matches in state.upper for match in matches}
    assert met.isdisjoint(frozenset(match.players) for matches in state.lower[:4] for match in matches)


def test_a_leaver_forfeits_in_both_brackets_and_a_double_forfeit_puts_both_out():
    state, games = play_out([A, B, C, D], lambda fixture: min(fixture.players), withdrawn=[A], is_double=True)
    assert state.champion == B and state.is_out(A) and all(A not in game.players for game in games)

    neither = [PlayedGame(0, 0, (A, D), None, GameEnding.DOUBLE_FORFEIT, leg=leg) for leg in (1, 2)]
    state = bracket([A, B, C, D], neither, is_double=True)
    assert state.is_out(A) and state.is_out(D) and not state.is_out(B)


def test_groups_are_dealt_forwards_and_backwards_around_those_who_were_placed():
    assert groups.draw(range(1, 11), 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]
    assert groups.draw(range(1, 7), 2, {1: 1, 2: 1}) == [[3, 4, 5], [1, 2, 6]]
    assert groups.draw(range(1, 6), 4) == [[1, 4, 5], [2, 3]]
    assert groups.draw(range(1, 5), 2, {1: 0, 2: 0, 3: 0}) == [[1, 2, 3, 4]]


def group_tables(size, count, rng):
    return [
        standings(seeds, [won(fixture, rng.choice(fixture.players)) for fixture in round_robin(seeds, 1)], 1)
        for seeds in groups.draw(range(1, size + 1), count)
    ]


@pytest.mark.parametrize("count", [2, 4, 8, 16])
def test_the_first_two_of_a_group_go_on_and_can_meet_again_only_in_the_final(count):
    for seed in range(5):
        tables = group_tables(4 * count, count, random.Random(seed))
        players = groups.qualifiers(tables, 2 * count, range(1, 4 * count + 1))
        assert set(players[:count]) == {table[0].player for table in tables}
        assert set(players[count:]) == {table[1].player for table in tables}
        top_half = {players[seed] for seed in seed_order(2 * count)[:count]}
        assert all((table[0].player in top_half) != (table[1].player in top_half) for table in tables)


def test_the_best_thirds_fill_a_knockout_and_nobody_first_meets_their_own_group():
    for seed in range(10):
        tables = group_tables(13, 3, random.Random(seed))
        players = groups.qualifiers(tables, 8, range(1, 14))
        thirds = [
            (table[2].player in players, table[2].score.points / table[2].score.games) for table in tables
        ]
        assert [is_in for is_in, _ in sorted(thirds)] == [False, True, True]
        assert sorted(thirds)[0][1] == min(rate for _, rate in thirds)
        mates = {frozenset((a.player, b.player)) for table in tables for a, b in combinations(table, 2)}
        assert mates.isdisjoint(frozenset(match.players) for match in bracket(players, []).upper[0])
