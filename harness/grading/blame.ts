// Whether a zero is the student's own, or may come from something that the runtime lacks.
import { kindOf } from "../checks/kinds.ts";
import type { Execution } from "../execution/execution.ts";
import type { Problem } from "../model/observation.ts";
import type { FailedCheck } from "../model/report.ts";
import type { Lack, Session } from "../model/session.ts";
import type { Verdict } from "./judge.ts";

/** A lack that may be behind the failures. One failure that owes nothing to any lack settles the zero. */
export function lackBehind(
  { plan, evidence: { loaded, results } }: Execution,
  { checks, failures }: Verdict,
  lackOf: Session["lack"],
): (Lack & { problem: Problem }) | undefined {
  const unrun = new Set(plan.checks.filter(({ rule }) => kindOf(rule).readsSource).map(({ id }) => id));
  const seen = Object.values(results)
    .flatMap(({ observations, samples = [] }) => [...observations, ...samples.map((it) => it.observation)])
    .flatMap((observation) => observation?.problem ?? []);
  /** The checks of one export are in a suite of its name. */
  const problemsBehind = ({ id, suite, failure }: FailedCheck): (Problem | undefined)[] => [
    failures.get(id)?.isClearOfLoad ? undefined : loaded.problem,
    ...seen.filter(({ kind }) => kind === failure.kind),
    loaded.exports[suite]?.isClear ? undefined : loaded.suspect,
  ];
  const lacks = checks.flatMap((check) => {
    if (check.status !== "failed") return [];
    const found = (unrun.has(check.id) ? [] : problemsBehind(check)).flatMap((problem) => {
      const lack = problem && lackOf(problem);
      return lack && problem ? [{ ...lack, problem }] : [];
    });
    return [found[0]];
  });
  return lacks.includes(undefined) ? undefined : lacks[0];
}
