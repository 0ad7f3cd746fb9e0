"""The lookup by which a post plays Guess Who. The dealer looks one move ahead in it, and no more.

An entry is a position with the opponent to move. It holds the opponent's reply, and the pairs of
secret faces that the opponent then wins. Its keys are the opponent's faces and the *kind* of the
reader's. With counted faces the kind is their number. On a board it is the solver's kind: see
`boards.positions`. A user's strategy can tell every set apart, so there each is a kind of its own.

Under the lenient rules a wrong guess can leave any set at all, which no lookup can list. So a set
that a miss among more than DEPTH faces has left is known only by its size, and gets two bounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from explorable.basics.progress import progress
from gamelib import guess_who as gw
from gamelib.common.dice import RollsDice
from gamelib.common.weights import Mix
from gamelib.guess_who.best_play import respond
from gamelib.guess_who.boards.counting import Counts
from gamelib.guess_who.boards.positions import Kinds
from gamelib.guess_who.boards.sets import after_a_move, each_face, reachable_sets
from gamelib.guess_who.endings import ENDINGS, End, Ending
from gamelib.guess_who.moves import MAX_WORK, Mover, TooMuchWork, branches, parts
from gamelib.guess_who.strategies import HALVES, Move, Side, Split, Start, Strategy, is_guess, size

MAX_SETS = 100_000
MAX_ENTRIES = 400_000
DEPTH = 6
SMALL = 13  # faces, of which every set can be listed


class _ByCoach:
    """Entries as a best response and its opponent give them."""

    def __init__(self, coach: Any, opponent: Mover, mine: Side) -> None:
        self._coach = coach
        self._opponent = opponent
        self.kinds: dict[int, int] = {}  # by the mask of a set
        self.unlisted: dict[int, int] = {}  # by its size
        if isinstance(mine, gw.Board):
            sets = sorted(_sets(mine, len(mine) * opponent.ending.forgives))
            self.kinds = {mask: kind for kind, mask in enumerate(sets)}
            self._sides: list[Side] = [mine.keeping(mask) for mask in sets]
        else:
            self._sides = list(range(size(mine) + 1))

    def size(self, kind: int) -> int:
        return size(self._sides[kind])

    def prepare(self, theirs: Iterable[Side]) -> None:
        pass

    def entry(self, kind: int, theirs: Any) -> tuple[tuple[Any, Any], Mix]:
        count = self._coach.reply_count(self._sides[kind], theirs)
        return (count, count), self._opponent.mix((theirs, self._sides[kind]))


class _ByKinds:
    """Entries on a board, against an opponent who cannot tell two sets of one kind apart."""

    def __init__(self, board: gw.Board, split: Split | None, ending: Ending) -> None:
        self._split = split
        self._ending = ending
        depth = SMALL if len(board) <= SMALL else DEPTH
        sets = _sets(board, depth * ending.forgives)
        self._kinds = kinds = Kinds(ending, depth)
        kinds.add(board)
        kinds.add(len(board))
        self.kinds = {mask: kinds.add(board.keeping(mask)) for mask in sets}
        self.unlisted = {n: kinds.after_miss(n) for n in range(1, len(board)) if ending.forgives}
        self._rivals: dict[Side, int] = {}
        self._options: dict[Side, list] = {}
        self._counted = 0

    def size(self, kind: int) -> int:
        return self._kinds.sizes[kind]

    def prepare(self, theirs: Iterable[Any]) -> None:
        """The opponent's own wrong guesses can leave sets that are not solved yet."""
        kinds = self._kinds
        for side in set(theirs) - self._rivals.keys():
            split = self._split
            self._rivals[side] = kinds.following(side, split) if split else kinds.add(side)
            self._options[side] = [] if split else self._moves(side)
        if self._counted < len(kinds.sizes):
            self._counted = len(kinds.sizes)
            self._counts = Counts(kinds)

    def entry(self, kind: int, theirs: Any) -> tuple[tuple[Any, Any], Mix]:
        faces = self.size(kind)
        bounds = self._counts.reply(kind, self._rivals[theirs])
        if self._split:
            return bounds, ((self._split(theirs, faces), 1),)
        mover = self._kinds.bounds.get(kind, (kind, kind))[1]

        def sure_of(option: tuple[Move, list]) -> int:
            return sum(
                some * faces - (0 if left is End.WON else self._counts.reply(left, mover)[1])
                for some, left in option[1]
            )

        return bounds, ((max(self._options[theirs], key=sure_of)[0], 1),)

    def _moves(self, side: gw.Board) -> list[tuple[Move, list]]:
        """Each move in the order in which `optimal` breaks ties, with the kinds that it leaves."""

        def kind(left: Side | End) -> int | End:
            if isinstance(left, End):
                return left
            found = self._kinds.find(left)
            return self.unlisted[size(left)] if found is None else found

        names = side.names if self._ending.forgives else side.names[: self._ending.guesses]
        moves: list[Move] = [*map(gw.GUESS, names), *side.questions]
        outcomes = {move: branches(side, move, self._ending) for move in moves}
        return [
            (move, [(some, kind(left)) for some, left in both if left is not End.LOST])
            for move, both in outcomes.items()
        ]


Book = _ByCoach | _ByKinds


def lookup(match: gw.Match, strategy: Strategy) -> dict[str, object]:
    ending = match.game.ending
    mine, theirs = match.game.start[:: 1 if match.seat == "first" else -1]
    opponent = Mover(strategy, "opponent", ending)
    coach = match.coach if match.knows_opponent else _coach((mine, theirs), opponent)
    book = _book(coach, opponent, mine)
    start = book.kinds[mine.mask] if isinstance(mine, gw.Board) else size(mine)
    following = _following(book, mine, ending)
    waiting = {theirs: following[start] if match.seat == "first" else {start}}
    masks = sorted(book.kinds)
    ends = np.full((2, 2, 3), None)  # by whether it was a guess, the answer, and the faces left
    for guessed, answer, left in np.ndindex(ends.shape):
        end = ending.end(bool(guessed), bool(answer), left)
        ends[guessed, answer, left] = end and end.value
    return {
        "knowsOpponent": True,
        "expected": expected(coach, mine, theirs, match.seat == "first"),
        "ends": ends.tolist(),
        "entries": _entries(book, following, waiting, mine, ending),
        "bits": [bit.bit_length() - 1 for bit in each_face(max(masks, default=0))],
        "sets": [f"{later - earlier:x}" for earlier, later in pairwise([0, *masks])],
        "kinds": [book.kinds[mask] for mask in masks],
        "unlisted": book.unlisted,
    }


def _sets(board: gw.Board, depth: int) -> set[int]:
    sets = reachable_sets(board, MAX_SETS, depth)
    if not sets:
        raise ValueError(
            f"a player on this board can be left with over {MAX_SETS:,} different sets of faces, "
            "which is the limit for a page: cut some faces or some traits"
        )
    return sets


def _book(coach: Any, opponent: Mover, mine: Side) -> Book:
    strategy = HALVES if opponent.strategy is gw.most_even else opponent.strategy
    if isinstance(mine, gw.Board) and (strategy is gw.optimal or type(strategy) is Split):
        return _ByKinds(mine, strategy if isinstance(strategy, Split) else None, opponent.ending)
    return _ByCoach(coach, opponent, mine)


def _coach(pair: Start, opponent: Mover) -> Any:
    """A page can wait longer for its coach than a game in the notebook does."""
    try:
        return respond(pair, opponent, MAX_WORK)
    except RollsDice as error:
        error.advice = " for a page to look up: return weights on moves in place of rolling dice"
        raise
    except TooMuchWork as error:
        reason = str(error).partition(": use simulate")[0]
        raise ValueError(f"it is past the limit for a page: {reason}") from None


def expected(coach: Any, mine: Side, theirs: Side, is_first: bool) -> float | None:
    """The reader's chance with best play, before the first move."""
    if coach is None:
        return None
    if is_first:
        return float(coach.value(mine, theirs))
    if ENDINGS[coach.rules].settled(size(theirs), size(mine)) == 0:
        return 0
    return 1 - float(coach.reply_count(mine, theirs)) / size(mine) / size(theirs)


def _following(book: Book, mine: Side, ending: Ending) -> dict[int, set[int]]:
    """For each kind, those that the reader's next move can leave without ending the game."""
    following: dict[int, set[int]] = defaultdict(set)
    if isinstance(mine, gw.Board):
        for mask, kind in book.kinds.items():
            for left in after_a_move(mine, mask, ending.forgives):
                known = book.kinds.get(left)
                following[kind].add(book.unlisted[left.bit_count()] if known is None else known)
        everyone = {*book.kinds.values(), *book.unlisted.values()}
        for faces, kind in book.unlisted.items():
            following[kind] = {other for other in everyone if book.size(other) < faces}
    else:
        following |= {faces: set(range(1, faces)) for faces in range(1, size(mine) + 1)}
    for kinds in following.values():
        kinds -= {kind for kind in kinds if ending.end(False, True, book.size(kind))}
    return following


def _entries(
    book: Book,
    following: dict[int, set[int]],
    waiting: dict[Any, set[int]],
    mine: Side,
    ending: Ending,
) -> dict[str, list]:
    """Every position that a reader can reach, a turn at a time."""
    found: dict[Side, dict[int, list]] = defaultdict(dict)
    listed = 0
    with progress("Listing positions") as advance:
        while waiting:
            book.prepare(waiting)
            moved: dict[tuple[Side, Move], set[int]] = defaultdict(set)
            for theirs, kinds in waiting.items():
                for kind in sorted(kinds):
                    (least, most), mix = book.entry(kind, theirs)
                    count = _number(least) if least == most else [least, most]
                    moves = [[_code(move, theirs, mine), _number(share)] for move, share in mix]
                    found[theirs][kind] = [count, moves if len(moves) > 1 else moves[0][0]]
                    for move, _ in mix:
                        moved[theirs, move] |= following[kind]
                advance(len(kinds))
                listed += len(kinds)
                if listed > MAX_ENTRIES:
                    raise ValueError(
                        f"a reader can reach over {MAX_ENTRIES:,} positions, which is the limit "
                        "for a page: choose a smaller board"
                    )
            waiting = defaultdict(set)
            for (theirs, move), kinds in moved.items():
                for _, left in branches(theirs, move, ending):
                    if not isinstance(left, End) and (new := kinds - found.get(left, {}).keys()):
                        waiting[left] |= new
    keys = {side: f"{side.mask if isinstance(side, gw.Board) else side:x}" for side in found}
    return dict(sorted((keys[side], _columns(found[side])) for side in found))


def _columns(entries: dict[int, list]) -> list:
    """The steps from each kind to the next, the counts, and the replies. These compress well."""
    kinds = sorted(entries)
    return [np.diff(kinds, prepend=0).tolist(), *zip(*map(entries.__getitem__, kinds), strict=True)]


def _number(value: Any) -> float:
    return int(value) if value == int(value) else float(value)


def _code(move: Move, theirs: Side, board: Side) -> int:
    """A question is its size, or its place on the board. A guess of face i is -1 - i."""
    if not isinstance(board, gw.Board):
        return move if isinstance(move, int) else -1
    if is_guess(move):
        return -1 - board.names.index(next(iter(parts(theirs, move)[0])))  # type: ignore[arg-type]
    return board.questions.index(move)
