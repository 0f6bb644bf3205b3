"""Turns a notebook's cells into the steps that load it."""

from __future__ import annotations

import ast
import re
import textwrap

from .channel import Fields
from .loading import Step
from .project import Unit
from .slicing import choose

MAGIC_LINE = re.compile(r"(\s*)(?:[%!?].*|[\w.]+\?\??\s*|[\w, ]+=\s*[%!].*|(?:pip|conda|cd|ls|pwd) .*)")
# The magic is dropped, but the statement that it times is the student's code.
TIMED_LINE = re.compile(r"\s*%time\s+(\S.*)")
# Other cell magics hold a shell script, HTML or the like.
PYTHON_CELL_MAGIC = re.compile(r"\s*%%(time|timeit|capture|prun)\b")
MAX_MAGICS = 200


def parse_cell(file: str, number: int, text: str) -> Unit:
    """Parse a cell without its magics. Only a line that Python rejects can be one."""
    place: Fields = {"file": file, "cell": number}
    if text.lstrip().startswith("%%") and not PYTHON_CELL_MAGIC.match(text):
        return Unit(place, "")
    lines = textwrap.dedent(text).split("\n")
    continued = [line.endswith("\\") for line in lines]
    unit = Unit(place, "\n".join(lines))
    for _ in range(MAX_MAGICS):
        location = unit.problem and unit.problem.get("location")
        index = min(location["line"], len(lines)) - 1 if isinstance(location, dict) else None
        magic = None if index is None else MAGIC_LINE.fullmatch(lines[index])
        if index is None or magic is None:
            break
        following = index + 1
        while following < len(lines) and continued[following - 1]:
            lines[following] = ""
            following += 1
        timed = TIMED_LINE.fullmatch(lines[index])
        lines[index] = magic[1] + (timed[1] if timed else "pass")
        unit = Unit(place, "\n".join(lines))
    return unit


def steps_of(cells: list[Unit], wanted: set[str], to_the_end: bool) -> list[Step]:
    statements = [(cell, statement) for cell in cells for statement in cell.tree.body]
    roles = choose([cell.tree.body for cell in cells], wanted, to_the_end)
    return [
        Step(cell.filename, ast.Module(body=[statement], type_ignores=[]), needed=role == "needed")
        for (cell, statement), role in zip(statements, roles)
        if role is not None or getattr(statement, "module", None) == "__future__"
    ]


def broken_cell(cells: list[Unit], steps: list[Step], wanted: set[str]) -> Fields | None:
    """Return the syntax error of the first cell that looks as if it defines something needed."""
    used = {
        node.id for step in steps if step.needed for node in ast.walk(step.tree) if isinstance(node, ast.Name)
    }
    anywhere, at_margin = "|".join(wanted), "|".join(used | wanted)
    defining = re.compile(
        rf"\bdef +({at_margin})\b|^({at_margin}) *=[^=]|\b({anywhere})(\.add|\[[^\]]*\] *=[^=])", re.M
    )
    return next((cell.problem for cell in cells if cell.problem and defining.search(cell.text)), None)
