import { failedChecks, type Location, type Report } from "../model/report.ts";
import { lineInFile } from "./outcome.ts";
import { renderText } from "./text.ts";
import { fixNote } from "./wording.ts";

/** Fits each line that marks a place. Its groups are the file, the line, the severity and the message. */
export const MARK_PATTERN = "^(\\S.*?):(\\d+): (error|warning): (.*)$";

/** The text report, and then a line for each failure and piece of advice, in the form that compilers print. */
export function renderEditor(report: Report): string {
  const mark = (
    severity: string,
    location: Location | undefined,
    parts: (string | undefined)[],
  ): string[] => {
    const file = location?.file ?? report.submission.entry;
    const message = parts.filter(Boolean).join(" ").replace(/\s+/g, " ");
    return file === null ? [] : [`${file}:${lineInFile(location) ?? 1}: ${severity}: ${message}\n`];
  };
  const errors = failedChecks(report).flatMap(({ title, failure }) => {
    const { call, message, expected, actual, hint, location } = failure;
    const pair =
      failure.kind === "changed-input"
        ? `It was ${expected} before, and ${actual} after.`
        : `Expected ${expected}, got ${actual}.`;
    const values = expected !== undefined && actual !== undefined ? pair : undefined;
    const cell =
      location?.cell === undefined ? undefined : `In cell ${location.cell}, line ${location.line}.`;
    return mark("error", location, [
      `${title}.`,
      call && `${call}:`,
      message,
      values,
      fixNote(failure),
      hint,
      cell,
    ]);
  });
  const warnings = report.advice.flatMap(({ message, location, exotic }) =>
    exotic ? [] : mark("warning", location, [message]),
  );
  return `${renderText(report)}\n${[...errors, ...warnings].join("")}`;
}
