// Student code, loaded to be used rather than graded. Its faults are still told by the judge.

import { type Evidence, type Execution, executionOf } from "../../execution/execution.ts";
import type { Subject } from "../../execution/open.ts";
import { keepLoaded } from "../../execution/sandbox.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Setup } from "../../model/grader.ts";
import type { Plan } from "../../model/plan.ts";
import { type CheckResult, type FailedCheck, failedChecks, type Report } from "../../model/report.ts";
import type { Session } from "../../model/session.ts";
import type { Settings } from "../../model/settings.ts";
import { lackBehind } from "../blame.ts";
import { blankReport } from "../grade.ts";
import { judge } from "../judge.ts";
import { sanitise } from "../sanitise.ts";

/** The student's code cannot go on, for these reasons. Their texts are safe to show. */
export class Mistakes extends Error {
  readonly checks: FailedCheck[];

  constructor(report: Report) {
    super("the student's code has a mistake");
    this.checks = failedChecks(sanitise(report));
  }
}

/** Code that has loaded, and waits to be called. */
export interface Running {
  session: Session;
  settings: Settings;
  /** What is known once the code has loaded. Its Plan is empty. */
  execution: Execution;
}

/** Loads a submission for the length of `use`. Throws Mistakes unless it offers all the names `needed`. */
export async function whileRunning<T>(
  setup: Setup,
  subject: Subject,
  needed: readonly string[],
  use: (running: Running) => Promise<T>,
): Promise<T> {
  const { settings } = setup;
  const exports = subject.assignment.exports.filter(({ name }) => needed.includes(name));
  const sandbox = keepLoaded(setup, subject);
  try {
    const assignment = { ...subject.assignment, exports };
    const execution = executionOf({ ...subject, assignment }, await sandbox.start());
    await requireRight({ execution, session: sandbox }, {}, {});
    const session = await sandbox.session();
    if (session === undefined) throw new Error("the sandbox closed after loading");
    return await use({ session, settings, execution });
  } finally {
    await sandbox.discard();
  }
}

/** Judges the `results` by what was `planned`, and throws Mistakes if a check fails. */
export async function requireRight(
  { execution, session }: { execution: Execution; session: Pick<Session, "lack"> },
  planned: Partial<Plan>,
  results: Evidence["results"],
): Promise<void> {
  const judged = {
    ...execution,
    plan: { ...execution.plan, ...planned },
    evidence: { ...execution.evidence, results },
  };
  const verdict = judge(judged, []);
  const { checks } = verdict;
  if (checks.every(({ status }) => status === "passed")) return;
  const lack = lackBehind(judged, verdict, session.lack);
  if (lack !== undefined) throw new GraderFault("environment", lack.message);
  throw new Mistakes(ungradedReport(execution, checks));
}

/** Checks in a report that gives no score. */
export function ungradedReport({ plan, entry, language }: Execution, checks: CheckResult[]): Report {
  return { ...blankReport(plan), submission: { entry, language, sha256: null }, checks };
}
