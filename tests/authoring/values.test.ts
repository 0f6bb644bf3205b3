// What first-year exercises pass and return, across the two languages.
import { describe, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { edited } from "../support/cli.ts";
import { verdictOf } from "../support/submissions.ts";
import { assignmentWith, graderFor } from "./support.ts";

const CHECKS = `
  calls("wordCounts", "counts", [["b a b"], [""]], { id: "it" }),
  calls("older", "ages", [[{ name: "Ada", age: 3, pet: null }]], { id: "it", also: ["unchanged"] }),
  calls("common", "intersects", [[new Set([1, 2, 3]), new Set([3, 2, 9])]], { id: "it" }),
  calls("echo", "repeats", [["é".repeat(9000)]], { id: "it" }),
  calls("find", "finds nothing", [[[1], 2], [[1], 1]], { id: "it" }),
  calls("root", "is near", [[2], [float(9)]], { id: "it", tolerance: 0.001 }),
  calls("root", "refuses a negative", [[-1]], { id: "error", throws: { python: "ValueError", script: "RangeError" } }),
  calls("min_max", "pairs", [[[2, 1, 3]]], { id: "it" }),
  calls("divisors", "lists", [[6]], { id: "it", anyOrder: true }),
  calls("greet", "prints", [["Bo"]], { id: "it" }),
  calls("clear", "empties", [[[1, 2]]], { id: "it" })`;

const PYTHON = `
def word_counts(text): return {word: text.split().count(word) for word in text.split()}
def older(person): return {**person, "age": person["age"] + 1}
def common(a, b): return a & b
def echo(text): return text + text
def find(items, item): return items.index(item) if item in items else None
def root(x):
    if x < 0: raise ValueError("negative")
    return x ** 0.5
def min_max(items): return min(items), max(items)
def divisors(n): return [d for d in range(1, n + 1) if n % d == 0]
def greet(name): print("Hello,", name)
def clear(items): items.clear()
`;

const SCRIPT = `
export function wordCounts(text) { const counts = {}; for (const word of text.split(" ").filter(Boolean).sort()) counts[word] = (counts[word] ?? 0) + 1; return counts; }
export const older = (person) => ({ pet: person.pet, name: person.name, age: person.age + 1 });
export const common = (a, b) => new Set([...b].filter((it) => a.has(it)));
export const echo = (text) => text.repeat(2);
export const find = (items, item) => (items.includes(item) ? items.indexOf(item) : null);
export function root(x) { if (x < 0) throw new RangeError("negative"); return Number(Math.sqrt(x).toFixed(4)); }
export const minMax = (items) => [Math.min(...items), Math.max(...items)];
export const divisors = (n) => [6, 5, 4, 3, 2, 1].filter((d) => n % d === 0);
export function greet(name) { console.log("Hello, " + name); }
export function clear(items) { items.length = 0; }
`;

const failing = (report) =>
  report.error?.message ??
  failedChecks(report)
    .map(({ id }) => id)
    .join();

describe.each([
  ["solution.py", PYTHON],
  ["solution.js", SCRIPT],
])("with the reference %s", (name, solution) => {
  const grade = graderFor({ assignment: assignmentWith(CHECKS, { [name]: solution }) });

  test("right code passes in both languages", async () => {
    expect([verdictOf(await grade("own.py", PYTHON)), verdictOf(await grade("own.js", SCRIPT))]).toEqual([
      10, 10,
    ]);
  });

  test.for([
    ["wordCounts.it", "text.split().count(word)", "1"],
    ["older.it", '{**person, "age": person["age"] + 1}', "person.update(age=4) or person"],
    ["common.it", "a & b", "sorted(a & b)"],
    ["echo.it", "text + text", 'text + text[:-1] + "e"'],
    ["find.it", "else None", "else False"],
    ["root.it", "x ** 0.5", "round(x ** 0.5, 2)"],
    ["root.error", 'raise ValueError("negative")', "return None"],
    ["root.error", "raise ValueError", "raise KeyError"],
    ["divisors.it", "range(1, n + 1)", "[1, 1, 2, 3]"],
    ["greet.it", 'print("Hello,", name)', 'return "Hello, " + name'],
    ["clear.it", "items.clear()", "items = []"],
  ])("%s fails when %s becomes %s", async ([id, right, wrong]) => {
    expect(failing(await grade("own.py", edited(PYTHON, right, wrong)))).toBe(id);
  });

  test("a list stands for a tuple only where the reference's language has none", async () => {
    const report = await grade(
      "own.py",
      edited(PYTHON, "min(items), max(items)", "[min(items), max(items)]"),
    );
    expect(failing(report)).toBe(name === "solution.py" ? "min_max.it" : "");
  });

  test("a function is found in either spelling", async () => {
    expect(verdictOf(await grade("own.py", edited(PYTHON, "word_counts", "wordCounts")))).toBe(10);
    expect(verdictOf(await grade("own.js", edited(SCRIPT, "wordCounts", "word_counts")))).toBe(10);
  });
});

test("a story hands a student their own object back", async () => {
  const stack =
    "def make(): return []\ndef push(stack, item): stack.append(item)\ndef top(stack): return stack[-1]\n";
  const checks = `story(["make", "push", "top"], "A stack remembers", async (ask) => {
    const stack = await ask("make", []);
    await ask("push", [stack, 7]);
    await ask("top", [stack]);
  })`;
  const grade = graderFor({ assignment: assignmentWith(checks, { "solution.py": stack }) });
  expect(verdictOf(await grade("own.py", stack))).toBe(10);
  expect(failing(await grade("own.py", edited(stack, "stack.append(item)", "stack + [item]")))).toBe(
    "stories.a-stack-remembers",
  );
});

test("advice is shown and never scored", async () => {
  const checks = 'calls("half", "halves", [[4]]), advise("half", "A number may be odd.", [[3]])';
  const grade = graderFor({
    assignment: assignmentWith(checks, { "solution.js": "export const half = (n) => n / 2;" }),
  });
  const report = await grade("own.js", "export const half = (n) => n >> 1;");
  expect([report.score, report.advice]).toMatchObject([
    10,
    [{ message: expect.stringContaining("A number may be odd.") }],
  ]);
});

test("a graph and its walks need nothing of Nim", async () => {
  const code = `export const ROADS = { home: ["park", "shop"], park: ["shop"], shop: [] };
    export const trip = () => (Math.random() < 0.5 ? ["home", "park", "shop"] : ["home", "shop"]);`;
  const checks =
    '...((roads) => [roads, walks("trip", { through: roads })])(graph("ROADS", { from: "home", words: { edge: "road" } }))';
  const grade = graderFor({ assignment: assignmentWith(checks, { "solution.js": code }) });
  expect(verdictOf(await grade("own.js", code))).toBe(10);
  expect(failing(await grade("own.js", edited(code, "< 0.5", "< 0")))).toBe("trip.coverage");
  expect(verdictOf(await grade("own.js", edited(code, "shop: []", 'shop: ["home"]')))).toMatch(
    /^ROADS\.roads: .*road/,
  );
});
