"""Runs in a sandbox as a student's code would, and writes down what that Python has and allows.

It is told the modules to look at in `modules.txt`, and writes `names.txt` and `calls.txt`.
"""

from __future__ import annotations

import importlib
import io
import itertools
import pkgutil
import re
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from decimal import Decimal
from fractions import Fraction
from types import ModuleType

# These run or open something when they are imported, or are no part of the library proper.
SKIPPED = re.compile(r"(^|\.)(_|test|antigravity|this|idle|turtledemo|lib2to3|ensurepip|encodings\.|xx)")
# The functions of these modules are tried, and so are the methods of Python's own kinds of value.
TRIED = """bisect builtins calendar cmath collections copy datetime decimal fractions functools heapq
    itertools json math operator random re statistics string textwrap""".split()  # noqa: SIM905
# The names within the classes of these modules count too.
WITH_CLASSES = """argparse array configparser csv dataclasses enum io logging pathlib queue tempfile
    threading types typing unittest""".split()  # noqa: SIM905
UNTRIED = re.compile(
    r"\.(breakpoint|compile|eval|exec|exit|help|input|open|quit|main|test|set\w+)$|Error|Warning|[lL]ocal"
)
VALUES = (2, 2.5, "ab", b"ab", [1], {1: 2}, {1})
# Each is made anew for each call, since the call may change it.
ARGUMENTS: list[Callable[[], object]] = [
    *(lambda it=it: it for it in (1, 4, 4.0, "ab")),  # type: ignore[misc]
    *(lambda it=it: it for it in (None, (1, 2), Decimal(4), Fraction(4))),  # type: ignore[misc]
    lambda: [1, 2],
    lambda: {1, 2},
    lambda: {1: 2, 3: 4}.keys(),
]


def list_modules() -> None:
    library = sysconfig.get_path("stdlib")
    tops = [*pkgutil.iter_modules([library, f"{library}/lib-dynload"])]
    names = [*sys.builtin_module_names, "os.path", *(it.name for it in tops)]
    for top in tops:
        names += [f"{top.name}.{it.name}" for it in pkgutil.iter_modules([f"{library}/{top.name}"])]
    write("modules.txt", (it for it in names if not SKIPPED.search(it)))


def survey() -> str:
    """Return the release of this Python."""
    warnings.simplefilter("ignore")
    with open("modules.txt") as listed:
        modules = {name: it for name in listed.read().split() if (it := imported(name)) is not None}
    write("names.txt", names_in(modules))
    with redirect_stdout(io.StringIO()):
        write("calls.txt", calls_in(modules))
    return "{}.{}".format(*sys.version_info)


def imported(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except Exception:
        return None


def has(module: ModuleType, name: str) -> bool:
    try:
        return not isinstance(getattr(module, name), ModuleType)
    except Exception:
        return False


def public(holder: object) -> dict[str, object]:
    """Leave out the modules that it imports for its own use, and its submodules."""
    members = {name: getattr(holder, name, None) for name in dir(holder) if not name.startswith("_")}
    return {name: it for name, it in members.items() if not isinstance(it, ModuleType)}


def names_in(modules: dict[str, ModuleType]) -> Iterator[str]:
    """Yield a line for each module and class: its name, and then the names within it."""
    known = sorted({it for module in modules.values() for it in public(module)})
    for name, module in modules.items():
        # A module that makes names on demand, as it does with outdated ones, need not list them.
        unlisted = [it for it in known if has(module, it)] if "__getattr__" in vars(module) else []
        yield " ".join([name, *public(module), *unlisted])
        for kind in public(module).values() if name in TRIED + WITH_CLASSES else ():
            if isinstance(kind, type) and kind.__module__.strip("_").startswith(name):
                bases = [it for it in kind.__bases__ if not it.__name__.startswith("_")]
                yield " ".join([f"class:{kind.__name__}", *set(public(kind)).difference(*map(dir, bases))])


def calls_in(modules: dict[str, ModuleType]) -> Iterator[str]:
    """Yield a line for each function: its name, what each case did, and the errors that those refer to."""
    holders = [*((it, modules[it]) for it in TRIED), *((type(it).__name__, it) for it in VALUES)]
    cases = [case for count in range(3) for case in itertools.product(ARGUMENTS, repeat=count)]
    cases += itertools.product(ARGUMENTS[:3], repeat=3)
    for owner, holder in holders:
        for name, function in public(holder).items():
            if not callable(function) or UNTRIED.search(f"{owner}.{name}"):
                continue
            errors = [""]
            outcomes = ""
            for case in cases:
                fresh = holder.copy() if isinstance(holder, (list, dict, set)) else holder
                error = error_of(getattr(fresh, name), [make() for make in case])
                errors += [] if error in errors else [error]
                outcomes += chr(ord("0") + errors.index(error))
            yield "\t".join([f"{owner}.{name}", outcomes, *errors[1:]])


def error_of(function: Callable[..., object], args: list[object]) -> str:
    try:
        function(*args)
    except Exception as error:
        return f"{type(error).__name__}: {' '.join(str(error).split())}"[:120]
    return ""


def write(path: str, lines: Iterator[str]) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
