import type { Hint } from "../../model/hint.ts";
import { namesOf, type PlannedCheck, type Rule } from "../../model/plan.ts";
import type { CheckResult } from "../../model/report.ts";
import { judgeCalls } from "./calls.ts";
import { termsOf } from "./dialects.ts";
import { judgeDocumented, judgeHeader } from "./documentation.ts";
import { judgeGraph } from "./graph.ts";
import { ownHint, withHint } from "./hints/choose.ts";
import type { Leads } from "./lead.ts";
import { exportCheckId, judgeExport, judgeLoad, LOAD_CHECK } from "./loading.ts";
import { fillIn, type Outcome, type Trial } from "./trial.ts";
import { judgeWalks } from "./walks.ts";

interface Check extends Omit<PlannedCheck, "rule"> {
  judge(): Outcome;
}

function judgeRule(trial: Trial, rule: Rule): Outcome {
  switch (rule.kind) {
    case "header":
      return judgeHeader(trial);
    case "documented":
      return judgeDocumented(trial, rule.name);
    case "calls":
      return judgeCalls(trial, rule);
    case "graph":
      return judgeGraph(trial, rule);
    case "walks":
      return judgeWalks(trial, rule);
  }
}

/** The exports that a rule runs or reads. */
export function namesIn(trial: Trial, rule: Rule): string[] {
  if (rule.kind === "graph" || rule.kind === "walks") return [rule.name];
  const runs = rule.kind === "calls" ? trial.plan.runs.filter((run) => rule.runs.includes(run.id)) : [];
  return [...new Set(runs.flatMap(namesOf))];
}

function checksOf(trial: Trial): Check[] {
  const verb = termsOf(trial.language).offered;
  return [
    {
      id: LOAD_CHECK,
      suite: "load",
      title: `${trial.entry} loads`,
      needs: [],
      judge: () => judgeLoad(trial),
    },
    ...trial.assignment.exports.map((wanted) => ({
      id: exportCheckId(wanted.name),
      suite: "exports",
      title: `{${wanted.name}} is ${verb}`,
      needs: [LOAD_CHECK],
      judge: () => judgeExport(trial, wanted),
    })),
    ...trial.plan.checks.map(({ rule, ...check }) => ({
      ...check,
      needs: [...namesIn(trial, rule).map(exportCheckId), ...check.needs],
      judge: () => judgeRule(trial, rule),
    })),
  ];
}

/** Every check's result. One that cannot be judged names the failed check that is in its way. */
export function runChecks(trial: Trial): { results: CheckResult[]; leads: Leads } {
  const checks = checksOf(trial);
  const outcomes = new Map<string, Outcome>();
  const recognised = new Map<string, Hint | undefined>();
  const isInTheWay = (need: string, despite: string[] = []): boolean => {
    const outcome = outcomes.get(need);
    if (outcome?.is === "failed") return !despite.includes(recognised.get(need)?.id ?? "");
    return outcome === undefined || outcome.is === "blocked";
  };
  for (const { id, needs, despite, judge } of checks) {
    const by = needs.find((need) => isInTheWay(need, despite));
    const outcome: Outcome = by === undefined ? judge() : { is: "blocked", by };
    if (outcome.is === "failed") recognised.set(id, ownHint(trial, id, outcome));
    outcomes.set(id, outcome);
  }

  const failures = [...outcomes].flatMap(([id, outcome]) =>
    outcome.is === "failed" ? [{ id, ...outcome }] : [],
  );
  const blockerOf = (id: string): string => {
    const outcome = outcomes.get(id);
    if (outcome?.is === "failed") return id;
    if (outcome?.is === "blocked" && outcome.by !== undefined) return blockerOf(outcome.by);
    // Calls went unanswered, or were mistyped: the failure that saw it happen is to blame.
    const name = outcome && "name" in outcome ? outcome.name : undefined;
    const ofName = failures.filter(({ symptom }) => symptom?.failing?.call.name === name);
    const culprit =
      ofName.find(({ symptom, failure }) =>
        outcome?.is === "deferred" ? failure.kind === "wrong-type" : symptom?.failing?.seen.problem,
      ) ??
      ofName[0] ??
      failures.find(({ failure }) => failure.kind === "timeout") ??
      failures[0];
    if (culprit === undefined) throw new Error(`${id} could not be judged, though no check failed`);
    return culprit.id;
  };

  const results = checks.map(({ id, suite, title }): CheckResult => {
    const outcome = outcomes.get(id);
    const heading = { id, suite, title: id === LOAD_CHECK ? title : fillIn(trial, title) };
    if (outcome?.is === "passed") return { ...heading, status: "passed" };
    if (outcome?.is === "failed")
      return { ...heading, status: "failed", failure: withHint(trial, outcome, recognised.get(id)) };
    return { ...heading, status: "skipped", blockedBy: blockerOf(id) };
  });
  return { results, leads: Object.fromEntries(failures.map(({ id, lead }) => [id, lead])) };
}
