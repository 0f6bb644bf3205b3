import type { Report } from "../model/report.ts";
import { NOT_GRADED, suiteOutcomes } from "./outcome.ts";
import { renderText } from "./text.ts";
import { platformJson } from "./workflow.ts";

/**
 * Gradescope's `results.json`. Tests carry no points, so there is nothing to add up. It has no field for
 * a grader's fault: then there is no score, and the text and `extra_data` say why.
 */
export function renderGradescope(report: Report, points: number = report.maxScore): string {
  const { status, score, error, isolation } = report;
  return platformJson({
    score: score === null ? undefined : score && points,
    output: error === undefined ? renderText(report) : `${NOT_GRADED}\n\n${error.message}\n`,
    // The default would render a student's text as HTML.
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    visibility: "visible",
    stdout_visibility: "hidden",
    tests: suiteOutcomes(report).map((suite) => ({
      name: suite.name,
      status: suite.status === "passed" ? "passed" : "failed",
      output: suite.checklist,
    })),
    extra_data: { nimgrade: { status, isolation, error } },
  });
}
