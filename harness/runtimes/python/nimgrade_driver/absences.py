"""The packages that a submission imports and this Python lacks, and which failures they may be behind."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Mapping
from traceback import walk_tb
from types import FrameType

from .effects import effects_of
from .standins import Ledger, StandIn, Use
from .unit import Unit

IMPORTS = (ast.Import, ast.ImportFrom)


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

    def suspect(self, wanted: set[str], has_failed: bool) -> Use | None:
        """Return a use of a stand-in, while loading, that the graded names may depend on."""
        from .slicing import Slicer

        uses = [
            it
            for it in self.ledger.uses.values()
            if it.filename in self._units and (it.gave_value or it.took_data)
        ]
        readings: dict[object, dict[ast.stmt, bool]] = {}
        for use in uses:
            unit = self._units[use.filename]
            file = unit.place["file"]
            if file not in readings:
                own = [it for it in self._units.values() if it.place["file"] == file]
                # Whatever another file mentions, it may take from this one.
                taken = [_words_in(it.tree) for it in self._units.values() if it not in own]
                readings[file] = Slicer([it.tree.body for it in own], wanted.union(*taken)).second_reading()
            for statement in unit.around(use.line)[:1]:
                is_needed = readings[file].get(statement)
                if is_needed or (is_needed is not None and use.took_data):
                    return use
                # The made-up value may be what the load failed on.
                if has_failed and use.gave_value and not isinstance(statement, (ast.Expr, ast.FunctionDef)):
                    return use
        return None

    def _undefined_names(self) -> set[str]:
        nodes = [node for unit in self._units.values() for node in ast.walk(unit.tree)]
        read = {it.id for it in nodes if isinstance(it, ast.Name)}
        stored = {it.id for it in nodes if isinstance(it, ast.Name) and not isinstance(it.ctx, ast.Load)}
        declared = {getattr(it, "name", None) for it in nodes} | {getattr(it, "arg", None) for it in nodes}
        return read.difference(stored, declared, dir(builtins))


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
