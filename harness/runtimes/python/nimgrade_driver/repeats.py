"""Proves that a `while` loop never ends: one run of it begins turn after turn in the very same state.

Only the embedded Python does this. It has no threads, and it has `sys.monitoring`.
"""

from __future__ import annotations

import ast
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from opcode import opmap
from sys import _getframe
from time import process_time
from types import CodeType, FrameType
from typing import Any, NoReturn

from .channel import Fields
from .problems import Units
from .state import MAPPINGS, SCALARS, SEQUENCES, State, Unknowable, look_up

# Its functions as they were before the seal.
MONITORING: dict[str, Any] = dict(getattr(vars(sys).get("monitoring"), "__dict__", {}))
TOOL = 4
START, RESUME, LINE, JUMP = 1, 1 << 1, 1 << 5, 1 << 7
# The seconds that one look may take.
LOOK = 0.0005
LEAVING = (ast.Yield, ast.YieldFrom, ast.Await, ast.AsyncFor, ast.AsyncWith)
OPAQUE = (*LEAVING, ast.Import, ast.ImportFrom, ast.ClassDef)
CATCHING = ("Try", "TryStar", "With", "AsyncWith")
IS_FUNCTION = 1


class Loop:
    """One run of one loop."""

    def __init__(self, frame: FrameType, node: ast.While, units: Units, may_be_caught: bool) -> None:
        # To hold the frame would keep its variables alive, and its files open.
        self.home, self.node, self._units = (id(frame), frame.f_code), node, units
        self.head = range(node.lineno, (node.test.end_lineno or 0) + 1)
        self.lines = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
        nodes = [it for part in (node.test, *node.body) for it in ast.walk(part)]
        is_plain = frame.f_code.co_flags & IS_FUNCTION or frame.f_locals is frame.f_globals
        if not is_plain or any(isinstance(it, OPAQUE) for it in nodes):
            raise Unknowable
        self._attributes = [it.attr for it in nodes if isinstance(it, ast.Attribute)]
        self._attributes += [name for it in nodes for name in getattr(it, "kwd_attrs", ())]
        self._attributes += ["remove" for it in nodes if _takes_away(it)]
        mentions = [it for it in nodes if isinstance(it, ast.Name)]
        # Private names are spelt otherwise within a class.
        self._attributes += [it.id for it in mentions if it.id.startswith("__")]
        # A loop that fills the memory does end, if the error is caught.
        is_guarded = may_be_caught or any(type(it).__name__ in CATCHING for it in nodes)
        growing = set() if is_guarded else {name for it in nodes for name in _added_to(it)}
        self._names = sorted({it.id for it in mentions if it not in growing})
        self._growing = sorted({it.id for it in growing}.difference(self._names))
        self._turns = 0
        self._kept: State | None = None
        # From the first repeat on: the states of the variables in the condition.
        self._conditions: list[list[object]] | None = None

    def has_repeated(self) -> bool:
        return self._conditions is not None

    def begins_turn(self, frame: FrameType) -> bool:
        """Tell whether that completes the proof."""
        kinds = [type(it) for it in _values(frame, self._growing)]
        if not {*kinds} <= {int, float, str, list, tuple}:
            self._names, self._growing, kinds = self._names + self._growing, [], []
        state = State([frame.f_code, *kinds, *_values(frame, self._names)], self._attributes, self._units)
        is_repeat = self._kept is not None and state.record == self._kept.record
        if self._conditions is not None:
            self._conditions.append(State(_values(frame, self._asked(frame)), (), self._units).record)
            return is_repeat
        self._turns += 1
        if is_repeat:
            # A finaliser that is still to come may change the state, so it must repeat once more.
            gc.collect()
            self._conditions = []
        # Brent's way to find a cycle.
        elif self._kept is None or self._turns.bit_count() == 1:  # type: ignore[attr-defined, unused-ignore]
            self._kept = state
        return False

    def problem(self, frame: FrameType) -> Fields:
        names, conditions = self._asked(frame), self._conditions or []
        plain = [name for name, it in zip(names, _values(frame, names)) if type(it) in (*SCALARS, float)]
        is_still = all(it == conditions[0] for it in conditions)
        location = {**self._units[frame.f_code.co_filename].place, "line": self.node.lineno}
        repeats = {"unchanged": (plain or names) if is_still else []}
        return {"kind": "timeout", "detail": "call", "repeats": repeats, "location": location}

    def _asked(self, frame: FrameType) -> list[str]:
        """Return the variables in the condition, from left to right."""
        mentions = [it for it in ast.walk(self.node.test) if isinstance(it, ast.Name)]
        names = [*{it.id: 0 for it in sorted(mentions, key=lambda it: (it.lineno, it.col_offset))}]
        data = (*SCALARS, *SEQUENCES, *MAPPINGS, float)
        kinds = zip(names, map(type, _values(frame, names)))
        return [name for name, kind in kinds if kind in data or kind.__module__ != "builtins"]


class Prover:
    def __init__(self, units: Units, stop: Callable[[Fields], NoReturn]) -> None:
        self._units, self._stop = units, stop
        self._loops: list[Loop] = []
        self._deadline = 0.0
        self._codes: list[CodeType] = []

    def look(self) -> None:
        """Watch, for a short while, the loops that are running."""
        if self._codes and process_time() < self._deadline:
            return
        self.end()
        if sys.gettrace() or sys.getprofile() or gc.callbacks or any(map(MONITORING["get_tool"], range(6))):
            return
        frames, frame = [], _getframe().f_back
        while frame is not None:
            frames.append(frame)
            frame = frame.f_back
        self._deadline, may_be_caught = process_time() + LOOK, False
        frames = [it for it in frames if it.f_code.co_filename in self._units]
        places = {(it.f_code.co_filename, it.f_lineno) for it in frames}
        around = {(file, line): self._units[file].around(line or 0) for file, line in places}
        for frame in reversed(frames):
            statements = around[frame.f_code.co_filename, frame.f_lineno]
            may_be_caught = may_be_caught or any(type(it).__name__ in CATCHING for it in statements)
            for node in statements:
                if isinstance(node, ast.While) and process_time() < self._deadline:
                    with suppress(Unknowable):
                        self._loops.append(Loop(frame, node, self._units, may_be_caught))
        self._codes = [it.home[1] for it in self._loops]
        if self._codes:
            MONITORING["use_tool_id"](TOOL, "loops")
            callbacks = self._on_entry, self._on_entry, self._on_line, self._on_jump
            for event, callback in zip((START, RESUME, LINE, JUMP), callbacks):
                MONITORING["register_callback"](TOOL, event, callback)
        for code in self._codes:
            MONITORING["set_local_events"](TOOL, code, START | RESUME | LINE | JUMP)

    def end(self) -> None:
        for code in self._codes:
            MONITORING["set_local_events"](TOOL, code, 0)
        if self._codes:
            MONITORING["free_tool_id"](TOOL)
        self._loops, self._codes = [], []

    def _keep(self, loops: list[Loop]) -> None:
        self._loops = loops
        if not loops or process_time() > self._deadline:
            self.end()

    def _on_entry(self, code: CodeType, _: int) -> None:
        """A new frame may have the address of one that has gone."""
        home = id(_getframe(1)), code
        self._keep([it for it in self._loops if it.home != home])

    def _on_line(self, code: CodeType, line: int) -> None:
        """A loop that has been left is watched no more, since its next run may be another matter."""
        home = id(_getframe(1)), code
        self._keep([it for it in self._loops if it.home != home or line in it.lines])

    def _on_jump(self, code: CodeType, origin: int, target: int) -> None:
        frame = _getframe(1)
        if target > origin or _is_for(code.co_code, target):
            return self._keep(self._loops)
        line = next(it for _, end, it in code.co_lines() if end > target) or 0  # type: ignore[attr-defined, unused-ignore]
        for loop in self._loops:
            if loop.home == (id(frame), code) and line in loop.head:
                self._take_turn(loop, frame)
        return self._keep(self._loops)

    def _take_turn(self, loop: Loop, frame: FrameType) -> None:
        began, had_repeated = process_time(), loop.has_repeated()
        try:
            problem = loop.problem(frame) if loop.begins_turn(frame) else None
        except (Unknowable, RecursionError, MemoryError):
            return self._keep([it for it in self._loops if it is not loop])
        if loop.has_repeated() and not had_repeated:
            # Collecting the garbage may have taken the whole look.
            self._deadline += process_time() - began
        if problem is not None:
            self.end()
            # The session may go on from in here, where Python would otherwise monitor nothing.
            sys.call_tracing(self._stop, (problem,))
        return None


def _values(frame: FrameType, names: list[str]) -> list[object]:
    return look_up(names, frame.f_locals, frame.f_globals, frame.f_builtins)


def _is_for(instructions: bytes, at: int) -> bool:
    while instructions[at] == opmap["EXTENDED_ARG"]:
        at += 2
    return instructions[at] == opmap["FOR_ITER"]


def _takes_away(node: ast.AST) -> bool:
    return isinstance(node, ast.AugAssign) and isinstance(node.op, (ast.BitAnd, ast.Sub, ast.BitXor))


def _added_to(node: ast.AST) -> list[ast.Name]:
    """Return where a statement names a variable only to add to it. Its value then decides nothing."""
    if isinstance(node, ast.AugAssign) and isinstance(node.op, (ast.Add, ast.Sub)):
        return [node.target] if isinstance(node.target, ast.Name) else []
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        is_adding = isinstance(method, ast.Attribute) and method.attr in ("append", "extend", "insert")
        return [it for it in [getattr(method, "value", None)] if is_adding and isinstance(it, ast.Name)]
    if isinstance(node, ast.Assign) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
        target = node.targets[0]
        same = [it for it in _terms_of(node.value) if isinstance(it, ast.Name) and it.id == target.id]
        return [target, *same] if len(same) == 1 else []
    return []


def _terms_of(node: ast.expr) -> list[ast.expr]:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))
    return [*_terms_of(node.left), *_terms_of(node.right)] if is_sum else [node]  # type: ignore[attr-defined]
