import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { errorReport, gradeSource } from "../../grading/grade.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import type { Source } from "../../model/source.ts";
import { sourceAt } from "../../submission/path.ts";
import { loadConfig } from "../config.ts";
import { exitCodeOf } from "../exit.ts";
import { deliver } from "./deliver.ts";

export interface CheckFlags extends Pick<Config, "assignment" | "format" | "seed" | "python"> {
  path: string;
  out?: string;
  config?: string;
}

export async function check({
  path,
  out,
  assignment,
  format,
  seed,
  python,
  config: file,
}: CheckFlags): Promise<number> {
  let config: Config = { assignment, format, seed, python };
  let source: Source | undefined;
  let report: Report;
  try {
    config = loadConfig({ ...config, config: file });
    source = sourceAt(path);
    ({ report } = await gradeSource(source, resolveSettings(config)));
  } catch (error) {
    // Whoever asked for JSON gets JSON, whatever went wrong.
    report = errorReport(error, resolveSettings(config));
  }
  if (out !== undefined) refuseToOverwrite(out, source, report);
  await deliver(report, config.format ?? "text", out, source);
  return exitCodeOf(report);
}

function refuseToOverwrite(out: string, source: Source | undefined, { submission }: Report): void {
  if (source?.kind !== "folder" || submission.entry === null || !existsSync(out)) return;
  if (realpathSync(out) === join(source.root, submission.entry)) {
    throw new GraderFault(
      "usage",
      `--out ${out} is the file being graded. Choose another name for the report.`,
    );
  }
}
