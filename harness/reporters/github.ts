import posix from "path-browserify";
import { failedChecks, type Location, type Report } from "../model/report.ts";
import { clip } from "../model/text.ts";
import { headline, lineInFile, NOT_GRADED } from "./outcome.ts";
import { renderFailure, renderText } from "./text.ts";
import { ADVICE_HEADING, shownAdvice } from "./wording.ts";
import { withoutCommands } from "./workflow.ts";

const MOST_PER_LEVEL = 10;
const LONGEST_MESSAGE = 4000;

type Properties = Record<string, string | number | undefined>;

/** A job's log: the text report, then annotations. `folder` leads from the workspace to the submission. */
export function renderGithub(report: Report, folder = ""): string {
  const place = (location: Location | undefined): Properties => {
    const file = location?.file ?? report.submission.entry;
    if (file === null) return {};
    return { file: posix.join(folder, file), line: lineInFile(location) };
  };
  const errors = failedChecks(report).map(({ title, failure }) =>
    command("error", { ...place(failure.location), title }, renderFailure(failure).replace(/^ {2}/gm, "")),
  );
  const warnings = shownAdvice(report).map(({ message, location }) =>
    command("warning", { ...place(location), title: ADVICE_HEADING }, message),
  );
  const verdict =
    report.error === undefined
      ? command("notice", { title: "nimgrade" }, headline(report))
      : command("error", { title: "nimgrade could not grade" }, `${NOT_GRADED}\n${report.error.message}`);
  const annotations = [...errors.slice(0, MOST_PER_LEVEL), ...warnings.slice(0, MOST_PER_LEVEL), verdict];
  return `${withoutCommands(renderText(report))}${annotations.join("\n")}\n`;
}

/** Lines for the file of a step's outputs. The score is empty when there is no grade. */
export function renderStepOutputs({ status, score, maxScore }: Report): string {
  return `status=${status}\nscore=${score ?? ""}\nmax-score=${maxScore}\n`;
}

function command(level: string, properties: Properties, message: string): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${key}=${withoutCommands(String(value)).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
    );
  const text = clip(withoutCommands(message), LONGEST_MESSAGE);
  return `::${level} ${pairs.join(",")}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
