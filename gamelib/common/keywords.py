"""Which of the optional keywords a strategy or player wants. Its signature decides."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial

from explorable.basics.checks import listed, shown
from explorable.basics.host import is_ours
from explorable.basics.tracebacks import blame

ONLY_BY_NAME = ("rng", "history")  # either of which rules out an exact result


def keywords(
    function: object, who: str, arguments: Sequence[str], offered: Sequence[str]
) -> list[str]:
    """Those of the offered keywords that the function names, and has not had bound by `partial`.

    A function with ``**kwargs`` gets the others too, except those in ONLY_BY_NAME.
    """
    wanted = f"{who} must be a function of ({', '.join(arguments)})"
    if not callable(function):
        raise TypeError(f"{wanted}, not {shown(function)}")
    try:
        signature = inspect.signature(function, follow_wrapped=not _is_closed(function))
    except ValueError:  # some built-ins have none
        return []
    inner = inspect.unwrap(function)
    free = [name for name in offered if not (isinstance(inner, partial) and name in inner.keywords)]
    names = [name for name in free if name in signature.parameters]
    if any(p.kind == p.VAR_KEYWORD for p in signature.parameters.values()):
        names = [name for name in free if name in names or name not in ONLY_BY_NAME]
    if lost := _lost(function, free, names):
        error = TypeError(
            f"{who} wraps a function that takes {listed(lost)}, and cannot pass that on: give "
            "the wrapper **kwargs, and hand those to the function"
        )
        raise blame(error, function)
    try:
        signature.bind(*arguments, **dict.fromkeys(names))
    except TypeError:
        error = TypeError(f"{wanted}, not of ({', '.join(signature.parameters)})")
        raise blame(error, function) from None
    return names


def _lost(function: Callable, free: Sequence[str], given: Sequence[str]) -> list[str]:
    """The keywords that a wrapped function names in vain. Ours find the rules by themselves."""
    inner = inspect.unwrap(function)
    if inner is function or is_ours(inner):
        return []
    named = inspect.signature(inner).parameters
    return [name for name in free if name in named and name not in given]


def _is_closed(function: object) -> bool:
    """Whether it can pass no keyword on to a function that it wraps."""
    return inspect.isfunction(function) and not function.__code__.co_flags & inspect.CO_VARKEYWORDS
