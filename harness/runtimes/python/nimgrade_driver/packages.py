"""A package that is absent or does not work here can be imported, and fails only a call that uses it."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Mapping, Sequence
from traceback import walk_tb
from types import FrameType, ModuleType, SimpleNamespace
from typing import TYPE_CHECKING

from .channel import Fields
from .encode import clip
from .lacks import refusals
from .steps import Step
from .unit import Unit, is_idle_import
from .watch import steps_taken

if TYPE_CHECKING:
    from .absences import Absences

# Parts of the standard library that only Windows has.
ONLY_ON_WINDOWS = re.compile(r"(?:has no attribute|cannot import name) '(windll|oledll|WinDLL|startfile)'")


class Packages:
    """Watches the student's own imports. All that follows from a failed one is left to `Absences`."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self._absences: Absences | None = None
        self._units = units
        self._is_loading = True
        self._importing_steps = 0

    def tolerate_missing(self) -> None:
        real_import = builtins.__import__

        def tolerant_import(
            name: str,
            globals: Mapping[str, object] | None = None,
            locals: Mapping[str, object] | None = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> object:
            outside = self.steps_outside_imports()
            try:
                module = real_import(name, globals, locals, fromlist or (), level)
            except Exception as error:
                caller = sys._getframe(1)
                stand_in = self._replace(name, error, caller, is_starred="*" in (fromlist or ()))
                if stand_in is None:
                    raise
                return stand_in
            finally:
                self._importing_steps = steps_taken() - outside
            if fromlist and level == 0 and sys._getframe(1).f_code.co_filename in self._units:
                return self._with_idle_names(module, fromlist)
            return module

        vars(builtins)["__import__"] = tolerant_import

    def steps_outside_imports(self) -> int:
        """Return a count of steps that stands still while a module is being imported."""
        return steps_taken() - self._importing_steps

    def refusal(self) -> BaseException | None:
        """Return a lack that student code has met since loading, whatever it made of that."""
        return refusals[0] if refusals and not self._is_loading else None

    def forget_refusal(self) -> None:
        if self._absences is not None:
            self._absences.ledger.refused = None
        if not self._is_loading:
            refusals.clear()

    def raise_refusal(self) -> None:
        """Fail student code that has gone on after a refusal. A load is only made suspect by that."""
        if refusals and not self._is_loading:
            raise refusals[0]
        if self._absences is not None and self._absences.ledger.refused is not None:
            raise self._absences.ledger.refused

    def behind(self, error: BaseException) -> str | None:
        """Name the package whose absence an error comes from, if it does."""
        return (self._absences and self._absences.behind(error)) or missing_package(error)

    def starred(self) -> Fields | None:
        """Return the problem of an absent `from package import *`, which may be why a name is not defined."""
        package = self._absences and self._absences.starred
        return _lack_of(package) if package else None

    def step_over(self, error: Exception, step: Step, module: ModuleType) -> Step | None:
        """Return the rest of a step, if an absent package made it fail and it may go on."""
        package = self.behind(error)
        if package is None:
            return None
        return self._begin_absences().step_over(package, error, step, module)

    def end_loading(
        self, wanted: Mapping[str, list[str]], has_thrown: bool
    ) -> tuple[Fields | None, set[str]]:
        """Refuse stand-ins from now on. Return the lack that may have spoilt wanted names, and those."""
        self._is_loading = False
        if self._absences is not None:
            self._absences.ledger.is_loading = False
        if refusals:
            return {"kind": "unsupported", "detail": str(refusals[0])}, set(wanted)
        if self._absences is None:
            return None, set()
        uses = self._absences.suspects(wanted, has_thrown)
        for use in uses.values():
            location = {**self._units[use.filename].place, "line": use.line}
            return {**_lack_of(use.package), "location": location}, set(uses)
        return None, set()

    def _with_idle_names(self, module: ModuleType, names: Sequence[str]) -> object:
        """Editors add imports unasked, and a library's names differ between releases and systems."""
        absent = [name for name in names if name != "*" and not hasattr(module, name)]
        if not absent or getattr(module, "__file__", None) in self._units:
            return module
        trees = [unit.tree for unit in self._units.values()]
        if not all(is_idle_import(name, trees) and not _is_misspelt(name, module) for name in absent):
            return module
        return SimpleNamespace(**{name: getattr(module, name, None) for name in names})

    def _replace(self, name: str, error: Exception, caller: FrameType, is_starred: bool) -> object:
        is_library = _comes_from_library(error, self._units)
        package = name.partition(".")[0] if is_library else missing_package(error)
        if not package or caller.f_code.co_filename not in self._units:
            return None
        return self._begin_absences().stand_in(package, caller, is_starred)

    def _begin_absences(self) -> Absences:
        if self._absences is None:
            from .absences import Absences

            self._absences = Absences(self._units)
            self._absences.ledger.is_loading = self._is_loading
        return self._absences


def _is_misspelt(name: str, module: ModuleType) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(name.lower(), [it.lower() for it in dir(module)], cutoff=0.8))


def _lack_of(package: str) -> Fields:
    return {"kind": "missing-package", "detail": clip(package, 100)}


def _comes_from_library(error: Exception, units: Mapping[str, Unit]) -> bool:
    """Tell whether a library failed to start, as one does that needs Windows or a hidden file."""
    if isinstance(error, ModuleNotFoundError) and "." in (error.name or ""):
        # Which parts an installed package has depends on its release.
        file = getattr(sys.modules.get(str(error.name).partition(".")[0]), "__file__", None)
        return file is not None and file not in units
    files = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    ran = [file for file in files if not file.startswith("<")]
    return bool(ran) and not any(file in units for file in ran)


def missing_package(error: BaseException | None) -> str | None:
    """Name the package that failed to be imported, if that is what an error is."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name and "." not in error.name else None
    if (
        isinstance(error, ImportError)
        and str(error.path).endswith((".so", ".pyd"))
        and "cannot import" not in str(error)
    ):
        return error.name
    if type(error) in (ImportError, AttributeError) and (part := ONLY_ON_WINDOWS.search(str(error))):
        return f"{part[1]}, a part of Windows"
    frames = [frame for frame, _ in walk_tb(error.__traceback__)] if error else []
    starting = [
        it for it in frames if it.f_code.co_name == "<module>" and "-packages" in it.f_code.co_filename
    ]
    if starting:
        # An installed package failed while another was importing it.
        return str(starting[0].f_globals.get("__name__")).partition(".")[0]
    # A script that says "please install" and gives up.
    return missing_package(error.__context__) if error is not None and _gives_up(error) else None


def _gives_up(error: BaseException) -> bool:
    return isinstance(error, (SystemExit, ImportError, RuntimeError))
