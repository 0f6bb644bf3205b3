"""What an absent package, and anything that is got from it, is replaced by.

While a submission loads, a stand-in goes along with whatever is asked of it. Afterwards any use of one ends
the call, so that no answer is ever made from it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from sys import _getframe
from types import FrameType, FunctionType, ModuleType
from typing import Any, TypeVar

# A loop that waits for a stand-in to change would never end.
MAX_USES = 20_000
OPERATORS = "add sub mul matmul truediv floordiv mod pow and xor lshift rshift"
GIVING_STAND_INS = "neg pos abs invert round eq ne lt le gt ge enter"
UNCHANGING = (type(None), int, float, str, tuple, range, type, FunctionType, ModuleType)

Given = TypeVar("Given")


class MissingPackage(BaseException):
    """Not an Exception, which student code would catch and turn into a wrong answer."""


class Use:
    """A top-level statement's use of a stand-in."""

    def __init__(self, package: str, filename: str, line: int) -> None:
        self.package, self.filename, self.line = package, filename, line
        # The variables whose values it was handed, which the real package could have changed.
        self.handed: set[str] = set()
        # A made-up text, number or answer, unlike another stand-in, can be used later without being noticed.
        self.gave_value = False


class Ledger:
    """The uses of stand-ins by one submission."""

    def __init__(self) -> None:
        self.is_loading = True
        self.uses: dict[tuple[str, int], Use] = {}
        # The latest refusal, which student code may have caught.
        self.refused: MissingPackage | None = None
        self._count = 0

    def note(self, package: str, handed: tuple[object, ...], given: object) -> None:
        self._count += 1
        if not self.is_loading or self._count > MAX_USES:
            self.refused = MissingPackage(package)
            raise self.refused
        changeable = {id(it) for it in handed if can_change(it)}
        names: set[str] = set()
        frame: FrameType | None = _getframe()
        while frame is not None:
            if changeable and frame.f_globals.get("__package__") != __package__:
                names.update(name for name, it in frame.f_locals.items() if id(it) in changeable)
            if frame.f_code.co_name == "<module>":
                use = self.use_at(package, frame.f_code.co_filename, frame.f_lineno)
                use.handed |= names
                use.gave_value |= not isinstance(given, StandIn)
                return
            frame = frame.f_back

    def use_at(self, package: str, filename: str, line: int) -> Use:
        return self.uses.setdefault((filename, line), Use(package, filename, line))


def can_change(value: object) -> bool:
    return not isinstance(value, (*UNCHANGING, StandIn))


class StandIn:
    def __init__(self, package: str, ledger: Ledger) -> None:
        vars(self).update(_package=package, _ledger=ledger)

    def _give(self, given: Given, *handed: object) -> Given:
        self._ledger.note(self._package, handed, given)
        return given

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        # Libraries ask for these to learn what kind of thing they hold.
        if name.startswith("__") and name not in ("__version__", "__name__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, _: object) -> StandIn:
        # An annotation such as `Array[int] | None` is no use.
        return self

    __or__ = __ror__ = __getitem__

    def __call__(self, *args: object, **named: object) -> object:
        is_decorating = len(args) == 1 and isinstance(args[0], (FunctionType, type))
        return self._give(args[0] if is_decorating else self, *args, *named.values())

    def __iter__(self) -> Iterator[StandIn]:
        count = _unpacked_count(_getframe(1))
        self._give(self if count else [])
        return iter([self] * count)

    def __mro_entries__(self, _: object) -> tuple[type]:
        members = {"__new__": lambda *_, **__: self._give(self), "__init_subclass__": lambda *_, **__: None}
        return self._give((type("Absent", (), members),))


def _unpacked_count(frame: FrameType) -> int:
    """Return how many items a statement such as `figure, axes = subplots()` is waiting for."""
    from opcode import opmap

    operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return count if operation == opmap["UNPACK_SEQUENCE"] else 0


def _teach(names: str, answer: Callable[[StandIn], object]) -> None:
    for name in names.split():
        setattr(StandIn, f"__{name}__", lambda self, *handed: self._give(answer(self), *handed))


_teach(" ".join(f"{name} r{name}" for name in OPERATORS.split()), lambda it: it)
_teach(GIVING_STAND_INS, lambda it: it)
# Not the empty text, which could make a coloured drawing pass for a plain one.
_teach("str repr format fspath", lambda it: f"<{it._package}>")
_teach("int index len hash", lambda _: 0)
_teach("float", lambda _: 0.0)
_teach("bool contains", lambda _: True)
_teach("exit instancecheck subclasscheck setitem delitem", lambda _: False)
