"""Python's own unittest, with each of its assertions noted."""

from __future__ import annotations

import unittest
from collections.abc import Callable, Sequence
from functools import wraps
from types import TracebackType
from typing import Any

from .ledger import ledger
from .operands import unprobed

Method = Callable[..., Any]
Told = tuple[str, Sequence[object]]

EQUAL = ("Equal", "MultiLineEqual", "SequenceEqual", "ListEqual", "TupleEqual", "SetEqual", "DictEqual")
RELATIONS = {
    **dict.fromkeys(EQUAL, "=="),
    **{"NotEqual": "!=", "Is": "is", "IsNot": "is not", "In": "in", "NotIn": "not in"},
    **{"Less": "<", "LessEqual": "<=", "Greater": ">", "GreaterEqual": ">="},
    **{"AlmostEqual": "near", "CountEqual": "same items", "True": "true", "False": "false"},
}
COMPARES_NOTHING = ("is", "is not", "true", "false", "")
BLOCKS = ("assertRaises", "assertWarns", "assertLogs", "assertNoLogs")
# Python 3.12 removed these, and older test files still have them.
OLD_NAMES = {
    **{"assertEquals": "assertEqual", "assertNotEquals": "assertNotEqual", "assert_": "assertTrue"},
    **{"assertAlmostEquals": "assertAlmostEqual", "assertRegexpMatches": "assertRegex"},
    "assertRaisesRegexp": "assertRaisesRegex",
}

# One assertion may be made of others, which are no news.
_running: list[str] = []


def _noting(name: str, real: Method, tell: Callable[[Any, list[object]], Told]) -> Method:
    @wraps(real)
    def assertion(self: object, /, *args: object, **named: object) -> object:
        if _running:
            return real(self, *args, **named)
        is_case = isinstance(self, unittest.TestCase)
        relation, operands = tell(
            self, [*args, *(it for key, it in named.items() if not is_case or key != "msg")]
        )
        _running.append(name)
        try:
            result = real(self, *args, **named)
        except AssertionError as error:
            ledger.note(name, ledger.lines(), relation, operands, False, str(error))
            raise
        finally:
            _running.pop()
        if relation not in COMPARES_NOTHING:
            ledger.inspect(relation, operands)
        ledger.note(name, ledger.lines(), relation, operands, True)
        return result

    return assertion


def _teller(name: str) -> Callable[[object, list[object]], Told]:
    def tell(_: object, values: list[object]) -> Told:
        if name in ("IsNone", "IsNotNone"):
            return RELATIONS[name.removesuffix("None")], [*values[:1], None]
        relation = RELATIONS.get(name, "")
        if name == "SequenceEqual":
            relation = "same sequence"
        return relation, values[: 0 if relation == "" else 1 if relation in ("true", "false") else 2]

    return tell


class Block:
    """A `with` block that must raise, warn or log."""

    def __init__(self, name: str, real: Any, expected: object) -> None:  # noqa: ANN401
        self._name, self._real, self._lines = name, real, ledger.lines()
        kinds = expected if isinstance(expected, tuple) else (expected,)
        self._expected = " or ".join(getattr(it, "__name__", "") for it in kinds)

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def __enter__(self) -> object:
        return self._real.__enter__()

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, where: TracebackType | None
    ) -> bool:
        must_raise = "raises" in self._name.lower()
        try:
            is_caught = bool(self._real.__exit__(kind, error, where))
        except AssertionError as failure:
            relation = "raises" if must_raise and error is None else ""
            ledger.note(self._name, self._lines, relation, [self._expected], False, str(failure))
            raise
        if is_caught or error is None:
            ledger.note(self._name, self._lines, "", [], True)
        elif must_raise:
            ledger.note(self._name, self._lines, "raises", [self._expected], False)
        return is_caught


def _noting_block(name: str, real: Method) -> Method:
    own = 2 if name.endswith(("Regex", "Logs")) else 1

    @wraps(real)
    def assertion(self: object, /, *args: Any, **named: object) -> object:  # noqa: ANN401
        expected = args[0] if args else None
        if len(args) <= own:
            return Block(name, real(self, *args, **named), expected)
        with Block(name, real(self, *args[:own]), expected):
            args[own](*args[own + 1 :], **named)
        return None

    return assertion


def watch_unittest() -> None:
    case = unittest.TestCase
    for name, real in [*vars(case).items()]:
        if name.startswith(BLOCKS):
            setattr(case, name, _noting_block(name, real))
        elif name.startswith("assert"):
            setattr(case, name, _noting(name, real, _teller(name.removeprefix("assert"))))
    for old, new in OLD_NAMES.items():
        setattr(case, old, getattr(case, new))
    # A file may end by running its tests, without a main guard.
    vars(unittest)["main"] = lambda *_, **__: None


def watch_mocks() -> None:
    """Only a file that uses mocks pays for importing them."""
    from unittest import mock

    def tell(it: mock.NonCallableMock, values: list[object]) -> Told:
        return "called", [[[call.args, call.kwargs] for call in it.call_args_list], values]

    unprobed.append(mock.NonCallableMock)
    for holder in (mock.NonCallableMock, mock.AsyncMockMixin):
        for name, real in [*vars(holder).items()]:
            if name.startswith("assert_"):
                setattr(holder, name, _noting(name, real, tell))


class _Result(unittest.TestResult):
    """Keeps the first error itself, and not its text."""

    def __init__(self) -> None:
        super().__init__()
        self.failfast = True
        self.error: BaseException | None = None
        self.part = ""

    def addError(self, test: object, err: Any) -> None:  # noqa: ANN401, N802
        self.error = err[1] if self.error is None else self.error

    addFailure = addError  # noqa: N815

    def addSubTest(self, test: object, subtest: Any, err: Any) -> None:  # noqa: ANN401, N802
        if err is not None and self.error is None:
            self.error, self.part = err[1], subtest._subDescription()

    def addSkip(self, test: object, reason: str) -> None:  # noqa: N802
        # One part of a test may be skipped.
        if self.error is None and not hasattr(test, "_subDescription"):
            self.error = unittest.SkipTest(reason)


def run_case(case: unittest.TestCase, on_part: Callable[[str], None]) -> None:
    """Raise what the test did. `on_part` is told of the `subTest` in which that happened."""
    result = _Result()
    case.run(result)
    on_part(result.part)
    if result.error is not None:
        raise result.error
