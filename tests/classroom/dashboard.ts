// A made-up class for the dashboard's tests.
import { writeFileSync } from "node:fs";
import { renderDashboard } from "../../harness/classroom/dashboard/html.ts";
import { saved } from "./support.ts";

export const MARKUP = '</script><img src=x onerror="alert(1)"><!--';

const at = (line) => ({ file: "nim.ts", line });
export const FAILURE = {
  kind: "wrong-value",
  message: "isValidMove gave the wrong answer.",
  after: "isValidMove([2], 0, 2)",
  call: "isValidMove([1], 0, 1)",
  expected: "true",
  actual: "false",
  hint: "A player may take a whole row.",
  location: at(150),
  trace: [
    { location: at(149), code: "const left = state[row];", effect: "left = 1" },
    { location: at(150), code: "return count < left;", effect: "returns false" },
  ],
};
const CHECKS = [
  { id: "valid", suite: "moves", title: "isValidMove allows moves", status: "failed", failure: FAILURE },
  { id: "game", suite: "game", title: "a game", status: "skipped", blockedBy: "valid" },
];
const REPORT = { status: "failed", score: 0, maxScore: 10, checks: CHECKS, advice: [] };
const CODE = `${"\n".repeat(148)}const left = state[row];\nreturn count < left;\n`;

const GRADE = {
  ...{ rosterName: null, group: null, score: 5, points: 5, status: "passed", isExcused: false },
  ...{ late: false, daysLate: 0, reason: "", override: null, submittedAt: null, commit: null, held: [] },
};
export const FAILED = {
  score: 0,
  status: "failed",
  reason: 'Failed "isValidMove allows moves", and 1 more check.',
};
const MISSING = { score: null, status: "missing", late: null, daysLate: null };

/** Writes the page of a made-up class. With a `path`, it is a later run's. */
export function dashboardOf(grades, review = [], { path = saved("index.html", ""), ...rest } = {}) {
  const students = grades.map(({ ids = [], digest = "", ...grade }) => ({
    grade: { ...GRADE, name: grade.student, ...grade },
    mistakes:
      grade.status === "failed" ? [{ check: "valid", title: CHECKS[0].title, kind: "wrong-value" }] : [],
    text: `The report of ${grade.student}`,
    ids,
    digest,
  }));
  const workOf = (index) =>
    grades[index].status === "failed"
      ? { report: REPORT, excerpts: [{ title: "nim.ts", text: `// ${index}${CODE}`, marked: [150] }] }
      : undefined;
  const about = { title: "Lab", source: "a test", seed: 0, points: 5, notes: [], scoresDocumentation: true };
  const run = { warnings: [], command: "nimgrade batch work", copies: [], ...rest };
  writeFileSync(path, [...renderDashboard({ ...about, ...run, students, review, workOf })].join(""));
  return path;
}

export const CLASS = [
  { student: "1", name: "acornada", rosterName: "Ada Acorn", group: "Pair 1" },
  {
    student: "2",
    name: "birchbo",
    rosterName: "Bo Birch",
    ids: ["bbirch@example.edu"],
    submittedAt: "2026-03-15T03:58:00.000Z",
    ...FAILED,
  },
  { student: "3", rosterName: "Cy Cedar", ...FAILED, score: 5, override: { score: 5, reason: "Appeal" } },
  { student: "4", rosterName: "Di Dogwood", ...FAILED, isExcused: true },
  { student: "5", rosterName: "Ed Elm", ...MISSING },
  { student: "6", name: "firfay", score: 4, late: true, daysLate: 2 },
  { student: "7", rosterName: "Mo Maple", late: null, daysLate: null },
  { student: "8", rosterName: "Simon Spruce", score: null, status: "error", reason: "It is a link." },
];
export const REVIEW = [
  { student: "2", kind: "copy", detail: "The same code as 3." },
  { student: MARKUP, kind: "doubtful-join", detail: "It fits nobody." },
];

export const listed = (page) => page.locator("tbody .student").allTextContents();
export const press = (within, name) => within.getByRole("button", { name }).first().press("Enter");
export const DESKTOP = { width: 1280, height: 720 };
