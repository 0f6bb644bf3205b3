import type { Report } from "../model/report.ts";
import { clip, escapeMarkup } from "../model/text.ts";
import { headline, MARKS, suiteOutcomes } from "./outcome.ts";
import { renderText } from "./text.ts";

/** Even if every character needs escaping, this fits the 125,000 that a GitHub release may hold. */
const LONGEST_REPORT = 24_000;

/** Markdown for a step summary or a release. Student text is only ever escaped, inside `<pre>`. */
export function renderSummary(report: Report): string {
  const suites = suiteOutcomes(report).map(({ name, status }) => `- ${MARKS[status]} ${name}`);
  const text = escapeMarkup(clip(renderText(report), LONGEST_REPORT));
  const blocks = [`## ${headline(report)}`, `<pre>\n${text}</pre>`, suites.join("\n")];
  return `\n${blocks.join("\n\n").trimEnd()}\n`;
}
