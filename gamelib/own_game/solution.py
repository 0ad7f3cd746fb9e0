"""Perfect play, equilibria and best responses. Each player aims at their own mean payoff."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from gamelib.common.logit import TOLERANCE, NoConvergence
from gamelib.own_game.at_once import equilibrium
from gamelib.own_game.game import Game, Position, Unsolvable, check_game
from gamelib.own_game.graph import Graph
from gamelib.own_game.strategies import Me, Seat, Strategy, seated
from gamelib.own_game.values import Columns, best, evenly, values


class Solved:
    """The payoffs and moves at every position that one start leads to."""

    def __init__(self, game: Game, seats: Mapping[int, Seat]) -> None:
        self.graph = graph = Graph(game, seats)
        is_ever_drawn = game.players in graph.targets  # the draw's node follows the winners'
        self.are_opposed = game.players == 2 and (game.draw == 1 / 2 or not is_ever_drawn)
        self.mixes: dict[int, dict[int, list]] = {}  # by node and player, where several choose
        self._equilibria: dict[tuple, list[list]] = {}
        everyone = game.everyone
        ends = [[*(int(i == winner) for winner in everyone), game.draw or 0] for i in everyone]
        self.payoffs = values(graph, ends, [0] * game.players, self._at_once)

    def worths(self, node: int, player: int) -> list[Any]:
        """What each row is worth to a player."""
        return [self.graph.mean(row, self.payoffs[player]) for row in self.graph.rows(node)]

    def mix(self, node: int, player: int) -> dict[Any, Any]:
        """A player's moves here, with their shares."""
        moves = self.graph.choices[node][player]
        if len(moves) < 2:
            return dict.fromkeys(moves, 1)
        at_once = self.mixes.get(node)
        shares = at_once[player] if at_once else evenly(best(self.worths(node, player)))
        return {move: share for move, share in zip(moves, shares, strict=True) if share}

    def _at_once(self, node: int, worths: Columns) -> list[Any]:
        graph = self.graph
        choosers = graph.choosers(node)
        shape = len(choosers), *(len(graph.choices[node][player]) for player in choosers)
        key = shape, *map(tuple, worths)
        if key not in self._equilibria:
            payoffs = np.array(worths, object).reshape(shape)
            try:
                self._equilibria[key] = equilibrium(payoffs, self.are_opposed)
            except (NoConvergence, np.linalg.LinAlgError) as error:
                where = graph.game.where(graph.positions[node])
                raise Unsolvable(f"found no equilibrium {where}: {error}") from None
        self.mixes[node] = dict(zip(choosers, self._equilibria[key], strict=True))
        return [math.prod(shares) for shares in product(*self._equilibria[key])]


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

    def __init__(self, game: Game, seats: Mapping[int, Seat], label: str = "") -> None:
        self._game = game
        self._seats = seats
        self._solved = [first := Solved(game, seats)]
        is_perfect = game.players == 1 or first.are_opposed
        self.label = label or ("perfect play" if is_perfect else "one equilibrium")

    def value(self, whose: int | None = None, /, **position: object) -> Fraction | float:
        """A player's mean payoff, which is their chance of winning unless a draw pays.

        It is player 0's by default, and player 1's with `value(1)` or `value(player=1)`. If the
        position has a part called player too, give both, as in `value(0, player=1)`.
        """
        if whose is None:
            whose = position.pop("player", 0)  # type: ignore[assignment]
            if position and whose and "player" in self._game.start:
                raise ValueError(
                    f"player={whose} may say whose value you want, or be part of the position. Put "
                    f"whose value first: value({whose}, ...) or value(0, player={whose}, ...)"
                )
        solved, node = self.find(self._game.position(position))
        return solved.payoffs[check.whole("player", whose, 0, self._game.players - 1)][node]

    def best_moves(self, whose: int | None = None, /, **position: object) -> tuple:
        """The moves that it makes here. If all choose at once, `best_moves(1)` is player 1's."""
        if whose is None and "player" not in self._game.start:
            whose = position.pop("player", None)  # type: ignore[assignment]
        solved, node = self.find(self._game.position(position))
        if whose is None:
            whose = next((i for i, moves in enumerate(solved.graph.choices[node]) if moves), 0)
        return tuple(solved.mix(node, check.whole("player", whose, 0, self._game.players - 1)))

    def table(self) -> pd.DataFrame:
        """A row for each position, with a column for each of its parts.

        `value` is player 0's, and `value_1` and `value_2` are the others'. `best_move` is the first
        of `best_moves`.
        """
        solved, names = self._solved[0], list(self._game.start)
        positions = solved.graph.positions[solved.graph.start :]
        table = pd.DataFrame(positions, columns=names)
        for player, column in enumerate(solved.payoffs):
            name = check.unused_name(f"value_{player}" if player else "value", names)
            table[name] = np.array(column[solved.graph.start :], float)
        moves = (self.best_moves(**dict(zip(names, parts, strict=True))) for parts in positions)
        table[check.unused_name("best_move", names)] = [next(iter(own), None) for own in moves]
        return table

    def find(self, position: Position) -> tuple[Solved, int]:
        """A position that the start does not lead to is solved when it is first asked about."""
        for solved in self._solved:
            if position in solved.graph.numbers:
                return solved, solved.graph.numbers[position]
        game = self._game.starting(**dict(zip(self._game.start, position, strict=True)))
        self._solved.append(_measured(Solution(game, self._seats))._solved[0])
        return self.find(position)

    def __call__(self, me: Me, *position: object) -> dict[Any, Any]:
        own, asked = ((g.function, g.settings, g.players, g.draw) for g in (self._game, me.game))
        if own != asked or me.player in self._seats:
            raise ValueError(
                f"this is {self.label} for another game, other settings or another seat: work it "
                "out again for this one"
            )
        solved, node = self.find(position)
        return solved.mix(node, me.player)

    def __repr__(self) -> str:
        worth = check.listed(f"{float(self.value(i)):.4f}" for i in self._game.everyone)
        return f"<{self.label} in {self._game.name}, with mean payoffs of {worth}>"


def _measured(solution: Solution) -> Solution:
    """Where players choose at once, check the equilibrium against each player's best response."""
    game = solution._game
    for player in range(game.players if solution._solved[0].mixes else 0):
        others = [None if i == player else solution for i in game.everyone]
        gain = float(best_response(game, others).value(player) - solution.value(player))
        solution.exploitability = max(solution.exploitability, gain)
        if gain > TOLERANCE:
            raise Unsolvable(
                f"found no equilibrium: exploitability is {gain:.1e}, over {TOLERANCE:.0e}"
            )
    return solution


def solve(game: Game) -> Solution:
    """Work out how to play a game at every position.

    It is perfect play for one player, and for two whose payoffs are opposed. Otherwise it is one
    equilibrium, of which there may be many. It mixes evenly among equally good moves.

    Parameters
    ----------
    game : Game
        The game. If a position can come again, it must have one or two players, who take turns.

    Returns
    -------
    Solution
        It gives the value and the best moves at any position, and is a strategy too. Values are
        Fractions, unless a weight is a float, a position can come again, or players have to mix.
    """
    return _measured(Solution(check_game(game), {}))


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
        As from `solve`. If player 1 responds, their chance is `.value(1)`.
    """
    return Solution(game, seated(game, strategies, free=1), "a best response")
