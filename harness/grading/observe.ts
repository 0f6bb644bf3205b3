import { KINDS, kindOf } from "../checks/kinds.ts";
import { type Execution, executionOf } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { isEndless } from "../execution/origin.ts";
import { type Runner, startRunner } from "../execution/runner.ts";
import { keepLoaded } from "../execution/sandbox.ts";
import { parseSubject } from "../execution/syntax.ts";
import type { Setup } from "../model/grader.ts";
import type { Plan } from "../model/plan.ts";
import type { Isolation } from "../model/report.ts";
import type { Session } from "../model/session.ts";
import { judge } from "./judge.ts";

/** Runs a submission through a Plan, and records what it does. `run` may run other scenarios in place of the Plan's. */
export async function observe(
  setup: Setup,
  subject: Subject,
  plan: Plan,
  run: (runner: Runner) => Promise<void> = runChecks,
): Promise<{ execution: Execution; isolation: Isolation; lack: Session["lack"] }> {
  const needsSyntax = run === runChecks && plan.checks.some(({ rule }) => kindOf(rule).needsSyntax);
  const roots = needsSyntax ? await parseSubject(setup, subject) : undefined;
  const sandbox = keepLoaded(setup, subject);
  try {
    const opening = await sandbox.start();
    const execution = { ...executionOf(subject, opening, plan), roots };
    const isZero = (): boolean => run === runChecks && hasScoredHang(execution, setup.settings.advice);
    const runner = startRunner(setup, subject, sandbox, execution, isZero);
    await run(runner);
    await runner.finish();
    return { execution, isolation: opening.isolation, lack: sandbox.lack };
  } finally {
    await sandbox.discard();
  }
}

/** Whether a scored check has failed by a hang, for which nothing that went wrong in loading can be to blame. */
function hasScoredHang(execution: Execution, adviceSuites: string[]): boolean {
  const { problem, suspect } = execution.evidence.loaded;
  if (problem !== undefined || suspect !== undefined) return false;
  try {
    const { checks, failures } = judge(execution, adviceSuites);
    return checks.some(
      ({ id, status }) => status === "failed" && isEndless(failures.get(id)?.origin?.problem),
    );
  } catch {
    // The evidence is not yet enough for any verdict.
    return false;
  }
}

async function runChecks(runner: Runner): Promise<void> {
  const { checks } = runner.execution.plan;
  for (const [name, kind] of KINDS)
    await kind.observe?.(
      runner,
      checks.filter(({ rule }) => rule.kind === name),
    );
}
