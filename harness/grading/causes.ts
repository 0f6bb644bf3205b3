// One cause gives one failure. The others that it brings about wait for it, as skipped checks do.

import { around, hasCode, linesBehind } from "../diagnosis/hints/source.ts";
import { type Execution, spell } from "../execution/execution.ts";
import type { Fault } from "../execution/origin.ts";
import { type CheckResult, describeLocation, type FailedCheck } from "../model/report.ts";

/** The same checks, in which these failures, and all that waited for them, wait for the one that is named. */
export function waitingFor(checks: CheckResult[], cause: string, effects: string[]): CheckResult[] {
  return checks.map((check) => {
    const { id, suite, title } = check;
    const followsOn = effects.includes(check.status === "skipped" ? check.blockedBy : id);
    return followsOn ? { id, suite, title, status: "skipped", blockedBy: cause } : check;
  });
}

/** At least one failure always stays, so the score cannot change. */
export function withoutEchoes(
  execution: Execution,
  all: CheckResult[],
  faults: Map<string, Fault>,
): CheckResult[] {
  let checks = all;
  const failures = (): FailedCheck[] => checks.filter((check) => check.status === "failed");
  for (const effect of failures().reverse()) {
    const cause = failures().find((other) => other !== effect && explains(execution, faults, other, effect));
    if (cause !== undefined) checks = waitingFor(checks, cause.id, [effect.id]);
  }
  return checks;
}

function explains(
  execution: Execution,
  faults: Map<string, Fault>,
  cause: FailedCheck,
  effect: FailedCheck,
): boolean {
  const [first, second] = [faults.get(cause.id)?.origin, faults.get(effect.id)?.origin];
  if (first === undefined || second === undefined) return false;
  // Only an error or a hint that has found its line gives a failure a frame this early.
  const mark = ({ failure: { frame, location, hintId } }: FailedCheck, detail?: string): string | undefined =>
    frame && location && `${describeLocation(location)} ${hintId ?? detail}`;
  const own = mark(effect, second.problem?.detail);
  if (own !== undefined && own === mark(cause, first.problem?.detail)) return true;

  // The work was done, but on the argument, so the result lacks it.
  if (cause.failure.kind === "changed-input" && second.call !== undefined && first.name === second.name) {
    const wanted = JSON.stringify(second.call.returns);
    const isMisplaced = second.seen?.changed?.some((it) => JSON.stringify(it) === wanted);
    return effect.failure.kind === "wrong-value" && isMisplaced === true;
  }

  const [used, user] = [first.name, second.name];
  if (used === undefined || user === undefined || used === user) return false;
  const spelling = spell(execution, used);
  if (first.of === "name")
    return around("", spelling, "'? is not defined").test(second.problem?.detail ?? "");
  // A function that builds on a wrong one cannot be judged, unless it has a known mistake of its own.
  const isWrongAnswer =
    first.call !== undefined && !["changed-input", "shared-result"].includes(cause.failure.kind);
  const hasOwnMistake = effect.failure.hintId !== undefined || effect.failure.frame !== undefined;
  return (
    isWrongAnswer &&
    second.call !== undefined &&
    !hasOwnMistake &&
    hasCode(linesBehind(execution, [user]), around("", spelling, "\\("))
  );
}
