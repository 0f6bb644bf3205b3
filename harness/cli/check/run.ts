import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { openGrader } from "../../grader.ts";
import { errorReport, gradeSource } from "../../grading/grade.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import type { Source } from "../../model/source.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { loadConfig } from "../config.ts";
import { exitCodeOf } from "../exit.ts";
import { deliver } from "./deliver.ts";

export interface CheckFlags extends Pick<Config, "assignment" | "entry" | "format" | "seed" | "python"> {
  path: string;
  out?: string;
  config?: string;
}

/** A report, and what it takes to show it. */
export interface Checked {
  report: Report;
  format: string;
  source: Source | undefined;
}

export async function check(flags: CheckFlags): Promise<number> {
  const checked = await gradeAsAsked(flags);
  await present(checked, flags.out);
  return exitCodeOf(checked.report);
}

/** Reads the config and the submission afresh. It never rejects. */
export async function gradeAsAsked(flags: CheckFlags): Promise<Checked> {
  const { path, assignment, entry, format, seed, python } = flags;
  let config: Config = { assignment, entry, format, seed, python };
  let source: Source | undefined;
  let report: Report;
  try {
    config = loadConfig({ ...config, config: flags.config }, { path, isOneStudents: true });
    source = sourceAt(path);
    report = await gradeSource(await openGrader(resolveSettings(config)), source);
  } catch (error) {
    // Whoever asked for JSON gets JSON, whatever went wrong.
    report = errorReport(error, resolveSettings(config));
  }
  return { report, format: config.format ?? "text", source };
}

export async function present({ report, format, source }: Checked, out: string | undefined): Promise<void> {
  if (out !== undefined) refuseToOverwrite(out, source, report);
  await deliver(report, format, out, source);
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
