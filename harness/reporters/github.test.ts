import { expect, test } from "vitest";
import { emptyHandedReport } from "../grading/grade.ts";
import { renderGithub } from "./github.ts";
import { renderSummary } from "./summary.ts";

function failing(count, failure) {
  const report = emptyHandedReport({ kind: "exception", message: "No." }, { assignment: "lab02", seed: 0 });
  const check = { ...report.checks[0], failure: { kind: "exception", message: "No.", ...failure } };
  return { ...report, checks: Array.from({ length: count }, () => check) };
}

const errorsIn = (log) => log.split("\n").filter((line) => line.startsWith("::error "));

test("stays within GitHub's limits", () => {
  const report = failing(30, { message: '"'.repeat(9000) });
  const errors = errorsIn(renderGithub(report));
  expect(errors).toHaveLength(10);
  expect(decodeURIComponent(errors[0].split("::")[2]).length).toBeLessThanOrEqual(4096);
  expect(renderSummary(report).length).toBeLessThan(125_000);
});

test("names a notebook's cell, and no line of its file", () => {
  const report = failing(1, { location: { file: "Nim Game.ipynb", cell: 3, line: 2 } });
  expect(errorsIn(renderGithub(report, "py"))[0]).toMatch(
    /^::error file=py\/Nim Game.ipynb,title=.*cell 3, line 2/,
  );
});
