"""Playing many real games, and counting what a Chain works out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import add
from typing import Any

import numpy as np

from explorable.basics.progress import progress
from gamelib.own_game.game import Ending, Game, Position
from gamelib.own_game.playing import PlayedTurn, refuse_wrapping
from gamelib.own_game.strategies import Seat

MAX_VISITED = 300_000  # different positions that are counted
_BATCH = 16  # games between two reports of progress


class Tally:
    """It has what a Chain has, from these games. `errors` has the standard error of each payoff."""

    def __init__(
        self, game: Game, seats: Mapping[int, Seat], games: int, rng: np.random.Generator
    ) -> None:
        refuse_wrapping(game)
        self._games = games
        self._visits: Counter[Position] = Counter()
        self._counts: Counter[tuple[Ending, int, tuple]] = Counter()  # by length and scores too
        is_private = not any(seat.wants_dice for seat in seats.values())
        turn = PlayedTurn(game, [seat.mix for seat in seats.values()], rng, draw_ahead=is_private)
        start, unpaid = game.position(), (0,) * game.players
        with progress("Games", games) as advance:
            for done in range(1, games + 1):
                path: list[Any] = [start]
                scores = unpaid
                for position in turn.one_game(start):
                    path.append(position)
                    if turn.paid:
                        scores = tuple(map(add, scores, turn.paid))
                self._counts[path.pop(), len(path), scores] += 1
                if len(self._visits) <= MAX_VISITED:
                    self._visits.update(path)
                if not done % _BATCH:
                    advance(_BATCH)
        self._sum_up(game)

    def _sum_up(self, game: Game) -> None:
        ended: Counter[Ending] = Counter()
        for (ending, *_), count in self._counts.items():
            ended[replace(ending, at=None)] += count
        self.results = {ending: count / self._games for ending, count in ended.items()}
        counts = np.array([*self._counts.values()])
        totals = np.array([(turns, *scores) for _, turns, scores in self._counts], float)
        self.totals = (counts @ totals / self._games).tolist()
        prizes = [[game.prize(end, i) for i in game.everyone] for end, *_ in self._counts]
        payoffs = totals[:, 1:] + np.array(prizes, float)
        spread = (payoffs - np.average(payoffs, 0, counts)) ** 2
        self.errors = (np.sqrt(counts @ spread) / self._games).tolist()

    def visits(self, of_endings: bool) -> Iterable[tuple[Any, float]]:
        if of_endings:
            return ((ending, count / self._games) for (ending, *_), count in self._counts.items())
        if len(self._visits) > MAX_VISITED:
            raise ValueError(f"these games met over {MAX_VISITED:,} positions, which is the limit")
        return ((position, count / self._games) for position, count in self._visits.items())

    def lengths(self) -> Iterable[tuple[int, Ending, float]]:
        return ((turns, end, n / self._games) for (end, turns, _), n in self._counts.items())

    def scores(self, player: int) -> Iterable[tuple[float, float]]:
        return ((float(own[player]), n / self._games) for (*_, own), n in self._counts.items())
