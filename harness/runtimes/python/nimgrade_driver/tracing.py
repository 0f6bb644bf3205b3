"""Readies a submission to be recorded, and switches the recorder on and off."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Callable, Mapping
from types import ModuleType

from .channel import Fields
from .patching import rewrite_imported
from .probes import RECORDER, Prober, Site
from .recorder import UNBOUND, Recorder
from .steps import Step
from .unit import Unit


class Tracer:
    """Only a traced job has one, so no other pays for probes."""

    def __init__(self, steps: list[Step], units: Mapping[str, Unit], take_output: Callable[[], str]) -> None:
        self.recorder: Recorder | None = None
        self._units, self._take_output = units, take_output
        self._sites: list[Site] = []
        vars(builtins)[RECORDER] = None
        for step in steps:
            self._probed(step.tree, units[step.filename])
        rewrite_imported(units, self._probed)

    def start(self, watched: list[str], module: ModuleType) -> Recorder:
        """`watched` holds the spellings of the watched export, if there is one."""
        find_watched = self._finder(watched, module)
        self.recorder = vars(builtins)[RECORDER] = Recorder(self._sites, self._take_output, find_watched)
        return self.recorder

    def stop(self) -> Fields:
        """Return the recording."""
        assert self.recorder is not None
        recording = self.recorder.finish()
        self.recorder = vars(builtins)[RECORDER] = None
        return recording

    def _probed(self, tree: ast.Module, unit: Unit) -> ast.Module:
        Prober(unit.place, self._sites).module(tree)
        return tree

    def _finder(self, spellings: list[str], module: ModuleType) -> Callable[[], object]:
        """Look for an export in the entry, and in helpers that the entry has yet to take it from."""
        names = [os.path.basename(it)[:-3] for it in self._units if it.endswith(".py")]

        def find() -> object:
            for holder in (module, *map(sys.modules.get, names)):
                variables = getattr(holder, "__dict__", {})
                for spelling in spellings:
                    if spelling in variables:
                        return variables[spelling]
            return UNBOUND

        return find if spellings else lambda: UNBOUND
