"""The standard input of student code: a scenario's lines, one at a time, as at a terminal."""

from __future__ import annotations

import builtins
import io
import os
import sys
from collections.abc import Callable
from os import SEEK_CUR, lseek
from types import ModuleType
from typing import IO, Any, NamedTuple

from .channel import Fields
from .patching import like_builtin, on_import
from .terminal import Terminal, open_scratch

# Code that asks this often at the end of the input would never stop.
MAX_UNANSWERED = 1000
# As in model/observation.ts.
END_OF_INPUT = "\x04"


class Read(NamedTuple):
    line: str
    # In bytes of standard output.
    position: int
    prompt: str


class _Stream(io.RawIOBase):
    name = "<stdin>"
    readinto: Callable[[memoryview], int]  # type: ignore[assignment]

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0


class Keyboard:
    """Descriptor 0 is a file that holds the lines, so that even `os.read` gets them."""

    def __init__(self, room: str, terminal: Terminal, locate: Callable[[], Fields]) -> None:
        self.on_endless_asking: Callable[[], None] = lambda: None
        # A scenario has given lines, if only none.
        self.is_attended = False
        # The problem that the first read at the end of the input would be, and where the output then stood.
        self.unanswered: Fields | None = None
        self.unanswered_at = 0
        self._terminal, self._locate = terminal, locate
        self._file = open_scratch(room, "stdin")
        self._data = b""
        self._reads: list[Read] = []
        # The bytes of the lines that have been noted as read.
        self._noted = 0
        self._prompt = ""
        self._times_unanswered = 0
        self._is_fresh = False
        self.offer(None)

    def install(self) -> None:
        """Learn the prompt of each read."""
        real_input = builtins.input

        def ask(*args: object, **named: object) -> str:
            self._prompt = str(args[0]) if args else ""
            try:
                return real_input(*((self._prompt,) if len(args) == 1 else args), **named)
            finally:
                self._prompt = ""

        def ask_in_the_open(getpass: ModuleType) -> None:
            vars(getpass)["getpass"] = lambda prompt="Password: ", stream=None, **_: ask(prompt)

        vars(builtins)["input"] = like_builtin(real_input, ask)
        on_import({"getpass": ask_in_the_open})

    def offer(self, lines: list[str] | None) -> None:
        """Put these lines in the place of any that are left."""
        if lines is None and self._is_fresh:
            return
        self.is_attended, self._is_fresh = lines is not None, lines is None
        self._data = "".join(f"{line}\n" for line in lines or ()).encode("utf-8", "replace")
        self._reads, self._noted = [], 0
        os.ftruncate(self._file, 0)
        os.write(self._file, self._data)
        lseek(self._file, 0, 0)
        os.dup2(self._file, 0)
        vars(sys).update(dict.fromkeys(("stdin", "__stdin__"), self.open("r")))

    def open(self, mode: str) -> IO[Any]:
        stream = _Stream()
        stream.readinto = lambda into: self._fill(into)
        reader = io.BufferedReader(stream)
        return reader if "b" in mode else io.TextIOWrapper(reader, encoding="utf-8")

    def take_reads(self) -> list[Read]:
        self._note_unseen()
        reads, self._reads = self._reads, []
        return reads

    def _fill(self, into: memoryview) -> int:
        self._is_fresh = False
        start = self._note_unseen()
        if start >= len(self._data):
            self._note_end()
            return 0
        end = min(self._data.index(b"\n", start) + 1, start + len(into))
        into[: end - start] = self._data[start:end]
        self._note_until(lseek(self._file, end, 0), self._terminal.position(), self._prompt)
        return end - start

    def _note_unseen(self) -> int:
        """Note the lines that were taken straight from the descriptor, and return its position."""
        end = lseek(self._file, 0, SEEK_CUR)
        self._note_until(end, self._reads[-1].position if self._reads else 0, "")
        return end

    def _note_until(self, end: int, position: int, prompt: str) -> None:
        while self._noted < min(end, len(self._data)):
            start, self._noted = self._noted, self._data.index(b"\n", self._noted) + 1
            self._reads.append(Read(self._data[start : self._noted - 1].decode(), position, prompt))

    def _note_end(self) -> None:
        if self.unanswered is None:
            self.unanswered = {"kind": "input", "detail": "", **self._locate()}
            self.unanswered_at, self._times_unanswered = self._terminal.position(), 0
            if self.is_attended and self.unanswered_at > (self._reads[-1].position if self._reads else 0):
                self._reads.append(Read(END_OF_INPUT, self.unanswered_at, self._prompt))
        self._times_unanswered += 1
        if self._times_unanswered == MAX_UNANSWERED:
            self.on_endless_asking()


def dialogue_of(reads: list[Read], pieces: list[str]) -> list[Fields]:
    """Give reads as the host counts them. Each of the `pieces` is what was printed before one."""
    dialogue: list[Fields] = []
    at = 0
    for read, piece in zip(reads, pieces):
        # This codec needs no import. It writes a byte order mark.
        at += len(piece.encode("utf-16")) // 2 - 1
        # The prompt may have gone to a stream of the student's own.
        prompt = read.prompt if piece.endswith(read.prompt) else ""
        dialogue.append({"line": read.line, "at": at, "prompt": prompt})
    return dialogue
