"""What a file defines and documents, read from its syntax tree."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .channel import Fields
from .unit import Unit, statements_in

TOOL_DIRECTIVE = re.compile(
    r"#!|#\W*(en)?coding[:=]\s*[-\w.]+\W*$|# ?In\[[\d ]*\]"
    r"|#\s*((pylint|flake8|ruff|mypy|pyright|fmt|vim):|noqa\b|type: ignore)"
)
# Strings are matched too, so that a # in one is not taken for a comment.
STRING_OR_COMMENT = re.compile(
    r"""(?s:\"{3}(?:\\.|.)*?\"{3}|'{3}(?:\\.|.)*?'{3})|"(?:\\.|[^"\n\\])*"|'(?:\\.|[^'\n\\])*'|(#.*)"""
)
# Variables that say whose work a file is.
CREDIT = re.compile(r"__\w+__$|(\w+_)?(authors?|partners?|students?|names?)$", re.I)
NO_CREDIT = ("__all__", "__slots__")
WORDY = re.compile(r"[^\W_]")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# How much of a docstring the host is told.
DOCUMENTATION_CHARACTERS = 400


def header_of(parts: list[tuple[str, Unit]]) -> list[str]:
    """Return the lines that are written for a reader before the first definition.

    Each part is a file or a cell, with the text that stands above it in a notebook.
    """
    texts: list[str] = []
    for above, unit in parts:
        end = min((it.lineno for it in statements_in(unit.tree) if _is_definition(it)), default=None)
        opening = unit.text if end is None else "\n".join(unit.text.split("\n")[: end - 1])
        comments = [it for it in STRING_OR_COMMENT.findall(opening) if not TOOL_DIRECTIVE.match(it)]
        statements = [it for it in unit.tree.body if end is None or it.lineno < end]
        texts += [above, *comments, *(text for it in statements for text in _prose_of(it))]
        if end is not None:
            break
    return [line.strip("# \t") for text in texts for line in text.split("\n") if WORDY.search(line)]


def _is_definition(node: ast.stmt) -> bool:
    return isinstance(node, (*FUNCTIONS, ast.ClassDef)) or isinstance(
        getattr(node, "value", None), ast.Lambda
    )


def _prose_of(node: ast.stmt) -> list[str]:
    """Return the texts of a string that stands alone, or that is assigned to `__author__` or the like."""
    if isinstance(node, (ast.Assign, ast.AnnAssign)):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        name = getattr(target, "id", "")
        if not CREDIT.match(name) or name in NO_CREDIT:
            return []
    elif not (isinstance(node, ast.Expr) and _is_text(node.value)):
        return []
    return [it.value for it in ast.walk(node) if isinstance(it, ast.Constant) and isinstance(it.value, str)]


def _is_text(node: ast.expr) -> bool:
    """Tell whether an expression is a string, or is made from one by `+`, `%` or `.format()`."""
    if isinstance(node, ast.BinOp):
        return _is_text(node.left)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return _is_text(node.func.value)
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def definitions_of(unit: Unit) -> Iterator[Fields]:
    top_level = set(unit.tree.body)

    def definition(node: ast.stmt, name: str, documentation: str, alias_of: list[str]) -> Fields:
        text = documentation.strip()[:DOCUMENTATION_CHARACTERS]
        return {
            "name": name,
            "location": {**unit.place, "line": node.lineno},
            **({"documentation": "proper", "text": text} if text else {"documentation": "none"}),
            "isFunction": _is_definition(node) and not isinstance(node, ast.ClassDef),
            "isTopLevel": node in top_level,
            "aliasOf": alias_of,
        }

    for node in statements_in(unit.tree):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield definition(
                node, node.name, _docstring(node.body) or _decorator_text(node.decorator_list), []
            )
        elif isinstance(node, ast.ImportFrom):
            yield from (definition(node, it.asname, "", [it.name]) for it in node.names if it.asname)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value is not None:
            for target, value in _assignments(node, node.value):
                if isinstance(target, ast.Name):
                    yield definition(node, target.id, "", _names_behind(value))
                elif isinstance(target, ast.Attribute) and target.attr == "__doc__":
                    text = str(value.value or "") if isinstance(value, ast.Constant) else ast.unparse(value)
                    yield from (definition(node, name, text, []) for name in _names_behind(target.value))


def _docstring(body: list[ast.stmt]) -> str:
    """An f-string, or a string below an import or `global`, is none to Python, but documents all the same."""
    first = next((it for it in body if not isinstance(it, (ast.Import, ast.ImportFrom, ast.Global))), None)
    lines = "".join(_prose_of(first)).split("\n") if isinstance(first, ast.Expr) else []
    return "\n".join(line.strip() for line in lines)


def _decorator_text(decorators: list[ast.expr]) -> str:
    """A decorator that is given a string may make it the docstring, so that gets the benefit of the doubt."""
    given = [part for it in decorators if isinstance(it, ast.Call) for part in it.args]
    return next((it.value for it in given if isinstance(it, ast.Constant) and isinstance(it.value, str)), "")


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
