import itertools
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib import guess_who as gw
from tests import generated, loops


def positions(n):
    return itertools.product(range(1, n + 1), repeat=2)


@pytest.mark.parametrize(
    ("n", "rules", "chance"),
    [
        (1, "riddler", "1"),
        (4, "riddler", "9/16"),
        (14, "riddler", "55/98"),
        (24, "riddler", "5/9"),
        (24, "race", "91/144"),
        (24, "lenient", "2/3"),
    ],
)
def test_reference_values(n, rules, chance):
    assert gw.solve(n, rules).value(n, n) == Fraction(chance)


@pytest.mark.parametrize("rules", ["riddler", "race", "lenient"])
def test_values_and_all_best_moves_match_a_recursion(rules):
    solution, worth = gw.solve(21, rules), loops.guess_who_recursion(rules)
    table = solution.table().set_index(["mine", "theirs"])
    for a, b in positions(21):
        if rules == "race" and 1 in (a, b):
            assert (solution.value(a, b), solution.best_moves(a, b)) == (a == 1, ())
            continue
        moves = worth(a, b)
        assert solution.move_values(a, b) == moves
        assert solution.value(a, b) == max(moves.values())
        best = solution.best_moves(a, b)
        assert set(best) == {move for move in moves if moves[move] == max(moves.values())}
        assert (table.at[(a, b), "ask"] or gw.GUESS) == best[0]


def test_the_published_rule_is_optimal_everywhere_to_200():
    solution = gw.solve(200)
    assert all(gw.optimal(a, b) in solution.best_moves(a, b) for a, b in positions(200))


@given(st.integers(1, 30), generated.seeds)
def test_no_strategy_beats_the_solved_value(n, seed):
    value, challenger = gw.solve(n).value(n, n), generated.strategy(seed)
    assert gw.win_probability(n, challenger, gw.optimal) <= value
    assert gw.win_probability(n, gw.optimal, challenger) >= value


@given(
    st.integers(2, 16),
    generated.seeds.map(generated.strategy) | st.floats(0.05, 0.95).map(gw.fraction_split),
)
def test_best_response_matches_a_recursion_and_earns_its_value(n, opponent):
    reply, worth = gw.best_response(n, opponent), loops.guess_who_recursion(opponent=opponent)
    for a, b in positions(n):
        assert worth(a, b)[reply(a, b)] == max(worth(a, b).values()) == reply.value(a, b)
    assert gw.win_probability(n, reply, opponent) == reply.value(n, n)


def test_memory_grows_as_n_squared():
    peaks = []
    for n in 300, 600:
        tracemalloc.start()
        gw.solve(n)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.5 * peaks[0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gw.solve(2_001), "n must .* 2,000"),
        (lambda: gw.best_response(2_001, gw.optimal), "n must .* 2,000"),
        (lambda: gw.solve(4, "house"), "'riddler', 'race', 'lenient', not 'house'"),
        (lambda: gw.solve(4).value(5, 1), "mine must .* 1 to 4"),
        (lambda: gw.win_probability(5, gw.best_response(4, gw.optimal)), "size solved for"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_match_prices_each_move():
    match = gw.Match(4, gw.optimal, seed=1)
    assert match.chance == Fraction(9, 16)
    with pytest.raises(ValueError, match=r"your move .* 1 to 3"):
        match.move(4)
    assert match.move(2) == (Fraction(1, 16), (1, 3))
    assert match.boards[0] == 2
    match.move(gw.GUESS)
    assert match.table()["probability"].iloc[-1] == match.won
    with pytest.raises(ValueError, match="over"):
        match.move(1)


def test_a_match_can_go_second_and_face_dice():
    match = gw.Match(24, lambda mine, theirs, rng: mine // 2, first=False, seed=1)
    assert (match.boards, match.knows_opponent) == ((24, 12), False)
    assert match.chance == Fraction(4, 9)


def test_a_solution_is_named_optimal_play():
    assert set(gw.evaluate(24, gw.solve(24)).turns["plays"]) == {"optimal play"}


def test_the_worth_of_an_illegal_move_is_refused():
    with pytest.raises(ValueError, match="move must be a whole number from 1 to 3, or GUESS"):
        gw.solve(4).worth(4, 4, 9)
    with pytest.raises(ValueError, match="the race is over"):
        gw.solve(4, "race").worth(4, 1, 2)
