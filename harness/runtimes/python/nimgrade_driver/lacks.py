"""What the embedded Python cannot do. Work that needs it goes to the machine's Python."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable

from .watch import IS_EMBEDDED

Starter = Callable[..., object]

THREAD_STARTERS = {
    "_thread": ("start_new_thread", "start_new", "start_joinable_thread"),
    "threading": ("_start_new_thread", "_start_joinable_thread"),
}

# How the embedded Python complains of what a 64-bit Python on Linux can do.
COMPLAINTS = {
    r"too large to convert to C (ssize_t|(unsigned )?long)|result has too many items": "a size over 2**31",
    r"module '(os|signal)' has no attribute '(alarm|pause|setitimer|getloadavg|sched_\w+)'": "a system call",
}


class Unsupported(BaseException):
    """Not an Exception, which student code would catch and turn into a wrong answer."""


def lack_behind(error: BaseException) -> str | None:
    """Name what the embedded Python lacks, if that is why it raised an error."""
    if isinstance(error, Unsupported):
        return str(error)
    if not IS_EMBEDDED or type(error) not in (OverflowError, AttributeError):
        return None
    words = " ".join(it for it in error.args if isinstance(it, str))
    return next((what for pattern, what in COMPLAINTS.items() if re.search(pattern, words)), None)


def replace_thread_starters(replacement: Callable[[Starter], Starter]) -> None:
    for module, names in THREAD_STARTERS.items():
        members = vars(sys.modules[module]) if module in sys.modules else {}
        members.update({name: replacement(members[name]) for name in names if name in members})
