"""The standard streams of student code: output goes to files, and input is always at its end."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from os import SEEK_END, ftruncate, lseek, read

from .channel import Fields
from .encode import without_addresses

# Enough for the largest drawing that is scored.
KEPT = {"stdout": 16 * 1024, "stderr": 2 * 1024}
DESCRIPTORS = {"stdout": 1, "stderr": 2}


class _EmptyInput(io.RawIOBase):
    def __init__(self, on_read: Callable[[], None]) -> None:
        self.on_read = on_read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, _: object) -> int:
        self.on_read()
        return 0


def _open_stream(descriptor: int) -> io.TextIOWrapper:
    file = open(descriptor, "wb", closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n")


class Terminal:
    """Captures at the level of descriptors, so that `os.write(1, ...)` counts as printing too."""

    def __init__(self, on_input: Callable[[], None]) -> None:
        self._null = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._null, 0)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_EmptyInput(on_input)), encoding="utf-8")
        flags = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        self._files = {name: os.open(f".{name}", flags, 0o600) for name in DESCRIPTORS}
        self._out, self._err = self._files.values()
        self.mute(False)
        self.open_streams()

    def open_streams(self) -> None:
        """Also called after an interrupt, which may have come while a stream's lock was held."""
        self._streams = sys.stdout, sys.stderr = tuple(map(_open_stream, DESCRIPTORS.values()))
        vars(sys).update(__stdout__=sys.stdout, __stderr__=sys.stderr)

    def mute(self, muted: bool) -> None:
        for name, number in DESCRIPTORS.items():
            os.dup2(self._null if muted else self._files[name], number)

    def size(self) -> int:
        return lseek(self._out, 0, SEEK_END) + lseek(self._err, 0, SEEK_END)

    def flush(self) -> None:
        # Student code may have put a stream of its own in the place of ours.
        for stream in self._streams if sys.stdout is self._streams[0] else (sys.stdout, *self._streams):
            try:  # noqa: SIM105 - this runs after each call, and `suppress` costs more than the rest of it
                stream.flush()
            except Exception:
                pass

    def take(self) -> tuple[Fields, int]:
        """Return the start of what has been flushed and its whole size, and start afresh."""
        printed: Fields = {}
        total = 0
        for name, file in self._files.items():
            size = lseek(file, 0, SEEK_END)
            if size > 0:
                lseek(file, 0, 0)
                printed[name] = without_addresses(read(file, KEPT[name]).decode("utf-8", "replace"))
                ftruncate(file, 0)
            total += size
        return printed, total
