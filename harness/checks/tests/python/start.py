"""The first statement of a run. It makes the package importable from text, with no file."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = "nimgrade_tests"


def start(sources: dict[str, str]) -> ModuleType:
    """`sources` holds the text of each module, by its name. The build adds the call."""

    class Importer:
        def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
            is_ours = name.partition(".")[0] == PACKAGE
            return ModuleSpec(name, self, is_package=name == PACKAGE) if is_ours else None  # type: ignore[arg-type]

        def create_module(self, _: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            name = module.__name__.partition(".")[2] or "__init__"
            # A student's file may have the name of a standard module.
            usual, library = sys.path[:], os.path.dirname(os.path.dirname(os.__file__))
            sys.path[:] = [it for it in usual if it.startswith(library)]
            try:
                exec(compile(sources[name], f"<tests>/{name}", "exec", dont_inherit=True), vars(module))
            finally:
                sys.path[:] = usual

    # The tests get a unittest of their own, which nothing has changed.
    for name in [it for it in sys.modules if it.partition(".")[0] in ("unittest", "pytest", PACKAGE)]:
        del sys.modules[name]
    sys.meta_path.insert(0, Importer())
    builtins.__import__(f"{PACKAGE}.runner")
    return sys.modules[f"{PACKAGE}.runner"]
