import builtins
import io
import sys
import unittest
from contextlib import redirect_stdout
from textwrap import dedent
from types import ModuleType

from nimgrade_driver.recorder import MAX_IDLE_STEPS, Cut
from nimgrade_driver.steps import Step
from nimgrade_driver.tracing import Tracer
from nimgrade_driver.unit import Unit


class Traced:
    def __init__(self, code, watch=()):
        unit = Unit({"file": "lab.py"}, dedent(code).lstrip("\n"))
        step = Step(unit.filename, unit.tree)
        self.output, self.watch = io.StringIO(), list(watch)
        self.module = ModuleType("lab")
        self.module.__builtins__ = builtins
        self.tracer = Tracer([step], {unit.filename: unit}, self.take)
        self.load = self.record(lambda: step.run(self.module), [])

    def take(self):
        text = self.output.getvalue()
        self.output.seek(0)
        self.output.truncate()
        return text

    def record(self, action, args):
        self.tracer.start(self.watch, self.module).follow(args)
        try:
            with redirect_stdout(self.output):
                seen = {"returned": action(*args)}
        except (Exception, Cut) as error:
            seen = {"problem": type(error).__name__}
        return {**self.tracer.stop(), "observation": seen}

    def call(self, *args):
        return self.record(self.module.f, list(args))


def told(recording):
    """Each step in a few words: its line, indented by its depth, and what it did."""

    def words(step):
        yield f"{' ' * step['depth']}{step['location']['line']}"
        yield from ["entered"] * ("entered" in step)
        yield from ["{of}:{outcome}".format(**step["test"])] if "test" in step else []
        yield from (f"{name}={value}" for name, value in step.get("set", []))
        yield from (f"{key}:{step[key]!r}" for key in ("printed", "returned") if key in step)
        yield from (key for key in ("changedArgument", "watched") if key in step)

    return [" ".join(words(step)) for step in recording["steps"]]


class Recording(unittest.TestCase):
    maxDiff = None

    def test_branches_loops_and_results(self):
        traced = Traced("""
            def f(rows):
                "Documented."
                total = 0
                for row in rows:
                    if row == 0: continue
                    elif row > 0:
                        total += sum(
                            [one for one in map(lambda it: 1, range(row))])
                return total
        """)
        expected = [
            *[" 1 entered rows=[0, 2]", " 3 total=0"],
            *[" 4 loop:True row=0", " 5 if:True", " 5"],
            *[" 4 loop:True row=2", " 5 if:False", " 6 if:True", " 7 total=2"],
            *[" 4 loop:False", " 9 returned:2"],
        ]
        self.assertEqual(told(traced.call([0, 2])), expected)
        self.assertEqual((traced.module.f.__doc__, traced.module.f([3])), ("Documented.", 3))

    def test_the_innermost_step_has_the_output_and_the_change(self):
        recording = Traced("""
            def helper(items):
                items.pop()
                print("in")
            def f(rows):
                print("out", helper(rows))
        """).call([1])
        expected = [
            *[" 4 entered rows=[1]", "  1 entered items=[1]", "  2 items=[] changedArgument"],
            *["  3 printed:'in\\n'", " 5 rows=[] printed:'out None\\n'"],
        ]
        self.assertEqual(told(recording), expected)

    def test_a_statement_that_throws_is_recorded(self):
        traced = Traced("""
            def fail(): raise ValueError
            def f():
                try:
                    fail()
                except ValueError:
                    return 1 / 0
        """)
        self.assertEqual(told(traced.call()), [" 2 entered", "  1 entered", "  1", " 4", " 6"])

    def test_a_named_lambda_is_a_function(self):
        self.assertEqual(told(Traced("f = lambda n: n + 1").call(1)), [" 1 entered n=1", " 1 returned:2"])

    def test_generators_methods_and_the_like_work_as_before(self):
        traced = Traced("""
            from __future__ import annotations
            import contextlib
            class Base:
                def rows(self):
                    yield 1
                    yield 2
                    return
            class Board(Base):
                def __repr__(self): raise ValueError
                def rows(self): return super().rows()
            def f():
                global count
                with contextlib.suppress(KeyError):
                    boards = [Board()]
                    count = sum(boards[0].rows())
                    {}[0]
                while True:
                    break
                return count
        """)
        recording = traced.call()
        self.assertEqual(recording["observation"], {"returned": 3})
        self.assertEqual(
            told(recording)[-5:], [" 15 count=3", " 16", " 17 loop:True", " 18", " 19 returned:3"]
        )

    @unittest.skipIf(sys.version_info < (3, 10), "needs match")
    def test_match(self):
        traced = Traced("def f(n):\n match n:\n  case 1: return 'a'\n  case _: return 'b'")
        self.assertEqual(told(traced.call(2)), [" 1 entered n=2", " 2", " 4 returned:'b'"])

    def test_a_loop_that_catches_everything_is_cut(self):
        recording = Traced("def f():\n while True:\n  try: n = 1\n  except BaseException: pass").call()
        self.assertEqual((recording["isCut"], len(recording["steps"])), (True, MAX_IDLE_STEPS))

    def test_the_watched_export_is_followed_through_helpers(self):
        code = """
            G = {}
            def add(graph): graph["a"] = ["b"]
            add(G)
            add(G)
            G = {}
        """
        steps = [it for it in Traced(code, ["G"]).load["steps"] if "watched" in it]
        seen = [(it["location"]["line"], it["watched"]["entries"]) for it in steps]
        self.assertEqual(seen, [(1, []), (2, [["a", ["b"]]]), (5, [])])

    def test_a_long_build_is_not_cut_but_the_simulation_after_it_is(self):
        code = f"G = [0]\nfor n in range({MAX_IDLE_STEPS}): G[0] += 1\nwhile True: pass"
        recording = Traced(code, ["G"]).load
        self.assertTrue(recording["isCut"])
        self.assertEqual(
            [it["watched"] for it in recording["steps"] if "watched" in it][-1], [MAX_IDLE_STEPS]
        )
