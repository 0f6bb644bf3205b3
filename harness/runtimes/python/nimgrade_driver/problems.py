"""Describes what student code raised, and where."""

from __future__ import annotations

import ast
import errno
import os
import re
import sys
import traceback
from collections.abc import Iterable
from opcode import opname
from types import FrameType, FunctionType, TracebackType

from .channel import Fields
from .encode import clip
from .lacks import lack_behind
from .unit import Unit, syntax_problem

Units = dict[str, Unit]

# What `raise` itself says of a thing that it cannot raise.
REFUSED_RAISE = re.compile(r"must derive from BaseException|No active exception|__init__\(\) (missing|takes)")
ENDING_PATH = re.compile(r" \((/|\w:\\)[^()]*\)$")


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
    if isinstance(error, SystemExit):
        return {"kind": "exit", "detail": "sys.exit()", **place}
    if isinstance(error, RecursionError):
        return {"kind": "stack-overflow", "detail": "", **place}
    if _is_out_of_memory(error):
        return {"kind": "memory", "detail": ""}
    from .releases import difference_behind

    words = _words_of(error)
    difference = difference_behind(error, units, words)
    if difference is not None:
        return {"kind": "unsupported", "detail": difference, **place}
    types = [clip(it.__name__, 100) for it in type(error).__mro__[:20] if it is not object]
    accident = {"isAccident": True} if _is_accident(error, units) else {}
    return {"kind": "exception", "detail": words, "types": types, **accident, **place}


def _is_accident(error: BaseException, units: Units) -> bool:
    """Tell whether an error arose while a `raise` was making the one that was meant."""
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    own = [it for it in entries if it.tb_frame.f_code.co_filename in units]
    if own and own[-1] is entries[-1] and _operations_from(own[-1])[0] == "RAISE_VARARGS":
        return type(error) in (TypeError, RuntimeError) and bool(REFUSED_RAISE.search(str(error)))
    return any(_is_building(it, units[it.tb_frame.f_code.co_filename]) for it in own)


def _is_building(entry: TracebackType, unit: Unit) -> bool:
    """Tell whether a frame stands within a `raise`, before its end."""
    around = unit.around(entry.tb_lineno)
    raising = [it for it in around if isinstance(it, ast.Raise)]
    operations = _operations_from(entry) if raising else []
    if "RAISE_VARARGS" not in operations or operations[0] == "RAISE_VARARGS":
        return False
    # In `if n < 0: raise ...`, the test stands before a jump.
    shares_line = any(it.lineno == raising[0].lineno for it in around if it is not raising[0])
    return not (shares_line and any("JUMP" in it for it in operations[: operations.index("RAISE_VARARGS")]))


def _operations_from(entry: TracebackType) -> list[str]:
    return [opname[it] for it in entry.tb_frame.f_code.co_code[entry.tb_lasti :: 2]]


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
    words = ENDING_PATH.sub("", words)
    return clip(type(error).__name__, 100) + (f": {words}" if words else "")
