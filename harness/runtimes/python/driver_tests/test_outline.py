import unittest

from nimgrade_driver.outline import definitions_of, header_of
from nimgrade_driver.unit import Unit

FUNCTION = 'def f():\n    "Documented."  # inside\n'


def unit_of(code):
    return Unit({"file": "lab.py"}, code)


class Header(unittest.TestCase):
    def test_what_stands_before_the_first_definition(self):
        for opening in (
            "# Pat",
            '"""\nPat\n"""',
            "import sys\n\n# Pat",
            "import sys  # Pat",
            'import sys\n"Pat"',
            '__author__ = "Pat"',
            'PARTNERS = ["Pat"]',
            "#!/usr/bin/python\n# -*- coding: utf-8 -*-\n#####\n# Pat",
        ):
            with self.subTest(opening):
                self.assertEqual(header_of([("", unit_of(f"{opening}\n{FUNCTION}"))]), ["Pat"])

    def test_what_is_not_written_for_a_reader(self):
        for opening in ("", "# %%", "# In[1]:", "# pylint: disable=all", 'TOKEN = "# x"', '__all__ = ["f"]'):
            with self.subTest(opening):
                self.assertEqual(header_of([("", unit_of(f"{opening}\n{FUNCTION}# Pat\n"))]), [])

    def test_a_notebook_is_read_up_to_its_first_definition(self):
        cells = [("Lab", unit_of("# Pat")), ("Lee", unit_of(FUNCTION)), ("Later", unit_of("# later"))]
        self.assertEqual(header_of(cells), ["Lab", "Pat", "Lee"])


class Documentation(unittest.TestCase):
    def texts(self, code):
        return [it["text"] for it in definitions_of(unit_of(code)) if it["name"] == "f" and "text" in it]

    def test_a_string_that_opens_the_body(self):
        for opening in ('"Text"', 'f"Text"', '"Text".format()', '"Te" + "xt"', 'import os\n    "Text"'):
            with self.subTest(opening):
                self.assertEqual(self.texts(f"def f():\n    {opening}\n    pass"), ["Text"])

    def test_a_string_that_is_given_from_outside(self):
        self.assertEqual(self.texts('f = lambda: 1\nf.__doc__ = "Text"'), ["Text"])
        self.assertEqual(self.texts('@describe("Text")\ndef f(): pass'), ["Text"])

    def test_no_docstring(self):
        for body in ("# Text\n    pass", '" "', 'x = 1\n    "Text"', 'print("Text")', "..."):
            with self.subTest(body):
                self.assertEqual(self.texts(f'"Text"\ndef f():\n    {body}'), [])
