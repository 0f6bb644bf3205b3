"""Readies a submission to be recorded, and switches the recorder on and off."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from .channel import Fields
from .probes import RECORDER, Prober, Site
from .recorder import UNBOUND, Recorder
from .steps import Step
from .unit import Unit

# As much as the terminal keeps of one call.
KEPT_CHARACTERS = 16 * 1024


class Tracer:
    """Only a traced job has one, so no other pays for probes."""

    def __init__(
        self, steps: list[Step], units: Mapping[str, Unit], take_output: Callable[[], Fields]
    ) -> None:
        self.recorder: Recorder | None = None
        self._units, self._take_output = units, take_output
        self._sites: list[Site] = []
        self._printed: dict[str, str] = {}
        vars(builtins)[RECORDER] = None
        for step in steps:
            Prober(units[step.filename].place, self._sites).module(step.tree)
        self._probe_imported_files()

    def start(self, watched: list[str], module: ModuleType) -> Recorder:
        """`watched` holds the spellings of the watched export, if there is one."""
        self._printed = {}
        find_watched = self._finder(watched, module)
        self.recorder = vars(builtins)[RECORDER] = Recorder(self._sites, self._take_stdout, find_watched)
        return self.recorder

    def stop(self, observation: Fields | None = None, is_cut: bool = False) -> Fields:
        """Return the recording. An `observation` gains the output that the steps have taken."""
        assert self.recorder is not None
        recording = self.recorder.finish()
        self.recorder = vars(builtins)[RECORDER] = None
        self._take_stdout()
        if is_cut or recording["isCut"]:
            return {**recording, "isCut": True}
        return (
            recording
            if observation is None
            else {**recording, "observation": {**observation, **self._printed}}
        )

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

    def _take_stdout(self) -> str:
        output = self._take_output()
        for stream, text in output.items():
            self._printed[stream] = f"{self._printed.get(stream, '')}{text}"[:KEPT_CHARACTERS]
        return str(output.get("stdout", ""))

    def _probe_imported_files(self) -> None:
        plain: Callable[..., CodeType] = SourceFileLoader.source_to_code

        def source_to_code(loader: object, data: bytes, path: str, *args: Any, **options: Any) -> CodeType:  # noqa: ANN401
            if path not in self._units:
                return plain(loader, data, path, *args, **options)
            tree = ast.parse(data, path)
            Prober(self._units[path].place, self._sites).module(tree)
            return compile(tree, path, "exec", dont_inherit=True)

        type.__setattr__(SourceFileLoader, "source_to_code", source_to_code)
