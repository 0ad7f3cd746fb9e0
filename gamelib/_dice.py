"""The rule on dice, shared by both games.

A strategy or player is a function of its arguments alone, so its answers can be tabulated. One
that names an ``rng`` keyword, or that changes its answer, is refused for exact work and is called
afresh at every turn of a simulation.

A function rolls dice if it moves a generator that it names or a global one, or makes one with no
seed. To catch other dice, it is asked twice everywhere, and up to TRIES times more at states that
games often reach.
"""

import pickle
import random
from collections.abc import Callable, Hashable, Iterable
from itertools import cycle, islice
from typing import Any, NoReturn

import numpy as np

from gamelib._blame import blame, is_ours
from gamelib._generators import draws_unseeded, generators_of

TRIES = 40  # at a state that every game reaches


class RollsDice(ValueError):
    """A function has no fixed answer, and so no exact result.

    A caller that cannot simulate takes the `advice` away.
    """

    advice = ": use simulate, which calls it afresh"

    def __init__(self, who: str, evidence: str) -> None:
        super().__init__(who, evidence)

    def __str__(self) -> str:
        who, evidence = self.args
        return f"{who} {evidence}, so there is no exact answer{self.advice}"


class Answers(dict[Any, Any]):
    """A function's answers by state. The table fills itself on look-up."""

    def __init__(
        self, function: object, ask: Callable[[Any], Any], who: str, where: Callable[[Any], str]
    ) -> None:
        self.function = function
        self.ask = ask
        self.who = who
        self.where = where
        self.trusted = is_ours(function)
        self._generators = [] if self.trusted else generators_of(function)
        self._dice = None if self.trusted else self._dice_now()

    def __missing__(self, state: Hashable) -> Any:
        answer = self[state] = self.ask(state)
        if not self.trusted:
            self.confirm(state, 1)
        return answer

    def recheck(self, reach: Iterable[tuple[Hashable, float]]) -> None:
        """Ask again, given the share of games that reach some of the states."""
        if self.trusted:
            return
        for state, share in reach:
            self.confirm(state, round(TRIES * share))
        for state in islice(cycle(self), TRIES):  # in a tiny game, dice can agree twice by luck
            self.confirm(state, 1)
        if self._dice_now() != self._dice:
            for state in filter(self._rolls, self):
                self._refuse("draws on a random generator", state)
            self._dice = self._dice_now()

    def _dice_now(self) -> tuple[object, ...]:
        """Where the generators stand. They are read, and never moved."""
        return random.getstate(), pickle.dumps([np.random.get_state(), self._generators])  # noqa: NPY002

    def _rolls(self, state: Hashable) -> bool:
        self.confirm(state, 1)  # a function that seeds its generator leaves it the same each time
        before = self._dice_now()
        self.confirm(state, 1)
        return self._dice_now() != before

    def confirm(self, state: Hashable, times: int) -> None:
        answer = self[state]
        for _ in range(times):
            if self.ask(state) != answer:
                self._refuse("gave two different answers", state)
        if times > 1 and draws_unseeded(lambda: self.ask(state)):  # too slow to do everywhere
            self._refuse("draws on a random generator with no seed", state)

    def _refuse(self, evidence: str, state: Hashable) -> NoReturn:
        raise blame(RollsDice(self.who, f"{evidence} {self.where(state)}"), self.function)
