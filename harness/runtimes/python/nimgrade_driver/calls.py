"""Calls a student's functions, and says what each call returned and did to its arguments."""

from __future__ import annotations

from collections.abc import Mapping
from marshal import dumps, loads
from typing import TypedDict

from .channel import Fields
from .decode import decode
from .encode import encode, fingerprint

MAX_DISTINCT_SAMPLES = 500
MUTABLE = (list, dict, set)
# In this version of marshal's format, equal values give equal bytes, whatever else refers to them.
PLAIN_FORMAT = 2
DICT_MARK = ord("{")


class Call(TypedDict, total=False):
    name: str
    args: list[object]
    reuse: int


class Caller:
    """Makes the calls of one run, which may refer to the results of earlier ones."""

    def __init__(self, exports: Mapping[str, object]) -> None:
        self._exports = exports
        self._results: list[object] = []
        # By identity: the call that first returned this list, dict or set.
        self._origins: dict[int, int] = {}

    def make(self, call: Call) -> Fields:
        args, before = self.arguments(call)
        return self.observe(call["name"], args, before)

    def arguments(self, call: Call) -> tuple[list[object], bytes | str]:
        """Return the arguments of a call, and a record of them by which a change can be told."""
        args = call["args"]
        copy = dumps(args, PLAIN_FORMAT)
        # Most calls pass only numbers, texts and lists, which JSON has made already.
        if DICT_MARK in copy:
            args = [decode(arg) for arg in args]
        elif "reuse" not in call:
            return args, copy
        if "reuse" in call:
            args[0] = self._results[call["reuse"]]
        return args, fingerprint(args)

    def observe(self, name: str, args: list[object], before: bytes | str) -> Fields:
        result = invoke(self._exports, name, args)
        seen: Fields = {"returned": encode(result)}
        if _has_changed(args, before):
            seen["changed"] = encode(args)
        if type(result) is not bool and isinstance(result, MUTABLE):
            origin = self._origins.setdefault(id(result), len(self._results))
            if origin < len(self._results):
                seen["sameAs"] = origin
            elif id(result) in map(id, args):
                seen["sameAs"] = "argument"
        self._results.append(result)
        return seen


def _has_changed(args: list[object], before: bytes | str) -> bool:
    if type(before) is not bytes:
        return fingerprint(args) != before
    try:
        if dumps(args, PLAIN_FORMAT) == before:
            return False
    except ValueError:
        pass
    return fingerprint(args) != fingerprint(loads(before))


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


def invoke(exports: Mapping[str, object], name: str, args: list[object]) -> object:
    function = exports[name]
    if not callable(function):
        raise TypeError(f"{name} is not a function")
    return function(*args)
