// What a worker does for one student.

import { createHash } from "node:crypto";
import { posix } from "node:path";
import { openGrader } from "../../grader.ts";
import { emptyHandedReport, errorReport, gradeSource } from "../../grading/grade.ts";
import { identify } from "../../grading/identify.ts";
import type { Grader } from "../../model/grader.ts";
import { failedChecks, type Report } from "../../model/report.ts";
import type { Settings } from "../../model/settings.ts";
import type { Source } from "../../model/source.ts";
import { readRepository } from "../git/read.ts";
import { type Collected, collect } from "../sources/collect.ts";
import { refuse } from "../sources/limits.ts";
import type { History, Work } from "../submission.ts";
import { type Excerpt, excerptsOf } from "./excerpts.ts";

export interface Task {
  work: Work;
  deadline: number | undefined;
  settings: Settings;
  /** The digest of the sources for which a verdict under these settings is stored. */
  known: string | undefined;
  scratch: string;
}

export interface Outcome {
  history?: History;
  /** Absent when the stored verdict holds. */
  fresh?: { sources: string; report: Report; excerpts: Excerpt[] };
  /** A busy machine may be to blame for the result. */
  isDoubtful: boolean;
}

export async function perform({ work, deadline, settings, known, scratch }: Task): Promise<Outcome> {
  try {
    const grader = await openGrader(settings);
    if (work.kind === "refused") refuse(work.reason);
    const { items, history, entry } =
      work.kind === "files"
        ? { ...work, history: undefined }
        : { ...(await readRepository(work, deadline, scratch)), entry: undefined };
    let collected = await collect(items);
    if (work.kind === "files" && work.otherwise !== undefined && !holdsWork(collected, grader))
      collected = await collect(work.otherwise);
    const lack = history?.commit === null ? whyNoCommit(history) : undefined;
    const sources = digestOf(collected, [entry, lack]);
    if (sources === known) return { history, isDoubtful: false };

    const source: Source = { kind: "memory", files: collected.files, entry };
    const report =
      lack === undefined
        ? await gradeSource(grader, source)
        : emptyHandedReport({ kind: "missing-file", message: lack }, settings);
    refuseIfUnseen(report, collected);
    const fresh = { sources, report, excerpts: excerptsOf(source, report) };
    return { history, fresh, isDoubtful: report.error?.kind === "internal" };
  } catch (error) {
    return faulty(error, settings);
  }
}

export function faulty(error: unknown, settings: Settings): Outcome {
  const report = errorReport(error, settings);
  return { fresh: { sources: "", report, excerpts: [] }, isDoubtful: report.error?.kind === "internal" };
}

function holdsWork({ files }: Collected, grader: Grader): boolean {
  return identify(grader, { kind: "memory", files }).subject !== undefined;
}

function whyNoCommit({ laterCommits }: History): string {
  return laterCommits === 0 ? "The repository has no commit." : "No commit was made by the deadline.";
}

function digestOf({ files, gaps }: Collected, also: unknown): string {
  const hash = createHash("sha256").update(JSON.stringify([gaps, also]));
  for (const [path, bytes] of files) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  return hash.digest("hex");
}

/** What is found missing may lie behind a link, or in an archive that was not opened. That is no zero. */
function refuseIfUnseen(report: Report, { gaps }: Collected): void {
  for (const { failure } of failedChecks(report)) {
    const isMissed = (path: string): boolean =>
      failure.kind === "missing-file" ||
      (["missing-package", "exception"].includes(failure.kind) &&
        failure.message.includes(posix.parse(path).name));
    const gap = gaps.find(({ path }) => isMissed(path));
    if (gap !== undefined) refuse(`${gap.path} is ${gap.what}, which is not opened. The work may be in it.`);
  }
}
