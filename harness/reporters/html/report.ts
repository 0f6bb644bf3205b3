// A report in a web page: its failures and advice beside the student's source.
import "./report.css";
import {
  describeLocation,
  type FailedCheck,
  type Failure,
  failedChecks,
  type Report,
} from "../../model/report.ts";
import type { Excerpt } from "../../source/excerpts.ts";
import {
  ADVICE_HEADING,
  adviceTexts,
  firstWrongCharacter,
  fixNote,
  isolationNote,
  labelsOf,
  shownFailures,
  visibleOutput,
  waitingNote,
} from "../wording.ts";
import { button, type Content, make } from "./dom.ts";
import { type Reveal, sourcePane } from "./source.ts";
import { traceView } from "./trace.ts";

export interface ReportView {
  element: HTMLElement;
  /** Scrolls the source to the first line at fault. Call it once the element is in the page. */
  revealFault(): void;
}

/** `before` and `after` are the page's own words around the failures. */
export function reportView(
  report: Report | undefined,
  excerpts: Excerpt[],
  { before = [], after = [] }: { before?: Content[]; after?: Content[] },
): ReportView {
  const { element: source, reveal } = sourcePane(excerpts);
  const findings = make(
    "div",
    { className: "findings", role: "region", ariaLabel: "Findings" },
    ...before,
    ...(report ? findingsOf(report, reveal) : []),
    ...after,
  );
  const fault = report && failedChecks(report).find(({ failure }) => failure.location)?.failure.location;
  return {
    element: make("div", { className: "report" }, findings, excerpts.length > 0 && source),
    revealFault: () => fault && reveal(fault),
  };
}

/** The failures and the advice, for a page that shows the source in its own way. */
export function findingsOf(report: Report, reveal: Reveal): Content[] {
  const advice = adviceTexts(report).map((text) => make("li", {}, text));
  const unguarded = isolationNote(report);
  const { failures, note } = shownFailures(report);
  return [
    ...failures.map((check) => failureCard(check, waitingNote(report, check.id), reveal)),
    note && make("p", { className: "detail" }, note),
    advice.length > 0 &&
      make("section", { className: "advice" }, make("h3", {}, ADVICE_HEADING), make("ul", {}, ...advice)),
    unguarded && make("p", { className: "detail" }, unguarded),
  ];
}

function failureCard(
  { title, failure }: FailedCheck,
  waiting: string | undefined,
  reveal: Reveal,
): HTMLElement {
  const { message, after, call, expected, printed, location, frame, hint, trace } = failure;
  const fields: Record<string, Content> = {
    after,
    call,
    terminal: failure.transcript && visibleOutput(failure.transcript),
    expected,
    actual: actualOf(failure),
    printed: printed && visibleOutput(printed),
    stderr: failure.stderr && visibleOutput(failure.stderr),
    at: location && button("link", () => reveal(location, { isJump: true }), describeLocation(location)),
  };
  const labels: Record<string, string> = labelsOf(failure);
  const terms = Object.entries(fields).flatMap(([name, value]) =>
    value ? [make("dt", {}, labels[name] ?? name), make("dd", { className: name }, value)] : [],
  );
  return make(
    "article",
    {},
    make("h3", {}, title),
    make("p", { className: "message" }, message),
    terms.length > 0 && make("dl", {}, ...terms),
    frame && make("pre", { className: "frame", tabIndex: 0 }, frame),
    failure.hasSmallFix && make("p", { className: "hint" }, fixNote(failure)),
    hint && make("p", { className: "hint" }, make("strong", {}, "Hint: "), hint),
    trace && traceView(trace, reveal),
    waiting && make("p", { className: "detail" }, waiting),
  );
}

/** A printed line has its first wrong character marked, since that may be no more than a space. */
function actualOf(failure: Failure): Content {
  const at = firstWrongCharacter(failure);
  if (at === undefined) return failure.actual;
  const characters = [...(failure.actual ?? "")];
  const [start, rest] = [characters.slice(0, at).join(""), characters.slice(at + 1).join("")];
  return make("span", {}, start, make("mark", {}, characters[at]), rest);
}
