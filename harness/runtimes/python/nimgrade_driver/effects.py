"""What a statement does to a module's global names, as far as its syntax tree tells."""

from __future__ import annotations

import ast
from collections.abc import Iterator

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Effects:
    """The global names that a piece of code binds, changes in place, and reads."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        self.reads: set[str] = set()
        # The last name of each thing that it calls itself, such as `append`.
        self.calls: set[str] = set()

    def absorb(self, other: Effects, hidden: frozenset[str] = frozenset()) -> None:
        self.binds |= other.binds - hidden
        self.changes |= other.changes - hidden
        self.reads |= other.reads - hidden


def with_calls(own: Effects, direct: list[Effects], bodies: list[Effects]) -> Effects:
    """Add the effects of every function that the code may call."""
    total = Effects()
    total.absorb(own)
    waiting = [i for i, body in enumerate(bodies) if body.reads or body.binds]
    while called := [i for i in waiting if direct[i].binds & total.reads]:
        for i in called:
            total.absorb(bodies[i])
            waiting.remove(i)
    return total


def nodes_run_now(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a tree, leaving out the bodies of functions."""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        yield current
        later = _body_of(current)
        waiting += [child for child in ast.iter_child_nodes(current) if child not in later]


def _body_of(node: ast.AST) -> list[ast.AST]:
    if not isinstance(node, SCOPES):
        return []
    return [*node.body] if isinstance(node.body, list) else [node.body]


def effects_of(tree: ast.AST) -> Effects:
    effects = Effects()
    loop_variables: set[str] = set()
    looped_over: set[str] = set()
    for node in nodes_run_now(tree):
        if isinstance(node, ast.Name):
            (effects.reads if isinstance(node.ctx, ast.Load) else effects.binds).add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            effects.binds.add(node.name)
        elif isinstance(node, ast.alias):
            effects.binds.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, (ast.For, ast.comprehension)):
            loop_variables |= _names_in(node.target)
            looped_over |= _names_in(node.target) & _names_in(node.iter)
        elif isinstance(node, ast.Call):
            effects.calls.add(getattr(node.func, "attr", getattr(node.func, "id", "")))
        elif isinstance(node, ast.AugAssign):
            effects.reads |= _names_in(node.target)
        elif isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
            effects.changes |= {node.value.id} if isinstance(node.value, ast.Name) else set()
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            effects.changes |= _receiver(node.value.func)
    effects.reads -= loop_variables - looped_over
    return effects


def _names_in(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def _receiver(callee: ast.expr) -> set[str]:
    """Name the variable at the root of `table.update` or `table[key].append`."""
    node = callee
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) and node is not callee else set()


def body_effects(statement: ast.stmt) -> Effects:
    """Return what the functions that a statement defines do to globals when they are called."""
    effects = Effects()
    for scope in (node for node in ast.walk(statement) if isinstance(node, SCOPES)):
        inside = Effects()
        for part in _body_of(scope):
            inside.absorb(effects_of(part))
        shared = {name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names}
        parameters = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
        effects.absorb(inside, hidden=frozenset((inside.binds | parameters) - shared))
        # No variable has this name. It marks the statement as one that defines a function.
        effects.reads.add("<function>")
    return effects
