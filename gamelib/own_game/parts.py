"""A graph in floats, cut into parts that can be worked out one after another from the end."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from gamelib.own_game.graph import Graph

_SIZE = 2_000  # positions in a part, unless more than that all lead to each other


class Part:
    """Some positions, which lead only to each other and to the nodes `outside`.

    `chances` has a row for each of their actions, and a column for each of them and then for each
    node outside. `payments` has the same rows, and a column for each of the graph's amounts.
    `owner` says whose action each row is, and `starts` where each position's rows start.
    """

    def __init__(
        self,
        nodes: np.ndarray,
        first_action: np.ndarray,
        chances: sparse.csr_array,
        payments: sparse.csr_array,
    ) -> None:
        self.nodes = nodes
        counts = first_action[nodes + 1] - first_action[nodes]
        self.starts = counts.cumsum() - counts
        self.owner = np.arange(len(nodes)).repeat(counts)
        self.actions = (first_action[nodes] - self.starts)[self.owner] + np.arange(counts.sum())
        rows = chances[self.actions]
        columns, reached = pd.factorize(np.concatenate([nodes, rows.indices]))
        self.outside = reached[len(nodes) :]
        shape = len(self.actions), len(reached)
        self.chances = sparse.csr_array((rows.data, columns[len(nodes) :], rows.indptr), shape)
        self.payments = payments[self.actions]

    def mixer(self, shares: np.ndarray) -> sparse.csr_array:
        """The matrix that takes the mean over each position's actions, with these shares."""
        taken = np.flatnonzero(shares)
        starts = np.searchsorted(self.owner[taken], np.arange(len(self.nodes) + 1))
        return sparse.csr_array((shares[taken], taken, starts), (len(self.nodes), len(shares)))

    def most(self, values: np.ndarray) -> np.ndarray:
        """For each action, the highest of these values among the actions of its position."""
        return np.maximum.reduceat(values, self.starts)[self.owner]


def parts(graph: Graph, first: int = 0) -> Iterator[Part]:
    """Of the positions from `first` on. Each part comes after all that it leads to."""
    chances, payments = graph.matrices()
    first_action = np.array(graph.first_action)
    component = _components(chances, first_action)
    nodes = first + np.flatnonzero(np.diff(first_action[first:]))
    nodes = nodes[np.argsort(component[nodes], kind="stable")]
    in_order = component[nodes]
    cuts = np.unique(np.searchsorted(in_order, in_order[::_SIZE]))[1:]
    for own in np.split(nodes, cuts):
        yield Part(own, first_action, chances, payments)


def _components(chances: sparse.csr_array, first_action: np.ndarray) -> np.ndarray:
    """The strongly connected component of each node. SciPy numbers them from the end."""
    shape = (chances.shape[1],) * 2
    links = sparse.csr_array(
        (np.ones(chances.nnz, bool), chances.indices.copy(), chances.indptr[first_action]), shape
    )
    links.sum_duplicates()
    _, component = connected_components(links, connection="strong")
    assert (component.repeat(np.diff(links.indptr)) >= component[links.indices]).all()
    return component
