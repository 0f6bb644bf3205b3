// One cause gives one failure. The others that it brings about wait for it, as skipped checks do.

import { around, hasCode, linesBehind } from "../diagnosis/hints/source.ts";
import { type Execution, spell } from "../execution/execution.ts";
import { nameOf, type Origins, problemOf } from "../execution/origin.ts";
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
export function withoutEchoes(execution: Execution, all: CheckResult[], origins: Origins): CheckResult[] {
  let checks = all;
  const failures = (): FailedCheck[] => checks.filter((check) => check.status === "failed");
  for (const effect of failures().reverse()) {
    const cause = failures().find((other) => other !== effect && explains(execution, origins, other, effect));
    if (cause !== undefined) checks = waitingFor(checks, cause.id, [effect.id]);
  }
  return checks;
}

function explains(execution: Execution, origins: Origins, cause: FailedCheck, effect: FailedCheck): boolean {
  const [first, second] = [origins[cause.id], origins[effect.id]];
  if (first === undefined || second === undefined) return false;
  // Only an error or a hint that has found its line gives a failure a frame this early.
  const mark = ({ failure: { frame, location, hintId } }: FailedCheck, detail?: string): string | undefined =>
    frame && location && `${describeLocation(location)} ${hintId ?? detail}`;
  const own = mark(effect, problemOf(second)?.detail);
  if (own !== undefined && own === mark(cause, problemOf(first)?.detail)) return true;

  // The work was done, but on the argument, so the result lacks it.
  if (cause.failure.kind === "changed-input" && second.of === "call" && nameOf(first) === nameOf(second)) {
    const wanted = JSON.stringify(second.run.calls[second.index]?.returns);
    const isMisplaced = second.seen.changed?.some((it) => JSON.stringify(it) === wanted);
    return effect.failure.kind === "wrong-value" && isMisplaced === true;
  }

  const [used, user] = [nameOf(first), nameOf(second)];
  if (used === undefined || user === undefined || used === user) return false;
  const spelling = spell(execution, used);
  if (first.of === "name")
    return around("", spelling, "'? is not defined").test(problemOf(second)?.detail ?? "");
  // A function that builds on a wrong one cannot be judged, unless it has a known mistake of its own.
  const isWrongAnswer =
    first.of === "call" && !["changed-input", "shared-result"].includes(cause.failure.kind);
  const hasOwnMistake = effect.failure.hintId !== undefined || effect.failure.frame !== undefined;
  return (
    isWrongAnswer &&
    second.of === "call" &&
    !hasOwnMistake &&
    hasCode(linesBehind(execution, [user]), around("", spelling, "\\("))
  );
}
