"""What code finds of IPython when Jupyter runs it. Nothing here does anything, since nobody is watching."""

from __future__ import annotations

import builtins
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace

from .patching import add_finder

# What `from IPython.display import *` is used for.
DISPLAY_NAMES = "Audio HTML Image Latex Markdown Math SVG clear_output display update_display"


class Shell:
    """What `get_ipython()` returns, and any other part of IPython."""

    def __getattr__(self, name: str) -> Shell:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Shell:
        return self


def stand_in_for_ipython(is_notebook: bool) -> None:
    """An installed IPython is not used either: outside Jupyter, it prints what Jupyter would have hidden."""
    names = {"get_ipython": Shell if is_notebook else lambda: None}
    if is_notebook:
        vars(builtins).update(names, display=Shell())

    def fill(module: ModuleType) -> None:
        shell = Shell()
        vars(module).update(names, __getattr__=lambda it: getattr(shell, it), __all__=DISPLAY_NAMES.split())

    def find(name: str, _: object) -> ModuleSpec | None:
        if name.partition(".")[0] != "IPython":
            return None
        loader = SimpleNamespace(create_module=lambda _: None, exec_module=fill)
        return ModuleSpec(name, loader, is_package=True)  # type: ignore[arg-type]

    add_finder(find)
