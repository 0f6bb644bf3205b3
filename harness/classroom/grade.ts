import { failedChecks, type Report } from "../model/report.ts";
import { plural } from "../model/text.ts";
import type { Student } from "./people/roll.ts";
import { type Policy, pointsFor } from "./policy.ts";
import { describeStudent, type Grade, type Override } from "./results.ts";
import { formatTime } from "./tables/time.ts";
import { earnedBy, hasVerdict, isEmptyRepository, type Result } from "./verdicts/result.ts";

/** A student's grade, from the work that counts for them. Someone who has none has nothing `found`. */
export function gradeOf(
  student: Student,
  found: Result | undefined,
  override: Override | undefined,
  policy: Policy,
): Grade {
  const result = found && !isEmptyRepository(found) ? found : undefined;
  const { report, history, timing } = result?.verdict ?? {};
  const isExcused = student.person?.line?.isExcused ?? false;
  const isZeroed = result === undefined && policy.zeroIfMissing;
  const earned = result !== undefined && hasVerdict(result) ? pointsFor(earnedBy(result), policy) : null;
  const time = history?.committedAt ?? timing?.submittedAt;
  const reasons = [
    override && overrideReason(override, report?.score ?? null),
    ...(result === undefined
      ? [found ? verdictReason(found.verdict.report) : "Nothing was handed in."]
      : reasonsFor(student, result)),
  ];
  return {
    student: student.id,
    name: student.name,
    rosterName: student.person?.name || null,
    email: student.email,
    group: student.group,
    score: isExcused ? null : (override?.score ?? (isZeroed ? 0 : earned)),
    points: policy.points,
    status: earned !== null && result?.lateness.share === 0 ? "failed" : (report?.status ?? "missing"),
    isExcused,
    late: result === undefined ? false : result.endsLate,
    daysLate: result === undefined ? 0 : result.lateness.days,
    reason: reasons.filter(Boolean).join(" ").replace(/\s+/g, " "),
    gradedScore: report?.score ?? null,
    override: override ?? null,
    submission: result?.submission.submitter.id ?? null,
    submittedAt: time === undefined ? null : formatTime(time),
    branch: history?.branch ?? null,
    commit: history?.commit ?? null,
    laterCommits: history?.laterCommits ?? null,
    isKept: result?.fault !== undefined,
    held: [],
  };
}

/** The grade as its student may see it, without the reason for an override. */
export function withoutStaffNotes(grade: Grade): Grade {
  const { override, reason, gradedScore } = grade;
  if (override === null) return grade;
  const rest = reason.slice(overrideReason(override, gradedScore).length).trim();
  return { ...grade, reason: rest, override: { ...override, reason: "" } };
}

function reasonsFor({ own }: Student, result: Result): (string | false | null | undefined)[] {
  const { submission, verdict, lateness, endsLate, fault } = result;
  const { id, name } = submission.submitter;
  const { report, history, timing } = verdict;
  const isPassedOver = endsLate && lateness.days === 0;
  return [
    !own.includes(submission) &&
      `The work of ${describeStudent({ student: id, name })} counts for the group.`,
    hasVerdict(result) && penaltyReason(result),
    verdictReason(report),
    isPassedOver &&
      history !== undefined &&
      `${plural(history.laterCommits, "commit")} after the deadline did not count.`,
    isPassedOver && history === undefined && "An attempt in time counts, and not the late one.",
    timing?.markedLate && !lateness.late && "Marked late, but has an extension; the download gives no time.",
    fault && `Kept from an earlier run, since this one could not grade it: ${fault}`,
  ];
}

function penaltyReason({ lateness: { days, share }, verdict }: Result): string | undefined {
  if (share === 0) return "Late work scores 0.";
  if (share === 1 || verdict.report.status !== "passed") return undefined;
  const percent = Math.round((1 - share) * 10_000) / 100;
  return `${days === null ? "At least 1 day" : plural(days, "day")} late, which costs ${percent}%.`;
}

function overrideReason({ reason }: Override, score: Report["score"]): string {
  const graded = score === null ? "not graded" : `graded ${score}`;
  return `Override (${graded})${reason && ": "}${reason.replace(/\.$/, "")}.`.replace(/\s+/g, " ");
}

/** It names no call, since that could depend on the seed. */
function verdictReason(report: Report): string | undefined {
  const [first, ...others] = failedChecks(report);
  if (first === undefined) return report.error?.message;
  if (first.failure.kind === "missing-file") return first.failure.message;
  const more = others.length === 0 ? "" : `, and ${plural(others.length, "more check")}`;
  return `Failed "${first.title}"${more}.`;
}
