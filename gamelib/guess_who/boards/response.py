"""Best responses on a real board."""

from explorable.basics.progress import progress
from gamelib.common.dice import Answers
from gamelib.guess_who.boards.positions import TooLarge
from gamelib.guess_who.boards.solver import BoardSolution
from gamelib.guess_who.endings import End
from gamelib.guess_who.mixing import in_fractions
from gamelib.guess_who.moves import (
    MAX_WORK,
    Mover,
    Start,
    answers_of_opponent,
    branches,
    parts,
    questions,
    too_many_moves,
)
from gamelib.guess_who.strategies import HALVES, Side, Split, most_even, size

MAX_LENIENT_FACES = 12  # a miss can leave any subset


def response_on_board(
    pair: Start, opponent: Mover, is_perfect: bool, most_work: int
) -> BoardSolution:
    strategy = HALVES if opponent.strategy is most_even else opponent.strategy
    if is_perfect:
        response = BoardSolution(pair, opponent.ending)
    elif type(strategy) is Split:
        response = BoardSolution(pair, opponent.ending, strategy)
    else:
        response = _Response(pair, opponent, most_work)
    response.label = "a best response"
    response.opponent = opponent.strategy
    return response.ready()


class _Response(BoardSolution):
    """A recursion over positions. A user's strategy may read both boards, so none can be merged."""

    _most_work = MAX_WORK

    def __init__(self, pair: Start, opponent: Mover, most_work: int) -> None:
        super().__init__(pair, opponent.ending)
        self._most_work = most_work
        self._best: dict[Start, int] = {}
        self._start_afresh(answers_of_opponent(opponent, pair))

    def __setstate__(self, state: dict) -> None:
        """Earlier releases pickled plain moves in the opponent's table."""
        vars(self).update(state)
        self._start_afresh(self._answers.ask.__self__.answers())  # type: ignore[attr-defined]

    def _start_afresh(self, answers: Answers) -> None:
        self._answers = answers
        self._work = 0
        self._replies: dict[Start, int] = {}
        self._options: dict[Side, list[tuple[int, list[Side]]]] = {}

    def _prepare(self, mine: Side, theirs: Side) -> None:
        if self._ending.forgives and size(mine) > MAX_LENIENT_FACES:
            raise TooLarge(
                "a best response to a strategy of your own under the lenient rules takes up to "
                f"{MAX_LENIENT_FACES} faces"
            )
        if (mine, theirs) not in self._best:
            self._work = 0
            with progress("Solving"):
                self._most(mine, theirs)
            self._answers.confirm()

    def _hope(self, mine: Side, theirs: Side) -> int:
        return size(mine) * size(theirs)

    def _most(self, mine: Side, theirs: Side) -> int:
        b = size(theirs)
        if b == 1 or size(mine) == 1:  # a guess is all that is left
            return b
        if (best := self._best.get((mine, theirs))) is None:
            best = self._best[mine, theirs] = max(
                faces * b - sum([self.reply_count(left, theirs) for left in sides])
                for faces, sides in self._moves(mine)
            )
        return best

    def _moves(self, mine: Side) -> list[tuple[int, list[Side]]]:
        """For each different move: the faces that do not lose at once, and the sets it leaves."""
        if mine not in self._options:
            distinct = {frozenset(parts(mine, move)): move for move in questions(mine)}
            every = [*self._guesses(mine), *distinct.values()]
            self._options[mine] = [
                (
                    sum(faces for faces, left in both if left is not End.LOST),
                    [left for _, left in both if not isinstance(left, End)],
                )
                for both in (branches(mine, move, self._ending) for move in every)
            ]
        return self._options[mine]

    def reply_count(self, left: Side, theirs: Side) -> int:
        if (count := self._replies.get((left, theirs))) is None:
            mix = in_fractions(self._answers[theirs, left])
            self._spend(len(mix))
            a = size(left)
            count = self._replies[left, theirs] = sum(
                share * (faces * a - (0 if isinstance(after, End) else self._most(left, after)))
                for move, share in mix
                for faces, after in branches(theirs, move, self._ending)
                if after is not End.LOST
            )
        return count

    def _spend(self, moves: int) -> None:
        self._work += moves
        if self._work > self._most_work:
            raise too_many_moves(self._most_work)
        if len(self._answers) % 256 == 0:
            with progress("Positions") as advance:
                advance(1)
