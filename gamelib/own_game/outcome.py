"""How games between given strategies end: exactly, or by playing them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import pandas as pd

from explorable.basics import checks as check
from gamelib.common.intervals import Z, wilson
from gamelib.own_game.chain import Chain
from gamelib.own_game.game import End, Ending, Game, Winner
from gamelib.own_game.graph import Graph
from gamelib.own_game.listing import Lister
from gamelib.own_game.numbers import plain
from gamelib.own_game.strategies import Strategy, seated
from gamelib.own_game.tables import table_of
from gamelib.own_game.tally import Tally

MAX_GAMES = 10**8


class _Record(NamedTuple):
    """All that the tables need. It holds no function, so that any Outcome can be pickled."""

    source: Chain | Tally
    parts: list[str]
    labels: list[int | str]
    winners: dict[Any, int | str]  # the label for each winner, for a draw and for an End

    def winner(self, ending: Ending) -> int | str:
        return self.winners[getattr(ending, "player", End)]


@dataclass(frozen=True, repr=False)
class Outcome:
    """Who wins, how much and how long it takes, as `evaluate` and `simulate` return it.

    Its four tables are worked out when they are asked for. In them, `winner` is a player's number
    or name, "draw", "loss" for a lone player, or "nobody" after an `End`.

    Attributes
    ----------
    win_probabilities : tuple
        Each player's chance of winning.
    draw_probability : Fraction or float
        The chance of a draw.
    mean_turns : Fraction or float
        How many times the game's function is called in a game, on average.
    games : int or None
        How many games were simulated. None if the figures are exact.
    mean_payoffs : tuple
        Each player's mean score from `pay`, with 1 for a win and what a draw pays.
    """

    win_probabilities: tuple[Fraction | float, ...]
    draw_probability: Fraction | float
    mean_turns: Fraction | float
    games: int | None = None
    mean_payoffs: tuple[Fraction | float, ...] = field(default=(), compare=False)
    _record: _Record | None = field(default=None, compare=False)

    def scores(self) -> pd.DataFrame:
        """The chance of each player's total from `pay`: player, score, probability."""
        record = self._known()
        chances = _summed(
            ((player, float(f"{score:.12g}") if abs(score) > 1e-12 else 0.0), chance)
            for player in range(len(record.labels))
            for score, chance in record.source.scores(player)
        )
        kind = int if all(score.is_integer() for _, score in chances) else float
        rows = [(record.labels[i], kind(score), p) for (i, score), p in sorted(chances.items())]
        return self._table([], ["player", "score", "probability"], rows)

    def lengths(self) -> pd.DataFrame:
        """The chance of each length of game with each result: turns, winner, probability."""
        record = self._known()
        order = list(record.winners.values())
        chances = _summed(
            ((n, order.index(record.winner(end))), p) for n, end, p in record.source.lengths()
        )
        rows = [(turns, order[place], p) for (turns, place), p in sorted(chances.items())]
        return self._table([], ["turns", "winner", "probability"], rows)

    def endings(self) -> pd.DataFrame:
        """The chance of each ending: winner, the parts of `at` if it is given, probability."""
        record = self._known()
        chances = _summed(record.source.visits(of_endings=True))
        parts = record.parts if any(ending.at for ending in chances) else []
        rows = [
            (*(end.at or [None] * len(parts)), record.winner(end), p) for end, p in chances.items()
        ]
        table = self._table(parts, ["winner", "probability"], rows)
        table.insert(0, name := table.columns[len(parts)], table.pop(name))
        return table

    def visits(self) -> pd.DataFrame:
        """The parts of each position, and visits: how often a game stands there on average."""
        record = self._known()
        rows = [(*position, mean) for position, mean in record.source.visits(of_endings=False)]
        return self._table(record.parts, ["visits"], rows)

    def _known(self) -> _Record:
        if self._record is None:
            raise ValueError("this Outcome was stored without its tables: work it out again")
        return self._record

    def _table(self, parts: list[str], names: list[str], rows: list[tuple]) -> pd.DataFrame:
        table = table_of(parts, names, rows, {"probability"}.intersection(names), self.games)
        table.attrs["games"] = self.games
        return table

    def __repr__(self) -> str:
        def told(chance: Fraction | float) -> str:
            if not self.games:
                return f"{float(chance):.2%}"
            low, high = wilson(float(chance), self.games)
            return f"{float(chance):.2%} ({low:.2%} to {high:.2%})"

        source = self._record and self._record.source
        labels = self._record.labels if self._record else range(len(self.win_probabilities))
        names = [label if isinstance(label, str) else f"Player {label}" for label in labels]
        lines = []
        if any(self.win_probabilities) or self.draw_probability:
            lines += [
                f"{a} wins {told(b)}" for a, b in zip(names, self.win_probabilities, strict=True)
            ]
        if self.draw_probability:
            lines.append(f"Nobody wins {told(self.draw_probability)}")
        if source and (End() in source.results or any(source.totals[1:])):
            for i, mean in enumerate(map(float, self.mean_payoffs)):
                lines.append(f"{names[i]} has a mean payoff of {mean:z.4f}")
                if isinstance(source, Tally):
                    margin = Z * source.errors[i]
                    lines[-1] += f" ({mean - margin:z.4f} to {mean + margin:z.4f})"
        lines.append(f"A game lasts {float(self.mean_turns):.2f} turns on average")
        if self.games:
            lines.append(f"From {check.counted(self.games, 'simulated game')}, with 95% intervals")
        return "\n".join(lines)


def _summed(pairs: Iterable[tuple[Any, float]]) -> dict[Any, float]:
    sums: dict[Any, float] = defaultdict(float)
    for key, chance in pairs:
        sums[key] += chance
    return sums


def _outcome(game: Game, source: Chain | Tally, games: int | None = None) -> Outcome:
    turns, *scores = source.totals
    results: list[Ending] = [*map(Winner, game.everyone), Winner(None), End()]
    *wins, drawn, _ = (plain(source.results.get(result, 0 * turns)) for result in results)
    payoffs = [
        plain(score + sum(chance * game.prize(end, i) for end, chance in source.results.items()))
        for i, score in enumerate(scores)
    ]
    winners = {getattr(result, "player", End): game.winner(result) for result in results}
    record = _Record(source, list(game.start), [*map(game.label, game.everyone)], winners)
    return Outcome(tuple(wins), drawn, plain(turns), games, tuple(payoffs), record)


def evaluate(game: Game, strategies: Sequence[Strategy] | None = None) -> Outcome:
    """The exact result of a game between given strategies.

    Parameters
    ----------
    game : Game
        The game.
    strategies : list, optional
        A strategy for each player. They may mix, but may have no dice or memory of their own.
        Leave it out if nobody is asked.

    Returns
    -------
    Outcome
        Its figures are Fractions, unless a weight or a payment is a float, or a position can come
        again.
    """
    seats = seated(game, strategies)
    graph = Graph(game.players)
    Lister(game, seats, graph).add(game.position())
    return _outcome(game, Chain(game, graph))


def simulate(
    game: Game,
    strategies: Sequence[Strategy] | None = None,
    games: int = 10_000,
    seed: check.Seed = None,
) -> Outcome:
    """Play many games, calling the game's function and the strategies at every turn.

    Parameters
    ----------
    game : Game
        The game. One that goes on for more turns than its `limit` is refused.
    strategies : list, optional
        A strategy for each player. Leave it out if nobody is asked.
    games : int
        How many games to play.
    seed : int or Generator, optional
        Makes the result repeatable.

    Returns
    -------
    Outcome
        Its chances are shares of these games, and its means are theirs.
    """
    seats = seated(game, strategies)
    games = check.whole("games", games, 1, MAX_GAMES)
    return _outcome(game, Tally(game, seats, games, check.generator(seed)), games)
