"""Copies of a game in progress, which can go on without changing the original."""

from copy import copy
from typing import Self


class Branching:
    """For a class in which a move changes only attributes, lists, and other such objects."""

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name, part in vars(self).items():
            setattr(twin, name, copy(part) if isinstance(part, list | Branching) else part)
        return twin
