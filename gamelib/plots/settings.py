"""A style of our own, without touching the user's.

matplotlib reads its settings from one global dict, so a style set for a GIF on a worker thread
would colour the user's cells, and undo their changes when it ended. Instead that dict gets a
subclass which, for code that runs inside `own_settings`, reads and writes a private copy. Any
other code, on any thread, sees the user's settings as ever.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import matplotlib

_private: ContextVar[dict[str, Any] | None] = ContextVar("settings", default=None)
_NOT_STYLE = ("backend", "interactive", "toolbar", "timezone", "webagg", "date.epoch")


class _Settings(matplotlib.RcParams):
    def _holder(self, key: str) -> Any:
        private = _private.get()
        return private if private and key in private and self is matplotlib.rcParams else self

    def _get(self, key: str) -> Any:
        return dict.__getitem__(self._holder(key), key)

    def _set(self, key: str, val: Any) -> None:
        dict.__setitem__(self._holder(key), key, val)

    def _update_raw(self, other_params: Any) -> None:
        for key, value in dict.items(other_params):
            self._set(key, value)


@cache
def _defaults() -> dict[str, Any]:
    everything = dict.items(matplotlib.rcParamsDefault)
    return {key: value for key, value in everything if not key.startswith(_NOT_STYLE)}


@contextmanager
def own_settings(settings: Mapping[str, Any], users_too: bool = False) -> Iterator[None]:
    """These settings for this thread alone: over matplotlib's defaults, or over the user's."""
    matplotlib.rcParams.__class__ = _Settings
    users: Any = matplotlib.rcParams
    base = {key: users._get(key) for key in _defaults()} if users_too else _defaults()
    token = _private.set({**base, **settings})
    try:
        yield
    finally:
        _private.reset(token)
