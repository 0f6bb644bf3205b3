// Whether a zero is the student's own, or may come from something that the runtime lacks.
import type { Evidence, Problem } from "../model/observation.ts";
import type { CheckResult, Failure } from "../model/report.ts";
import type { Lack, Session } from "../model/session.ts";

/** A lack that may be behind the failures. One failure that owes nothing to any lack settles the zero. */
export function lackBehind(
  checks: CheckResult[],
  evidence: Evidence,
  lackOf: Session["lack"],
): (Lack & { problem: Problem }) | undefined {
  const lacks = checks.flatMap((check) => {
    if (check.status !== "failed") return [];
    const found = problemsBehind(check.failure, check.suite, evidence).flatMap((problem) => {
      const lack = lackOf(problem);
      return lack === undefined ? [] : [{ ...lack, problem }];
    });
    return [found[0]];
  });
  return lacks.includes(undefined) ? undefined : lacks[0];
}

/** The problems that a failure may come from. The checks of one export are in a suite of its name. */
function problemsBehind(
  { kind }: Failure,
  suite: string,
  { loaded, runs, values, samples }: Evidence,
): Problem[] {
  // Documentation is read before anything runs.
  if (kind === "missing-documentation") return [];
  const observations = [
    ...Object.values(runs).flat(),
    ...Object.values(values),
    ...Object.values(samples).flatMap((some) => some.map(({ observation }) => observation)),
  ];
  const inCalls = observations.flatMap((seen) => (seen?.problem?.kind === kind ? [seen.problem] : []));
  // After a load that stopped early, a wrong path is still the student's. A graph left unfilled may not be.
  const inLoad = kind === "wrong-path" || kind === "missing-move" ? undefined : loaded.problem;
  const suspect = loaded.exports[suite]?.isClear ? undefined : loaded.suspect;
  return [inLoad, ...inCalls, suspect].filter((problem) => problem !== undefined);
}
