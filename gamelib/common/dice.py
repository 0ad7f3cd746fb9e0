"""The rule on dice and memory, shared by both games.

An exact result needs a table of a function's answers, and a table is true only of a function that
always answers one position in the same way. We find that out by watching what the function does:

- Before the table is made, the function plays real games, and must agree with itself throughout.
- While the table is made, it is asked twice at each position, and must agree with those games too.
- It is then asked again at the positions of those games, until 10,000 answers have been compared.
- It must not move Python's or NumPy's global random generator.

A function that fails is refused for exact work. A simulation needs no table, and really calls it.
"""

import pickle
import random
from collections.abc import Callable, Hashable, Iterable
from itertools import cycle, islice
from typing import Any, NoReturn

import numpy as np

from explorable.basics.host import is_ours
from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame

TRIAL_GAMES = 200
COMPARISONS = 10_000  # a slip of one in a thousand escapes these once in 22,000 times


def has_no_dice(function: object) -> bool:
    """Whether that is known without a test. Our strategies and players return weights instead."""
    return is_ours(function)


class RollsDice(ValueError):
    """A function has dice or a memory, and so no exact result.

    A caller that cannot simulate takes the `advice` away.
    """

    advice = ": use simulate, which calls it afresh"

    def __init__(self, who: str, evidence: str) -> None:
        super().__init__(who, evidence)

    def __str__(self) -> str:
        who, evidence = self.args
        return f"{who} {evidence}, so there is no exact answer{self.advice}"


def _global_dice() -> object:
    """Where the global generators stand. They are read, and never moved."""
    return random.getstate(), pickle.dumps(np.random.get_state())  # noqa: NPY002


class Answers(dict[Any, Any]):
    """A function's answers by position. The table fills itself on look-up.

    `owed` is how many answers `confirm` has still to compare.
    """

    _played: dict[Hashable, object] = {}  # noqa: RUF012  (a stored pickle may have none)
    owed = 0
    asks_twice = True
    advice = RollsDice.advice

    def __init__(
        self, function: object, ask: Callable[[Any], Any], who: str, where: Callable[[Any], str]
    ) -> None:
        self.function = function
        self.ask = ask
        self.who = who
        self.where = where
        self.trusted = has_no_dice(function)
        self.asks_twice = not self.trusted
        self.owed = 0 if self.trusted else COMPARISONS
        self._played = {}
        self._visits: list[tuple[Hashable, object]] = []
        self._dice = None if self.trusted else _global_dice()

    def __missing__(self, state: Hashable) -> Any:
        answer = self.ask(state)
        if self.asks_twice and not answer == self.ask(state) == self._played.get(state, answer):
            self._refuse_two_answers(state)
        self[state] = answer
        return answer

    def compare(self, game: Iterable[tuple[Hashable, object]]) -> None:
        """Take the answers that it gave in one real game, and refuse it if any has changed."""
        for state, answer in game:
            self._visits.append((state, answer))
            if self._played.setdefault(state, answer) != answer:
                self._refuse_two_answers(state)

    def confirm(self) -> None:
        """Make the last checks, once the table has been filled."""
        if self.owed and self:
            again = cycle(self._visits or self.items())
            with progress("Testing for dice", self.owed) as advance:
                for _ in range(0, self.owed, 50):
                    for state, answer in islice(again, 50):
                        if self.ask(state) != answer:
                            self._refuse_two_answers(state)
                    advance(50)
            self.owed = 0
        self._refuse_global_dice()

    def _refuse_global_dice(self) -> None:
        """These are dice however seldom they change an answer."""
        if self.trusted or _global_dice() == self._dice:
            return
        for state in self:
            self.ask(state)  # a function that seeds the generator leaves it the same each time
            self._dice = _global_dice()
            self.ask(state)
            if _global_dice() != self._dice:
                self._refuse(f"draws on a global random generator {self.where(state)}")

    def _refuse_two_answers(self, state: Hashable) -> NoReturn:
        self._refuse(f"gave two different answers {self.where(state)}. It has dice or a memory")

    def _refuse(self, evidence: str) -> NoReturn:
        error = RollsDice(self.who, evidence)
        error.advice = self.advice
        raise blame(error, self.function)
