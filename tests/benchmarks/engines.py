"""The engines against plain Python loops, as ratios in one run: python -m tests.benchmarks.engines

The looped sweep plays 200 games a cell and its time is scaled to 10,000; --full plays them all.
"""

import math
import random
import subprocess
import sys
from itertools import combinations
from statistics import median
from timeit import repeat
from unittest.mock import patch

from gamelib.median_game.meetings import Meetings

from gamelib import _progress
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.median_game import quantal
from gamelib.median_game.evolution import _play
from gamelib.median_game.space import space
from tests import board_loops, loops, one_at_a_time
from tests.benchmarks.report import report

dice = random.Random(1)
SOLVE = """
import resource, time
from gamelib import guess_who as gw
start = time.perf_counter()
gw.solve(gw.classic_board()).value()
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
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


def evolution():
    weights = [[dice.randint(1, 9) for _ in range(8)] for _ in range(40)]
    roster = {f"player {i}": plain_player(*weights[2 * i : 2 * i + 2]) for i in range(20)}
    first = seconds(lambda: mg.evolve(roster, 1_000), 1)
    matches = seconds(lambda: _play(Meetings(roster, mg.Rules(), 1, 1)), 1)
    report("Evolution of 20 players, against its matches", matches, first)
    again = seconds(lambda: mg.evolve(roster, 1_000, mg.Rules(draw=-0.2)), 1)
    report("Evolution at another draw", first, again)


def classic_board():
    """The recursion takes hours, so it is timed on 12 faces and scaled by the pairs of sets."""
    board = gw.classic_board()
    small = board.only(board.names[:12])
    everyone = frozenset(small)
    slow = seconds(lambda: board_loops.recursion(small, "riddler")(everyone, everyone), 1)
    slow *= (reachable(board) / reachable(small)) ** 2
    apart = subprocess.run([sys.executable, "-c", SOLVE], capture_output=True, check=True)
    fast, kilobytes = map(float, apart.stdout.split())
    report("The classic board", slow, fast, f"({kilobytes / 1000:.0f} MB, Python included)")


def reachable(board):
    traits, found = board_loops.traits_of(board).values(), set()
    latest = {frozenset(board)}
    while latest:
        found |= latest
        latest = {p for s in latest for yes in traits for p in (s & yes, s - yes) if p} - found
    return len(found)


def main():
    _progress.DELAY = math.inf
    grid, games = (gw.POST_SIZES, gw.POST_FRACTIONS), 10_000 if "--full" in sys.argv else 200
    slow = seconds(lambda: [looped_guess_who(n, f, games) for n in grid[0] for f in grid[1]], 1)
    report("Exact sweep, 630 cells", slow * 10_000 / games, seconds(lambda: gw.sweep(*grid)))

    slow = seconds(lambda: looped_guess_who(24, 0.3, 100_000))
    fast = seconds(lambda: gw.simulate(24, gw.fraction_split(0.3), games=100_000, seed=1))
    report("Guess Who, 100,000 games, N = 24", slow, fast)

    weights = [[dice.randint(1, 9) for _ in range(8)] for _ in range(20)]
    roster = {f"player {i}": plain_player(*weights[2 * i : 2 * i + 2]) for i in range(10)}
    trios = [dict(trio) for trio in combinations(roster.items(), 3)]
    slow = seconds(lambda: looped_median(trios[0], 100_000))
    report("Median game, 100,000 games", slow, seconds(lambda: mg.simulate(trios[0], 100_000, 1)))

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
    evolution()
    classic_board()


if __name__ == "__main__":
    main()
