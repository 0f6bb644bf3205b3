"""The ways in which the driver changes the Python that student code sees."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from .unit import Unit

LIBRARY = os.path.dirname(ast.__file__)
Finder = Callable[[str, "Sequence[str] | None"], "ModuleSpec | None"]


def like_builtin(real: Callable[..., object], function: Callable[..., object]) -> object:
    """Dress a function as the built-in that it replaces, which reads differently and is never a method."""
    members = {"__call__": staticmethod(function), "__repr__": lambda _: repr(real), "__module__": "builtins"}
    dressed = type(type(real).__name__, (), members)()
    vars(dressed).update(__name__=real.__name__, __qualname__=real.__name__, __doc__=real.__doc__)
    return dressed


def add_finder(find: Finder) -> None:
    """Have `find` asked first about each module that is imported."""
    members = {"find_spec": lambda _, name, path=None, target=None: find(name, path)}
    sys.meta_path.insert(0, type("Finder", (), members)())


def on_import(adapters: Mapping[str, Callable[[ModuleType], None]]) -> None:
    """Adapt standard modules, each as soon as it has been imported."""

    def find(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in adapters else None
        if spec is not None and spec.loader is not None and (spec.origin or "").startswith(LIBRARY):
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                adapters[name](module)

            vars(spec.loader)["exec_module"] = execute_and_adapt
        return spec

    add_finder(find)
    for name in adapters.keys() & sys.modules.keys():
        adapters[name](sys.modules[name])


def rewrite_imported(units: Mapping[str, Unit], rewrite: Callable[[ast.Module, Unit], ast.Module]) -> None:
    """Pass the tree of each of the student's files through `rewrite` when it is imported."""
    plain: Callable[..., CodeType] = SourceFileLoader.source_to_code

    def source_to_code(loader: object, data: bytes, path: str, *args: Any, **options: Any) -> CodeType:  # noqa: ANN401
        if path not in units:
            return plain(loader, data, path, *args, **options)
        return compile(rewrite(ast.parse(data, path), units[path]), path, "exec", dont_inherit=True)

    type.__setattr__(SourceFileLoader, "source_to_code", source_to_code)
