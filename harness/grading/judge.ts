import { callAdvice } from "../checks/calls/judge.ts";
import { documentationAdvice } from "../checks/documentation/judge.ts";
import { inheritsFaults } from "../checks/graph/walks.ts";
import type { Execution } from "../execution/execution.ts";
import { exportCheckId, isUsable } from "../execution/loading.ts";
import type { Origins } from "../execution/origin.ts";
import { describeProblem } from "../execution/problem.ts";
import type { Advice, CheckResult } from "../model/report.ts";
import { withStop } from "../model/text.ts";
import { waitingFor } from "./causes.ts";
import { namesIn, runChecks } from "./checks.ts";

export interface Verdict {
  checks: CheckResult[];
  advice: Advice[];
  /** Where to look for the cause of each failure. */
  origins?: Origins;
}

/** What a submission got right and wrong. Failures in `adviceSuites` are told as advice. */
export function judge(execution: Execution, adviceSuites: string[]): Verdict {
  const { results: all, origins } = runChecks(execution);
  const unscored = unscoredChecks(execution, adviceSuites);
  // A check that builds on an unscored failure cannot be judged, so it cannot be scored either.
  const buildsOnUnscored = (check: CheckResult): boolean =>
    check.status === "skipped" &&
    unscored.has(check.blockedBy) &&
    (all.some(({ id, suite }) => id === check.blockedBy && suite === "exports") ||
      execution.plan.checks.some(
        ({ id, needs }) => id === check.id && needs.some((need) => unscored.has(need)),
      ));
  const checks = blameGraphOnce(
    execution,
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
    origins,
    advice: [
      ...(unfinished ? [unfinished] : []),
      ...demoted,
      ...callAdvice(execution),
      ...documentationAdvice(execution),
    ],
  };
}

/** The checks of these suites. A name that only they test may also be absent, or lack documentation. */
function unscoredChecks(execution: Execution, suites: string[]): Set<string> {
  if (suites.length === 0) return new Set();
  const { checks } = execution.plan;
  const optional = execution.assignment.exports.flatMap(({ name }) => {
    const own = checks.filter(({ rule }) => namesIn(execution, rule).join() === name);
    const isAdvice =
      own.length === 0 ? suites.includes(name) : own.every(({ suite }) => suites.includes(suite));
    return isAdvice ? [name] : [];
  });
  const unscored = checks.filter(
    ({ suite, rule }) =>
      suites.includes(suite) || (rule.kind === "documented" && optional.includes(rule.name)),
  );
  return new Set([...unscored.map(({ id }) => id), ...optional.map(exportCheckId)]);
}

/** A function that walks a wrong graph faithfully is not at fault itself. */
function blameGraphOnce(execution: Execution, checks: CheckResult[]): CheckResult[] {
  const failing = execution.plan.checks.filter(({ id }) =>
    checks.some((it) => it.id === id && it.status === "failed"),
  );
  const graph = failing.find(({ rule }) => rule.kind === "graph");
  const walks = failing.find(({ rule }) => rule.kind === "walks");
  if (graph?.rule.kind !== "graph" || walks?.rule.kind !== "walks") return checks;
  if (!inheritsFaults(execution, walks.rule, graph.rule.name)) return checks;
  return waitingFor(checks, graph.id, [walks.id]);
}

function unfinishedLoad(execution: Execution, checks: CheckResult[]): Advice | undefined {
  const { loaded } = execution.evidence;
  if (loaded.problem === undefined || !isUsable(loaded, execution.assignment)) return undefined;
  // Which limit a long simulation meets first depends on the machine, and a report must not.
  const isLong = ["timeout", "memory", "output-limit"].includes(loaded.problem.kind);
  const cause = isLong
    ? "Loading went on for long, and was stopped."
    : describeProblem(execution, loaded.problem, "Loading");
  if (checks.some((it) => it.status === "failed" && it.failure.message.includes(cause))) return undefined;
  const message = `${withStop(cause)} What had been defined by then was graded.`;
  return { id: "unfinished-load", message, location: loaded.problem.location };
}
