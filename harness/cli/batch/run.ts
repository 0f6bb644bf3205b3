import { randomInt } from "node:crypto";
import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { sep } from "node:path";
import { BUILT_IN } from "../../../specs/index.ts";
import { probeOf } from "../../authoring/probe.ts";
import { gradeClass } from "../../classroom/class.ts";
import { readCourse } from "../../classroom/course.ts";
import { readRun } from "../../classroom/memory/run-file.ts";
import { OutputFolder, refuseFolder } from "../../classroom/outputs/folder.ts";
import { protectInputs, publish } from "../../classroom/outputs/publish.ts";
import { isUnsettled } from "../../classroom/results.ts";
import { audit } from "../../classroom/review/audit.ts";
import type { ReviewKind } from "../../classroom/review/kinds.ts";
import { openAuthored, openGrader } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Config, MAX_SEED } from "../../model/settings.ts";
import { shellWord } from "../../model/text.ts";
import { optimiseCheaply } from "../../runtimes/node/tiering.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { COULD_NOT_GRADE } from "../terminal.ts";
import { type Progress, startProgress } from "./progress.ts";
import { closing, opening } from "./summary.ts";
import { warmUp } from "./warm-up.ts";

export interface BatchFlags extends Omit<Config, "schema" | "format" | "advice" | "limits"> {
  path: string;
  out: string;
  sandbox: boolean;
  config?: string;
  accept?: ReviewKind[];
  audit?: boolean;
}

const REPEATED = [
  "assignment",
  "out",
  "config",
  "gradebook",
  "column",
  "roster",
  "points",
  "missing",
  "deadline",
  "late",
  "latePenalty",
  "extensions",
  "replace",
  "sources",
  "entry",
  "seed",
  "python",
  "jobs",
] as const;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function batch(
  given: BatchFlags,
  { stdout, stderr }: Pick<NodeJS.Process, "stdout" | "stderr"> = process,
): Promise<number> {
  const { path, out, sandbox, accept = [], audit: isAudit, ...flags } = given;
  const config = loadConfig(flags, { path }, configFolder(path));
  if (config.assignment === undefined)
    throw new GraderFault("usage", `Name the assignment: ${BUILT_IN.map((id) => `-a ${id}`).join(" or ")}.`);
  const { run: earlier, note } = readRun(out) ?? {};
  const seed = config.seed ?? earlier?.seed ?? randomInt(MAX_SEED + 1);
  const grader = await openGrader(settingsOf({ ...config, seed }, { sandbox }));
  const [assignment] = grader.assignments;
  if (earlier !== undefined && earlier.assignment !== assignment.id)
    refuseFolder(out, `holds the grades for ${earlier.assignment}`);
  const course = await readCourse(path, out, config, assignment, earlier);
  if (note !== undefined) course.notes.push(note);
  protectInputs(path, config, out);
  const jobs = config.jobs ?? availableParallelism();
  // A rerun may have nothing to grade.
  if (earlier === undefined && config.python === undefined) await warmUp(course.download, jobs);
  // A mistake in the assignment stops the run, in place of giving every student the same error.
  await grader.planFor(assignment);
  optimiseCheaply();

  const [authored] = isAudit ? await openAuthored(grader.settings) : [];
  const probe =
    authored &&
    (await probeOf(grader, authored.reference(), authored.checks, await grader.planFor(assignment)));

  const folder = new OutputFolder(out, {
    inputs: [],
    students: [],
    submissions: [],
    sources: {},
    ...earlier,
    assignment: assignment.id,
    seed,
  });
  let progress: Progress | undefined;
  const interrupt = (): void => {
    progress?.stop();
    folder.close();
    stderr.write("Stopped. Run the same command again to go on from here.\n");
    process.exit(COULD_NOT_GRADE);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await folder.begin();
    stdout.write(opening(course, assignment.id, seed));
    progress = startProgress(course.download.submissions.length, stderr);

    const run = { grader, jobs, folder, keepsSources: config.sources ?? false, onGraded: progress.advance };
    const all = await gradeClass(course, run).finally(progress.stop);
    const audited = probe && (await audit(all.students, probe, run));
    const published = await publish(course, all, {
      grader,
      folder,
      config,
      accept,
      command: commandLine(given),
      audited: audited?.items,
    });
    stdout.write(closing(course, published, out, audited));
    return published.students.some(({ grade }) => isUnsettled(grade)) ? COULD_NOT_GRADE : 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    folder.close();
  }
}

/** The command that repeats this run, without the decisions that the output folder remembers. */
function commandLine(flags: BatchFlags): string {
  const words = REPEATED.flatMap((key) => {
    const [flag, value] = [`--${key.replace("P", "-p")}`, flags[key]];
    if (value === undefined || value === false) return [];
    return value === true ? [flag] : [flag, String(value)];
  });
  const unconfined = flags.sandbox ? [] : ["--no-sandbox"];
  return ["nimgrade", "batch", flags.path, ...words, ...unconfined].map(shellWord).join(" ");
}

/** The working directory, unless that is inside a submission, where a config file would be the student's. */
function configFolder(path: string): string {
  try {
    return realpathSync(".").startsWith(realpathSync(path) + sep) ? path : ".";
  } catch {
    return ".";
  }
}
