"""The positions of a real board, merged into kinds.

Two sets of faces are of one kind when they are the same game: equal in size, with moves that lead
to the same kinds. More options never hurt, so a move is dropped when another splits the faces
into the same sizes and leaves kinds that can do all that its kinds can. That merges many more.

Under the lenient rules a guess can remove any face, which would make every subset reachable. So
guesses are followed only in sets of up to `depth` faces. A miss in a larger set leaves a player
somewhere between one who can only guess and one who may ask anything. Solving for both gives a
lower and an upper count, and where they agree the count is exact.
"""

from collections.abc import Hashable, Iterable, Sequence

from explorable.basics.progress import progress
from gamelib.guess_who.boards.board import Board
from gamelib.guess_who.boards.reading import costliest
from gamelib.guess_who.boards.sets import each_face, reachable_sets
from gamelib.guess_who.endings import End, Ending
from gamelib.guess_who.moves import TooMuchWork, parts
from gamelib.guess_who.strategies import GUESS, Side, Split, size

MAX_FACES = 100
MAX_SETS = 400_000
MAX_KINDS = 20_000  # their matrix of counts takes 800 MB
MAX_LENIENT_KINDS = 14_000  # there are two matrices
MAX_SPLITS = 6_000_000
Pair = tuple[int, int]  # a move, as the kinds that its two answers leave


class TooLarge(TooMuchWork):
    """A board is past what can be solved. It takes the limit, and the board's questions."""

    def __str__(self) -> str:
        limit, *questions = self.args
        return (
            f"this board is too large to solve: {limit}. {costliest(questions)}. Fixed strategies "
            "such as most_even can still be evaluated on it"
        )


class Kinds:
    """The kinds met so far, numbered from 0, each with its size and its moves."""

    _questions: Sequence[str] = ()  # of the board that was added last

    def __init__(self, ending: Ending, depth: int) -> None:
        self.ending = ending
        self.depth = depth
        self.sizes: list[int] = []
        self.moves: list[tuple[Pair, ...]] = []
        self.ends: dict[int, End] = {}
        self.missed: dict[int, int] = {}  # by size: what stands for a miss that is not followed
        self.bounds: dict[int, Pair] = {}  # for each of those, the weakest and strongest kinds
        self._numbers: dict[Hashable, int] = {}
        self._sets: dict[Board, dict[int, int]] = {}
        self._at_least: dict[Pair, bool] = {}
        self._splits = 0

    def find(self, side: Side, following: bool = False) -> int | None:
        """The kind of a side that `add`, or `following`, has reached."""
        if following:
            return self._numbers.get(("split", side))
        if isinstance(side, Board):
            return self._sets.get(side.whole, {}).get(side.mask)
        return self._numbers.get(("free", side))

    def add(self, side: Side) -> int:
        """The kind of a side, and so of all that it can lead to."""
        if size(side) > MAX_FACES:
            raise TooLarge(f"it has {size(side)} faces, and the limit is {MAX_FACES}")
        if not isinstance(side, Board):
            return self._free(size(side))
        known = self._sets.setdefault(side.whole, {})
        if side.mask in known:
            return known[side.mask]
        self._questions = side.questions
        if not reachable_sets(side, MAX_SETS, self.depth * self.ending.forgives):
            raise TooLarge(f"its questions reach over {MAX_SETS:,} sets of faces", *side.questions)
        with progress("Listing positions") as advance:

            def of(mask: int, traits: Iterable[int]) -> int:
                if mask not in known:
                    splits = {min(yes & mask, ~yes & mask) for yes in traits} - {0}
                    self._count(len(splits))
                    advance(1)
                    asks = [(of(yes, splits), of(mask ^ yes, splits)) for yes in splits]
                    misses = (of(mask ^ face, splits) for face in each_face(mask))
                    known[mask] = self._kind(mask.bit_count(), asks, misses)
                return known[mask]

            return of(side.mask, side.traits.values())

    def following(self, side: Side, strategy: Split) -> int:
        """The kind of a side that must ask as a split strategy does."""
        if (move := strategy(side, 2)) is GUESS:
            self._numbers["split", side] = self._blind(size(side))
        elif ("split", side) not in self._numbers:
            yes, no = (self.following(part, strategy) for part in parts(side, move))
            self._numbers["split", side] = self._new(size(side), ((yes, no),))
        return self._numbers["split", side]

    def _free(self, faces: int) -> int:
        if ("free", faces) not in self._numbers:
            asks = [(self._free(k), self._free(faces - k)) for k in range(1, faces // 2 + 1)]
            self._numbers["free", faces] = self._kind(faces, asks, map(self._free, [faces - 1]))
        return self._numbers["free", faces]

    def _blind(self, faces: int) -> int:
        if ("blind", faces) not in self._numbers:
            self._numbers["blind", faces] = self._kind(faces, [], map(self._blind, [faces - 1]))
        return self._numbers["blind", faces]

    def _end(self, end: End, faces: int) -> int:
        if (end, faces) not in self._numbers:
            self._numbers[end, faces] = self._new(faces, ())
            self.ends[self._numbers[end, faces]] = end
        return self._numbers[end, faces]

    def after_miss(self, faces: int) -> int:
        """The kind that stands in for any set of this size that is not followed."""
        if faces not in self.missed:
            bounds = self._blind(faces), self._free(faces)
            self.missed[faces] = self._new(faces, ())
            self.bounds[self.missed[faces]] = bounds
        return self.missed[faces]

    def _kind(self, faces: int, asks: list[Pair], misses: Iterable[int]) -> int:
        moves = set(asks)
        if self.ending.guesses or faces == 1:
            if end := self.ending.end(True, False, faces - 1):
                misses = [self._end(end, faces - 1)]
            elif faces > self.depth:
                misses = [self.after_miss(faces - 1)]
            moves |= {(self._end(End.WON, 0), miss) for miss in misses}
        sizes = self.sizes
        key = (
            faces,
            frozenset((x, y) if (sizes[x], x) < (sizes[y], y) else (y, x) for x, y in moves),
        )
        if key not in self._numbers:
            best = faces, self._undominated(key[1])
            if best not in self._numbers:
                self._numbers[best] = self._new(*best)
            self._numbers[key] = self._numbers[best]
        return self._numbers[key]

    def _undominated(self, moves: Iterable[Pair]) -> tuple[Pair, ...]:
        kept: list[Pair] = []
        for move in sorted(moves):
            if not any(self._covers(other, move) for other in kept):
                kept = [other for other in kept if not self._covers(move, other)] + [move]
        return tuple(kept)

    def _covers(self, move: Pair, other: Pair) -> bool:
        a, b = move
        c, d = other
        at_least = self._can_do_all
        if self.sizes[a] != self.sizes[c]:
            return False
        if at_least(a, c) and at_least(b, d):
            return True
        return self.sizes[a] == self.sizes[b] and at_least(a, d) and at_least(b, c)

    def _can_do_all(self, kind: int, other: int) -> bool:
        if kind == other:
            return True
        if (kind, other) not in self._at_least:
            mine, theirs = self.moves[kind], self.moves[other]
            self._at_least[kind, other] = bool(theirs) and all(
                any(self._covers(move, their_move) for move in mine) for their_move in theirs
            )
        return self._at_least[kind, other]

    def _new(self, faces: int, moves: tuple[Pair, ...]) -> int:
        most = MAX_LENIENT_KINDS if self.ending.forgives else MAX_KINDS
        if len(self.sizes) >= most:
            raise TooLarge(f"it has over {most:,} kinds of position", *self._questions)
        self.sizes.append(faces)
        self.moves.append(moves)
        return len(self.sizes) - 1

    def _count(self, splits: int) -> None:
        self._splits += splits
        if self._splits > MAX_SPLITS:
            raise TooLarge(f"its sets of faces split in over {MAX_SPLITS:,} ways", *self._questions)
