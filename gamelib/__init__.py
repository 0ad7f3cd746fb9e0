"""Guess Who, the median game and games of your own: engines, charts, explorers and export.

Data flows one way: engine -> tidy DataFrame -> plot -> explorer or export -> notebook.
"""

from importlib import import_module
from types import ModuleType

from explorable.basics import host
from gamelib import old_pickles  # noqa: F401

__all__ = ["explorers", "export", "guess_who", "median_game", "own_game", "plots"]

host.name = __name__


def __getattr__(name: str) -> ModuleType:
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
