"""Chooses the statements of a notebook that the graded names depend on."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable

from .effects import body_effects, effects_of, nodes_run_now, with_calls

# The statements to run, in order, and whether each is needed: whether it defines or fills what is graded.
# The others only touch it, as a check that prints does, but so does a helper that fills its argument.
# Those run briefly, and their errors are dropped.
Reading = dict[ast.stmt, bool]

DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef)
REMOVING = ("remove", "clear", "pop", "relabel")
SAVING = ("open", "dump", "write")


class Statement:
    """A top-level statement, with what it does by itself, through its calls, and in functions it defines."""

    def __init__(self, node: ast.stmt, cell: int) -> None:
        self.node, self.cell = node, cell
        self.direct = self.running = effects_of(node)
        self.body = body_effects(node)
        self.plays = False

    def calls_any(self, prefixes: tuple[str, ...]) -> bool:
        callees = [it.func for it in nodes_run_now(self.node) if isinstance(it, ast.Call)]
        return any(str(getattr(it, "attr", getattr(it, "id", ""))).startswith(prefixes) for it in callees)


class Slicer:
    """Reads a notebook in two ways. The second is tried when the first scores 0."""

    def __init__(self, cells: list[list[ast.stmt]], wanted: set[str]) -> None:
        self._wanted = wanted
        self._all = [Statement(node, number) for number, cell in enumerate(cells) for node in cell]
        self._functions = wanted & {name for it in self._all if it.body.reads for name in it.direct.binds}
        direct, bodies = [it.direct for it in self._all], [it.body for it in self._all]
        for it in self._all:
            it.running = with_calls(it.direct, direct, bodies)
            # Playing games with a graded function cannot be what defines it.
            it.plays = bool(it.running.reads & self._functions)

    def first_reading(self) -> Reading:
        """Take the cells from the top, and the work to end where a simulation or an export begins."""
        chosen = self._choose(_end_of_work(self._all, self._wanted, self._functions))
        return {it.node: needed for it, needed in chosen.items()}

    def second_reading(self) -> Reading:
        """Take all cells for the work, and let a statement wait for names that are only defined below it."""
        chosen = self._choose(len(self._all))
        return {it.node: chosen[it] for it in _in_working_order([*chosen])}

    def _choose(self, end_of_work: int) -> dict[Statement, bool]:
        statements, wanted = self._all, self._wanted
        # `nx.draw(...)` looks like a change to `nx`, but is none.
        modules = {name for it in statements if isinstance(it.node, DECLARATIONS) for name in it.direct.binds}
        writes = {it: it.running.binds | (it.running.changes - modules) for it in statements}

        def defines(it: Statement, names: set[str]) -> bool:
            return bool((it.running.binds | it.direct.changes) & wanted if it.plays else writes[it] & names)

        # What follows the work may supply a name that is still lacking, but may not spoil one that is in use.
        work = statements[:end_of_work]
        in_use = set(dir(builtins)).union(*(it.running.binds for it in work))
        candidates = work + [it for it in statements[end_of_work:] if not writes[it] & in_use]
        questions = _questions_over_values(statements)
        candidates = [it for it in candidates if it not in questions]

        needed, names = _closure(candidates, defines, wanted | {"*"})
        touching = _touching(work, names - modules)
        maybe, _ = _closure(candidates, lambda it, known: it in touching or defines(it, known), names)
        futures = {it for it in statements if getattr(it.node, "module", None) == "__future__"}
        return {it: it in needed and not it.plays for it in statements if it in maybe or it in futures}


def _in_working_order(statements: list[Statement]) -> list[Statement]:
    unbound = {name for it in statements for name in it.running.binds}.difference(dir(builtins))
    ordered: list[Statement] = []
    while statements:
        ready = (it for it in statements if (it.running.reads & unbound) <= it.running.binds)
        ordered.append(next(ready, statements[0]))
        statements.remove(ordered[-1])
        unbound -= ordered[-1].running.binds
    return ordered


def _closure(
    candidates: list[Statement], is_chosen: Callable[[Statement, set[str]], bool], names: set[str]
) -> tuple[set[Statement], set[str]]:
    """Choose statements until the names that the chosen ones read bring in no more."""
    chosen: set[Statement] = set()
    while found := {it for it in candidates if it not in chosen and is_chosen(it, names)}:
        chosen |= found
        names = names.union(*(it.running.reads | it.body.reads for it in found))
    return chosen, names


def _questions_over_values(statements: list[Statement]) -> set[Statement]:
    """Find what asks for a name that has a value already. Input never comes, so that can only spoil it."""
    bound: set[str] = set()
    questions: set[Statement] = set()
    for it in statements:
        if it.direct.binds & bound and it.calls_any(("input",)):
            questions.add(it)
        bound |= it.direct.binds
    return questions


def _touching(statements: list[Statement], names: set[str]) -> set[Statement]:
    """Find what hands on the data behind these names, or sets the interpreter up."""
    data = names & {name for it in statements for name in it.running.binds}
    for it in statements:
        # After `H = G`, filling H fills G.
        if isinstance(it.node, ast.Assign) and it.direct.reads & data:
            data |= it.direct.binds
    return {
        it for it in statements if "sys" in it.direct.changes or (not it.plays and it.running.reads & data)
    }


def _end_of_work(statements: list[Statement], wanted: set[str], functions: set[str]) -> int:
    """Find where the simulation or, failing that, the export begins, once the graded names exist."""
    binders = [
        [i for i, it in enumerate(statements) if name in it.running.binds] for name in wanted - functions
    ]
    definers = [i for i, it in enumerate(statements) if it.direct.binds & functions]
    if not definers or not all(binders):
        return len(statements)
    ready = max(definers[-1], *(found[0] for found in binders), 0)
    later = list(enumerate(statements))[ready + 1 :]
    games = [(i, it) for i, it in later if it.plays]
    loops = [(i, it) for i, it in games if isinstance(it.node, (ast.For, ast.While))]
    simulation = loops[:1] or games[-1:]
    saving = {it.cell for _, it in later if it.calls_any(SAVING)} - {statements[ready].cell}
    # What stands above the games in their cell sets them up, unless that is the function's own cell.
    cells = saving | ({it.cell for _, it in simulation} - {statements[ready].cell})
    beginnings = [i for i, it in later if it.cell in cells] + [i for i, _ in simulation]
    # A cell that was added at the end to complete the graph is still part of the work.
    fills = [
        i + 1
        for i, it in later
        if it.running.changes & wanted and not (it.plays or it.cell in saving or it.calls_any(REMOVING))
    ]
    return max([min(beginnings, default=len(statements)), *fills])
