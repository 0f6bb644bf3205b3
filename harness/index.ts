// The package's API.
import { openGrader } from "./grader.ts";
import { errorReport, gradeSource } from "./grading/grade.ts";
import { GraderFault } from "./model/fault.ts";
import type { Report } from "./model/report.ts";
import { isConfig } from "./model/schemas/validators.ts";
import { type Config, resolveSettings } from "./model/settings.ts";
import { sourceAt } from "./runtimes/node/disk.ts";
import { whyInvalid } from "./runtimes/node/json-file.ts";

export * from "./authoring/index.ts";
export type { CheckResult, Failure, Report } from "./model/report.ts";

/** As in the config file. Paths are relative to the working directory. */
export interface GradeOptions
  extends Pick<
    Config,
    "assignment" | "options" | "reference" | "entry" | "seed" | "python" | "advice" | "limits"
  > {
  /** With `false`, work that needs the machine's own Python runs with your rights where bubblewrap does not work. */
  requireSandbox?: boolean;
}

/** Grades a file or folder as `nimgrade check` does, but reads no config file. It never rejects. */
export async function grade(path: string, { requireSandbox, ...config }: GradeOptions = {}): Promise<Report> {
  let settings = resolveSettings({});
  try {
    if (!isConfig(config)) throw new GraderFault("usage", `Options: ${whyInvalid(isConfig)}`);
    settings = resolveSettings(config, requireSandbox === false ? "preferred" : "required");
    return await gradeSource(await openGrader(settings), sourceAt(path));
  } catch (error) {
    return errorReport(error, settings);
  }
}
