"""Makes the module that student code runs in."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import importlib.util
import os
import site
import sys
from contextlib import suppress
from types import ModuleType

from .project import Unit, imported_names


class Step:
    """Code to run while loading: a whole file, or one statement of a notebook."""

    def __init__(self, filename: str, tree: ast.Module, needed: bool = True) -> None:
        self.filename = filename
        self.tree = tree
        self.needed = needed

    def run(self, module: ModuleType) -> None:
        # A notebook's `from __future__ import annotations` holds for the statements after it.
        feature = __future__.annotations
        flags = feature.compiler_flag if vars(module).get("annotations") is feature else 0
        exec(compile(self.tree, self.filename, "exec", flags, dont_inherit=True), vars(module))


def import_installed_packages(trees: list[ast.Module]) -> None:
    """Import third-party packages before the clock starts: their speed is not the student's doing."""
    for tree in trees:
        for level, name in (found for node in ast.walk(tree) for found in imported_names(node)):
            with suppress(Exception):
                spec = None if level else importlib.util.find_spec(name.partition(".")[0])
                if spec is not None and "-packages" in (spec.origin or ""):
                    importlib.import_module(name)


def skip_drawing() -> None:
    """Nobody would see a picture of the graph, and making one takes matplotlib and most of the time limit."""
    names = vars(sys.modules["networkx"]) if "networkx" in sys.modules else {}
    names.update({name: lambda *_, **__: None for name in names if name.split("_")[0] == "draw"})


def make_module(name: str, entry: str, units: list[Unit], is_notebook: bool) -> ModuleType:
    """A file is imported as `name`, so its main guard stays shut. A notebook is `__main__`."""
    path = os.path.abspath(entry)
    folder, stem = os.path.dirname(path), os.path.splitext(os.path.basename(path))[0]
    os.makedirs(folder, exist_ok=True)
    helpers = [unit.filename for unit in units if unit.place["file"] != entry]
    local = {os.path.splitext(os.path.basename(it))[0] for it in helpers if os.path.dirname(it) == folder}
    # As when the file is run, a helper beside it hides a standard module of the same name.
    for hidden in local:
        sys.modules.pop(hidden, None)
    module = ModuleType("__main__" if is_notebook else stem if name in local else name)
    module.__file__ = path
    vars(module)["__builtins__"] = builtins
    sys.modules[module.__name__] = module
    if is_notebook:
        vars(module)["display"] = print
    else:
        sys.modules.setdefault(stem, module)
        if any(level for node in ast.walk(units[0].tree) for level, _ in imported_names(node)):
            module.__package__, module.__path__ = module.__name__, [folder]
    sys.path[:0] = dict.fromkeys([folder, os.getcwd()])
    sys.argv = ["grader"]
    os.chdir(folder)
    # The interpreter starts without `site`, which provides exit() and help().
    site.setquit()
    site.sethelper()
    return module
