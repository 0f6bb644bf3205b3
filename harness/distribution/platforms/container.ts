// Grading as a platform's container allows it: as root, and most often without bubblewrap.

import { chmodSync, chownSync, existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { gradeSource } from "../../grading/grade.ts";
import type { Grader } from "../../model/grader.ts";
import type { Report } from "../../model/report.ts";
import { type Config, DEFAULT_SEED, resolveSettings, type Settings } from "../../model/settings.ts";
import type { Source } from "../../model/source.ts";

/** For work that the embedded Python cannot run. An image's first Python may lack a package, or lie where only root can read it. */
const SYSTEM_PYTHON = "/usr/bin/python3";
const STICKY = 0o1000;

const isRoot = (): boolean => process.getuid?.() === 0;

/** Closes a folder to all but its owner, and so to the user that student code runs as. */
export function closeToOthers(folder: string): void {
  if (!isRoot()) return;
  const { mode } = statSync(folder);
  // A folder such as /tmp, or / itself, is not ours to close.
  const isShared = (mode & STICKY) !== 0 || dirname(resolve(folder)) === resolve(folder);
  if (!isShared && (mode & 0o077) !== 0) chmodSync(folder, mode & 0o700);
}

/** Puts a file in the place of whatever has its name, never following a link. */
export function replaceFile(path: string, content: string): void {
  rmSync(path, { recursive: true, force: true });
  writeFileSync(path, content, { flag: "wx" });
  // The platform, which need not be root, may go on to change the file.
  const { uid, gid } = statSync(dirname(path));
  if (isRoot() && uid !== 0) chownSync(path, uid, gid);
}

export async function gradeInContainer(
  openGrader: (settings: Settings) => Promise<Grader>,
  source: Source,
  config: Config,
): Promise<Report> {
  const settings: Settings = { ...resolveSettings(config, "container"), sandboxSeed: DEFAULT_SEED };
  const report = await gradeSource(await openGrader(settings), source);
  const blamesPython = report.submission.language === "python" && report.error?.kind === "environment";
  if (!blamesPython || !existsSync(SYSTEM_PYTHON)) return report;
  const second = await gradeSource(await openGrader({ ...settings, python: SYSTEM_PYTHON }), source);
  // Of two faults, the one that came while student code was running says more.
  return second.isolation === null ? report : second;
}
