"""Runs student code under the limits, and observes what it does to the world around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

from .channel import Channel, Fields
from .confine import open_reserve
from .folder import Folder
from .keyboard import Keyboard, dialogue_of
from .packages import Packages
from .problems import describe, locate_caller
from .project import Project
from .repeats import Prover
from .terminal import KEPT, Terminal
from .watch import Watch

TOO_MUCH_OUTPUT: Fields = {"kind": "output-limit", "detail": ""}
# Of all the files that one observation tells of.
MAX_WRITTEN_CHARACTERS = 1_000_000


class Overdue(BaseException):
    """Ends a statement that is probably not needed."""


class Supervisor:
    def __init__(
        self, channel: Channel, project: Project, output_bytes: int, abandon: Callable[[Fields], NoReturn]
    ) -> None:
        """`abandon` is given the problem of code that has to be stopped, and never goes back to that code."""
        self.units = units = {unit.filename: unit for unit in project.units}
        self.packages = Packages(units)
        self.terminal = Terminal(project.room, project.without_paths)
        self.keyboard = Keyboard(project.room, self.terminal, lambda: locate_caller(units))
        self.keyboard.on_endless_asking = self._stop_asking
        self.folder = Folder(project)
        self.watch = Watch(beat=channel.beat, on_silence=self._look_for_loop)
        self.prover: Prover | None = Prover(units, self._stop_loop)
        self.memory_ceiling = 0
        # In seconds: for one piece of student code, and for all of a scenario.
        self.limit = self.total = 0.0
        self._channel, self._project = channel, project
        self._output_bytes, self._abandon = output_bytes, abandon

    def observe_each(
        self, observe: Callable[..., Fields], cases: Iterable[tuple[Any, ...]], survives_errors: bool
    ) -> bool:
        """Tell the host what comes of `observe(*case)` for each case. Return False if it stops early."""
        watch, terminal, keyboard, enforce = self.watch, self.terminal, self.keyboard, self._enforce
        is_staged = keyboard.is_attended or self.folder.is_watched
        self.packages.forget_refusal()
        # This is `attempt`, written out: it runs thousands of times for each student.
        for case in cases:
            watch.restart()
            watch.on_tick, keyboard.unanswered = enforce, None
            try:
                seen = observe(*case)
                self.packages.raise_refusal()
            except BaseException as error:
                seen = {"problem": self._problem_of(error)}
            terminal.flush()
            watch.on_tick = None
            if is_staged or terminal.size() > 0:
                seen = self.with_effects(seen)
            self._channel.send_observation(seen)
            if "problem" in seen and not (survives_errors and _kind_of(seen) == "exception"):
                return False
            if watch.lately_spent > self.total:
                return False
        return True

    def attempt(self, action: Callable[[], object]) -> Fields | None:
        """Run student code on the watch as it stands, and return its problem."""
        problem = None
        self.packages.forget_refusal()
        self.watch.on_tick, self.keyboard.unanswered = self._enforce, None
        try:
            action()
            self.packages.raise_refusal()
        except BaseException as error:
            problem = self._problem_of(error)
        self.terminal.flush()
        self.watch.on_tick = None
        if self.terminal.size() > self._output_bytes:
            return self._input_problem(None) or TOO_MUCH_OUTPUT
        return problem

    def try_briefly(self, action: Callable[[], object], seconds: float) -> Fields | None:
        """Run code that is probably not needed, in silence. Its only problem can be an undefined name."""
        problem = None
        watch, outer = self.watch, self.watch.on_tick
        deadline = watch.used() + watch.asleep + seconds

        def tick() -> None:
            self._enforce()
            if watch.used() + watch.asleep > deadline:
                raise Overdue

        self.terminal.flush()
        self.terminal.mute(True)
        try:
            try:
                watch.on_tick = tick
                action()
            finally:
                watch.on_tick = outer
        except BaseException as error:
            problem = describe(error, self.units, None) if type(error) is NameError else None
        self.keyboard.unanswered = None
        self.terminal.flush()
        self.terminal.mute(False)
        return problem

    def with_effects(self, seen: Fields) -> Fields:
        """Add what has been printed, read and written since the last observation."""
        is_flood = self.terminal.size() > self._output_bytes
        reads = self.keyboard.take_reads()
        # The dialogue ends with the question that had no answer.
        end = self.keyboard.unanswered_at if self.keyboard.is_attended and _kind_of(seen) == "input" else None
        effects, pieces = self.terminal.take([it.position for it in reads], end)
        if reads:
            effects["reads"] = dialogue_of(reads, pieces)
        written = self.folder.take_written() if self.folder.is_watched else {}
        if sum(len(it or "") for it in written.values()) > MAX_WRITTEN_CHARACTERS:
            is_flood = True
        elif written:
            effects["written"] = written
        if is_flood and _kind_of(seen) != "input":
            return {"problem": self._input_problem(None) or TOO_MUCH_OUTPUT, **effects}
        return {**seen, **effects}

    def _problem_of(self, error: BaseException) -> Fields:
        open_reserve(self.memory_ceiling)
        error = self.packages.refusal() or error
        problem = self._input_problem(error) or self._project.lack_behind(error)
        return problem or describe(error, self.units, self.packages.behind(error))

    def _input_problem(self, error: BaseException | None) -> Fields | None:
        """Where there was input, code may read to its end and then fail for a reason of its own."""
        is_cause = isinstance(error, EOFError) or not self.keyboard.is_attended
        return self.keyboard.unanswered if is_cause else None

    def _enforce(self) -> None:
        size, watch = self.terminal.size(), self.watch
        if watch.used() > self.limit or watch.asleep > self.limit or size > self._output_bytes:
            kind = "output-limit" if size > 2 * KEPT["stdout"] else "timeout"
            self._stop(self._input_problem(None) or {"kind": kind, "detail": "call"})

    def _look_for_loop(self) -> None:
        if self.prover is not None and self.watch.on_tick == self._enforce:
            with suppress(RecursionError, MemoryError):
                self.prover.look()

    def _stop_loop(self, problem: Fields) -> NoReturn:
        self._stop(self._input_problem(None) or problem)

    def _stop_asking(self) -> None:
        # A statement that is probably not needed is stopped by its own tick, and the load goes on.
        if self.keyboard.unanswered is not None and self.watch.on_tick == self._enforce:
            self._stop(self.keyboard.unanswered)

    def _stop(self, problem: Fields) -> NoReturn:
        self.watch.on_tick = None
        open_reserve(self.memory_ceiling)
        self.terminal.mute(False)
        self.terminal.open_streams()
        self._abandon(problem)


def _kind_of(seen: Fields) -> object:
    problem = seen.get("problem")
    return problem["kind"] if isinstance(problem, dict) else None
