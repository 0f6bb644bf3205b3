"""Chooses the statements of a notebook that the graded names depend on.

This is a guess, which saves the time of a simulation and keeps last cells from spoiling the work. It cannot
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
            # Playing games with a graded function cannot be what defines it.
            it.plays = bool(it.running.reads & self._functions)
        self.playing = {it.node for it in self._all if it.plays}
        # `nx.draw(...)` looks like a change to `nx`, but is none.
        self._modules = {
            name for it in self._all if isinstance(it.node, DECLARATIONS) for name in it.direct.binds
        }
        self._writes = {it: it.running.binds | (it.running.changes - self._modules) for it in self._all}

    def work(self) -> Reading:
        """Take the cells from the top, and the work to end where a simulation or an export begins."""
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
        return {it.node: it in needed and not it.plays for it in statements if it in maybe or it in futures}

    def everything(self) -> Reading:
        needed, _ = self.behind(self._wanted)
        return {it.node: it.node in needed for it in self._all}

    def behind(self, names: set[str]) -> tuple[set[ast.stmt], set[str]]:
        """Return the statements, wherever they stand, and the variables that some names depend on."""
        needed, names = _closure(self._all, self._defines, names | {"*"})
        return {it.node for it in needed if not it.plays}, names

    def _defines(self, it: Statement, names: set[str]) -> bool:
        if it.plays:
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
    if not definers:
        return len(statements)
    ready = max(definers[-1], *(found[0] for found in binders if found), 0)
    later = list(enumerate(statements))[ready + 1 :]
    games = [(i, it) for i, it in later if it.plays]
    loops = [(i, it) for i, it in games if isinstance(it.node, (ast.For, ast.While))]
    simulation = loops[:1] or games[-1:]
    saving = {it.cell for _, it in later if it.calls_any(SAVING)} - {statements[ready].cell}
    # What stands above the games in their cell sets them up, unless that is the function's own cell.
    cells = saving | ({it.cell for _, it in simulation} - {statements[ready].cell})
    beginnings = [i for i, it in later if it.cell in cells] + [i for i, _ in simulation]
    end = min(beginnings, default=len(statements))
    # A cell that was added at the end to complete the graph is still part of the work. A new graph is not.
    for index, it in list(enumerate(statements))[end:]:
        if it.running.binds & wanted:
            break
        if it.running.changes & wanted and not (it.plays or it.cell in saving or it.calls_any(REMOVING)):
            end = index + 1
    return end
