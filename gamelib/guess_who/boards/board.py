"""Real boards, where a question is one trait. A set of faces is a bit mask over the whole board."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import pandas as pd

from explorable.basics import checks as check
from explorable.basics import spreadsheets
from gamelib.common.subclasses import refuse_overrides
from gamelib.guess_who.boards.reading import lacks_header, read_faces
from gamelib.guess_who.strategies import GUESS, Faces, Move, Naming

MAX_BYTES = 5_000_000


class Board(Faces):
    """A real board, on which every question is about one trait.

    A column of two values is one question, and a column of several values is one question for each.
    A column in which all faces differ is a label, and the first label that holds text gives the
    names.

    Parameters
    ----------
    dataframe : DataFrame
        A table with a row for each face and a column for each trait.

    Attributes
    ----------
    names : tuple of str
        The faces still standing.
    questions : tuple of str
        The questions that tell some of those faces from others.
    twins : list of tuples
        The groups of faces that no question tells apart.
    """

    _remarks: Sequence[str] = ()  # on how its table was read
    opposites: Mapping[str, str] = {}  # what a no says of a face, for a trait of two values

    def __init__(self, dataframe: pd.DataFrame) -> None:
        names, questions, self._remarks = read_faces(dataframe)
        self.bits = {name: 1 << i for i, name in enumerate(names)}
        self.traits = {
            question: sum(answer << i for i, answer in enumerate(answers))
            for question, (answers, _) in questions.items()
        }
        self.opposites = {question: no for question, (_, no) in questions.items() if no}
        self.mask = (1 << len(names)) - 1

    def __init_subclass__(cls) -> None:
        refuse_overrides(cls, Board, ["names", "questions", "twins", "split"])

    @property
    def names(self) -> tuple[str, ...]:
        """The faces still standing."""
        return tuple(name for name, bit in self.bits.items() if bit & self.mask)

    @cached_property
    def questions(self) -> tuple[str, ...]:
        """The questions that tell some of these faces from others."""
        mask = self.mask
        return tuple(question for question, yes in self.traits.items() if 0 < yes & mask < mask)

    @property
    def twins(self) -> list[tuple[str, ...]]:
        """The groups of faces that no question tells apart. They can only be guessed."""
        groups = [self.mask]
        for yes in self.traits.values():
            groups = [part for group in groups for part in (group & yes, group & ~yes) if part]
        return sorted(self.keeping(group).names for group in groups if group.bit_count() > 1)

    @property
    def whole(self) -> "Board":
        """The board with every face standing."""
        return self.keeping((1 << len(self.bits)) - 1)

    def split(self, question: Move) -> tuple["Board", "Board"]:
        """The faces left after a yes, and after a no. A guess asks about one face."""
        if question is GUESS:
            yes = self.mask & -self.mask  # the lowest bit, which is the first face standing
        elif isinstance(question, Naming):
            yes = self.bits[question.name]
        else:
            yes = self.traits[check.choice("question", question, self.traits)]
        return self.keeping(self.mask & yes), self.keeping(self.mask & ~yes)

    def only(self, names: Iterable[str]) -> "Board":
        """The board with just these faces standing."""
        chosen = check.each("names", names, lambda name: check.choice("a name", name, self.bits))
        return self.keeping(sum(self.bits[name] for name in chosen))

    def keeping(self, mask: int) -> "Board":
        """The board with just the faces of this bit mask standing."""
        board = object.__new__(Board)
        board.bits = self.bits
        board.traits = self.traits
        board.opposites = self.opposites
        board.mask = mask
        return board

    def table(self) -> pd.DataFrame:
        """A row for each face: its name, then True or False for each question."""
        answers = [[bool(yes & self.bits[n]) for yes in self.traits.values()] for n in self]
        table = pd.DataFrame(answers, columns=list(self.traits))
        table.insert(0, check.unused_name("name", self.traits), self.names)
        return table

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return False
        if self.mask != other.mask or self.traits is other.traits:
            return self.mask == other.mask
        return [self.bits, *self.traits.items()] == [other.bits, *other.traits.items()]

    def __hash__(self) -> int:
        return hash(self.mask)

    def __repr__(self) -> str:
        size = f"{check.counted(len(self), 'face')}, "
        size += check.counted(len(self.questions), "question")
        alike = [f"no question tells {check.listed(group)} apart" for group in self.twins]
        return f"<Board of {'; '.join([size, *self._remarks, *alike])}>"


def read_board(path: str | os.PathLike[str], encoding: str | None = None) -> Board:
    """Read a real board from a CSV file.

    Parameters
    ----------
    path : str or Path
        A file with a header row, and then a row for each face.
    encoding : str, optional
        How the letters are stored, such as "cp1250". By default it is detected, and a warning says
        what was taken if the file is not Unicode.

    Returns
    -------
    Board
        The faces and their traits.
    """
    file = Path(path).expanduser()
    check.whole(f"the size of {file.name} in bytes", file.stat().st_size, 0, MAX_BYTES)
    cells = spreadsheets.cells(file, encoding)
    title = cells.attrs["title"]
    if lacks_header(cells):
        raise ValueError(
            f"{file.name} has no header: its first row, {check.shown(list(cells))}, reads as a "
            "face. Add a row above it that names the columns"
            + (f", or name every column in the row {title!r}" if title else "")
        )
    _refuse_swallowed_rows(cells, file.name)
    board = Board(cells)
    board._remarks = [*board._remarks, *spreadsheets.warn_of_encoding(cells)]
    return board


def _refuse_swallowed_rows(cells: pd.DataFrame, filename: str) -> None:
    """Two stray quotes make good CSV, with the rows between them in one cell."""
    for row, *values in cells.itertuples():
        if any(cells.attrs["separator"] in value.partition("\n")[2] for value in values):
            raise spreadsheets.stray_quote(filename, row)


@cache
def classic_board() -> Board:
    """The classic 24 faces and their 20 traits.

    The table is Alan Voss's (alanvoss/guess_who, MIT licence).

    Returns
    -------
    Board
        The faces and their traits.
    """
    return read_board(Path(__file__).with_name("classic_board.csv"))
