"""Time limits. Student code can catch any exception, so a limit is enforced from a signal handler."""

from __future__ import annotations

import _thread
import signal
import sys
import time
from _signal import signal as set_handler  # type: ignore[import-not-found]
from collections.abc import Callable
from time import monotonic, monotonic_ns, process_time, sleep

from .patching import like_builtin

TICK = 0.025
BEAT = 0.1
# Less processor time than this, tick after tick, means that the process is asleep, not crowded out.
ASLEEP_BELOW = 0.0005
GRACE = 0.4
HAS_TIMERS = hasattr(signal, "setitimer")
# There the host sends the ticks and ends a Python that ignores them, and every clock counts steps.
IS_EMBEDDED = sys.platform == "emscripten"
# The host's STEPS_PER_MS, for a nanosecond.
STEPS_PER_NS = 28


class Watch:
    """Times one piece of student code after another, in processor time."""

    def __init__(self, beat: Callable[[], None], on_silence: Callable[[], None]) -> None:
        """The embedded Python's host calls `on_silence` when it has heard nothing for a while."""
        self.on_tick: Callable[[], None] | None = None
        self._beat = beat
        # Student code can ask for a signal's handler, and a method would lead it to the driver.
        self._handler = lambda *_: self._tick()
        self._last_beat = 0.0
        self._was_idle = False
        self._grace = 0.0
        self._started: float | None = None
        self._latest = 0.0
        self.asleep = 0.0
        self.asleep_in_all = 0.0
        self._began = 0.0
        # What `spent` was at the last tick. It costs nothing to read.
        self.lately_spent = 0.0
        if IS_EMBEDDED:
            set_handler(signal.SIGVTALRM, lambda *_: on_silence())
        elif not HAS_TIMERS:
            set_handler(signal.SIGINT, self._handler)
            _thread.start_new_thread(self._interrupt_forever, ())

    def arm(self, limit: float) -> None:
        """Start ticking. If no tick is handled for `limit`, as in a slow built-in, the system ends us."""
        self._grace = limit + GRACE
        self._began, self.asleep_in_all, self.lately_spent = process_time(), 0.0, 0.0
        self._last_beat = monotonic()
        if HAS_TIMERS or IS_EMBEDDED:
            set_handler(signal.SIGALRM, self._handler)
        if HAS_TIMERS:
            signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
            signal.setitimer(signal.ITIMER_PROF, self._grace)

    def disarm(self) -> None:
        self.on_tick = None
        if HAS_TIMERS:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def restart(self) -> None:
        # Most calls end before the first tick, and so never read a clock.
        self._started = None
        self.asleep = 0.0

    def used(self) -> float:
        return 0.0 if self._started is None else self._latest - self._started

    def spent(self) -> float:
        """Return the time used or waited away since `arm`, over all pieces of code."""
        return process_time() - self._began + self.asleep_in_all

    def _tick(self) -> None:
        if HAS_TIMERS:
            signal.setitimer(signal.ITIMER_PROF, self._grace)
        self.lately_spent = self.spent()
        if self.on_tick is None:
            return
        now = process_time()
        is_idle = now - self._latest < ASLEEP_BELOW
        if self._started is None:
            self._started = now
        elif is_idle and self._was_idle:
            self.asleep += TICK
            self.asleep_in_all += TICK
        self._latest, self._was_idle = now, is_idle
        # The student's recursion may have left no room for ours.
        depth = sys.getrecursionlimit()
        sys.setrecursionlimit(depth + 100)
        try:
            if monotonic() - self._last_beat >= BEAT:
                self._last_beat = monotonic()
                self._beat()
            self.on_tick()
        finally:
            _restore_depth(depth)

    @staticmethod
    def _interrupt_forever() -> None:
        while True:
            sleep(TICK)
            _thread.interrupt_main()


def _restore_depth(depth: int) -> None:
    try:  # noqa: SIM105 - `suppress` would need the very frames that may be lacking
        sys.setrecursionlimit(depth)
    except RecursionError:
        pass


def steps_taken() -> int:
    """Only the embedded Python's clock counts steps."""
    return monotonic_ns() * STEPS_PER_NS


def wait(seconds: float) -> None:
    """Sleep in pieces, since no signal wakes the embedded Python."""
    end = monotonic() + seconds
    sleep(min(seconds, TICK))
    while monotonic() < end:
        sleep(TICK)


def skip_short_sleeps() -> None:
    """A pause for effect costs nothing. A long one is a hang."""

    def pause(seconds: float) -> None:
        if not 0 <= seconds <= 5:
            wait(seconds)

    vars(time)["sleep"] = like_builtin(sleep, pause)
