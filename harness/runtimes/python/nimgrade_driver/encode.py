"""Python values in the form that the host calls Value."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral

MAX_PARTS = 2000
MAX_DEPTH = 6
MAX_TEXT = 400
MAX_EXACT = 2**53 - 1
CUT = {"is": "cut"}


def encode(value: object) -> object:
    """Return JSON data that keeps apart what Python does: True from 1, a tuple from a list."""
    return _Encoder().part(value, ())


def clip(text: str, length: int = MAX_TEXT) -> str:
    return str.__str__(text) if len(text) <= length else text[:length] + "…"


class _Encoder:
    def __init__(self) -> None:
        self.parts_left = MAX_PARTS

    def part(self, value: object, trail: tuple[int, ...]) -> object:
        self.parts_left -= 1
        if value is None or value is True or value is False:
            return value
        if isinstance(value, str):
            return clip(value)
        if isinstance(value, (int, Integral)):
            return _integer(int(value))
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else _other(value, repr(value))
        if id(value) in trail:
            return {"is": "cycle"}
        return CUT if len(trail) >= MAX_DEPTH else self.container(value, (*trail, id(value)))

    def container(self, value: object, trail: tuple[int, ...]) -> object:
        if isinstance(value, list):
            return list(self.items(value, trail))
        if isinstance(value, tuple):
            return {"is": "tuple", "items": list(self.items(value, trail))}
        if isinstance(value, (set, frozenset)):
            return {"is": "set", "items": sorted(self.items(value, trail), key=str)}
        if isinstance(value, Mapping):
            return self.keyed(type(value).__name__, value.items(), trail)
        if any(base.__module__.startswith("networkx.classes") for base in type(value).__mro__):
            adjacency = getattr(value, "adj", None)
            if isinstance(adjacency, Mapping):
                kind = "DiGraph" if hasattr(value, "succ") else "Graph"
                return self.keyed(kind, ((node, list(targets)) for node, targets in adjacency.items()), trail)
        has_plain_repr = isinstance(value, (range, bytes, complex, type)) or type(value).__module__ in (
            "numpy",
            "decimal",
            "fractions",
            "collections",
            "nimgrade_driver.packages",
        )
        # Most other reprs hold an address, which differs from run to run.
        return _other(value, repr(value) if has_plain_repr else f"<{type(value).__name__} object>")

    def items(self, values: Iterable[object], trail: tuple[int, ...]) -> Iterator[object]:
        for item in values:
            if self.parts_left <= 0:
                yield CUT
                return
            yield self.part(item, trail)

    def keyed(self, kind: str, pairs: Iterable[tuple[object, object]], trail: tuple[int, ...]) -> object:
        entries: list[list[object]] = []
        for key, item in pairs:
            if self.parts_left <= 0:
                entries.append([CUT, CUT])
                break
            entries.append([self.part(key, trail), self.part(item, trail)])
        return {"is": "keyed", "type": clip(kind, 60), "entries": entries}


def _integer(number: int) -> object:
    if -MAX_EXACT <= number <= MAX_EXACT:
        return number
    if number.bit_length() > 4 * MAX_TEXT:
        return _other(number, f"<an int of {number.bit_length()} bits>")
    return {"is": "bigint", "digits": str(number)}


def _other(value: object, text: str) -> object:
    return {"is": "other", "type": clip(type(value).__name__, 60), "text": clip(text)}
