"""Fetches a submission's files from the host: the entry, what it imports, and all the rest as data."""

from __future__ import annotations

import io
import os
import posixpath
import re
import tokenize
from binascii import a2b_base64
from contextlib import suppress

from .channel import Channel, Fields
from .patching import LIBRARY
from .unit import Unit, imports_in

# The files lie some folders down, so that code can make `../res` as it does on the student's machine.
HOME = "course"
ROOT = os.path.join(HOME, "work", "files")
RUNS_FILES = re.compile(r"import_module|__import__|spec_from_file_location|run_path|run_module|exec\(")
BEYOND_LIMITS = "which the grader leaves out: it takes in 500 data files, of 16 MiB in all"
MAX_SPELLINGS = 100
FILE_NAME = re.compile(r"""["']([\w ./\\-]{1,200}\.\w+)["']""")
CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t]*#.*?)coding([:=])")


class RefusedError(Exception):
    """The code cannot be run at all."""

    def __init__(self, problem: Fields) -> None:
        self.problem = problem


class Project:
    """Copies files into the working directory. All of it happens before any student code runs."""

    def __init__(self, channel: Channel, entry: str, module_name: str) -> None:
        self.entry, self.module_name = entry, module_name
        # The working directory that we were given. All in it is the submission's to change.
        self.room = os.getcwd()
        os.makedirs(ROOT)
        os.chdir(ROOT)
        self.top, self.root = os.path.join(self.room, HOME), os.getcwd()
        # The paths of the sandbox, and how each reads in a report.
        self.paths = [(self.root + os.sep, ""), (self.root, "."), (self.top, "~"), (LIBRARY + os.sep, "")]
        self.folder = posixpath.dirname(entry)
        self.stem = posixpath.splitext(posixpath.basename(entry))[0]
        self.units: list[Unit] = []
        # The entry's folder and those above it. The student may have started Python in any of them.
        self.homes = [self.folder]
        while self.homes[-1]:
            self.homes.append(posixpath.dirname(self.homes[-1]))
        # Folders that the code imports as packages, by names that the module path would not find them under.
        self.packages: dict[str, str] = {}
        # The most dots in one of the entry's relative imports.
        self.dots = 0
        self._channel = channel
        self._search = [*self.homes]
        self._fetched = {entry}
        self._data: list[str] = []
        # Files that the host did not hand over, for their size or number.
        self._left_out: list[str] = []
        self._listings: dict[str, dict[str, str]] = {}

    def read_file(self, path: str) -> Unit:
        reply = self._channel.ask({"code": path})
        if "problem" in reply:
            raise RefusedError(reply["problem"])
        text = reply["text"]
        if CODING_LINE.match(text) and (declared := _as_declared(bytes(self._channel.ask({"bytes": path})))):
            text = declared
            self._channel.send({"decoded": path, "text": text})
        return Unit({"file": path}, text)

    def read_cells(self, path: str) -> dict[int, str]:
        """Return the code cells of a notebook, by their numbers."""
        return {cell["number"]: cell["text"] for cell in self._channel.ask({"notebook": path})}

    def without_paths(self, text: str) -> str:
        for path, shown in self.paths:
            text = text.replace(path, shown)
        return text

    def find_copy(self, name: str) -> str | None:
        """Find a data file that the code spells from another folder, or as only Windows or macOS accept."""
        parts = re.split(r"[/\\]+", name.lower())
        found = [it for it in self._data if len(parts) > 1 and it.lower().split("/")[-2:] == parts[-2:]]
        for home in self.homes:
            found += [it for it in self._data if it.lower() == _joined(home, parts[-1]).lower()]
        return os.path.join(self.root, found[0]) if found else None

    def lack_behind(self, error: BaseException) -> Fields | None:
        """Return the problem of code that has missed a file which was left out."""
        name = os.path.basename(str(error.filename)) if isinstance(error, FileNotFoundError) else None
        missed = [it for it in self._left_out if posixpath.basename(it) == name]
        return {"kind": "unsupported", "detail": f"{missed[0]}, {BEYOND_LIMITS}"} if missed else None

    def add_file(self, unit: Unit) -> None:
        """Make a file importable, in place of any other at its path."""
        path = str(unit.place["file"])
        self._fetched.add(path)
        self.units = [*(it for it in self.units if it.filename != unit.filename), unit]
        # The copy is UTF-8, whatever the original declared.
        self.write(path, CODING_LINE.sub(r"\1c0ding\2", unit.text) if "coding" in unit.text else unit.text)

    def find(self, name: str) -> str | None:
        """Return the path of a file that the code names, from wherever the student started it."""
        paths = [_joined(home, name) for home in self.homes] + [_joined(self.folder, name.rpartition("/")[2])]
        return next((path for path in paths if self._kind(path) == "file"), None)

    def write(self, path: str, data: str | bytes, mode: str = "wb") -> None:
        """Write a file, if it lies within the submission and can be written."""
        path = posixpath.normpath(path)
        if path.startswith(("/", "../")) or os.path.splitdrive(path)[0]:
            return
        try:
            os.makedirs(posixpath.dirname(path) or ".", exist_ok=True)
            with open(path, mode) as file:
                file.write(data if isinstance(data, bytes) else data.encode("utf-8", "replace"))
        except (OSError, ValueError):
            if path in self._fetched:
                raise

    def fetch_imports(self) -> None:
        done = 0
        while done < len(self.units):
            unit, done = self.units[done], done + 1
            self._fetch_named(unit.text)
            here = posixpath.dirname(str(unit.place["file"]))
            for dots, name in imports_in(unit.tree):
                if dots == 0:
                    self._fetch_absolute(name)
                    continue
                self.dots = max(self.dots, dots if unit.place["file"] == self.entry else 0)
                self._fetch_module(_joined(here, "../" * (dots - 1)), "__init__", name)

    def fetch_data(self) -> None:
        """Copy every other file, since its name may reach the code in any way."""
        while piece := self._channel.ask({"rest": [*self._fetched]}):
            path, content = piece
            is_begun = self._data[-1:] == [path]
            if content is None:
                self._left_out.append(path)
            # A notebook may have written it.
            elif is_begun or not os.path.exists(path):
                self._data += [] if is_begun else [path]
                self.write(path, a2b_base64(content), "ab")
        # So that `os.path.exists` finds them too, paths that the code spells out are made true.
        code = "\n".join(unit.text for unit in self.units) if self._data else ""
        for spelling in sorted(set(FILE_NAME.findall(code)))[:MAX_SPELLINGS]:
            copy, original = _joined(self.folder, spelling.replace("\\\\", "\\")), self.find_copy(spelling)
            if original is not None and not os.path.exists(copy):
                with suppress(OSError), open(original, "rb") as file:
                    self.write(copy, file.read())

    def _fetch_absolute(self, name: str) -> None:
        top, _, rest = name.partition(".")
        is_local = any([self._fetch_module(folder, name) for folder in self._search])
        # `nim.helper` can mean a folder that was not handed in whole, or that the entry's own name hides.
        if rest and (not is_local or top in (self.stem, self.module_name)):
            for folder in (*(_joined(it, top) for it in self._search), self.folder):
                if self._fetch_module(folder, rest):
                    self._fetch_module(folder, "__init__")
                    self.packages.setdefault(top, folder)
                    break

    def _fetch_module(self, start: str, *names: str) -> bool:
        """Fetch the files along dotted names, and tell whether there are any."""
        found = False
        for name in names:
            folder = start
            for part in name.split("."):
                folder = _joined(folder, part)
                for path in (f"{folder}.py", f"{folder}/__init__.py"):
                    found = self._fetch_code(path) or found
        return found

    def _fetch_code(self, path: str) -> bool:
        if path not in self._fetched and self._kind(path) == "file":
            self.add_file(self._read_helper(path))
        return path in self._fetched

    def _read_helper(self, path: str) -> Unit:
        """A helper that is not text fails only if it is imported, as one with a syntax error does."""
        try:
            return self.read_file(path)
        except RefusedError as refused:
            if refused.problem["kind"] != "unreadable-file":
                raise
            unit = Unit({"file": path}, "?")
            unit.problem = refused.problem
            return unit

    def _fetch_named(self, code: str) -> None:
        """Fetch what the code's strings may name: a folder for sys.path, or a module."""
        text = code.lower()
        folders = [*self._search]
        for folder in folders:
            for name, kind in self._list(folder).items():
                path = _joined(folder, name)
                if path in self._fetched or path in folders:
                    continue
                stem, suffix = posixpath.splitext(name.lower())
                is_named = _is_quoted(stem, text) or _is_quoted(name.lower(), text)
                if kind == "folder":
                    if _is_quoted(name.lower(), text):
                        folders.append(path)
                elif suffix == ".py" and is_named and RUNS_FILES.search(code):
                    self._fetch_code(path)
        self._search = folders

    def _kind(self, path: str) -> str | None:
        folder, name = posixpath.split(path)
        return self._list(folder).get(name) if name else None

    def _list(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            exists = folder == "" or self._kind(folder) == "folder"
            self._listings[folder] = dict(self._channel.ask({"list": folder})) if exists else {}
        return self._listings[folder]


def _joined(folder: str, name: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, name))
    return "" if path == "." else path


def _is_quoted(word: str, text: str) -> bool:
    """Tell whether a word is a whole string, or a whole part of a path or a pattern in one."""
    if word == "" or word not in text:
        return False
    return re.search(rf"""["'/\\}}*]{re.escape(word)}["'/\\]""", text) is not None


def _as_declared(source: bytes) -> str | None:
    """Read a file by its coding line, unless that is unknown, untrue, or one that the host tells by bytes."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        # A coding line outlives saving the file anew, so for these the bytes are the safer witness.
        if re.match("utf|iso-8859-1$|latin1|(cp|windows-)1252", encoding.lower()):
            return None
        return io.TextIOWrapper(io.BytesIO(source), encoding).read()
    except (SyntaxError, UnicodeError, LookupError):
        return None
