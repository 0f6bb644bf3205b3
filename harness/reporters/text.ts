import picocolors from "picocolors";
import { describeLocation, type FailedCheck, type Failure, type Report } from "../model/report.ts";
import { WIDTH, wrap } from "./layout.ts";
import { traceHeading, traceRows } from "./trace.ts";
import {
  ADVICE_HEADING,
  adviceTexts,
  firstWrongCharacter,
  fixNote,
  isolationNote,
  labelsOf,
  NO_GRADE,
  shownFailures,
  tally,
  visibleOutput,
  waitingNote,
} from "./wording.ts";

type Colours = ReturnType<typeof picocolors.createColors>;

const LABEL_WIDTH = 14;

/** A report for people, 80 columns wide. To keep it short, only the first failure that has a trace shows it. */
export function renderText(report: Report, colour = false): string {
  const colours = picocolors.createColors(colour);
  const { failures, note: rest } = shownFailures(report);
  const traced = failures.find(({ failure }) => failure.trace !== undefined);
  const note = isolationNote(report);
  const sections = [
    wrap(["nimgrade", report.assignment, report.submission.entry].filter(Boolean).join("  "), "").map(
      colours.dim,
    ),
    ...failures.map((check) =>
      failedLines(
        report,
        check === traced ? check : { ...check, failure: { ...check.failure, trace: undefined } },
        colours,
      ),
    ),
    rest === undefined ? [] : [colours.red(rest)],
    adviceLines(report, colours),
    note === undefined ? [] : wrap(note, "").map(colours.dim),
    verdictLines(report, colours),
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

/** One failure, without its check's title: for any command that runs student code. */
export function renderFailure(failure: Failure, colour = false): string {
  return failureLines(failure, picocolors.createColors(colour)).join("\n");
}

function failedLines(report: Report, { id, title, failure }: FailedCheck, colours: Colours): string[] {
  const waiting = waitingNote(report, id);
  return [
    ...wrap(title, "✗ ").map((line) => colours.red(colours.bold(line))),
    ...failureLines(failure, colours),
    ...(waiting ? [colours.dim(`  ${waiting}`)] : []),
  ];
}

function failureLines(failure: Failure, colours: Colours): string[] {
  const { message, after, call, expected, actual, printed, location, hint } = failure;
  const labels = labelsOf(failure);
  const label = (name: string): string => `    ${name}`.padEnd(LABEL_WIDTH);
  const field = (name: string, text: string | undefined, paint = (line: string): string => line): string[] =>
    text === undefined
      ? []
      : wrap(text, label(name)).map(
          (line) => colours.dim(line.slice(0, LABEL_WIDTH)) + paint(line.slice(LABEL_WIDTH)),
        );
  return [
    ...wrap(message, "  "),
    ...field(labels.after, after),
    ...field("call", call),
    ...field("terminal", failure.transcript && visibleOutput(failure.transcript)),
    ...field(labels.expected, expected, colours.green),
    ...field(labels.actual, actual, colours.red),
    ...pointer(failure).map(colours.red),
    ...field("printed", printed && visibleOutput(printed)),
    ...field("stderr", failure.stderr && visibleOutput(failure.stderr)),
    ...field("at", location && describeLocation(location)),
    ...frameLines(failure, colours),
    ...traceLines(failure, colours),
    ...[fixNote(failure) ?? []].flat().map((note) => colours.cyan(`  ${note}`)),
    ...(hint === undefined ? [] : wrap(hint, "  Hint: ").map(colours.cyan)),
  ];
}

/** A trace shows the lines around the marked one, so the frame keeps only that line and the test that leads to it. */
function frameLines({ frame, trace }: Failure, colours: Colours): string[] {
  const isMarked = (line: string): boolean => line.startsWith(">");
  const lines = frame?.split("\n") ?? [];
  const isHead = (line: string, index: number): boolean =>
    isMarked(lines[index + 1] ?? "") && /\bif\b.*[:{)]$/.test(line);
  return lines
    .filter(
      (line, index) =>
        trace === undefined ||
        trace.length < 3 ||
        isMarked(line) ||
        line.endsWith(" ^") ||
        isHead(line, index),
    )
    .map((line) => `    ${isMarked(line) ? line : colours.dim(line)}`);
}

function traceLines({ trace, location }: Failure, colours: Colours): string[] {
  if (trace === undefined) return [];
  const rows = traceRows(trace, location).map(
    ({ source, effect }) => source + (effect && colours.yellow(effect)),
  );
  return [colours.dim(`  ${traceHeading(trace)}`), ...rows];
}

/** A caret under the first character at which a printed line is wrong. */
function pointer(failure: Failure): string[] {
  const at = firstWrongCharacter(failure);
  return at === undefined || LABEL_WIDTH + (failure.actual?.length ?? 0) > WIDTH
    ? []
    : [`${" ".repeat(LABEL_WIDTH + at)}^`];
}

function adviceLines(report: Report, colours: Colours): string[] {
  const lines = adviceTexts(report).flatMap((text) => wrap(text, "  - "));
  return lines.length === 0 ? [] : [colours.yellow(ADVICE_HEADING), ...lines];
}

function verdictLines(report: Report, colours: Colours): string[] {
  if (report.status === "error")
    return [colours.yellow(colours.bold(NO_GRADE)), ...wrap(report.error?.message ?? "", "  ")];
  const score = `Score: ${report.score}/${report.maxScore}`;
  const painted =
    report.status === "passed" ? colours.green(colours.bold(`✓ ${score}`)) : colours.red(colours.bold(score));
  return [`${painted}  ${tally(report)}`];
}
