"""Runs one test, with all that is set up before it and torn down after it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import ModuleType, SimpleNamespace
from typing import Any

from .cases import run_case
from .collect import Test, is_bound, is_case, needs_of


class Scope:
    """What is kept for the length of a test, a class or the file."""

    def __init__(self) -> None:
        self.stack = ExitStack()
        self.values: dict[object, object] = {}

    def hooks(self, holder: object, before: str, after: str, subject: object) -> None:
        """Call a hook once, and the one that undoes it at the end."""

        def call(name: str) -> None:
            hook = getattr(holder, name, None)
            if callable(hook):
                hook(*[subject][: len(needs_of(hook, False))])

        if before not in self.values:
            call(before)
            self.values[before] = None
            self.stack.callback(call, after)


class Stage:
    def __init__(self, module: ModuleType) -> None:
        # The `subTest` in which the last test failed.
        self.part = ""
        self._module = module
        self._owner: object = None
        self._file, self._class = Scope(), Scope()

    def run(self, test: Test) -> None:
        module, owner, own, self.part = self._module, test.owner, Scope(), ""
        if owner is not self._owner:
            # The next class's first test is not to blame for it.
            with suppress(Exception):
                self._class.stack.close()
            self._owner, self._class = owner, Scope()
        self._file.hooks(module, "setUpModule", "tearDownModule", module)
        self._file.hooks(module, "setup_module", "teardown_module", module)
        if is_case(owner) and not self._class.values:
            self._class.stack.callback(owner.doClassCleanups)
        self._class.hooks(owner, "setUpClass", "tearDownClass", owner)
        self._class.hooks(owner, "setup_class", "teardown_class", owner)
        instance: Any = owner and (owner(test.name) if is_case(owner) else owner())
        with own.stack:
            if owner is None:
                own.hooks(module, "setup_function", "teardown_function", test.function)
            own.hooks(instance, "setup_method", "teardown_method", test.function)
            value_of = self._resolver(test, instance, own)
            for name in test.uses:
                value_of(name)
            if is_case(owner):
                run_case(instance, lambda part: setattr(self, "part", part))
                return
            function = getattr(instance, test.name) if owner else test.function
            result = function(
                **{it: value_of(it) for it in needs_of(test.function, is_bound(owner, test.name))}
            )
            if inspect.iscoroutine(result) or inspect.isgenerator(result):
                result.close()
                raise NotImplementedError("nimgrade does not support a test function that awaits or yields")

    def _resolver(self, test: Test, instance: object, own: Scope) -> Callable[[str], object]:
        def request(name: str, scope: Scope) -> object:
            param = {"param": test.params[name]} if name in test.params else {}
            common = {
                "cls": test.owner,
                "instance": instance,
                "function": test.function,
                "module": self._module,
            }
            node = SimpleNamespace(name=test.title.rpartition(".")[2])
            return SimpleNamespace(
                addfinalizer=scope.stack.callback, getfixturevalue=value_of, node=node, **common, **param
            )

        def value_of(name: str) -> object:
            if name in test.arguments:
                return test.arguments[name]
            if name == "request":
                return request("", own)
            fixture = test.fixtures.get(name)
            if fixture is None:
                raise NotImplementedError(
                    f"there is no fixture {name}. If it is in conftest.py, list that file under provided"
                )
            scope = {"function": own, "class": self._class}.get(fixture.scope, self._file)
            needs = needs_of(fixture.function, fixture.is_method)
            named = {it: request(name, scope) if it == "request" else value_of(it) for it in needs}
            key = (fixture, id(test.params.get(name)), *(id(named[it]) for it in needs if it != "request"))
            if key not in scope.values:
                value = fixture.function(*[instance][: fixture.is_method], **named)
                if inspect.isgeneratorfunction(fixture.function):
                    steps, value = value, next(value)
                    scope.stack.callback(next, steps, None)
                scope.values[key] = value
            return scope.values[key]

        return value_of
