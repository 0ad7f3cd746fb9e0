"""An equilibrium: one player that nobody can beat by switching, when it fills all three seats.

There are many; "everyone says 1" is one. This module selects the end of the logit path from
uniform play (see `common.logit`), solving each round as a one-shot game whose payoffs are the
values of the states that follow, from the last round back to the first.

The path keeps the game's symmetries, so they are imposed: players on equal scores mix alike, and
a number is as likely as its mirror image. Only the differences between scores matter, which
leaves 70 states under the standard rules.
"""

from functools import lru_cache

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.logit import PRECISION, TOLERANCE, LogitPath, NoConvergence
from gamelib.median_game.rules import STANDARD, Rules, check_rules
from gamelib.median_game.solver import Solved, exploitability
from gamelib.median_game.space import space

MAX_ROUNDS = MAX_NUMBERS = 12

Gaps = tuple[int, ...]


def equilibrium(rules: Rules = STANDARD) -> Solved:
    """Work out a player such that, if all three play so, none gains by switching.

    The game has many such players. This is the logit equilibrium: where players end up if they
    start at random and grow steadily sharper. Its exploitability is under 0.00001.

    Parameters
    ----------
    rules : Rules, optional
        By default, the standard game. It may have up to 12 rounds and 12 numbers.

    Returns
    -------
    Solved
        A player.
    """
    check.whole("rounds", check_rules(rules).rounds, 1, MAX_ROUNDS, " for an equilibrium")
    check.whole("numbers", rules.numbers, 1, MAX_NUMBERS, " for an equilibrium")
    return _equilibrium(rules, PRECISION)


@lru_cache(maxsize=128)
def _equilibrium(rules: Rules, precision: float) -> Solved:
    try:
        player = Solved("equilibrium", rules, _solve(rules, precision), equilibrium)
    except (NoConvergence, np.linalg.LinAlgError) as error:
        raise NoConvergence(f"found no equilibrium for {rules}: {error}") from error
    if not (gain := exploitability(player)) < TOLERANCE:
        raise NoConvergence(
            f"found no equilibrium for {rules}: exploitability is {gain:.1e}, over {TOLERANCE:.0e}"
        )
    return player


def _gaps(scores: Gaps) -> Gaps:
    return tuple(sorted(score - min(scores) for score in scores))


def _by_seat(solved: dict[Gaps, np.ndarray], scores: Gaps) -> np.ndarray:
    """A result stored for sorted, shifted scores, put back in seat order."""
    return solved[_gaps(scores)][[sorted(scores).index(score) for score in scores]]


def _solve(rules: Rules, precision: float) -> np.ndarray:
    game = space(rules.rounds)
    numbers = np.arange(rules.numbers)
    pairs = np.minimum(numbers, numbers[::-1])
    prior = np.bincount(pairs) / rules.numbers
    spread = (pairs == np.arange(len(prior))[:, None]) / np.bincount(pairs)[:, None]
    scorer = rules.chances(*np.ix_(numbers, numbers, numbers))
    outcomes = np.einsum("xyzo,ax,by,cz->oabc", scorer, spread, spread, spread, optimize=True)

    table = np.empty((len(game.states), rules.numbers))
    ends = sorted({_gaps(scores) for scores in game.scores.tolist()})
    values = dict(zip(ends, rules.chances(*np.transpose(ends)) @ rules.payoffs, strict=True))
    points = np.eye(4, 3, dtype=int)
    with progress("Equilibrium", rules.rounds) as advance:
        for span in reversed(game.rounds):
            stage = sorted({_gaps(state[1:]) for state in game.states[span]})
            following = [[_by_seat(values, s) for s in (gaps + points).tolist()] for gaps in stage]
            payoffs = np.einsum("goi,oabc->giabc", following, outcomes)
            groups = [[gaps.index(gap) for gap in gaps] for gaps in stage]
            mix = LogitPath(payoffs, prior, groups).follow(precision)
            means = np.einsum("giabc,ga,gb,gc->gi", payoffs, *mix.transpose(1, 0, 2))
            values = dict(zip(stage, means, strict=True))
            mixes = dict(zip(stage, mix @ spread, strict=True))
            table[span] = [_by_seat(mixes, state[1:])[0] for state in game.states[span]]
            advance(1)
    return table
