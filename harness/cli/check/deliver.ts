import { appendFileSync, existsSync, lstatSync, realpathSync, unlinkSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { messageOf } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import type { Source } from "../../model/source.ts";
import { formatNamed } from "../../reporters/formats.ts";
import { renderStepOutputs } from "../../reporters/github.ts";
import { renderSummary } from "../../reporters/summary.ts";
import { renderText } from "../../reporters/text.ts";
import { withoutCommands } from "../../reporters/workflow.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { requireReplaceable } from "../outputs.ts";
import { wantsColour } from "../terminal.ts";

/** A report, and what it takes to show it. */
export interface Checked {
  report: Report;
  format: string;
  source: Source | undefined;
}

/** How a report opens, in each format. */
const OPENINGS = [
  /^nimgrade( {2}.*(\n.+)*)?\n\n(✓|✗|No grade|Advice|Score:|This ran)/,
  /^<\?xml .*\n<testsuites name="nimgrade"/,
  /^\{\s*"schema": "(nimgrade\/report\/|classroom50\/result\/)/,
  /^\{\s*("(gradable|score|message|format_errors)": .*\n *)*("output": )?"(nimgrade {2}|Not graded: the grader )/,
];

function isReport(bytes: Buffer): boolean {
  const start = bytes.toString("utf8", 0, 2000);
  return OPENINGS.some((opening) => opening.test(start));
}

/** Shows a report, or writes it to a file and shows the text. */
export async function deliver({ report, format, source }: Checked, out: string | undefined): Promise<void> {
  const root = source?.kind === "folder" ? source.root : undefined;
  if (out !== undefined) {
    if (root !== undefined) removePlantedLink(out, root);
    requireReplaceable(out, "report", isReport);
  }
  const rendered = render(report, format, root);
  process.stdout.write(out === undefined && format !== "text" ? rendered : terminalText(report, format));
  if (format === "github") {
    appendTo("GITHUB_STEP_SUMMARY", renderSummary(report));
    appendTo("GITHUB_OUTPUT", renderStepOutputs(report));
  }
  if (out !== undefined) await writeWhole(out, rendered);
}

/** A report in one of the formats. `root` is the submission's folder. */
function render(report: Report, format: string, root?: string): string {
  const variables = process.env;
  const folder = root && pathWithin(variables.GITHUB_WORKSPACE || ".", root);
  return formatNamed(format).render(report, { variables, now: new Date(), folder });
}

/** The text report. Where GitHub's runner may be reading, nothing in it is a command. */
export function terminalText(report: Report, format: string): string {
  const text = renderText(report, wantsColour());
  const isWatched = Boolean(process.env.GITHUB_ACTIONS) || formatNamed(format).isForRunner;
  return isWatched ? withoutCommands(text) : text;
}

/** The way from one folder down to another, with `/`, if the second is inside the first. */
function pathWithin(outer: string, inner: string): string | undefined {
  if (!existsSync(outer)) return undefined;
  const path = relative(realpathSync(outer), realpathSync(inner));
  const names = path.split(sep);
  return isAbsolute(path) || names[0] === ".." ? undefined : names.join("/");
}

/** A link among the student's files must not decide where a report is written. */
function removePlantedLink(out: string, root: string): void {
  const folder = dirname(out);
  const isInside = existsSync(folder) && pathWithin(root, folder) !== undefined;
  if (isInside && lstatSync(out, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(out);
}

/** Adds to the file that a variable names. The verdict stands even if that fails. */
function appendTo(variable: string, text: string): void {
  const path = process.env[variable];
  try {
    if (path) appendFileSync(path, text);
  } catch (error) {
    process.stderr.write(`Could not write to ${variable}: ${messageOf(error)}\n`);
  }
}
