"""Answers the host's requests. Each action of a scenario is the method of its name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count
from typing import TYPE_CHECKING, Any, NoReturn, TypedDict, TypeVar

from .calls import Caller, Calls, Tally
from .chance import seed_everything
from .channel import Channel, Fields, leave
from .confine import confine
from .encode import encode_data
from .entry import Entry
from .loading import import_installed_packages, skip_drawing
from .patching import rewrite_imported
from .seal import Seal
from .statements import Scope
from .submission import Job, Submission
from .supervisor import Supervisor
from .watch import IS_EMBEDDED, skip_short_sleeps

if TYPE_CHECKING:
    from .tracing import Tracer
    from .variants import Trier, Variants

Outcome = TypeVar("Outcome")


class Request(TypedDict, total=False):
    """The host's Scenario and Budget."""

    do: str
    limitMs: float
    totalMs: float
    key: str
    hasSequel: bool
    # For `prepare`: the action of the first scenario.
    start: str
    args: list[str]
    calls: Calls
    name: str
    statements: list[str]
    input: list[str]
    files: dict[str, str]
    survivesErrors: bool
    counts: bool
    repeat: int
    record: dict[str, Any]
    variants: Variants


class Runner:
    entry: Entry

    def __init__(self, channel: Channel, job: Job, submission: Submission, seal: Seal) -> None:
        self.channel, self.job, self.submission = channel, job, submission
        self.supervisor = Supervisor(channel, submission.project, job["outputBytes"], self.abandon)
        self.seal, seal.on_breach = seal, channel.report_tampering
        self.tracer: Tracer | None = None
        self.trier: Trier | None = None
        self.request: Request = {}
        self.recording: Fields = {}
        self.has_gone_well = False

    def serve(self) -> NoReturn:
        while True:
            self.answer()

    def answer(self) -> None:
        request = self.request = self.channel.receive()
        supervisor, self.recording, self.has_gone_well = self.supervisor, {}, False
        supervisor.limit, supervisor.total = request["limitMs"] / 1000, request["totalMs"] / 1000
        supervisor.keyboard.offer(request.get("input"))
        if "files" in request:
            supervisor.folder.lay_out(request["files"])
        supervisor.watch.arm(supervisor.limit)
        action = "variants" if "variants" in request else request["do"]
        self.finish(getattr(self, f"do_{action}")(request) or {})

    def finish(self, result: Fields) -> None:
        watch, folder = self.supervisor.watch, self.supervisor.folder
        watch.disarm()
        spent = round(watch.spent() * 1000)
        if folder.is_watched:
            folder.restore()
        # Checking takes longer than a hundred calls do.
        if not (self.request.get("hasSequel") and self.has_gone_well):
            self.seal.check()
        self.channel.conclude({"done": {**result, **self.recording}, "spentMs": spent}, self.request["key"])

    def abandon(self, problem: Fields) -> NoReturn:
        """Go on from inside the code that is being stopped, so that it never gets another turn."""
        if self.tracer is not None and self.tracer.recorder is not None:
            self.finish({**self.tracer.stop(), "isCut": True})
        elif self.request["do"] == "import":
            self.finish(self.loaded(problem))
            self.serve()
        else:
            self.finish({"stopped": self.supervisor.with_effects({"problem": problem})})
        leave()

    def do_prepare(self, request: Request) -> Fields:
        """Do what comes before the first scenario, and is not on the student's time."""
        job, submission, supervisor = self.job, self.submission, self.supervisor
        supervisor.watch.on_tick = lambda: None
        self.seed()
        if request["start"] == "main":
            submission.take_as_program()
        if submission.is_notebook or any("IPython" in unit.text for unit in supervisor.units.values()):
            from .ipython import stand_in_for_ipython

            stand_in_for_ipython(submission.is_notebook)
        helpers = [unit.tree for unit in supervisor.units.values() if unit.place["file"] != job["entry"]]
        import_installed_packages([*(step.tree for step in submission.steps), *helpers])
        skip_drawing()
        if job["traced"]:
            from .tracing import Tracer

            self.tracer = Tracer(submission.steps, supervisor.units, supervisor.terminal.glimpse)
        elif job["erratic"]:
            from .erratic import rewrite

            for step in submission.steps:
                step.tree = rewrite(step.tree)
            rewrite_imported(supervisor.units, lambda tree, _: rewrite(tree))
        supervisor.memory_ceiling = confine(job["memoryMiB"], job["outputBytes"], job["isolated"])
        supervisor.keyboard.install()
        supervisor.folder.install(supervisor.keyboard.open)
        skip_short_sleeps()
        # Only now do student files come onto the module path.
        self.entry = Entry(job, submission, supervisor, request["start"])
        supervisor.packages.tolerate_missing()
        supervisor.terminal.flush()
        supervisor.terminal.take()
        return {"paths": submission.project.paths}

    def do_import(self, _: Request) -> Fields:
        return self.loaded(self.recorded(self.entry.load))

    def loaded(self, problem: Fields | None) -> Fields:
        # How far a load got must not decide what chance gives the calls.
        self.seed()
        return {"loaded": self.entry.survey(problem)}

    def seed(self) -> None:
        seed_everything(self.job["seed"])
        if self.job["erratic"]:
            from .erratic import install

            install(self.job["seed"])

    def do_main(self, request: Request) -> None:
        def end_at_once(seen: Fields) -> NoReturn:
            self.supervisor.watch.on_tick = None
            self.supervisor.terminal.flush()
            self.recording = self.tracer.stop() if self.tracer and self.tracer.recorder else {}
            self.channel.send_observation(self.supervisor.with_effects(seen))
            self.finish({})
            leave()

        self.observe(self.entry.run_program, [(request["args"], end_at_once)], 1)

    def do_read(self, request: Request) -> None:
        self.observe(lambda: {"returned": encode_data(self.entry.found[request["name"]])}, [()], 1)

    def do_evaluate(self, request: Request) -> None:
        statements = request["statements"]
        self.observe(Scope(self.entry.names()).observe, zip(statements), len(statements))

    def do_call(self, request: Request) -> Fields | None:
        if "repeat" in request:
            return {"samples": self.sample(request["calls"], request["repeat"])}
        caller = Caller(self.entry.found)
        observe = caller.observe
        if request.get("counts") and IS_EMBEDDED:
            self.supervisor.prover = None
            observe = caller.counting(self.supervisor.packages.steps_outside_imports)
        self.observe(observe, caller.prepare(request["calls"]), len(request["calls"][0]))
        return None

    def do_variants(self, request: Request) -> Fields:
        from .variants import Trier

        self.trier = self.trier or Trier(self.job, self.entry, self.supervisor)
        return {"variants": self.trier.try_each(request)}

    def sample(self, calls: Calls, times: int) -> list[Fields]:
        supervisor, watch, tally = self.supervisor, self.supervisor.watch, Tally()

        def repeat() -> None:
            call = Caller(self.entry.found).repeatable(calls)
            for _ in range(times):
                if tally.is_full or watch.lately_spent > supervisor.total:
                    break
                watch.restart()
                tally.add(call())

        supervisor.terminal.mute(True)
        problem = supervisor.attempt(repeat)
        supervisor.terminal.mute(False)
        if problem is None:
            return tally.samples()
        return [{"observation": {"problem": problem}, "count": 1, "first": tally.made}]

    def observe(self, observe: Callable[..., Fields], cases: Iterable[tuple[Any, ...]], total: int) -> None:
        """Observe each of `total` cases. Only the last is recorded."""
        numbers = count(1)

        def record_last(*case: Any) -> Fields:  # noqa: ANN401
            if next(numbers) < total:
                return observe(*case)
            return self.recorded(lambda: observe(*case), case[1] if self.request["do"] == "call" else [])

        each = record_last if "record" in self.request else observe
        survives_errors = self.request.get("survivesErrors", False)
        self.has_gone_well = self.supervisor.observe_each(each, cases, survives_errors)

    def recorded(self, run: Callable[[], Outcome], arguments: list[object] | None = None) -> Outcome:
        if self.tracer is None or "record" not in self.request:
            return run()
        watched = self.job["wanted"].get(self.request["record"].get("watch", ""), [])
        recorder = self.tracer.start(watched, self.entry.module)
        recorder.follow(arguments or [])
        recorder.skips = self.request["record"].get("skips", 0)
        try:
            return run()
        finally:
            self.recording = self.tracer.stop()
