import type { Failed } from "../checks/kind.ts";
import { KINDS, kindOf, namesRunBy } from "../checks/kinds.ts";
import type { Execution } from "../execution/execution.ts";
import { exportCheckId, isUsable } from "../execution/loading.ts";
import { describeProblem } from "../execution/problem.ts";
import type { Rule } from "../model/plan.ts";
import type { Advice, CheckResult } from "../model/report.ts";
import { withStop } from "../model/text.ts";
import { waitingFor } from "./causes.ts";
import { runChecks } from "./checks.ts";

export interface Verdict {
  checks: CheckResult[];
  advice: Advice[];
  /** By the id of each check that failed: where to look for its cause. */
  failures: Map<string, Failed>;
}

/** What a submission got right and wrong. Failures in `adviceSuites` are told as advice. */
export function judge(execution: Execution, adviceSuites: string[]): Verdict {
  const { results: all, failures } = runChecks(execution);
  const unscored = unscoredChecks(execution, adviceSuites);
  // A check that builds on an unscored failure cannot be judged, so it cannot be scored either.
  const buildsOnUnscored = (check: CheckResult): boolean =>
    check.status === "skipped" &&
    unscored.has(check.blockedBy) &&
    (all.some(({ id, suite }) => id === check.blockedBy && suite === "exports") ||
      execution.plan.checks.some(
        ({ id, needs }) => id === check.id && needs.some((need) => unscored.has(need)),
      ));
  const checks = blameOnce(
    execution,
    failures,
    all.filter((check) => !unscored.has(check.id) && !buildsOnUnscored(check)),
  );
  const demoted = all.flatMap((check): Advice[] => {
    if (!unscored.has(check.id) || check.status !== "failed") return [];
    const { call, message, location } = check.failure;
    return [{ id: check.id, message: call === undefined ? message : `${call}: ${message}`, location }];
  });
  const unfinished = unfinishedLoad(execution, checks);
  return {
    checks,
    failures,
    advice: [
      ...(unfinished ? [unfinished] : []),
      ...failureFromTop(execution),
      ...demoted,
      ...[...KINDS.values()].flatMap((kind) => kind.advise?.(execution) ?? []),
    ],
  };
}

/** The checks of these suites. A name that only they test may also be absent, or lack documentation. */
function unscoredChecks(execution: Execution, suites: string[]): Set<string> {
  if (suites.length === 0) return new Set();
  const { checks } = execution.plan;
  const optional = execution.assignment.exports.flatMap(({ name }) => {
    const own = checks.filter(({ rule }) => namesRunBy(rule, execution.plan).join() === name);
    const isAdvice =
      own.length === 0 ? suites.includes(name) : own.every(({ suite }) => suites.includes(suite));
    return isAdvice ? [name] : [];
  });
  const isOfOptional = (rule: Rule): boolean =>
    kindOf(rule).readsSource === true &&
    optional.includes(kindOf(rule).names?.(rule, execution.plan).join() ?? "");
  const unscored = checks.filter(({ suite, rule }) => suites.includes(suite) || isOfOptional(rule));
  return new Set([...unscored.map(({ id }) => id), ...optional.map(exportCheckId)]);
}

/** A failure that knows its cause among the others waits for that one. */
function blameOnce(execution: Execution, failures: Verdict["failures"], all: CheckResult[]): CheckResult[] {
  const scored = new Set(all.map(({ id }) => id));
  const failing = execution.plan.checks.filter(({ id }) => failures.has(id) && scored.has(id));
  return failing.reduce((checks, { id }) => {
    const { followsFrom } = failures.get(id) ?? {};
    const cause = followsFrom && failing.find(followsFrom);
    return cause === undefined ? checks : waitingFor(checks, new Map([[id, cause.id]]));
  }, all);
}

function unfinishedLoad(execution: Execution, checks: CheckResult[]): Advice | undefined {
  const { loaded } = execution.evidence;
  const { assignment } = execution;
  if (loaded.problem === undefined || assignment.start?.programInput || !isUsable(loaded, assignment))
    return undefined;
  // Which limit a long simulation meets first depends on the machine, and a report must not.
  const isLong = ["timeout", "memory", "output-limit"].includes(loaded.problem.kind);
  const cause = isLong
    ? "Loading went on for long, and was stopped."
    : describeProblem(execution, loaded.problem, "Loading");
  if (checks.some((it) => it.status === "failed" && it.failure.message.includes(cause))) return undefined;
  const message = `${withStop(cause)} What had been defined by then was graded.`;
  return { id: "unfinished-load", message, location: loaded.problem.location };
}

function failureFromTop({ evidence }: Execution): Advice[] {
  const { detail, location } = evidence.loaded.passedOver ?? {};
  if (detail === undefined) return [];
  const message = `The notebook fails here when it is run from the top: ${withStop(detail)} That cost no points. Move or mend the cell, and try it with "Restart and Run All".`;
  return [{ id: "fails-from-top", message, location }];
}
