"""The fixtures that pytest has built in."""

from __future__ import annotations

import io
import os
import sys
from collections import namedtuple
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from typing import Any

from .marks import Fixture

ABSENT: Any = object()
CaptureResult = namedtuple("CaptureResult", "out err")
_folders = count()


class CaptureFixture:
    def __init__(self) -> None:
        self.out, self.err = io.StringIO(), io.StringIO()

    def readouterr(self) -> CaptureResult:
        result = CaptureResult(self.out.getvalue(), self.err.getvalue())
        for stream in (self.out, self.err):
            stream.seek(0)
            stream.truncate()
        return result

    @contextmanager
    def disabled(self) -> Iterator[None]:
        with redirect_stdout(io.StringIO()):
            yield


class MonkeyPatch:
    def __init__(self) -> None:
        self._undoing = ExitStack()

    @classmethod
    @contextmanager
    def context(cls) -> Iterator[MonkeyPatch]:
        patch = cls()
        with patch._undoing:
            yield patch

    def undo(self) -> None:
        self._undoing.close()

    def setattr(self, target: object, name: Any, value: object = ABSENT, raising: bool = True) -> None:  # noqa: ANN401
        if value is ABSENT:
            value, (target, name) = name, _resolve(str(target))
        self._change(target, name, value, raising)

    def delattr(self, target: object, name: str = ABSENT, raising: bool = True) -> None:
        if name is ABSENT:
            target, name = _resolve(str(target))
        self._change(target, name, ABSENT, raising)

    def _change(self, target: object, name: str, value: object, raising: bool) -> None:
        def put(it: object) -> None:
            if it is not ABSENT:
                setattr(target, name, it)
            elif name in getattr(target, "__dict__", [name]):
                delattr(target, name)

        old = getattr(target, name) if raising else getattr(target, name, ABSENT)
        put_back = vars(target).get(name, ABSENT) if isinstance(target, type) else old
        put(value)
        self._undoing.callback(put, put_back)

    def setitem(self, mapping: MutableMapping[Any, Any], name: object, value: object) -> None:
        def put(it: object) -> None:
            if it is ABSENT:
                mapping.pop(name, None)
            else:
                mapping[name] = it

        self._undoing.callback(put, mapping.get(name, ABSENT))
        put(value)

    def delitem(self, mapping: MutableMapping[Any, Any], name: object, raising: bool = True) -> None:
        if raising and name not in mapping:
            raise KeyError(name)
        self.setitem(mapping, name, ABSENT)

    def setenv(self, name: str, value: object) -> None:
        self.setitem(os.environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def syspath_prepend(self, path: object) -> None:
        self.setattr(sys, "path", [str(path), *sys.path])

    def chdir(self, path: str) -> None:
        self._undoing.callback(os.chdir, os.getcwd())
        os.chdir(path)


def _resolve(dotted: str) -> tuple[object, str]:
    from pkgutil import resolve_name

    holder, _, name = dotted.rpartition(".")
    return resolve_name(holder), name


def capsys() -> Iterator[CaptureFixture]:
    capture = CaptureFixture()
    with redirect_stdout(capture.out), redirect_stderr(capture.err):
        yield capture


def monkeypatch() -> Iterator[MonkeyPatch]:
    with MonkeyPatch.context() as patch:
        yield patch


def tmp_path() -> object:
    """It lies in the working folder, where every runtime may write, and ends with the sandbox."""
    from pathlib import Path

    path = Path(f".tmp{next(_folders)}").absolute()
    path.mkdir()
    return path


BUILT_IN = [Fixture(capsys), Fixture(capsys, name="capfd"), Fixture(monkeypatch), Fixture(tmp_path)]
