"""Guess Who as its script sees it. Faces are numbers, and each pair has the player's own first."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from explorable.charts.fonts import drawable
from explorable.sliders.question import View
from gamelib import guess_who as gw
from gamelib import plots
from gamelib.guess_who.game import Turn
from gamelib.guess_who.strategies import Move, Naming, Strategy, is_guess, size
from gamelib.play.guess_who_lookup import expected, lookup

SCRIPTS = ["faces.js", "guess_who_words.js", "guess_who.js", "guess_who_dealer.js"]


def _traits(board: gw.Board, name: str) -> list[str]:
    """What a face's card says. The classic faces are drawn, with only the traits that they have."""
    opposites = {} if board.whole == gw.classic_board() else board.opposites
    return [
        question if yes & board.bits[name] else opposites[question]
        for question, yes in board.traits.items()
        if yes & board.bits[name] or question in opposites
    ]


class GuessWho:
    """The engine only counts the faces that have no names, so this keeps track of which stand."""

    def __init__(self, match: gw.Match, opponent: Strategy, habit: str) -> None:
        """`habit` completes the sentence "Your opponent ..."."""
        self._habit = habit
        self.match = match
        self._opponent = opponent
        own_first = 1 if match.seat == "first" else -1
        mine, theirs = match.game.start[::own_first]
        self._start = mine, theirs
        self._board = board = mine if isinstance(mine, gw.Board) else None
        self._standing = [list(range(size(side))) for side in self._start]
        self._turns: list[dict] = []
        self._verdict: dict | None = None
        self._catch_up()
        self._secrets = [
            board.names.index(secret) if board else standing[secret]
            for secret, standing in zip(
                match.game.secrets[::own_first], self._standing, strict=True
            )
        ]
        coach = match.coach if match.knows_opponent else None
        self._expected = expected(coach, mine, theirs, match.seat == "first")

    def after(self, move: dict) -> "GuessWho":
        """A move has a `question` of the board's, or the `faces` that it covers and `guessed`."""
        twin = copy(self)
        twin.match = match = copy(self.match)
        twin._standing = list(self._standing)
        mine = self._standing[0]
        made: Move
        if not self._board:
            chosen = sorted(move["faces"])
            twin._standing[0] = chosen + [face for face in mine if face not in chosen]
            match.game.reorder([mine.index(face) for face in twin._standing[0]])
            made = gw.GUESS if move["guessed"] else len(chosen)
        elif move["guessed"]:
            made = gw.GUESS(self._board.names[move["faces"][0]])
        else:
            made = self._board.questions[move["question"]]
        chance = match.chance
        cost, best = match.move(made)
        if chance is not None and cost is not None:
            twin._verdict = {
                "before": float(chance),
                "cost": float(cost),
                "best": self._moves(best),
            }
        twin._catch_up()
        return twin

    def scene(self) -> dict:
        match = self.match
        chance = match.chance
        return self._setup() | {
            "standing": [sorted(faces) for faces in self._standing],
            "secrets": [None if match.won is None else self._secrets[0], self._secrets[1]],
            "turns": self._turns,
            "won": match.won,
            "chance": None if chance is None else float(chance),
            "best": self._moves(match.hint()) if chance is not None else None,
            "verdict": self._verdict,
        }

    def view(self) -> View:
        match = self.match
        if match.won is not None:
            readout = f"You {'won' if match.won else 'lost'}."
        elif match.chance is None:
            readout = "This board is too large to solve, so your chance is not known."
        else:
            basis = "" if match.knows_opponent else " against a perfect opponent"
            readout = f"Your chance with best play{basis}: {float(match.chance):.2%}"
        if self._board:
            faces = match.faces()
            faces["name"] = faces["name"].map(drawable)
            return View(plots.Chart(plots.name_tiles, faces), [readout])
        return View(plots.Chart(plots.boards, match.table()), [readout])

    def lookup(self) -> dict:
        return self._setup() | lookup(self.match, self._opponent)

    def _setup(self) -> dict[str, Any]:
        ending, board = self.match.game.ending, self._board
        return {
            "sizes": [size(side) for side in self._start],
            "first": self.match.seat == "first",
            "opponent": self._habit,
            "knowsOpponent": self.match.knows_opponent,
            "rules": ending.words,
            "guesses": ending.guesses,
            "expected": self._expected,
            "board": board
            and {
                "names": board.names,
                "questions": board.questions,
                "yeses": [self._covered(question, []) for question in board.questions],
                "traits": [_traits(board, name) for name in board],
                "isClassic": board.whole == gw.classic_board(),
            },
        }

    def _covered(self, move: Move, standing: list[int]) -> list[int]:
        if not self._board:
            return standing[: move if isinstance(move, int) else 1]
        return [self._board.names.index(name) for name in self._board.split(move)[0]]

    def _catch_up(self) -> None:
        """Turn faces down for the turns that the match has had since this was last called."""
        turn: Turn
        for turn in self.match.game.history[len(self._turns) :]:
            side = int(turn.player != self.match.seat)
            standing = self._standing[side]
            faces = sorted({*self._covered(turn.move, standing)} & {*standing})
            self._standing[side] = sorted(f for f in standing if (f in faces) == turn.answer)
            told = {
                "side": side,
                "among": turn.mine,
                "faces": faces,
                "guessed": is_guess(turn.move),
            }
            if self._board and isinstance(turn.move, str):
                told["question"] = self._board.questions.index(turn.move)
            told |= {"answer": turn.answer, "left": len(self._standing[side])}
            self._turns = [*self._turns, told]

    def _moves(self, moves: Sequence[Move]) -> dict[str, list[int]]:
        """The faces to guess, and the sizes of question or the board's questions to ask."""
        board = self._board
        guesses = self._standing[0] if gw.GUESS in moves else []
        asks = [move for move in moves if isinstance(move, int)]
        if board:
            guesses = guesses or [board.names.index(m.name) for m in moves if isinstance(m, Naming)]
            asks = [board.questions.index(move) for move in moves if isinstance(move, str)]
        return {"guesses": guesses, "asks": asks}
