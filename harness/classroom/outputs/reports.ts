import { createHash } from "node:crypto";
import { posix } from "node:path";
import { MAX_SCORE, type Report } from "../../model/report.ts";
import { clip, inertLine } from "../../model/text.ts";
import { renderJson } from "../../reporters/json.ts";
import { wrap } from "../../reporters/layout.ts";
import { renderText } from "../../reporters/text.ts";
import { openFiles } from "../../runtimes/node/disk.ts";
import { codeOf } from "../../source/excerpts.ts";
import { codeText, formatByName } from "../../source/language.ts";
import { withoutStaffNotes } from "../grade.ts";
import { describeStudent, type Grade } from "../results.ts";
import { sourceOf } from "../verdicts/examiner.ts";
import type { Snapshot } from "../verdicts/verdict.ts";
import type { OutputFolder } from "./folder.ts";

/** Anything that some file system or shell gives a meaning to. */
const UNSAFE = /[^\p{L}\p{M}\p{N} @._+,'()-]|^[-. ]|[. ]$/gu;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const MAX_NAME_BYTES = 200;

/** A name for each student's files, without the extension. No two differ only in case. */
export function fileStems(ids: string[]): string[] {
  const uses = new Map<string, number>();
  return ids.map(safeName).map((name) => {
    const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), use);
    return use === 1 ? name : `${name}~${use}`;
  });
}

function safeName(id: string): string {
  const encode = (text: string): string =>
    Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
  const safe = id.replace(UNSAFE, encode);
  const name = RESERVED_ON_WINDOWS.test(safe) ? safe.replace(/^./, encode) : safe;
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  return clip(name, 50) + createHash("sha256").update(id).digest("hex").slice(0, 16);
}

/**
 * Writes a student's reports, and returns the one for people. Neither holds what is for the staff alone.
 * Someone who handed in nothing has no `report`, and gets a file only to tell them of a settled score.
 */
export function saveReports(
  folder: OutputFolder,
  stem: string,
  report: Report | undefined,
  grade: Grade,
  feedback: string | undefined,
): string {
  const text = renderStudentText(report, grade, feedback);
  const withGrade: (Report & { grade: Grade }) | undefined = report && {
    ...report,
    grade: withoutStaffNotes(grade),
  };
  const hasNothingToTell = report === undefined && (grade.score === null || grade.held.length > 0);
  folder.saveReport(`${stem}.json`, withGrade && renderJson(withGrade));
  folder.saveReport(`${stem}.txt`, hasNothingToTell ? undefined : text);
  return text;
}

/** A report that can be sent to the student. `feedback` is what the staff have written for them. */
export function renderStudentText(report: Report | undefined, grade: Grade, feedback?: string): string {
  const { student, submission, commit, late, daysLate, override, score, points, isKept, group, held } = grade;
  const heading = [
    describeStudent({ student, name: grade.rosterName ?? grade.name }),
    group !== null &&
      submission !== null &&
      submission !== student &&
      `For the group's submission, ${submission}`,
    commit && `Commit ${commit}, of ${grade.submittedAt}`,
    held.length > 0 && "This result is not final. The course staff have yet to review it.",
  ];
  const isPlain = report !== undefined && !late && !daysLate && !isKept && override === null;
  const isAllLate = grade.laterCommits !== null && commit === null;
  const closing = [
    (daysLate === null || isAllLate ? late : daysLate > 0) && "This was late.",
    !isPlain && withoutStaffNotes(grade).reason,
    override !== null && "The course staff have set the score.",
    feedback,
    grade.isExcused && "Excused from this assignment.",
    score !== null &&
      held.length === 0 &&
      (!isPlain || points !== MAX_SCORE) &&
      `Final score: ${score}/${points}`,
  ];
  const block = (lines: (string | false | null | undefined)[]): string =>
    lines.flatMap((line) => (line ? wrap(inertLine(line), "").map((it) => `${it}\n`) : [])).join("");
  // "No grade" would contradict a score that a person gave, and the closing gives the cause.
  const isSettledByHand = report?.status === "error" && override !== null;
  return [block(heading), report && !isSettledByHand && renderText(report), block(closing)]
    .filter(Boolean)
    .join("\n");
}

/** The graded code as tools that look for copies take it: flat, in UTF-8, and with a notebook's code as Python. */
export function sourceFiles(snapshot: Snapshot, report: Report): [name: string, text: string][] {
  const code = codeOf(openFiles(sourceOf(snapshot)), report);
  if (code === undefined) return [];
  const stems = fileStems(code.paths.map((path) => posix.parse(path).name));
  return code.paths.map((path, index) => {
    const extension = formatByName(path) === "notebook" ? ".py" : posix.extname(path).toLowerCase();
    return [stems[index] + extension, codeText(code.files, path)];
  });
}
