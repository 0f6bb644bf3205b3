import type { Report } from "../model/report.ts";
import { ALL_OR_NOTHING, NOT_GRADED, suiteOutcomes } from "./outcome.ts";
import { platformJson } from "./workflow.ts";

/** Stands in for what only Classroom 50's runner can tell. */
const OUTSIDE = "local";

/** Classroom 50's `result.json`. `variables` are those that its runner sets, which say whose work this is. */
export function renderClassroom50(
  report: Report,
  variables: Record<string, string | undefined>,
  now: Date,
  points: number = report.maxScore,
): string {
  const { CLASSROOM, ASSIGNMENT, ASSIGNMENT_TYPE, OWNER, USERNAME, SUBMISSION_TAG } = variables;
  const { COMMIT_URL, RELEASE_URL, REVIEW_URL } = variables;
  return platformJson({
    schema: "classroom50/result/v1",
    classroom: CLASSROOM || OUTSIDE,
    assignment: ASSIGNMENT || report.assignment || OUTSIDE,
    assignment_type: ASSIGNMENT_TYPE || "individual",
    owner: OWNER || USERNAME || OUTSIDE,
    submission: SUBMISSION_TAG || `submit/${OUTSIDE}`,
    commit: COMMIT_URL || OUTSIDE,
    release: RELEASE_URL || COMMIT_URL || OUTSIDE,
    review: REVIEW_URL || COMMIT_URL || OUTSIDE,
    datetime: now.toISOString().replace(/\.\d+Z$/, "Z"),
    score: report.score ? points : 0,
    "max-score": report.score === null ? 0 : points,
    tests: rows(report, points),
  });
}

function rows(report: Report, points: number): object[] {
  const unscored = (name: string, passed: boolean, output: string | undefined): object => ({
    "test-name": name,
    passed,
    score: 0,
    "max-score": 0,
    output,
  });
  const { status, score, error } = report;
  // 0 of 0 is how Classroom 50 records an error. With no row at all, it would read as a pass.
  if (score === null) return [unscored(NOT_GRADED, false, error?.message)];
  return [
    { "test-name": ALL_OR_NOTHING, passed: status === "passed", score: score && points, "max-score": points },
    ...suiteOutcomes(report).map((suite) => unscored(suite.name, suite.status === "passed", suite.checklist)),
  ];
}
