"""Runs a file of tests so that its `assert` statements and its comparisons are noted."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .ledger import ledger

SIGNS: dict[type, str] = {
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
OPERATIONS: dict[str, Callable[[Any, Any], object]] = {
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le},
    **{">": operator.gt, ">=": operator.ge, "is": operator.is_, "is not": operator.is_not},
    **{"in": lambda a, b: a in b, "not in": lambda a, b: a not in b},
}


def execute(module: ModuleType, text: str, filename: str) -> None:
    names = vars(module)
    kept: dict[str, object] = {}
    names.update(
        __compare__=_compare,
        __holds__=_holds,
        __keep__=lambda: kept.update({name: it for name, it in names.items() if _is_tool(name, it)}),
        __restore__=lambda: names.update(kept),
    )
    tree = ast.fix_missing_locations(_Rewriter().visit(ast.parse(text, filename)))
    exec(compile(tree, filename, "exec", dont_inherit=True), names)


def _is_tool(name: str, value: object) -> bool:
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return name.startswith("__") or str(home).partition(".")[0] in ("unittest", __package__)


def _compare(signs: tuple[str, ...], *operands: object) -> object:
    result: object = True
    for at, sign in enumerate(signs):
        if not result:
            break
        result = OPERATIONS[sign](operands[at], operands[at + 1])
        if not sign.startswith("is"):
            ledger.inspect(sign, operands[at : at + 2])
    return result


def _holds(relation: str, *operands: object) -> bool:
    if relation in OPERATIONS:
        held = bool(_compare((relation,), *operands))
    else:
        held = bool(operands[0]) == (relation == "true")
    ledger.note("assert", ledger.lines(), relation, operands, held)
    return held


def _call(name: str, at: ast.AST, *args: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(args), []), at)


class _Rewriter(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        signs = tuple(SIGNS[type(it)] for it in node.ops)
        # The end of a chain is only worked out if its start holds.
        is_safe = all(isinstance(it, (ast.Name, ast.Constant, ast.UnaryOp)) for it in node.comparators[1:])
        if not is_safe or signs in (("is",), ("is not",)):
            return node
        spelt = ast.Tuple([ast.Constant(it) for it in signs], ast.Load())
        return _call("__compare__", node, spelt, node.left, *node.comparators)

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        is_all = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
        tests = node.test.values if is_all and isinstance(node.test, ast.BoolOp) else [node.test]
        return [self._asserting(it, node) for it in tests]

    def _asserting(self, test: ast.expr, node: ast.Assert) -> ast.stmt:
        relation, operands = "true", [test]
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            relation, operands = SIGNS[type(test.ops[0])], [test.left, *test.comparators]
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            relation, operands = "false", [test.operand]
        holds = _call("__holds__", node, ast.Constant(relation), *map(self.visit, operands))
        # Python would leave a real `assert` out if it were started with -O.
        error = _call("AssertionError", node, *([node.msg] if node.msg else []))
        return ast.copy_location(ast.If(holds, [ast.Pass()], [ast.Raise(error, None)]), node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        """`from lab import *` must not put the student's `unittest` in the place of ours."""
        if node.names[0].name != "*":
            return node
        return [ast.Expr(_call("__keep__", node)), node, ast.Expr(_call("__restore__", node))]
