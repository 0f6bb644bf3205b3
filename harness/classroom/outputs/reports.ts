import { createHash } from "node:crypto";
import { MAX_SCORE, type Report } from "../../model/report.ts";
import { clip, inertLine } from "../../model/text.ts";
import { renderJson } from "../../reporters/json.ts";
import { wrap } from "../../reporters/layout.ts";
import { renderText } from "../../reporters/text.ts";
import { describeStudent, type Grade, latenessOf } from "../results.ts";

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

/** The report as `check` gives it, with the student's grade added. */
export function renderStudentJson(report: Report, grade: Grade): string {
  const withGrade: Report & { grade: Grade } = { ...report, grade };
  return renderJson(withGrade);
}

/** A report that can be sent to the student. Someone who handed in nothing has no `report`. */
export function renderStudentText(report: Report | undefined, grade: Grade): string {
  const { student, submission, commit, late, override, score, points, isKept, group } = grade;
  const heading = [
    describeStudent({ student, name: grade.rosterName ?? grade.name }),
    group !== null && submission !== student && `For the group's submission, ${submission}`,
    commit && `Commit ${commit}, of ${grade.submittedAt}`,
  ];
  const isPlain = report !== undefined && !late && !isKept && override === null;
  const closing = [
    latenessOf(grade) && "This was late.",
    !isPlain && grade.reason,
    grade.isExcused && "Excused from this assignment.",
    score !== null && (!isPlain || points !== MAX_SCORE) && `Final score: ${score}/${points}`,
  ];
  const block = (lines: (string | false | null)[]): string =>
    lines.flatMap((line) => (line ? wrap(inertLine(line), "").map((it) => `${it}\n`) : [])).join("");
  // "No grade" would contradict a score that a person gave, and the closing gives the cause.
  const isSettledByHand = report?.status === "error" && override !== null;
  return [block(heading), report && !isSettledByHand && renderText(report), block(closing)]
    .filter(Boolean)
    .join("\n");
}
