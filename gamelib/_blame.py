"""Short tracebacks for mistakes in users' own functions.

IPython shows what an exception's ``_render_traceback_`` returns in place of the whole traceback.
The traceback itself is left as it is, for ``%debug`` and for scripts.
"""

import inspect
import sysconfig
import traceback
from functools import partial
from pathlib import Path
from typing import TypeVar

E = TypeVar("E", bound=BaseException)
Place = tuple[str, int | None, str]  # file, line, function

_LIBRARIES = (str(Path(__file__).parent), *map(sysconfig.get_path, ("stdlib", "purelib")), "<froz")


def is_ours(function: object) -> bool:
    """Whether gamelib defines it. `__module__` would not do: functools.wraps copies that."""
    if inspect.isfunction(function):
        return function.__globals__.get("__name__", "").startswith("gamelib.")
    return type(function).__module__.startswith("gamelib.")


def blame(error: E, function: object) -> E:
    """The error, set to show only the user's lines and its message in a notebook."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    defined = [(code.co_filename, code.co_firstlineno, code.co_name)] if code else []
    vars(error).setdefault("_render_traceback_", partial(_render, error, defined))
    return error


def _render(error: BaseException, defined: list[Place]) -> list[str]:
    from IPython import get_ipython

    places = [(f.filename, f.lineno, f.name) for f in traceback.extract_tb(error.__traceback__)]
    places += [place for place in defined if place[2] not in {name for *_, name in places}]
    own = [place for place in places if not place[0].startswith(_LIBRARIES)]
    lines = []
    for filename, number, name in own[:1] + own[1:][-4:]:
        cell = get_ipython().compile.format_code_name(filename)
        where = " ".join(cell) if cell else filename
        source = traceback.FrameSummary(filename, number, name).line
        lines.append(f"{where}, line {number}, in {name}\n    {source}")
    return [*lines, "".join(traceback.format_exception_only(error))]
