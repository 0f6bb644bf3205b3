"""The packages that a submission imports and this Python lacks, and which failures they may be behind."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Mapping
from traceback import walk_tb
from types import FrameType, ModuleType

from .effects import effects_of
from .slicing import Slicer
from .standins import Ledger, StandIn, Use, can_change
from .steps import Step
from .unit import Unit

IMPORTS = (ast.Import, ast.ImportFrom)
KEEPING_NOTHING = (ast.Expr, ast.FunctionDef)


class Absences:
    def __init__(self, units: Mapping[str, Unit]) -> None:
        self.ledger = Ledger()
        # A package that `from package import *` named. It may be why a graded name is not defined.
        self.starred: str | None = None
        self._units = units
        self._latest = ""
        # The packages of the names that a failed import in a `try` would have bound.
        self._unbound: dict[str, str] = {}

    def stand_in(self, package: str, importer: FrameType, is_starred: bool) -> StandIn | None:
        """Return what an import yields, or None where its author has provided for its failure."""
        self._latest = package
        around = self._units[importer.f_code.co_filename].around(importer.f_lineno)
        for guard in around:
            if isinstance(guard, ast.Try) and _expects_failure(guard, importer.f_lineno):
                self._unbound.update(dict.fromkeys(effects_of(ast.Module(guard.body, [])).binds, package))
                return None
        stand_in = StandIn(package, self.ledger)
        if is_starred:
            self.starred = self.starred or package
            vars(stand_in)["__all__"] = sorted(self._undefined_names() - set(importer.f_globals))
        return stand_in

    def behind(self, error: BaseException) -> str | None:
        """Name the package whose absence an error comes from, if it does."""
        if self.ledger.refused is not None:
            return str(self.ledger.refused)
        if type(error) not in (TypeError, AttributeError, NameError):
            return None
        # A built-in may refuse a stand-in without asking it anything.
        if any(isinstance(it, str) and StandIn.__name__ in it for it in error.args):
            return self._latest
        for frame, line in [*walk_tb(error.__traceback__)][-1:]:
            unit = self._units.get(frame.f_code.co_filename)
            for statement in unit.around(line)[-1:] if unit else []:
                for name in sorted(effects_of(statement).reads & set(self._unbound)):
                    if frame.f_locals.get(name, frame.f_globals.get(name)) is None:
                        return self._unbound[name]
        return None

    def step_over(self, package: str, error: Exception, step: Step, module: ModuleType) -> Step | None:
        """Let a failed top-level import, assignment or call yield stand-ins, and return what follows."""
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if _is_top_or_function(frame, self._units)]
        body = step.tree.body
        failed = [it for it in body if lines and it.lineno <= lines[0] <= (it.end_lineno or 0)]
        if self.ledger.refused is not None or len(lines) != 1 or len(failed) != 1:
            return None
        if not isinstance(failed[0], (ast.Assign, ast.AnnAssign, ast.Expr, ast.ImportFrom)):
            return None
        effects = effects_of(failed[0])
        vars(module).update(dict.fromkeys(effects.binds, StandIn(package, self.ledger)))
        use = self.ledger.use_at(package, step.filename, failed[0].lineno)
        use.gave_value = True
        use.handed |= {it for it in effects.reads if can_change(vars(module).get(it))}
        return Step(step.filename, ast.Module(body[body.index(failed[0]) + 1 :], []), step.seconds)

    def suspects(self, wanted: Mapping[str, list[str]], has_thrown: bool) -> dict[str, Use]:
        """Return, for each wanted name that may depend on one, a use of a stand-in while loading."""
        found: dict[str, Use] = {}
        uses = [it for it in self.ledger.uses.values() if it.gave_value or it.handed]
        for file in dict.fromkeys(unit.place["file"] for unit in self._units.values()):
            own = {name: unit for name, unit in self._units.items() if unit.place["file"] == file}
            placed = [(use, own[use.filename].around(use.line)[:1]) for use in uses if use.filename in own]
            if not placed:
                continue
            # Whatever another file mentions, it may take from this one.
            taken = set().union(*(_words_in(it.tree) for name, it in self._units.items() if name not in own))
            slicer = Slicer([it.tree.body for it in own.values()], set().union(*wanted.values()))
            for name, spellings in wanted.items():
                needed, names = slicer.behind(taken.union(spellings))
                for use, statements in placed:
                    # A made-up value that was kept may be what the load failed on.
                    is_kept = use.gave_value and not any(isinstance(it, KEEPING_NOTHING) for it in statements)
                    if needed.intersection(statements) or use.handed & names or (has_thrown and is_kept):
                        found.setdefault(name, use)
        return found

    def _undefined_names(self) -> set[str]:
        nodes = [node for unit in self._units.values() for node in ast.walk(unit.tree)]
        read = {it.id for it in nodes if isinstance(it, ast.Name)}
        stored = {it.id for it in nodes if isinstance(it, ast.Name) and not isinstance(it.ctx, ast.Load)}
        declared = {getattr(it, "name", None) for it in nodes} | {getattr(it, "arg", None) for it in nodes}
        return read.difference(stored, declared, dir(builtins))


def _is_top_or_function(frame: FrameType, units: Mapping[str, Unit]) -> bool:
    """Older Pythons give a comprehension a frame of its own, which does not count."""
    return frame.f_code.co_filename in units and not frame.f_code.co_name.endswith(("comp>", "expr>"))


def _expects_failure(guard: ast.Try, line: int) -> bool:
    """Tell whether a `try` is there for its imports, and not for whatever else may go wrong in it."""
    if not guard.handlers or line > (guard.body[-1].end_lineno or 0):
        return False
    caught = set().union(*(_words_in(it.type) for it in guard.handlers if it.type))
    names_it = bool(caught & {"ImportError", "ModuleNotFoundError"})
    return names_it or guard.col_offset == 0 or all(isinstance(it, IMPORTS) for it in guard.body)


def _words_in(tree: ast.AST) -> set[str]:
    fields = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "attr", "name"))
    return {it for it in fields if isinstance(it, str)}
