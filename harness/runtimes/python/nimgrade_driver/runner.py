"""Loads student code and calls it, one request after another."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable
from functools import partial
from sys import modules
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from .calls import Caller, Calls, Tally
from .chance import seed_everything
from .channel import Channel, Fields, leave
from .confine import confine, open_reserve
from .encode import clip, encode_data
from .loading import forgive_missing_folders, import_installed_packages, make_module, skip_drawing
from .packages import Packages
from .problems import describe, is_end_of_self_test, locate_caller, locate_function
from .steps import Step, run_patiently
from .submission import Job, Submission
from .terminal import KEPT, Terminal
from .watch import Watch, skip_short_sleeps

if TYPE_CHECKING:
    from .tracing import Tracer


class Overdue(BaseException):
    """Ends a statement that is probably not needed."""


class Runner:
    def __init__(self, channel: Channel, job: Job, submission: Submission) -> None:
        self.channel, self.job, self.submission = channel, job, submission
        self.units = {unit.filename: unit for unit in submission.project.units}
        self.packages = Packages(self.units)
        self.terminal = Terminal(on_input=self.note_input)
        self.watch = Watch(beat=lambda: channel.send({"beat": True}))
        self.module = ModuleType("unloaded")
        self.found: dict[str, Any] = {}
        self.input_request: Fields | None = None
        self.memory_ceiling = 0
        self.limit = 0.0
        self.tracer: Tracer | None = None

    def serve(self) -> NoReturn:
        while True:
            self.answer()

    def answer(self) -> None:
        request = self.channel.receive()
        self.limit = request.pop("limitMs") / 1000
        self.watch.arm(self.limit)
        self.finish(getattr(self, request.pop("do"))(**request))

    def finish(self, result: Fields) -> None:
        self.watch.disarm()
        self.channel.send({"done": result, "spentMs": round(self.watch.spent() * 1000)})

    def prepare(self) -> Fields:
        job, units = self.job, self.units
        self.watch.on_tick = lambda: None
        seed_everything(job["seed"])
        helpers = [unit.tree for unit in units.values() if unit.place["file"] != job["entry"]]
        import_installed_packages([*(step.tree for step in self.submission.steps), *helpers])
        skip_drawing()
        if job.get("traced"):
            from .tracing import Tracer

            self.tracer = Tracer(self.submission.steps, units, self.take_output)
        self.memory_ceiling = confine(job["memoryMiB"], job["outputBytes"], job["isolated"])
        # Only now do student files come onto the module path.
        self.module = make_module(self.submission.project, self.submission.is_notebook)
        self.packages.tolerate_missing()
        forgive_missing_folders(self.submission.project.room)
        skip_short_sleeps()
        self.terminal.flush()
        self.terminal.take()
        return {}

    def load(self) -> Fields:
        problem = self.submission.broken_cell
        if self.job["runsEveryStatement"]:
            # As at the keyboard, an error in one statement does not keep the next from being run.
            run_patiently(self.submission.steps, self.take_step, self.module)
        else:
            for step in self.submission.steps:
                failure = self.take_step(step)
                problem = problem or (failure if step.needed else None)
        if problem is None and "__getattr__" in vars(self.module):
            self.attempt(self.ask_module, is_loading=True)
        return self.survey(problem)

    def take_step(self, step: Step) -> Fields | None:
        """Run a step, and return its problem."""
        if step.seconds is not None:
            return self.try_briefly(step, step.seconds)
        outcome = self.attempt(partial(self.run_step, step), is_loading=True)
        problem = outcome.get("problem")
        return problem if isinstance(problem, dict) else None

    def run_step(self, step: Step) -> None:
        while True:
            try:
                return step.run(self.module, may_await=self.submission.is_notebook)
            except Exception as error:
                rest = self.packages.step_over(error, step, self.module)
                if rest is None:
                    raise
                step = rest

    def ask_module(self) -> None:
        """A module can make its names when they are imported, with a `__getattr__` of its own."""
        for name in sorted(self.submission.wanted):
            if hasattr(self.module, name):
                vars(self.module)[name] = getattr(self.module, name)

    def try_briefly(self, step: Step, seconds: float) -> Fields | None:
        problem = None
        deadline = self.watch.used() + self.watch.asleep + seconds

        def tick() -> None:
            self.enforce_on_load()
            if self.watch.used() + self.watch.asleep > deadline:
                raise Overdue

        self.terminal.flush()
        self.terminal.mute(True)
        try:
            try:
                self.watch.on_tick = tick
                self.run_step(step)
            finally:
                self.watch.on_tick = None
        except BaseException as error:
            self.input_request = None
            problem = describe(error, self.units, None) if type(error) is NameError else None
        self.terminal.flush()
        self.terminal.mute(False)
        return problem

    def abandon_load(self, problem: Fields) -> NoReturn:
        """Go on from inside the signal handler, so that the student's loop never gets another turn."""
        self.terminal.mute(False)
        self.terminal.open_streams()
        self.finish(self.survey(problem))
        self.serve()

    def survey(self, problem: Fields | None) -> Fields:
        # How far a load got must not decide which games are played.
        seed_everything(self.job["seed"])
        if problem is not None or self.submission.is_notebook:
            open_reserve(self.memory_ceiling)
        names = vars(self.module)
        if problem is not None:
            # A helper may have been stopped before the entry could take its names.
            helpers = [vars(it) for it in [*modules.values()] if type(it) is ModuleType]
            names = dict(ChainMap(names, *(it for it in helpers if it.get("__file__") in self.units)))
        exports: dict[str, Fields] = {}
        for name, spellings in self.job["wanted"].items():
            for spelling in (it for it in reversed(spellings) if it in names):
                value = self.found[name] = names[spelling]
                origin = locate_function(value, self.units)
                exports[name] = {"spelling": spelling, "callable": callable(value), **origin}
        has_thrown = problem is not None and problem["kind"] == "exception"
        suspect, suspected = self.packages.end_loading(self.job["wanted"], has_thrown)
        if suspect is not None:
            exports.update({name: {**it, "isClear": name not in suspected} for name, it in exports.items()})
        if problem is None and len(exports) < len(self.job["wanted"]):
            problem = self.packages.starred()
        offered = [clip(name, 80) for name in names if isinstance(name, str) and not name.startswith("__")]
        loaded: Fields = {"exports": exports, "offered": offered[:200], **self.terminal.take()[0]}
        return {**loaded, **{key: it for key, it in (("problem", problem), ("suspect", suspect)) if it}}

    def call(self, calls: Calls, totalMs: float) -> Fields:  # noqa: N803 - named by the host
        failure = self.attempt(partial(self.make_calls, calls, totalMs / 1000))
        if failure:
            self.channel.send_observation(self.with_output(failure))
        return {}

    def make_calls(self, calls: Calls, total: float) -> None:
        """Tell the host of each call as it ends. An error ends them all, and is left to `attempt`."""
        caller, watch, terminal = Caller(self.found), self.watch, self.terminal
        enforce = watch.on_tick
        for name, args, before in caller.prepare(calls):
            watch.restart()
            watch.on_tick, self.input_request = enforce, None
            seen = caller.observe(name, args, before)
            self.packages.raise_refusal()
            terminal.flush()
            watch.on_tick = None
            if terminal.size() > 0:
                seen = self.with_output(seen)
            self.channel.send_observation(seen)
            if "problem" in seen or watch.lately_spent > total:
                break

    def read(self, name: str) -> Fields:
        return self.attempt(lambda: {"returned": encode_data(self.found[name])})

    def sample(self, name: str, count: int, totalMs: float) -> Fields:  # noqa: N803
        tally = Tally()

        def play() -> None:
            for _ in range(count):
                if tally.is_full or self.watch.lately_spent > totalMs / 1000:
                    break
                self.watch.restart()
                tally.add(self.found[name]())

        self.terminal.mute(True)
        outcome = self.attempt(play)
        self.terminal.mute(False)
        if "problem" in outcome:
            return {"samples": [{"observation": outcome, "count": 1, "first": tally.made}]}
        return {"samples": tally.samples()}

    def traceLoad(self, watch: str | None) -> Fields:  # noqa: N802 - named by the host
        assert self.tracer is not None
        self.tracer.start(self.job["wanted"].get(watch or "", []), self.module)
        self.load()
        return self.tracer.stop()

    def traceCall(self, calls: Calls, watch: str | None) -> Fields:  # noqa: N802
        assert self.tracer is not None
        caller = Caller(self.found)
        name, args, before = next(caller.prepare(calls))
        self.tracer.start(self.job["wanted"].get(watch or "", []), self.module).follow(args)
        return self.tracer.stop(self.attempt(partial(caller.observe, name, args, before)))

    def take_output(self) -> Fields:
        self.terminal.flush()
        return self.terminal.take()[0]

    def abandon_call(self, problem: Fields) -> NoReturn:
        self.finish({"stopped": {"problem": problem, **self.terminal.take()[0]}})
        leave()

    def attempt(self, action: Callable[[], Fields | None], is_loading: bool = False) -> Fields:
        """Run student code under the limits. All the steps of a load share one limit."""
        if not is_loading:
            self.watch.restart()
        self.input_request = None
        self.watch.on_tick = self.enforce_on_load if is_loading else self.enforce_on_call
        try:
            outcome = self.packages.run(action) or {}
        except BaseException as error:
            open_reserve(self.memory_ceiling)
            is_fine = is_loading and is_end_of_self_test(error)
            problem = self.input_request or describe(error, self.units, self.packages.behind(error))
            outcome = {} if is_fine else {"problem": problem}
        self.terminal.flush()
        self.watch.on_tick = None
        if ("problem" in outcome or is_loading) and self.terminal.size() > self.job["outputBytes"]:
            return {"problem": self.input_request or {"kind": "output-limit", "detail": ""}}
        return outcome

    def with_output(self, seen: Fields) -> Fields:
        printed, size = self.terminal.take()
        if size > self.job["outputBytes"] and "problem" not in seen:
            return {"problem": {"kind": "output-limit", "detail": ""}, **printed}
        return {**seen, **printed}

    def enforce_on_load(self) -> None:
        self.enforce(self.abandon_load)

    def enforce_on_call(self) -> None:
        self.enforce(self.abandon_call)

    def enforce(self, abandon: Callable[[Fields], NoReturn]) -> None:
        size = self.terminal.size()
        if self.watch.used() > self.limit or self.watch.asleep > self.limit or size > self.job["outputBytes"]:
            self.watch.on_tick = None
            open_reserve(self.memory_ceiling)
            if self.tracer is not None and self.tracer.recorder is not None:
                self.terminal.open_streams()
                self.finish(self.tracer.stop(is_cut=True))
                leave()
            is_flood = size > 2 * KEPT["stdout"]
            abandon(
                self.input_request or {"kind": "output-limit" if is_flood else "timeout", "detail": "call"}
            )

    def note_input(self) -> None:
        self.input_request = self.input_request or {
            "kind": "input",
            "detail": "",
            **locate_caller(self.units),
        }
