import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openGrader } from "../../grader.ts";
import { gradeSource } from "../../grading/grade.ts";
import { failedChecks } from "../../model/report.ts";
import { resolveSettings } from "../../model/settings.ts";

const folder = mkdtempSync(join(tmpdir(), "nimgrade-repair-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives the first failure of some code, with the line that it marks. */
async function assignment(id: string, checks: string, solution: string, files = {}) {
  for (const [name, text] of Object.entries({ [`${id}.py`]: solution, ...files }))
    writeFileSync(join(folder, name), text);
  writeFileSync(
    join(folder, `${id}.ts`),
    `import { calls, defineAssignment, program, snippet, tests } from "nimgrade";
    export default defineAssignment({ id: "${id}", title: "Work", file: "${id}", reference: "./${id}.py", checks: [${checks}] });`,
  );
  const grader = await openGrader(resolveSettings({ assignment: join(folder, `${id}.ts`) }));
  return async (extension: string, code: string) => {
    const entry = `${id}.${extension}`;
    const cells = code.split("\n\n").map((source) => ({ cell_type: "code", source }));
    const text = extension === "ipynb" ? JSON.stringify({ nbformat: 4, metadata: {}, cells }) : code;
    const report = await gradeSource(grader, {
      kind: "memory",
      files: new Map([[entry, Buffer.from(text)]]),
      entry,
    });
    const [{ failure }] = failedChecks(report);
    return { ...failure, marked: /^> +\d+ \| +(.*)/m.exec(failure.frame ?? "")?.[1] };
  };
}

const COUNT = "def count(numbers, least):\n    return len([it for it in numbers if it >= least])";
const count = await assignment(
  "count",
  'calls("count", "counts", [[[1, 2, 3], 2], [[5], 1], [[], 1], [[4, 4], 5]])',
  COUNT,
);
const PYTHON = `def count(numbers, least):
    found = 0
    at = 0
    while at < len(numbers):
        if numbers[at] >= least:
            found += 1
        at += 1
    return found`;
const SCRIPT = `export function other(): void { console.log(1); }
export function count(numbers: number[], least: number): number {
  let found = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at] >= least) {
      found += 1;
    }
  }
  return found;
}`;
const COMMON_JS = `${SCRIPT.replace(/export |: (number(\[\])?|void)/g, "")}\nmodule.exports = { other, count };`;

test.for([
  ["a comparison", "py", PYTHON.replace(">=", ">"), "if numbers[at] > least:"],
  ["a start", "py", PYTHON.replace("found = 0", "found = 1"), "found = 1"],
  [
    "a loop's end, and not the error's line",
    "py",
    PYTHON.replace("at < len", "at <= len"),
    "while at <= len(numbers):",
  ],
  ["an indentation that hangs", "py", PYTHON.replace("at += 1", "    at += 1"), "at += 1"],
  ["a constant outside", "py", `STEP = 2\n${PYTHON.replace("found += 1", "found += STEP")}`, "STEP = 2"],
  [
    "a notebook",
    "ipynb",
    `%time 1\n\n${PYTHON.replace(">=", ">")}\n\nprint(count([1], 1))`,
    "if numbers[at] > least:",
  ],
  ["TypeScript", "ts", SCRIPT.replace(">=", ">"), "if (numbers[at] > least) {"],
  ["JavaScript", "js", COMMON_JS.replace("found = 0", "found = 1"), "let found = 1;"],
])("a small edit is found for %s", async ([, extension, code, marked]) => {
  expect(await count(extension, code)).toMatchObject({ marked, hasSmallFix: true });
});

test("an edit that mends only the failing call is no repair", async () => {
  const failure = await count(
    "py",
    PYTHON.replace(">=", ">").replace("return found", "return found and 2 - found"),
  );
  expect([failure.marked, failure.hasSmallFix]).toEqual(["return found and 2 - found", undefined]);
});

test("a slip on a line that never ran is named, and not marked", async () => {
  const failure = await count(
    "py",
    "def count(numbers, least):\n    if least < 0:\n        least =+ 1\n    return 7 * 11",
  );
  expect([failure.marked, failure.hint]).toEqual(["return 7 * 11", expect.stringMatching(/^\(Line 3\) /)]);
});

test.for([
  [
    "py",
    "def count(numbers, least):\n    t = 0 * len(numbers) * least\n    for i in range(5000):\n        t += i\n    return t",
  ],
  [
    "js",
    "export function count(numbers, least) {\n  let t = 0 * numbers.length * least;\n  for (let i = 0; i < 5000; i++) {\n    t += i;\n  }\n  return t\n}",
  ],
])("a long call in %s is traced by how it ends", async ([extension, code]) => {
  const { marked, trace } = await count(extension, code);
  expect([marked, trace.at(-1).effect]).toEqual(["return t", "returns 12497500"]);
  expect(trace.map(({ effect }) => effect)).toContain("t = 12497500");
});

const FARE =
  'age = int(input())\nwhile age < 0:\n    age = int(input())\nfare = 1 if age < 12 else 3\nprint("Fare:", fare)  # Done.';
const fare = await assignment(
  "fare",
  'program("asks", [{ input: ["12"] }, { input: ["-1", "11"] }, { input: ["40"] }])',
  FARE,
);

test("a program is repaired, and a loop that rightly makes no turns is not blamed", async () => {
  const failure = await fare("py", FARE.replace("< 12", "<= 12"));
  expect(failure).toMatchObject({ marked: "fare = 1 if age <= 12 else 3", hasSmallFix: true });
  const other = await fare("py", FARE.replace("Fare", "Price"));
  expect([other.location.line, other.trace.at(-1).code]).toEqual([5, 'print("Price:", fare)']);
});

test("a script's program is repaired, and its trace holds no object of a library", async () => {
  const failure = await fare(
    "js",
    `import { createInterface } from "node:readline/promises";
const keyboard = createInterface({ input: process.stdin });
let age = Number(await keyboard.question(""));
while (age < 0) age = Number(await keyboard.question(""));
const fare = age <= 12 ? 1 : 3;
console.log("Fare:", fare);
keyboard.close();`,
  );
  expect(failure).toMatchObject({ marked: "const fare = age <= 12 ? 1 : 3;", hasSmallFix: true });
  expect(failure.trace.map(({ effect }) => effect).join()).not.toContain("keyboard =");
});

const PURSE = `class Purse:
    def __init__(self):
        self.coins = 0
    def add(self, coins):
        self.coins = self.coins + coins
    def worth(self):
        return self.coins`;
const purse = await assignment(
  "purse",
  'snippet("adds", "p = Purse()\\np.add(3)\\np.add(4)\\np.worth()\\np.add(9)\\np.coins")',
  PURSE,
);

test.for([
  ["self.coins - coins", true],
  ["max(9, coins) % 2", undefined],
  ["min(7, self.coins + coins) // 1 * 1 % 8", undefined],
])("a field that is set to %s is blamed where it was set", async ([value, hasSmallFix]) => {
  const failure = await purse("py", PURSE.replace("self.coins + coins", value));
  expect([failure.marked, failure.hasSmallFix]).toEqual([`self.coins = ${value}`, hasSmallFix]);
});

test("a step that changes an object is told by that field", async () => {
  const { trace } = await purse("py", PURSE.replace("self.coins + coins", "self.coins - coins"));
  expect(trace.map(({ effect }) => effect)).toContain("self.coins = -7");
});

test("work that a test file checks is repaired", async () => {
  const file =
    "from tested import count\ndef test_some():\n    assert count([1, 2, 3], 2) == 2\ndef test_none():\n    assert count([4], 5) == 0\ndef test_one():\n    assert count([4], 3) == 1";
  const tested = await assignment("tested", 'tests("./test_count.py")', COUNT, { "test_count.py": file });
  expect(await tested("py", PYTHON.replace(">=", ">"))).toMatchObject({
    marked: "if numbers[at] > least:",
    hasSmallFix: true,
  });
});

test("a smaller call is shown, which keeps what holds in the author's", async () => {
  const long = await assignment(
    "long",
    'calls("count", "counts", [[[1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233], 13]])',
    COUNT,
  );
  const { call, expected, actual } = await long("py", PYTHON.replace(">=", ">"));
  const numbers = JSON.parse(/\[.*\]/.exec(call)[0]);
  expect([numbers.length <= 4, numbers.includes(13), numbers.toSorted((a, b) => a - b)]).toEqual([
    true,
    true,
    numbers,
  ]);
  expect([expected, actual].map(Number)).toEqual(
    [0, 1].map((less) => numbers.filter((it) => it >= 13).length - less),
  );
});
