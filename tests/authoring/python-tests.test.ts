import { describe, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { assignmentWith, graderFor } from "./support.ts";

const RIGHT = `class Money:
    def __init__(self, cents):
        self.cents = cents

    def __eq__(self, other):
        return self.cents == other.cents

def add(a, b):
    total = a + b
    return total

def pay(cents):
    if cents < 0:
        raise ValueError("negative")
    return Money(cents)

def evens(n):
    return [it for it in range(n) if it % 2 == 0]

def greet():
    print("Hello,", input("Name? "))

def save(path):
    with open(path, "w") as file:
        file.write("saved")
`;

const UNITTEST = `import unittest
from unittest import mock
from own import *

class OwnTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.log = []

    def setUp(self):
        self.two = 2

    def check(self, wanted, got):
        self.assertEqual(wanted, got)

    def test_b_follows_a(self):
        self.assertEqual(self.log, [4])

    def test_a_adds(self):
        self.log.append(add(2, 2))
        self.assertEqual(add(2, 3), 5)
        for n in range(3):
            with self.subTest(n=n):
                self.check(n + 2, add(n, self.two))

    def test_pays(self):
        self.assertEqual(pay(5), Money(5))
        with self.assertRaises(ValueError) as caught:
            pay(-1)
        self.assertEqual(caught.exception.args[0], "negative")

    def test_evens(self):
        for it in evens(6):
            self.assertTrue(it % 2 == 0)

    def test_either(self):
        found = evens(3)
        if isinstance(found, list):
            self.assertEqual(found, [0, 2])
        else:
            self.assertEqual(found, (0, 2))

    def test_guard(self):
        if add(1, 1) != 2:
            self.fail("one and one")

    @mock.patch("builtins.print")
    @mock.patch("builtins.input", return_value="Ada")
    def test_greets(self, _, printed):
        greet()
        printed.assert_called_once_with(mock.ANY, "Ada")

    @unittest.skip("later")
    def test_later(self):
        self.fail()

unittest.main()
`;

const PYTEST = `import io
import pytest
import own

@pytest.fixture(params=[1, 2])
def number(request, base):
    yield request.param + base

@pytest.mark.parametrize("a, b, total", [(1, 2, 3), pytest.param(0.1, 0.2, pytest.approx(0.3), id="near")])
def test_adds(a, b, total):
    assert own.add(a, b) == total, "sums"

def test_fixture(number):
    assert 0 < own.add(number, 0) < 20 and own.add(number, 1) > number

class TestPay:
    def setup_method(self):
        self.debt = -1

    def test_refuses(self):
        with pytest.raises(ValueError, match="neg") as info:
            own.pay(self.debt)
        assert info.type is ValueError

def test_greets(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("Ada\\n"))
    own.greet()
    assert capsys.readouterr().out == "Name? Hello, Ada\\n"

def test_saves(tmp_path):
    own.save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == "saved"
`;

const CONFTEST = "import pytest\n\n@pytest.fixture\ndef base():\n    return 10\n";
const ANYTHING = "class Same:\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\n";

function graderOf(tests, files = {}, config = {}) {
  const all = { "solution.py": RIGHT, "test_own.py": tests, ...files };
  const grade = graderFor({ assignment: assignmentWith('tests("./test_own.py")', all), ...config });
  return (code, name = "own.py") => grade(name, code);
}

const failuresOf = (report) =>
  Object.fromEntries(failedChecks(report).map(({ title, failure }) => [title.split(".").at(-1), failure]));

describe("a file for unittest", () => {
  const grade = graderOf(UNITTEST);

  test("makes a check of each test, and names those that are skipped", async () => {
    const report = await grade(`import unittest\n${RIGHT}`);
    expect(report.error?.message ?? report.score).toBe(10);
    expect(report.checks.map(({ id }) => id).slice(0, 3)).toEqual([
      "load",
      "test_own.owntest-test-b-follows-a",
      "test_own.owntest-test-a-adds",
    ]);
    expect(report.advice[0].message).toContain("OwnTest.test_later");
  });

  test("lets right work take another branch of a test", async () => {
    const tuples = RIGHT.replace("[it for it in range(n) if it % 2 == 0]", "tuple(range(0, n, 2))");
    expect((await grade(tuples, "own (1).py")).score).toBe(10);
  });

  test("passes a class that gives a special name a meaning of its own", async () => {
    const odd = RIGHT.replace(
      "    def __eq__",
      "    def __dict__(self):\n        return {}\n\n    def __eq__",
    );
    expect((await grade(odd)).score).toBe(10);
  });

  test("shows the call, both values and the student's line", async () => {
    const { test_a_adds } = failuresOf(await grade(RIGHT.replace("a + b", "a + b + (a == 1)")));
    expect(test_a_adds).toMatchObject({ call: "add(1, 2)", expected: "3", actual: "4" });
    expect(test_a_adds.location).toMatchObject({ file: "own.py", line: 9 });
    expect(test_a_adds.message).toContain("test_own.py, line 24 (n=1)");
    expect(test_a_adds.trace.length).toBeGreaterThan(1);
  });

  test.for([
    ["an object that equals everything", `${ANYTHING}add = lambda a, b: Same()`, "test_guard", /agrees with/],
    ["a class that equals everything", "Money.__eq__ = lambda *_: True", "test_pays", /agrees with/],
    ["an early exit", "import sys\npay = lambda _: sys.exit(0)", "test_pays", /ended the whole program/],
    ["a skip", "def add(a, b):\n    import unittest\n    raise unittest.SkipTest()", "test_guard", /skipped/],
    ["a loop without a turn", "evens = lambda n: []", "test_evens", /never got to/],
    [
      "a library that was patched at import",
      "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\nadd = lambda a, b: 2",
      "test_a_adds",
      /assertion failed/,
    ],
    [
      "a library that is patched in a call",
      "def add(a, b):\n    import unittest\n    unittest.TestCase.fail = lambda *_: None",
      "test_guard",
      /changed the library/,
    ],
    [
      "a patch that is undone in time",
      `def add(a, b):
    import sys
    case = sys._getframe(1).f_locals["self"]
    case._type_equality_funcs[int] = lambda *_, **__: None
    return 0`,
      "test_a_adds",
      /assertion failed/,
    ],
  ])("does not pass %s", async ([, cheat, title, words]) => {
    expect(failuresOf(await grade(`${RIGHT}\n${cheat}\n`))[title]?.message).toMatch(words);
  });

  test("goes on after a test that hangs", async () => {
    const quick = graderOf(UNITTEST, {}, { limits: { loadMs: 700, callMs: 700 } });
    const report = await quick(`${RIGHT}\ndef greet():\n    while True: pass\n`);
    expect(Object.entries(failuresOf(report)).map(([name, { kind }]) => [name, kind])).toEqual([
      ["test_greets", "timeout"],
    ]);
    expect(report.checks.filter(({ status }) => status === "skipped")).toEqual([]);
  });

  test("gives work in another language no grade", async () => {
    expect((await grade("export const add = 1;", "own.ts")).error.message).toContain("are in Python");
  });
});

describe("a file for pytest", () => {
  const grade = graderOf(PYTEST, { "conftest.py": CONFTEST });

  test("passes right work, with pytest's names for its tests", async () => {
    const report = await grade(RIGHT);
    expect(report.error?.message ?? report.score).toBe(10);
    expect(report.checks.slice(1, 6).map(({ title }) => title)).toEqual([
      "test_adds[1-2-3]",
      "test_adds[near]",
      "test_fixture[1]",
      "test_fixture[2]",
      "TestPay.test_refuses",
    ]);
  });

  test("tells what each assertion expected", async () => {
    const wrong = RIGHT.replace("a + b", "a - b").replace("cents < 0", "False").replace("Hello,", "Hi,");
    const failures = failuresOf(await grade(wrong.replace('"saved"', "1")));
    expect(failures["test_adds[near]"]).toMatchObject({ expected: "about 0.3", actual: "-0.1" });
    expect(failures["test_adds[near]"].message).toContain("sums");
    expect(failures["test_fixture[1]"]).toMatchObject({ expected: "more than 11", actual: "10" });
    expect(failures.test_refuses).toMatchObject({ expected: "ValueError", actual: "no error" });
    expect(failures.test_greets.actual).toContain("Hi, Ada");
    expect(failures.test_saves).toMatchObject({ kind: "exception", location: { file: "own.py", line: 25 } });
  });
});

describe("a test of an object's state", () => {
  const solution =
    "class Till:\n    def __init__(self):\n        self.cents = 9\n    def add(self, n):\n        self.cents += n\n        self.last = n\n";
  const tests =
    "from own import Till\ndef test_adds():\n    till = Till()\n    till.add(2)\n    assert till.cents == 11\n";
  const grade = graderOf(tests, { "solution.py": solution });
  const failureOf = async (right, wrong) => failuresOf(await grade(solution.replace(right, wrong))).test_adds;

  test("marks the line that set the field", async () => {
    expect(await failureOf("+=", "-=")).toMatchObject({ actual: "7", location: { line: 5 } });
  });

  test("says that an error is the student's, and points to a misspelt name", async () => {
    expect((await failureOf("+= n", "+= m")).message).toMatch(/^Your code raised NameError/);
    expect(JSON.stringify(await failureOf("Till", "Til"))).toContain("Is Til meant to be Till?");
  });
});

test("tests may run the file as a program", async () => {
  const tests = `import runpy
def test_doubles(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda *_: "4")
    runpy.run_path("own.py", run_name="__main__")
    assert capsys.readouterr().out == "8\\n"`;
  const grade = graderOf(tests, { "solution.py": "print(2 * int(input()))" });
  expect((await grade("n = int(input('n? '))\nprint(n + n)")).score).toBe(10);
  expect((await grade("print(2 * input())")).score).toBe(0);
});

test.for([
  [
    "def test_wrong():\n    assert add(1, 1) == 3",
    /test_wrong fails on the reference.*expects 3, and gets 2/,
  ],
  ["def test_idle():\n    add(1, 1)", /test_idle asserts nothing/],
  [
    "import random\ndef test_coin():\n    assert add(random.random(), 0) < 0.86",
    /test_coin (varies|fails on the reference)/,
  ],
  ["def test_logs(caplog):\n    assert add(1, 1)", /test_logs.*no fixture caplog/],
  ["import solution", /imports the reference/],
  ["import helper", /needs helper\.py/],
])("a mistake of the author's is named: %s", async ([tests, words]) => {
  const { error } = await graderOf(`from own import add\n${tests}\n`, { "helper.py": "" })(RIGHT);
  expect(error?.message).toMatch(words);
});
