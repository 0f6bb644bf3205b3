"""The files that student code reads and writes."""

from __future__ import annotations

import builtins
import errno
import io
import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple
from weakref import WeakSet

from .patching import like_builtin
from .project import Project

KEYBOARD_NAMES = (0, "/dev/stdin", "/dev/fd/0")
# More than any file that the host hands over.
MAX_FILE_BYTES = 17 * 1024 * 1024


class File(NamedTuple):
    stamp: tuple[int, int, int]
    data: bytes


# By absolute path, with each folder before what it holds. A folder is None.
Contents = dict[str, "File | None"]


class Folder:
    def __init__(self, project: Project) -> None:
        # A scenario's files are laid out, and what is written is observed.
        self.is_watched = False
        self._project = project
        self._writable: WeakSet[IO[Any]] = WeakSet()
        self._home = ""
        self._laid: set[str] = set()
        self._original: Contents = {}
        self._latest: Contents = {}

    def install(self, open_keyboard: Callable[[str], IO[Any]]) -> None:
        real_open = builtins.open

        def open_file(file: Any, mode: str = "r", *args: Any, **named: Any) -> IO[Any]:  # noqa: ANN401
            if type(file) in (int, str) and file in KEYBOARD_NAMES:
                return open_keyboard(mode)
            try:
                opened = real_open(file, mode, *args, **named)
            except OSError as error:
                other = self._instead_of(file, mode, error)
                if other is None:
                    raise
                opened = real_open(other, mode.replace("x", "w"), *args, **named)
            if opened.writable():
                self._writable.add(opened)
            return opened

        vars(builtins)["open"] = vars(io)["open"] = like_builtin(real_open, open_file)

    def _instead_of(self, file: str | bytes, mode: str, error: OSError) -> str | None:
        """Find what a path means that works only on the student's machine."""
        if error.errno not in (errno.ENOENT, errno.EACCES, errno.EROFS):
            return None
        if "r" in mode:
            # Where the checks say which files there are, a missing one is meant to be missing.
            return None if self.is_watched else self._project.find_copy(os.fsdecode(file))
        path = os.path.abspath(os.fsdecode(file))
        if not path.startswith(self._project.room + os.sep):
            return os.devnull
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return path

    def lay_out(self, files: Mapping[str, str | None]) -> None:
        self.is_watched, self._home = True, os.getcwd()
        self._original = self._scan()
        for path, text in files.items():
            if text is None:
                with suppress(OSError):
                    os.remove(path)
            else:
                _write(os.path.abspath(path), text.encode("utf-8", "replace"))
        self._laid = set(map(os.path.abspath, files))
        self._scan()

    def take_written(self) -> dict[str, str | None]:
        """Return the files that have been written or deleted since this was last asked."""
        before, after = self._latest, self._scan()
        written: dict[str, str | None] = {}
        for path in sorted({*before, *after}):
            old, new = before.get(path), after.get(path)
            # Any other file counts even with the text that it had: it may be left from the student's own run.
            if old is new or (path in self._laid and old and new and old.data == new.data):
                continue
            name = os.path.relpath(path, self._home).replace(os.sep, "/")
            written[name] = None if new is None else new.data.decode("utf-8", "replace")
        return written

    def restore(self) -> None:
        self.is_watched = False
        now = self._scan()
        for path, file in reversed(now.items()):
            if path not in self._original or file is not self._original[path]:
                with suppress(OSError):
                    (os.rmdir if file is None else os.remove)(path)
        for path, file in self._original.items():
            if path not in now or file is not now[path]:
                _write(path, None if file is None else file.data)
        with suppress(OSError):
            os.chdir(self._home)

    def _scan(self) -> Contents:
        # Python writes out a file that was left open when the program ends.
        for opened in [*self._writable]:
            with suppress(OSError, ValueError, RuntimeError):
                opened.flush()
        found: Contents = {}
        paths = [self._project.top]
        for path in paths:
            with suppress(OSError):
                status = os.lstat(path)
                if stat.S_ISDIR(status.st_mode):
                    found[path] = None
                    paths += [os.path.join(path, name) for name in os.listdir(path)]
                elif stat.S_ISREG(status.st_mode):
                    known = self._latest.get(path)
                    found[path] = known if known and known.stamp == _stamp(status) else _read(path)
        self._latest = found
        return found


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _read(path: str) -> File:
    # The system's clock is too coarse to tell one write from the next.
    os.utime(path, (1e9, 1e9))
    status = os.lstat(path)
    with open(path, "rb") as file:
        return File(_stamp(status), file.read(min(status.st_size, MAX_FILE_BYTES)))


def _write(path: str, data: bytes | None) -> None:
    """With no `data`, make a folder."""
    with suppress(OSError):
        os.makedirs(path if data is None else os.path.dirname(path), exist_ok=True)
        if data is not None:
            with open(path, "wb") as file:
                file.write(data)
