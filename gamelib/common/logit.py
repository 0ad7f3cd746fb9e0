"""The logit paths of three-player games, by arc-length continuation.

At precision L each player mixes in proportion to prior * exp(L * payoff). At L = 0 that is the
prior; as L grows, the path of fixed points approaches a Nash equilibrium (McKelvey and Palfrey's
quantal response). The path can double back in L, so it is followed by its length, in log-chances,
which stay smooth as chances vanish. Coordinates past _LARGE count relative to their size, or else
L, which runs into the millions, would make every late bend a hairpin.

Many games are followed at once. Every pass makes one Newton step in each game, and each game
decides for itself whether to go on correcting, to stride ahead, or to retry a shorter stride.
"""

from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

PRECISION = 1e7  # at which we stop, and call it an equilibrium
TOLERANCE = 1e-5  # the most that a player may then gain by switching
MAX_STEPS = 20_000
_LARGE = 1e3
_AT_END = 1e-7  # the last Newton step
_SEAT, _NEXT, _FINAL = np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]])


class Pace(NamedTuple):
    """What a stride must keep to. One that does more could jump to another branch."""

    shift: float  # in any chance
    cosine: float  # of the angle that the path turns through
    newton: float  # the step that counts as converged


BRISK = Pace(0.1, 0.98, 1e-4)
CAREFUL = Pace(0.005, 0.9995, 1e-8)


class NoConvergence(RuntimeError):
    """The path was lost before it reached an equilibrium."""


def _unit(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return rows / np.sqrt((rows * rows * weights).sum(axis=1, keepdims=True))


class LogitPath:
    """payoffs[..., i, x, y, z] goes to player i. Players in the same group mix alike.

    The prior is the same for all, or has a row for each player. A point holds each player's
    log-chances, and then L.
    """

    def __init__(self, payoffs: np.ndarray, prior: np.ndarray, groups: Any) -> None:
        self.shape = payoffs.shape[:-4]
        self.size = prior.shape[-1]
        games = payoffs.reshape(-1, *payoffs.shape[-4:])
        # Each player's own action first, then the next player's, then the last one's.
        turned = [games[:, i].transpose(0, *(1 + (i + k) % 3 for k in range(3))) for i in range(3)]
        self.payoffs = np.stack(turned, axis=1)
        self.log_prior = np.broadcast_to(np.log(prior), (3, self.size))
        self.differences = np.eye(self.size) - np.eye(self.size)[:, None]  # from each base action
        group = np.reshape(groups, (-1, 3))
        leaders = (group[:, :, None] == group[:, None, :]).argmax(axis=2)
        # The linear equations that make a player copy the first of its group.
        self.copies = np.kron(np.eye(3) - np.eye(3)[leaders], np.eye(self.size))
        self.leads = np.repeat(leaders == np.arange(3), self.size, axis=1)

    def mixes(self, points: np.ndarray) -> np.ndarray:
        return np.exp(np.minimum(points[:, :-1], 1)).reshape(-1, 3, self.size)

    def follow(self, precision: float) -> np.ndarray:
        """Each player's chances where the path first reaches this precision."""
        try:
            return self._follow(precision, BRISK)
        except NoConvergence:
            return self._follow(precision, CAREFUL)

    def _follow(self, precision: float, pace: Pace) -> np.ndarray:
        games = len(self.payoffs)
        upward = np.eye(3 * self.size + 1)[-1]
        point = np.tile(np.append(self.log_prior, 0.0), (games, 1))
        weight = self._weights(point)
        heading = _unit(self._newton(point, np.tile(upward, (games, 1)))[1], weight)
        trial = point
        stride = np.ones(games)
        allowed = np.zeros(games)
        fresh = np.ones(games, bool)
        ends = np.empty_like(point)
        left, live = np.arange(games), self  # the games still on their way, and their equations
        for _ in range(MAX_STEPS):
            last = point[:, -1] + stride * heading[:, -1] >= precision
            length = np.divide(precision - point[:, -1], heading[:, -1], stride.copy(), where=last)
            trial = np.where(fresh[:, None], point + length[:, None] * heading, trial)
            normal = heading * weight
            change, tangent = live._newton(trial, np.where(last[:, None], upward, normal))
            size = (abs(change) / (1 + abs(trial))).max(axis=1)
            trial = trial - change
            closing = size < np.where(fresh, 0.2, allowed)
            arrived = size < np.where(last, _AT_END, pace.newton)
            good = arrived.copy()
            if good.any():
                good &= abs(self.mixes(trial) - self.mixes(point)).max(axis=(1, 2)) < pace.shift
                good &= last | ((_unit(tangent, weight) * normal).sum(axis=1) > pace.cosine)
                point[good] = trial[good]
                weight = live._weights(point)
                heading[good] = _unit(tangent, weight)[good]
            growth = np.where(good, 1.6 + 1.4 * fresh, 1 / 3)
            fresh = arrived | ~closing
            allowed = size / 2
            stride = np.where(fresh, length * growth, stride)
            if (done := good & last).any():
                ends[left[done]] = point[done]
                if done.all():
                    mixes = self.mixes(ends)
                    return (mixes / mixes.sum(axis=2, keepdims=True)).reshape(*self.shape, 3, -1)
                live = live._only(~done)
                rows = partial(np.compress, ~done, axis=0)
                point, trial, heading, weight = map(rows, (point, trial, heading, weight))
                left, stride, allowed, fresh = map(rows, (left, stride, allowed, fresh))
            if stride.min() < 1e-9 or point[:, -1].min() < 0:
                break
        raise NoConvergence(f"the logit path was lost at precision {point[:, -1].min():.3g}")

    def _only(self, games: np.ndarray) -> "LogitPath":
        part = copy(self)
        part.payoffs = self.payoffs[games]
        part.copies = self.copies[games]
        part.leads = self.leads[games]
        return part

    def _weights(self, points: np.ndarray) -> np.ndarray:
        """What the square of each coordinate adds to a length. A copy adds nothing."""
        weights = np.maximum(1, abs(points) / _LARGE) ** -2
        weights[:, :-1] *= self.leads
        return weights

    def _newton(self, points: np.ndarray, normals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The step back to each path across its normal, and the path's direction there."""
        residual, jacobian = self._equations(points)
        jacobian[:, -1] = normals
        sides = np.zeros((*points.shape, 2))
        sides[:, :-1, 0] = residual
        sides[:, -1, 1] = 1
        solved = np.linalg.solve(jacobian, sides)
        return solved[..., 0], solved[..., 1]

    def _equations(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The residuals and their Jacobian, with one row left free for the caller."""
        games = len(points)
        size = self.size
        precision = points[:, -1, None, None]
        mixes = self.mixes(points)
        logs = points[:, :-1].reshape(mixes.shape) - self.log_prior
        base = logs.argmax(axis=2)  # measuring from the likeliest action keeps the digits
        likeliest = np.arange(games)[:, None], _SEAT, base
        edge = self.payoffs - self.payoffs[likeliest][:, :, None]
        y = mixes.take(_NEXT, 1)[:, :, None]
        z = mixes.take(_FINAL, 1)[:, :, None]
        by_next = (edge @ z[..., None])[..., 0] * y
        by_final = (y[..., None, :] @ edge)[..., 0, :] * z
        gain = by_next.sum(axis=3)
        residual = logs - logs[likeliest][..., None] - precision * gain
        residual[likeliest] = mixes.sum(axis=2) - 1
        own = self.differences[base]
        own[likeliest] = mixes
        blocks = np.empty((games, 3, 3, size, size))
        blocks[:, _SEAT, _SEAT] = own
        blocks[:, _SEAT, _NEXT] = -precision[..., None] * by_next
        blocks[:, _SEAT, _FINAL] = -precision[..., None] * by_final
        slopes = blocks.transpose(0, 1, 3, 2, 4).reshape(games, 3 * size, -1)
        jacobian = np.empty((games, 3 * size + 1, 3 * size + 1))
        jacobian[:, :-1, :-1] = np.where(self.leads[..., None], slopes, self.copies)
        jacobian[:, :-1, -1] = -gain.reshape(games, -1) * self.leads
        apart = (self.copies @ points[:, :-1, None])[..., 0]
        return np.where(self.leads, residual.reshape(games, -1), apart), jacobian
