"""A package that is absent or does not work here can be imported, and fails only a call that uses it."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from traceback import walk_tb
from types import FrameType
from typing import TYPE_CHECKING

from .channel import Fields
from .encode import clip
from .unit import Unit

if TYPE_CHECKING:
    from .absences import Absences


class Packages:
    """Watches the student's own imports. All that follows from a failed one is left to `Absences`."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self._absences: Absences | None = None
        self._units = units
        self._is_loading = True

    def tolerate_missing(self) -> None:
        real_import = builtins.__import__

        def tolerant_import(
            name: str,
            globals: Mapping[str, object] | None = None,
            locals: Mapping[str, object] | None = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> object:
            try:
                return real_import(name, globals, locals, fromlist or (), level)
            except Exception as error:
                caller = sys._getframe(1)
                stand_in = self._replace(name, error, caller, is_starred="*" in (fromlist or ()))
                if stand_in is None:
                    raise
                return stand_in

        vars(builtins)["__import__"] = tolerant_import

    def run(self, action: Callable[[], Fields | None]) -> Fields | None:
        """Run student code, and fail it if it has caught a stand-in's refusal with a bare `except`."""
        if self._absences is not None:
            self._absences.ledger.refused = None
        outcome = action()
        if self._absences is not None and self._absences.ledger.refused is not None:
            raise self._absences.ledger.refused
        return outcome

    def behind(self, error: BaseException) -> str | None:
        """Name the package whose absence an error comes from, if it does."""
        return (self._absences and self._absences.behind(error)) or missing_package(error)

    def starred(self) -> Fields | None:
        """Return the problem of an absent `from package import *`, which may be why a name is not defined."""
        package = self._absences and self._absences.starred
        return _lack_of(package) if package else None

    def end_loading(self, wanted: set[str], has_failed: bool) -> Fields | None:
        """Refuse stand-ins from now on. Return the problem of one that may have spoilt the wanted names."""
        self._is_loading = False
        if self._absences is None:
            return None
        self._absences.ledger.is_loading = False
        use = self._absences.suspect(wanted, has_failed)
        if use is None:
            return None
        return {**_lack_of(use.package), "location": {**self._units[use.filename].place, "line": use.line}}

    def _replace(self, name: str, error: Exception, caller: FrameType, is_starred: bool) -> object:
        package = (
            name.partition(".")[0] if _comes_from_library(error, self._units) else missing_package(error)
        )
        if not package or caller.f_code.co_filename not in self._units:
            return None
        if self._absences is None:
            from .absences import Absences

            self._absences = Absences(self._units)
            self._absences.ledger.is_loading = self._is_loading
        return self._absences.stand_in(package, caller, is_starred)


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
