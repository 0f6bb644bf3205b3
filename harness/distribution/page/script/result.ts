import { failedChecks, type Report } from "../../../model/report.ts";
import { button, type Content, make, span } from "../../../reporters/html/dom.ts";
import { reportView } from "../../../reporters/html/report.ts";
import { renderJson } from "../../../reporters/json.ts";
import { headline, MARKS } from "../../../reporters/outcome.ts";
import { NO_GRADE, tally } from "../../../reporters/wording.ts";
import type { Excerpt } from "../../../source/excerpts.ts";
import { part } from "./parts.ts";

export interface ShownReport {
  report: Report;
  excerpts: Excerpt[];
}

export function showResult({ report, excerpts }: ShownReport): void {
  const isGraded = report.status !== "error";
  const verdict = make(
    "div",
    { className: `verdict ${report.status}` },
    make(
      "div",
      {},
      make("h2", { className: "score" }, isGraded ? headline(report) : NO_GRADE),
      make("p", { className: "message" }, explanation(report)),
    ),
    button("plain", () => save(report), "Save the report"),
  );
  const { element, revealFault } = reportView(report, excerpts, {
    before: [depthNote(report)],
    after: [checklist(report)],
  });
  part("result").replaceChildren(verdict, ...(isGraded ? [element] : []));
  document.body.classList.add("checked");
  revealFault();
  // On a phone, or under pasted code, the result would begin out of sight.
  if (verdict.getBoundingClientRect().bottom > innerHeight * 0.6) part("activity").scrollIntoView();
}

function explanation(report: Report): string | undefined {
  if (report.status === "error") return report.error?.message;
  const rule = "The score is all or nothing, so fix what is listed below, from the top.";
  return report.status === "failed" ? `${tally(report)} ${rule}` : tally(report);
}

/** A browser's stack is smaller than Node's, and an endless recursion cannot be told from one that is only deep. */
function depthNote(report: Report): Content {
  const hasOverflowed = failedChecks(report).some(({ failure }) => failure.kind === "stack-overflow");
  const note =
    "A browser allows only some hundreds of nested calls. If your recursion does stop, but goes deeper than that, this score may be too low: nimgrade check allows more.";
  return hasOverflowed && report.isolation === "quickjs" && make("p", { className: "caution" }, note);
}

function checklist({ checks, status }: Report): HTMLElement {
  const items = checks.map((check) =>
    make(
      "li",
      { className: check.status },
      make("span", { className: "mark", role: "img", ariaLabel: check.status }, MARKS[check.status]),
      span("title", check.title),
    ),
  );
  return make(
    "details",
    { className: "checklist", open: status === "passed" },
    make("summary", {}, "Every check"),
    make("ul", {}, ...items),
  );
}

function save(report: Report): void {
  const href = URL.createObjectURL(new Blob([renderJson(report)], { type: "application/json" }));
  make("a", { href, download: `${report.assignment}-report.json` }).click();
}
