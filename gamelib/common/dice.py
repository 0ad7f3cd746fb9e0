"""The rule on dice and memory, shared by all three engines.

An exact result needs a table of a function's answers, and a table is true only of a function that
always answers one position in the same way. We find that out by watching what the function does:

- Before the table is made, the function plays real games, and must agree with itself throughout.
- While the table is made, it is asked twice at each position, and must agree with those games too.
- It is then asked again at the positions of those games, until 10,000 answers have been compared.
- It must not move Python's or NumPy's global random generator, or any other that it can reach.

A function that fails is refused for exact work. A simulation needs no table, and really calls it.
"""

import pickle
import random
from collections.abc import Callable, Hashable, Iterable
from itertools import cycle
from typing import Any, NoReturn

import numpy as np

from explorable.basics.host import is_ours
from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame
from gamelib.common.reach import reached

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


def _generators(function: object) -> bytes:
    """Where each generator stands that it could draw on. They are read, and never moved."""
    states: list[object] = [random.getstate(), np.random.get_state()]  # noqa: NPY002
    for thing in reached(function):
        if isinstance(thing, np.random.Generator):
            states.append(thing.bit_generator.state)
        elif isinstance(thing, np.random.RandomState):
            states.append(thing.get_state())
        elif type(thing) is random.Random:
            states.append(thing.getstate())
    return pickle.dumps(states)


class DiceTest:
    """That test, for one function. `ask` gives its answer at a state, and `where` names a state."""

    refusal = RollsDice

    def __init__(
        self, function: object, ask: Callable[[Any], Any], who: str, where: Callable[[Any], str]
    ) -> None:
        self.function = function
        self.ask = ask
        self.who = who
        self.where = where
        self.trusted = has_no_dice(function)
        self._dice = None if self.trusted else _generators(function)

    def ask_again(self, state: Any, answer: object) -> None:
        if self.ask(state) != answer:
            self._refuse_two_answers(state)

    def repeat(self, answers: Iterable[tuple[Any, object]], times: int) -> None:
        """Ask again at these states, one after another and round again, so many times in all."""
        with progress("Testing for dice", times) as advance:
            for done, (state, answer) in zip(range(times), cycle(answers), strict=False):
                self.ask_again(state, answer)
                if done % 50 == 0:
                    advance(50)

    def watch_generators(self, states: Iterable[Any]) -> None:
        """If one has moved, see whether the function draws on it at any of these states."""
        if self.trusted or _generators(self.function) == self._dice:
            return
        for state in states:
            self.ask(state)  # a function that seeds the generator leaves it the same each time
            self._dice = _generators(self.function)
            self.ask(state)
            if _generators(self.function) != self._dice:
                self._refuse(f"draws on a global random generator {self.where(state)}")

    def _refuse_two_answers(self, state: Any) -> NoReturn:
        self._refuse(f"gave two different answers {self.where(state)}. It has dice or a memory")

    def _refuse(self, evidence: str) -> NoReturn:
        raise blame(self.refusal(self.who, evidence), self.function)


class Answers(DiceTest, dict[Any, Any]):
    """A function's answers by position. The table fills itself on look-up, and is tested."""

    _played: dict[Hashable, object] = {}  # noqa: RUF012  (a stored pickle may have none)
    _is_confirmed = True

    def __init__(
        self, function: object, ask: Callable[[Any], Any], who: str, where: Callable[[Any], str]
    ) -> None:
        super().__init__(function, ask, who, where)
        self._is_confirmed = self.trusted
        self._played = {}
        self._visits: list[tuple[Hashable, object]] = []

    def __missing__(self, state: Hashable) -> Any:
        answer = self.ask(state)
        if not (self.trusted or answer == self.ask(state) == self._played.get(state, answer)):
            self._refuse_two_answers(state)
        self[state] = answer
        return answer

    def compare(self, game: Iterable[tuple[Hashable, object]]) -> None:
        """Take the answers that it gave in one real game, and refuse it if any has changed."""
        for state, answer in game:
            self._visits.append((state, answer))
            if self._played.setdefault(state, answer) != answer:
                self._refuse_two_answers(state)

    def confirm(self, tables: int = 1) -> None:
        """Make the last checks, once the table is filled. So many `tables` share that work."""
        if self and not self._is_confirmed:
            self.repeat(self._visits or self.items(), -(-COMPARISONS // tables))
            self._is_confirmed = True
        self.watch_generators(self)
