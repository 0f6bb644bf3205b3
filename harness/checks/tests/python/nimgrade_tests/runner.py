"""What the statements of `../../statements.ts` call."""

from __future__ import annotations

import inspect
import os
import sys
import unittest
from importlib.machinery import ModuleSpec
from traceback import walk_tb
from types import ModuleType

from . import pytest
from .cases import watch_mocks, watch_unittest
from .collect import Test, collect
from .ledger import ledger
from .rewrite import execute
from .stage import Stage


class Helpers:
    """Imports the instructor's other files as the test file is, so that their assertions count."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts
        self._folder = os.getcwd()

    def path_of(self, name: str) -> str:
        return os.path.join(self._folder, f"{name}.py")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.texts else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.path_of(module.__name__)
        execute(module, self.texts[module.__name__], module.__file__)


class Suite:
    def __init__(self, name: str, text: str, helper_texts: dict[str, str], stem: str, entry: str) -> None:
        """The tests know the file `entry` as the module `stem`."""
        _offer(stem, entry)
        helpers = Helpers(helper_texts)
        sys.meta_path.insert(0, helpers)
        sys.modules["pytest"] = pytest
        ledger.test_file, ledger.helpers = name, set(map(helpers.path_of, helper_texts))
        watch_unittest()
        if any("mock" in it for it in (text, *helper_texts.values())):
            watch_mocks()
        self._originals = dict(vars(unittest.TestCase))
        conftest = __import__("conftest") if "conftest" in helper_texts else None
        module = ModuleType(name.removesuffix(".py"))
        module.__file__ = os.path.abspath(name)
        sys.modules[module.__name__] = module
        execute(module, text, name)
        self._tests = list(collect(module, conftest, {module.__name__, *helper_texts}))
        self._stage = Stage(module)
        self._ending: tuple[str, str, list[int]] = ("error", "", [])

    def listing(self) -> list[object]:
        return [[it.title[:200], _line_of(it), it.is_skipped] for it in self._tests]

    def run(self, index: int) -> None:
        """Any error but a failed assertion is raised, so that the driver describes it."""
        ledger.begin()
        try:
            self._stage.run(self._tests[index])
            self._ending = ("passed", "", [])
        except unittest.SkipTest:
            self._ending = ("skipped", "", [])
        except BaseException as error:
            frames = [(it.f_code.co_filename, line) for it, line in walk_tb(error.__traceback__)]
            lines = [line for name, line in reversed(frames) if name == ledger.test_file]
            # An `assert` in the student's own code is an error like any other.
            is_failure = isinstance(error, (AssertionError, pytest.Failed)) and ledger.is_ours(frames[-1][0])
            words = str(error) if is_failure else ""
            self._ending = ("failed" if is_failure else "error", words, lines[:20])
            if not is_failure:
                raise

    def report(self) -> list[object]:
        now = vars(unittest.TestCase)
        ending, words, lines = self._ending
        if any(now.get(name) is not it for name, it in self._originals.items() if inspect.isfunction(it)):
            ending = "tampered"
        return ledger.report(ending, words, self._stage.part, lines)


def _offer(stem: str, entry: str) -> None:
    """Let the tests import, read and run the work under its proper name."""
    if entry.endswith(".ipynb"):
        if getattr(sys.modules["__main__"], "__file__", None) == os.path.abspath(entry):
            sys.modules.setdefault(stem, sys.modules["__main__"])
    elif entry != f"{stem}.py" and stem != "__init__":
        with open(entry, "rb") as original, open(f"{stem}.py", "wb") as copy:
            copy.write(original.read())


def _line_of(test: Test) -> int:
    code = getattr(inspect.unwrap(test.function), "__code__", None)
    return int(code.co_firstlineno) if code is not None and code.co_filename == ledger.test_file else 0
