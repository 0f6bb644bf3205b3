"""What a file defines and documents, read from its syntax tree."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .channel import Fields

TOOL_DIRECTIVE = re.compile(
    r"#!|#\W*(en)?coding[:=]\s*[-\w.]+\W*$|#\s*((pylint|flake8|ruff|mypy|pyright|fmt|noqa|vim):|type: ignore)"
)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def header_of(tree: ast.Module, text: str) -> list[str]:
    """Return the lines of the module's docstring and of the comments before its first real statement."""
    docstring = ast.get_docstring(tree)
    code = tree.body if docstring is None else tree.body[1:]
    lines = text.split("\n")
    opening = lines[: first_line(code[0]) - 1] if code else lines
    comments = [line.strip() for line in opening if line.strip().startswith("#")]
    prose = [
        line.lstrip("# \t")
        for line in comments
        if not TOOL_DIRECTIVE.match(line) and re.search(r"[^\W_]", line)
    ]
    return prose + [line.strip() for line in (docstring or "").split("\n") if line.strip()]


def first_line(statement: ast.stmt) -> int:
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    return min([statement.lineno, *(decorator.lineno for decorator in decorators)])


def definitions_of(tree: ast.Module, place: Fields) -> Iterator[Fields]:
    """`place` is the file, and in a notebook the cell."""
    top_level = set(tree.body)

    def definition(node: ast.stmt, name: str, documented: bool, alias_of: list[str]) -> Fields:
        return {
            "name": name,
            "location": {**place, "line": node.lineno},
            "documentation": "proper" if documented else "none",
            "isFunction": isinstance(node, FUNCTIONS) or isinstance(getattr(node, "value", None), ast.Lambda),
            "isTopLevel": node in top_level,
            "aliasOf": alias_of,
        }

    for node in ast.walk(tree):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield definition(node, node.name, bool((ast.get_docstring(node) or "").strip()), [])
        elif isinstance(node, ast.ImportFrom):
            yield from (definition(node, it.asname, False, [it.name]) for it in node.names if it.asname)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value is not None:
            for target, value in _assignments(node, node.value):
                if isinstance(target, ast.Name):
                    yield definition(node, target.id, False, _names_behind(value))
                elif isinstance(target, ast.Attribute) and target.attr == "__doc__":
                    is_empty = isinstance(value, ast.Constant) and not str(value.value or "").strip()
                    yield from (
                        definition(node, name, not is_empty, []) for name in _names_behind(target.value)
                    )


def _assignments(node: ast.Assign | ast.AnnAssign, value: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            yield from zip(target.elts, value.elts)
        else:
            yield target, value


def _names_behind(value: ast.expr) -> list[str]:
    """Return the names that an expression passes on: `a`, `x.a`, `wrap(a)`, `Callable()`."""
    if isinstance(value, ast.Name):
        return [value.id]
    if isinstance(value, ast.Attribute):
        return [value.attr]
    if isinstance(value, ast.Call):
        return [name for part in (value.func, *value.args) for name in _names_behind(part)]
    return []
