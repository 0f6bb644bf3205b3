"""The part of pytest that declares things: fixtures, marks and parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any


class Mark:
    def __init__(self, name: str, args: tuple[Any, ...] = (), named: dict[str, Any] | None = None) -> None:
        self.name, self.args, self.named = name, args, named or {}

    def __call__(self, *args: Any, **named: Any) -> Any:  # noqa: ANN401
        if len(args) != 1 or named or not callable(args[0]) or getattr(args[0], "__name__", "") == "<lambda>":
            return Mark(self.name, self.args + args, {**self.named, **named})
        args[0].pytestmark = [*marks_of(args[0]), self]
        return args[0]

    def skips(self) -> bool:
        """A test that is expected to fail can tell nothing about a student's work."""
        conditions = [self.named["condition"]] if "condition" in self.named else self.args
        if self.name in ("skipif", "xfail"):
            return any(conditions) or not conditions
        return self.name == "skip"


def marks_of(holder: object) -> list[Mark]:
    found = getattr(holder, "__dict__", {}).get("pytestmark", [])
    return [found] if isinstance(found, Mark) else list(found)


class Marks:
    def __getattr__(self, name: str) -> Mark:
        return Mark(name)


class Param:
    def __init__(self, *values: object, marks: Mark | Iterable[Mark] = (), id: str | None = None) -> None:
        self.values, self.id = values, id
        self.marks = [marks] if isinstance(marks, Mark) else list(marks)


class Fixture:
    def __init__(
        self,
        function: Callable[..., Any],
        scope: str = "function",
        params: Iterable[object] | None = None,
        autouse: bool = False,
        ids: object = None,
        name: str | None = None,
    ) -> None:
        self.function, self.scope, self.autouse, self.ids = function, scope, autouse, ids
        self.params = None if params is None else list(params)
        self.name = name or function.__name__
        self.is_method = False

    def __set_name__(self, *_: object) -> None:
        self.is_method = True


def fixture(function: Callable[..., Any] | None = None, **options: Any) -> object:  # noqa: ANN401
    return (lambda it: Fixture(it, **options)) if function is None else Fixture(function, **options)


def rows_of(names: list[str], rows: Iterable[Any], ids: Any, is_bare: bool) -> list[Param]:  # noqa: ANN401
    """Return each row with the id that pytest gives it. A row that `is_bare` is one value."""
    found = [it if isinstance(it, Param) else Param(it) if is_bare else Param(*it) for it in rows]
    given = [] if ids is None or callable(ids) else list(ids)

    def id_of(name: str, value: object, index: int) -> str:
        chosen = ids(value) if callable(ids) else None
        if chosen is not None:
            return str(chosen)
        if isinstance(value, str):
            return repr(value)[1:-1]
        return str(value) if type(value) in (int, float, bool, type(None)) else f"{name}{index}"

    for index, row in enumerate(found):
        usual = "-".join(id_of(name, it, index) for name, it in zip(names, row.values))
        row.id = row.id or (str(given[index]) if given and given[index] is not None else usual)
    return found
