"""Python values in the form that the host calls Value."""

from __future__ import annotations

import math
import re
from collections import UserList, deque
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from enum import Enum
from numbers import Integral, Rational
from types import SimpleNamespace

from .channel import Fields

MAX_EXACT = 2**53 - 1
# Python refuses to write out an int of more than 4,300 decimal digits.
MAX_DECIMAL_BITS = 14_000
DIGITS_PER_CHARACTER = 50
# All the texts of one value together, which bounds the size of a reply.
MAX_CHARACTERS = 1_000_000
CUT = {"is": "cut"}
# Like `id`, which the seal's audit hook makes several times as slow.
identity = object.__hash__
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{4,16}(?=[>;,])")
# The values of these modules say best themselves what they are.
SELF_DESCRIBING = ("numpy", "collections", "datetime", "re", "nimgrade_driver")


class Limits:
    """How much of a value is encoded. What lies beyond becomes a cut, or in a text an ellipsis."""

    def __init__(self, parts: int, depth: int, text: int) -> None:
        self.parts, self.depth, self.text = parts, depth, text


# The host's VALUE_LIMITS.
WHOLE = Limits(parts=10_000, depth=12, text=20_000)


def encode(value: object, limits: Limits = WHOLE) -> object:
    """Return JSON data that keeps apart what Python does: True from 1, a tuple from a list."""
    if value is None or value is True or value is False:
        return value
    # A list of small integers is common, and is checked many times faster without a loop.
    if type(value) is list and len(value) < limits.parts and _are_exact_integers(value):
        return value[:]
    return _Encoder(limits).part(value, ())


def encode_data(value: object) -> object:
    """Encode a variable such as a graph, whose parts may be held in any kind of sequence or record."""
    return _DataEncoder(WHOLE).part(value, ())


def fingerprint(value: object) -> str:
    """Return a text that differs when the value does, whatever the order of its dicts and sets."""
    # An int of thousands of digits has no repr.
    with suppress(ValueError):
        text = repr(value)
        if "{" not in text and "<" not in text:
            return text
    return repr(_Encoder(Limits(100 * WHOLE.parts, WHOLE.depth, MAX_CHARACTERS), sorts=True).part(value, ()))


def clip(text: str, length: int = 400) -> str:
    """Shorten a text, and drop memory addresses, which differ from run to run."""
    text = without_addresses(str.__str__(text))
    return text if len(text) <= length else text[:length] + "…"


def without_addresses(text: str) -> str:
    return ADDRESS.sub("", text) if " at 0x" in text else text


class _Encoder:
    def __init__(self, limits: Limits, sorts: bool = False) -> None:
        self.limits, self.sorts = limits, sorts
        self.parts_left = limits.parts
        self.characters_left = MAX_CHARACTERS

    def part(self, value: object, trail: tuple[int, ...]) -> object:
        self.parts_left -= 1
        if type(value) is int and -MAX_EXACT <= value <= MAX_EXACT:
            return value
        if isinstance(value, str):
            text = clip(value, self.limits.text)
            self.characters_left -= len(text)
            return text if self.characters_left >= 0 else CUT
        if value is None or value is True or value is False:
            return value
        if type(value) is not list:
            if isinstance(value, float):
                return _float(float(value))
            if isinstance(value, Integral):
                return self.integer(int(value))
            if isinstance(value, Rational):
                return self.fraction(int(value.numerator), int(value.denominator))
            if type(value).__name__ == "Decimal" and type(value).__module__ == "decimal":
                return self.number("Decimal", repr(value))
            plain = _from_numpy(value)
            if plain is not None:
                return self.part(plain, trail)
        if identity(value) in trail:
            return {"is": "cycle"}
        return CUT if len(trail) >= self.limits.depth else self.container(value, (*trail, identity(value)))

    def integer(self, number: int) -> object:
        if -MAX_EXACT <= number <= MAX_EXACT:
            return number
        digits = _digits(number)
        return {"is": "bigint", "digits": digits} if self.has_room(digits) else CUT

    def fraction(self, numerator: int, denominator: int) -> object:
        return self.number("Fraction", f"Fraction({_digits(numerator)}, {_digits(denominator)})")

    def number(self, kind: str, text: str) -> object:
        return {"is": "other", "type": kind, "text": text} if self.has_room(text) else CUT

    def has_room(self, digits: str) -> bool:
        self.characters_left -= len(digits)
        return self.characters_left >= 0 and len(digits) <= DIGITS_PER_CHARACTER * self.limits.text

    def container(self, value: object, trail: tuple[int, ...]) -> object:
        if isinstance(value, (list, UserList)):
            return self.items(value, trail)
        if isinstance(value, tuple):
            return {"is": "tuple", "items": self.items(value, trail)}
        if isinstance(value, Set):
            # Sorted before they are cut as well, so that the same members are kept.
            return {"is": "set", "items": sorted(self.items(sorted(value, key=_rank), trail), key=_order)}
        kind = type(value)
        if isinstance(value, Mapping):
            return self.keyed(kind.__name__, value.items(), trail)
        if any(base.__module__.startswith("networkx.classes") for base in kind.__mro__):
            adjacency = getattr(value, "adj", None)
            if isinstance(adjacency, Mapping):
                name = "DiGraph" if hasattr(value, "succ") else "Graph"
                return self.keyed(name, ((node, list(targets)) for node, targets in adjacency.items()), trail)
        is_plain = isinstance(value, (range, bytes, complex, type, Enum))
        if is_plain or kind.__module__.partition(".")[0] in SELF_DESCRIBING:
            return _other(value, repr(value))
        if _is_record(value):
            record = self.keyed(kind.__name__, _attributes(value), trail)
            return record if kind is SimpleNamespace else {**record, "isInstance": True}
        return _other(value, f"<{kind.__name__} object>")

    def items(self, values: Iterable[object], trail: tuple[int, ...]) -> list[object]:
        items: list[object] = []
        for item in values:
            if self.parts_left <= 0:
                return [*items, CUT]
            items.append(self.part(item, trail))
        return items

    def keyed(self, kind: str, pairs: Iterable[tuple[object, object]], trail: tuple[int, ...]) -> Fields:
        entries: list[list[object]] = []
        for key, item in pairs:
            if self.parts_left <= 0:
                entries.append([CUT, CUT])
                break
            entries.append([self.part(key, trail), self.part(item, trail)])
        if self.sorts:
            entries.sort(key=repr)
        return {"is": "keyed", "type": clip(kind, 60), "entries": entries}


def _are_exact_integers(items: list[int]) -> bool:
    return set(map(type, items)) == {int} and min(items) >= -MAX_EXACT and max(items) <= MAX_EXACT


class _DataEncoder(_Encoder):
    def container(self, value: object, trail: tuple[int, ...]) -> object:
        is_array = type(value).__name__ == "ndarray" and getattr(value, "ndim", 0) > 0
        if isinstance(value, Iterable) and (is_array or isinstance(value, deque)):
            return self.items(value, trail)
        # A named tuple of plain values is more likely an edge, whose order says all.
        if isinstance(value, tuple) and hasattr(value, "_fields") and any(map(_holds_many, value)):
            return self.keyed(type(value).__name__, zip(value._fields, value), trail)
        return super().container(value, trail)


def _holds_many(value: object) -> bool:
    return isinstance(value, (list, tuple, Mapping, Set))


def _rank(member: object) -> tuple[int, object]:
    """Order numbers, then texts, and leave the rest as they come."""
    if isinstance(member, (int, float)) and member == member:
        return 0, member
    return (1, member) if isinstance(member, str) else (2, 0)


def _order(encoded: object) -> tuple[bool, tuple[int, object], str]:
    return encoded is CUT, _rank(encoded), repr(encoded)


def _from_numpy(value: object) -> object:
    """Return the plain value that one of numpy's booleans or floats stands for."""
    if type(value).__module__ != "numpy" or getattr(value, "ndim", None) != 0:
        return None
    plain = value.item()  # type: ignore[attr-defined]
    return plain if type(plain) in (bool, int, float, str) else None


def _is_record(value: object) -> bool:
    """Tell whether an object is no more than its attributes, as a function, a file or an iterator is not."""
    kind: type = type(value)
    has_attributes = hasattr(value, "__dict__") or hasattr(kind, "__slots__")
    return kind is SimpleNamespace or (has_attributes and id(kind.__new__) == id(object.__new__))


def _attributes(value: object) -> Iterator[tuple[str, object]]:
    fields = getattr(value, "__dict__", None)
    # A class may have a method of that name.
    own = dict(fields) if isinstance(fields, Mapping) else {}
    members = [it for base in reversed(type(value).__mro__[:-1]) for it in vars(base).items()]
    for name, member in members:
        if type(member).__name__ == "member_descriptor" and hasattr(value, name):
            own[name] = getattr(value, name)
    # A class that is used only once may keep its data itself.
    found = own or {name: it for name, it in members if isinstance(it, (list, dict, set))}
    return ((name, it) for name, it in found.items() if not str(name).startswith("__"))


def _float(number: float) -> object:
    """JSON has no NaN or Infinity, and the host would take 2.0 for an int."""
    is_bare = math.isfinite(number) and not (number.is_integer() and abs(number) <= MAX_EXACT)
    return number if is_bare else {"is": "other", "type": "float", "text": repr(number)}


def _digits(number: int) -> str:
    return str(number) if number.bit_length() <= MAX_DECIMAL_BITS else hex(number)


def _other(value: object, text: str) -> object:
    return {"is": "other", "type": clip(type(value).__name__, 60), "text": clip(text)}
