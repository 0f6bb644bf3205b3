"""Finds the tests of a file, in the order in which unittest and pytest run them."""

from __future__ import annotations

import inspect
import unittest
from collections.abc import Callable, Iterator
from itertools import product
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from .marks import Fixture, Mark, Param, marks_of, rows_of
from .tools import BUILT_IN


class Test(NamedTuple):
    title: str
    owner: Any
    name: str
    function: Callable[..., object]
    fixtures: dict[str, Fixture]
    # The fixtures that it has without asking for their values.
    uses: list[str]
    # What `parametrize` gives to the test, and what it gives to a fixture as `request.param`.
    arguments: dict[str, object]
    params: dict[str, object]
    is_skipped: bool


def is_case(owner: object) -> bool:
    return isinstance(owner, type) and issubclass(owner, unittest.TestCase)


def needs_of(function: Callable[..., object], is_method: bool) -> list[str]:
    """Return the parameters that are filled by name. `mock.patch` fills the first ones itself."""
    parameters = inspect.signature(function).parameters.values()
    names = [it.name for it in parameters if it.default is it.empty and "VAR" not in it.kind.name]
    patches = getattr(function, "patchings", [])
    return names[
        is_method + sum(not it.attribute_name and repr(it.new) == "sentinel.DEFAULT" for it in patches) :
    ]


def collect(module: ModuleType, conftest: ModuleType | None, homes: set[str]) -> Iterator[Test]:
    """`homes` are the instructor's modules. A test that came from any other is the student's own."""
    shared = {**{it.name: it for it in BUILT_IN}, **_fixtures_in(conftest), **_fixtures_in(module)}
    members = [
        (name, it)
        for name, it in vars(module).items()
        if isinstance(it, (type, FunctionType)) and it.__module__ in homes and getattr(it, "__test__", True)
    ]
    cases: list[Any] = [it for _, it in members if is_case(it)]
    is_unittest = bool(cases) and "pytest" not in vars(module)
    for name, it in members:
        if not isinstance(it, type):
            # To unittest, a function is a helper whatever it is called.
            if name.startswith("test") and not (is_unittest and set(needs_of(it, False)) - set(shared)):
                yield from _variants(None, name, it, shared, marks_of(module))
        elif is_case(it) or (name.startswith("Test") and not any(issubclass(case, it) for case in cases)):
            fixtures = {**shared, **_fixtures_in(*reversed(it.__mro__))}
            marks = [*(mark for base in it.__mro__ for mark in marks_of(base)), *marks_of(module)]
            for method in _methods_of(it):
                yield from _variants(it, method, getattr(it, method), fixtures, marks)


def _methods_of(owner: Any) -> list[str]:  # noqa: ANN401
    names = dict.fromkeys(name for base in reversed(owner.__mro__) for name in vars(base))
    found = [name for name in names if name.startswith("test") and callable(getattr(owner, name))]
    return sorted(found) if is_case(owner) else found


def _fixtures_in(*holders: object) -> dict[str, Fixture]:
    members = [it for holder in holders for it in getattr(holder, "__dict__", {}).values()]
    return {it.name: it for it in members if type(it) is Fixture}


def is_bound(owner: object, name: str) -> bool:
    return owner is not None and isinstance(inspect.getattr_static(owner, name), FunctionType)


def _variants(
    owner: type | None,
    name: str,
    function: Callable[..., object],
    fixtures: dict[str, Fixture],
    outer: list[Mark],
) -> Iterator[Test]:
    marks = [*marks_of(function), *outer]
    uses = [it.name for it in fixtures.values() if it.autouse]
    uses += [used for it in marks if it.name == "usefixtures" for used in it.args]
    tables = [_table(*it.args, **it.named) for it in marks if it.name == "parametrize"]
    given = {it for names, _, _ in tables for it in names}
    needed = uses + ([] if is_case(owner) else needs_of(function, is_bound(owner, name)))
    for it in needed:
        fixture = fixtures.get(it)
        if fixture is not None and it not in given:
            given.add(it)
            needed += needs_of(fixture.function, fixture.is_method)
            if fixture.params is not None:
                tables.insert(0, ([it], [it], rows_of([it], fixture.params, fixture.ids, True)))
    flags = ("__unittest_skip__", "__unittest_expecting_failure__")
    is_off = any(getattr(it, flag, False) for it in (owner, function) for flag in flags)
    title = name if owner is None else f"{owner.__name__}.{name}"
    if not all(rows for _, _, rows in tables):
        yield Test(title, owner, name, function, fixtures, uses, {}, {}, True)
    for rows in product(*(rows for _, _, rows in tables)):
        arguments: dict[str, object] = {}
        params: dict[str, object] = {}
        for (names, indirect, _), row in zip(tables, rows):
            for key, value in zip(names, row.values):
                (params if key in indirect else arguments)[key] = value
        label = f"[{'-'.join(str(row.id) for row in rows)}]" if rows else ""
        is_skipped = is_off or any(it.skips() for it in marks + [it for row in rows for it in row.marks])
        yield Test(title + label, owner, name, function, fixtures, uses, arguments, params, is_skipped)


def _table(
    argnames: str | list[str], argvalues: list[object], indirect: bool | list[str] = False, ids: object = None
) -> tuple[list[str], list[str], list[Param]]:
    """Return the names of a `parametrize`, those of them that are fixtures, and its rows."""
    names = argnames.replace(",", " ").split() if isinstance(argnames, str) else list(argnames)
    rows = rows_of(names, argvalues, ids, isinstance(argnames, str) and len(names) == 1)
    return names, names if indirect is True else list(indirect or []), rows
