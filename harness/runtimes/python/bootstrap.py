"""Takes the driver's modules from standard input, so that none of nimgrade's files need be readable.

The host adds a last line, which starts one of them.
"""

import builtins
import json
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class DriverImporter:
    """Serves the driver's package from memory."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        # A copy, so that student code which replaces a built-in does not change the driver.
        self.builtins = dict(vars(builtins))

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if name not in self.sources:
            return None
        return ModuleSpec(name, self, is_package="." not in name)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.builtins
        exec(compile(self.sources[module.__name__], "<nimgrade>", "exec"), vars(module))


# The working directory will hold student files, which must not stand in for the driver's imports.
sys.path = [entry for entry in sys.path if entry]
sys.meta_path.insert(0, DriverImporter(json.loads(sys.stdin.buffer.readline())))
