"""What the running test has asserted. `../../outcome.ts` reads the report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from sys import _getframe
from types import FrameType

from .operands import is_wild, plain_copy

MOST_SITES = 200
MOST_TOLD = 40
# Of the operands that held. The rest of what a value may have is left for those that did not.
MOST_PARTS = 1500
NEUTRAL = ("<tests>/", "<frozen ", os.path.dirname(os.__file__))


class Ledger:
    def __init__(self) -> None:
        self.test_file = ""
        # The instructor's other files.
        self.helpers: set[str] = set()
        self.begin()

    def begin(self) -> None:
        self._sites: dict[tuple[str, tuple[int, ...]], None] = {}
        self._wild: dict[str, None] = {}
        self._held: list[object] = []
        self._failed: list[object] | None = None
        self._count, self._parts_left = 0, MOST_PARTS
        self.probed: dict[tuple[type, str], int] = {}

    def is_ours(self, filename: str) -> bool:
        """Tell whether code is the instructor's, the runner's or Python's own."""
        return filename == self.test_file or filename.startswith(NEUTRAL) or filename in self.helpers

    def lines(self) -> tuple[int, ...] | None:
        """Return the test file's lines that led here, the innermost first, or None if student code did."""
        found: list[int] = []
        frame: FrameType | None = _getframe(1)
        while frame is not None and (name := frame.f_code.co_filename) != "<statement>":
            if name == self.test_file:
                found.append(frame.f_lineno)
            elif not (found or self.is_ours(name)):
                return None
            frame = frame.f_back
        return tuple(found)

    def inspect(self, relation: str, operands: Sequence[object]) -> None:
        """Note each operand for which the relation would hold with anything."""
        for side, operand in enumerate(operands):
            if is_wild(operand, relation, self.probed) and (lines := self.lines()) is not None:
                self._wild[f"{lines[0] if lines else 0}:{side}"] = None

    def note(
        self,
        name: str,
        lines: tuple[int, ...] | None,
        relation: str,
        operands: Sequence[object],
        held: bool,
        words: str = "",
    ) -> None:
        """`words` say why it did not hold."""
        if lines is None:
            return
        if len(self._sites) < MOST_SITES:
            self._sites[name, lines] = None
        number, self._count = self._count, self._count + 1
        if not held:
            copy = plain_copy(list(operands), MOST_PARTS)
            self._failed = [number, list(lines), relation, words[:1000], copy[0] if copy else list(operands)]
        elif number < MOST_TOLD and operands and (copy := plain_copy(list(operands), self._parts_left)):
            self._parts_left -= copy[1]
            self._held.append([number, list(lines), relation, "", copy[0]])

    def report(self, ending: str, words: str, part: str, lines: list[int]) -> list[object]:
        sites = [[name, list(chain)] for name, chain in self._sites]
        wild = list(self._wild)[:MOST_SITES]
        return [ending, words[:1000], part[:200], lines, sites, wild, self._held, self._failed]


ledger = Ledger()
