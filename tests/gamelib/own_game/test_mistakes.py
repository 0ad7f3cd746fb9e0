"""An author's mistakes are named, with the position and the move."""

import random
from collections import namedtuple

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from explorable.basics.progress import watching
from explorable.sliders.question import reason
from gamelib import own_game as og
from gamelib.own_game import limits
from tests import own_games
from tests.own_games import matchsticks, pig

RANDOM = og.random_player
Take, Give = namedtuple("Take", "n"), namedtuple("Give", "n")
MISTAKES = {
    "1, [move]": "n is [2], but a position may hold only values that cannot change",
    "[1, 2]": "a tuple of (player, n), not [1, 2]",
    "1, 2, 3": "a tuple of (player, n), not (1, 2, 3)",
    "None": "must return a Winner",
    "og.Winner(2)": "there is no player 2: this game has 0 and 1",
    "og.Winner(None)": "tell Game what a draw pays",
    "og.Winner(move > 5)": "Winner needs a player's number or None, not False",
    "og.End(at=(1,))": "at= must be the last position as a tuple of (player, n), not (1,)",
    "turn.pay(2, 1)": "there is no player 2",
    "turn.pay(0, 1, by=-1)": "there is no player -1",
    "turn.pay(0, float('nan'))": "pay needs a number of points, not nan",
    "turn.roll(dict.fromkeys(range(10_001), 1))": "at most 10,000 weights",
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
    "turn.ask(player, [Take(1), Give(1)])": "Take(n=1) and Give(n=1) for equal",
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
    exec(source, names := {**globals(), "dice": random.Random(1)})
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
    with pytest.raises(ValueError, match=r"n=7.*roll with turn\.chance"):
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
        (lambda me, sticks, player: 1, "has sticks where the position has player"),
        (lambda me, sticks, k=4: 1, "has sticks where the position has player"),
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
    assert og.best_response(game, [None, idle]).value() == 0
    for call, *arguments in [og.solve], [og.evaluate, [idle] * 2]:
        assert "sticks=2, it can go on for ever" in refusal(call, game, *arguments)
    assert "still going after 5,000 turns" in refusal(og.simulate, game, [idle] * 2)
    assert og.evaluate(game, [RANDOM] * 2).mean_turns == pytest.approx(4)


@pytest.mark.parametrize(
    ("staying", "leaving", "words"),
    [
        (1, 0, "a score with no bound"),
        (0, -1, "for ever, which pays best"),
        (0, 0, ""),
        (-1, -5, ""),
    ],
)
def test_a_lone_player_may_stall_unless_that_pays(staying, leaving, words):
    def waiting(turn):
        stays = turn.ask(0, [True, False])
        turn.pay(0, staying if stays else leaving)
        return () if stays else og.End()

    game = og.Game(waiting, 1)
    assert words in refusal(og.solve, game) if words else og.solve(game).value() == leaving


def test_a_game_that_cannot_end():
    assert "for ever, whatever is played" in refusal(og.solve, og.Game(lambda turn, n=0: 1 - n))


def test_what_solve_cannot_take_is_refused_by_its_limit():
    four = og.Game(lambda turn: og.Winner(sum(turn.ask_all(*[[0, 1]] * 4)) % 4), 4)
    assert "at most 3 players who choose at once" in refusal(og.solve, four)
    assert og.best_response(four, [None, *[RANDOM] * 3]).value(0) == 1 / 8

    def wide(turn):
        a, b = turn.ask_all(range(151), range(151))
        return og.Winner({0: 0, 1: 1, 2: 1}.get((a * a + b) % 151))

    assert "at most 150 moves each" in refusal(og.solve, og.Game(wide, draw=0))
    assert "player 0 has a choice" in refusal(og.evaluate, og.Game(wide, draw=0))
    crowd = og.Game(lambda turn: turn.ask_all(*[range(500)] * 3), 3)
    assert "1,500,000 outcomes in one turn" in refusal(og.solve, crowd)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("counting", "tosses"),
        ("doubling", "pot"),
        ("remembering", "tosses"),
        ("wandering", "place"),
    ],
)
def test_a_game_without_end_names_the_part_that_grows(name, part, monkeypatch):
    for limit in "OUTCOMES", "POSITIONS", "BYTES":
        monkeypatch.setattr(limits, limit, getattr(limits, limit) // 100)
    assert f"Its part {part} keeps growing" in refusal(og.solve, og.Game(getattr(own_games, name)))


def test_so_does_one_that_nests_its_tuples():
    game = og.Game(lambda turn, n=0, past=(): (n, ("again", past)))
    assert "Its part past keeps growing" in refusal(og.solve, game)


def test_so_does_a_simulation():
    game = og.Game(lambda turn, n=0, past=(): (n, (*past, "again")))
    assert "its part past keeps growing" in refusal(og.simulate, game)


def test_named_tuples_that_are_equal_stay_apart_as_positions():
    def phases(turn, phase=(0,)):
        if phase == (0,):
            return turn.roll([Take(1), Give(1)])
        return og.Winner(turn.ask(0, [0, 1]) if isinstance(phase, Give) else 1)

    game = og.Game(phases)
    solution = og.solve(game)
    assert [solution.value(phase=phase) for phase in ((0,), Take(1), Give(1))] == [0.5, 0, 1]
    assert og.evaluate(game, [solution] * 2).win_probabilities == (0.5, 0.5)


@pytest.mark.parametrize("call", [og.solve, og.evaluate, og.simulate])
def test_a_position_that_may_be_wrapped_twice_is_refused(call):
    def collecting(turn, seen=(), *, wrap=True):
        seen += ((turn.roll([1, 2]), "pair"),)
        return og.Winner(0) if len(seen) > 2 else (seen,) if wrap else seen

    assert "Return seen alone, and not (seen,)" in refusal(call, og.Game(collecting))
    assert call(og.Game(collecting).starting(wrap=False))


def test_player_0_is_never_dropped_from_a_position():
    solution = og.solve(og.Game(matchsticks).starting(player=1))
    assert "Put whose value first" in refusal(lambda: solution.value(player=0, sticks=5))
    assert solution.value(0, player=0, sticks=5) == 1


@pytest.mark.parametrize("change", ["MOST = 2", "RULES['last wins'] = False"])
def test_a_solution_never_goes_on_by_rules_that_have_changed(change):
    names = {"og": og, "MOST": 3, "RULES": {"last wins": True}}
    source = """def sticks(turn, player=0, left=30):
        left -= turn.ask(player, range(1, min(MOST, left) + 1))
        winner = player if RULES["last wins"] else 1 - player
        return (1 - player, left) if left else og.Winner(winner)"""
    exec(source, names)
    solution = og.solve(og.Game(names["sticks"]))
    assert solution.value(left=32) == 0
    exec(change, names)
    assert "Something that it reads has changed" in refusal(lambda: solution.value(left=36))
    assert solution.value(left=28) == 0


def test_a_position_that_fails_leaves_the_solution_whole():
    def fragile(turn, n=3):
        return og.Winner(0) if n == 0 else n - 1 + 0 // (n - 5)

    solution = og.solve(og.Game(fragile))
    for _ in range(2):
        assert "at n=5" in refusal(lambda: solution.value(n=7))
    assert solution.value(n=4) == 1


def test_too_many_positions_show_progress_can_be_stopped_and_name_the_limit():
    game, reports = og.Game(pig, limit=30_000).starting(goal=100), []
    with watching(lambda label, done, total: reports.append(done)):
        assert "over 30,000 outcomes, which is its limit" in refusal(og.solve, game)
    assert 25_000 < reports[-1] <= 30_000

    def stop(*report):
        raise KeyboardInterrupt

    with watching(stop), pytest.raises(KeyboardInterrupt):
        og.solve(game)


def test_a_game_is_checked_when_it_is_made():
    assert "n needs a default" in refusal(og.Game, lambda turn, n: n)
    assert "use a tuple for a list" in refusal(og.Game, lambda turn, n=[]: n)
    assert "not 'stick'" in refusal(lambda: og.Game(matchsticks).starting(stick=3))
    assert "from 1 to 8" in refusal(og.Game, matchsticks, 9)
    assert "different names" in refusal(og.Game, matchsticks, ["Al", "Al"])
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
