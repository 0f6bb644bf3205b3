import type { Report } from "../model/report.ts";
import { ALL_OR_NOTHING, headline, MARKS, NOT_GRADED, suiteOutcomes } from "./outcome.ts";
import { renderText } from "./text.ts";
import { platformJson } from "./workflow.ts";

/** PrairieLearn's `results.json`. A fault is "not gradable", which costs the student no attempt. */
export function renderPrairieLearn(report: Report, points: number = report.maxScore): string {
  const { score, maxScore, error } = report;
  if (score === null)
    return platformJson({ gradable: false, format_errors: [NOT_GRADED, error?.message ?? ""] });
  // PrairieLearn shows the sum of the rows, so only one is worth anything.
  const suites = suiteOutcomes(report).map(({ name, status, checklist }) => ({
    name: `${MARKS[status]} ${name}`,
    points: 0,
    max_points: 0,
    output: checklist,
  }));
  return platformJson({
    gradable: true,
    score: score / maxScore,
    message: headline(report),
    output: renderText(report),
    tests: [{ name: ALL_OR_NOTHING, points: score && points, max_points: points }, ...suites],
  });
}
