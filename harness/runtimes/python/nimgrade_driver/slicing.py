"""Chooses the statements of a notebook that the graded names depend on.

This is a guess, which saves the time of long trials and keeps last cells from spoiling the work. It cannot
cost the points: a notebook that fails by it is run again with every statement.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable

from .effects import body_effects, effects_of, with_calls

# The statements to run, in order, and whether each is needed: whether it defines or fills what is graded.
# The others only touch it, as a check that prints does, but so does a helper that fills its argument.
# Those run briefly, and their errors are dropped.
Reading = dict[ast.stmt, bool]

DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef)
UNCONDITIONAL = (ast.Expr, ast.Assign, ast.For)
REMOVING = ("remove", "clear", "pop")
SAVING = ("open", "dump", "write")


class Statement:
    """A top-level statement, with what it does by itself, through its calls, and in functions it defines."""

    def __init__(self, node: ast.stmt, cell: int) -> None:
        self.node, self.cell = node, cell
        self.direct = self.running = effects_of(node)
        self.body = body_effects(node)
        # It calls a graded function, itself or through others.
        self.is_trial = False

    def calls_any(self, prefixes: tuple[str, ...]) -> bool:
        return any(it.startswith(prefixes) for it in self.direct.calls)


class Slicer:
    def __init__(self, cells: list[list[ast.stmt]], wanted: set[str]) -> None:
        """`wanted` holds every spelling of every graded name."""
        self._wanted = wanted
        self._all = [Statement(node, number) for number, cell in enumerate(cells) for node in cell]
        defined = {name for it in self._all if it.body.reads for name in it.direct.binds}
        self._functions = wanted & defined.union(*(it.direct.calls for it in self._all))
        direct, bodies = [it.direct for it in self._all], [it.body for it in self._all]
        for it in self._all:
            it.running = with_calls(it.direct, direct, bodies)
            # Trying a graded function out cannot be what defines it.
            it.is_trial = bool(it.running.reads & self._functions)
        self.trials = {it.node for it in self._all if it.is_trial}
        # `random.seed(1)` looks like a change to `random`, but is none.
        self._modules = {
            name for it in self._all if isinstance(it.node, DECLARATIONS) for name in it.direct.binds
        }
        self._writes = {it: it.running.binds | (it.running.changes - self._modules) for it in self._all}

    def work(self) -> Reading:
        """Take the cells from the top, and the work to end where it is tried out or saved."""
        statements = self._all
        end = _end_of_work(statements, self._wanted, self._functions)
        # What follows the work may supply a name that is still lacking, but may not spoil one that is in use.
        work = statements[:end]
        in_use = set(dir(builtins)).union(*(it.running.binds for it in work))
        candidates = work + [it for it in statements[end:] if not self._writes[it] & in_use]

        needed, names = _closure(candidates, self._defines, self._wanted | {"*"})
        touching = _touching(work, names - self._modules)
        maybe, _ = _closure(candidates, lambda it, known: it in touching or self._defines(it, known), names)
        futures = {it for it in statements if getattr(it.node, "module", None) == "__future__"}
        return {
            it.node: it in needed and not it.is_trial for it in statements if it in maybe or it in futures
        }

    def everything(self) -> Reading:
        needed, _ = self.behind(self._wanted)
        return {it.node: it.node in needed for it in self._all}

    def early_uses(self) -> list[tuple[ast.stmt, str]]:
        """Return each plain statement that reads a name which only a later one defines, and that name."""
        found: list[tuple[ast.stmt, str]] = []
        known = set(dir(builtins)) | {"_", "display"}
        bound = set().union(*(it.direct.binds for it in self._all))
        for it in self._all:
            known |= it.running.binds
            if isinstance(it.node, UNCONDITIONAL) and "*" not in known:
                found += [(it.node, name) for name in sorted(it.direct.reads & bound - known)]
            if it.running.reads & {"exec", "globals"}:
                break
        return found

    def behind(self, names: set[str]) -> tuple[set[ast.stmt], set[str]]:
        """Return the statements, wherever they stand, and the variables that some names depend on."""
        needed, names = _closure(self._all, self._defines, names | {"*"})
        return {it.node for it in needed if not it.is_trial}, names

    def _defines(self, it: Statement, names: set[str]) -> bool:
        if it.is_trial:
            return bool((it.running.binds | it.direct.changes) & self._wanted & names)
        return bool(self._writes[it] & names)


def _closure(
    candidates: list[Statement], is_chosen: Callable[[Statement, set[str]], bool], names: set[str]
) -> tuple[set[Statement], set[str]]:
    """Choose statements until the names that the chosen ones read bring in no more."""
    chosen: set[Statement] = set()
    while found := {it for it in candidates if it not in chosen and is_chosen(it, names)}:
        chosen |= found
        names = names.union(*(it.running.reads | it.body.reads for it in found))
    return chosen, names


def _touching(statements: list[Statement], names: set[str]) -> set[Statement]:
    """Find what hands on the data behind these names, or sets the interpreter up."""
    data = names & {name for it in statements for name in it.running.binds}
    for it in statements:
        # After `other = data`, filling one fills both.
        if isinstance(it.node, ast.Assign) and it.direct.reads & data:
            data |= it.direct.binds
    return {
        it for it in statements if "sys" in it.direct.changes or (not it.is_trial and it.running.reads & data)
    }


def _end_of_work(statements: list[Statement], wanted: set[str], functions: set[str]) -> int:
    """Find where the main trial or, failing that, the saving begins, once the graded names exist."""
    binders = [
        [i for i, it in enumerate(statements) if name in it.running.binds] for name in wanted - functions
    ]
    definers = [i for i, it in enumerate(statements) if it.direct.binds & functions]
    if not definers:
        return len(statements)
    ready = max(definers[-1], *(found[0] for found in binders if found), 0)
    later = list(enumerate(statements))[ready + 1 :]
    trials = [(i, it) for i, it in later if it.is_trial]
    loops = [(i, it) for i, it in trials if isinstance(it.node, (ast.For, ast.While))]
    main_trial = loops[:1] or trials[-1:]
    saving = {it.cell for _, it in later if it.calls_any(SAVING)} - {statements[ready].cell}
    # What stands above a trial in its cell sets it up, unless that is the function's own cell.
    cells = saving | ({it.cell for _, it in main_trial} - {statements[ready].cell})
    beginnings = [i for i, it in later if it.cell in cells] + [i for i, _ in main_trial]
    end = min(beginnings, default=len(statements))
    # A later cell that adds to graded data is still part of the work. One that replaces the data is not.
    for index, it in list(enumerate(statements))[end:]:
        if it.running.binds & wanted:
            break
        if it.running.changes & wanted and not (it.is_trial or it.cell in saving or it.calls_any(REMOVING)):
            end = index + 1
    return end
