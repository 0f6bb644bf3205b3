"""Describes what student code raised, and where."""

from __future__ import annotations

import errno
import os
import re
import sys
import traceback
from collections.abc import Iterable
from types import FrameType, FunctionType

from .channel import Fields
from .encode import clip
from .lacks import lack_behind
from .newer import version_behind
from .unit import Unit, syntax_problem

Units = dict[str, Unit]


def locate(frames: Iterable[tuple[FrameType, int]], units: Units) -> Fields:
    """Return a `location` field for the first of the frames that is in student code."""
    for frame, line in frames:
        unit = units.get(frame.f_code.co_filename)
        if unit is not None:
            return {"location": {**unit.place, "line": line or 1}}
    return {}


def locate_caller(units: Units) -> Fields:
    return locate(traceback.walk_stack(sys._getframe()), units)


def locate_function(value: object, units: Units) -> Fields:
    """Return a `location` field for a plain function that student code defines."""
    if type(value) is not FunctionType or hasattr(value, "__wrapped__"):
        return {}
    unit = units.get(value.__code__.co_filename)
    return {} if unit is None else {"location": {**unit.place, "line": value.__code__.co_firstlineno}}


def describe(error: BaseException, units: Units, package: str | None) -> Fields:
    """`package` is the absent one that the error comes from, if any."""
    place = locate(reversed(list(traceback.walk_tb(error.__traceback__))), units)
    if package is not None:
        return {"kind": "missing-package", "detail": clip(package, 100), **place}
    if isinstance(error, SyntaxError) and error.filename in units:
        unit = units[error.filename]
        return unit.problem or syntax_problem(error, unit.place)
    lack = lack_behind(error)
    if lack is not None:
        return {"kind": "unsupported", "detail": lack, **place}
    version = version_behind(error)
    if version is not None:
        return {"kind": "unsupported", "detail": f"a feature of Python {version}", **place}
    if isinstance(error, SystemExit):
        return {"kind": "exit", "detail": "sys.exit()", **place}
    if isinstance(error, RecursionError):
        return {"kind": "stack-overflow", "detail": "", **place}
    if _is_out_of_memory(error):
        return {"kind": "memory", "detail": ""}
    types = [clip(it.__name__, 100) for it in type(error).__mro__[:20] if it is not object]
    return {"kind": "exception", "detail": _words_of(error), "types": types, **place}


def _is_out_of_memory(error: BaseException) -> bool:
    # A size that is merely too large for a 64-bit Python cannot even be asked for in WebAssembly.
    if type(error) is OverflowError:
        return re.search("index-sized integer|repeated .* too long", str(error)) is not None
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


def is_end_of_self_test(error: BaseException) -> bool:
    """Tell whether this is `unittest.main()` exiting, which it does however its tests went."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error, SystemExit) and files[-1].endswith(os.path.join("unittest", "main.py"))


def _words_of(error: BaseException) -> str:
    try:
        words = clip(str(error), 1000)
    except BaseException:
        words = ""
    # The interpreter's own folders differ from one machine to the next.
    words = re.sub(r" \((/|\w:\\)[^()]*\)$", "", words)
    return clip(type(error).__name__, 100) + (f": {words}" if words else "")
