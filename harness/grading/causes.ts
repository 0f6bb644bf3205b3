// One cause gives one failure. The others that it brings about wait for it, as skipped checks do.

import { around, nodesBehind } from "../diagnosis/hints/source.ts";
import { type Execution, spell } from "../execution/execution.ts";
import type { Fault } from "../execution/origin.ts";
import { type CheckResult, describeLocation, type FailedCheck } from "../model/report.ts";
import { calleeOf } from "../source/patterns.ts";

/** Causes are sought among the first failures only, which keeps the search in step with the checks. */
const MOST_CAUSES = 50;

/** The same checks, in which each failure that has a cause, and all that waited for it, waits for the first cause. */
export function waitingFor(checks: CheckResult[], causeOf: Map<string, string>): CheckResult[] {
  const rootOf = (id: string): string => {
    const cause = causeOf.get(id);
    return cause === undefined ? id : rootOf(cause);
  };
  return checks.map((check) => {
    const { id, suite, title } = check;
    const effect = check.status === "skipped" ? check.blockedBy : id;
    return causeOf.has(effect) ? { id, suite, title, status: "skipped", blockedBy: rootOf(effect) } : check;
  });
}

/** At least one failure always stays, so the score cannot change. */
export function withoutEchoes(
  execution: Execution,
  all: CheckResult[],
  faults: Map<string, Fault>,
): CheckResult[] {
  const failures = all.filter((check) => check.status === "failed");
  const causes = new Set(failures.slice(0, MOST_CAUSES));
  const causeOf = new Map<string, string>();
  for (const effect of failures.toReversed()) {
    const cause = [...causes].find((other) => other !== effect && explains(execution, faults, other, effect));
    if (cause === undefined) continue;
    causes.delete(effect);
    causeOf.set(effect.id, cause.id);
  }
  return waitingFor(all, causeOf);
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

  // Several snippets ask for one name that the file lacks.
  const { detail = "", location } = second.problem ?? {};
  if (
    location === undefined &&
    detail === first.problem?.detail &&
    /is not defined|has no attribute/.test(detail)
  )
    return true;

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
    nodesBehind(execution, [user]).some((it) => calleeOf(it) === spelling)
  );
}
