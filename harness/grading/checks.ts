import type { Failed, Outcome } from "../checks/kind.ts";
import { kindOf, namesRunBy } from "../checks/kinds.ts";
import { judgeExport, judgeLoad } from "../checks/loading/judge.ts";
import { ownHint, withHint } from "../diagnosis/hints/choose.ts";
import { type Execution, fillIn } from "../execution/execution.ts";
import { exportCheckId, LOAD_CHECK } from "../execution/loading.ts";
import { profileOf } from "../languages/profile.ts";
import type { Hint } from "../model/hint.ts";
import type { PlannedCheck } from "../model/plan.ts";
import type { CheckResult } from "../model/report.ts";

interface Check extends Omit<PlannedCheck, "rule"> {
  judge(): Outcome;
}

function checksOf(execution: Execution): Check[] {
  const verb = profileOf(execution.language).offered;
  return [
    {
      id: LOAD_CHECK,
      suite: "load",
      title: `${execution.entry} loads`,
      needs: [],
      judge: () => judgeLoad(execution),
    },
    ...execution.assignment.exports.map((wanted) => ({
      id: exportCheckId(wanted.name),
      suite: "exports",
      title: `{${wanted.name}} is ${verb}`,
      needs: [LOAD_CHECK],
      judge: () => judgeExport(execution, wanted),
    })),
    ...execution.plan.checks.map((check) => ({
      ...check,
      needs: [
        ...(kindOf(check.rule).readsSource ? [] : [LOAD_CHECK]),
        ...namesRunBy(check.rule, execution.plan).map(exportCheckId),
        ...check.needs,
      ],
      judge: () => kindOf(check.rule).judge(execution, check),
    })),
  ];
}

/** Every check's result. One that cannot be judged names the failed check that is in its way. */
export function runChecks(execution: Execution): { results: CheckResult[]; failures: Map<string, Failed> } {
  const checks = checksOf(execution);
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
    if (outcome.is === "failed") recognised.set(id, ownHint(execution, id, outcome));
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
    const heading = { id, suite, title: id === LOAD_CHECK ? title : fillIn(execution, title) };
    if (outcome?.is === "passed") return { ...heading, status: "passed" };
    if (outcome?.is === "failed")
      return { ...heading, status: "failed", failure: withHint(execution, outcome, recognised.get(id)) };
    return { ...heading, status: "skipped", blockedBy: blockerOf(id) };
  });
  return { results, failures: new Map(failures.map((it) => [it.id, it])) };
}
