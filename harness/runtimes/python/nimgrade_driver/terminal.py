"""What student code prints, which goes to files."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Sequence
from os import SEEK_END, ftruncate, lseek, read

from .channel import Fields
from .encode import without_addresses

# Enough for the largest drawing that is scored.
KEPT = {"stdout": 16 * 1024, "stderr": 2 * 1024}
DESCRIPTORS = {"stdout": 1, "stderr": 2}


def open_scratch(room: str, name: str) -> int:
    """Open a file of the driver's own, above the folders that the submission's files lie in."""
    flags = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
    return os.open(os.path.join(room, f".{name}"), flags, 0o600)


def _open_stream(descriptor: int) -> io.TextIOWrapper:
    file = open(descriptor, "wb", closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n")


class Terminal:
    """Captures at the level of descriptors, so that `os.write(1, ...)` counts as printing too."""

    def __init__(self, room: str, without_paths: Callable[[str], str]) -> None:
        self._without_paths = without_paths
        self._null = os.open(os.devnull, os.O_RDWR)
        self._files = {name: open_scratch(room, name) for name in DESCRIPTORS}
        self._out, self._err = self._files.values()
        self._glimpsed = 0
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

    def position(self) -> int:
        """Return how many bytes of standard output there are."""
        self.flush()
        return lseek(self._out, 0, SEEK_END)

    def glimpse(self) -> str:
        """Return the standard output since the last glimpse, and leave it to be taken."""
        start, self._glimpsed = self._glimpsed, self.position()
        return self._text("stdout", start, min(self._glimpsed, start + KEPT["stdout"]))

    def take(self, marks: Sequence[int] = (), end: int | None = None) -> tuple[Fields, list[str]]:
        """Return the start of what has been flushed, and start afresh.

        Standard output is also returned in pieces, one that ends at each mark. It is dropped from `end` on.
        """
        most = min(KEPT["stdout"], lseek(self._out, 0, SEEK_END) if end is None else end)
        ends = [min(it, most) for it in (*marks, most)]
        pieces = [self._text("stdout", *span) for span in zip([0, *ends], ends)]
        errors = self._text("stderr", 0, min(KEPT["stderr"], lseek(self._err, 0, SEEK_END)))
        for file in self._files.values():
            ftruncate(file, 0)
        self._glimpsed = 0
        texts = {"stdout": "".join(pieces), "stderr": errors}
        return {name: text for name, text in texts.items() if text}, pieces[:-1]

    def _text(self, name: str, start: int, end: int) -> str:
        if end <= start:
            return ""
        lseek(self._files[name], start, 0)
        text = read(self._files[name], end - start).decode("utf-8", "replace")
        return self._without_paths(without_addresses(text))
