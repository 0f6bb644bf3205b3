import { openGrader } from "../../grader.ts";
import { errorReport, gradeSource } from "../../grading/grade.ts";
import type { Report } from "../../model/report.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import type { Source } from "../../model/source.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { exitCodeOf } from "../terminal.ts";
import { type Checked, deliver } from "./deliver.ts";

export interface CheckFlags extends Pick<Config, "assignment" | "entry" | "format" | "seed" | "python"> {
  path: string;
  out?: string;
  config?: string;
  sandbox?: boolean;
}

export async function check(flags: CheckFlags): Promise<number> {
  const checked = await gradeAsAsked(flags);
  await deliver(checked, flags.out);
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
    report = await gradeSource(await openGrader(settingsOf(config, flags)), source);
  } catch (error) {
    // Whoever asked for JSON gets JSON, whatever went wrong.
    report = errorReport(error, resolveSettings(config));
  }
  return { report, format: config.format ?? "text", source };
}
