"""The files that a notebook's code has read. If one has changed, its results may be stale."""

import os
import re
import sys
from contextlib import suppress
from importlib.util import source_from_cache

Stamp = tuple[int, int] | None
_SYSTEM = (*{sys.prefix, sys.base_prefix}, "/proc", "/sys", "/dev")
_read: dict[str, Stamp] = {}


def stamp(path: str | os.PathLike[str]) -> Stamp:
    with suppress(OSError, ValueError):
        found = os.stat(path)
        return found.st_mtime_ns, found.st_size
    return None


def listen() -> None:
    """In the notebook's kernel, before its first cell."""

    def heard(event: str, details: tuple) -> None:
        is_read = event == "sqlite3.connect" or (event == "open" and not details[2] & os.O_WRONLY)
        if is_read and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])
            _read[path] = stamp(path)

    sys.addaudithook(heard)


def files_read() -> dict[str, Stamp]:
    """With imported modules, and without Python's own files or those that were only temporary."""
    modules = (
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    )
    sources = (
        source_from_cache(path)
        for path in list(_read)
        if re.search(r"__pycache__.[^.]+\.[^.]+\.pyc$", path)
    )
    found = {path: stamp(path) for path in (*modules, *sources) if isinstance(path, str)} | _read
    system = tuple(os.path.join(folder, "") for folder in _SYSTEM)
    return {
        path: then
        for path, then in found.items()
        if not path.startswith(system)
        and not path.endswith(".pyc")
        and not os.path.isdir(path)
        and (stamp(path) or not then)
    }
