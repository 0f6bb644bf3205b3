"""Calls a student's functions, and says what each call returned and did to its arguments."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import repeat
from marshal import dumps, loads
from types import FunctionType
from typing import Any

from .channel import RETURNED_FALSE, RETURNED_TRUE, Fields
from .decode import decode
from .encode import encode, fingerprint, identity

MAX_DISTINCT_SAMPLES = 500
MUTABLE = (list, dict, set)
# In this version of marshal's format, equal values give equal bytes, whatever else refers to them.
PLAIN_FORMAT = 2
DICT_MARK = ord("{")

# The calls of one run, in columns: their names, their arguments, and pairs of a call and the earlier one
# whose result takes the place of its first argument.
Calls = tuple[list[str], list[list[object]], list[tuple[int, int]]]
# A name, its arguments, and a record of them by which a change can be told.
Call = tuple[str, list[object], "bytes | str"]

# An export may be a built-in such as `eval`, which looks into its caller. This one holds nothing.
_call_apart = FunctionType((lambda it, *args: it(*args)).__code__, {"__builtins__": builtins})


class Caller:
    """Makes the calls of one run, which may refer to the results of earlier ones."""

    def __init__(self, exports: Mapping[str, Any]) -> None:
        self._exports: dict[str, Any] = {
            name: it if type(it) is FunctionType else partial(_call_apart, it) for name, it in exports.items()
        }
        self._results: list[object] = []
        # By identity: the call that first returned this list, dict or set.
        self._origins: dict[int, int] = {}

    def prepare(self, calls: Calls) -> Iterator[Call]:
        """Each call must be observed before the next is taken."""
        names, arguments, reuses = calls
        copies = list(map(dumps, arguments, repeat(PLAIN_FORMAT)))
        # Most runs pass only numbers, texts and lists, which JSON has made already.
        if not reuses and DICT_MARK not in b"".join(copies):
            return zip(names, arguments, copies)
        reused = map(dict(reuses).get, range(len(names)))
        return map(self._prepare_one, names, arguments, copies, reused)

    def _prepare_one(self, name: str, args: list[object], copy: bytes, reuse: int | None) -> Call:
        if DICT_MARK in copy:
            args = [decode(arg) for arg in args]
        elif reuse is None:
            return name, args, copy
        if reuse is not None:
            args[0] = self._results[reuse]
        return name, args, _copy_of(args) or fingerprint(args)

    def counting(self, clock: Callable[[], int]) -> Callable[..., Fields]:
        """Return an `observe` that also says how many steps the function itself took."""
        taken: list[int] = []

        def count(function: Callable[..., object], *args: object) -> object:
            start = clock()
            result = function(*args)
            taken.append(clock() - start)
            return result

        self._exports = {name: partial(count, it) for name, it in self._exports.items()}
        return lambda *call: {**self.observe(*call), "steps": taken.pop()}

    def repeatable(self, calls: Calls) -> Callable[[], object]:
        """Return the first call, to be made any number of times, each with arguments of its own."""
        function: Callable[..., object] = self._exports[calls[0][0]]
        args = calls[1][0]
        return (lambda: function(*map(decode, args))) if args else function

    def observe(self, name: str, args: list[object], before: bytes | str) -> Fields:
        # A call that raises keeps its place among the results.
        self._results.append(None)
        result = self._results[-1] = self._exports[name](*args)
        after = _copy_of(args)
        is_untouched = after == before
        if is_untouched and type(result) is bool:
            return RETURNED_TRUE if result else RETURNED_FALSE
        seen: Fields = {"returned": encode(result)}
        if not is_untouched and _has_changed(args, before, after):
            seen["changed"] = encode(args)
        if isinstance(result, MUTABLE):
            origin = self._origins.setdefault(identity(result), len(self._results) - 1)
            if origin < len(self._results) - 1:
                seen["sameAs"] = origin
            elif identity(result) in map(identity, args):
                seen["sameAs"] = "argument"
        return seen


def _copy_of(args: list[object]) -> bytes | None:
    """Only plain data can be copied."""
    try:
        return dumps(args, PLAIN_FORMAT)
    except ValueError:
        return None


def _has_changed(args: list[object], before: bytes | str, after: bytes | None) -> bool:
    """Copies also differ by the order within a dict or a set, which is no change."""
    if isinstance(before, str):
        return fingerprint(args) != before
    # The first two tests run nothing that student code could have replaced.
    return after is None or loads(before) != args or fingerprint(loads(before)) != fingerprint(args)


class Tally:
    """Counts the distinct results of calling one function many times."""

    def __init__(self) -> None:
        self.made = 0
        self.is_full = False
        self._size = 0
        self._counts: dict[object, int] = {}
        self._firsts: dict[object, Fields] = {}

    def add(self, result: object) -> None:
        # A short list of texts is the usual result, and is told from others without being encoded.
        if type(result) is list and len(result) < 100 and set(map(type, result)) == {str}:
            key: object = tuple(result)
        else:
            key = repr(encode(result))
        if key in self._counts:
            self._counts[key] += 1
        else:
            self._counts[key] = 1
            self._firsts[key] = {"observation": {"returned": encode(result)}, "first": self.made}
            self._size += 1 + len(repr(key)) // 1024
            self.is_full = self._size >= MAX_DISTINCT_SAMPLES
        self.made += 1

    def samples(self) -> list[Fields]:
        return [{**self._firsts[key], "count": count} for key, count in self._counts.items()]
