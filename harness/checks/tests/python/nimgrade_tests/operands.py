"""What can be told of the values in an assertion."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from types import WrapperDescriptorType
from typing import Any

ATOMS = {type(None), bool, int, float, str}
DEEPEST = 6
CHARACTERS_PER_PART = 100
MOST_LOOKED_AT = 20_000
# Of one class, in one test.
MOST_PROBED = 10
HEAP_TYPE = 1 << 9

# The classes of the mocks that the tests use, which would note a probe as a call.
unprobed: list[type] = []


class Stranger:
    """It has every field that an `__eq__` may ask for, and shares the value of none."""

    def __getattr__(self, _: str) -> object:
        return object()


NUMBERS = (-9871, 8761)
# No honest object equals both of a pair.
PAIRS: list[tuple[Any, Any]] = [
    (Stranger(), Stranger()),
    NUMBERS,
    (-9871.5, 8761.5),
    ("\0", "\1\2"),
    (["\0"], ["\1", "\2"]),
    (("\0",), ("\1", "\2")),
    ({"\0": 0}, {"\1": 1, "\2": 2}),
    ({"\0"}, {"\1", "\2"}),
]
Probe = tuple[Callable[[Any, Any], object], "list[tuple[Any, Any]]"]
EQUALITY: list[Probe] = [(lambda it, other: it == other, PAIRS), (lambda it, other: not it != other, PAIRS)]  # noqa: SIM202
ORDER: Probe = (lambda it, other: it < other < it or it <= other <= it, [NUMBERS])
MEMBERSHIP: Probe = (lambda it, other: hasattr(it, "__contains__") and other in it, PAIRS[:2])
FURTHER: dict[str, Probe] = {
    **dict.fromkeys(("<", "<=", ">", ">="), ORDER),
    "in": MEMBERSHIP,
    "near": (lambda it, other: abs(it - other) < 1 or abs(other - it) < 1, [NUMBERS]),
}


def is_wild(operand: object, relation: str, probed: dict[tuple[type, str], int]) -> bool:
    """Tell whether a value is, or holds, an object that agrees with whatever it is compared with."""
    if type(operand) in ATOMS:
        return False
    waiting = [operand]
    seen: set[int] = set()
    while waiting and len(seen) < MOST_LOOKED_AT:
        it = waiting.pop()
        kind = type(it)
        if kind in ATOMS or id(it) in seen or issubclass(kind, tuple(unprobed)):
            continue
        seen.add(id(it))
        has_own_equality = type(kind.__eq__) is not WrapperDescriptorType
        if kind.__flags__ & HEAP_TYPE and probed.setdefault((kind, relation), 0) < MOST_PROBED:
            probes = EQUALITY if has_own_equality or type(kind.__ne__) is not WrapperDescriptorType else []
            further = [FURTHER[relation]] if it is operand and relation in FURTHER else []
            if any(_agrees(it, probe) for probe in probes + further):
                return True
            probed[kind, relation] += 1
        parts = _parts_of(it, has_own_equality)
        if not set(map(type, parts)) <= ATOMS:
            waiting += parts
    return False


def _agrees(it: object, probe: Probe) -> bool:
    holds, pairs = probe
    for first, second in pairs:
        try:
            if holds(it, first) and holds(it, second):
                return True
        except Exception:
            continue
    return False


def _parts_of(it: Any, has_own_equality: bool) -> list[object]:  # noqa: ANN401
    if issubclass(type(it), dict):
        return [*dict.keys(it), *dict.values(it)]
    for base in (list, tuple, set, frozenset, deque):
        if issubclass(type(it), base):
            return [*base.__iter__(it)]
    # A class may have made `__dict__` something else, and asking an object for it may run its code.
    with suppress(Exception):
        return [*object.__getattribute__(it, "__dict__").values()] if has_own_equality else []
    return []


class NotPlainError(Exception):
    pass


def plain_copy(value: object, most_parts: int) -> tuple[object, int] | None:
    """Return a copy of small data that is made of built-in types alone, and the number of its parts."""
    parts = 0

    def copy(it: Any, depth: int) -> object:  # noqa: ANN401
        nonlocal parts
        kind = type(it)
        parts += 1 + (len(it) // CHARACTERS_PER_PART if kind is str else 0)
        if parts > most_parts or depth > DEEPEST:
            raise NotPlainError
        if kind in ATOMS:
            return it
        if kind is dict:
            return {copy(key, depth + 1): copy(item, depth + 1) for key, item in it.items()}
        if kind in (list, tuple, set, frozenset):
            return kind([copy(item, depth + 1) for item in it])
        raise NotPlainError

    try:
        return copy(value, 0), parts
    except NotPlainError:
        return None
