"""Runs an author's statements beside a student's code."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Mapping
from types import ModuleType

from .channel import Fields
from .encode import encode

NAME = "__statements__"


class Scope:
    def __init__(self, names: Mapping[str, object]) -> None:
        # A module, since dataclasses and pickle look for the one that a class was defined in.
        self._names = vars(sys.modules.setdefault(NAME, ModuleType(NAME)))
        self._names.clear()
        self._names.update(names, __name__=NAME, __builtins__=builtins)

    def observe(self, statement: str) -> Fields:
        tree = ast.parse(statement, "<statement>")
        if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr):
            code = compile(ast.Expression(tree.body[0].value), "<statement>", "eval", dont_inherit=True)
            return {"returned": encode(eval(code, self._names))}
        exec(compile(tree, "<statement>", "exec", dont_inherit=True), self._names)
        return {}
