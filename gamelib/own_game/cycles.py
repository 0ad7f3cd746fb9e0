"""Values where a position can come again, as in Pig, by policy iteration.

We start from even mixes, under which a game ends if it can end at all. We solve the equations of
those mixes, let players switch where that is a gain, and repeat until nobody switches. It always
ends for one player, and for two who are opposed and take turns. For others it need not.
"""

from itertools import chain, count
from typing import Any

import numpy as np

from explorable.basics.progress import progress
from gamelib.own_game import at_once, stalls
from gamelib.own_game.equations import Equations, too_long
from gamelib.own_game.game import Game, Unsolvable
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import TIE
from gamelib.own_game.parts import Part, parts

_MOST_LOST = 1e-7  # of a value's size, over a whole game, by taking nearly equal moves as equal
_MOST_MIXINGS = 100  # passes in which players who choose at once change their mixes
_AT_ONCE = -1  # in place of a mover


def solve(
    game: Game,
    graph: Graph,
    first: int,
    payoffs: list[list[Any]],
    shares: list[Any],
    is_alone: bool,
) -> None:
    """Fill in the payoffs and shares of the positions from `first` on."""
    values = np.array(payoffs, float).T
    found = np.zeros(len(shares))
    amounts = np.array(graph.amounts, float)
    with progress("Solving", len(values) - first) as advance:
        for part in parts(graph, first):
            policy = _Policy(game, graph, part, amounts, values[part.outside])
            policy.settle(advance)
            policy.refuse_stalls(is_alone)
            values[part.nodes] = policy.values[: len(part.nodes)]
            found[part.actions] = policy.shares
            advance(len(part.nodes))
    for column, own in zip(payoffs, values.T, strict=True):
        column[first:] = own[first:].tolist()
    distinct, places = np.unique(found[graph.first_action[first] :], return_inverse=True)
    shares[graph.first_action[first] :] = distinct.astype(object)[places]  # each float only once


def _movers(graph: Graph, nodes: list[int]) -> np.ndarray:
    """Who chooses at each. Where nobody does there is one action, and any player will do."""
    sizes = np.fromiter(map(len, chain.from_iterable(map(graph.choices.__getitem__, nodes))), int)
    chooses = sizes.reshape(len(nodes), -1) > 1
    return np.where(chooses.sum(axis=1) > 1, _AT_ONCE, chooses.argmax(axis=1))


class _Policy:
    """The `shares` of the actions of one part, and the `values` that they give."""

    def __init__(
        self, game: Game, graph: Graph, part: Part, amounts: np.ndarray, outside: np.ndarray
    ) -> None:
        self._game = game
        self._graph = graph
        self._part = part
        self._outside = outside
        self._paid = part.payments @ amounts
        self._movers = _movers(graph, part.nodes.tolist())
        self.shares = self._evenly(np.ones(len(part.actions), bool))
        self._can_stall = stalls.kept_going(part, np.arange(len(part.actions))).size > 0
        stalls.refuse(game, graph, self._endless(self.shares), ", whatever is played")

    def settle(self, advance: Any) -> None:
        """All switch together, which is quicker, until that fails. Then one switches at a time."""
        part, movers = self._part, self._movers[self._part.owner]
        seen: set[bytes] = set()
        is_hasty = True
        for passes in count():
            advance(0)
            mixer = part.mixer(self.shares)
            equations = Equations(mixer @ part.chances)
            self.values, sizes = equations.values(mixer @ self._paid, self._outside)
            action_values = self._paid + part.chances @ self.values
            action_sizes = abs(self._paid) + part.chances @ sizes
            self._losses = self._relative_losses(action_values, action_sizes)
            wanted = self._evenly(self._losses < np.where(self.shares > 0, 10 * TIE, TIE))
            self._mix_at_once(wanted, action_values, action_sizes)
            switches = wanted != self.shares
            if not switches.any():
                break
            is_repeat = self.shares.tobytes() in seen
            if (is_repeat and not is_hasty) or (passes > _MOST_MIXINGS and _AT_ONCE in movers):
                raise Unsolvable("found no equilibrium: the best moves keep changing each other")
            if is_hasty and (is_repeat or self._endless(wanted).size):
                is_hasty = False
                seen.clear()
            seen.add(self.shares.tobytes())
            if not is_hasty:
                wanted = np.where(movers == movers[switches].max(), wanted, self.shares)
                why = ", and a player gains by that or has a score with no bound"
                stalls.refuse(self._game, self._graph, self._endless(wanted), why)
            self.shares = wanted
        if equations.total(mixer @ self._losses).max() > _MOST_LOST:
            raise too_long()

    def refuse_stalls(self, is_alone: bool) -> None:
        """One who is alone may be able to stall, unless never ending would pay more than ending."""
        game, graph, part = self._game, self._graph, self._part
        if self._can_stall and is_alone:
            is_behind = self.values[part.owner, self._movers.max()] < 0
            options = np.where((self._losses < TIE) & is_behind, np.arange(len(part.owner)), -1)
            stalls.refuse(game, graph, stalls.kept_going(part, options), ", which pays best")
        elif self._can_stall:
            for player in game.everyone:
                options = stalls.options_of(player, graph, part, self.shares, self._movers)
                why = f" if player {game.label(player)} wants it to"
                stalls.refuse(game, graph, stalls.kept_going(part, options), why)

    def _evenly(self, is_taken: np.ndarray) -> np.ndarray:
        return is_taken / np.bincount(self._part.owner, is_taken)[self._part.owner]

    def _endless(self, shares: np.ndarray) -> np.ndarray:
        if not self._can_stall:
            return np.empty(0)
        return stalls.kept_going(self._part, stalls.no_options(self._part, shares))

    def _relative_losses(self, values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """How far each action falls short of its mover's best, as a share of their size."""
        part = self._part
        rows, mover = np.arange(len(values)), self._movers[part.owner]
        own, size = values[rows, mover], sizes[rows, mover]
        if self._game.players == 2:
            # Beside a chance of nearly 1, only the opponent's own value shows a tiny difference.
            theirs, total = values[rows, ~mover % 2], values.sum(axis=1)
            are_opposed = part.most(total) + part.most(-total) <= TIE * part.most(size)
            sees_more = are_opposed & (abs(part.most(-theirs)) < abs(part.most(own)))
            own = np.where(sees_more, -theirs, own)
            size = np.where(sees_more, sizes[rows, ~mover % 2], size)
        best = part.most(own)
        losses = (best - own) / np.maximum(np.maximum(size, abs(best)), np.finfo(float).tiny)
        return np.where(mover == _AT_ONCE, 0, losses)

    def _mix_at_once(self, wanted: np.ndarray, values: np.ndarray, sizes: np.ndarray) -> None:
        """Give those who choose at once new mixes, where the old are no longer an equilibrium."""
        for place in np.flatnonzero(self._movers == _AT_ONCE):
            node, start = self._part.nodes[place], self._part.starts[place]
            choosers, shape = self._graph.choosers(node), self._graph.shape(node)
            rows = slice(start, start + np.prod(shape))
            payoffs, shares = values[rows, choosers].T, self.shares[rows]
            mixes = [at_once.marginal(shares.reshape(shape), axis) for axis in range(len(shape))]
            gains = at_once.regrets(payoffs.reshape(-1, *shape), mixes)
            wanted[rows] = shares
            if (gains > 10 * TIE * (shares @ sizes[rows, choosers])).any():
                new = np.array(at_once.shares(self._game, self._graph, node, payoffs, TIE), float)
                wanted[rows] = shares if np.allclose(new, shares, 1e-9, 0) else new
