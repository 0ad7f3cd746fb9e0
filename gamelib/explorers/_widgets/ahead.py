"""Drawing the stops beside a slider while the kernel is idle, so that the next step is ready.

Such work gives up when it is no longer wanted, when it turns out slow, and before it would print
or show anything. The real move then does it.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TextIO

from IPython import get_ipython

from gamelib._progress import ahead, not_ahead, watching
from gamelib.knobs import Slider
from gamelib.question import Setting

PAUSE = 0.07  # seconds for the latest picture to reach the browser first
SLOW = 1.0  # seconds


def _cells_run() -> int:
    return getattr(get_ipython(), "execution_count", 0)


class Ahead:
    def __init__(self, draw: Callable[[Setting], object]) -> None:
        self._draw = draw
        self._drawing = threading.Lock()
        self._wanted: list[Setting] = []
        self._cells = _cells_run()

    def take(self, setting: Setting, anew: bool) -> Setting:
        """Its twin, if one is drawn or on its way. Any cell may have changed what that shows."""
        twin = self._twin(setting)
        if anew or twin is setting or self._cells != _cells_run():
            self._wanted = []
            twin = setting
        return twin

    def start(self, before: Setting, now: Setting, seconds: float) -> None:
        """After a quick move of a slider, draw the two stops beyond it and then the one behind."""
        moved = [name for name, value in before.values.items() if not now.is_at({name: value})]
        knob = now.knob(moved[0]) if moved else None
        if not isinstance(knob, Slider) or seconds > SLOW or now.question.in_play:
            return
        name = moved[0]
        value = now.values[moved[0]]
        step = knob.step if value > before.values[name] else -knob.step
        stops = [knob.rounded(value + steps * step) for steps in (1, 2, -1)]
        beside = [self._twin(now.at({name: s})) for s in stops if knob.low <= s <= knob.high]
        self._wanted = [now, *beside]
        self._cells = _cells_run()
        timer = threading.Timer(PAUSE, self._work, [beside])
        timer.daemon = True
        timer.start()

    def _twin(self, setting: Setting) -> Setting:
        twins = (s for s in self._wanted if s.is_at(setting.values) and s.look == setting.look)
        return next(twins, setting)

    def _work(self, settings: list[Setting]) -> None:
        def watch(*_: object) -> None:
            if setting not in self._wanted or self._cells != _cells_run() or monotonic() > deadline:
                raise KeyboardInterrupt

        ahead.set(True)
        with self._drawing, suppress(BaseException), watching(watch), _silenced():
            for setting in settings:
                deadline = monotonic() + SLOW
                watch()
                self._draw(setting)


class _Guarded:
    """A stream on which work that is ahead gives up. For all other code it is the stream itself."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        not_ahead()
        return self.stream.write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)


@contextmanager
def _silenced() -> Iterator[None]:
    with suppress(AttributeError):  # only a kernel has these hooks, which hold for one thread
        get_ipython().display_pub.register_hook(lambda message: not_ahead())
    guards = {name: _Guarded(getattr(sys, name)) for name in ("stdout", "stderr")}
    vars(sys).update(guards)
    try:
        yield
    finally:  # a cell may have redirected one meanwhile, which `redirect_stdout` would undo
        vars(sys).update({k: guard.stream for k, guard in guards.items() if vars(sys)[k] is guard})
