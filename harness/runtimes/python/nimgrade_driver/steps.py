"""The pieces of code that a load runs, and their order."""

from __future__ import annotations
import __future__

import ast
import re
from collections.abc import Callable
from types import ModuleType

from .channel import Fields

UNDEFINED_NAME = re.compile(r"NameError: name '(\w+)'")


class Step:
    """Code to run while loading: a whole file, or one statement of a notebook."""

    def __init__(self, filename: str, tree: ast.Module, seconds: float | None = None) -> None:
        """Only a step that is probably not needed has `seconds`, after which it is stopped."""
        self.filename = filename
        self.tree = tree
        self.seconds = seconds
        self.needed = seconds is None

    def run(self, module: ModuleType, may_await: bool = False) -> None:
        # A notebook's `from __future__ import annotations` holds for the statements after it.
        feature = __future__.annotations
        flags = feature.compiler_flag if vars(module).get("annotations") is feature else 0
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if may_await else 0
        waiting = eval(compile(self.tree, self.filename, "exec", flags, dont_inherit=True), vars(module))
        if waiting is not None:
            import asyncio

            asyncio.run(waiting)


def run_patiently(steps: list[Step], run: Callable[[Step], Fields | None], module: ModuleType) -> None:
    """Run steps in order. One that lacks a name is run again after the cell that defines it.

    A student can run cells in any order. `run` returns the step's problem, if it has one.
    """
    waiting: dict[Step, str] = {}
    tried: set[tuple[Step, str]] = set()

    def take(step: Step) -> None:
        undefined = UNDEFINED_NAME.match(str((run(step) or {}).get("detail")))
        if undefined and (step, undefined[1]) not in tried:
            tried.add((step, undefined[1]))
            waiting[step] = undefined[1]

    for step, following in zip(steps, [*steps[1:], None]):
        take(step)
        while following is None or following.filename != step.filename:
            ready = [it for it, name in waiting.items() if name in vars(module)]
            if not ready:
                break
            first = min(ready, key=steps.index)
            del waiting[first]
            take(first)
