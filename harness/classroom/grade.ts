import { failedChecks, type Report } from "../model/report.ts";
import { plural } from "../model/text.ts";
import type { History, Submission } from "./submission.ts";
import type { Override } from "./tables/exceptions.ts";
import { formatTime } from "./tables/time.ts";

/** One student's result, after deadlines and appeals. */
export interface Grade {
  student: string;
  name: string;
  email?: string;
  /** What goes in the gradebook. Null without a verdict. */
  score: number | null;
  /** Before any override. */
  status: Report["status"];
  /** Null where it is not known. */
  late: boolean | null;
  reason: string;
  /** What the checks alone gave. */
  gradedScore: Report["score"];
  override: Override | null;
  submittedAt: string | null;
  branch: string | null;
  commit: string | null;
  laterCommits: number | null;
  /** This run could not grade the work, so an earlier run's verdict stands. */
  isKept: boolean;
}

/** The rules for one student. */
export interface Terms {
  deadline: number | undefined;
  hasExtension: boolean;
  zeroIfLate: boolean;
  override: Override | undefined;
}

export interface Result {
  report: Report;
  history?: History;
  /** Why this run gave no verdict, when `report` is an earlier run's. */
  fault?: string;
}

export function gradeOf(submission: Submission, { report, history, fault }: Result, terms: Terms): Grade {
  const { id, name, email } = submission.student;
  const late = history === undefined ? isLate(submission, terms) : history.laterCommits > 0;
  // In a repository, what was late has been left out already.
  const isForfeit = late === true && terms.zeroIfLate && history === undefined && report.score !== null;
  const time = history?.committedAt ?? submission.submittedAt;
  const reasons = [
    terms.override && overrideReason(terms.override, report),
    isForfeit && "Late work scores 0.",
    verdictReason(report),
    history?.commit && late && `${plural(history.laterCommits, "commit")} after the deadline did not count.`,
    submission.markedLate &&
      terms.hasExtension &&
      "Marked late, but has an extension; the download gives no time.",
    fault && `Kept from an earlier run, since this one could not grade it: ${fault}`,
  ];
  return {
    student: id,
    name,
    email,
    score: terms.override?.score ?? (isForfeit ? 0 : report.score),
    status: isForfeit ? "failed" : report.status,
    late,
    reason: reasons.filter(Boolean).join(" ").replace(/\s+/g, " "),
    gradedScore: report.score,
    override: terms.override ?? null,
    submittedAt: time === undefined ? null : formatTime(time),
    branch: history?.branch ?? null,
    commit: history?.commit ?? null,
    laterCommits: history?.laterCommits ?? null,
    isKept: fault !== undefined,
  };
}

export function describeStudent({ student, name }: Pick<Grade, "student" | "name">): string {
  return name === "" || name === student ? student : `${student} (${name})`;
}

/** Whether the instructor has more to do for this student. */
export function isUnsettled({ score, isKept, override }: Grade): boolean {
  return score === null || (isKept && override === null);
}

function isLate({ submittedAt, markedLate }: Submission, { deadline, hasExtension }: Terms): boolean | null {
  if (markedLate !== undefined) return markedLate && !hasExtension;
  if (deadline === undefined) return false;
  return submittedAt === undefined ? null : submittedAt > deadline;
}

function overrideReason({ reason }: Override, { score }: Report): string {
  const graded = score === null ? "not graded" : `graded ${score}`;
  return `Override (${graded})${reason && ": "}${reason.replace(/\.$/, "")}.`;
}

/** It names no call, since that could depend on the seed. */
function verdictReason(report: Report): string | undefined {
  const [first, ...others] = failedChecks(report);
  if (first === undefined) return report.error?.message;
  if (first.failure.kind === "missing-file") return first.failure.message;
  const more = others.length === 0 ? "" : `, and ${plural(others.length, "more check")}`;
  return `Failed "${first.title}"${more}.`;
}
