"""Every position that a game can reach, and where each move leads.

A *node* is a position or an ending, and nodes are numbered as they are found. A position has an
*action* for each move, or for each combination of moves if several players choose at once. An
action has a *transition* for each way that the turn can then go. A player with a strategy has no
choice to make: that strategy counts as more dice. An ending has no actions.
"""

from array import array
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from gamelib.own_game.game import Position, kinds
from gamelib.own_game.turns import Menus


class Graph:
    """It holds no function, and so can always be pickled."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.is_exact = True  # until a chance or a payment is a float
        self.has_kinds = False  # whether a position holds more than plain values: see `kinds`
        self.numbers: dict[Hashable, int] = {}
        # By node:
        self.nodes: list[Any] = []
        self.choices: list[Menus] = []  # empty for a player who has a strategy
        self.first_action = array("i", [0])
        # By action:
        self.first_transition = array("i", [0])
        # By transition:
        self.targets = array("i")
        self.chances: list[Any] = []
        self.payments = array("i")  # each is a place in `amounts`
        self.amounts: list[tuple] = [(0,) * players]  # what a turn may pay to each player

    def key(self, position: Position) -> Hashable:
        """Of a position in `numbers`."""
        own = kinds(position)
        return frozenset([(position, own)]) if own else position

    def actions(self, node: int) -> range:
        return range(self.first_action[node], self.first_action[node + 1])

    def transitions(self, action: int) -> range:
        return range(self.first_transition[action], self.first_transition[action + 1])

    def choosers(self, node: int) -> list[int]:
        return [player for player, moves in enumerate(self.choices[node]) if len(moves) > 1]

    def shape(self, node: int) -> list[int]:
        """How many moves each of those players has."""
        return [len(moves) for moves in self.choices[node] if len(moves) > 1]

    def is_ending(self, node: int) -> bool:
        return type(self.nodes[node]) is not tuple

    def from_the_end(self, first: int) -> list[int] | None:
        """The nodes from `first` on, each after all that it leads to. None if there is a loop."""
        is_done = {first: False}
        order = []
        stack = [(first, self.following(first))]
        while stack:
            for target in stack[-1][1]:
                if target >= first and not is_done.get(target):
                    if target in is_done:
                        return None
                    is_done[target] = False
                    stack.append((target, self.following(target)))
                    break
            else:
                order.append(stack.pop()[0])
                is_done[order[-1]] = True
        return order

    def following(self, node: int) -> Iterator[int]:
        start, end = self.first_action[node : node + 2]
        return iter(self.targets[self.first_transition[start] : self.first_transition[end]])

    def matrices(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Each action's chance of leading to each node, and of paying each of the `amounts`."""
        chances = np.fromiter(self.chances, float, len(self.chances))
        starts, rows = np.array(self.first_transition), len(self.first_transition) - 1
        return (
            sparse.csr_array((chances, np.array(self.targets), starts), (rows, len(self.nodes))),
            sparse.csr_array((chances, np.array(self.payments), starts), (rows, len(self.amounts))),
        )

    def owners(self) -> np.ndarray:
        """The node that each transition starts from."""
        counts = np.diff(np.take(self.first_transition, self.first_action))
        return np.arange(len(counts), dtype=np.int32).repeat(counts)

    def forget_from(self, first: int) -> None:
        """Undo the adding of these nodes."""
        actions = self.first_action[first]
        transitions = self.first_transition[actions]
        while len(self.numbers) > first:
            self.numbers.popitem()
        del self.nodes[first:], self.choices[first:], self.first_action[first + 1 :]
        del self.first_transition[actions + 1 :]
        del self.targets[transitions:], self.chances[transitions:], self.payments[transitions:]
