import { isCallRule } from "../checks/calls/options.ts";
import type { Diagnosis } from "../diagnosis/diagnosis.ts";
import { type Edit, withEdit } from "../diagnosis/edits.ts";
import { startSearch } from "../diagnosis/repair/search.ts";
import { openRecorder } from "../diagnosis/trace/recorder.ts";
import { isEndless } from "../execution/origin.ts";
import type { Setup } from "../model/grader.ts";
import type { CheckResult, Location } from "../model/report.ts";
import type { Attempt } from "./attempt.ts";
import { withoutEchoes } from "./causes.ts";
import { judge } from "./judge.ts";
import { observe } from "./observe.ts";

/** A student mends the first few failures first. */
const MOST_TRACED = 5;
/** An edit that makes the code far slower is no repair. */
const SHARE_OF_LIMITS = 1 / 20;

/** The checks of a zero, with one failure for each cause and a trace wherever one can be had. It never rejects. */
export async function explain(setup: Setup, attempt: Attempt): Promise<CheckResult[]> {
  const { subject, execution, verdict } = attempt;
  let isHang = false;
  const recorder = openRecorder(setup, subject, () => isHang);
  const search = startSearch(setup, subject, execution);
  /** By suite, since a repair passes all of one. */
  const repairs = new Map<string, Promise<Location | undefined>>();
  const checks: CheckResult[] = [];
  let left = MOST_TRACED;
  for (const check of withoutEchoes(execution, verdict.checks, verdict.failures)) {
    const { origin, explain } = verdict.failures.get(check.id) ?? {};
    if (check.status !== "failed" || origin === undefined || origin.of === "name" || left-- <= 0) {
      checks.push(check);
      continue;
    }
    isHang = isEndless(origin.problem);
    // Where code that never ends was stopped is a matter of chance.
    const isStop = isHang && check.failure.location === origin.problem?.location;
    const isPlaced = check.failure.frame !== undefined && !isStop;
    const { suite, failure: found } = check;
    const repair: Diagnosis["repair"] = async (suspicion) => {
      await recorder.close();
      const passes = (edit: Edit): Promise<boolean> => passesWith(setup, attempt, suite, edit);
      if (!repairs.has(suite))
        repairs.set(
          suite,
          search(origin, suspicion, passes).catch(() => undefined),
        );
      return repairs.get(suite);
    };
    const diagnosis = { setup, subject, execution, recorder, failure: found, origin, isPlaced, repair };
    // Neither a starter's stub nor the sum of many slow calls has a line at fault.
    const hasCulprit = check.failure.hintId !== "not-written" && origin.problem?.detail !== "total";
    // A report is complete without its traces, so nothing that goes wrong here may reach it.
    const failure = hasCulprit ? await explain?.(diagnosis).catch(recorder.close) : undefined;
    checks.push({ ...check, failure: failure ?? check.failure });
  }
  await recorder.close();
  return checks;
}

/** Grades the edited work, in a new sandbox, on the checks of one suite. */
async function passesWith(
  setup: Setup,
  { subject, execution }: Attempt,
  suite: string,
  edit: Edit,
): Promise<boolean> {
  const own = execution.plan.checks.filter((it) => it.suite === suite);
  const checks = own.map((it) => ({ ...it, needs: [] }));
  const runIds = new Set(own.flatMap(({ rule }) => (isCallRule(rule) ? rule.runs : [])));
  const plan = { ...execution.plan, checks, runs: execution.plan.runs.filter(({ id }) => runIds.has(id)) };
  const { limits } = setup.settings;
  const hurried = {
    ...limits,
    callMs: limits.callMs * SHARE_OF_LIMITS,
    totalMs: limits.totalMs * SHARE_OF_LIMITS,
  };
  const edited = withEdit(subject, setup.host.openFiles(subject.source), edit);
  const seen = await observe({ ...setup, settings: { ...setup.settings, limits: hurried } }, edited, plan);
  return judge(seen.execution, []).checks.every((it) => it.suite !== suite || it.status === "passed");
}
