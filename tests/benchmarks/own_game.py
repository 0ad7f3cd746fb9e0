"""Games of one's own, beside what a user would write: python -m tests.benchmarks.own_game"""

import math
import random
import subprocess
import sys
from fractions import Fraction
from functools import cache

import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration

from explorable.basics import progress
from gamelib import own_game as og
from tests import own_games
from tests.benchmarks.engines import seconds
from tests.benchmarks.report import report

APART = """
import time
from gamelib import own_game as og
from tests import own_games
start = time.perf_counter()
try:
    print(f"{{float(og.solve(og.Game(own_games.{}).starting({})).value()):.7f}},", end=" ")
except ValueError:
    print("refused,", end=" ")
kilobytes = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(f"{{time.perf_counter() - start:.1f}} s, {{kilobytes // 1000}} MB")
"""


def apart(name, arguments=""):
    done = subprocess.run(
        [sys.executable, "-c", APART.format(name, arguments)], capture_output=True, check=True
    )
    print(f"{name}({arguments}): {done.stdout.decode().strip()}", flush=True)


def beside_openspiel(goal):
    """Its values run from -1 to 1, so the same tolerance on a chance is twice as large there."""
    theirs = pyspiel.load_game("pig", {"winscore": goal})
    ours = og.Game(own_games.pig).starting(goal=goal)
    found = []
    slow = seconds(lambda: found.append(value_iteration(theirs, -1, 2e-12, cyclic_game=True)), 1)
    gap = (1 + found[0][str(theirs.new_initial_state())]) / 2 - og.solve(ours).value()
    report(f"Pig to {goal}", slow, seconds(lambda: og.solve(ours)), f"(they differ by {gap:.0e})")


def guess_who(turn, player=0, mine=24, theirs=24):
    move = turn.ask(player, ["guess", *range(1, mine)])
    if move == "guess":
        return og.Winner(player if turn.chance(1, mine) else 1 - player)
    return 1 - player, theirs, move if turn.chance(move, mine) else mine - move


def guess_who_by_recursion(faces):
    @cache
    def chance(mine, theirs):
        asks = (
            1
            - Fraction(k, mine) * chance(theirs, k)
            - Fraction(mine - k, mine) * chance(theirs, mine - k)
            for k in range(1, mine)
        )
        return max([Fraction(1, mine), *asks])

    return chance(faces, faces)


def beside_recursion(faces):
    game = og.Game(guess_who).starting(mine=faces, theirs=faces)
    assert og.solve(game).value() == guess_who_by_recursion(faces)
    theirs = seconds(lambda: guess_who_by_recursion(faces))
    report(f"Guess Who on {faces} faces", theirs, seconds(lambda: og.solve(game)))


def rising(most):
    def one_by_one():
        solution = og.solve(game)
        return [solution.value(sticks=n) for n in range(1, most + 1)]

    game = og.Game(own_games.matchsticks)
    once = seconds(lambda: og.solve(game.starting(sticks=most)))
    report(f"1 to {most} sticks, beside one solve", once, seconds(one_by_one))


def roll_from(sides):
    return seconds(lambda: og.solve(og.Game(lambda turn: og.Winner(turn.roll(sides) % 2))))


def pig_by_a_loop(games, dice):
    for _ in range(games):
        mine = theirs = total = 0
        while mine + total < 10:
            if total and dice.choice(["roll", "hold"]) == "hold":
                mine, theirs, total = theirs, mine + total, 0
            elif (die := dice.randint(1, 6)) == 1:
                mine, theirs, total = theirs, mine, 0
            else:
                total += die


if __name__ == "__main__":
    progress.DELAY = math.inf
    beside_recursion(24)
    beside_recursion(50)
    rising(200)
    rising(1_000)
    as_list, as_dict = roll_from(range(2_000)), roll_from(dict.fromkeys(range(2_000), 1))
    report("A dict of 2,000 weights, beside a list", as_list, as_dict)
    played = seconds(lambda: og.simulate(og.Game(own_games.pig), [og.random_player] * 2, seed=1))
    report("10,000 games of Pig", seconds(lambda: pig_by_a_loop(10_000, random.Random(1))), played)
    beside_openspiel(30)
    apart("pig", "goal=100")
    for name in "counting", "doubling", "remembering", "wandering":
        apart(name)
