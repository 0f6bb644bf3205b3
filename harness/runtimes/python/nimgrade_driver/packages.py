"""A package that is absent or does not work here can be imported, and fails only when it is used."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Mapping, Sequence
from traceback import walk_tb
from typing import NoReturn

from .project import Unit


class MissingPackage(BaseException):
    """Not an Exception, which student code would catch and turn into a wrong answer."""


class _Absent:
    def __init__(self, package: str) -> None:
        self._package = package

    def __getattr__(self, name: str) -> object:
        return [] if name == "__all__" else self

    def _annotation(self, _: object) -> _Absent:
        return self

    def _use(self, *_: object, **__: object) -> NoReturn:
        raise MissingPackage(self._package)

    __getitem__ = __or__ = __ror__ = _annotation


for (
    _name
) in "call str repr format iter len int float index mro_entries add radd mul rmul mod setitem".split():  # noqa: SIM905
    setattr(_Absent, f"__{_name}__", _Absent._use)

# Absent packages that `from package import *` named: they may be why a name is not defined.
starred: list[str] = []


def tolerate_missing(units: Mapping[str, Unit]) -> None:
    """Let the student's own imports succeed, except in a `try`, whose author expects that they may not."""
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
            unit = units.get(caller.f_code.co_filename)
            package = name.partition(".")[0] if _comes_from_library(error, units) else missing_package(error)
            if package is None or unit is None or unit.is_in_try(caller.f_lineno):
                raise
            if "*" in (fromlist or ()):
                starred.append(package)
            return _Absent(package)

    vars(builtins)["__import__"] = tolerant_import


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
    """Name the package whose absence from this machine is behind an error, if one is."""
    if isinstance(error, MissingPackage):
        return str(error)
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
    if isinstance(error, NameError) and starred:
        return starred[0]
    # A script that says "please install" and gives up.
    return missing_package(error.__context__) if isinstance(error, SystemExit) else None
