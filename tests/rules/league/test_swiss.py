"""Pairing and ranking a Swiss. REDARROW_SWISS=all tries every field from 3 to 256."""

import os
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from rules.league import swiss
from rules.league.results import GameEnding, PlayedGame
from rules.league.swiss import SwissRound

FIELDS = range(3, 257) if os.environ.get("REDARROW_SWISS") else [*range(3, 21), 33, 64, 101, 256]
A, B, C, D, E, F = range(1, 7)


def result(pair, winner, ending=GameEnding.VICTORY):
    return PlayedGame(0, 0, pair, winner, GameEnding.DRAW if winner is None else ending, leg=1)


def random_results(round, rng):
    return [result(pair, rng.choice([0, 0, 0, 1, 1, 1, 1, None])) for pair in round.pairs]


def halves_of(rounds, games):
    scores = Counter({round.bye: 2 for round in rounds})
    for game in games:
        scores.update({player: game.halves(player) for player in game.players})
    return scores


def balances(rounds):
    balance = Counter()
    for first, second in (pair for round in rounds for pair in round.pairs):
        balance.update({first: 1, second: -1})
    return balance


def check_round(round, players, earlier):
    seated = [player for pair in round.pairs for player in pair] + [round.bye] * (len(players) % 2)
    assert sorted(seated) == sorted(players)
    met = {frozenset(pair) for other in earlier for pair in other.pairs}
    assert met.isdisjoint(map(frozenset, round.pairs))
    assert round.bye is None or round.bye not in [other.bye for other in earlier]


@pytest.mark.parametrize("size", FIELDS)
def test_everyone_is_paired_with_no_rematch_or_second_bye_as_players_come_and_go(size):
    rng, players, rounds, games = random.Random(size), list(range(1, size + 1)), [], []
    total = swiss.usual_rounds(size)
    for number in range(total):
        round = swiss.next_round(players, rounds, games, total - number - 1)
        check_round(round, players, rounds)
        scores = halves_of(rounds, games)
        if round.bye and size > 8:
            rested = {other.bye for other in rounds}
            assert scores[round.bye] == min(scores[player] for player in players if player not in rested)
        if size > 32:
            # In a field this large, each score needs to lend the next a player or two at most.
            unequal = sum(scores[one] != scores[other] for one, other in round.pairs)
            assert unequal <= len({scores[player] for player in players})
        rounds.append(round)
        games += random_results(round, rng)
        if size > 8 and rng.random() < 0.4:
            players.remove(rng.choice(players))
        if size > 8 and rng.random() < 0.4:
            players.append(1000 + number)
    uneven = Counter(map(abs, balances(rounds).values()))
    assert max(uneven) <= 4 and uneven[3] + uneven[4] <= 1 + size // 16


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([player for player in players[1:] if player != other]):
            yield [(players[0], other), *rest]


@pytest.mark.parametrize("seed", range(6))
def test_no_other_pairing_has_closer_scores_or_as_close_with_more_even_sides(seed):
    rng, players, rounds, games = random.Random(seed), list(range(1, 11)), [], []
    for _ in range(5):
        scores, before = halves_of(rounds, games), balances(rounds)
        met = {frozenset(pair) for round in rounds for pair in round.pairs}

        def badness(pairs, scores=scores, before=before):
            gaps = [((scores[a] - scores[b]) ** 2, max(scores[a], scores[b])) for a, b in pairs]
            sides = sum((before[one] + 1) ** 2 + (before[other] - 1) ** 2 for one, other in pairs)
            return sum(gap for gap, _ in gaps), sum(gap * height for gap, height in gaps), sides

        allowed = (pairs for pairs in all_pairings(players) if met.isdisjoint(map(frozenset, pairs)))
        best = min(badness([sorted(pair, key=before.__getitem__) for pair in pairs]) for pairs in allowed)
        rounds.append(swiss.next_round(players, rounds, games))
        assert badness(rounds[-1].pairs) == best
        games += random_results(rounds[-1], rng)


@pytest.mark.parametrize("size", range(3, 11))
def test_a_small_field_can_play_until_everyone_has_met(size):
    for seed in range(5):
        rng, players, rounds, games = random.Random(seed), list(range(1, size + 1)), [], []
        for after in reversed(range(swiss.most_rounds(size))):
            round = swiss.next_round(players, rounds, games, after)
            check_round(round, players, rounds)
            rounds.append(round)
            games += random_results(round, rng)
        assert swiss.next_round(players, rounds, games) is None


def test_the_first_round_folds_the_seeds_and_alternates_sides():
    assert swiss.next_round(range(1, 10), [], []) == SwissRound(((1, 5), (6, 2), (3, 7), (8, 4)), bye=9)


def test_an_unfinished_game_is_paired_as_a_draw():
    first = SwissRound(((A, D), (E, B), (C, F)))
    second = swiss.next_round(range(1, 7), [first], [result((A, D), 0), result((C, F), 0)])
    assert set(second.pairs[0]) == {A, C}
    assert all(len({B, E}.intersection(pair)) == 1 for pair in second.pairs[1:])


def test_a_late_entrant_gets_a_game_and_not_the_bye():
    first = SwissRound(((A, C), (D, B)))
    assert swiss.next_round([A, B, C, D, E], [first], [result((A, C), 0), result((D, B), 1)]).bye == D


def test_sides_that_a_bid_swapped_count_as_they_were_played():
    first = SwissRound(((A, C), (D, B)))
    assert swiss.next_round([A, B, C, D], [first], [result((A, C), 0), result((D, B), 1)]).pairs[0] == (B, A)
    assert swiss.next_round([A, B, C, D], [first], [result((C, A), 1), result((B, D), 0)]).pairs[0] == (A, B)


def test_ties_go_to_buchholz_and_then_sonneborn_berger():
    rounds = [
        SwissRound(((A, B), (C, D)), E),
        SwissRound(((E, A), (B, C)), D),
        SwissRound(((D, E), (A, C)), B),
    ]
    games = [
        result(p, w)
        for p, w in [((A, B), 0), ((C, D), 0), ((E, A), 0), ((B, C), 0), ((D, E), 0), ((A, C), 1)]
    ]
    rows = swiss.table([A, B, C, D, E], rounds, games)
    assert [(row.player, row.score.points, row.buchholz, row.sonneborn_berger) for row in rows] == [
        (C, 2, 5, 3),
        (D, 2, 4, 2),
        (B, 2, 3, 2),
        (E, 2, 3, 1),
        (A, 1, 6, 2),
    ]
    # Seeds decide nothing here, and a draw gives half of the opponent's points.
    assert swiss.table([E, D, C, B, A], rounds, games) == rows
    assert swiss.table([A, B], rounds[:1], [result((A, B), None)])[0].sonneborn_berger == Fraction(1, 4)


def test_the_matching_library_is_not_loaded_until_a_round_is_paired():
    script = "import sys, rules.league.swiss; sys.exit('rustworkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
