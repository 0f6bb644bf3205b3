"""Errors that another release of Python would not raise. Which one the grader has must not bring a zero."""

from __future__ import annotations

import ast
import re
import sys
from traceback import walk_tb

from .release_table import CALLS, NAMES
from .unit import Unit
from .watch import IS_EMBEDDED

OWN_RELEASE = "{}.{}".format(*sys.version_info)
EMBEDDED_RELEASE = "3.14"
# The embedded Python may lack what this one has for being in WebAssembly, and not for its release.
NEWEST_NATIVE = "3.13"
LIBRARY_MODULES = getattr(sys, "stdlib_module_names", ())
MISSING_NAME = re.compile(
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"
    r"|cannot import name '(?P<imported>\w+)' from '(?P<source>[\w.]+)'"
    r"|(?:type object )?'(?P<kind>[\w.]+)' (?:object )?has no attribute '(?P<member>\w+)'"
    r"|name '(?P<builtin>\w+)' is not defined"
)
# The differences that no name and no simple call shows, with a release that has no such error.
COMPLAINTS = {
    r"mutable default <class '(?!(list|dict|set)')": "3.9",
    r"global flags not at the start|invalid mode: '\w*U|unexpected keyword argument 'loop'": "3.9",
    r"NotImplemented should not be used|no current event loop in thread 'Main|pickle 'itertools\.": "3.13",
    r"for \|: '(type|types.GenericAlias)'|zip\(\) takes no keyword": EMBEDDED_RELEASE,
    r"argument '(slots|kw_only)'|'key' is an invalid keyword argument for (bisect|insort)": EMBEDDED_RELEASE,
}

COMPLAINT_ROWS = [(re.compile(pattern), release) for pattern, release in COMPLAINTS.items()]
NAME_ROWS, CALL_ROWS = ([row.split(" ", 2) for row in it.strip().split("\n")] for it in (NAMES, CALLS))
NUMBER, WORD, QUOTED = re.compile(r"\d+"), re.compile(r"\w+"), re.compile(r"'(\w+)'")


def difference_behind(error: BaseException, units: dict[str, Unit], words: str) -> str | None:
    """Say what works in another Python, if that is what failed. `words` are the error's own."""
    frames = [*walk_tb(error.__traceback__)]
    own = [(units[it.f_code.co_filename], line) for it, line in frames if it.f_code.co_filename in units]
    code = "".join("".join(unit.text.split("\n")[line - 1 : line]) for unit, line in own[-1:])
    callees = {*WORD.findall(code), *(frame.f_code.co_name for frame, _ in frames)}
    signature = NUMBER.sub("N", " ".join(words.split())[:120])
    found = [
        *_missing_names(error, words, units),
        *(
            (f"{callee}()", release)
            for callee, release, said in CALL_ROWS
            if said == signature and callee in callees
        ),
        *(("a feature", release) for pattern, release in COMPLAINT_ROWS if pattern.search(words)),
        *(("an annotation", EMBEDDED_RELEASE) for unit, line in own[-1:] if _is_early(error, unit, line)),
    ]
    for what, release in found:
        if IS_EMBEDDED and release == NEWEST_NATIVE and what != "a feature":
            return what
        if release != OWN_RELEASE:
            return f"{what} in a way that works in Python {release}, but not in {OWN_RELEASE} ({words})"
    return None


def _missing_names(error: BaseException, words: str, units: dict[str, Unit]) -> list[tuple[str, str]]:
    told = MISSING_NAME.search(words) if isinstance(error, (AttributeError, ImportError, NameError)) else None
    if told is None:
        return []
    name = told["name"] or told["imported"] or told["member"] or told["builtin"]
    owners = [told["module"] or told["source"] or "builtins"]
    if told["kind"] and hasattr(error, "obj"):
        # From 3.10 on, the error knows the object, whose class may inherit from one of the library's.
        kinds = (error.obj if isinstance(error.obj, type) else type(error.obj)).__mro__
        owners = [f"class:{it.__name__}" for it in kinds if it.__module__.split(".")[0] in LIBRARY_MODULES]
    elif told["kind"]:
        is_own = any(f"class {told['kind']}" in unit.text for unit in units.values())
        owners = [] if is_own else [f"class:{told['kind'].split('.')[-1]}"]
    shown = name if told["builtin"] else f"{told['kind'] or owners[0]}.{name}"
    return [
        (shown, release) for owner, release, names in NAME_ROWS if owner in owners and name in names.split()
    ]


def _is_early(error: BaseException, unit: Unit, line: int) -> bool:
    """Tell whether an annotation names a class that comes later, which Python allows from 3.14 on."""
    told = QUOTED.search(str(error)) if type(error) is NameError else None
    if told is None:
        return False
    around = unit.around(line)
    nodes = [node for it in around if it.lineno == line or it is around[-1] for node in ast.walk(it)]
    hints = [getattr(it, "annotation", None) or getattr(it, "returns", None) for it in nodes]
    return any(getattr(it, "id", "") == told[1] for hint in hints if hint for it in ast.walk(hint))
