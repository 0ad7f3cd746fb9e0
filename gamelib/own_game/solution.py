"""Perfect play, equilibria and best responses. Each player aims at their own mean payoff."""

import threading
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from gamelib.common.logit import TOLERANCE
from gamelib.own_game.game import Game, Position, Unsolvable, check_game
from gamelib.own_game.graph import Graph
from gamelib.own_game.limits import packed
from gamelib.own_game.listing import Lister
from gamelib.own_game.numbers import plain
from gamelib.own_game.strategies import Me, Seat, Strategy, seated
from gamelib.own_game.tables import table_of
from gamelib.own_game.values import Values

_ADDING = threading.RLock()  # an explorer may ask on two threads at once


class Solution:
    """The best way to play a game, as `solve` and `best_response` return it. It is a strategy too.

    Name a position by its parts, as in `value(sticks=5)`. What you leave out is as at the start.

    Attributes
    ----------
    label : str
        "perfect play", "one equilibrium" or "a best response".
    exploitability : float
        For `solve`, the most that one player could gain by playing otherwise.
    """

    exploitability = 0.0
    _lister: Lister | None = None
    _newest = 0  # the position that was last added

    def __init__(self, game: Game, seats: Mapping[int, Seat], label: str = "") -> None:
        self._game = game
        self._seats = seats
        self._values = Values(Graph(game.players))
        self._solved = 0  # nodes
        self._add(game.position())
        self._from_start = self._solved
        is_perfect = game.players == 1 or _are_opposed(self._values)
        self.label = label or ("perfect play" if is_perfect else "one equilibrium")

    def value(self, whose: int | None = None, /, **position: object) -> Fraction | float:
        """A player's mean payoff from here on: 1 for a win, what a draw pays, and their points.

        It is player 0's by default, and player 1's with `value(1)` or `value(player=1)`. If the
        position has a part called player too, give both, as in `value(0, player=1)`.
        """
        if whose is None and "player" in position:
            given: Any = position.pop("player")
            value = self.value(given, **position)
            is_part = "player" in self._game.start and (given or self._game.start["player"])
            if is_part and (position or value != self.value(0, player=given)):
                raise ValueError(
                    f"player={given} may say whose value you want, or be part of the position. Put "
                    f"whose value first: value({given}, ...) or value(0, player={given}, ...)"
                )
            return value
        node = self._node(self._game.position(position))
        return plain(self._values.payoffs[self._player(whose or 0)][node])

    def best_moves(self, whose: int | None = None, /, **position: object) -> tuple:
        """The moves that it makes here. If all choose at once, `best_moves(1)` is player 1's."""
        if whose is None and "player" not in self._game.start:
            whose = position.pop("player", None)  # type: ignore[assignment]
        node = self._node(self._game.position(position))
        return tuple(
            self._mix(node, self._first_asked(node) if whose is None else self._player(whose))
        )

    def moves(self, **position: object) -> pd.DataFrame:
        """A row for each move here, with the columns player, move, value and share.

        `value` is what the move is worth to the player who makes it, and `share` is how often the
        solution makes it.
        """
        node, values = self._node(self._game.position(position)), self._values
        rows = [
            (self._game.label(player), move, float(value), float(share))
            for player, moves in enumerate(values.graph.choices[node])
            if moves
            for move, value, share in zip(
                moves, values.move_values(node, player), values.mix(node, player), strict=True
            )
        ]
        return table_of([], ["player", "move", "value", "share"], rows, percent=["share"])

    def table(self) -> pd.DataFrame:
        """A row for each position that the start leads to, with a column for each of its parts.

        `value` is player 0's, and `value_1`, `value_2` and so on are the others'. `best_move` is
        the move that it makes most often, and `share` is how often. If all choose at once, those
        two are player 0's.
        """
        graph, rows = self._values.graph, []
        for node in range(self._from_start):
            if not graph.is_ending(node):
                player = self._first_asked(node)
                shares = [*map(float, self._values.mix(node, player))] or [np.nan]
                place = next(i for i, share in enumerate(shares) if not share < max(shares) - 1e-9)
                values = [float(column[node]) for column in self._values.payoffs]
                move = (graph.choices[node][player] or [None])[place]
                rows.append((*graph.nodes[node], *values, move, shares[place]))
        names = ["value", *(f"value_{i}" for i in self._game.everyone[1:]), "best_move", "share"]
        return table_of(list(self._game.start), names, rows, percent=["share"])

    def find(self, position: Any) -> tuple[Values, int]:
        """All that has been worked out, and this position's node in it."""
        return self._values, self._node(position)

    def _node(self, position: Any) -> int:
        """A position that the start does not lead to is solved when it is first met."""
        graph = self._values.graph
        key = position if packed(position) else graph.key(position)
        if graph.numbers.get(key, self._solved) >= self._solved:
            with _ADDING:
                if key not in graph.numbers:
                    self._add(position)
        return graph.numbers[key]

    def __call__(self, me: Me, *position: object) -> dict[Any, Any]:
        own, asked = ((g.function, g.settings, g.players, g.draw) for g in (self._game, me.game))
        if own == asked and me.player not in self._seats:
            node = self._node(position)
            if self._values.graph.choices[node][me.player] == me.moves:
                return self._mix(node, me.player)
        raise ValueError(
            f"this is {self.label} for another game, other settings or another seat: work it "
            "out again for this one"
        )

    def __repr__(self) -> str:
        worth = check.listed(f"{float(self.value(i)):z.4f}" for i in self._game.everyone)
        return f"<{self.label} in {self._game.name}, with mean payoffs of {worth}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lister": None}

    def _add(self, position: Position) -> None:
        """The game's function may read a global that has changed, so first see that it has not."""
        graph, first = self._values.graph, self._solved
        lister = self._lister
        if lister and not lister.is_stale():
            lister.confirm([self._newest])
        else:
            lister = Lister(self._game, self._seats, graph)
            lister.confirm(range(first))
        self._lister = lister
        try:
            lister.add(position)
            self._values.solve_from(first, self._game, self._game.players - len(self._seats) == 1)
        except BaseException:
            graph.forget_from(first)
            raise
        self._newest, self._solved = first, len(graph.nodes)

    def _player(self, whose: int) -> int:
        return check.whole("player", whose, 0, self._game.players - 1)

    def _first_asked(self, node: int) -> int:
        return next((i for i, moves in enumerate(self._values.graph.choices[node]) if moves), 0)

    def _mix(self, node: int, player: int) -> dict[Any, Any]:
        """A player's moves here, with their weights."""
        graph = self._values.graph
        moves, shares = graph.choices[node][player], self._values.mix(node, player)
        if not graph.choosers(node)[1:]:
            return dict.fromkeys(compress(moves, shares), 1)
        return {move: plain(share) for move, share in zip(moves, shares, strict=True) if share}


def _are_opposed(values: Values) -> bool:
    """Whether two players' payoffs always add up to the same: then no turn changes that total."""
    graph = values.graph
    if graph.players != 2:
        return False
    payoffs = np.array(values.payoffs, float)
    total, paid = payoffs.sum(axis=0), np.array(graph.amounts, float).sum(axis=1)
    if np.ptp(total) < 1e-12 and not paid.any():
        return True
    change = paid[graph.payments] + total[graph.targets] - total[graph.owners()]
    return abs(change).max() <= 1e-9 * max(abs(payoffs).max(), abs(paid).max())


def solve(game: Game) -> Solution:
    """Work out how to play a game at every position.

    It is perfect play for one player, and for two whose payoffs are opposed. Otherwise it is one
    equilibrium, of which there may be many. It mixes evenly among equally good moves.

    Parameters
    ----------
    game : Game
        The game. At most three of its players may choose at once.

    Returns
    -------
    Solution
        It gives the value and the best moves at any position, and is a strategy too. Values are
        Fractions, unless a weight or a payment is a float, a position can come again, or players
        have to mix.
    """
    solution = Solution(check_game(game), {})
    values = solution._values
    has_mixing = values.tie and any(sum(map(bool, menus)) > 1 for menus in {*values.graph.choices})
    for player in game.everyone if has_mixing else ():
        others = [None if i == player else solution for i in game.everyone]
        gain = float(best_response(game, others).value(player) - solution.value(player))
        solution.exploitability = max(solution.exploitability, gain)
        most = TOLERANCE * max(1, *map(abs, values.payoffs[player]))
        if gain > most:
            raise Unsolvable(f"found no equilibrium: exploitability is {gain:.1e}, over {most:.0e}")
    return solution


def best_response(game: Game, strategies: Sequence[Strategy | None]) -> Solution:
    """Work out how one player does best against known strategies.

    Parameters
    ----------
    game : Game
        The game.
    strategies : list
        A strategy for each player, with None for the one who responds.

    Returns
    -------
    Solution
        As from `solve`. If player 1 responds, their mean payoff is `.value(1)`.
    """
    return Solution(game, seated(game, strategies, free=1), "a best response")
