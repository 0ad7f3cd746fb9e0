"""A game between the reader and two players, with a coach looking on."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from explorable.basics import checks as check
from gamelib.common.branching import Branching
from gamelib.common.dice import RollsDice
from gamelib.median_game.game import Game, draw
from gamelib.median_game.players import random_player
from gamelib.median_game.rules import MAX_EXACT_ROUNDS, NO_WINNER, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Players, check_players, seated
from gamelib.median_game.solver import TIE, BestResponse, best_response


class Match(Branching):
    """A game that you play from Python, one `say` at a time.

    You sit first. `chance`, `payoff` and `hint` assume that you play as well as possible from here
    on. They are None if an opponent has dice or a memory, or if there are over 30 rounds. `game`
    is the Game so far.

    Parameters
    ----------
    opponents : dict
        The two opponents, by name.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.
    seed : int or Generator, optional
        Makes the result repeatable.
    """

    def __init__(
        self, opponents: Players, rules: Rules = STANDARD, seed: check.Seed = None
    ) -> None:
        opponents = check_players("opponents", opponents, 2)
        self.name = check.unused_name("you", opponents)
        self._rng = check.generator(seed)
        self._coach: BestResponse | None = None
        if check_rules(rules).rounds <= MAX_EXACT_ROUNDS:
            with suppress(RollsDice):
                self._coach = best_response(opponents, rules, name=self.name)
        self._seats = seated({self.name: random_player, **opponents}, rules)
        self.game = Game([self.name, *opponents], rules, self._rng)

    def worth(self) -> np.ndarray | None:
        """Your mean payoff after saying each number: your chance of winning, unless a draw pays."""
        if self._coach is None or self.game.winner is not None:
            return None
        return self._coach.worth(*self._state())

    @property
    def chance(self) -> float | None:
        """Your chance of winning now."""
        if self.game.winner is not None:
            return float(self.game.winner == self.name)
        if self._coach is None:
            return None
        chances = self._coach.chances(*self._state())
        return float(chances[self._coach(*self._state()) > 0].max())

    @property
    def payoff(self) -> float | None:
        """Your mean payoff now."""
        if self.game.winner is not None:
            winner = [*self.game.names, NO_WINNER].index(self.game.winner)
            return float(self.game.rules.payoffs[winner, 0])
        worth = self.worth()
        return None if worth is None else float(worth.max())

    def _state(self) -> tuple[int, Mapping[str, int], int]:
        round_number, mine, *theirs = self.game.state(0)
        return mine, self._seats[0].others(*theirs), round_number

    def hint(self) -> list[int] | None:
        """The best numbers to say now."""
        worth = self.worth()
        return None if worth is None else (np.flatnonzero(worth >= worth.max() - TIE) + 1).tolist()

    def say(self, number: int) -> None:
        """Play one round."""
        if self.game.winner is not None:
            raise ValueError("this game is over: start a new one")
        number = check.whole("number", number, 1, self.game.rules.numbers)
        theirs = [draw(self.game, i, self._seats[i], self._rng) for i in (1, 2)]
        self.game.step([number, *theirs])
