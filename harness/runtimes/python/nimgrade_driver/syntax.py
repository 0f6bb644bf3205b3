"""A syntax tree as JSON for the host's dump.ts. It is a flat list, so that no depth is too much for it."""

from __future__ import annotations

import ast

from .channel import Fields
from .unit import Unit

WORDS = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)


def dump_of(unit: Unit) -> Fields:
    nodes: list[ast.AST] = [unit.tree]

    def place_of(child: object) -> int | None:
        if not isinstance(child, ast.AST):
            return None
        nodes.append(child)
        return len(nodes) - 1

    dumped = []
    for node in nodes:
        fields: Fields = {}
        children = {}
        for key, value in vars(node).items():
            if isinstance(value, WORDS):
                fields[key] = type(value).__name__
            elif isinstance(value, ast.AST):
                children[key] = [place_of(value)]
            elif not isinstance(value, list):
                if _fits_json(value):
                    fields[key] = value
            elif value and isinstance(value[0], (str, *WORDS)):
                fields[key] = [it if isinstance(it, str) else type(it).__name__ for it in value]
            else:
                children[key] = [place_of(it) for it in value]
        dumped.append((type(node).__name__, fields, children))
    return {**unit.place, "text": unit.text, "nodes": dumped}


def _fits_json(value: object) -> bool:
    return abs(value) < 2**53 if isinstance(value, (int, float)) else value is None or isinstance(value, str)
