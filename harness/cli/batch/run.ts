import { randomInt } from "node:crypto";
import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { sep } from "node:path";
import { BUILT_IN } from "../../../specs/index.ts";
import { gradeClass } from "../../classroom/class.ts";
import { readCourse } from "../../classroom/course.ts";
import { OutputFolder } from "../../classroom/outputs/folder.ts";
import { protectInputs, publish } from "../../classroom/outputs/publish.ts";
import { readRun } from "../../classroom/outputs/run-file.ts";
import { isUnsettled } from "../../classroom/results.ts";
import { openGrader } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Config, MAX_SEED, resolveSettings } from "../../model/settings.ts";
import { loadConfig } from "../config.ts";
import { COULD_NOT_GRADE } from "../exit.ts";
import { type Progress, startProgress } from "./progress.ts";
import { closing, opening } from "./summary.ts";
import { warmUp } from "./warm-up.ts";

export interface BatchFlags extends Omit<Config, "schema" | "format" | "advice" | "limits"> {
  path: string;
  out: string;
  sandbox: boolean;
  config?: string;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function batch(
  { path, out, sandbox, ...flags }: BatchFlags,
  { stdout, stderr }: Pick<NodeJS.Process, "stdout" | "stderr"> = process,
): Promise<number> {
  const config = loadConfig(flags, { path }, configFolder(path));
  if (config.assignment === undefined)
    throw new GraderFault("usage", `Name the assignment: ${BUILT_IN.map((id) => `-a ${id}`).join(" or ")}.`);
  const earlier = readRun(out);
  const seed = config.seed ?? earlier?.seed ?? randomInt(MAX_SEED + 1);
  const grader = await openGrader(resolveSettings({ ...config, seed }, sandbox ? "required" : "preferred"));
  const [assignment] = grader.assignments;
  const course = await readCourse(path, out, config, assignment);
  protectInputs(path, config, out);
  const jobs = config.jobs ?? availableParallelism();
  // A rerun may have nothing to grade.
  if (earlier === undefined && config.python === undefined) await warmUp(course.download, jobs);
  // A mistake in the assignment stops the run, in place of giving every student the same error.
  await grader.planFor(assignment);

  const folder = new OutputFolder(out, assignment.id);
  let progress: Progress | undefined;
  const interrupt = (): void => {
    progress?.stop();
    folder.close();
    stderr.write("Stopped. Run the same command again to go on from here.\n");
    process.exit(COULD_NOT_GRADE);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await folder.begin({ students: [], ...folder.earlier, assignment: assignment.id, seed });
    stdout.write(opening(course, assignment.id, seed));
    progress = startProgress(course.download.submissions.length, stderr);

    const run = { grader, jobs, folder, keepsSources: config.sources ?? false, onGraded: progress.advance };
    const all = await gradeClass(course, run).finally(progress.stop);
    const published = await publish(course, all, { grader, folder, config });
    stdout.write(closing(course, all, published, folder));
    return all.some(({ grade }) => isUnsettled(grade)) ? COULD_NOT_GRADE : 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    folder.close();
  }
}

/** The working directory, unless that is inside a submission, where a config file would be the student's. */
function configFolder(path: string): string {
  try {
    return realpathSync(".").startsWith(realpathSync(path) + sep) ? path : ".";
  } catch {
    return ".";
  }
}
