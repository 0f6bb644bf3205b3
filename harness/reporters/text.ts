import picocolors from "picocolors";
import {
  type Advice,
  describeLocation,
  type FailedCheck,
  type Failure,
  failedChecks,
  type Report,
} from "../model/report.ts";
import { plural } from "../model/text.ts";
import { WIDTH, wrap } from "./layout.ts";

type Colours = ReturnType<typeof picocolors.createColors>;

const LABEL_WIDTH = 14;

/** A report for people, 80 columns wide. */
export function renderText(report: Report, colour = false): string {
  const colours = picocolors.createColors(colour);
  const sections = [
    wrap(["nimgrade", report.assignment, report.submission.entry].filter(Boolean).join("  "), "").map(
      colours.dim,
    ),
    ...failedChecks(report).map((check) => failedLines(report, check, colours)),
    adviceLines(report.advice, colours),
    report.isolation === "process"
      ? wrap("This ran without a sandbox, since bubblewrap is not available here.", "").map(colours.dim)
      : [],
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
  const blocked = report.checks.filter((check) => check.status === "skipped" && check.blockedBy === id);
  const waiting = `${plural(blocked.length, "more check")} will run once this is fixed.`;
  return [
    ...wrap(title, "✗ ").map((line) => colours.red(colours.bold(line))),
    ...failureLines(failure, colours),
    ...(blocked.length > 0 ? [colours.dim(`  ${waiting}`)] : []),
  ];
}

function failureLines(failure: Failure, colours: Colours): string[] {
  const { message, call, expected, actual, printed, location, frame, hint } = failure;
  const label = (name: string): string => `    ${name}`.padEnd(LABEL_WIDTH);
  const field = (name: string, text: string | undefined, paint = (line: string): string => line): string[] =>
    text === undefined
      ? []
      : wrap(text, label(name)).map(
          (line) => colours.dim(line.slice(0, LABEL_WIDTH)) + paint(line.slice(LABEL_WIDTH)),
        );
  const output = printed
    ?.replace(/\n$/, "")
    .split("\n")
    .map((line) => `│${line.replace(/ +$/, (spaces) => "·".repeat(spaces.length))}`);
  return [
    ...wrap(message, "  "),
    ...field("call", call),
    ...field("expected", expected, colours.green),
    ...field("actual", actual, colours.red),
    ...pointer(failure).map(colours.red),
    ...field("printed", output?.join("\n")),
    ...field("at", location && describeLocation(location)),
    ...(frame?.split("\n") ?? []).map((line) => `    ${line.startsWith(">") ? line : colours.dim(line)}`),
    ...(hint === undefined ? [] : wrap(hint, "  Hint: ").map(colours.cyan)),
  ];
}

/** A caret under the first character at which a printed line is wrong. */
function pointer({ difference, expected = "", actual = "" }: Failure): string[] {
  const at = [...actual].findIndex((character, index) => character !== expected[index]);
  return difference === undefined || at <= 0 || LABEL_WIDTH + actual.length > WIDTH
    ? []
    : [`${" ".repeat(LABEL_WIDTH + at)}^`];
}

function adviceLines(advice: Advice[], colours: Colours): string[] {
  const lines = advice.flatMap(({ message, location }) =>
    wrap(location ? `${message} (${describeLocation(location)})` : message, "  - "),
  );
  return lines.length === 0 ? [] : [colours.yellow("Advice (not scored)"), ...lines];
}

function verdictLines(report: Report, colours: Colours): string[] {
  if (report.status === "error") {
    return [
      colours.yellow(colours.bold("No grade: this could not be checked. It is not a zero.")),
      ...wrap(report.error?.message ?? "", "  "),
    ];
  }
  const score = `Score: ${report.score}/${report.maxScore}`;
  if (report.status === "passed")
    return [
      `${colours.green(colours.bold(`✓ ${score}`))}  All ${plural(report.checks.length, "check")} passed.`,
    ];
  const counts = (["failed", "skipped", "passed"] as const).map(
    (status) => `${report.checks.filter((it) => it.status === status).length} ${status}`,
  );
  return [`${colours.red(colours.bold(score))}  Checks: ${counts.join(", ")}.`];
}
