"""The driver in the embedded Python, which cannot wait for a request, and so is entered once for each."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Iterable
from types import ModuleType

from .channel import Channel
from .lacks import notice_missing_data, refuse, replace_thread_starters
from .main import inspect, set_variables
from .patching import LIBRARY, on_import
from .runner import Runner
from .seal import Seal
from .watch import TICK, wait

# Every submission finds these imported. Each adds to the memory that is copied for each.
PRELOADED = """abc bisect collections.abc copy dataclasses enum functools heapq itertools json math operator
    pprint random re site string textwrap threading traceback typing warnings""".split()  # noqa: SIM905
POSE = {"platform": "linux", "maxsize": 2**63 - 1}


def main(driver: list[ModuleType]) -> None:
    """Get ready for the first snapshot."""
    set_variables()
    sys.path.append(os.path.join(os.path.dirname(os.__file__), "site-packages"))
    on_import({"asyncio.selector_events": _without_sockets})
    replace_thread_starters(lambda _: lambda *_, **__: refuse("threads"))
    notice_missing_data()
    _pose_as_linux()
    seal = Seal(driver)
    runners: list[Runner] = []

    def take_turn() -> None:
        try:
            if runners:
                runners[0].answer()
                return
            del scripts["take_turn"], scripts["preload"]
            channel = Channel()
            runners.append(inspect(channel, {**channel.receive(), "isolated": True}, seal))  # type: ignore[typeddict-item]
        except BaseException as error:
            os.write(2, repr(error).encode())

    # Where the host, and the scripts that it runs to make snapshots, find them.
    scripts = vars(sys.modules["__main__"])
    scripts.update(take_turn=take_turn, preload=preload)
    preload(PRELOADED)


def preload(names: Iterable[str]) -> None:
    """Import modules into the snapshot that is being made."""
    importlib.invalidate_caches()
    for name in names:
        importlib.import_module(name)
    # The collector then passes over all that is here, and spends its time on the submission's objects alone.
    gc.collect()
    gc.freeze()


def _pose_as_linux() -> None:
    """Code may ask what it runs on, and must hear of a 64-bit Linux. The library has to hear the truth."""
    names = vars(sys)
    names["__all__"] = [it for it in names if not it.startswith("_")]
    truth = {name: names.pop(name) for name in POSE}

    def answer(name: str) -> object:
        if name not in POSE:
            raise AttributeError(f"module 'sys' has no attribute '{name}'")
        is_library = sys._getframe(1).f_code.co_filename.startswith((LIBRARY, "<frozen", "<nimgrade>"))
        return (truth if is_library else POSE)[name]

    names.update(__getattr__=answer, __dir__=lambda: [*{*names, *POSE}])
    linux = os.uname_result(("Linux", "grader", "6.1.0", "#1", "x86_64"))
    vars(os)["uname"] = lambda: linux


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
