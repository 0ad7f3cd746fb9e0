"""The logit path followed one game at a time: the oracle and the baseline for the batch."""

from collections.abc import Sequence

import numpy as np

MAX_STEPS = 5_000
_MAX_SHIFT = 0.1  # in any chance, in one step: more could jump to another branch


class NoConvergence(RuntimeError):
    """The path was lost before it reached an equilibrium."""


class LogitPath:
    """payoffs[i, x, y, z] goes to player i. Players in the same group mix alike."""

    def __init__(self, payoffs: np.ndarray, prior: np.ndarray, groups: Sequence[int]) -> None:
        self.groups, self.size = list(groups), len(prior)
        self.leaders = [self.groups.index(group) for group in range(max(groups) + 1)]
        self.payoffs = [np.moveaxis(payoffs[i], i, 0) for i in range(3)]
        self.log_prior = np.log(prior)

    def mixes(self, point: np.ndarray) -> np.ndarray:
        """Each player's chances at a point, which holds each group's log-chances and then L."""
        return np.exp(np.minimum(point[:-1], 1)).reshape(-1, self.size)[self.groups]

    def follow(self, precision: float) -> np.ndarray:
        """Each player's chances where the path first reaches this precision."""
        point = np.append(np.tile(self.log_prior, len(self.leaders)), 0.0)
        upward = np.eye(point.size)[-1]
        heading, step = self._tangent(point, upward), 1.0
        for _ in range(MAX_STEPS):
            last = point[-1] + step * heading[-1] >= precision
            length = (precision - point[-1]) / heading[-1] if last else step
            found = self._correct(point + length * heading, upward if last else heading)
            if found is not None and abs(self.mixes(found) - self.mixes(point)).max() < _MAX_SHIFT:
                if last:
                    mixes = self.mixes(found)
                    return mixes / mixes.sum(axis=1, keepdims=True)
                turned = self._tangent(found, heading)
                if turned @ heading > 0.98:
                    point, heading, step = found, turned, length * 1.6
                    continue
            step = length / 3
            if step < 1e-9:
                break
        raise NoConvergence(f"the logit path was lost at precision {point[-1]:.3g}")

    def _equations(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The residuals and their Jacobian, with one row left free for the caller."""
        size, precision, mixes = self.size, point[-1], self.mixes(point)
        residual, jacobian = np.zeros(point.size), np.zeros((point.size, point.size))
        for group, i in enumerate(self.leaders):
            j, k = (seat for seat in range(3) if seat != i)
            rows = slice(group * size, (group + 1) * size)
            logs = point[rows] - self.log_prior
            base = int(logs.argmax())  # measuring from the likeliest action keeps the digits
            edge = self.payoffs[i] - self.payoffs[i][base]
            by_j, by_k = edge @ mixes[k] * mixes[j], mixes[j] @ edge * mixes[k]
            gain = by_j.sum(axis=1)
            residual[rows] = logs - logs[base] - precision * gain
            block = jacobian[rows]
            block[:, rows] = np.eye(size)
            block[:, rows.start + base] -= 1
            for seat, slope in (j, by_j), (k, by_k):
                start = self.groups[seat] * size
                block[:, start : start + size] -= precision * slope
            block[:, -1] = -gain
            residual[rows.start + base] = mixes[i].sum() - 1
            block[base, rows] = mixes[i]
        return residual, jacobian

    def _tangent(self, point: np.ndarray, heading: np.ndarray) -> np.ndarray:
        jacobian = self._equations(point)[1]
        jacobian[-1] = heading
        tangent = np.linalg.solve(jacobian, np.eye(point.size)[-1])
        return tangent / np.linalg.norm(tangent)

    def _correct(self, point: np.ndarray, normal: np.ndarray) -> np.ndarray | None:
        """Newton's method, back to the path across `normal`. None unless it closes in fast."""
        allowed = 0.2
        for _ in range(8):
            residual, jacobian = self._equations(point)
            jacobian[-1] = normal
            try:
                change = np.linalg.solve(jacobian, residual)
            except np.linalg.LinAlgError:
                return None
            size = (abs(change) / (1 + abs(point))).max()
            point = point - change
            if size < 1e-7:
                return point
            if not size < allowed:
                return None
            allowed = size / 2
        return None


class EachInTurn:
    """Stands in for the batched LogitPath."""

    def __init__(self, payoffs, prior, groups):
        self.paths = [
            LogitPath(game, prior, np.unique(group, return_inverse=True)[1].tolist())
            for game, group in zip(payoffs, groups, strict=True)
        ]

    def follow(self, precision):
        return np.array([path.follow(precision) for path in self.paths])
