"""Makes the module that student code runs in."""

from __future__ import annotations

import ast
import builtins
import errno
import importlib
import importlib.util
import io
import os
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import IO, Any

from .project import Project
from .unit import imports_in

# The package that the entry's relative imports start from.
OWN_PACKAGE = "submission"


class FolderPackages:
    """Finds folders as packages, under names that the module path would not give them."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._folders:
            return None
        folder = self._folders[name]
        start = os.path.join(folder, "__init__.py")
        spec = importlib.util.spec_from_file_location(name, start) if os.path.exists(start) else None
        spec = spec or ModuleSpec(name, None)
        spec.submodule_search_locations = [folder]
        return spec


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


def forgive_missing_folders(room: str) -> None:
    """Let a file be saved in a folder that only the student's machine has. Outside `room` it is not kept."""
    real_open = builtins.open

    def open_anywhere(file: Any, mode: str = "r", *args: Any, **named: Any) -> IO[Any]:  # noqa: ANN401
        try:
            return real_open(file, mode, *args, **named)
        except OSError as error:
            if "r" in mode or error.errno not in (errno.ENOENT, errno.EACCES, errno.EROFS):
                raise
        path = os.path.abspath(os.fsdecode(file))
        if not path.startswith(room + os.sep):
            return real_open(os.devnull, mode.replace("x", "w"), *args, **named)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return real_open(path, mode, *args, **named)

    open_anywhere.__name__ = open_anywhere.__qualname__ = "open"
    vars(builtins)["open"] = vars(io)["open"] = open_anywhere


def make_module(project: Project, is_notebook: bool) -> ModuleType:
    """A file is imported under a name, so its main guard stays shut. A notebook is `__main__`."""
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
    module = ModuleType("__main__" if is_notebook else [*free, "__entry__"][0])
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules[module.__name__] = module
    if is_notebook:
        from .magics import JUPYTER_BUILTINS

        vars(builtins).update(JUPYTER_BUILTINS)
    if is_package:
        module.__package__, module.__path__ = module.__name__, [folder]
    elif project.dots > 0:
        parts = folder.split(os.sep)
        top = max(len(parts) - project.dots + 1, 1)
        packages[OWN_PACKAGE] = os.sep.join(parts[:top])
        module.__package__ = ".".join([OWN_PACKAGE, *parts[top:]])
    if project.stem in free and not is_notebook:
        sys.modules.setdefault(project.stem, module)
    if packages:
        sys.meta_path.insert(0, FolderPackages(packages))
    sys.path[:] = [folder, *sys.path, *map(os.path.abspath, project.homes[1:])]
    sys.argv = ["grader"]
    os.chdir(folder)
    # The interpreter starts without `site`, which provides exit() and help().
    site.setquit()
    site.sethelper()
    return module
