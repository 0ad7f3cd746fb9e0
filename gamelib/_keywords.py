"""Which of the optional keywords a strategy or player wants."""

import inspect
from collections.abc import Mapping
from functools import partial

from gamelib._blame import blame
from gamelib._checks import shown

_UNKNOWN = "no_such_keyword"


def keywords(
    function: object, who: str, arguments: Mapping[str, object], offered: Mapping[str, object]
) -> list[str]:
    """Those of the offered keywords that the function names, and has not had bound by `partial`.

    A function with ``**kwargs`` gets those that the function behind it names. If it takes any
    keyword at all, it gets all but `rng`. Both mappings hold values from a game's opening.
    """
    wanted = f"{who} must be a function of ({', '.join(arguments)})"
    if not callable(function):
        raise TypeError(f"{wanted}, not {shown(function)}")
    try:
        signature = inspect.signature(function, follow_wrapped=not _is_closed(function))
    except ValueError:  # some built-ins have none
        return []
    inner = inspect.unwrap(function)
    bound = inner.keywords if isinstance(inner, partial) else {}
    free = {name: value for name, value in offered.items() if name not in bound}
    names = [name for name in free if name in signature.parameters]
    try:
        signature.bind(*arguments, **dict.fromkeys(names))
    except TypeError:
        error = TypeError(f"{wanted}, not of ({', '.join(signature.parameters)})")
        raise blame(error, function) from None
    if all(p.kind != p.VAR_KEYWORD for p in signature.parameters.values()):
        return names
    call = partial(function, *arguments.values(), **{name: free[name] for name in names})
    return names + _passed_on(call, {k: v for k, v in free.items() if k not in names})


def _is_closed(function: object) -> bool:
    return inspect.isfunction(function) and not function.__code__.co_flags & inspect.CO_VARKEYWORDS


def _passed_on(call: partial[object], offered: Mapping[str, object]) -> list[str]:
    """Python names the first keyword that it cannot place, and does so before any code runs."""

    def complaint(**given: object) -> str:
        try:
            call(**given, **{_UNKNOWN: None})
        except Exception as error:  # a real fault comes again in play, where it is reported
            return str(error)
        return ""

    if _UNKNOWN not in complaint():
        return [name for name in offered if name != "rng"]
    return [name for name, value in offered.items() if _UNKNOWN in complaint(**{name: value})]
