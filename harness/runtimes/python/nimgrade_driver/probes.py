"""Puts probes into a syntax tree: calls that tell a recorder what the code is doing.

Probes see statements, where `sys.settrace` sees lines, and they see the same in every release of Python.
"""

from __future__ import annotations

import ast
from typing import Any

from .channel import Fields

# The built-in name of the recorder. It stands for None between recordings, so that a probe costs little.
RECORDER = "__nimgrade__"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
BLOCKS = ("body", "orelse", "finalbody")


class Site:
    """A statement, the head of one, or the head of a function."""

    def __init__(self, location: Fields, parts: list[ast.AST]) -> None:
        self.location = location
        self._parts = parts
        self._names: dict[str, bool] | None = None

    def names(self) -> dict[str, bool]:
        """Return the variables that it mentions, and for each whether it binds it."""
        if self._names is None:
            nodes = [node for part in self._parts for node in ast.walk(part)]
            inner = {
                it for node in nodes if isinstance(node, ast.comprehension) for it in ast.walk(node.target)
            }
            self._names = {}
            for node in nodes:
                if isinstance(node, ast.Name) and node not in inner:
                    self._names[node.id] = self._names.get(node.id, False) or isinstance(node.ctx, ast.Store)
        return self._names


class Prober:
    """Adds probes to the trees of one file or cell, in place. A probe names its site by its index."""

    def __init__(self, place: Fields, sites: list[Site]) -> None:
        self._place, self._sites = place, sites

    def module(self, tree: ast.Module) -> None:
        if tree.body:
            opening, rest = _split_opening(tree.body)
            tree.body = [*opening, *self._block(rest, None), _probe(tree.body[-1], "leave")]

    def _site(self, node: ast.stmt | ast.expr, *parts: ast.AST) -> int:
        self._sites.append(Site({**self._place, "line": node.lineno}, [*parts]))
        return len(self._sites) - 1

    def _block(self, statements: list[ast.stmt], loop: int | None) -> list[ast.stmt]:
        return [it for statement in statements for it in self._statement(statement, loop)]

    def _statement(self, node: ast.stmt, loop: int | None) -> list[ast.stmt]:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            self._definition(node)
            return [_probe(node, "begin", self._site(node)), node]
        if isinstance(node, (ast.If, *LOOPS)):
            return self._branching(node, loop)
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            return [node]
        if hasattr(node, "body") or hasattr(node, "cases"):
            return self._compound(node, loop)
        parts = [it for it in ast.iter_child_nodes(node) if not isinstance(it, ast.Lambda)]
        begin = _probe(node, "begin", self._site(node, *parts))
        if isinstance(node, ast.Continue) and loop is not None:
            return [begin, _probe(node, "begin", loop), node]
        if isinstance(node, ast.Return):
            if node.value is None:
                return [begin, _probe(node, "give", None), node]
            node.value = _giving(node.value, node.value)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(node.value, ast.Lambda):
            self._lambda(node.value)
        return [begin, node]

    def _definition(self, node: ast.stmt) -> None:
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                self._definition(member)
        elif isinstance(node, FUNCTIONS):
            opening, rest = _split_opening(node.body)
            enter = _probe(node, "enter", self._site(node, *_parameters(node.args)))
            node.body = [*opening, enter, *self._block(rest, None), _probe(node, "leave")]

    def _lambda(self, node: ast.Lambda) -> None:
        """A lambda that is given a name is a function. Any other is part of its statement."""
        enter = _call(node, "enter", self._site(node, *_parameters(node.args)))
        begin = _call(node, "begin", self._site(node.body, node.body))
        node.body = _giving(node.body, ast.BoolOp(ast.Or(), [enter, begin, node.body], **_position(node)))

    def _branching(
        self, node: ast.If | ast.For | ast.AsyncFor | ast.While, loop: int | None
    ) -> list[ast.stmt]:
        head = [node.test] if isinstance(node, (ast.If, ast.While)) else [node.target, node.iter]
        site = self._site(node, *head)
        if isinstance(node, ast.If):
            kind, body = "if", self._block(node.body, loop)
        else:
            kind, body = "loop", [*self._block(node.body, site), _probe(node, "begin", site)]
        node.body = [_probe(node, "branch", kind, True), *body]
        node.orelse = [_probe(node, "branch", kind, False), *self._block(node.orelse, loop)]
        return [_probe(node, "begin", site), node]

    def _compound(self, node: ast.stmt, loop: int | None) -> list[ast.stmt]:
        """Handle `try`, `with` and `match`."""
        for holder in (node, *getattr(node, "handlers", []), *getattr(node, "cases", [])):
            for name in BLOCKS:
                if hasattr(holder, name):
                    setattr(holder, name, self._block(getattr(holder, name), loop))
        head = [it for it in ast.iter_child_nodes(node) if isinstance(it, (ast.expr, ast.withitem))]
        return [_probe(node, "begin", self._site(node, *head)), node] if head else [node]


def _split_opening(body: list[ast.stmt]) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """Set apart what has to stay first: a docstring, and imports from `__future__`."""
    count = int(isinstance(body[0], ast.Expr) and isinstance(body[0].value, ast.Constant))
    while count < len(body) and getattr(body[count], "module", None) == "__future__":
        count += 1
    return body[:count], body[count:]


def _parameters(args: ast.arguments) -> list[ast.Name]:
    every = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
    return [ast.Name(it.arg, ast.Store()) for it in every if it is not None]


def _position(node: ast.stmt | ast.expr) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}


def _call(node: ast.stmt | ast.expr, method: str, *args: ast.expr | str | int | None) -> ast.Call:
    at = _position(node)
    callee = ast.Attribute(ast.Name(RECORDER, ast.Load(), **at), method, ast.Load(), **at)
    return ast.Call(
        callee, [it if isinstance(it, ast.expr) else ast.Constant(it, **at) for it in args], [], **at
    )


def _probe(node: ast.stmt, method: str, *args: str | int | None) -> ast.stmt:
    """Make `RECORDER and RECORDER.method(*args)`."""
    at = _position(node)
    recorder = ast.Name(RECORDER, ast.Load(), **at)
    return ast.Expr(ast.BoolOp(ast.And(), [recorder, _call(node, method, *args)], **at), **at)


def _giving(plain: ast.expr, recorded: ast.expr) -> ast.expr:
    """Make `RECORDER.give(recorded) if RECORDER else plain`."""
    at = _position(plain)
    return ast.IfExp(ast.Name(RECORDER, ast.Load(), **at), _call(plain, "give", recorded), plain, **at)
