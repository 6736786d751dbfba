from collections import Counter
from fractions import Fraction
from itertools import count

import pytest

from rules.league import knockout, tiers
from rules.league.pairings import round_robin, to_open
from rules.league.ratings import StartingRating, change, rate
from rules.league.results import DAY, GameEnding, PlayedGame
from rules.league.standings import SeasonScore, standings, thresholds

A, B, C, D, E = range(1, 6)
_ids = count(1)


def game(first, second, winner=0, ending=None, *, at=None, rated=True, leg=1):
    id = next(_ids)
    ending = ending or (GameEnding.DRAW if winner is None else GameEnding.VICTORY)
    return PlayedGame(id, id if at is None else at, (first, second), winner, ending, rated, leg)


@pytest.mark.parametrize(
    ("winner", "loser", "moved"),
    [
        *[(500, 500, 16), (490, 500, 16), (511, 500, 15), (500, 511, 17), (620, 480, 10)],
        *[(480, 620, 22), (999, 500, 2), (1000, 500, 1), (500, 1000, 31)],
    ],
)
def test_the_ladders_worked_changes(winner, loser, moved):
    assert change(winner, loser) == moved


def test_both_edges_of_every_band():
    gaps = [10, 33, 56, 79, 102, 126, 151, 178, 207, 236, 270, 308, 352, 409, 499]
    assert [change(gap, 0) for gap in gaps] == list(range(16, 1, -1))
    assert [change(0, gap + 1) for gap in gaps] == list(range(17, 32))


def test_the_worked_sequence_in_any_order_and_without_its_first_game():
    games = [game(A, B, 0), game(A, B, 1), game(B, A, 1)]
    ladder = rate(reversed(games))
    assert [ratings for _, ratings in ladder.history(A)] == [(516, 500), (499, 500), (499, 516)]
    assert [ratings for _, ratings in ladder.history(B)] == [(500, 484), (500, 501), (484, 501)]
    assert (ladder.careers[A].mean, ladder.careers[B].mean) == (507.5, 492.5)
    assert [career.ratings for career in rate(games[1:]).careers.values()] == [[484, 516], [484, 516]]


def test_draws_and_unrated_games_count_and_move_nothing_and_unplayed_ones_do_neither():
    games = [game(A, B, None), game(A, B, rated=False), game(A, B, 0, GameEnding.FORFEIT)]
    games += [game(A, B, None, GameEnding.VOID), game(A, B, None, GameEnding.DOUBLE_FORFEIT)]
    career = rate(games, {A: StartingRating((610, 420), 7)}).careers[A]
    assert (career.ratings, career.games) == ([610, 420], 9)


def test_active_players_rank_first_and_a_high_mean_needs_twelve_games():
    starts = {A: StartingRating((700, 700)), B: StartingRating((699, 700)), C: StartingRating((900, 900))}
    eleven = [game(A, B, rated=False, at=0) for _ in range(11)]
    assert rate(eleven, starts).ranking(365 * DAY) == [B, C, A]
    assert rate([*eleven, game(A, B, None, at=0)], starts).ranking(365 * DAY) == [A, B, C]
    assert rate(eleven[:3], starts).ranking(DAY) == [C, A, B]
    assert rate(eleven[:4], starts).ranking(DAY) == [B, C, A]
    assert rate(eleven, starts).ranking(365 * DAY + 1) == [C, A, B]


@pytest.mark.parametrize(
    ("league", "year", "players", "wins", "games", "points"),
    [
        ("GeneralLeague", 2026, 16, 0, 0, 0),
        ("GeneralLeague", 2026, 16, 8, 11, 9.1),
        ("GeneralLeague", 2026, 16, 9, 12, 16.95),
        ("GeneralLeague", 2026, 16, 12, 17, 18.288),
        ("GeneralLeague", 2026, 16, 12, 18, 21.8),
        ("GeneralLeague", 2026, 16, 12, 19, 20.847),
        ("GeneralLeague", 2026, 16, 20, 30, 23),
        ("GeneralLeague", 2025, 16, 12, 18, 17.8),
        ("WoMELeague", 2026, 10, 9, 12, 14.7),
        ("WoMELeague", 2025, 10, 9, 12, 12.45),
    ],
)
def test_the_worked_projected_points(league, year, players, wins, games, points):
    played = [game(0, 1 + n // 2, int(n >= wins)) for n in range(games)]
    table = standings(range(players), played, 2, thresholds(league, year))
    [line] = [line for line in table if line.player == 0]
    assert round(float(line.score.points), 3) == points


def test_the_next_threshold_is_one_that_the_schedule_can_reach():
    general = thresholds("GeneralLeague", 2031)
    assert [SeasonScore(Fraction(1), n, 30 - n, general).next_threshold for n in (11, 12, 18)] == [
        12,
        18,
        None,
    ]
    assert SeasonScore(Fraction(1), 12, 2, general).next_threshold is None


def test_ties_go_to_head_to_head_then_sonneborn_berger_then_seed():
    def order(*games):
        return [line.player for line in standings([A, B, C, D, E], games, 1)]

    assert order(game(B, A), game(A, C), game(C, D), game(C, E)) == [C, B, A, D, E]
    assert order(game(A, E), game(B, C), game(C, D), game(C, E)) == [C, B, A, D, E]
    assert order(game(B, D), game(A, E)) == [A, B, C, D, E]


def test_a_draw_is_half_a_double_forfeit_two_losses_and_a_void_nothing():
    games = [game(A, B, None), game(A, C, None, GameEnding.DOUBLE_FORFEIT), game(B, C, None, GameEnding.VOID)]
    lines = {line.player: (line.score.points, line.tally) for line in standings([A, B, C], games, 1)}
    assert lines == {A: (0.5, (0, 1, 1)), B: (0.5, (0, 1, 0)), C: (0, (0, 0, 1))}


@pytest.mark.parametrize("size", range(2, 14))
def test_a_round_robin_is_complete_and_balanced_with_one_bye_each(size):
    single, double = (round_robin(range(size), legs) for legs in (1, 2))
    assert len({fixture.slot for fixture in single}) == len(single) == size * (size - 1) // 2
    firsts = Counter(fixture.players[0] for fixture in single)
    assert all(abs(2 * firsts[player] - (size - 1)) <= 1 for player in range(size))
    assert len({fixture.players for fixture in double}) == len(double) == size * (size - 1)
    assert max(Counter((f.round, player) for f in double for player in f.players).values()) == 1
    assert single[-1].round == size - 1 + size % 2


def test_games_open_earliest_first_within_each_limit():
    fixtures = round_robin([A, B, C, D], 2)
    opened = to_open(fixtures, [fixtures[0].slot], {A: 1, B: 2, C: 2, D: 0})
    assert fixtures[0].players == (A, D)
    assert [fixture.players for fixture in opened] == [(B, C), (C, B)]


def bracket(*given, **options):
    return knockout.bracket(*given, **options).rounds


def test_top_seeds_get_the_byes_and_meet_last():
    first, second, final = bracket(range(1, 7), [])
    assert [match.players for match in first] == [(1, None), (4, 5), (2, None), (3, 6)]
    assert [match.players for match in second] == [(1, None), (2, None)]
    assert [match.winner for match in second + final] == [None] * 3


def test_a_match_has_a_game_on_each_side_and_a_decider_only_if_level():
    def match(*games, withdrawn=()):
        return bracket([A, B], games, withdrawn)[0][0]

    assert [fixture.players for fixture in match().owed] == [(A, B), (B, A)]
    assert match(game(A, B, 1), game(B, A, None, leg=2)).winner == B
    level = game(A, B, 0), game(B, A, 0, leg=2)
    assert [(f.players, f.is_decider) for f in match(*level).owed] == [((A, B), True)]
    assert match(*level, game(B, A, 0, leg=3)).winner == B
    assert match(*level, game(B, A, None, leg=3)).winner == A
    assert match(*level, game(B, A, None, GameEnding.VOID, leg=3)).owed
    assert match(*level, withdrawn=[A]).winner == B


def test_double_forfeits_that_leave_a_match_level_put_both_out_and_give_the_next_opponent_a_bye():
    def neither(leg, one=B, other=C):
        return game(one, other, None, GameEnding.DOUBLE_FORFEIT, leg=leg)

    for games in ([neither(1), neither(2)], [game(B, C, 0), game(C, B, 0, leg=2), neither(3)]):
        [_, semi_final], [final] = bracket([A, B, C], games)
        assert semi_final.is_lost_by(B) and semi_final.is_lost_by(C) and not semi_final.owed
        assert (final.players, final.winner) == ((A, None), A)

    assert bracket([B, C], [neither(1), game(C, B, 0, leg=2)])[0][0].winner == C
    assert bracket([B, C], [neither(1), game(C, B, None, leg=2)])[0][0].owed[0].is_decider
    upper_half_out = [neither(1, A, D), neither(2, A, D)]
    assert not bracket([A, B, C, D], upper_half_out)[-1][0].is_decided
    assert bracket([A, B, C, D], [*upper_half_out, game(B, C, 1), game(C, B, 0, leg=2)])[-1][0].winner == C
    final = bracket([A, B, C, D], [*upper_half_out, neither(1), neither(2)])[-1][0]
    assert final.is_decided and final.winner is None


def test_a_second_withdrawal_brings_back_nobody_who_was_beaten():
    assert bracket([A, B, C], [], withdrawn=[B, C])[-1][0].players == (A, None)
    final = bracket([A, B, C], [game(A, C, 1), game(C, A, 0, leg=2)], withdrawn=[B, C])[-1][0]
    assert final.is_lost_by(A)


def test_promotion_and_relegation_shape_the_next_season():
    last = tiers.earned([[1, 2, 3], [4, 5, 6], [7, 8, 9]], movers=1)
    assert tiers.propose(range(1, 10), 3, last) == [[1, 2, 4], [3, 5, 7], [6, 8, 9]]
    assert tiers.propose([10, *range(2, 10)], 3, last) == [[2, 3, 4], [5, 6, 7], [10, 8, 9]]
    assert tiers.earned([[1, 2, 3], [4, 5, 6]], 1, withdrawn=[1, 4]) == {2: 0, 3: 0, 1: 1, 5: 0, 6: 1, 4: 1}


def test_tiers_come_from_seeds_unless_placed_and_none_is_left_with_one_player():
    assert tiers.propose(range(7), 3) == [[0, 1, 2], [3, 4], [5, 6]]
    assert tiers.propose(range(4), 2, placed={0: 1, 3: 0}) == [[1, 3], [0, 2]]
    assert tiers.propose(range(3), 3) == [[0, 1, 2]]
    assert tiers.propose(range(4), 2, placed={0: 0, 1: 0, 2: 0}) == [[0, 1, 2, 3]]
