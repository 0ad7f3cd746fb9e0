"""Making a game's graph, by calling its function once for each way that each turn can go."""

import gc
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import product
from math import prod
from operator import is_, itemgetter
from typing import Any, NamedTuple

from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame
from gamelib.common import dice
from gamelib.common.dice import Answers, DiceTest, RollsDice
from gamelib.common.reach import reached
from gamelib.own_game import limits
from gamelib.own_game.game import Game, Position, Unsolvable, kinds
from gamelib.own_game.graph import Graph
from gamelib.own_game.numbers import ONE, Odds, times
from gamelib.own_game.playing import at_random, refuse_wrapping, trial_turns
from gamelib.own_game.strategies import Mix, Seat
from gamelib.own_game.turns import MAX_ROLLS, Menus, Moves, Turn, too_many_rolls

MAX_AT_ONCE = 3
_THOROUGH = 20_000  # outcomes that are all listed twice, to test for dice. Later, one turn in 17 is
_REPORT = 4096  # outcomes between two reports of progress
_NO_MOVE = (None,)
_ACTION = itemgetter(2)


class Listed(NamedTuple):
    """Every way that one turn can go.

    Each outcome is a tuple: its action, counted from 0, its chance, the position or ending that
    follows, what was paid, the moves that were made, and what was said after them.
    """

    menus: Menus
    prompt: tuple[str, ...]
    outcomes: list[tuple]


class GameRollsDice(RollsDice):
    """The game's own function has dice or a memory, which is a mistake in any use of it."""

    def __str__(self) -> str:
        who, evidence = self.args
        advice = "roll with turn.chance or turn.roll, and keep all else in the position"
        return f"{who} {evidence}: {advice}"


class ListedTurn(Turn):
    """At each new step it goes one way, and notes the others for later calls of the function.

    `mixes` has a function for each player with a strategy, from a position and a menu to a Mix.
    """

    def __init__(self, game: Game, mixes: Mapping[int, Callable[[Position, tuple], Mix]]) -> None:
        super().__init__(game)
        self._mixes = mixes
        self._most = game.limit or limits.POSITIONS

    def listed(self, position: Position) -> Listed:
        self.menus = self._unasked
        self.prompt = ()
        self._waiting: list[tuple] = [((), ONE, 0)]  # the first steps, their chance, the action
        waiting, play, outcomes = self._waiting, self.play, []
        while waiting:
            self._path, self._chance, self._action = waiting.pop()
            following = play(position)
            outcomes.append(
                (self._action, self._chance, following, self.paid, self.moves, self.said)
            )
            if not len(outcomes) % _REPORT:
                with progress("Listing outcomes") as advance:  # so that it can be stopped
                    advance(0)
                self._refuse_over(len(outcomes))
        return Listed(self.menus, self.prompt, outcomes)

    def _choose(self) -> Moves:
        menus = [menu or _NO_MOVE for menu in self.menus]
        if self._mixes:
            ways = self._with_strategies(menus)
        else:
            if _NO_MOVE not in menus:
                self._refuse_crowd(menus)
            ways = [((moves,), ONE, action) for action, moves in enumerate(product(*menus))]
        self._waiting += ways[:0:-1]
        self._path, self._chance, _ = ways[0]
        return self._path[0]

    def _with_strategies(self, menus: list[tuple]) -> list[tuple]:
        """At most one player has no strategy, and each of their moves is an action."""
        ways: list[tuple] = [((), ONE, 0)]
        for player, menu in enumerate(menus):
            options = [(move, ONE, place) for place, move in enumerate(menu)]
            if player in self._mixes and menu is not _NO_MOVE:
                made, odds = self._mixes[player](self._position, menu)
                options = [(made[place], share, 0) for place, share in odds.sides]
                self.is_exact &= odds.is_exact
            self._refuse_over(len(ways) * len(options))
            ways = [
                ((*moves, move), chance if share is ONE else times(chance, share), action + place)
                for moves, chance, action in ways
                for move, share, place in options
            ]
        return sorted((((moves,), chance, action) for moves, chance, action in ways), key=_ACTION)

    def _refuse_crowd(self, menus: list[tuple]) -> None:
        if sum(len(menu) > 1 for menu in menus) > MAX_AT_ONCE:
            raise Unsolvable(
                f"solve takes at most {MAX_AT_ONCE} players who choose at once: use "
                "best_response, evaluate or simulate",
                "a game in which over three choose at once cannot be solved here",
            )
        self._refuse_over(prod(map(len, menus)))

    def _refuse_over(self, outcomes: int) -> None:
        if outcomes > self._most:
            raise limits.too_large(self._game, f"{self._most:,} outcomes in one turn", [])

    def _fall(self, sides: Sequence[Any], odds: Odds) -> Any:
        if self._steps > MAX_ROLLS + 1:
            raise too_many_rolls()
        path, chance, action, waiting = self._path, self._chance, self._action, self._waiting
        for place, share in reversed(odds.sides):
            waiting.append(
                ((*path, sides[place]), share if chance is ONE else times(chance, share), action)
            )
        self.is_exact &= odds.is_exact
        self._path, self._chance, _ = waiting.pop()
        return self._path[-1]


class _GameTest(DiceTest):
    refusal = GameRollsDice


class Lister:
    """It adds positions to a graph, and tests the game and the strategies for dice as it goes."""

    def __init__(self, game: Game, seats: Mapping[int, Seat], graph: Graph) -> None:
        refuse_wrapping(game)
        self._game = game
        self._graph = graph
        self._answers = {player: _answers(game, seat) for player, seat in seats.items()}
        self._turn = ListedTurn(game, {i: partial(_mix, own) for i, own in self._answers.items()})
        function = game.with_settings()
        self._test = _GameTest(function, self._turn.listed, game.name, game.where)
        self._functions = function, *(seat.function for seat in seats.values())
        self._reached = reached(*self._functions)
        self._shared: dict[bytes, Menus] = {}
        self._payments = {paid: place for place, paid in enumerate(graph.amounts)} | {(): 0}
        self._bytes = 0

    def add(self, start: Position) -> None:
        """List a position that is new, and all new ones that it leads to."""
        graph = self._graph
        is_first = not graph.nodes
        if is_first:
            self._try_out()
        node = watched = len(graph.nodes)
        self._number(start)
        reported = len(graph.targets)
        sample = []
        with progress("Listing outcomes") as advance, _without_garbage_collection():
            while node < len(graph.nodes):  # which grows as we go
                position = graph.nodes[node]
                listed = self._turn.listed(position) if type(position) is tuple else None
                if listed and (len(graph.targets) < _THOROUGH or node % 17 == 0):
                    self._test.ask_again(position, listed)
                    sample += [(position, listed)] * (len(graph.targets) < dice.COMPARISONS)
                self._add_actions(listed)
                node += 1
                if len(graph.targets) >= reported + _REPORT or node == len(graph.nodes):
                    self._refuse_too_large()
                    self._test.watch_generators(_positions(graph.nodes[watched:node]))
                    advance(len(graph.targets) - reported)
                    watched, reported = node, len(graph.targets)
        graph.is_exact &= self._turn.is_exact
        if is_first and len(graph.targets) < dice.COMPARISONS:
            self._test.repeat(sample, len(sample) * dice.COMPARISONS // len(graph.targets))
        for answers in self._answers.values():
            answers.confirm()

    def is_stale(self) -> bool:
        """Whether anything that the functions can reach has been replaced since this was made."""
        now = reached(*self._functions)
        return len(now) != len(self._reached) or not all(map(is_, now, self._reached))

    def confirm(self, nodes: Iterable[int]) -> None:
        """See that these positions still give the outcomes that the graph has for them."""
        graph = self._graph
        for node in nodes:
            if graph.is_ending(node):
                continue
            menus, _, outcomes = self._turn.listed(graph.nodes[node])
            now = [
                (a, chance, to, paid or graph.amounts[0]) for a, chance, to, paid, *_ in outcomes
            ]
            then = [
                (
                    a,
                    graph.chances[i],
                    graph.nodes[graph.targets[i]],
                    graph.amounts[graph.payments[i]],
                )
                for a, action in enumerate(graph.actions(node))
                for i in graph.transitions(action)
            ]
            if now != then or self._choices(menus) != graph.choices[node]:
                error = ValueError(
                    f"{self._game.name} no longer plays {self._game.where(graph.nodes[node])} as "
                    "it did when it was solved. Something that it reads has changed: solve it again"
                )
                raise blame(error, self._game.function)

    def _number(self, following: Any) -> int:
        """The number of a position or an ending, which is added if it is new."""
        graph = self._graph
        key = following
        if type(following) is tuple:
            if not (plain := limits.packed(following)):
                graph.has_kinds = True
                try:
                    key = graph.key(following)
                except RecursionError:
                    what = "1,000 tuples inside one another"
                    raise limits.too_large(self._game, what, graph.nodes) from None
            if key not in graph.numbers:
                self._bytes += len(plain) if plain else limits.size(following)
        node = graph.numbers.setdefault(key, len(graph.nodes))
        if node == len(graph.nodes):
            graph.nodes.append(following)
        return node

    def _choices(self, menus: Menus) -> Menus:
        if self._answers:
            menus = [() if i in self._answers else menu for i, menu in enumerate(menus)]
        menus = tuple(menus)
        plain = limits.packed(menus)
        return self._shared.setdefault(plain, menus) if plain else menus  # to save memory

    def _add_actions(self, listed: Listed | None) -> None:
        graph = self._graph
        graph.choices.append(self._choices(listed.menus) if listed else ())
        targets, chances, payments = graph.targets, graph.chances, graph.payments
        known, starts = graph.numbers.get, graph.first_transition
        last = 0
        for action, chance, following, paid, _, _ in listed.outcomes if listed else ():
            if action != last:
                starts.append(len(targets))
                last = action
            node = None if graph.has_kinds else known(following)
            targets.append(self._number(following) if node is None else node)
            chances.append(chance)
            payments.append(self._payment(paid) if paid else 0)
        if listed:
            starts.append(len(targets))
        graph.first_action.append(len(starts) - 1)

    def _payment(self, paid: tuple) -> int:
        place = self._payments.setdefault(paid, len(self._graph.amounts))
        if place == len(self._graph.amounts):
            self._graph.amounts.append(paid)
        return place

    def _refuse_too_large(self) -> None:
        graph, limit = self._graph, self._game.limit
        for count, most, what in (
            (len(graph.targets), limit or limits.OUTCOMES, "outcomes"),
            (len(graph.choices), limit or limits.POSITIONS, "positions"),
            (self._bytes, max(limits.BYTES, 40 * (limit or 0)), "bytes in its positions"),
        ):
            if count > most:
                raise limits.too_large(self._game, f"{most:,} {what}", graph.nodes)

    def _try_out(self) -> None:
        """Play real games, in which a strategy with a memory gives itself away."""
        if not all(answers.trusted for answers in self._answers.values()):
            askers: list[Any] = [at_random] * self._game.players
            for player, answers in self._answers.items():
                askers[player] = partial(_tested, answers)
            with suppress(limits.Endless):  # the graph will show where
                deque(trial_turns(self._game, askers, dice.TRIAL_GAMES, dice.COMPARISONS), 0)


def _positions(nodes: Iterable[Any]) -> Iterator[Position]:
    return (node for node in nodes if type(node) is tuple)


def _answers(game: Game, seat: Seat) -> Answers:
    if seat.wants_dice:
        raise blame(RollsDice(seat.who, "has an argument called rng"), seat.function)
    return Answers(
        seat.function, lambda at: seat.mix(*at[:2]), seat.who, lambda at: game.where(at[0])
    )


def _state(position: Position, menu: tuple) -> Hashable:
    return position, menu, None if limits.packed(position) else kinds(position)


def _mix(answers: Answers, position: Position, menu: tuple) -> Mix:
    return answers.ask((position, menu)) if answers.trusted else answers[_state(position, menu)]


def _tested(answers: Answers, position: Position, menu: tuple, rng: object) -> Mix:
    mix = answers.ask(state := _state(position, menu))
    answers.compare([(state, mix)])
    return mix


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """It would search millions of new tuples again and again, and double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
