import ast
import unittest
from types import ModuleType

from nimgrade_driver.magics import magic_of, parse_with_magics
from nimgrade_driver.slicing import Slicer
from nimgrade_driver.steps import Step, run_patiently
from nimgrade_driver.unit import statements_in


class Magics(unittest.TestCase):
    def magics(self, text):
        unit = parse_with_magics({"file": "a.ipynb", "cell": 1}, text)
        self.assertIsNone(unit.problem)
        return [(it.lineno, str(magic_of(it))) for it in statements_in(unit.tree) if magic_of(it)]

    def test_lines_keep_their_numbers(self):
        text = "x = 1\nfiles = !ls \\\n  -a\nif x:\n    %run a.py\npip install b\nx?"
        self.assertEqual(self.magics(text), [(2, "!ls \\"), (6, "%pip install b"), (5, "%run a.py")])

    def test_python_that_only_looks_like_a_magic(self):
        self.assertEqual(self.magics('x = (5\n% 2\n!= 1)\ny = """\n!ls\n"""\nrun = 1'), [])

    def test_an_export_spells_the_same_magics(self):
        self.assertEqual(self.magics("get_ipython().magic('run a.py')"), self.magics("%run a.py"))
        self.assertEqual(self.magics("\n%%writefile a.py\nx ="), [(2, "%%writefile a.py")])


class Slices(unittest.TestCase):
    def slicer(self, *cells):
        return Slicer([ast.parse(it).body for it in cells], {"G", "play", "another_spelling"})

    def shown(self, reading):
        return {ast.unparse(it).split("\n")[0]: needed for it, needed in reading.items()}

    def test_the_work_ends_where_the_simulation_begins(self):
        slicer = self.slicer(
            "G = {}\nunused = 1", "print(G)", "def play(): return G", "while True: play()", "G.clear()"
        )
        self.assertEqual(self.shown(slicer.work()), {"G = {}": True, "print(G)": False, "def play():": True})
        whole = self.shown(slicer.everything())
        self.assertEqual((len(whole), whole["G.clear()"], whole["while True:"]), (6, True, False))

    def test_what_a_name_depends_on(self):
        slicer = self.slicer("n = 1\nm = 2\nG = [n]", "def play(): return m")
        self.assertEqual({*map(ast.unparse, slicer.behind({"G"})[0])}, {"n = 1", "G = [n]"})


class Order(unittest.TestCase):
    def run_cells(self, *cells):
        module = ModuleType("notebook")
        module.log = []

        def run(step):
            try:
                return step.run(module, may_await=True)
            except NameError as error:
                return {"detail": f"NameError: {error}"}

        trees = enumerate(map(ast.parse, cells))
        run_patiently([Step(f"{n}", ast.Module([it], [])) for n, t in trees for it in t.body], run, module)
        return module.log

    def test_a_statement_waits_for_the_end_of_the_cell_that_defines_its_name(self):
        cells = ("log.append(b)", "b = [*a]", "a = []\na.append(1)", "log.append('last')")
        self.assertEqual(self.run_cells(*cells), [[1], "last"])

    def test_a_name_that_never_comes_or_never_helps(self):
        self.assertEqual(self.run_cells("log.append(a)", "b = 1", "log.append(2) or eval('b', {})"), [2, 2])

    def test_await(self):
        self.assertEqual(self.run_cells("async def f(): return 1", "log.append(await f())"), [1])
