import unittest

from nimgrade_driver.standins import MAX_USES, Ledger, MissingPackage, StandIn


class StandIns(unittest.TestCase):
    def load(self, code):
        self.ledger = Ledger()
        self.names = {"absent": StandIn("absent", self.ledger)}
        exec(compile(code, "lab.py", "exec"), self.names)
        return {it.line: (it.gave_value, it.handed) for it in self.ledger.uses.values()}

    def test_naming_its_parts_is_no_use(self):
        self.assertEqual(self.load("red = absent.Fore.RED\nBoard = absent.Array[int] | None"), {})

    def test_a_use_records_what_could_have_changed(self):
        uses = self.load("G = {}\na = absent.f([1]) + 1\nabsent.fill(G)\nb = f'{a}'\nx, y = a")
        self.assertEqual(uses, {2: (False, set()), 3: (False, {"G"}), 4: (True, set()), 5: (False, set())})

    def test_a_use_in_a_function_belongs_to_the_statement_that_called_it(self):
        self.assertEqual(self.load("def f():\n    g = {}\n    absent.fill(g)\nf()"), {4: (False, {"g"})})

    def test_a_decorator_leaves_the_function(self):
        self.load("@absent.a\n@absent.b(1)\ndef f(): return 7")
        self.assertEqual(self.names["f"](), 7)

    def test_no_answer_is_made_from_it_after_loading(self):
        self.load("")
        self.ledger.is_loading = False
        for use in ("absent()", "str(absent)", "absent == 1", "not absent", "1 + absent", "[*absent]"):
            with self.subTest(use), self.assertRaises(MissingPackage):
                eval(use, self.names)

    def test_a_loop_that_waits_for_it_ends(self):
        with self.assertRaises(MissingPackage):
            self.load("turns = 0\nwhile absent: turns += 1")
        self.assertEqual(self.names["turns"], MAX_USES)
