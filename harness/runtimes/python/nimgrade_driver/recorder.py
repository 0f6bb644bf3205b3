"""Makes the host's Recording of one load or call, from what the probes tell it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from sys import _getframe
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any

from .channel import Fields
from .encode import WHOLE, Limits, encode, fingerprint
from .probes import Site

# The host's MAX_STEPS and MAX_TOTAL_STEPS.
MAX_IDLE_STEPS = 2000
MAX_TOTAL_STEPS = 10_000
# Of output and watched values together.
MAX_CHARACTERS = 2_000_000
BRIEF = Limits(parts=120, depth=4, text=200)
UNCHANGING = (type(None), bool, int, float, str, range)
CODE = (FunctionType, BuiltinFunctionType, ModuleType, type)
UNBOUND = object()


class Cut(BaseException):
    """Stops the code. Every later probe raises it again, so catching it is of no use."""


class Scope:
    """A file or function that is running, and the step that it is in."""

    def __init__(self, frame: FrameType, depth: int) -> None:
        self.frame, self.depth = frame, depth
        self.step: Fields | None = None
        self.names: Mapping[str, bool] = {}
        self.before: dict[str, object] = {}

    def variables(self) -> Iterator[tuple[str, object]]:
        """Yield the data that the step mentions."""
        own, shared = self.frame.f_locals, self.frame.f_globals
        for name in self.names:
            value = own.get(name, shared.get(name, UNBOUND))
            if value is not UNBOUND and not isinstance(value, CODE):
                yield name, value


def _probe(method: Callable[..., None]) -> Callable[..., None]:
    """Hand a method the caller's scope, with all that has happened since the last probe noted."""

    @wraps(method)
    def probe(self: Recorder, *args: object) -> Any:  # noqa: ANN401 - `give` passes its argument on
        if self.is_cut:
            raise Cut
        if self.skipped < self.skips:
            self.skipped += 1
        # Looking at a value can run the student's own code, which is no step.
        elif not self.is_busy:
            self.is_busy = True
            try:
                method(self, self.scope_of(_getframe(1)), *args)
            finally:
                self.is_busy = False
        return args[0] if method.__name__ == "give" else None

    return probe


class Recorder:
    def __init__(
        self, sites: list[Site], take_output: Callable[[], str], find_watched: Callable[[], object]
    ) -> None:
        self.is_cut = self.is_busy = False
        self.skips = self.skipped = 0
        self._sites, self._take_output, self._find_watched = sites, take_output, find_watched
        self._steps: list[Fields] = []
        self._scopes: dict[FrameType | None, Scope] = {}
        self._top: Scope | None = None
        self._idle_steps = self._characters = 0
        self._arguments: list[object] = []
        self._fingerprint = fingerprint([])
        self._watched = find_watched()
        self._sketch = _sketch(self._watched)
        self._encoded = _encode(self._watched, WHOLE)

    def follow(self, arguments: list[object]) -> None:
        self._arguments, self._fingerprint = arguments, fingerprint(arguments)

    def finish(self) -> Fields:
        self.is_busy = True
        self._note_effects()
        while self._scopes:
            self._pop()
        return {"steps": self._steps, "isCut": self.is_cut, "skipped": self.skipped}

    @_probe
    def enter(self, scope: Scope, site: int) -> None:
        self._open(scope, site)["entered"] = True
        self._close(scope)

    @_probe
    def begin(self, scope: Scope, site: int) -> None:
        self._open(scope, site)

    @_probe
    def branch(self, scope: Scope, kind: str, outcome: bool) -> None:
        if scope.step is not None:
            scope.step["test"] = {"of": kind, "outcome": outcome}
            if kind == "loop" and not outcome:
                scope.names = dict.fromkeys(scope.names, False)
        self._close(scope)

    @_probe
    def give(self, scope: Scope, result: object) -> None:
        if scope.step is not None:
            scope.step["returned"] = _encode(result, WHOLE if scope.depth == 1 else BRIEF)
        self._pop()

    @_probe
    def leave(self, _: Scope) -> None:
        self._pop()

    def scope_of(self, frame: FrameType) -> Scope:
        self._note_effects()
        known: FrameType | None = frame
        while known is not None and known not in self._scopes:
            known = known.f_back
        # An error or a `yield` leaves a function without passing a probe.
        while self._top is not self._scopes.get(known):
            self._pop()
        if self._top is None or known is not frame:
            depth = (self._top.depth if self._top else 0) + (frame.f_code.co_name != "<module>")
            self._top = self._scopes[frame] = Scope(frame, depth)
        return self._top

    def _pop(self) -> None:
        _, scope = self._scopes.popitem()
        self._top = next(reversed(self._scopes.values()), None)
        self._close(scope)

    def _open(self, scope: Scope, index: int) -> Fields:
        self._close(scope)
        site = self._sites[index]
        scope.names = site.names()
        scope.before = {name: _sketch(value) for name, value in scope.variables()}
        scope.step = {"location": site.location, "depth": scope.depth}
        return scope.step

    def _close(self, scope: Scope) -> None:
        step, scope.step = scope.step, None
        if step is None or self.is_cut:
            return
        changes = [
            [name, _encode(value, BRIEF)]
            for name, value in scope.variables()
            if scope.names[name] or _sketch(value) != scope.before.get(name)
        ]
        if changes:
            step["set"] = changes
        if "watched" in step:
            step["watched"] = self._encoded
        self._steps.append(step)
        self._idle_steps = 0 if "watched" in step else self._idle_steps + 1
        self.is_cut = (
            self._idle_steps >= MAX_IDLE_STEPS
            or len(self._steps) >= MAX_TOTAL_STEPS
            or self._characters > MAX_CHARACTERS
        )

    def _note_effects(self) -> None:
        """Put what has changed since the last probe down to the innermost step."""
        step = self._top.step if self._top else None
        if step is None:
            return
        if printed := self._take_output():
            step["printed"] = f"{step.get('printed', '')}{printed}"
            self._characters += len(printed)
        if self._arguments and (now := fingerprint(self._arguments)) != self._fingerprint:
            step["changedArgument"], self._fingerprint = True, now
        watched = self._find_watched()
        sketch = _sketch(watched)
        if watched is not UNBOUND and (watched is not self._watched or sketch != self._sketch):
            encoded = _encode(watched, WHOLE)
            if watched is not self._watched or encoded != self._encoded:
                step["watched"] = encoded
                self._characters += len(repr(encoded))
            self._watched, self._sketch, self._encoded = watched, sketch, encoded


def _sketch(value: object) -> object:
    """Return something cheap that changes when a value is changed in place."""
    if value is UNBOUND or isinstance(value, UNCHANGING):
        return None
    try:
        # A networkx graph keeps its edges in plain dicts.
        data = getattr(value, "__dict__", {}).get("_adj", value)
        if type(data) in (list, dict, set, tuple, defaultdict):
            if len(data) > WHOLE.parts // 10:
                return len(data)
            text = repr(data)
            if " object at " not in text:
                return text
    except Exception:
        return None
    return _encode(value, WHOLE)


def _encode(value: object, limits: Limits) -> object:
    try:
        return encode(value, limits)
    except Exception:
        # The student's own `__repr__` or `__iter__` may fail, and the code must run on as it would have.
        return {"is": "cut"}
