"""Asking strategies for their moves, and tabulating where those lead."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import progress
from explorable.basics.tracebacks import blame
from gamelib.common.dice import TRIAL_GAMES, Answers, RollsDice
from gamelib.common.keywords import keywords
from gamelib.common.weights import Mix, read_mix, roll
from gamelib.guess_who.endings import IN_FORCE, End, Ending
from gamelib.guess_who.strategies import (
    GUESS,
    Faces,
    Move,
    Naming,
    Side,
    Start,
    Strategy,
    is_guess,
    size,
)

MAX_N = 10_000
MAX_WORK = 300_000  # moves of a user's strategy that exact work follows on a real board
TRIAL_TURNS = 10_000  # on huge boards, these end the trial games early
Size = Side | Start
Position = tuple[int, Side, Side]  # the seat to move (0 or 1), its candidates, the opponent's
# A move: its share, the faces that say yes, and a Position or an End after a yes and after a no.
Step = tuple[Any, int, Any, Any]


class TooMuchWork(ValueError):
    """A game is past a limit on exact work, and can still be played."""


def too_many_moves(most: int) -> TooMuchWork:
    return TooMuchWork(
        f"an exact answer on this board would follow over {most:,} moves of a strategy of your "
        "own, which is the limit: use simulate, which plays real games, or a smaller board"
    )


def board_size(n: object) -> int:
    return check.whole("n", n, 1, MAX_N)


def start(n: object, ending: Ending, most: int = MAX_N, why: str = "") -> Start:
    """Read the size of one game: a count, a Board, or a pair of either."""
    pair = n if isinstance(n, tuple | list) else (n, n)
    if len(pair) != 2:
        raise ValueError(
            f"n must be one board, or a pair with one for each player, not {check.shown(n)}"
        )
    first, second = (s if isinstance(s, Faces) else check.whole("n", s, 1, most, why) for s in pair)
    for side in first, second:
        if isinstance(side, Faces) and not ending.guesses and side.twins:
            raise ValueError(
                f"no question tells {check.listed(side.twins[0])} apart, and a race has no "
                "guessing: add a trait that does, or choose other rules"
            )
    return first, second


def legal(move: object, mine: Side, ending: Ending, what: str) -> Move:
    """The move as an int, a question or a guess. An illegal one is refused, never clamped."""
    if type(move) is type(mine) is int and 0 < move < mine:
        return move
    if move is GUESS or isinstance(move, Naming):
        if not ending.guesses:
            raise ValueError(f"{what} must be a question, not {move}: a race has no guessing")
        if isinstance(move, Naming) and not (isinstance(mine, Faces) and move.name in mine):
            raise ValueError(f"{what} must name a face that is still standing, and {move} does not")
        return move
    if size(mine) == 1:
        raise ValueError(f"{what} must be GUESS with one face left, not {check.shown(move)}")
    or_guess = ", or GUESS" if ending.guesses else ""
    if not isinstance(mine, Faces):
        return check.whole(what, move, 1, mine - 1, why=or_guess)
    if isinstance(move, str) and move in mine.questions:
        return str(move)
    raise ValueError(
        f"{what} must be a question that splits the faces left{or_guess}, not "
        f"{check.shown(move)}. Those are {check.shown(list(mine.questions))}"
    )


def questions(mine: Side) -> Sequence[Move]:
    return mine.questions if isinstance(mine, Faces) else range(1, mine)


def parts(mine: Side, move: Move) -> tuple[Side, Side]:
    """The candidates left after a yes and after a no. A guess asks about one face."""
    if isinstance(mine, Faces):
        return mine.split(move)
    asked = move if isinstance(move, int) else 1
    return asked, mine - asked


@lru_cache(maxsize=2**16)
def branches(mine: Side, move: Move, ending: Ending) -> Sequence[tuple[int, Side | End]]:
    """For a yes and for a no: how many faces give it, and the candidates left or the game's end."""
    yes, no = parts(mine, move)
    guessed = is_guess(move)
    return [
        (size(left), ending.end(guessed, answer, size(left)) or left)
        for answer, left in ((True, yes), (False, no))
    ]


def _where(boards: Start) -> str:
    mine, theirs = (check.shown(list(s)) if isinstance(s, Faces) else s for s in boards)
    return f"at mine={mine}, theirs={theirs}"


class Mover:
    """A strategy in play, with the name that errors call it by."""

    def __init__(self, strategy: Strategy, who: str, ending: Ending) -> None:
        self.strategy = strategy
        self.who = who
        self.ending = ending
        wants = keywords(strategy, who, ["mine", "theirs"], ["rules", "rng"])
        self.wants_dice = "rng" in wants
        self._keywords = {"rules": ending.name} if "rules" in wants else {}

    def mix(self, boards: Start, rng: np.random.Generator | None = None) -> Mix:
        """The moves that it may make here, each with its share."""
        mine = boards[0]
        if size(mine) == 1:
            return ((GUESS, 1),)
        # Among twins only a guess is left. A strategy may name a face, but need not cope.
        only_twins = isinstance(mine, Faces) and not mine.questions
        extra = {**self._keywords, "rng": rng} if self.wants_dice else self._keywords
        earlier = IN_FORCE.set(self.ending.name)
        try:
            answer = self.strategy(*boards, **extra)
        except Exception as error:
            if only_twins:
                return ((GUESS, 1),)
            error.add_note(f"raised by {self.who} {_where(boards)}")
            blame(error, self.strategy)
            raise
        finally:
            IN_FORCE.reset(earlier)
        if type(answer) is type(mine) is int and 0 < answer < mine:
            return ((answer, 1),)

        def checked(move: object) -> Move:
            if only_twins and not isinstance(move, Naming):
                return GUESS
            return legal(move, mine, self.ending, "the move")

        try:
            if isinstance(answer, Mapping):
                return read_mix(answer or {GUESS: 1} if only_twins else answer, checked)
            return ((checked(answer), 1),)
        except (TypeError, ValueError) as error:
            who = f"the move of {self.who} {_where(boards)}"
            named = type(error)(str(error).replace("the move", who, 1))
            raise blame(named, self.strategy) from None

    def move(self, boards: Start, rng: np.random.Generator) -> Move:
        return roll(self.mix(boards, rng), rng)

    def answers(self) -> Answers:
        """An empty table of mixes by (mine, theirs), which fills itself on look-up."""
        if self.wants_dice:
            raise blame(RollsDice(self.who, "has an argument called rng"), self.strategy)
        return Answers(self.strategy, self.mix, self.who, _where)


Movers = tuple[Mover, Mover]


def seated(first: Strategy, second: Strategy | None, ending: Ending) -> Movers:
    def mover(strategy: Strategy, seat: str) -> Mover:
        name = getattr(strategy, "__name__", None) or check.shown(strategy)
        return Mover(strategy, f"the {seat} player's strategy ({name})", ending)

    return mover(first, "first"), mover(first if second is None else second, "second")


def reachable(starts: Sequence[Start], movers: Movers) -> dict[Position, list[Step]]:
    """The steps that may be taken at every position that games from these starts can reach."""
    answers = [mover.answers() for mover in movers]
    ending = movers[0].ending
    openings = [(0, *pair) for pair in starts if ending.settled(*map(size, pair)) is None]
    try_out(starts, answers, ending)
    steps: dict[Position, list[Step]] = {}
    on_board = any(isinstance(side, Faces) for side in starts[0])
    is_limited = on_board and not all(table.trusted for table in answers)
    work = 0
    waiting: list[Any] = list(openings)
    with progress("Positions") as advance:
        while waiting:
            position = waiting.pop()
            if type(position) is End or position in steps:
                continue
            seat, mine, theirs = position
            steps[position] = []
            for move, share in answers[seat][mine, theirs]:
                (covers, yes), (_, no) = branches(mine, move, ending)
                after_yes = yes if type(yes) is End else (1 - seat, theirs, yes)
                after_no = no if type(no) is End else (1 - seat, theirs, no)
                steps[position].append((share, covers, after_yes, after_no))
                waiting += after_yes, after_no
            work += len(steps[position])
            if is_limited and work > MAX_WORK:
                raise too_many_moves(MAX_WORK)
            if len(steps) % 256 == 1:
                advance(256)
    for table in answers:
        table.confirm()
    return steps


def try_out(starts: Sequence[Start], tables: Sequence[Answers | None], ending: Ending) -> None:
    """Play real games, and refuse a strategy that disagrees with itself in them.

    A seat with no table asks at random. Each game is finished before it is judged, so that a
    strategy with a memory is ready for the next.
    """
    starts = [pair for pair in starts if ending.settled(*map(size, pair)) is None]
    if not starts or all(table is None or table.trusted for table in tables):
        return
    rng = np.random.default_rng(0)
    turns = 0
    with progress("Trial games", TRIAL_GAMES) as advance:
        for i in rng.integers(len(starts), size=TRIAL_GAMES):
            for table, answers in zip(tables, _trial(starts[i], tables, ending, rng), strict=True):
                turns += len(answers)
                if table is not None:
                    table.compare(answers)
            advance(1)
            if turns > TRIAL_TURNS:
                break


def _trial(
    boards: Start, tables: Sequence[Answers | None], ending: Ending, rng: np.random.Generator
) -> list[list[tuple[Start, Mix]]]:
    """Each seat's positions and answers in one game."""
    given: list[list[tuple[Start, Mix]]] = [[], []]
    for table, own in cycle(zip(tables, given, strict=True)):
        mine, theirs = boards
        if table is None:
            choices = questions(mine) or [GUESS]
            mix: Mix = ((choices[int(rng.integers(len(choices)))], 1),)
        else:
            mix = table[boards] if table.trusted else table.ask(boards)
        if size(mine) > 1:  # or else the strategy was not called
            own.append((boards, mix))
        (covers, yes), (_, no) = branches(mine, roll(mix, rng), ending)
        left = yes if rng.random() * size(mine) < covers else no
        if isinstance(left, End):
            break
        boards = theirs, left
    return given


def answers_of_opponent(opponent: Mover, pair: Start) -> Answers:
    """Its table, once it has been tried out from both seats. `pair` has its own faces second."""
    answers = opponent.answers()
    try_out([pair], [None, answers], opponent.ending)
    try_out([pair[::-1]], [answers, None], opponent.ending)
    return answers
