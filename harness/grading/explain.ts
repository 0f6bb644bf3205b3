import { openRecorder } from "../diagnosis/trace/recorder.ts";
import { isEndless } from "../execution/origin.ts";
import type { Setup } from "../model/grader.ts";
import type { CheckResult } from "../model/report.ts";
import type { Attempt } from "./attempt.ts";
import { withoutEchoes } from "./causes.ts";

/** A student mends the first few failures first. */
const MOST_TRACED = 5;
/** The checks of a zero, with one failure for each cause and a trace wherever one can be had. It never rejects. */
export async function explain(
  setup: Setup,
  { subject, execution, verdict }: Attempt,
): Promise<CheckResult[]> {
  const recorder = openRecorder(setup, subject);
  const checks: CheckResult[] = [];
  let left = MOST_TRACED;
  for (const check of withoutEchoes(execution, verdict.checks, verdict.failures)) {
    const { origin, explain } = verdict.failures.get(check.id) ?? {};
    if (check.status !== "failed" || origin === undefined || origin.of === "name" || left-- <= 0) {
      checks.push(check);
      continue;
    }
    // Where code that never ends was stopped is a matter of chance.
    const isStop = isEndless(origin.problem) && check.failure.location === origin.problem?.location;
    const isPlaced = check.failure.frame !== undefined && !isStop;
    // A report is complete without its traces, so nothing that goes wrong here may reach it.
    const diagnosis = { setup, subject, execution, recorder, failure: check.failure, origin, isPlaced };
    // Neither a starter's stub nor the sum of many slow calls has a story.
    const hasStory = check.failure.hintId !== "not-written" && origin.problem?.detail !== "total";
    const failure = hasStory ? await explain?.(diagnosis).catch(recorder.close) : undefined;
    checks.push({ ...check, failure: failure ?? check.failure });
  }
  await recorder.close();
  return checks;
}
