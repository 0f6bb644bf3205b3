"""Writes down all that a piece of code can reach, provided that its course depends on nothing else."""

from __future__ import annotations

import builtins
import io
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from opcode import opmap
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

MOST_PARTS = 10_000
UNBOUND = object()
SCALARS = (type(None), bool, int, str, bytes, type(...))
SEQUENCES = (list, tuple, deque, set, frozenset)
MAPPINGS = (dict, defaultdict, OrderedDict, Counter)
# What these do follows from their arguments, and from no clock, chance, file or address.
PURE_NAMES = """abs all any bin bool callable chr divmod enumerate filter float format hex int isinstance iter
    len map max min next oct ord pow range reversed round slice sorted str sum type zip""".split()  # noqa: SIM905
ERRORS = [it for it in vars(builtins).values() if isinstance(it, type) and issubclass(it, BaseException)]
PURE = {id(it) for it in (*map(vars(builtins).get, PURE_NAMES), *ERRORS, *SEQUENCES, *MAPPINGS, UNBOUND)}
PURE_MODULES = ("math", "_heapq", "_bisect")
# Attributes that lead to frames, classes or codecs.
FAR_REACHING = ("__", "gi_", "cr_", "ag_", "tb_", "mro", "encode", "decode")
# A set remembers where it last lost an item, and does not show it.
EMPTYING = ("pop", "remove", "discard", "_update")
# The collector calls the first. The others could be shown a variable that is taken to be only added to.
MEDDLING = {"__del__", "__add__", "__radd__", "__sub__", "__rsub__"}
# Where a class keeps nothing of the student's.
CLASS_SLOTS = ("__dict__", "__weakref__", "__annotate_func__", "__annotations_cache__")
IMPORT, OPERATE = opmap["IMPORT_NAME"], opmap.get("BINARY_OP")
# BINARY_OP's numbers for &=, -= and ^=.
TAKING_AWAY = (14, 23, 25)


class Unknowable(Exception):  # noqa: N818
    """The code can reach something whose state cannot be seen, such as an iterator, a file or the clock."""


class State:
    """Two states are equal if they hold the same values, and the same ones among them are one object."""

    def __init__(self, roots: Iterable[object], attributes: Iterable[str], files: Container[str]) -> None:
        """`attributes` are those that the code names. Only functions from `files` are looked into."""
        self._files = files
        self._attributes = set(attributes)
        # This also keeps each part alive, so that no other can take its address.
        parts: list[Any] = [tuple(roots)]
        self._parts = parts
        self.record: list[object] = []
        numbers: dict[int, int] = {}
        for part in parts:
            if id(part) in numbers:
                self.record.append(numbers[id(part)])
                continue
            numbers[id(part)] = len(numbers)
            kind, count = type(part), len(parts)
            mark = part if kind in SCALARS else self._open(part, kind)
            self.record.append((kind, mark, len(parts) - count))
        has_set = any(type(it) is set for it in parts)
        if any(it.startswith(FAR_REACHING) or (has_set and it.endswith(EMPTYING)) for it in self._attributes):
            raise Unknowable

    def _open(self, part: Any, kind: type) -> object:  # noqa: ANN401
        """Queue what a part holds, and return what else there is to it."""
        if kind in SEQUENCES or kind in MAPPINGS:
            if len(part) + len(self._parts) > MOST_PARTS:
                raise Unknowable
            self._parts += part
            if kind in MAPPINGS:
                self._parts += [*part.values(), getattr(part, "default_factory", None)]
            if getattr(part, "__dict__", None):
                raise Unknowable
            return getattr(part, "maxlen", None)
        if kind is range or (kind is float and part == part):
            return repr(part)
        if kind is not float and id(part) not in PURE:
            self._parts += self._inside(part, kind)
        # The rest may be hashed or printed by address.
        return id(part)

    def _inside(self, part: Any, kind: type) -> Iterable[Any]:  # noqa: ANN401
        if kind is FunctionType and part.__code__.co_filename in self._files:
            cells = [_content_of(it) for it in part.__closure__ or ()]
            names = [*self._names_in(part.__code__)]
            reached = look_up(names, part.__globals__, part.__builtins__)
            return [part.__code__, part.__defaults__, part.__kwdefaults__, vars(part), *cells, *reached]
        if kind is CodeType:
            return (it for it in part.co_consts if type(it) is not slice)
        if kind is BuiltinFunctionType and _is_harmless(part):
            return ()
        if kind is ModuleType and "__getattr__" not in vars(part):
            return [{name: it for name, it in vars(part).items() if not name.startswith("__")}]
        if kind in (staticmethod, property):
            return [part.__func__] if kind is staticmethod else [part.fget, part.fset, part.fdel]
        if type(kind) is type and kind is not type and kind.__dictoffset__:
            return [*_members_of(kind), object.__getattribute__(part, "__dict__")]
        raise Unknowable

    def _names_in(self, code: CodeType) -> Iterator[str]:
        operations = [*zip(code.co_code[::2], code.co_code[1::2])]
        if IMPORT in code.co_code[::2]:
            raise Unknowable
        if any((OPERATE, it) in operations for it in TAKING_AWAY):
            self._attributes.add("remove")
        self._attributes.update(code.co_names)
        yield from code.co_names
        for inner in code.co_consts:
            if type(inner) is CodeType:
                yield from self._names_in(inner)


def look_up(names: Iterable[str], *scopes: Mapping[str, object]) -> list[object]:
    return [next((scope[name] for scope in scopes if name in scope), UNBOUND) for name in names]


def _content_of(cell: Any) -> object:  # noqa: ANN401
    try:
        return cell.cell_contents
    except ValueError:
        return UNBOUND


def _is_harmless(function: BuiltinFunctionType) -> bool:
    if function is print:
        return type(sys.stdout) is io.TextIOWrapper and vars(sys.stdout).keys() <= {"mode"}
    return type(function.__self__) is ModuleType and function.__module__ in PURE_MODULES


def _members_of(kind: type) -> list[dict[str, object]]:
    """A class that is written in C has members that cannot be looked into, and so is found out."""
    spaces = [vars(it) for it in kind.__mro__[:-1]]
    if any(MEDDLING & space.keys() for space in spaces):
        raise Unknowable
    return [{name: it for name, it in space.items() if name not in CLASS_SLOTS} for space in spaces]
