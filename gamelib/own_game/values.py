"""What every position is worth to each player, and how often each action is taken there.

An action's value is the mean, over its transitions, of what is paid and of the next node's value.
One who chooses alone mixes evenly among the best actions. For several, see `at_once`.

If no position can come again, backward induction does it in one pass, and exact numbers stay exact.
If one can, see `cycles`.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import compress, islice, repeat
from operator import add, mul, sub
from typing import Any

import numpy as np
from gmpy2 import mpq

from explorable.basics.progress import progress
from gamelib.own_game import at_once, cycles
from gamelib.own_game.game import Game
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import ONE, ROUNDING, TIE


class Values:
    """`payoffs[player][node]` is what is still to be gained there, and `shares` is by action."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.payoffs: list[list[Any]] = [[] for _ in range(graph.players)]
        self.shares: list[Any] = []
        self._stakes: dict[int, float] = {}  # the highest at which players mix, from a node on
        self.tie = 0.0  # or TIE, once any number is a float

    def solve_from(self, first: int, game: Game, is_alone: bool) -> None:
        """Work out the new nodes. `is_alone` says that only one player has no strategy."""
        graph = self.graph
        order = graph.from_the_end(first)
        if not (order and graph.is_exact):
            self.tie = TIE
        for player, column in enumerate(self.payoffs):
            column[first:] = [
                0 if type(node) is tuple else game.prize(node, player)
                for node in graph.nodes[first:]
            ]
        self.shares[graph.first_action[first] :] = [0] * (
            graph.first_action[-1] - graph.first_action[first]
        )
        if not order:
            cycles.solve(game, graph, first, self.payoffs, self.shares, is_alone)
            return
        with progress("Solving", len(order)) as advance:
            for done, node in enumerate(order, 1):
                if not graph.is_ending(node):
                    self._solve(node, game)
                if not done % 256:
                    advance(256)
        for column in self.payoffs if self.tie else ():
            column[first:] = map(float, column[first:])

    def action_values(self, node: int, player: int) -> list[Any]:
        graph = self.graph
        starts = graph.first_transition[graph.first_action[node] : graph.first_action[node + 1] + 1]
        own = slice(starts[0], starts[-1])
        gains = map(self.payoffs[player].__getitem__, graph.targets[own])
        if len(graph.amounts) > 1:
            gains = map(add, gains, (graph.amounts[i][player] for i in graph.payments[own]))
        terms = map(mul, graph.chances[own], gains)
        each = map(islice, repeat(terms), map(sub, starts[1:], starts))
        return [*map(self._sum, each)]

    def mix(self, node: int, player: int) -> list[Any]:
        """The share of each of a player's moves."""
        actions = self.graph.actions(node)
        shares = self.shares[actions.start : actions.stop]
        choosers = self.graph.choosers(node)
        if player not in choosers:
            return [ONE] * len(self.graph.choices[node][player])
        if not choosers[1:]:
            return shares
        table = np.reshape(np.array(shares, object), self.graph.shape(node))
        return at_once.marginal(table, choosers.index(player)).tolist()

    def move_values(self, node: int, player: int) -> list[Any]:
        """What each of a player's moves is worth to them, if the others keep to their mixes."""
        values = self.action_values(node, player)
        choosers = self.graph.choosers(node)
        table = np.reshape(np.array(values, object), self.graph.shape(node))
        others = {
            axis: np.array(self.mix(node, other), object)
            for axis, other in enumerate(choosers)
            if other != player
        }
        return np.ravel(at_once.against(table, others)).tolist()

    @property
    def _sum(self) -> Callable[[Iterable[Any]], Any]:
        return _float_sum if self.tie else partial(reduce, add)

    def _solve(self, node: int, game: Game) -> None:
        actions, choosers = self.graph.actions(node), self.graph.choosers(node)
        values = [self.action_values(node, player) for player in game.everyone]
        stakes = 0.0
        if self._stakes:
            stakes = max(self._stakes.get(target, 0) for target in self.graph.following(node))
        if choosers[1:]:
            theirs = [values[player] for player in choosers]
            shares = at_once.shares(game, self.graph, node, theirs, self.tie, stakes)
            if float in map(type, shares):
                self.tie = TIE
                stakes = max(stakes, *(float(max(own) - min(own)) for own in theirs))
        else:
            shares = best(values, choosers[0] if choosers else 0, self.tie)
        if stakes:
            self._stakes[node] = stakes
        self.shares[actions.start : actions.stop] = shares
        for column, own in zip(self.payoffs, values, strict=True):
            column[node] = self._sum(compress(map(mul, shares, own), shares))


def best(values: list[list[Any]], player: int, tie: float) -> list[Any]:
    """Even shares for the actions that are best for a player. `values` is by player and action."""
    top = max(values[player])
    least = top - tie * abs(top) if tie else top
    is_best = [value >= least for value in values[player]]
    if tie and len(values) == 2:
        # Beside a chance of nearly 1, only the opponent's own value shows a tiny difference.
        least = min(compress(values[1 - player], is_best))
        is_best = [
            own and not tie * abs(least) < value - least <= tie * abs(top)
            for own, value in zip(is_best, values[1 - player], strict=True)
        ]
    share = mpq(1, sum(is_best))
    return [share if own else 0 for own in is_best]


def _float_sum(terms: Iterable[Any]) -> float:
    """If it is a whole number but for rounding, it is made exactly that."""
    floats = [*map(float, terms)]
    total = math.fsum(floats)
    is_whole = abs(total - round(total)) < ROUNDING * max(map(abs, floats))
    return float(round(total)) if is_whole else total
