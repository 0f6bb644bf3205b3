import { describeLocation, failedChecks, type Report } from "../../../model/report.ts";
import { clip } from "../../../model/text.ts";
import { button, make, span } from "../../../reporters/html/dom.ts";
import { findingsOf } from "../../../reporters/html/report.ts";
import type { Reveal } from "../../../reporters/html/source.ts";
import { renderJson } from "../../../reporters/json.ts";
import { headline, MARKS } from "../../../reporters/outcome.ts";
import { NO_GRADE, tally } from "../../../reporters/wording.ts";
import type { Editor } from "./editor.ts";
import type { Mark } from "./marks.ts";
import { download, part, showPanel } from "./parts.ts";
import { isSameWork, type Work } from "./work.ts";

const MAX_NOTE_CHARACTERS = 120;

export interface Checked {
  report: Report;
  /** Absent when the report is of something that was not let into the editor. */
  work?: Work;
  /** A zero that the page cannot vouch for. Its failures are shown, but not its score. */
  doubted?: Report;
}

export function showResult(editor: Editor, { work, doubted, ...checked }: Checked): void {
  const report = doubted ?? checked.report;
  const faults = faultsOf(report);
  const reveal: Reveal = (location, { note, isJump } = {}) => {
    if (work === undefined) return;
    editor.mark({ work, marks: [...faults, { kind: "current", location, note }] });
    editor.reveal(work, location, isJump);
  };
  const findings =
    report.status !== "error" &&
    make(
      "div",
      { className: "findings", role: "region", ariaLabel: "Findings" },
      ...findingsOf(report, reveal),
      checklist(report),
    );
  keepingFocus(part("report"), () =>
    part("report").replaceChildren(verdictOf(checked.report), findings || ""),
  );
  offerCall(report);
  showPanel("result");
  part("result").scrollTop = 0;
  editor.mark({ work: work ?? editor.work(), marks: faults });
  // A student who has typed on meanwhile is left where they are.
  if (work !== undefined && !isSameWork(work, editor.work())) return;
  if (work !== undefined && faults[0] !== undefined) editor.reveal(work, faults[0].location);
  // On a phone, the result begins below the editor.
  part("report").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** The Run panel starts with the first call that went wrong. What the student has typed there outranks a default. */
function offerCall(report: Report): void {
  const calls = failedChecks(report).flatMap(({ failure }) => failure.call ?? []);
  const call = calls.find((it) => /^[\p{L}\p{N}_$]+\([^…\n]*\)$/u.test(it));
  if (call !== undefined) part("call", HTMLInputElement).defaultValue = call;
}

/** Says so when the result is no longer that of the work in the editor. */
export function dateResult(checked: Checked | undefined, work: Work): void {
  const isOutdated = checked?.work !== undefined && !isSameWork(checked.work, work);
  const score = checked?.report.score ?? null;
  part("outdated").hidden = !isOutdated;
  document.body.classList.toggle("outdated", isOutdated);
  const label = isOutdated ? "out of date" : `${score}/${checked?.report.maxScore}`;
  const badge = span(`badge ${isOutdated ? "error" : checked?.report.status}`, label);
  part("result-tab").replaceChildren("Result ", score === null ? "" : badge);
}

/** One mark for each line, with the title of the first check that it fails. */
function faultsOf(report: Report): Mark[] {
  const marks = failedChecks(report).flatMap(({ title, failure: { location } }): Mark[] =>
    location
      ? [{ kind: "marked", location, note: `${MARKS.failed} ${clip(title, MAX_NOTE_CHARACTERS)}` }]
      : [],
  );
  const places = marks.map(({ location }) => describeLocation(location));
  return marks.filter(({ location }, index) => places.indexOf(describeLocation(location)) === index);
}

function verdictOf(report: Report): HTMLElement {
  const save = (): void => download(`${report.assignment}-report.json`, renderJson(report));
  return make(
    "div",
    { className: `verdict ${report.status}` },
    make("h2", { className: "score" }, report.status === "error" ? NO_GRADE : headline(report)),
    button("tool", save, "Save the report"),
    make("p", { className: "message" }, explanation(report)),
  );
}

/** Focus that was inside the element goes to the control with the same words, or else to its panel. */
function keepingFocus(element: HTMLElement, redraw: () => void): void {
  const focused = document.activeElement;
  const wasInside = element.contains(focused);
  redraw();
  if (!wasInside) return;
  const controls = [...element.querySelectorAll<HTMLElement>("button, summary")];
  const twin = controls.find(({ textContent }) => textContent === focused?.textContent);
  (twin ?? element.parentElement)?.focus({ preventScroll: true });
}

function explanation(report: Report): string | undefined {
  if (report.status === "error") return report.error?.message;
  const rule = "The score is all or nothing, so fix what is listed below, from the top.";
  return report.status === "failed" ? `${tally(report)} ${rule}` : tally(report);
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
