"""Fetches a submission's files from the host: the entry, what it imports, and data that it names."""

from __future__ import annotations

import ast
import os
import posixpath
import re
import warnings
from collections.abc import Iterator

from .channel import Channel, Fields
from .fstrings import with_older_f_strings
from .newer import without_new_syntax

MAX_DATA_FILES = 16


class RefusedError(Exception):
    """The code cannot be run at all."""

    def __init__(self, problem: Fields) -> None:
        self.problem = problem


class Unit:
    """A file, or a notebook's cell."""

    def __init__(self, place: Fields, text: str) -> None:
        self.place = place
        self.text = text
        self.filename = os.path.abspath(str(place["file"])) + (f"#{place['cell']}" if "cell" in place else "")
        self.tree = ast.Module(body=[], type_ignores=[])
        self.problem: Fields | None = None
        parsed = self._parse(text)
        if not isinstance(parsed, ast.Module) and with_older_f_strings(text) != text:
            self.text = with_older_f_strings(text)
            parsed = self._parse(self.text)
        if isinstance(parsed, ast.Module):
            self.tree = parsed
            return
        self.problem = syntax_problem(parsed, place)
        older, version = without_new_syntax(text)
        if version is not None and isinstance(self._parse(older), ast.Module):
            self.problem.update(kind="unsupported", detail=f"syntax from Python {version}")

    def _parse(self, text: str) -> ast.Module | Exception:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(text, self.filename)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error

    def is_in_try(self, line: int) -> bool:
        tries = (node for node in ast.walk(self.tree) if isinstance(node, ast.Try) and node.handlers)
        return any(node.lineno <= line <= (node.body[-1].end_lineno or 0) for node in tries)


def syntax_problem(error: BaseException, place: Fields) -> Fields:
    if not isinstance(error, SyntaxError):
        return {"kind": "syntax-error", "detail": f"{place['file']} is nested too deeply to be read"}
    location = {**place, "line": error.lineno or 1, "column": max(error.offset or 1, 1)}
    return {"kind": "syntax-error", "detail": f"{type(error).__name__}: {error.msg}", "location": location}


class Project:
    """Copies files into the working directory. All of it happens before any student code runs."""

    def __init__(self, channel: Channel, entry: str) -> None:
        self.units: list[Unit] = []
        self.folder = posixpath.dirname(entry)
        self._channel = channel
        self._search = [self.folder, ""]
        self._fetched = {entry}
        self._data_files = 0
        self._listings: dict[str, dict[str, str]] = {}

    def add_file(self, path: str) -> Unit:
        reply = self._channel.ask({"code": path})
        if "problem" in reply:
            raise RefusedError(reply["problem"])
        unit = Unit({"file": path}, reply["text"])
        # The copy is UTF-8, whatever the original declared.
        self._write(path, re.sub(r"\A((?:.*\n)??[ \t]*#.*?)coding([:=])", r"\1c0ding\2", unit.text, count=1))
        self.units.append(unit)
        return unit

    def fetch_imports(self) -> None:
        for unit in self.units:
            nodes = list(ast.walk(unit.tree))
            texts = {it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)}
            # Text may name a folder for sys.path, a module for importlib, or a file for open().
            imports_by_name = any(map(_imports_by_name, nodes))
            for text in sorted(text for text in texts if re.fullmatch(r"[\w ./-]{1,100}", text)):
                if imports_by_name:
                    self._fetch_module(self.folder, text.removesuffix(".py").replace("/", "."))
                self._fetch_named(text)
            here = posixpath.dirname(str(unit.place["file"]))
            for level, name in (found for node in nodes for found in imported_names(node)):
                above = posixpath.normpath(posixpath.join(here, *[".."] * (level - 1)))
                for folder in [above] if level else self._search:
                    self._fetch_module(folder, name)

    def _fetch_named(self, text: str) -> None:
        path = posixpath.normpath(posixpath.join(self.folder, text))
        kind = self._kind(path)
        if kind == "folder" and path not in self._search:
            self._search.append(path)
        elif (
            kind == "file"
            and not path.endswith(".py")
            and path not in self._fetched
            and self._data_files < MAX_DATA_FILES
        ):
            self._fetched.add(path)
            self._data_files += 1
            self._write(path, self._channel.ask({"data": path}) or "")

    def _fetch_module(self, folder: str, name: str) -> None:
        for part in filter(None, name.split(".")):
            folder = posixpath.normpath(posixpath.join(folder, part))
            for path in (f"{folder}.py", f"{folder}/__init__.py"):
                if path not in self._fetched and self._kind(path) == "file":
                    self._fetched.add(path)
                    self.add_file(path)

    def _kind(self, path: str) -> str | None:
        folder, name = posixpath.split(posixpath.normpath(path))
        if folder not in self._listings:
            exists = folder == "" or (name and self._kind(folder) == "folder")
            self._listings[folder] = dict(self._channel.ask({"list": folder})) if exists else {}
        return self._listings[folder].get(name)

    @staticmethod
    def _write(path: str, text: str) -> None:
        os.makedirs(posixpath.dirname(path) or ".", exist_ok=True)
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)


def imported_names(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Yield each module that a statement may import, with the number of dots before it."""
    if isinstance(node, ast.Import):
        yield from ((0, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((node.level, ".".join(filter(None, [node.module, alias.name]))) for alias in node.names)


def _imports_by_name(node: ast.AST) -> bool:
    name = getattr(node, "id", None) or getattr(node, "attr", None)
    return name in ("import_module", "__import__", "spec_from_file_location", "run_path", "exec")
