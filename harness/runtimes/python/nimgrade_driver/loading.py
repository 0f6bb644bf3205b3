"""Makes the module that student code runs in."""

from __future__ import annotations

import ast
import builtins
import importlib
import importlib.util
import os
import site
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

from .patching import add_finder
from .project import Project
from .unit import imports_in

# The package that the entry's relative imports start from.
OWN_PACKAGE = "submission"


def import_installed_packages(trees: list[ast.Module]) -> None:
    """Import third-party packages before the clock starts: their speed is not the student's doing."""
    for name in dict.fromkeys(name for tree in trees for dots, name in imports_in(tree) if dots == 0):
        with suppress(Exception):
            spec = importlib.util.find_spec(name.partition(".")[0])
            if spec is not None and "-packages" in (spec.origin or ""):
                importlib.import_module(name)


def skip_drawing() -> None:
    """Nobody would see a picture of the graph, and making one takes numpy, matplotlib and much time."""

    def lay_out(nodes: Iterable[object] = (), *_: object, **named: Iterable[object]) -> object:
        return dict.fromkeys(named.get("G", nodes), (0.0, 0.0))

    names = vars(sys.modules["networkx"]) if "networkx" in sys.modules else {}
    for name in [*names]:
        if name == "draw" or name.startswith("draw_"):
            names[name] = lambda *_, **__: None
        elif name.endswith("_layout"):
            names[name] = lay_out


def make_module(project: Project, is_main: bool) -> ModuleType:
    """A file that is not `__main__` is imported under a name, so that its main guard stays shut."""
    path = os.path.abspath(project.entry)
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    own_names = (project.module_name, project.stem)
    packages = {
        name: os.path.abspath(place)
        for name, place in project.packages.items()
        if name in own_names or (name not in sys.modules and importlib.util.find_spec(name) is None)
    }
    helpers = [it.filename for it in project.units if it.place["file"] != project.entry]
    beside = {os.path.splitext(os.path.basename(it))[0] for it in helpers if os.path.dirname(it) == folder}
    # As when the file is run, a helper beside it hides a standard module of the same name.
    for hidden in beside:
        sys.modules.pop(hidden, None)
    is_package = project.stem == "__init__"
    free = [it for it in own_names if it not in beside and (is_package or it not in packages)]
    module = ModuleType("__main__" if is_main else [*free, "__entry__"][0])
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules[module.__name__] = module
    if is_package:
        module.__package__, module.__path__ = module.__name__, [folder]
    elif project.dots > 0:
        parts = folder.split(os.sep)
        top = max(len(parts) - project.dots + 1, 1)
        packages[OWN_PACKAGE] = os.sep.join(parts[:top])
        module.__package__ = ".".join([OWN_PACKAGE, *parts[top:]])
    if project.stem in free and not is_main:
        sys.modules.setdefault(project.stem, module)
    if packages:
        add_finder(lambda name, _: _package_in(name, packages[name]) if name in packages else None)
    sys.path[:] = [folder, *sys.path, *map(os.path.abspath, project.homes[1:])]
    sys.argv = ["grader"]
    os.chdir(folder)
    # The interpreter starts without `site`, which provides exit() and help().
    site.setquit()
    site.sethelper()
    return module


def _package_in(name: str, folder: str) -> ModuleSpec:
    """Find a folder as a package, under a name that the module path would not give it."""
    start = os.path.join(folder, "__init__.py")
    spec = importlib.util.spec_from_file_location(name, start) if os.path.exists(start) else None
    spec = spec or ModuleSpec(name, None)
    spec.submodule_search_locations = [folder]
    return spec


def import_on_demand(model: ModuleType, run: Callable[[ModuleType], None]) -> None:
    """Leave the entry to be imported, under the names that `make_module` gave to the `model`."""
    names = [name for name, module in sys.modules.items() if module is model]
    for name in names:
        del sys.modules[name]
    place = {key: it for key, it in vars(model).items() if key in ("__package__", "__path__") and it}

    def execute(module: ModuleType) -> None:
        vars(module).update(place, __builtins__=builtins)
        run(module)
        for name in names:
            sys.modules.setdefault(name, module)

    def find(name: str, _: object) -> ModuleSpec | None:
        if name not in names:
            return None
        loader = SourceFileLoader(name, str(model.__file__))
        vars(loader)["exec_module"] = execute
        return importlib.util.spec_from_file_location(name, model.__file__, loader=loader)

    add_finder(find)
