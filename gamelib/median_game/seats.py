"""Asking players for their weights, and tabulating them."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame
from gamelib.common.dice import Answers, RollsDice, has_no_dice
from gamelib.common.keywords import ONLY_BY_NAME, keywords
from gamelib.median_game.rules import IN_FORCE, MAX_NUMBERS, NO_WINNER, OTHERS, Rules
from gamelib.median_game.space import State, space

Player = Callable[..., object]  # it returns weights, in any form that `read_weights` takes
Players = Mapping[str, Player]
OFFERED = "round_number", "rules", "rng", "history"


def check_players(argument: str, players: object, count: int | None = None) -> dict[str, Player]:
    named = check.named(argument, players, count)
    if NO_WINNER in named:
        raise ValueError(f"{argument} may use any name but {NO_WINNER!r}, which marks a tied game")
    return named


def read_weights(raw: Any, numbers: int | None) -> tuple[float, ...]:
    """Weights scaled to add up to 1. Reading is slow, and most players repeat a few answers."""
    kind = type(raw)
    try:
        if kind is dict:
            return _remembered(tuple(raw.items()), dict, numbers)
        if kind is list or kind is tuple or kind is np.ndarray:
            return _remembered(tuple(raw), list, numbers)
    except TypeError:  # they cannot be hashed, or will be refused below as they were given
        pass
    return _read(raw, numbers)


@lru_cache(maxsize=4096)
def _remembered(parts: tuple, kind: type, numbers: int | None) -> tuple[float, ...]:
    return _read(kind(parts), numbers)


def _read(raw: Any, numbers: int | None) -> tuple[float, ...]:
    if isinstance(raw, pd.Series | dict):
        raw = _by_label(pd.Series(raw), numbers)
    try:
        array = np.asarray(raw)
    except ValueError:  # ragged
        array = np.asarray(None)
    weights = array.tolist()
    if array.ndim != 1 or (array.dtype.kind not in "biuf" and not all(map(check.is_number, raw))):
        raise TypeError(
            f"the weights must be a list of one weight per number, not {check.shown(raw)}"
        )
    if array.dtype.kind == "O":
        weights = [float(weight) for weight in weights]
    if numbers is not None and len(weights) != numbers:
        fault = f"be {numbers} long, one per number, not {len(weights)} long"
    elif not all(map(math.isfinite, weights)):
        fault = "all be finite, not NaN or infinite"
    elif min(weights, default=0) < 0:
        fault = "be zero or more, not negative"
    elif not any(weights):
        fault = "include one above zero, not be all zero"
    else:
        total = sum(weights)
        if total == math.inf:
            return read_weights(array / max(weights), numbers)
        return tuple([weight / total for weight in weights])
    raise ValueError(f"the weights must {fault}: {check.shown(weights)}")


def _by_label(weights: pd.Series, numbers: int | None) -> np.ndarray:
    """Labels are the numbers, and one left out has no weight. 0, 1, 2, ... are positions."""
    labels = weights.index.tolist()
    top = numbers or len(weights)
    if labels == list(range(len(labels))):
        return weights.to_numpy()
    if numbers is None and all(map(check.is_number, labels)):
        top = int(min(max(labels), MAX_NUMBERS))
    if not weights.index.is_unique or not set(labels) <= set(range(1, top + 1)):
        raise ValueError(
            f"the weights must be labelled by different numbers from 1 to {top}, "
            f"not by {check.shown(labels)}"
        )
    return weights.reindex(range(1, top + 1), fill_value=0).to_numpy()


class Round(NamedTuple):
    """An earlier round, as a player finds it in its `history`.

    Attributes
    ----------
    my_number : int
        What the player said.
    their_numbers : dict
        What each opponent said, by name.
    scored : bool
        Whether the player scored.
    my_score : int
        The player's score after that round.
    their_scores : dict
        Each opponent's score after that round, by name.
    """

    my_number: int
    their_numbers: Mapping[str, int]
    scored: bool
    my_score: int
    their_scores: Mapping[str, int]


class Seat:
    """A player at a table, who sees states as (round, my score, the two opponents' scores).

    In a tournament the player has several `tables`, which share the test for dice.
    """

    tables = 1

    def __init__(
        self, name: str, player: Player, opponents: Sequence[str], rules: Rules, tables: int = 1
    ) -> None:
        self.tables = tables
        self.who = f"player {name!r}" if name else "the player"
        self.player = player
        self.opponents = opponents
        self.rules = rules
        self.wants = keywords(player, self.who, ["my_score", "others"], OFFERED)

    def others(self, first: int, second: int) -> Mapping[str, int]:
        return {self.opponents[0]: first, self.opponents[1]: second}

    def ask(
        self, state: State, rng: np.random.Generator | None = None, history: Sequence[Round] = ()
    ) -> tuple[float, ...]:
        round_number, mine, first, second = state
        extra = {}
        if self.wants:
            offered = round_number, self.rules, rng, history
            extra = {name: offered[OFFERED.index(name)] for name in self.wants}
        earlier = IN_FORCE.set(self.rules)
        try:
            raw = self.player(mine, self.others(first, second), **extra)
        except Exception as error:
            error.add_note(f"raised by {self.who} {self._where(state)}")
            blame(error, self.player)
            raise
        finally:
            IN_FORCE.reset(earlier)
        try:
            return read_weights(raw, self.rules.numbers)
        except (TypeError, ValueError) as error:
            whose = f"the weights of {self.who} {self._where(state)}"
            named = type(error)(str(error).replace("the weights", whose, 1))
            raise blame(named, self.player) from None

    @cached_property
    def is_trusted(self) -> bool:
        """Whether its table may stand in for it, without a test."""
        return has_no_dice(self.player)

    @cached_property
    def answers(self) -> Answers:
        """The chances by `key`, in a table that fills itself on look-up."""
        for name in ONLY_BY_NAME:
            if name in self.wants:
                raise blame(RollsDice(self.who, f"has an argument called {name}"), self.player)
        return Answers(self.player, self.ask, self.who, self._where)

    def key(self, state: State) -> State:
        """For a player blind to the round, the earliest round with these scores stands for all."""
        if "round_number" in self.wants:
            return state
        _, mine, first, second = state
        return mine + first + second + 1, mine, first, second

    def lookup(self) -> np.ndarray:
        """The chance of each number at every state of the game, as this player sees it."""
        if self.is_trusted and hasattr(self.player, "lookup_for"):  # it has one already
            return self.player.lookup_for(self.opponents, self.rules)
        return self.ask_everywhere()

    def ask_everywhere(self) -> np.ndarray:
        answers = self.answers
        game = space(self.rules.rounds)
        rows = []
        with progress(f"Asking {self.who}", len(game.states)) as advance:
            for span in game.rounds:
                rows.append(np.array([answers[self.key(state)] for state in game.states[span]]))
                advance(span.stop - span.start)
        answers.confirm(self.tables)
        return np.concatenate(rows)

    def _where(self, state: State) -> str:
        others = dict(zip(self.opponents, state[2:], strict=True))
        return f"in round {state[0]} at my_score={state[1]}, others={others}"


def seated(players: Players, rules: Rules) -> list[Seat]:
    names = list(check_players("players", players, 3))
    return [
        Seat(name, players[name], [names[i] for i in OTHERS[seat]], rules)
        for seat, name in enumerate(names)
    ]
