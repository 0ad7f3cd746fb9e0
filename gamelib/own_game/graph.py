"""Every position that a game can reach, and where each move leads.

Positions are numbered as they are found, after the ways to end. A position has a *row* for each
move, or for each combination of moves if several players choose at once. A row has an *edge* for
each outcome. A player with a strategy has no choice to make: that strategy counts as more dice.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Any

from explorable.basics.progress import progress
from gamelib.common.dice import COMPARISONS, Answers
from gamelib.common.weights import Mix, Number
from gamelib.own_game.game import Game, Position, Unsolvable
from gamelib.own_game.strategies import Seat, try_out
from gamelib.own_game.turns import Moves, after_move, branches, question, times

Choices = tuple[tuple, ...]  # the moves that each player chooses from. Empty for one with no choice
_BATCH = 256  # answers of the function that are kept, to test it for dice of its own
_THOROUGH = 20_000  # outcomes that are all listed twice, for that test. Later, one in 17 is


def combined(chosen: Moves, mixes: Mapping[int, Mix]) -> list[tuple[Moves, Number]]:
    """These moves with each combination of those that strategies make, and its chance."""
    ways: list[tuple[Moves, Number]] = [(chosen, 1)]
    for player, mix in mixes.items():
        ways = [
            ((*moves[:player], move, *moves[player + 1 :]), times(chance, share))
            for moves, chance in ways
            for move, share in mix
        ]
    return ways


class Graph:
    """Node i has the rows from `first_row[i]`, and row r has the edges from `first_edge[r]`."""

    def __init__(self, game: Game, seats: Mapping[int, Seat]) -> None:
        self.game = game
        self.start = len(game.ends)
        self.positions: list[Any] = [*game.ends, game.position()]
        self.numbers = {position: node for node, position in enumerate(self.positions)}
        self.choices: list[Choices] = [()] * self.start
        self.first_row = array("i", [0] * (self.start + 1))
        self.first_edge = array("i", [0])
        self.targets = array("i")
        self.chances: list[Any] = []
        try_out(game, seats)
        with progress("Listing outcomes") as self._advance:
            self._explore(seats)
        del self._advance
        for seat in seats.values():
            seat.answers.confirm()

    def rows(self, node: int) -> range:
        return range(self.first_row[node], self.first_row[node + 1])

    def mean(self, row: int, values: Sequence[Any]) -> Any:
        """The mean of a value over the outcomes of a row."""
        edges = range(self.first_edge[row], self.first_edge[row + 1])
        return sum(self.chances[edge] * values[self.targets[edge]] for edge in edges)

    def choosers(self, node: int) -> list[int]:
        return [player for player, moves in enumerate(self.choices[node]) if len(moves) > 1]

    def _explore(self, seats: Mapping[int, Seat]) -> None:
        game = self.game
        answers = Answers(game.function, self._ask, game.name, self._where)
        answers.advice = ": roll with turn.chance or turn.roll, and keep all else in the position"
        listed = 0
        shared: dict[Choices, Choices] = {}
        for position in islice(self.positions, self.start, None):  # which grows as we go
            answers.asks_twice = len(self.targets) < _THOROUGH or len(self.choices) % 17 == 0
            menus = tuple(map(tuple, answers[position, None][0]))
            choices = tuple(() if i in seats else menu for i, menu in enumerate(menus))
            self.choices.append(shared.setdefault(choices, choices))
            mixes = {i: seat.answers[position, menus[i]] for i, seat in seats.items() if menus[i]}
            for chosen in product(*[moves or [None] for moves in choices]):
                for moves, share in combined(chosen, mixes):
                    self._add_edges(share, answers[position, moves])
                self.first_edge.append(len(self.targets))
            self.first_row.append(len(self.first_edge) - 1)
            self._advance(len(self.targets) - listed)
            listed = len(self.targets)
            if len(answers) > _BATCH and listed > COMPARISONS:
                answers.owed = 0  # that many outcomes have been compared
                answers.confirm()
                answers.clear()
        answers.owed = answers.owed * len(answers) // listed
        answers.confirm()

    def _ask(self, asked: tuple[Position, Moves | None]) -> Any:
        position, moves = asked
        if moves is None:
            return question(self.game, position)
        found = []
        room = self.game.limit - len(self.targets)
        for count, branch in enumerate(branches(self.game, position, moves), 1):
            found.append(branch)
            if count > room:
                raise Unsolvable(
                    f"{self.game.name} has over {self.game.limit:,} outcomes, which is its limit. "
                    f"It had reached {self._where(asked).removeprefix('at ')}. Make the game "
                    "smaller, give Game a higher limit=, or use simulate"
                )
            if count % 1024 == 0:
                self._advance(0)
        return found

    def _add_edges(self, share: Number, found: list) -> None:
        numbers, positions = self.numbers, self.positions
        for chance, following, _ in found:
            if (node := numbers.get(following)) is None:
                node = numbers[following] = len(positions)
                positions.append(following)
            self.targets.append(node)
            self.chances.append(times(share, chance))

    def _where(self, asked: tuple[Position, Moves | None]) -> str:
        return self.game.where(asked[0]) + after_move(asked[1])
