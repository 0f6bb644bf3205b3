// Every hint has a fixture that shows it. `verify` grades those of the assignments; those of the languages are graded here.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DOCUMENTATION_MISTAKES } from "../../harness/checks/documentation/judge.ts";
import { COMMON_RULES } from "../../harness/diagnosis/hints/find.ts";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { profileOf } from "../../harness/languages/profile.ts";
import { failedChecks } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { KNOWN_CASES } from "../support/assignments.ts";

const limits = { callMs: 300, outputKiB: 64, memoryMiB: 64 };
const drills = await openGrader(
  resolveSettings({ assignment: packagePath("fixtures/hints/assignment.ts"), limits }),
);
const menu = await openGrader(resolveSettings({ assignment: packagePath("fixtures/labs/menu") }));
const activity = await openGrader(resolveSettings({ assignment: "activity8" }));

function fixturesIn(name: string, grader = drills) {
  const [, ...sections] = readFileSync(packagePath("fixtures/hints", name), "utf8").split(/^--- /m);
  return sections.map((section) => {
    const [, id, file, line, code] = /^(\S+) ([^:\n]+)(?::(\d+))?\n(.*)$/s.exec(section);
    return { id, file, line: line && Number(line), code, grader };
  });
}

function notebookOf(code: string): string {
  const cells = [...code.matchAll(/^# %%( text)?\n((?:(?!# %%).*\n)*)/gm)];
  return JSON.stringify({
    nbformat: 4,
    cells: cells.map(([, isText, source]) => ({ cell_type: isText ? "markdown" : "code", source })),
  });
}

const FIXTURES = { python: fixturesIn("python.txt"), script: fixturesIn("script.txt") };
const ALL = [
  ...FIXTURES.python,
  ...FIXTURES.script,
  ...fixturesIn("graphs.txt", activity),
  ...fixturesIn("programs.txt", menu),
];
const lacking = (hints, shown: string[]) => hints.map(({ id }) => id).filter((id) => !shown.includes(id));

/** With no space around its operators, except in strings. In `=+`, the spacing is the mistake. */
function unspaced(code: string): string {
  return code.replace(
    /("[^"\n]*"|`.*`|=\+ )|(?<=[\w)\]]) ([=!<>]=*|[-+*%]=?|=>|&&|\|\|) (?=[\w(["])|(,) /g,
    "$1$2$3",
  );
}

const RESPACED = ALL.filter(({ id, code }) => id !== "endless-loop" && unspaced(code) !== code).map((it) => ({
  ...it,
  code: unspaced(it.code),
  how: ", without spaces too",
}));

test.for([...ALL.map((it) => ({ ...it, how: "" })), ...RESPACED])(
  "$file draws $id $how",
  async ({ id, file, line, code, grader }) => {
    const files = new Map([[file, Buffer.from(file.endsWith(".ipynb") ? notebookOf(code) : code)]]);
    const report = await gradeSource(grader, { kind: "memory", files, entry: file });
    expect(report.error).toBeUndefined();
    const hinted = failedChecks(report).filter(({ failure }) => failure.hintId !== undefined);
    const { failure } = hinted.at(-1) ?? failedChecks(report)[0];
    expect(failure.hintId, JSON.stringify(failure)).toBe(id);
    // Where another line is marked, since a small edit there is enough, the hint names its own.
    const named = /^\(.*?(\d+)\) /.exec(failure.hint)?.[1];
    expect([failure.location?.line, ...(named ? [Number(named)] : [])], JSON.stringify(failure)).toContain(
      line,
    );
  },
);

test("every hint of a language has a fixture", () => {
  const idsOf = (fixtures) => fixtures.map(({ id }) => id);
  expect(lacking(COMMON_RULES, idsOf(ALL))).toEqual([]);
  for (const language of ["python", "typescript"] as const) {
    const shown = ALL.filter(({ file }) => /\.[jt]s$/.test(file) === (language === "typescript"));
    expect(lacking(Object.values(profileOf(language).hints).flat(), idsOf(shown)), language).toEqual([]);
  }
});

test("every hint on documentation has a fixture", () => {
  const shown = KNOWN_CASES.map(({ expected }) => expected.hint);
  expect(Object.keys(DOCUMENTATION_MISTAKES).filter((id) => !shown.includes(id))).toEqual([]);
});

test("every hint of a built-in assignment has a fixture and a title", async () => {
  for (const { id, hints } of (await openGrader(resolveSettings({}))).assignments) {
    const all = Object.values(hints).flat();
    const shown = KNOWN_CASES.filter((it) => it.assignment === id).map(({ expected }) => expected.hint);
    expect(all.length).toBeGreaterThan(20);
    expect(lacking(all, shown)).toEqual([]);
    expect(all.filter(({ title }) => title === undefined)).toEqual([]);
  }
});
