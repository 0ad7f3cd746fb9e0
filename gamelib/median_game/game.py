"""One game, round by round."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.progress import progress
from gamelib.common.branching import Branching
from gamelib.common.dice import TRIAL_GAMES
from gamelib.median_game.rules import NO_WINNER, NOBODY, OTHERS, Rules
from gamelib.median_game.seats import Round, Seat
from gamelib.median_game.space import State


class Game(Branching):
    """One game, as `simulate_game` returns it.

    Attributes
    ----------
    winner : str or None
        A name or "NO WINNER". It is None until the last round has been played.
    final_scores : Series
        Each player's score.
    rounds : DataFrame
        A row for each round and player: round, player, play, scored and score.
    """

    def __init__(self, names: Sequence[str], rules: Rules, seed: check.Seed = None) -> None:
        self.names = list(names)
        self.rules = rules
        self._rng = check.generator(seed)
        self.plays: list[Sequence[int]] = []
        self.scorers: list[int] = []
        self.scores = [0, 0, 0]
        self.winner: str | None = None

    @property
    def final_scores(self) -> pd.Series:
        return pd.Series(self.scores, pd.Index(self.names, name="player"), name="score")

    @property
    def rounds(self) -> pd.DataFrame:
        """round, player, play, scored, score. Rounds still to come have no play.

        Under lots the scores may not tell who won, so the column `won` does.
        """
        plays = np.full((self.rules.rounds, 3), np.nan)
        plays[: len(self.plays)] = np.reshape(self.plays, (-1, 3))
        scored = np.zeros((self.rules.rounds, 3), dtype=int)
        scored[: len(self.plays)] = np.eye(4, 3)[self.scorers]
        table = pd.DataFrame(
            {
                "round": np.repeat(np.arange(1, self.rules.rounds + 1), 3),
                "player": self.names * self.rules.rounds,
                "play": plays.ravel() if self.winner is None else plays.ravel().astype(int),
                "scored": scored.ravel() == 1,
                "score": scored.cumsum(axis=0).ravel(),
                "numbers": self.rules.numbers,
            }
        )
        if self.rules.ties == "nobody":
            return table
        return table.assign(ties=self.rules.ties, won=table["player"] == self.winner)

    def state(self, seat: int) -> State:
        """The coming round, as this seat sees it."""
        one, other = OTHERS[seat]
        return len(self.plays) + 1, self.scores[seat], self.scores[one], self.scores[other]

    def history(self, place: int, seat: Seat) -> tuple[Round, ...]:
        """The rounds so far, as the player in this place sees them."""
        one, other = OTHERS[place]
        scores = [0, 0, 0, 0]  # the last is nobody's
        rounds = []
        for said, scorer in zip(self.plays, self.scorers, strict=True):
            scores[scorer] += 1
            numbers = seat.others(said[one], said[other])
            theirs = seat.others(scores[one], scores[other])
            rounds.append(Round(said[place], numbers, scorer == place, scores[place], theirs))
        return tuple(rounds)

    def step(self, plays: Sequence[int]) -> None:
        self.plays.append(plays)
        self.scorers.append(scorer := self.rules.scorer(list(plays), self._rng))
        if scorer != NOBODY:
            self.scores[scorer] += 1
        if len(self.plays) == self.rules.rounds:
            self.winner = [*self.names, NO_WINNER][self.rules.scorer(self.scores, self._rng)]

    def __repr__(self) -> str:
        scores = [f"  {name}: {score}" for name, score in zip(self.names, self.scores, strict=True)]
        return "\n".join([f"winner: {self.winner}", "final scores:", *scores])


@lru_cache(maxsize=4096)
def _steps(chances: tuple[float, ...]) -> list[float]:
    return list(accumulate(chances))


def _number(chances: tuple[float, ...], rng: np.random.Generator) -> int:
    steps = _steps(chances)
    return bisect_right(steps, rng.random() * steps[-1]) + 1


def draw(game: Game, place: int, seat: Seat, rng: np.random.Generator) -> int:
    """A player's number for the coming round. A user's player is asked afresh."""
    if seat.is_trusted:
        return _number(seat.answers[seat.key(game.state(place))], rng)
    history = game.history(place, seat) if "history" in seat.wants else ()
    return _number(seat.ask(game.state(place), rng, history), rng)


def play_out(names: Sequence[str], seats: Sequence[Seat], rng: np.random.Generator) -> Game:
    game = Game(names, seats[0].rules, rng)
    a, b, c = seats
    while game.winner is None:
        game.step([draw(game, 0, a, rng), draw(game, 1, b, rng), draw(game, 2, c, rng)])
    return game


def try_out(seats: Sequence[Seat], games: int = TRIAL_GAMES) -> None:
    """Play real games, and refuse a player that disagrees with itself in them.

    Each game is finished before it is judged, so that a player with a memory is ready for the next.
    """
    if all(seat.answers.trusted for seat in seats):
        return
    rng = np.random.default_rng(0)
    with progress("Trial games", games) as advance:
        for _ in range(games):
            game = Game("abc", seats[0].rules, rng)
            given: list[list] = [[], [], []]
            while game.winner is None:
                for place, seat in enumerate(seats):
                    state = game.state(place)
                    key = seat.key(state)
                    chances = seat.answers[key] if seat.is_trusted else seat.ask(state)
                    given[place].append((key, chances))
                game.step([_number(own[-1][1], rng) for own in given])
            for seat, answers in zip(seats, given, strict=True):
                seat.answers.compare(answers)
            advance(1)
