"""Small random games, with points and loops, against plain arithmetic."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import linprog

from gamelib import own_game as og
from tests import generated

pytestmark = pytest.mark.slow
RANDOM = og.random_player
POSITIONS = 6
every_kind = pytest.mark.parametrize(
    ("players", "can_repeat", "points"),
    [(1, 0, 1), (2, 0, 0), (3, 0, 1), (8, 0, 1), (1, 1, 1), (2, 1, 0), (2, 1, 1), (4, 1, 1)],
)


def random_game(seed, players, can_repeat, points, must_end=True):
    """Each position has a mover, and moves with weights on what follows and what is paid."""
    dice = random.Random(seed)
    ends = [*map(og.Winner, range(players)), og.Winner(None, at=1), *[og.End(at=2)] * points]

    def paid():
        amounts = [0, 0, 1, -2, Fraction(1, 3)] if points else [0]
        return (dice.randrange(players), dice.choice(amounts), dice.choice([None, players - 1]))

    def move(at):
        following = dice.choices([*range(0 if can_repeat else at + 1, POSITIONS), *ends], k=2)
        weights = {(each, paid()): dice.randint(1, 2) for each in following}
        return weights | ({(dice.choice(ends), paid()): 4} if must_end else {})

    plan = [
        (dice.randrange(players), [move(at) for _ in range(dice.randint(1, 3))])
        for at in range(POSITIONS)
    ]

    def function(turn, at=0):
        mover, moves = plan[at]
        following, payment = turn.roll(moves[turn.ask(mover, range(len(moves)))])
        if points:
            turn.pay(*payment)
        return following

    return plan, og.Game(function, players, draw=0.5)


def gain(player, payment):
    to, amount, by = payment
    return amount * ((player == to) - (player == by))


def prize(player, end):
    return 0 if isinstance(end, og.End) else {player: 1, None: Fraction(1, 2)}.get(end.player, 0)


def action_values(player, moves, ahead):
    return [
        sum(
            Fraction(weight, sum(move.values()))
            * (gain(player, paid) + (ahead(to) if isinstance(to, int) else prize(player, to)))
            for (to, paid), weight in move.items()
        )
        for move in moves
    ]


def payoffs(plan, strategies, depth):
    """Each player's mean payoff, where a player with no strategy does their best."""

    @cache
    def worth(at, turns):
        if not turns:
            return [0.0] * len(strategies)
        mover, moves = plan[at]
        values = [
            action_values(i, moves, lambda to, i=i: worth(to, turns - 1)[i])
            for i in range(len(strategies))
        ]
        taken = [
            k for k, v in enumerate(values[mover]) if strategies[mover] or v == max(values[mover])
        ]
        means = [sum(own[k] for k in taken) / len(taken) for own in values]
        return means if depth <= POSITIONS else [*map(float, means)]

    return worth(0, depth)


@every_kind
@given(seed=generated.seeds)
def test_values(players, can_repeat, points, seed):
    plan, game = random_game(seed, players, can_repeat, points)

    def expected(strategies):
        found = payoffs(plan, strategies, 40 if can_repeat else POSITIONS)
        return [pytest.approx(each, abs=1e-9) if can_repeat else each for each in found]

    everyone = [RANDOM] * players
    assert list(og.evaluate(game, everyone).mean_payoffs) == expected(everyone)
    others = [*everyone[1:], None]
    assert og.best_response(game, others).value(players - 1) == expected(others)[-1]
    try:
        solution = og.solve(game)
    except ValueError as error:
        assert can_repeat and points and players > 1 and "no equilibrium" in str(error)
        return
    if not can_repeat or players == 1 or not points:
        assert [*map(solution.value, range(players))] == expected([None] * players)
    for at in solution.table()["at"]:  # nobody gains by another move anywhere
        (mover, moves), table = plan[at], solution.moves(at=at)
        values = action_values(mover, moves, lambda to, i=mover: solution.value(i, at=to))
        assert list(table["value"]) == pytest.approx(values)
        assert [table["value"] @ table["share"], solution.value(mover, at=at)] == pytest.approx(
            [max(values)] * 2
        )


@every_kind
@given(seed=generated.seeds)
def test_the_four_tables(players, can_repeat, points, seed):
    plan, game = random_game(seed, players, can_repeat, points)
    player = players - 1
    scores, lengths, endings, visits = (Counter() for _ in range(4))
    now = {(0, Fraction(0)): 1.0}
    for turns in range(1, 35):
        now, before = Counter(), now
        for (at, score), chance in before.items():
            visits[at] += chance
            for move in plan[at][1] if chance > 1e-14 else ():
                for (to, paid), weight in move.items():
                    share = chance * weight / sum(move.values()) / len(plan[at][1])
                    if isinstance(to, int):
                        now[to, score + gain(player, paid)] += share
                        continue
                    scores[round(float(score + gain(player, paid)), 6)] += share
                    lengths[turns, game.winner(to)] += share
                    endings[game.winner(to), to.at or 0] += share

    def agree(table, keys, expected, tolerance):
        found = table.fillna(0).round({"score": 6}).set_index(keys).iloc[:, 0].to_dict()
        assert all(abs(found.get(k, 0) - expected[k]) < tolerance for k in {*found, *expected})

    strategies = [RANDOM] * players
    exact, played = og.evaluate(game, strategies), og.simulate(game, strategies, 2_000, seed=1)
    for outcome, tolerance in (exact, 2e-9), (played, 0.08):
        agree(
            outcome.scores().query("player == @player").drop(columns="player"),
            "score",
            scores,
            tolerance,
        )
        agree(outcome.lengths(), ["turns", "winner"], lengths, tolerance)
        ends = outcome.endings()
        agree(ends if "at" in ends else ends.assign(at=0), ["winner", "at"], endings, tolerance)
        agree(outcome.visits(), "at", visits, tolerance)
    assert played.mean_payoffs == pytest.approx([*map(float, exact.mean_payoffs)], abs=0.25)


@given(seed=generated.seeds)
def test_a_lone_player_who_can_stall_gets_the_most_that_any_way_of_playing_gives(seed):
    plan, game = random_game(seed, 1, True, 0, must_end=False)
    values = [0.0] * POSITIONS
    for _ in range(400):
        values = [float(max(action_values(0, moves, values.__getitem__))) for _, moves in plan]
    try:
        assert og.solve(game).value() == pytest.approx(values[0], abs=1e-4)
    except ValueError as error:
        assert "whatever is played" in str(error)
        assert 0 in values


@given(seed=generated.seeds)
def test_two_opposed_players_who_choose_at_once_in_a_loop_get_shapleys_value(seed):
    dice = random.Random(seed)
    paid = np.array([dice.randint(-3, 3) for _ in range(18)]).reshape(2, 3, 3)
    following = {moves: dice.randrange(2) for moves in product(range(2), range(3), range(3))}

    def function(turn, at=0):
        moves = at, *turn.ask_all(range(3), range(3))
        turn.pay(0, paid[moves], by=1)
        return following[moves] if turn.chance(3, 4) else og.End()

    solution = og.solve(og.Game(function))
    values = np.array([solution.value(at=at) for at in range(2)], float)
    tables = paid + 0.75 * values[[*following.values()]].reshape(2, 3, 3)
    for table, value in zip(tables, values, strict=True):  # the one fixed point
        weights = linprog(np.ones(3), -(table.T + 20), -np.ones(3)).x
        assert 1 / weights.sum() - 20 == pytest.approx(value, abs=1e-7)
