import {
  type Advice,
  type CheckResult,
  type Failure,
  type Location,
  MOST_TRACE_STEPS,
  type Report,
  type TraceStep,
} from "../model/report.ts";
import { byteLength, clip, inert, inertLine } from "../model/text.ts";

/** Leaves room under 64 KiB for the indentation of nested fields. */
const MAX_BYTES = 60_000;
const LONGEST_TEXT = 600;
const LONGEST_STEP_TEXT = 160;
const MOST_PRINTED_LINES = 14;

/** The same report with all student text made harmless, and cut until the whole is small enough. */
export function sanitise(report: Report, longest = LONGEST_TEXT): Report {
  const line = (text: string): string => clip(inertLine(text), longest);
  const block = (text: string): string => clip(inert(text), longest);
  const optional = (text: string | undefined, tidy: (text: string) => string): string | undefined =>
    text && tidy(text);
  const place = (location: Location | undefined): Location | undefined =>
    location && { ...location, file: line(location.file) };
  const step = ({ location, code, effect, folded }: TraceStep): TraceStep => ({
    location: { ...location, file: line(location.file) },
    code: clip(line(code), LONGEST_STEP_TEXT),
    effect: optional(effect, (text) => clip(line(text), LONGEST_STEP_TEXT)),
    folded,
  });
  const failure = (it: Failure): Failure => ({
    kind: it.kind,
    message: block(firstLines(it.message, 6)),
    call: optional(it.call, line),
    after: optional(it.after, line),
    expected: optional(it.expected, line),
    actual: optional(it.actual, line),
    difference: it.difference,
    printed: optional(it.printed, (text) => block(firstLines(text, MOST_PRINTED_LINES))),
    hint: optional(it.hint, line),
    hintId: it.hintId,
    hintTitle: optional(it.hintTitle, line),
    location: place(it.location),
    frame: optional(it.frame, block),
    // A trace is the first thing to go from a report that is too large.
    trace: longest < LONGEST_TEXT ? undefined : it.trace?.slice(-MOST_TRACE_STEPS).map(step),
  });
  const check = (it: CheckResult): CheckResult => ({
    ...it,
    title: line(it.title),
    ...(it.status === "failed" && { failure: failure(it.failure) }),
  });
  const advice = (it: Advice): Advice => ({
    id: it.id,
    message: line(it.message),
    location: place(it.location),
    exotic: it.exotic,
  });
  const { entry } = report.submission;
  const json = JSON.stringify(
    {
      ...report,
      submission: { ...report.submission, entry: entry && line(entry) },
      checks: report.checks.map(check),
      advice: report.advice.map(advice),
      error: report.error && { ...report.error, message: clip(inert(report.error.message), 2000) },
    },
    null,
    2,
  );
  // Parsing drops the fields that are undefined, so that a report equals its own JSON.
  return byteLength(json) <= MAX_BYTES ? JSON.parse(json) : sanitise(report, Math.floor(longest / 2));
}

function firstLines(text: string, count: number): string {
  const lines = text.split("\n", count + 2);
  return lines.length > count + 1 ? `${lines.slice(0, count).join("\n")}\n…` : text;
}
