"""What the embedded Python cannot do. Work that needs it goes to the machine's Python."""

from __future__ import annotations

import sys
from collections.abc import Callable

Starter = Callable[..., object]

THREAD_STARTERS = {
    "_thread": ("start_new_thread", "start_new", "start_joinable_thread"),
    "threading": ("_start_new_thread", "_start_joinable_thread"),
}


class Unsupported(BaseException):
    """Not an Exception, which student code would catch and turn into a wrong answer."""


def replace_thread_starters(replacement: Callable[[Starter], Starter]) -> None:
    for module, names in THREAD_STARTERS.items():
        members = vars(sys.modules[module]) if module in sys.modules else {}
        members.update({name: replacement(members[name]) for name in names if name in members})
