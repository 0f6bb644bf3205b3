// What a page lacks that `check` has. None of it is a ground for a zero.
import type { Problem } from "../../model/observation.ts";
import type { Job, Lack } from "../../model/session.ts";
import { codeText } from "../../source/language.ts";
import { browserFiles } from "./files.ts";

/** How the runtimes say that a file is not there. */
const ABSENT_MODULE = /among the files of the submission|No module named|\(unknown location\)/;
const ABSENT_DATA = /(?:ENOENT|No such file).*['/]([^'/]+)'/;

const CHOOSE_FOLDER = "open your whole folder instead";

/** `check` looks beside a file for what it uses, but a browser hands over only what was chosen. */
function isAlone({ source }: Job): boolean {
  return source.entry !== undefined;
}

export function unseenFile(job: Job, { kind, detail }: Problem): Lack | undefined {
  if (!isAlone(job) || kind !== "exception") return undefined;
  // A file that the code does not name came from a check, which may well mean it to be absent.
  const stem = ABSENT_DATA.exec(detail)?.[1]?.replace(/(?<=.)\.\w+$/, "");
  const isOwnData = stem !== undefined && codeText(browserFiles(job.source), job.entry).includes(stem);
  if (!isOwnData && !ABSENT_MODULE.test(detail)) return undefined;
  const message = `${job.entry} uses another file, but this page was given only the one, so ${CHOOSE_FOLDER}.\n${detail}`;
  return { message, mayBeElsewhere: false };
}

/** For what `check` would turn to the machine's own Python for. */
export function describeLack(job: Job, { kind, detail }: Problem): string {
  const isPackage = kind === "missing-package";
  const lacking = `Your code uses ${isPackage ? `"${detail}"` : detail}, which this page cannot offer.`;
  const remedy = "do without it, or run nimgrade check on a computer that has it.";
  return isPackage && isAlone(job)
    ? `${lacking} If it is a file of your own, ${CHOOSE_FOLDER}. Otherwise ${remedy}`
    : `${lacking} You can ${remedy}`;
}
