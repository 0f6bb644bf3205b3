"""The driver in the embedded Python, which cannot wait for a request, and so is entered once for each."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import NoReturn

from .channel import Channel
from .lacks import Unsupported, replace_thread_starters
from .main import inspect, set_variables
from .patching import on_import
from .runner import Runner
from .watch import TICK, wait

# Every submission finds these imported. Each adds to the memory that is copied for each.
PRELOADED = """abc bisect collections.abc copy dataclasses enum functools heapq itertools json math operator
    pprint random re site string textwrap threading traceback typing warnings""".split()  # noqa: SIM905

_runner: Runner | None = None


def main() -> None:
    """Get ready for the first snapshot."""
    set_variables()
    sys.path.append(os.path.join(os.path.dirname(os.__file__), "site-packages"))
    on_import({"asyncio.selector_events": _without_sockets})
    replace_thread_starters(lambda _: _refuse_thread)
    driver = next(vars(it)["sources"] for it in sys.meta_path if hasattr(it, "sources"))
    preload([*PRELOADED, *driver])


def preload(names: Iterable[str]) -> None:
    """Import modules into the snapshot that is being made."""
    importlib.invalidate_caches()
    for name in names:
        importlib.import_module(name)
    # The collector then passes over all that is here, and spends its time on the submission's objects alone.
    gc.collect()
    gc.freeze()


def take_turn() -> None:
    global _runner
    try:
        if _runner is None:
            channel = Channel()
            _runner = inspect(channel, {**channel.receive(), "isolated": True})  # type: ignore[typeddict-item]
        else:
            _runner.answer()
    except BaseException as error:
        os.write(2, repr(error).encode())


def _refuse_thread(*_: object, **__: object) -> NoReturn:
    raise Unsupported("threads")


def _without_sockets(module: ModuleType) -> None:
    """asyncio's loop needs a pair of sockets, to be woken by threads and signals. Here it only sleeps."""

    class Sleeper(module.selectors.SelectSelector):  # type: ignore[misc, name-defined]
        def select(self, timeout: float | None = None) -> list[object]:
            wait(TICK if timeout is None else max(min(timeout, TICK), 0))
            return []

    def make_no_pipe(loop: object) -> None:
        vars(loop).update(_selector=Sleeper(), _ssock=None, _csock=None)

    module.BaseSelectorEventLoop._make_self_pipe = make_no_pipe
    module.BaseSelectorEventLoop._close_self_pipe = lambda _: None
