"""Runs the entry file: as a module, as a program, or when a statement imports it."""

from __future__ import annotations

import atexit
import os
import sys
from collections import ChainMap
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any, NoReturn

from .channel import Fields
from .confine import open_reserve
from .encode import clip
from .loading import import_on_demand, make_module
from .problems import is_end_of_self_test, locate_function
from .steps import Step, run_patiently
from .submission import Job, Submission
from .supervisor import Supervisor


class Entry:
    def __init__(self, job: Job, submission: Submission, supervisor: Supervisor, start: str) -> None:
        """`start` is the action of the session's first scenario."""
        self._job, self._submission, self._supervisor = job, submission, supervisor
        is_main = start == "main" or (start == "import" and submission.is_notebook)
        self.module = make_module(submission.project, is_main)
        # The wanted exports, by their canonical names.
        self.found: dict[str, Any] = {}
        # The first error of a needed statement that a notebook's load went on after.
        self._passed_over: Fields | None = None
        self._is_imported = start == "import"
        if not self._is_imported:
            # Whatever runs from here on is observed, so nothing may be made from a stand-in.
            supervisor.packages.end_loading({}, has_thrown=False)
        if start == "evaluate":
            import_on_demand(self.module, self._run_whole)

    def names(self) -> dict[str, object]:
        """Return the top-level names once the file is imported, with each export under every spelling."""
        if not self._is_imported:
            return {}
        spellings = {it: value for name, value in self.found.items() for it in self._job["wanted"][name]}
        return {**spellings, **vars(self.module)}

    def load(self) -> Fields | None:
        """Import the file, and return the problem. All of its steps share one limit."""
        problem = self._submission.broken_cell
        self._supervisor.watch.restart()
        if self._job["runsEveryStatement"] or (self._submission.is_notebook and not self._job["wanted"]):
            # As at the keyboard, an error in one statement does not keep the next from being run.
            run_patiently(self._submission.steps, self._take_step, self.module)
        else:
            for step in self._submission.steps:
                failure = self._take_step(step)
                problem = problem or (failure if step.needed else None)
        if problem is None and "__getattr__" in vars(self.module):
            self._supervisor.attempt(self._ask_module)
        return problem

    def survey(self, problem: Fields | None) -> Fields:
        """Return what the host calls Loaded."""
        units, packages, wanted = self._supervisor.units, self._supervisor.packages, self._job["wanted"]
        if problem is not None or self._submission.is_notebook:
            open_reserve(self._supervisor.memory_ceiling)
        names = vars(self.module)
        if problem is not None:
            # A helper may have been stopped before the entry could take its names.
            helpers = [vars(it) for it in [*sys.modules.values()] if type(it) is ModuleType]
            names = dict(ChainMap(names, *(it for it in helpers if it.get("__file__") in units)))
        exports: dict[str, Fields] = {}
        for name, spellings in wanted.items():
            for spelling in (it for it in reversed(spellings) if it in names):
                value = self.found[name] = names[spelling]
                shape = {"callable": callable(value), "isClass": issubclass(type(value), type)}
                exports[name] = {"spelling": spelling, **shape, **locate_function(value, units)}
        has_thrown = problem is not None and problem["kind"] == "exception"
        suspect, suspected = packages.end_loading(wanted, has_thrown)
        if suspect is not None:
            exports.update({name: {**it, "isClear": name not in suspected} for name, it in exports.items()})
        if problem is None and len(exports) < len(wanted):
            problem = packages.starred()
        offered = [clip(name, 80) for name in names if isinstance(name, str) and not name.startswith("__")]
        loaded: Fields = {"exports": exports, "offered": offered[:200], **self._supervisor.terminal.take()[0]}
        passed_over = None if problem else self._submission.early_use or self._passed_over
        problems = {"problem": problem, "suspect": suspect, "passedOver": passed_over}
        return {**loaded, **{key: it for key, it in problems.items() if it}}

    def run_program(self, args: list[str], end_at_once: Callable[[Fields], NoReturn]) -> Fields:
        """Run the file as `python FILE ARGS` would."""
        if self._submission.broken_cell is not None:
            return {"problem": self._submission.broken_cell}
        sys.argv = [os.path.basename(self._job["entry"]), *args]
        vars(sys.modules["os"])["_exit"] = lambda status: end_at_once({"exitCode": status & 0xFF})
        status = 0
        try:
            self._run_whole(self.module)
        except SystemExit as leaving:
            # A program may give up for want of a package.
            if self._supervisor.packages.behind(leaving) is not None:
                raise
            status = status_of(leaving.code)
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["_shutdown"]()
        atexit._run_exitfuncs()
        return {"exitCode": status}

    def _run_whole(self, module: ModuleType) -> None:
        for step in self._submission.steps:
            run = partial(step.run, module, may_await=self._submission.is_notebook)
            if step.seconds is None:
                run()
            else:
                self._supervisor.try_briefly(run, step.seconds)

    def _take_step(self, step: Step) -> Fields | None:
        run = partial(self._run_step, step)
        if step.seconds is not None:
            return self._supervisor.try_briefly(run, step.seconds)
        problem = self._supervisor.attempt(run)
        if problem is not None and problem["kind"] == "exception":
            self._passed_over = self._passed_over or problem
        return problem

    def _run_step(self, step: Step | None) -> None:
        while step is not None:
            try:
                return step.run(self.module, may_await=self._submission.is_notebook)
            except SystemExit as leaving:
                if is_end_of_self_test(leaving):
                    return None
                raise
            except Exception as error:
                step = self._supervisor.packages.step_over(error, step, self.module)
                if step is None:
                    raise
        return None

    def _ask_module(self) -> None:
        """A module can make its names when they are imported, with a `__getattr__` of its own."""
        for name in sorted(self._submission.wanted):
            if hasattr(self.module, name):
                vars(self.module)[name] = getattr(self.module, name)


def status_of(code: object) -> int:
    """Do as Python does with what `sys.exit` was given."""
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    print(code, file=sys.stderr)
    return 1
