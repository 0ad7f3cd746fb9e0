"""An equilibrium of one turn in which players choose at once.

`payoffs[i, x, y, ...]` goes to the i-th of those players. Moves that are strictly dominated are
dropped, and each player's payoffs are scaled to run from 0 to 1, so that tiny stakes count in full.
Then a saddle point is taken if there is one, or even mixes if those are an equilibrium. Failing
that, two who are opposed get the mixes that guarantee them most, by linear programming. Others get
the end of the logit path: see `common.logit`.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from gmpy2 import mpq
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from explorable.basics.progress import progress
from gamelib.common.logit import PRECISION, LogitPath, NoConvergence
from gamelib.own_game.game import Game, Unsolvable
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import TIE

MAX_MOVES = 150  # for the logit path, whose work grows with the cube of this
_NEGLIGIBLE = 1e-9
_ATTEMPTS = 4


def shares(
    game: Game, graph: Graph, node: int, values: ArrayLike, tie: float, stakes: float = 0
) -> list[Any]:
    """The share of each action, from what each is worth to those who choose.

    They are exact if nobody has to mix, since every combination of the moves that are made is an
    equilibrium by itself. Mixing in a later turn leaves small errors in the values, in proportion
    to its `stakes`, so no payoffs are scaled up by more than those would be.
    """
    payoffs = np.array(values, float if tie else object).reshape(-1, *graph.shape(node))
    try:
        with progress("Solving") as advance:  # so that it can be stopped
            advance(0)
        mixes = _equilibrium(payoffs, tie, stakes)
    except NoConvergence as error:
        raise Unsolvable(f"found no equilibrium {game.where(graph.nodes[node])}: {error}") from None
    return reduce(np.multiply.outer, mixes).ravel().tolist()


def marginal(shares: np.ndarray, axis: int) -> np.ndarray:
    """One player's mix, from the shares of all combinations of moves."""
    return shares.sum(axis=tuple(other for other in range(shares.ndim) if other != axis))


def against(table: np.ndarray, others: Mapping[int, np.ndarray]) -> np.ndarray:
    """What each of one player's moves is worth, if the `others` play these mixes on their axes."""
    for axis in sorted(others, reverse=True):
        table = np.moveaxis(table, axis, -1) @ others[axis]
    return table


def regrets(payoffs: np.ndarray, mixes: Sequence[np.ndarray]) -> list[float]:
    """What each player would gain by the best reply to the others."""
    found = []
    for player, table in enumerate(payoffs):
        values = against(table, {i: mix for i, mix in enumerate(mixes) if i != player})
        found.append(values.max() - values @ mixes[player])
    return found


def _equilibrium(payoffs: np.ndarray, tie: float, stakes: float) -> list[np.ndarray]:
    kept = _undominated(payoffs, tie)
    left = payoffs[np.ix_(np.arange(len(kept)), *kept)]
    is_best = [
        (top := own.max(i, keepdims=True)) - own <= tie * abs(top) for i, own in enumerate(left)
    ]
    is_stable = np.all(is_best, axis=0)
    are_opposed = len(left) == 2 and np.ptp(left.sum(axis=0)) <= 10 * tie * abs(left).max()
    if are_opposed and is_stable.any():
        found = [is_stable.any(axis=1), is_stable.any(axis=0)]
    else:
        scaled = _scaled(left, tie, 0 if are_opposed else stakes)
        found = _mixes(scaled.tobytes(), scaled.shape, bool(are_opposed))
    is_pure = is_stable[np.ix_(*(mix > 0 for mix in found))].all()
    mixes = [np.zeros(size, object if is_pure else float) for size in payoffs.shape[1:]]
    for mix, moves, own in zip(mixes, kept, found, strict=True):
        mix[moves[own > 0]] = mpq(1, int(sum(own > 0))) if is_pure else own[own > 0]
    return mixes


def _scaled(payoffs: np.ndarray, tie: float, stakes: float) -> np.ndarray:
    """Exact payoffs become floats only after this, so no difference between them is lost."""
    scaled = np.zeros(payoffs.shape)
    for player, own in enumerate(payoffs):
        if np.ptp(own) > tie * abs(own).max():
            scaled[player] = (own - own.min()) / max(np.ptp(own), stakes)
    return scaled


def _undominated(payoffs: np.ndarray, tie: float) -> list[np.ndarray]:
    """Each player's moves, less any that another move beats whatever the others do."""
    kept = [np.arange(size) for size in payoffs.shape[1:]]
    before = 0
    while before != (before := sum(map(len, kept))):
        for player in range(len(kept)):
            own = np.moveaxis(payoffs[player][np.ix_(*kept)], player, 0).reshape(
                len(kept[player]), -1
            )
            own = (own - own.max(axis=0) if not tie else own).astype(float)
            kept[player] = kept[player][
                [not (own > row + tie * abs(row)).all(axis=1).any() for row in own]
            ]
    return kept


@lru_cache(maxsize=1024)
def _mixes(scaled: bytes, shape: tuple[int, ...], are_opposed: bool) -> list[np.ndarray]:
    """Many positions of a game have the same scaled payoffs."""
    payoffs = np.frombuffer(scaled).reshape(shape)
    even = [np.full(size, 1 / size) for size in shape[1:]]
    if (
        max(regrets(payoffs, even)) < TIE * payoffs.mean(axis=tuple(range(1, len(shape)))).min()
        or not payoffs.any()
    ):
        return even
    return _safest(payoffs) if are_opposed else _logit(payoffs)


def _safest(payoffs: np.ndarray) -> list[np.ndarray]:
    """Find the least weights on rows that get 1 from every column. Their duals are on columns.

    The rows go to the player who can expect less, whose payoffs therefore have more digits.
    """
    tables = [payoffs[0], payoffs[1].T]
    most = [table.max(axis=0).min() for table in tables]
    poorer = int(most[1] < most[0])
    table = np.minimum(tables[poorer] / most[poorer], 1e14)
    exactly = dict.fromkeys(["primal_feasibility_tolerance", "dual_feasibility_tolerance"], 1e-10)
    found = linprog(np.ones(len(table)), -table.T, -np.ones(table.shape[1]), options=exactly)
    if found.success:
        rows, columns = (
            own.clip(0) / own.clip(0).sum() for own in (found.x, -found.ineqlin.marginals)
        )
        if (table @ columns).max() <= (1 + _NEGLIGIBLE) * (rows @ table).min():
            return [columns, rows] if poorer else [rows, columns]
    raise NoConvergence("its payoffs differ too much in size for floats to get it right")


def _logit(payoffs: np.ndarray) -> list[np.ndarray]:
    """The path needs three players with equally many moves, so we repeat moves and add an idler.

    If it is lost, it is followed again from a prior that is nudged.
    """
    players = len(payoffs)
    if max(payoffs.shape[1:]) > MAX_MOVES:
        raise NoConvergence(f"players who are not opposed may have at most {MAX_MOVES} moves each")
    three = payoffs if players == 3 else np.stack([*payoffs, 0 * payoffs[0]])[..., None]
    moves = [np.arange(max(three.shape[1:])) % size for size in three.shape[1:]]
    prior = np.array([1 / np.bincount(own)[own] for own in moves])
    rng = np.random.default_rng(0)
    for _ in range(_ATTEMPTS):
        with suppress(NoConvergence, np.linalg.LinAlgError):
            path = LogitPath(
                three[:, *np.ix_(*moves)], prior / prior.sum(axis=1)[:, None], range(3)
            )
            ends = path.follow(PRECISION)
            mixes = [
                np.bincount(moves[i], ends[i] * (ends[i] > _NEGLIGIBLE)) for i in range(players)
            ]
            return [mix / mix.sum() for mix in mixes]
        prior *= rng.uniform(0.9, 1.1, prior.shape)
    raise NoConvergence("the logit path was lost")
