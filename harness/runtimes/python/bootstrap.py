"""Takes the driver's modules from standard input, so that none of nimgrade's files need be readable.

The host runs this with a copy of the built-ins, so that student code which replaces one does not change the
driver, and adds a last line that calls `start`. No module of the driver's is ever in `sys.modules`.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from types import ModuleType

PACKAGE = "nimgrade_driver"

# The working directory will hold student files, which must not stand in for the driver's imports.
sys.path = [entry for entry in sys.path if entry]
sources: dict[str, str] = json.loads(sys.stdin.buffer.readline())
modules: dict[str, ModuleType] = {}
own_builtins = globals()["__builtins__"]
real_import = own_builtins["__import__"]


def load(name: str) -> ModuleType:
    if name not in modules:
        module = modules[name] = ModuleType(f"{PACKAGE}.{name}")
        vars(module).update(__builtins__=own_builtins, __package__=PACKAGE)
        exec(compile(sources[name], "<nimgrade>", "exec", dont_inherit=True), vars(module))
    return modules[name]


def own_import(name: str, _: object, __: object, fromlist: Sequence[str] | None, level: int) -> object:
    return load(name) if level > 0 else real_import(name, None, None, fromlist)


def start(name: str) -> None:
    own_builtins["__import__"] = own_import
    # The embedded Python starts once for all submissions, so nothing is left to be compiled for each.
    for other in sources if name == "embedded" else ():
        load(other)
    load(name).main([*modules.values()])
