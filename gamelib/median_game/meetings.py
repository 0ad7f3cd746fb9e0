"""Matches between any three players of a roster, for tournaments and evolution.

Seating can matter only to a player that tells its two opponents apart by their order. A trio with
no such player meets once. Any other trio, and any with dice, meets in every seating.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from gamelib import _checks as check
from gamelib._blame import is_ours
from gamelib._dice import RollsDice
from gamelib._progress import progress
from gamelib.median_game.exact import carried, scorers
from gamelib.median_game.rules import MAX_EXACT_ROUNDS, OTHERS, Rules
from gamelib.median_game.seats import Players, Seat
from gamelib.median_game.simulation import play_many
from gamelib.median_game.solver import BestResponse
from gamelib.median_game.space import between, sides, space

Trio = tuple[str, ...]
_BATCH = 10_000  # states times trios
_KEPT = 2_000_000  # numbers, in the pairs of opponents that are kept


class Result(NamedTuple):
    trio: int  # its number, from 1
    seating: Trio
    chances: np.ndarray  # of each seat, and of nobody
    games: int | None  # if it was simulated


def view(seating: Trio, seat: int) -> Trio:
    """A seat's own name, then its opponents'."""
    return seating[seat], *(seating[i] for i in OTHERS[seat])


class _Watched(dict[str, int]):
    """An `others` that gives out its scores, and fails on any use of its names."""

    def _fail(self, *arguments: Any) -> Any:
        self.seat.read_names = True  # in case the player catches the error
        raise LookupError("this player reads its opponents' names")

    seat: "_Trial"
    __iter__ = __reversed__ = __getitem__ = __contains__ = __repr__ = __eq__ = __ne__ = _fail
    __or__ = __ror__ = keys = items = get = pop = popitem = setdefault = copy = _fail


class _Trial(Seat):
    """A seat at which no match is played: it only learns whether the player reads names."""

    read_names = False

    def others(self, first: int, second: int) -> _Watched:
        others = _Watched(super().others(first, second))
        others.seat = self
        return others


class Meetings:
    """A player that never reads its opponents' names is asked once, for all of its matches."""

    def __init__(self, players: Players, rules: Rules, games: int, root: int) -> None:
        self.players, self.rules, self.games, self.root = players, rules, games, root
        self.dice: set[str] = set()
        self._exact = rules.rounds <= MAX_EXACT_ROUNDS
        self._shared: dict[str, np.ndarray] = {}
        if self._exact:
            self._game = space(rules.rounds)
            self._winners = self._game.winners(rules)
            pairs = _KEPT // (len(self._game.states) * rules.numbers)
            self._kept_against = lru_cache(pairs)(self._against)
            for name in players:
                with suppress(Exception):  # a real fault comes again with real names
                    self._share(name)
        self._blind = {name for name, t in self._shared.items() if not self._tells_apart(t, t)}

    def seat(self, name: str, one: str, other: str, *, kind: type[Seat] = Seat) -> Seat:
        """Where both opponents are of one kind, the second is named with a prime."""
        return kind(name, self.players[name], [one, check.unused_name(other, [one])], self.rules)

    def results(self, trios: Sequence[Trio]) -> Iterator[Result]:
        """The trios' matches, in order. Exact ones are worked out a batch at a time."""
        size = 1 + _BATCH // len(self._game.states) if self._exact else 1
        with progress("Trios", len(trios)) as advance:
            for first in range(0, len(trios), size):
                batch = trios[first : first + size]
                exact = self._exact_chances(batch)
                for number, trio in enumerate(batch, first + 1):
                    seatings = list(dict.fromkeys(permutations(trio)))
                    if trio in exact:
                        yield from (
                            Result(number, s, exact[s], None) for s in seatings if s in exact
                        )
                    else:
                        yield from (self._simulated(s, number, i) for i, s in enumerate(seatings))
                    advance(1)

    def fingerprint(self) -> bytes:
        """Changes whenever a result could. A player with dice is sampled with fixed ones."""
        digest = hashlib.sha256(repr([*self.players, self.rules.unpaid]).encode())
        for name in self.players:
            if name in self._shared:
                digest.update(self._shared[name].tobytes())
                continue
            rng = np.random.default_rng(0)
            for rivals in product(self.players, repeat=2):
                seat = self.seat(name, *rivals)
                states = self._game.states if name not in self.dice else self._game.states[::7]
                digest.update(np.array([seat.ask(state, rng) for state in states]).tobytes())
        if self.dice:
            digest.update(repr((self.games, self.root)).encode())
        return digest.digest()

    def _share(self, name: str) -> None:
        try:
            seat = self.seat(name, "one", "other")
            table = seat.table()
        except RollsDice:
            self.dice.add(name)
            return
        reads_names = isinstance(seat.player, BestResponse) and self._tells_apart(table, table)
        if is_ours(seat.player) and not reads_names:
            self._shared[name] = table
            return
        trial: Any = self.seat(name, "one", "other", kind=_Trial)
        states = dict.fromkeys(map(seat.key, self._game.states))
        alike = all(trial.ask(state) == seat.answers[state] for state in states)
        if alike and not trial.read_names:
            self._shared[name] = table

    def _tells_apart(self, table: np.ndarray, swapped: np.ndarray) -> bool:
        return not np.array_equal(self._game.reordered(table, (0, 2, 1)), swapped)

    def _exact_chances(self, trios: Sequence[Trio]) -> dict[Trio, np.ndarray]:
        """By seating, for those of the trios that roll no dice."""
        matches: dict[Trio, np.ndarray] = {}
        for trio in trios:
            if self._exact and not self.dice.intersection(trio):
                with suppress(RollsDice):
                    matches |= self._scorers(trio)
        if not matches:
            return {}
        finals = carried(self.rules, np.stack(list(matches.values()), axis=-1))[-1]
        return dict(zip(matches, finals.T @ self._winners, strict=True))

    def _against(self, one: str, other: str) -> np.ndarray:
        """[state, number]: the chance of scoring against two players who are blind to seats."""
        first = self._game.in_seat(self._shared[one], 1)
        second = self._game.in_seat(self._shared[other], 2)
        return between(sides(first), sides(second), self.rules)

    def _blind_scorer(self, trio: Trio, seat: int) -> np.ndarray:
        name, one, other = view(trio, seat)
        own = np.einsum("sx,sx->s", self._shared[name], self._kept_against(one, other))
        return self._game.in_seat(own, seat)

    def _scorers(self, trio: Trio) -> dict[Trio, np.ndarray]:
        """`scorers`, for each seating that the trio must meet in."""
        if self._blind.issuperset(trio):
            return {trio: np.array([self._blind_scorer(trio, seat) for seat in range(3)])}
        seatings = list(dict.fromkeys(permutations(trio)))
        tables = {
            names: self._shared[names[0]] if names[0] in self._shared else self.seat(*names).table()
            for names in seatings
        }
        if not any(
            self._tells_apart(table, tables[name, other, one])
            for (name, one, other), table in tables.items()
            if name not in self._blind
        ):
            seatings = seatings[:1]
        return {s: scorers(self.rules, [tables[view(s, i)] for i in range(3)]) for s in seatings}

    def _simulated(self, seating: Trio, number: int, i: int) -> Result:
        """Seeded by the trio's number and the seating's."""
        seats = [self.seat(*view(seating, seat)) for seat in range(3)]
        played = play_many("abc", seats, self.games, np.random.default_rng([self.root, number, i]))
        return Result(number, seating, played.win_probabilities.to_numpy(), self.games)
