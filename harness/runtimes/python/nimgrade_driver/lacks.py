"""What student code may need and a sandbox does not have. None of it is a ground for a zero."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections.abc import Callable
from traceback import walk_tb
from types import ModuleType
from typing import NoReturn

from .patching import LIBRARY, on_import
from .watch import IS_EMBEDDED

Starter = Callable[..., object]

THREAD_STARTERS = {
    "_thread": ("start_new_thread", "start_new", "start_joinable_thread"),
    "threading": ("_start_new_thread", "_start_joinable_thread"),
}
# How the embedded Python, whose words have 32 bits, complains of a number that fits in 64.
TOO_LARGE = re.compile(
    r"convert to C (ssize_t|size_t|(unsigned )?long\b(?! long))|too many items|'[lLnN]' format requires"
    r"|<= sys\.maxsize|should not exceed 2147483647|must not exceed 2147483647"
)
# The parts of the library that need what no sandbox allows.
SHUT_OUT = {
    "other programs": re.compile(r"subprocess|multiprocessing|concurrent|pty\b"),
    "the network": re.compile(r"socket|urllib|http|ssl"),
}
ABSENT_CALL = (errno.ENOSYS, errno.ENOTSUP)


class Unsupported(BaseException):
    """Not an Exception, which student code would catch and turn into a wrong answer."""


# What has been refused. Student code may have caught that too, with a bare `except`.
refusals: list[Unsupported] = []


def refuse(what: str) -> NoReturn:
    refusals.append(Unsupported(what))
    raise refusals[-1]


def lack_behind(error: BaseException) -> str | None:
    """Name what the sandbox lacks, if that is why an error was raised."""
    if isinstance(error, Unsupported):
        return str(error)
    if isinstance(error, OSError):
        files = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
        part = files[-1][len(LIBRARY) + 1 :] if files and files[-1].startswith(LIBRARY) else ""
        shut_out = [what for what, pattern in SHUT_OUT.items() if pattern.match(part)]
        if shut_out:
            return f"{shut_out[0]}, which no code may use while it is graded"
        return "a system call" if IS_EMBEDDED and error.errno in ABSENT_CALL else None
    words = " ".join(it for it in error.args if isinstance(it, str))
    is_size = type(error).__name__ in ("OverflowError", "ValueError", "error") and TOO_LARGE.search(words)
    return "a size over 2**31" if IS_EMBEDDED and is_size else None


def replace_thread_starters(replacement: Callable[[Starter], Starter]) -> None:
    for module, names in THREAD_STARTERS.items():
        members = vars(sys.modules[module]) if module in sys.modules else {}
        members.update({name: replacement(members[name]) for name in names if name in members})


def notice_missing_data() -> None:
    """Without the system's time zones and locales, Python blames the code, or gives other answers."""
    on_import({"zoneinfo": _notice_missing_zones, "locale": _notice_missing_locales})


def _notice_missing_zones(zoneinfo: ModuleType) -> None:
    if any(os.path.exists(os.path.join(it, "UTC")) for it in zoneinfo.TZPATH):
        return
    try:
        zoneinfo._common.load_tzdata("UTC").close()
    except Exception:
        zoneinfo._common.load_tzdata = vars(zoneinfo)["available_timezones"] = lambda *_: refuse("time zones")


def _notice_missing_locales(locale: ModuleType) -> None:
    real = locale._setlocale

    def set_locale(category: int, name: str | None = None) -> object:
        if (
            name is None
            or re.match(r"(C|POSIX)\b|LC_CTYPE=", name)
            or (name, category) == ("", locale.LC_CTYPE)
        ):
            return real(category, name)
        # The empty name stands for the student's own locale. The embedded Python accepts any, and has none.
        if name != "" and not IS_EMBEDDED:
            try:
                return real(category, name)
            except locale.Error:
                pass
        # Code that loads may go on, since it often makes no use of the locale.
        refusals.append(Unsupported("a locale"))
        return real(category)

    vars(locale)["_setlocale"] = set_locale
