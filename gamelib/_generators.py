"""Finding the random generators that a user's function can reach by name."""

import gc
import random
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np

_KINDS = np.random.Generator, np.random.RandomState, random.Random
_MOST = 2_000  # objects to look at, the nearest first


def generators_of(function: object) -> list[object]:
    """Through its globals, closure and defaults, and the functions and objects among those."""
    reached = {id(function): function}
    waiting = [function]
    for thing in waiting:
        for part in [] if isinstance(thing, _KINDS) else _parts(thing):
            if id(part) not in reached and len(reached) < _MOST:
                reached[id(part)] = part
                waiting.append(part)
    return [t for t in waiting if isinstance(t, _KINDS) and not isinstance(t, random.SystemRandom)]


def _parts(thing: object) -> list[object]:
    if isinstance(thing, ModuleType):
        return []
    if isinstance(thing, type):
        return [vars(thing).get("__call__")]
    if not isinstance(thing, FunctionType):
        return gc.get_referents(thing)[:_MOST]
    names = set(_names(thing.__code__))
    named = [thing.__globals__.get(name) for name in names]
    modules = [vars(part) for part in named if isinstance(part, ModuleType)]
    named += [module.get(name) for module in modules for name in names]
    return [*named, thing.__closure__, thing.__defaults__, thing.__kwdefaults__]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
