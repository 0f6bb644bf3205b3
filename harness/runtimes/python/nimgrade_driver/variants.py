"""Runs one scenario on many versions of the entry file. Only the embedded Python is asked to."""

from __future__ import annotations

import os
import sys
from _signal import signal as set_handler  # type: ignore[import-not-found]
from collections.abc import Iterator
from contextlib import suppress
from marshal import dumps, loads
from signal import SIGALRM
from time import process_time
from types import CodeType
from typing import TYPE_CHECKING, TypedDict

from .calls import Caller
from .chance import seed_everything
from .channel import Fields
from .entry import Entry, status_of
from .statements import Scope
from .submission import Job
from .supervisor import Overdue, Supervisor

if TYPE_CHECKING:
    from .runner import Request

NEVER = float("inf")
THROWN: Fields = {"problem": {"kind": "exception", "detail": ""}}


class Variants(TypedDict):
    statements: list[str]
    changes: list[tuple[int, int, str]]


class Trier:
    def __init__(self, job: Job, entry: Entry, supervisor: Supervisor) -> None:
        self._job, self._entry, self._supervisor = job, entry, supervisor
        self._blank = dict(vars(entry.module))
        self._compiled: dict[str, CodeType] = {}
        self._deadline = NEVER

    def try_each(self, request: Request) -> list[list[Fields]]:
        statements = request["variants"]["statements"]
        set_handler(SIGALRM, lambda *_: self._tick())
        # The first import of a module takes far more than a variant may.
        for text in (it for it in statements if it.startswith(("import ", "from "))):
            with suppress(Exception):
                self.run([self._compile(text)])
        is_random = any("random" in it for it in statements)
        end = process_time() + self._supervisor.total
        results = []
        for at, count, text in request["variants"]["changes"]:
            if process_time() > end:
                break
            if is_random:
                seed_everything(self._job["seed"])
            results.append(self._try([*statements[:at], text, *statements[at + count :]], request))
        return results

    def run(self, codes: list[CodeType]) -> None:
        names = vars(self._entry.module)
        names.clear()
        names.update(self._blank)
        for code in codes:
            exec(code, names)
        wanted = self._job["wanted"].items()
        self._entry.found = {name: names[it] for name, spellings in wanted for it in spellings if it in names}

    def _compile(self, text: str) -> CodeType:
        if text not in self._compiled:
            self._compiled[text] = compile(text, str(self._blank["__file__"]), "exec", dont_inherit=True)
        return self._compiled[text]

    def _tick(self) -> None:
        # Code that catches this gets it again at each tick, and so at last where it cannot.
        if process_time() > self._deadline:
            raise Overdue

    def _try(self, texts: list[str], request: Request) -> list[Fields]:
        supervisor = self._supervisor
        supervisor.keyboard.offer(request.get("input"))
        if "files" in request:
            supervisor.folder.restore()
            supervisor.folder.lay_out(request["files"])
        try:
            codes = [self._compile(it) for it in texts]
            try:
                self._deadline = process_time() + supervisor.limit
                return [self._with_effects(seen) for seen in self._observe(codes, request)]
            finally:
                self._deadline = NEVER
        except BaseException as error:
            self._deadline = NEVER
            if isinstance(error, Overdue):
                supervisor.terminal.open_streams()
            self._with_effects({})
            return []

    def _observe(self, codes: list[CodeType], request: Request) -> Iterator[Fields]:
        if request["do"] == "main":
            sys.argv = [os.path.basename(self._job["entry"]), *request["args"]]
            try:
                self.run(codes)
                yield {"exitCode": 0}
            except SystemExit as leaving:
                yield {"exitCode": status_of(leaving.code)}
            except Exception:
                yield THROWN
            return
        self.run(codes)
        self._with_effects({})
        if request["do"] == "call":
            caller = Caller(self._entry.found)
            observe, cases = caller.observe, [*caller.prepare(loads(dumps(request["calls"], 2)))]
        else:
            observe, cases = Scope(self._entry.names()).observe, [*zip(request["statements"])]  # type: ignore[assignment, list-item]
        for case in cases:
            try:
                yield observe(*case)
            except Exception:
                yield THROWN
                if not request.get("survivesErrors"):
                    return

    def _with_effects(self, seen: Fields) -> Fields:
        supervisor = self._supervisor
        supervisor.terminal.flush()
        is_staged = supervisor.keyboard.is_attended or supervisor.folder.is_watched
        return supervisor.with_effects(seen) if is_staged or supervisor.terminal.size() > 0 else seen
