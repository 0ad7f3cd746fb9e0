"""What a user's function can reach: its globals and defaults, and what those hold in turn."""

import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

_LIBRARIES = sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")
_MOST_OPENED = 500  # things whose parts are looked at, nearest first
_LONGEST = 100  # items in a list or a dict that is opened


def reached(*functions: object) -> list[Any]:
    """The functions, and all that is found from them. It looks inside no library."""
    found = list(functions)
    seen = set()
    for thing in islice(found, _MOST_OPENED):  # which grows as we go
        if id(thing) not in seen:
            seen.add(id(thing))
            found += _parts(thing)
    return found


def _parts(thing: Any) -> Iterable[Any]:
    if isinstance(thing, int | float | str):
        return ()
    if isinstance(thing, list | tuple | set | dict):
        items = thing.values() if isinstance(thing, dict) else thing
        return items if len(thing) <= _LONGEST else ()
    if isinstance(thing, partial):
        return thing.func, thing.args, thing.keywords
    if isinstance(thing, MethodType):
        return thing.__self__, thing.__func__
    if isinstance(thing, BuiltinMethodType):  # a method that is written in C, such as rng.random
        return [thing.__self__]
    held = getattr(thing, "__dict__", {})
    if "__wrapped__" in held and not isinstance(thing, FunctionType):
        return [held["__wrapped__"]]
    if isinstance(thing, FunctionType):
        return _named(thing) if _is_users(thing.__globals__.get("__name__", "")) else ()
    module = (thing if isinstance(thing, type) else type(thing)).__module__
    return [*held.values(), type(thing)] if module == "types" or _is_users(module) else ()


def _named(function: FunctionType) -> Iterator[Any]:
    names = _names(function.__code__)
    for name in names:
        value = function.__globals__.get(name)
        yield value
        if isinstance(value, ModuleType) and _is_users(value.__name__):
            yield from map(vars(value).get, names)
    yield from (function.__defaults__, function.__kwdefaults__)
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            yield cell.cell_contents


def _names(code: CodeType) -> list[str]:
    inner = (_names(part) for part in code.co_consts if isinstance(part, CodeType))
    return [*code.co_names, *chain.from_iterable(inner)]


@cache
def _is_users(module: str) -> bool:
    if module.partition(".")[0] in ("gamelib", "explorable", *sys.builtin_module_names):
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module == "__main__" or not file.startswith(_LIBRARIES)
