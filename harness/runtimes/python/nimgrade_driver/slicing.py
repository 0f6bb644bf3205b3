"""Chooses the statements of a notebook that the graded names depend on."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Literal, Optional

# `needed` statements define or fill what is graded. `maybe` ones only touch it, as a check that prints
# does, but so does a helper that fills its argument. Those run briefly, and their errors are dropped.
Role = Optional[Literal["needed", "maybe"]]

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Effects:
    """The global names that a piece of code binds, changes in place, and reads."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        self.reads: set[str] = set()

    def absorb(self, other: Effects, hidden: frozenset[str] = frozenset()) -> None:
        self.binds |= other.binds - hidden
        self.changes |= other.changes - hidden
        self.reads |= other.reads - hidden


def choose(statements: list[ast.stmt], wanted: set[str]) -> list[Role]:
    """Give each top-level statement its role, by what it defines and not by where it stands."""
    direct = [_effects(statement) for statement in statements]
    bodies = [_body_effects(statement) for statement in statements]
    running = [_with_calls(effects, direct, bodies) for effects in direct]
    functions = wanted & {name for it, body in zip(direct, bodies) if body.reads for name in it.binds}
    # Playing games with a graded function cannot be what defines it.
    plays = [bool(effects.reads & functions) for effects in running]

    dropped = _undoing_after_simulation(statements, plays, wanted)
    candidates = [i for i in range(len(statements)) if i not in dropped]

    def closure(is_chosen: Callable[[int, set[str]], bool], names: set[str]) -> tuple[set[int], set[str]]:
        chosen: set[int] = set()
        while found := {i for i in candidates if i not in chosen and is_chosen(i, names)}:
            chosen |= found
            names = names.union(*(running[i].reads | bodies[i].reads for i in found))
        return chosen, names

    # `nx.draw(...)` looks like a change to `nx`, but is none.
    modules = {name for it, effects in zip(statements, direct) if _declares(it) for name in effects.binds}

    def defines(i: int, names: set[str]) -> bool:
        if plays[i]:
            return bool((running[i].binds | direct[i].changes) & wanted)
        return bool((running[i].binds | (running[i].changes - modules)) & names)

    needed, names = closure(defines, wanted | {"*"})
    # Reading a module or a function changes nothing, unlike handing a graph or a table to a helper.
    data = (names - modules) & {name for effects in running for name in effects.binds}
    for statement, effects in zip(statements, direct):
        # After `H = G`, filling H fills G.
        if isinstance(statement, ast.Assign) and effects.reads & data:
            data |= effects.binds
    touching = {i for i, effects in enumerate(running) if not plays[i] and effects.reads & data}
    touching |= {i for i, effects in enumerate(direct) if "sys" in effects.changes}
    maybe, _ = closure(lambda i, known: i in touching or defines(i, known), names)
    return [
        "needed" if i in needed and not plays[i] else "maybe" if i in maybe else None
        for i in range(len(statements))
    ]


def _undoing_after_simulation(statements: list[ast.stmt], plays: list[bool], wanted: set[str]) -> set[int]:
    """Find what prunes or converts graded data once the games are played, which is done for the picture."""
    loops = [i for i, it in enumerate(statements) if plays[i] and isinstance(it, (ast.For, ast.While))]

    def undoes(statement: ast.stmt) -> bool:
        effects = _effects(statement)
        calls = [node.attr for node in _nodes_run_now(statement) if isinstance(node, ast.Attribute)]
        removes = any(name.startswith(("remove", "clear", "pop", "relabel")) for name in calls)
        converts = isinstance(statement, ast.Assign) and bool(effects.binds & effects.reads & wanted)
        return converts or (removes and bool(effects.reads & wanted))

    return {i for i in range(loops[-1] + 1, len(statements)) if undoes(statements[i])} if loops else set()


def _declares(statement: ast.stmt) -> bool:
    return isinstance(statement, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef))


def _with_calls(own: Effects, direct: list[Effects], bodies: list[Effects]) -> Effects:
    """Add the effects of every function that the code may call."""
    total = Effects()
    total.absorb(own)
    waiting = [i for i, body in enumerate(bodies) if body.reads or body.binds]
    while called := [i for i in waiting if direct[i].binds & total.reads]:
        for i in called:
            total.absorb(bodies[i])
            waiting.remove(i)
    return total


def _nodes_run_now(node: ast.AST) -> Iterator[ast.AST]:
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


def _effects(tree: ast.AST) -> Effects:
    effects = Effects()
    loop_variables: set[str] = set()
    for node in _nodes_run_now(tree):
        if isinstance(node, ast.Name):
            (effects.reads if isinstance(node.ctx, ast.Load) else effects.binds).add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            effects.binds.add(node.name)
        elif isinstance(node, ast.alias):
            effects.binds.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, (ast.For, ast.comprehension)):
            loop_variables |= {it.id for it in ast.walk(node.target) if isinstance(it, ast.Name)}
        elif isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
            effects.changes |= {node.value.id} if isinstance(node.value, ast.Name) else set()
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            effects.changes |= _receiver(node.value.func)
    effects.reads -= loop_variables
    return effects


def _receiver(callee: ast.expr) -> set[str]:
    """Name the variable at the root of `G.add_node` or `G[state].append`."""
    node = callee
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) and node is not callee else set()


def _body_effects(statement: ast.stmt) -> Effects:
    """Return what the functions that a statement defines do to globals when they are called."""
    effects = Effects()
    for scope in (node for node in ast.walk(statement) if isinstance(node, SCOPES)):
        inside = Effects()
        for part in _body_of(scope):
            inside.absorb(_effects(part))
        shared = {name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names}
        parameters = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
        effects.absorb(inside, hidden=frozenset((inside.binds | parameters) - shared))
        # No variable has this name. It marks the statement as one that defines a function.
        effects.reads.add("<function>")
    return effects
