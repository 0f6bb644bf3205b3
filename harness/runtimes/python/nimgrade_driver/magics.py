"""Reads the lines of a notebook that are not Python, but commands to Jupyter: magics and shell lines."""

from __future__ import annotations

import ast
import re
import textwrap

from .channel import Fields
from .unit import Unit

MAGIC_LINE = re.compile(
    r"(?P<indent>\s*)(?:(?P<target>[\w, ]+=\s*)?(?P<command>[%!].*)|\?.*"
    r"""|[^"'#]*[\w*\]]\?\??\s*|(?P<bare>(?:pip|conda|cd|ls|pwd|run|matplotlib) .*))"""
)
CELL_MAGIC = re.compile(r"(\s*)%%(\S*)[ \t]*(.*)\n?([\s\S]*)")
# Jupyter drops these from a cell that was pasted from a terminal, or from a library's documentation.
FIRST_PROMPT = re.compile(r"\s*(>>>|In \[\d+\]:)\s")
PROMPTS = re.compile(r"^[ \t]*(>>>|\.\.\.+:?|In \[\d+\]:)( |$)", re.M)
MAX_MAGICS = 200


class Magic:
    """A magic such as `%run states.py`. A shell line is one named `!`, and only a cell magic has a `body`."""

    def __init__(self, name: str, argument: str, body: str | None) -> None:
        self.name, self.argument, self.body = name, argument.strip(), body

    def __str__(self) -> str:
        if self.name == "!":
            return f"!{self.argument}"
        return f"{'%' if self.body is None else '%%'}{self.name} {self.argument}".strip()


def parse_with_magics(place: Fields, text: str) -> Unit:
    """Parse code with its magics spelt as Jupyter's export spells them: `get_ipython().system("ls")`."""
    if cell_magic := CELL_MAGIC.fullmatch(text):
        blank, *parts = cell_magic.groups()
        return Unit(place, "\n" * blank.count("\n") + f"get_ipython().run_cell_magic{tuple(parts)!r}")
    if FIRST_PROMPT.match(text):
        text = PROMPTS.sub("", text)
    return _parse_lines(place, textwrap.dedent(text).split("\n"))


def _parse_lines(place: Fields, lines: list[str]) -> Unit:
    """Only a line that Python rejects can be a magic."""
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
        command = magic["command"] or (magic["bare"] and f"%{magic['bare']}")
        lines[index] = (
            magic["indent"] + (magic["target"] or "") + (_as_python(command) if command else "pass")
        )
        unit = Unit(place, "\n".join(lines))
    return unit


def _as_python(command: str) -> str:
    if command.startswith("!"):
        return f"get_ipython().system({command[1:]!r})"
    name, _, argument = command.lstrip("%").partition(" ")
    # The statement that is timed is the student's code.
    if name == "time" and argument.strip():
        return argument.strip()
    return f"get_ipython().run_line_magic({name!r}, {argument!r})"


def magic_of(statement: ast.stmt) -> Magic | None:
    call = statement.value if isinstance(statement, (ast.Expr, ast.Assign)) else None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)):
        return None
    shell, method = call.func.value, call.func.attr
    if not (isinstance(shell, ast.Call) and getattr(shell.func, "id", None) == "get_ipython"):
        return None
    texts = [it.value for it in call.args if isinstance(it, ast.Constant) and isinstance(it.value, str)]
    first, second, body = [*texts, "", "", ""][:3]
    if method == "magic":
        first, _, second = first.lstrip("%").partition(" ")
    elif method not in ("run_line_magic", "run_cell_magic"):
        first, second = "!", first
    return Magic(first, second, body if method == "run_cell_magic" else None)
