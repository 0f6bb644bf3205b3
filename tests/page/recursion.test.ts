// A browser's stack is far smaller than that of a thread under Node. That must never cost a student a grade.
import { expect, test } from "vitest";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { renderJson } from "../../harness/reporters/json.ts";
import { openPage } from "../support/browser.ts";
import { PY } from "../support/submissions.ts";
import { lab02Page, savedFor } from "./support.ts";

/** Each goes through C at every level, which is what uses the stack. */
const down = (depth) => [
  `import functools\n@functools.cache\ndef down(n): return n and down(n - 1)\ndown(${depth})`,
  `def down(n): return n and sum(down(it) for it in [n - 1])\ndown(${depth} // 2)`,
  `def down(n): return n and sorted([n - 1], key=down)\ndown(${depth})`,
  `class Down:\n  def __init__(self, n): self.it = n and [*map(Down, [n - 1])]\nDown(${depth})`,
];

test("Python's recursion gives the same report in Chromium, or else no grade", async (context) => {
  const grader = await openGrader(resolveSettings({ assignment: "lab02" }));
  const page = await openPage(context, await lab02Page("python"));
  const inPage = (code) => savedFor(page, "nim.py", Buffer.from(`${PY}\n${code}`));
  const plain = "def down(n): return n and down(n - 1)\ndown";
  const cases = [...down(150).map((it) => [it, 10]), [`${plain}(900)`, 10], [`${plain}(-1)`, 0]];
  for (const [code, score] of cases) {
    const files = new Map([["nim.py", Buffer.from(`${PY}\n${code}`)]]);
    const report = await gradeSource(grader, { kind: "memory", files, entry: "nim.py" });
    expect.soft([report.score, await inPage(code)], code).toEqual([score, renderJson(report)]);
  }
  const deep = JSON.parse(await inPage(`import sys\nsys.setrecursionlimit(10**6)\n${down(8000)[0]}`));
  expect([deep.score, deep.error?.message]).toEqual([null, expect.stringContaining("very deep recursion")]);
});
