"""Upsets all that a reference's answers must not follow: chance, the date and the order of a set."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from importlib import import_module
from random import Random
from typing import Any

YEAR = 366 * 86_400
# The callees that take a collection's items in order.
CONSUMERS = {
    *("list", "tuple", "iter", "enumerate", "zip", "map", "filter", "sorted", "min", "max", "reduce"),
    *("join", "extend", "dict", "fromkeys", "deque", "Counter", "print", "str", "repr", "format"),
    *("chain", "islice", "product", "permutations", "combinations"),
}
CLOCKS = ("today", "now", "utcnow")

_source = Random(0)
_uniform, _below = Random.random, vars(Random)["_randbelow"]
_seconds = [0.0]
# The whole numbers in the code, with which a draw may be compared.
_literals = [0]


def install(seed: int) -> None:
    """Call this after each seeding."""
    _source.seed(seed)
    _skew_chance()
    if not _seconds[0]:
        _seconds[0] = 62.0 * YEAR
        _unsettle_time()
    vars(import_module("builtins")).update(__backwards__=_backwards, __later__=_later)


def _skew_chance() -> None:
    """Half of all draws give an extreme, where rare outcomes lie. A seeded generator is no chance."""

    def draw(generator: Random, least: float, most: float, usual: Callable[[Random], float]) -> float:
        if vars(generator).get("_has_seed"):
            return usual(generator)
        luck = _uniform(_source)
        return least if luck < 0.25 else most if luck < 0.5 else usual(generator)

    def below(generator: Random, count: int) -> float:
        named: int = _literals[_below(_source, len(_literals))] - _below(_source, 2)
        if 0 <= named < count and _uniform(_source) < 0.25 and not vars(generator).get("_has_seed"):
            return named
        return draw(generator, 0, count - 1, lambda it: _below(it, count))

    seed = Random.seed

    def note_seed(self: Random, a: int | None = None, version: int = 2) -> None:
        vars(self)["_has_seed"] = a is not None
        seed(self, a, version)

    for name, method in (
        ("seed", note_seed),
        ("random", lambda self: draw(self, 0.0, 1 - 2**-53, _uniform)),
        ("_randbelow", below),
    ):
        type.__setattr__(Random, name, method)
    names = vars(import_module("random"))
    vars(names["_inst"])["_has_seed"] = False
    names.update(seed=names["_inst"].seed, random=names["_inst"].random)


def _now() -> float:
    """Leap up to a year at each reading, and turn back before a 32-bit clock would overflow."""
    _seconds[0] += _uniform(_source) * YEAR
    if _seconds[0] > 67 * YEAR:
        _seconds[0] -= 30 * YEAR
    return _seconds[0]


def _unsettle_time() -> None:
    names = vars(import_module("time"))
    split = names["localtime"]

    def by_default(name: str, place: int, now: Callable[[], object]) -> None:
        real = names[name]
        names[name] = lambda *args: real(*args) if len(args) > place else real(*args, now())

    names.update(time=_now, time_ns=lambda: int(_now() * 1e9))
    for name in ("localtime", "gmtime", "ctime"):
        by_default(name, 0, _now)
    by_default("asctime", 0, lambda: split(_now()))
    by_default("strftime", 1, lambda: split(_now()))


def _later(value: Any) -> object:  # noqa: ANN401 - whatever a method called `now` returns
    if type(value).__module__ != "datetime":
        return value
    return value + import_module("datetime").timedelta(seconds=(1 + 7 * _uniform(_source)) * YEAR)


class _Backwards(set[object]):
    """A copy of a set, which gives its members last to first."""

    def __init__(self, original: set[object] | frozenset[object]) -> None:
        super().__init__(original)
        self._original = original

    def __iter__(self) -> Iterator[object]:
        return reversed([*self._original])

    def pop(self) -> object:
        member = next(iter(self))
        assert isinstance(self._original, set)
        self._original.remove(member)
        return member


def _backwards(value: object) -> object:
    return _Backwards(value) if isinstance(value, (set, frozenset)) and len(value) > 1 else value


def _through(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node], []), node)


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, (ast.For, ast.comprehension)):
            node.iter = _through("__backwards__", node.iter)
        elif isinstance(node, (ast.Starred, ast.FormattedValue, ast.YieldFrom, ast.Assign, ast.AugAssign)):
            if _takes_items(node):
                node.value = _through("__backwards__", node.value)
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            _literals.append(node.value)
        elif isinstance(node, ast.Call):
            callee = node.func
            name = callee.attr if isinstance(callee, ast.Attribute) else getattr(callee, "id", "")
            if name in CONSUMERS:
                node.args = [
                    it if isinstance(it, ast.Starred) else _through("__backwards__", it) for it in node.args
                ]
            elif name == "pop" and isinstance(callee, ast.Attribute):
                callee.value = _through("__backwards__", callee.value)
            elif name in CLOCKS:
                return _through("__later__", node)
        return node


def _takes_items(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign):
        return all(isinstance(it, (ast.Tuple, ast.List)) for it in node.targets)
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.Add)
    return not isinstance(node, ast.Starred) or isinstance(node.ctx, ast.Load)


def rewrite(tree: ast.Module) -> ast.Module:
    """Change the tree in place: sets, and the clock of `datetime`, cannot be patched."""
    _Rewriter().visit(tree)
    return ast.fix_missing_locations(tree)
