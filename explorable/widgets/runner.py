"""Running an explorer's jobs, with their errors and progress on screen.

Every job has a thread of its own, so that a later click need not queue behind it. Whoever starts
one waits for it: a cell until it ends, and a widget only for a moment. A stopped job ends at its
next report of progress. One that never reports is abandoned, and what it makes is thrown away.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import copy_context
from html import escape
from time import monotonic
from typing import Any

import ipywidgets as w

from explorable.basics.progress import watching
from explorable.sliders.question import reason
from explorable.widgets.controls import box, button
from explorable.widgets.kernel import in_callback

Finish = Callable[[Any], str | None]
PATIENCE = 0.4  # seconds before a job counts as slow
_GRACE = 1.0  # seconds for a stopped job to end, so that a drag does not pile up slow calls


class Job:
    def __init__(self) -> None:
        self.stopped = self.slow = False
        self.ended = threading.Event()
        self.next_report = self.grace_ends = 0.0

    def stop(self) -> None:
        if not self.stopped:
            self.stopped = True
            self.grace_ends = monotonic() + _GRACE


class Runner:
    """`text` is its message. With `latest_wins`, a new job stops the one before.

    `on_stop` is what its Stop button does. `on_slow` and `on_say` let its owner follow along.
    """

    def __init__(self, on_stop: Callable[[], None], latest_wins: bool = False) -> None:
        self.text = ""
        self.has_failed = False
        self._on_stop = on_stop
        self._latest_wins = latest_wins
        self.on_slow: Callable[[], None] = lambda: None
        self.on_say: Callable[[str, bool], None] = lambda text, error: None
        self._line = w.HTML()
        self._progress = w.HTML()
        self._stop = button("Stop", on_stop, icon="stop")
        self._working = box("gl-working", self._progress, self._stop).add_class("gl-hidden")
        self.widget = box("gl-status", self._working, self._line, kind=w.VBox)
        self.lock = threading.RLock()
        self._jobs: list[Job] = []
        self._running: set[Job] = set()  # stopped ones too

    @property
    def is_busy(self) -> bool:
        with self.lock:
            return bool(self._jobs)

    def say(self, text: str, error: bool = False) -> None:
        self.text = text
        self.has_failed = error
        marked = f'<span class="gl-error" role="alert">{escape(text)}</span>'
        self._line.value = marked if error else escape(text)
        self.on_say(text, error)

    def stop(self) -> bool:
        """Stop every job. Returns whether there was one."""
        with self.lock:
            jobs = self._jobs
            self._jobs = []
            for job in jobs:
                job.stop()
            self._show_work()
        return bool(jobs)

    def start(self, work: Callable[[], object], finish: Finish) -> Job:
        """If the work is still wanted when it ends, `finish` makes a message of its result."""
        job = Job()
        with self.lock:
            earlier = list(self._running) if self._latest_wins else []
            for old in earlier:
                old.stop()
            job.slow = any(old.slow for old in self._jobs)
            self._jobs = [old for old in self._jobs if not old.stopped] + [job]
            self._running.add(job)
            self.say("")
        arguments = self._work, job, earlier, work, finish
        threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()
        return job

    def wait(self, job: Job) -> None:
        try:
            if not job.ended.wait(PATIENCE):
                self._report(job, "Working", 0, None)
                while not (in_callback() or job.stopped or job.ended.wait(0.05)):
                    pass
        except KeyboardInterrupt:
            self._on_stop()
            raise

    def _work(
        self, job: Job, earlier: list[Job], work: Callable[[], object], finish: Finish
    ) -> None:
        def watch(label: str, done: int, total: int | None) -> None:
            if job.stopped:
                raise KeyboardInterrupt
            if job.slow and monotonic() > job.next_report:
                self._report(job, label, done, total)

        with ExitStack() as ending:
            ending.callback(job.ended.set)
            try:
                for old in earlier:
                    old.ended.wait(old.grace_ends - monotonic())
                with watching(watch):
                    watch("Working", 0, None)
                    result = work()
                # The lock is held to the end, so that a job that has ended is never called slow.
                ending.enter_context(self.lock)
                if not job.stopped:
                    self.say(finish(result) or "")
            except BaseException as error:  # an error in a callback would show nowhere
                ending.enter_context(self.lock)
                if not job.stopped:
                    self.say(reason(error), error=True)
            self._jobs = [other for other in self._jobs if other is not job]
            self._running.discard(job)
            self._show_work()

    def _report(self, job: Job, label: str, done: int, total: int | None) -> None:
        with self.lock:
            if job in self._jobs:
                job.slow = True
                job.next_report = monotonic() + 0.15
                value = f' value="{done / total:.3f}"' if total else ""
                self._progress.value = f"<progress{value}></progress>{escape(label)}"
                self._show_work()
                self.on_slow()

    def _show_work(self) -> None:
        if any(job.slow for job in self._jobs):
            self._working.remove_class("gl-hidden")
        else:
            self._working.add_class("gl-hidden")
