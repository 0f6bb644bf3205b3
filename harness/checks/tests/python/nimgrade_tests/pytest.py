"""What a test file gets when it imports pytest."""

from __future__ import annotations

import math
import re
import unittest
from collections.abc import Callable, Mapping
from numbers import Number
from types import ModuleType
from typing import Any, NoReturn

from .cases import Block
from .marks import Marks, Param, fixture
from .tools import CaptureFixture, MonkeyPatch

__all__ = ["CaptureFixture", "MonkeyPatch", "approx", "fail", "fixture", "mark", "param", "raises", "skip"]

mark = Marks()
param = Param


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"nimgrade does not support pytest.{name}")


def main(*_: object, **__: object) -> None:
    """A file may end by running its tests, without a main guard."""


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    raise Failed(reason)


def skip(reason: str = "", allow_module_level: bool = False) -> NoReturn:
    raise unittest.SkipTest(reason)


def importorskip(name: str, *_: object, **__: object) -> ModuleType:
    """To skip would pass work whose file is missing."""
    return __import__(name, fromlist=["*"])


class Failed(BaseException):
    """As in pytest, `except Exception` does not catch it."""


class ExceptionInfo:
    value: BaseException

    def __init__(self, expected: Any, pattern: str | re.Pattern[str] | None) -> None:  # noqa: ANN401
        self._expected, self._pattern = expected, pattern

    def __enter__(self) -> ExceptionInfo:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, where: object) -> bool:
        if kind is None or error is None:
            raise AssertionError("nothing was raised")
        if not issubclass(kind, self._expected):
            return False
        self.type, self.typename, self.value, self.tb = kind, kind.__name__, error, where
        return self._pattern is None or self.match(self._pattern)

    def match(self, pattern: str | re.Pattern[str]) -> bool:
        if not re.search(pattern, str(self.value)):
            wanted = getattr(pattern, "pattern", pattern)
            raise AssertionError(f"The error's message {str(self.value)!r} does not match {wanted!r}")
        return True

    def errisinstance(self, kinds: Any) -> bool:  # noqa: ANN401
        return isinstance(self.value, kinds)

    def exconly(self) -> str:
        return f"{self.typename}: {self.value}"


def raises(expected_exception: object, *args: Any, **named: Any) -> object:  # noqa: ANN401
    pattern = None if args else named.get("match")
    block = Block("raises", ExceptionInfo(expected_exception, pattern), expected_exception)
    if not args:
        return block
    with block as info:
        args[0](*args[1:], **named)
    return info


def warns(expected_warning: type[Warning] = Warning, *, match: str = "") -> object:
    return unittest.TestCase().assertWarnsRegex(expected_warning, match or "^")


class approx:  # noqa: N801
    """Compares as pytest's does: within a millionth, unless only `abs` is given."""

    def __init__(
        self, expected: object, rel: float | None = None, abs: float | None = None, nan_ok: bool = False
    ) -> None:
        self.expected, self._nan_ok = expected, nan_ok
        self._absolute = 1e-12 if abs is None else abs
        self._relative = (1e-6 if abs is None else 0) if rel is None else rel

    def __repr__(self) -> str:
        return f"approx({self.expected!r})"

    def __eq__(self, actual: Any) -> bool:  # noqa: ANN401
        expected: Any = self.expected
        is_near: Callable[[Any, Any], bool] = self._is_near
        if isinstance(expected, Mapping):
            has_keys = isinstance(actual, Mapping) and set(actual) == set(expected)
            return has_keys and all(is_near(actual[key], it) for key, it in expected.items())
        if hasattr(expected, "__len__") and not isinstance(expected, (str, bytes)):
            has_length = hasattr(actual, "__len__") and len(actual) == len(expected)
            return has_length and all(map(is_near, actual, expected))
        return is_near(actual, expected)

    def _is_near(self, actual: Any, expected: Any) -> bool:  # noqa: ANN401
        if isinstance(expected, bool) and not isinstance(actual, bool):
            return False
        if actual == expected:
            return True
        if isinstance(expected, bool) or not all(isinstance(it, Number) for it in (actual, expected)):
            return False
        size = float(abs(expected))
        if not math.isfinite(size):
            return self._nan_ok and math.isnan(size) and math.isnan(abs(actual))
        return bool(abs(expected - actual) <= max(float(self._relative) * size, float(self._absolute)))
