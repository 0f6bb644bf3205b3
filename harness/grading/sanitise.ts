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

/** Failures are told in full until they fill this much, and the rest in brief. */
const BYTES_IN_FULL = 30_000;
const LONGEST_TEXT = 600;
const LONGEST_BRIEF_TEXT = 80;
const LONGEST_STEP_TEXT = 160;
const MOST_PRINTED_LINES = 14;
const MOST_TRANSCRIPT_LINES = 20;

/** The same report with all student text made harmless, and of a size in step with its checks. */
export function sanitise(report: Report): Report {
  let bytes = 0;
  const failure = (it: Failure): Failure => {
    if (bytes > BYTES_IN_FULL) return inBrief(it);
    const whole = inFull(it);
    bytes += byteLength(JSON.stringify(whole, null, 8));
    return whole;
  };
  const check = (it: CheckResult): CheckResult => ({
    ...it,
    title: line(it.title),
    ...(it.status === "failed" && { failure: failure(it.failure) }),
  });
  const advice = (it: Advice): Advice => ({
    id: it.id,
    message: line(it.message),
    location: it.location && place(it.location),
    exotic: it.exotic,
  });
  const { entry } = report.submission;
  // Parsing drops the fields that are undefined, so that a report equals its own JSON.
  return JSON.parse(
    JSON.stringify({
      ...report,
      submission: { ...report.submission, entry: entry && line(entry) },
      checks: report.checks.map(check),
      advice: report.advice.map(advice),
      error: report.error && { ...report.error, message: clip(inert(report.error.message), 2000) },
    }),
  );
}

function inFull(it: Failure): Failure {
  return {
    kind: it.kind,
    message: block(it.message, 6),
    call: it.call && line(it.call),
    after: it.after && line(it.after),
    expected: it.expected && line(it.expected),
    actual: it.actual && line(it.actual),
    difference: it.difference,
    printed: it.printed && block(it.printed, MOST_PRINTED_LINES),
    transcript: it.transcript && lastLines(it.transcript),
    stderr: it.stderr && block(it.stderr, MOST_PRINTED_LINES),
    hint: it.hint && line(it.hint),
    hintId: it.hintId,
    hintTitle: it.hintTitle && line(it.hintTitle),
    location: it.location && place(it.location),
    frame: it.frame && block(it.frame, LONGEST_TEXT),
    hasSmallFix: it.hasSmallFix,
    trace: it.trace?.slice(-MOST_TRACE_STEPS).map(step),
  };
}

function inBrief({ kind, message, call, expected, actual, hintId, hintTitle, location }: Failure): Failure {
  const brief = (text: string): string => line(text, LONGEST_BRIEF_TEXT);
  return {
    kind,
    message: brief(message.split("\n", 1).join()),
    call: call && brief(call),
    expected: expected && brief(expected),
    actual: actual && brief(actual),
    hintId,
    hintTitle: hintTitle && brief(hintTitle),
    location: location && place(location),
  };
}

function step({ location, code, effect, folded }: TraceStep): TraceStep {
  return {
    location: place(location),
    code: line(code, LONGEST_STEP_TEXT),
    effect: effect && line(effect, LONGEST_STEP_TEXT),
    folded,
  };
}

function place(location: Location): Location {
  return { ...location, file: line(location.file) };
}

function line(text: string, longest = LONGEST_TEXT): string {
  return clip(inertLine(withoutSandbox(text)), longest);
}

/** The end of a transcript is where the failure is. */
function lastLines(text: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const kept = lines.slice(-MOST_TRANSCRIPT_LINES).map((it) => line(it, LONGEST_STEP_TEXT));
  return (kept.length < lines.length ? ["…", ...kept] : kept).join("\n");
}

function block(text: string, mostLines: number): string {
  const lines = text.split("\n", mostLines + 2);
  const kept = lines.length > mostLines + 1 ? `${lines.slice(0, mostLines).join("\n")}\n…` : text;
  return clip(inert(withoutSandbox(kept)), LONGEST_TEXT);
}

/** Code can print or return where it seems to lie, which is no place that its author knows. */
function withoutSandbox(text: string): string {
  return text.replace(/(?<![\w./-])(?:file:\/\/)?\/submission(\/|(?![\w.-]))/g, (_, slash) =>
    slash ? "" : ".",
  );
}
