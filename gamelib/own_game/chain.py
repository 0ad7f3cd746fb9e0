"""A game in which every player has a strategy is a Markov chain. This is how its games go."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from explorable.basics.progress import progress
from gamelib.own_game import stalls
from gamelib.own_game.equations import Equations
from gamelib.own_game.game import Ending, Game
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import ONE
from gamelib.own_game.parts import parts

LEFT = 1e-9  # of the chance, at which a table with no end stops
MAX_TURNS = 20_000  # on average, for a table of lengths or scores
MAX_CELLS = 10_000_000  # pairs of a position and a score, in one turn


class Chain:
    """Each position has one action.

    `results` has the chance of each ending, whatever its `at`. `totals` has the mean number of
    turns, and then each player's mean score.
    """

    def __init__(self, game: Game, graph: Graph) -> None:
        self._graph = graph
        self._ends = [node for node in range(len(graph.nodes)) if graph.is_ending(node)]
        order = graph.from_the_end(0)
        self._can_repeat = order is None
        self.results: dict[Ending, Any] = defaultdict(int)
        self.totals: list[Any] = []
        if order:
            self._follow(order[::-1])
        else:
            self._solve(game)

    def _follow(self, order: list[int]) -> None:
        """Carry the chances forward from the start. Exact ones stay exact."""
        graph = self._graph
        visits: list[Any] = [ONE if graph.is_exact else 1.0] + [0] * (len(order) - 1)
        paid = [0 * visits[0]] * len(graph.amounts)
        for node in order:
            for action in graph.actions(node):
                for i in graph.transitions(action):
                    chance = visits[node] * graph.chances[i]
                    visits[graph.targets[i]] += chance
                    paid[graph.payments[i]] += chance
        for node in self._ends:
            self.results[replace(graph.nodes[node], at=None)] += visits[node]
        self._visits = np.array(visits, float)
        self.totals = [sum(paid), *np.array(paid, object) @ np.array(graph.amounts, object)]

    def _solve(self, game: Game) -> None:
        """Work back from the end, with a column for each result and for each total."""
        graph = self._graph
        kinds = {node: replace(graph.nodes[node], at=None) for node in self._ends}
        results = list(dict.fromkeys(kinds.values()))
        values = np.zeros((len(graph.nodes), len(results) + 1 + graph.players))
        values[self._ends, [*map(results.index, kinds.values())]] = 1
        amounts = np.array([(*[0] * len(results), 1, *paid) for paid in graph.amounts], float)
        with progress("Solving", len(values)) as advance:
            for part in parts(graph):
                endless = stalls.kept_going(part, np.arange(len(part.nodes)))
                stalls.refuse(game, graph, endless, " with these strategies")
                found, _ = Equations(part.chances).values(
                    part.payments @ amounts, values[part.outside]
                )
                values[part.nodes] = found[: len(part.nodes)]
                advance(len(part.nodes))
        self.results |= zip(results, values[0], strict=False)
        self.totals = values[0, len(results) :].tolist()

    @cached_property
    def _visits(self) -> np.ndarray:
        self._refuse_over(10**7)  # past which these would have under nine digits
        visits = np.zeros(len(self._graph.nodes))
        visits[0] = 1
        for part in reversed(list(parts(self._graph))):
            visits[part.nodes] = Equations(part.chances).visits(visits[part.nodes])
            visits[part.outside] += (visits[part.nodes] @ part.chances)[len(part.nodes) :]
        return visits

    def visits(self, of_endings: bool) -> Iterable[tuple[Any, float]]:
        """How often a game comes to each ending, or else to each position."""
        pairs = zip(self._graph.nodes, self._visits.tolist(), strict=True)
        return ((node, mean) for node, mean in pairs if isinstance(node, Ending) == of_endings)

    def lengths(self) -> Iterator[tuple[int, Ending, float]]:
        graph = self._graph
        onward = self._by_node(np.array(graph.targets), len(graph.nodes)).T.tocsr()
        chances = np.eye(1, len(graph.nodes))[0]
        ends = np.array(self._ends)
        for turns in self._turns():
            chances = onward @ chances
            for node in ends[chances[ends] > 0]:
                yield turns, graph.nodes[node], chances[node]
            chances[ends] = 0
            if chances.sum() <= LEFT * self._can_repeat:
                return

    def scores(self, player: int) -> Iterable[tuple[float, float]]:
        """Carry forward the chance of each pair of a score and a node, one turn at a time."""
        graph, nodes = self._graph, len(self._graph.nodes)
        paid, places = np.unique([float(own[player]) for own in graph.amounts], return_inverse=True)
        if not paid.any():
            return [(0.0, 1.0)]
        unit = abs(paid[paid != 0]).min()
        # A column of `onward` is a pair of what is paid and the next node.
        pairs, columns = np.unique(
            places[graph.payments] * nodes + graph.targets, return_inverse=True
        )
        onward = self._by_node(columns, len(pairs))
        is_over = np.isin(pairs % nodes, self._ends)
        scores, chances = np.zeros(1), sparse.eye_array(1, nodes, format="csr")
        ended: list[np.ndarray] = []
        for _ in self._turns():
            step = (chances @ onward).tocoo()
            after = np.array([scores[step.row] + paid[pairs[step.col] // nodes], step.data])
            over = is_over[step.col]
            ended.append(_merged(after[:, over], unit))
            if step.data[~over].sum() <= LEFT * self._can_repeat:
                break
            scores, rows = _distinct(after[0, ~over], unit)
            if len(rows) > MAX_CELLS:
                raise ValueError(
                    f"this table needs over {MAX_CELLS:,} pairs of a position and a score, "
                    "which is the limit: use simulate"
                )
            chances = sparse.csr_array(
                (step.data[~over], (rows, pairs[step.col[~over]] % nodes)), (len(scores), nodes)
            )
        return zip(*_merged(np.hstack(ended), unit).tolist(), strict=True)

    def _by_node(self, columns: np.ndarray, width: int) -> sparse.csr_array:
        """The chances of each node's transitions, each in its given column."""
        chances = np.fromiter(self._graph.chances, float)
        shape = len(self._graph.nodes), width
        return sparse.csr_array((chances, (self._graph.owners(), columns)), shape)

    def _turns(self) -> Iterator[int]:
        self._refuse_over(MAX_TURNS if self._can_repeat else math.inf)
        with progress("Following turns") as advance:
            for turns in count(1):
                yield turns
                advance(1)

    def _refuse_over(self, most: float) -> None:
        if self.totals[0] > most:
            raise ValueError(
                f"a game lasts {float(self.totals[0]):,.0f} turns on average, and the limit for "
                f"this table is {most:,}"
            )


def _distinct(scores: np.ndarray, unit: float) -> tuple[np.ndarray, np.ndarray]:
    """The scores that differ by more than rounding, and the place of each score among them."""
    _, firsts, places = np.unique((scores / unit).round(7), return_index=True, return_inverse=True)
    return scores[firsts], places


def _merged(scores_and_chances: np.ndarray, unit: float) -> np.ndarray:
    scores, places = _distinct(scores_and_chances[0], unit)
    return np.array([scores, np.bincount(places, scores_and_chances[1])])
