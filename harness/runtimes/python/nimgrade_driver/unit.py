"""A piece of a student's code, parsed."""

from __future__ import annotations

import ast
import os
import warnings
from collections.abc import Iterator

from .channel import Fields

BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")


class Unit:
    """A file, or a notebook's cell. `place` names it, as the start of a location."""

    def __init__(self, place: Fields, text: str) -> None:
        self.place = place
        self.text = text
        self.filename = os.path.abspath(str(place["file"])) + (f"#{place['cell']}" if "cell" in place else "")
        self.tree = ast.Module(body=[], type_ignores=[])
        self.problem: Fields | None = None
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse(text, self.filename)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.problem = syntax_problem(error, place)

    def around(self, line: int) -> list[ast.stmt]:
        """Return the statements that hold a line, the outermost first."""
        return [it for it in statements_in(self.tree) if first_line(it) <= line <= (it.end_lineno or 0)]


def syntax_problem(error: BaseException, place: Fields) -> Fields:
    if not isinstance(error, SyntaxError):
        detail = f"{place['file']} is too long, or nested too deeply, to be read"
        return {"kind": "syntax-error", "detail": detail}
    location = {**place, "line": error.lineno or 1, "column": max(error.offset or 1, 1)}
    return {"kind": "syntax-error", "detail": f"{type(error).__name__}: {error.msg}", "location": location}


def statements_in(tree: ast.AST) -> list[ast.stmt]:
    """Return every statement, the outer ones first. This is many times cheaper than `ast.walk`."""
    found = [tree]
    for node in found:
        fields = vars(node)
        if "body" in fields or "cases" in fields:
            for name in BLOCKS:
                found += fields.get(name, ())
    return [it for it in found if isinstance(it, ast.stmt)]


def first_line(statement: ast.stmt) -> int:
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    return decorators[0].lineno if decorators else statement.lineno


def is_idle_import(name: str, trees: list[ast.Module]) -> bool:
    """Tell whether nothing uses what `from ... import name` brings in."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    bound = {it.asname or name for it in nodes if isinstance(it, ast.alias) and it.name == name}
    return not any(
        isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load) and it.id in bound for it in nodes
    )


def imports_in(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Yield each module that some code may import, with the number of dots before it."""
    for node in statements_in(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, ".".join(filter(None, [node.module, it.name]))) for it in node.names)
