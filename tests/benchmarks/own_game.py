"""Games of one's own, beside OpenSpiel's value iteration: python -m tests.benchmarks.own_game"""

import math
import subprocess
import sys

import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration

from explorable.basics import progress
from gamelib import own_game as og
from gamelib.own_game.cycles import TIE
from tests.benchmarks.engines import seconds
from tests.benchmarks.report import report
from tests.own_games import pig, yes_again

APART = """
import time
from gamelib import own_game as og
from tests import own_games
start = time.perf_counter()
solution = og.solve(og.Game(own_games.{}, limit=10**7).starting({}))
seconds = time.perf_counter() - start
kilobytes = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
outcomes = len(solution._solved[0].graph.targets)
print(f"{{outcomes:,}} outcomes, {{float(solution.value()):.7f}},", end=" ")
print(f"{{seconds:.1f}} s, {{kilobytes // 1000}} MB")
"""


def apart(name, arguments):
    done = subprocess.run(
        [sys.executable, "-c", APART.format(name, arguments)], capture_output=True, check=True
    )
    print(f"{name}({arguments}): {done.stdout.decode().strip()}", flush=True)


def beside_openspiel(goal):
    """Its values run from -1 to 1, so the same tolerance on a chance is twice as large there."""
    theirs, ours = pyspiel.load_game("pig", {"winscore": goal}), og.Game(pig).starting(goal=goal)
    found = []
    slow = seconds(lambda: found.append(value_iteration(theirs, -1, 2 * TIE, cyclic_game=True)), 1)
    gap = (1 + found[0][str(theirs.new_initial_state())]) / 2 - og.solve(ours).value()
    report(f"Pig to {goal}", slow, seconds(lambda: og.solve(ours)), f"(they differ by {gap:.0e})")


if __name__ == "__main__":
    progress.DELAY = math.inf
    beside_openspiel(30)
    print(f"yes_again: {seconds(lambda: og.solve(og.Game(yes_again))):.2f} s")
    apart("pig", "goal=100")
    for sticks in 25_000, 50_000, 100_000:
        apart("matchsticks", f"sticks={sticks}")
