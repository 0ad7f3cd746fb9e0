"""The engines against plain Python loops, as ratios in one run: python -m tests.benchmarks.engines

Nothing is scaled up. Both sides of a ratio do the same work, except that our tournament is exact.
"""

import math
import random
import subprocess
import sys
from itertools import combinations
from statistics import median
from timeit import repeat
from unittest.mock import patch

from explorable.basics import progress
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.median_game import quantal
from gamelib.median_game.space import space
from tests import board_loops, loops, one_at_a_time
from tests.benchmarks.report import report

dice = random.Random(1)
SOLVE = """
import time
from gamelib import guess_who as gw
start = time.perf_counter()
gw.solve(gw.classic_board()).value()
# Linux's ru_maxrss would count the memory of the process that started this one.
print(time.perf_counter() - start, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def seconds(work, times=3):
    return median(repeat(work, space.cache_clear, number=1, repeat=times))


def plain_split(fraction):
    def strategy(mine, theirs):
        return gw.GUESS if 1 in (mine, theirs) else math.ceil(mine * fraction - 1e-9)

    return strategy


def plain_player(behind, ahead):
    def player(my_score, others):
        return behind if my_score <= min(others.values()) else ahead

    return player


def looped_guess_who(n, fraction, games):
    strategy = plain_split(fraction)
    return sum(loops.guess_who_game(n, strategy, dice) for _ in range(games))


def looped_median(players, games):
    return [loops.median_game(players, dice) for _ in range(games)]


def equilibrium():
    """The two take turns, so that both meet the same load."""
    times = {one_at_a_time.EachInTurn: [], quantal.LogitPath: []}
    for path in [*times] * 15:
        with patch.object(quantal, "LogitPath", path):
            times[path].append(seconds(lambda: quantal._solve(mg.Rules(), quantal.PRECISION), 1))
    report("Equilibrium, 8 x 8", *map(median, times.values()))


def classic_board():
    """The recursion takes hours on the whole board, so the ratio is for its first 12 faces."""
    small = gw.classic_board().only(gw.classic_board().names[:12])
    everyone = frozenset(small)
    slow = seconds(lambda: board_loops.recursion(small, "riddler")(everyone, everyone), 1)
    report("Twelve faces of the classic board", slow, seconds(lambda: gw.solve(small)))
    apart = subprocess.run([sys.executable, "-c", SOLVE], capture_output=True, check=True)
    whole, kilobytes = map(float, apart.stdout.split())
    print(f"The whole board: {whole:.2f} s and {kilobytes / 1000:.0f} MB, Python included")


def main():
    progress.DELAY = math.inf
    grid, games = (gw.POST_SIZES, gw.POST_FRACTIONS), 1_000
    slow = seconds(lambda: [looped_guess_who(n, f, games) for n in grid[0] for f in grid[1]], 1)
    report("Sweep of 630 cells, 1,000 games each", slow, seconds(lambda: gw.sweep(*grid, games, 1)))
    print(f"The exact sweep: {1000 * seconds(lambda: gw.sweep(*grid)):.1f} ms")

    slow = seconds(lambda: looped_guess_who(24, 0.3, 100_000))
    fast = seconds(lambda: gw.simulate(24, gw.fraction_split(0.3), games=100_000, seed=1))
    report("Guess Who, 100,000 games, N = 24", slow, fast)
    fast = seconds(lambda: gw.simulate(24, plain_split(0.3), games=100_000, seed=1))
    report("The same with a user's strategy, really played", slow, fast)

    weights = [[dice.randint(1, 9) for _ in range(8)] for _ in range(20)]
    roster = {f"player {i}": plain_player(*weights[2 * i : 2 * i + 2]) for i in range(10)}
    trios = [dict(trio) for trio in combinations(roster.items(), 3)]
    slow = seconds(lambda: looped_median(trios[0], 100_000))
    fast = seconds(lambda: mg.simulate(trios[0], 100_000, 1, tabulate=True))
    report("Median game, 100,000 games, tabulated", slow, fast)
    report("The same, really played", slow, seconds(lambda: mg.simulate(trios[0], 100_000, 1)))

    def recursion():
        worth = loops.guess_who_recursion()
        return [worth(size, size) for size in range(1, 201)]

    report("solve(200)", seconds(recursion, 1), seconds(lambda: gw.solve(200)))

    slow = seconds(lambda: [looped_median(trio, 1_000) for trio in trios], 1)
    report(
        "Tournament, 10 players, 120 matches",
        slow,
        seconds(lambda: mg.tournament(roster).ranking),
    )
    equilibrium()
    classic_board()


if __name__ == "__main__":
    main()
