"""Keeps student code from the driver, with which it shares an interpreter.

Each of Python's ways to look inside other code works as usual, but shows nothing of the driver. Honest code,
which uses them to log, to profile or to find its own objects, notices no difference. Code that goes round one
of these guards, or that leaves the driver changed by any means, has tampered with it and gets no grade.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from sys import _getframe
from types import FrameType, FunctionType, ModuleType
from typing import Any, NoReturn

from .channel import leave
from .patching import like_builtin

OWN_BUILTINS = globals()["__builtins__"]
# The attributes that lead from a frame or a function to its variables, and what they are for the driver's.
HIDDEN: dict[type, dict[str, Callable[[], object]]] = {
    FrameType: {"f_globals": dict, "f_locals": dict, "f_builtins": dict, "f_trace": type(None)},
    FunctionType: {"__globals__": dict, "__builtins__": dict, "__closure__": type(None)},
}
# Python's audit events for what only the guards may call.
GUARDED = ("gc.get_objects", "gc.get_referrers", "gc.get_referents", "sys.addaudithook", "sys.settrace")
# cProfile calls these from C, and hands nothing on.
PROFILING = ("sys.setprofile", "sys.monitoring.register_callback")
# The driver's functions that run code, by name.
RUNNING_CODE = ("load", "run", "observe")
HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8

_builtins_of = vars(FrameType)["f_builtins"].__get__
_globals_of = vars(FunctionType)["__globals__"].__get__
_members_of = vars(type)["__dict__"].__get__
_flags_of = vars(type)["__flags__"].__get__


class Seal:
    def __init__(self, modules: Iterable[ModuleType]) -> None:
        """Put the guards in place, and note how the driver's `modules` and their classes stand."""
        self.on_breach: Callable[[], NoReturn] = leave
        spaces: list[Mapping[str, object]] = [OWN_BUILTINS, *map(vars, modules)]
        classes = {it for space in spaces for it in space.values() if issubclass(type(it), type)}
        self._spaces = [*spaces, *map(vars, filter(_is_own, classes))]
        self._originals = [dict(space) for space in self._spaces]
        self._views = [space.values() for space in self._spaces]
        self._values = [*map(list, self._views)]
        _guard_attributes(lambda: self.on_breach())
        _guard_collector()
        self._audit()
        _guard_callbacks()

    def check(self) -> None:
        values = [*map(list, self._views)]
        if values == self._values:
            return
        for space, original in zip(self._spaces, self._originals):
            for name in {*space, *original}:
                # Python itself adds such names as `__warningregistry__`, which hold plain data.
                is_note = name not in original and name.startswith("__") and type(space[name]) in (dict, list)
                if not is_note and space.get(name) is not original.get(name):
                    self.on_breach()
        self._values = values

    def _audit(self) -> None:
        def breach_if(is_foul: Callable[[FrameType], bool]) -> property:
            # There is no caller when the host starts a script.
            return property(lambda _: (caller := _getframe().f_back) and is_foul(caller) and self.on_breach())

        events = {
            **dict.fromkeys(GUARDED, breach_if(lambda it: not _is_own(it))),
            **dict.fromkeys(PROFILING, breach_if(lambda it: not (_is_own(it) or "_lsprof" in sys.modules))),
            # A bare `exec` takes its caller's globals, and student code can get the driver to call it.
            "exec": breach_if(lambda it: _is_own(it) and it.f_code.co_name not in RUNNING_CODE),
        }
        # Each event is looked up as an attribute, so that no Python runs for the many others, such as `id`.
        sys.addaudithook(partial(getattr, type("Events", (), {**events, "__module__": __name__})()))


def _is_own(thing: object) -> bool:
    """Tell whether a frame, a function or a class is the driver's."""
    if type(thing) is FrameType:
        return _builtins_of(thing) is OWN_BUILTINS
    if type(thing) is FunctionType:
        return dict.get(_globals_of(thing), "__builtins__") is OWN_BUILTINS
    module = _members_of(thing).get("__module__")
    return type(module) is str and module.startswith(f"{__package__}.")


def _guard_attributes(breach: Callable[[], NoReturn]) -> None:
    def members(kind: type) -> dict[str, Any]:
        """A built-in class cannot be assigned to, but the collector gives the dict behind it."""
        found: dict[str, Any] = gc.get_referents(vars(kind))[0]
        return found

    def guarded(real: Any, hidden: Callable[[], object]) -> property:  # noqa: ANN401 - a descriptor
        return property(
            lambda it: hidden() if _is_own(it) else real.__get__(it),
            lambda it, value: None if _is_own(it) else real.__set__(it, value),
            lambda it: None if _is_own(it) else real.__delete__(it),
        )

    for kind, attributes in HIDDEN.items():
        for name in attributes.keys() & vars(kind).keys():
            members(kind)[name] = guarded(vars(kind)[name], attributes[name])
    code, subclasses = vars(FunctionType)["__code__"], type.__subclasses__
    members(FunctionType)["__code__"] = property(
        lambda it: code.__get__(it), lambda it, value: breach() if _is_own(it) else code.__set__(it, value)
    )
    members(type)["__subclasses__"] = lambda base: [it for it in subclasses(base) if not _is_own(it)]
    (vars(sys).get("_clear_internal_caches") or vars(sys)["_clear_type_cache"])()


def _guard_collector() -> None:
    def is_instance(thing: object) -> bool:
        """Tell whether an object is of a class that was written in Python, and not by us."""
        return _flags_of(type(thing)) & (HEAP_TYPE | IMMUTABLE_TYPE) == HEAP_TYPE and not _is_own(type(thing))

    def is_data(thing: object) -> bool:
        is_plain = any(type(thing) is it for it in (list, tuple, dict, set, frozenset))
        return is_plain or (is_instance(thing) and not issubclass(type(thing), type))

    def only_instances(real: Callable[..., list[object]]) -> object:
        return like_builtin(real, lambda *args, **named: [*filter(is_instance, real(*args, **named))])

    referents = gc.get_referents
    vars(gc).update(
        get_objects=only_instances(gc.get_objects),
        get_referrers=only_instances(gc.get_referrers),
        get_referents=like_builtin(referents, lambda *things: referents(*filter(is_data, things))),
    )


def _guard_callbacks() -> None:
    """A tracer, a profiler or an audit hook is told nothing of what the driver does."""

    def blinkered(callback: Callable[..., object]) -> Callable[..., object]:
        # Asking for a frame is itself an audit event.
        return lambda *args: None if args[0] == "sys._getframe" or _is_own(_getframe(1)) else callback(*args)

    def guarded(real: Callable[..., object]) -> object:
        return like_builtin(real, lambda *args: real(*(blinkered(it) if callable(it) else it for it in args)))

    for holder in {sys, vars(sys).get("monitoring", sys)}:
        for name in vars(holder).keys() & {"settrace", "setprofile", "addaudithook", "register_callback"}:
            vars(holder)[name] = guarded(vars(holder)[name])
