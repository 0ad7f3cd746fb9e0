"""The rule on dice, shared by both games.

A strategy or player is a function of its arguments alone, so its answers can be tabulated. One
that names an ``rng`` keyword, or that changes its answer, is refused for exact work and is called
afresh at every turn of a simulation.

To catch a change, a user's function is asked twice everywhere, up to TRIES times more at states
that games are likely to reach, and many times wherever it draws on a global generator.
"""

import random
from collections.abc import Callable, Hashable, Iterable
from itertools import cycle, islice
from typing import Any

import numpy as np

from gamelib._blame import blame, is_ours

TRIES = 40  # at a state that every game reaches
GLOBAL_TRIES = 2_000
_MOST_GLOBAL_TRIES = 100_000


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


def _global_dice() -> tuple[object, ...]:
    """Where the two global generators stand. They are read, and never moved."""
    _, words, position, *_ = np.random.get_state()  # noqa: NPY002
    return random.getstate(), np.asarray(words).tobytes(), position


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
        self._dice = None if self.trusted else _global_dice()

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
        if _global_dice() != self._dice:
            rolling = filter(self._moves_global_dice, self)
            for state in islice(rolling, _MOST_GLOBAL_TRIES // GLOBAL_TRIES):
                self.confirm(state, GLOBAL_TRIES)
            for state in rolling:
                self.confirm(state, TRIES)
            self._dice = _global_dice()

    def _moves_global_dice(self, state: Hashable) -> bool:
        self.confirm(state, 1)  # a function that seeds the generator leaves it the same each time
        before = _global_dice()
        self.confirm(state, 1)
        return _global_dice() != before

    def confirm(self, state: Hashable, times: int) -> None:
        answer = self[state]
        for _ in range(times):
            if self.ask(state) != answer:
                evidence = f"gave two different answers {self.where(state)}"
                raise blame(RollsDice(self.who, evidence), self.function)
