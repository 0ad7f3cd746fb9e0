"""Finding the random generators that a user's function names, or makes as it runs."""

import gc
import random
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType, FunctionType, ModuleType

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


def draws_unseeded(call: Callable[[], object]) -> bool:
    """Whether the call takes the system's own randomness, as a generator with no seed does."""
    if sys.getprofile():  # the user's profiler, which could not be put back
        return False
    found = set()
    sys.setprofile(lambda frame, event, _: found.add(event == "call" and _is_unseeded(frame)))
    try:
        call()
    finally:
        sys.setprofile(None)
    return any(found)


def _is_unseeded(frame: FrameType) -> bool:
    name = frame.f_code.co_qualname
    if name == "Random.seed":
        return frame.f_locals.get("a") is None
    # NumPy's RandomState takes some even when it has a seed, and then throws it away.
    callers_names = frame.f_back.f_code.co_names if frame.f_back else ()
    return name.startswith("SystemRandom.") and "RandomState" not in callers_names
