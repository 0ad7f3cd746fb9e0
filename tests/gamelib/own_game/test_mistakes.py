"""An author's mistakes are named, with the position and the move."""

import random

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from explorable.basics.progress import watching
from explorable.sliders.question import reason
from gamelib import own_game as og
from tests.own_games import matchsticks, pig

RANDOM = og.random_player
MISTAKES = {
    "1, [move]": "n is [2], but a position may hold only values that cannot change",
    "[1, 2]": "a tuple of (player, n), not [1, 2]",
    "1, 2, 3": "a tuple of (player, n), not (1, 2, 3)",
    "None": "must return a Winner",
    "og.Winner(2)": "there is no player 2: this game has 0 and 1",
    "og.Winner(None)": "tell Game what a draw pays",
    "turn.chance(3, 2)": "k from 0 to n, not 3 and 2",
    "turn.roll({1: -1})": "a roll must have finite weights of 0 or more",
    "turn.roll({1: 0})": "a roll must have a weight above 0",
    "turn.roll({1: 'half'})": "a roll must have numbers for weights",
    "turn.roll([])": "the number of outcomes of a roll",
    "turn.roll(6)": "a roll needs a list or a dict",
    "turn.ask(0, [1])": "may ask only once",
    "sum(iter(lambda: turn.chance(1, 1), False))": "may roll 1,000 times",
    "1 / 0": "ZeroDivisionError",
}
QUESTIONS = {
    "turn.ask(player, [])": "player 0 has no moves",
    "turn.ask(2, [1])": "there is no player 2",
    "turn.ask(player, [[1]])": "a move must be a value such as a number or a tuple",
    "turn.ask(player, {'a': 1, 'b': 1})": "stand for one move",
    "turn.ask(player, 3)": "moves must be a list",
    "turn.ask(player, range(10**9))": "over 10,000 moves",
    "turn.ask_all([1], [1], [1])": "for each of 2 players, and got 3",
    "turn.chance(1, 2) or turn.ask(player, [1])": "before it rolls",
}
CALLS = [og.solve, lambda game: og.simulate(game, [RANDOM] * 2, 50, seed=1)]


def game_with(question="turn.ask(player, [1, 2])", result="og.Winner(0)"):
    source = f"""def mine(turn, player=0, n=7):
        move = {question}
        return og.Winner(0) if move == 1 else ({result})"""
    exec(source, names := {"og": og, "random": random, "dice": random.Random(1)})
    return og.Game(names["mine"])


def refusal(call, *arguments):
    with pytest.raises((ValueError, TypeError, ZeroDivisionError)) as caught:
        call(*arguments)
    return reason(caught.value)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(("result", "words"), MISTAKES.items())
def test_a_mistake_after_a_move(result, words, call):
    said = refusal(call, game_with(result=result))
    assert words in said
    assert said.endswith("at player=0, n=7, after the move 2")


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(("question", "words"), QUESTIONS.items())
def test_a_mistake_in_asking(question, words, call):
    said = refusal(call, game_with(question))
    assert words in said
    assert said.endswith("at player=0, n=7")


@pytest.mark.parametrize("dice", ["dice.random() < 0.001", "random.random() < 1e-12"])
def test_dice_of_the_functions_own(dice):
    state = random.getstate()
    with pytest.raises(ValueError, match=r"n=7, after the move 2.*roll with turn\.chance"):
        og.solve(game_with(result=f"og.Winner(int({dice}))"))
    random.setstate(state)


def test_own_dice_late_in_a_large_game():
    dice = random.Random(1)

    def late(turn, n=0):
        return n + 1 if n < 30_000 else n + dice.randint(1, 2) if n < 31_000 else og.Winner(0)

    assert "two different answers at n=30" in refusal(og.solve, og.Game(late))


def test_a_strategys_mistakes():
    game, seen = og.Game(matchsticks), []

    def grudge(me, player, sticks):
        seen[:] = [] if sticks == 10 else [*{*seen, sticks}]
        return me.moves[-1 if 8 in seen else 0]

    for strategy, words in [
        (
            lambda me, player, sticks: 4,
            "strategy at player=0, sticks=10 must be in (1, 2, 3), not 4",
        ),
        (lambda me, player, sticks: {1: -1}, "sticks=10 must have finite weights"),
        (lambda me, player, sticks: np.ones(3), "must be one move or a dict of weights"),
        (lambda me, sticks: 1, "must be a function of (me, player, sticks)"),
        (lambda me, player, sticks, rng: 1, "has an argument called rng"),
        (grudge, "dice or a memory"),
        (og.solve(game.starting(most=2)), "for another game, other settings or another seat"),
        (None, "a list of 2, one for each player"),
    ]:
        assert words in refusal(og.evaluate, game, [strategy, RANDOM])
    assert "None for the one who responds" in refusal(og.best_response, game, [RANDOM] * 2)
    greedy = og.evaluate(game.starting(most=10), [lambda me, *position, most: most, RANDOM])
    assert greedy.mean_turns == 1


def test_a_game_that_need_never_end():
    def stalling(turn, player=0, sticks=3):
        left = sticks - turn.ask(player, [1, 0] if sticks == 2 else [1])
        return (1 - player, left) if left else og.Winner(player)

    game, idle = og.Game(stalling, limit=5_000), lambda me, *position: me.moves[-1]
    for call, *arguments in [og.solve], [og.evaluate, [idle] * 2], [og.best_response, [None, idle]]:
        assert "sticks=2, it can go on for ever" in refusal(call, game, *arguments)
    assert "still going after 5,000 turns" in refusal(og.simulate, game, [idle] * 2)
    assert og.evaluate(game, [RANDOM] * 2).mean_turns == pytest.approx(4)


def test_choosing_at_once_with_a_position_that_comes_again_is_valued_but_not_solved():
    def hands(turn):
        a, b = turn.ask_all(range(3), range(3))
        return () if a == b else og.Winner(int((b - a) % 3 == 1))

    assert "one or two players take turns" in refusal(og.solve, og.Game(hands))
    assert og.best_response(og.Game(hands), [None, lambda me: {0: 2, 1: 1}]).value() == 1


def test_too_many_positions_show_progress_can_be_stopped_and_name_the_limit():
    game, reports = og.Game(pig, limit=3_000).starting(goal=100), []
    with watching(lambda label, done, total: reports.append(done)):
        assert "over 3,000 outcomes, which is its limit" in refusal(og.solve, game)
    assert 2_900 < reports[-1] <= 3_000

    def stop(*report):
        raise KeyboardInterrupt

    with watching(stop), pytest.raises(KeyboardInterrupt):
        og.solve(game)


def test_a_game_is_checked_when_it_is_made():
    assert "n needs a default" in refusal(og.Game, lambda turn, n: n)
    assert "use a tuple for a list" in refusal(og.Game, lambda turn, n=[]: n)
    assert "not 'stick'" in refusal(lambda: og.Game(matchsticks).starting(stick=3))
    assert "og.Game(function)" in refusal(og.solve, matchsticks)


@pytest.mark.parametrize(("body", "line"), [("turn.ask(0, [])", "turn.ask"), ("[n]", "def mine")])
def test_a_notebooks_traceback_ends_in_the_authors_function(body, line, tmp_path):
    shown = []
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))
    try:
        shell._showtraceback = lambda kind, error, lines: shown.extend(lines)
        shell.user_ns.update(og=og)
        shell.run_cell(f"def mine(turn, n=1):\n    return {body}\nog.solve(og.Game(mine))", True)
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    assert ("in mine" in shown[-2], line in shown[-2], "at n=1" in shown[-1]) == (True,) * 3
