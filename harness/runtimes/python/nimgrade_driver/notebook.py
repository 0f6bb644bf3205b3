"""Turns a notebook's cells into the steps that load it."""

from __future__ import annotations

import ast
import posixpath
import re

from .channel import Fields
from .effects import effects_of
from .encode import clip
from .magics import Magic, magic_of, parse_with_magics
from .project import Project
from .slicing import Slicer
from .steps import Step
from .unit import Unit, statements_in

# Magics that stand before code of the student's.
WRAPPING = ("time", "timeit", "capture", "prun")
# Magics and shell commands that define nothing, and make no file.
HARMLESS = re.compile(
    r"[%!]+\s*(python3? -m )?(pip3?|conda|matplotlib|config|(re)?load_ext|autoreload|timeit|ls|pwd|whos?"
    r"|reset|html|markdown|latex|javascript|js|svg)\b",
    re.I,
)
WORD = re.compile(r""""([^"]+)"|'([^']+)'|(\S+)""")
MAX_SKIPPED = 20
# For a statement that is probably not needed, and for one of those that tries a graded function out.
BRIEF_SECONDS = 0.3
TRIAL_SECONDS = 0.05


class Notebook:
    """Cells, with the magics that bring in the student's own code replaced by that code."""

    def __init__(self, project: Project, wanted: set[str]) -> None:
        self.skipped: list[Fields] = []
        # The text of files and cells that the host has not read itself, for code frames.
        self.texts: dict[str, str] = {}
        # The error of the first statement that uses a name which only a later one defines.
        self.early_use: Fields | None = None
        self._project, self._wanted = project, wanted
        self._cells: list[Unit] = []
        # Runs of statements in their order. A cell is one run, unless it runs a file.
        self._runs: list[tuple[Unit, list[ast.stmt]]] = []
        self._included = {project.entry}
        # Jupyter leaves `_` alone once the student has given it a value.
        self._has_own_underscore = False

    def add(self, cell: Unit) -> None:
        if re.search(r"\b_\b", cell.text):
            effects = effects_of(cell.tree)
            self._has_own_underscore |= "_" in effects.binds
            if "_" in effects.reads and not self._has_own_underscore:
                self._keep_last_output()
        self._cells.append(cell)
        self._project.units.append(cell)
        cell.tree.body = [it for statement in cell.tree.body for it in self._unwrap(cell, statement)]
        self._runs.append((cell, []))
        done = set()
        for statement in cell.tree.body:
            magic = magic_of(statement)
            if magic is None or not self._perform(magic):
                self._runs[-1][1].append(statement)
            else:
                done.add(statement)
                self._runs.append((cell, []))
        for statement in statements_in(cell.tree) if "get_ipython" in cell.text else []:
            magic = None if statement in done else magic_of(statement)
            if magic is not None and not HARMLESS.match(str(magic)) and len(self.skipped) < MAX_SKIPPED:
                location = {**cell.place, "line": statement.lineno}
                self.skipped.append({"text": clip(str(magic), 100), "location": location})

    def _keep_last_output(self) -> None:
        """Have the latest cell that shows a value assign it to `_`, as Jupyter does."""
        for cell, run in reversed(self._runs):
            last = run[-1] if run else None
            if isinstance(last, ast.Expr) and not effects_of(last).calls & {"print", "get_ipython"}:
                name = ast.copy_location(ast.Name("_", ast.Store()), last)
                kept = ast.copy_location(ast.Assign([name], last.value), last)
                run[-1] = cell.tree.body[cell.tree.body.index(last)] = kept
                return

    def _unwrap(self, cell: Unit, statement: ast.stmt) -> list[ast.stmt]:
        """Return the code under `%%time` and the like, or else the statement itself."""
        magic = magic_of(statement)
        if magic is None:
            return [statement]
        code = magic.argument if magic.name == "time" and magic.body is None else magic.body
        if code is None or magic.name not in (*WRAPPING, "writefile", "file"):
            return [statement]
        inner = parse_with_magics(cell.place, "\n" * statement.lineno + code)
        is_whole_cell = "cell" in cell.place and magic.body is not None
        if not is_whole_cell:
            # An export has the whole cell on one line.
            for node in ast.walk(inner.tree):
                vars(node).update(lineno=statement.lineno, end_lineno=statement.lineno, col_offset=0)
        # A cell that writes the solution to a file is the solution, whether or not another imports it.
        if magic.name not in WRAPPING and not effects_of(inner.tree).binds & self._wanted:
            return [statement]
        cell.text = inner.text if is_whole_cell else f"{cell.text}\n{inner.text}"
        cell.problem = cell.problem or inner.problem
        if magic.name not in WRAPPING:
            return [statement, *inner.tree.body]
        # The code may start with another such magic.
        return [it for nested in inner.tree.body for it in self._unwrap(cell, nested)]

    def _perform(self, magic: Magic) -> bool:
        words = ["".join(it) for it in WORD.findall(magic.argument.replace("\\ ", "\0"))]
        name = next((it.replace("\0", " ") for it in words if not it.startswith("-")), None)
        if name is not None and magic.name in ("writefile", "file") and magic.body is not None:
            self._write(name, magic.body, appends="-a" in words or "--append" in words)
            return True
        return name is not None and magic.name == "run" and self._include(name)

    def _write(self, name: str, text: str, appends: bool) -> None:
        path = posixpath.normpath(posixpath.join(self._project.folder, name))
        if appends:
            text = f"{self.texts.get(path, '')}\n{text}".removeprefix("\n")
        self.texts[path] = text
        if path.endswith(".py") and not path.startswith(("/", "../")):
            self._project.add_file(Unit({"file": path}, text))
        else:
            self._project.write(path, text)

    def _include(self, name: str) -> bool:
        """Take the file that `%run` names as further cells."""
        project = self._project
        for spelling in (name, f"{name}.py", f"{name}.ipynb"):
            written = posixpath.normpath(posixpath.join(project.folder, spelling))
            path = written if written in self.texts else project.find(spelling)
            if path is None:
                continue
            if path not in self._included:
                self._included.add(path)
                for cell in self._cells_of(path):
                    self.add(cell)
            return True
        return False

    def _cells_of(self, path: str) -> list[Unit]:
        if path in self.texts:
            return [Unit({"file": path}, self.texts[path])]
        if not path.endswith(".ipynb"):
            return [self._project.read_file(path)]
        texts = self._project.read_cells(path)
        self.texts.update({f"{path}#{number}": text for number, text in texts.items()})
        return [parse_with_magics({"file": path, "cell": number}, text) for number, text in texts.items()]

    def steps(self, is_whole: bool) -> list[Step]:
        """Return a step for every statement, or only for those that seem to be the work."""
        cell_of = {statement: cell for cell, run in self._runs for statement in run}
        slicer = Slicer([run for _, run in self._runs], self._wanted)
        reading = slicer.everything() if is_whole else slicer.work()
        for statement, name in slicer.early_uses()[:1]:
            location = {**cell_of[statement].place, "line": statement.lineno}
            detail = f"NameError: name '{name}' is not defined"
            self.early_use = {"kind": "exception", "detail": detail, "location": location}
        steps = []
        for statement, needed in reading.items():
            seconds = None if needed else TRIAL_SECONDS if statement in slicer.trials else BRIEF_SECONDS
            steps.append(Step(cell_of[statement].filename, ast.Module([statement], []), seconds))
        return steps

    def as_program(self) -> tuple[list[Step], Fields | None]:
        """Return the steps of Jupyter's "Run All", and the syntax error that would end it."""
        steps = [Step(cell.filename, ast.Module([it], [])) for cell, run in self._runs for it in run]
        return steps, next((cell.problem for cell in self._cells if cell.problem), None)

    def broken_cell(self, steps: list[Step]) -> Fields | None:
        """Return the syntax error of the first cell that looks as if it defines something needed."""
        for index, cell in enumerate(self._cells):
            if cell.problem is None:
                continue
            nodes = [node for step in steps if step.needed for node in ast.walk(step.tree)]
            used = {node.id for node in nodes if isinstance(node, ast.Name)} | self._wanted
            # A draft that a later cell replaces does no harm.
            later = [effects_of(it.tree).binds for it in self._cells[index + 1 :]]
            defined = re.findall(r"\bdef +(\w+)|^(\w+) *=[^=]", cell.text, re.M)
            filled = re.findall(r"\b(\w+)(?:\.add|\[[^\]]*\] *=[^=])", cell.text)
            if used.difference(*later) & set(map("".join, defined)) or self._wanted & set(filled):
                return cell.problem
        return None
