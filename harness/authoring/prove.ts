// Proves a Plan fair: each check can fail, the reference passes them all, and its answers follow the cases alone.
import type { Check, Method } from "../checks/check.ts";
import { mistake } from "../checks/mistake.ts";
import type { Subject } from "../execution/open.ts";
import { type Attempt, attemptOf } from "../grading/attempt.ts";
import type { Setup } from "../model/grader.ts";
import type { Plan } from "../model/plan.ts";
import { byId } from "../model/remembered.ts";
import { describeLocation, type FailedCheck, type Failure, type FailureKind } from "../model/report.ts";
import { withStop } from "../model/text.ts";

/** Without any of these words, Python needs one further look, for its sets, and JavaScript needs none. */
const CHANCE_OR_DATE = /random|secrets|uuid|crypto|performance|\b(date)?time\b|\bDate/;
/** How often each call is made in each further look, which has a sandbox and a seed of its own. */
const REPEATS = [1, 1, 4, 16, 64, 256, 1024];
const MOST_REPEATED_CALLS = 3000;
const REPEATS_MS = 1000;
/** A look that meets one of these has run out of room, which says nothing about the answers. */
const LIMITS: FailureKind[] = ["timeout", "memory", "output-limit"];

const VARIES =
  "An answer may not follow chance, the date, the order of a set or, outside a story, earlier calls. " +
  "Sort what comes from a set, or give the check anyOrder or accept.";

export async function prove(setup: Setup, reference: Subject, checks: Check[], plan: Plan): Promise<void> {
  for (const { id, method } of checks) {
    const why = byId(plan.checks).has(id) ? method.whyIdle?.(plan) : undefined;
    if (why !== undefined) throw mistake(`the check ${id}`, `${why}.`);
  }
  const { execution, verdict } = await attemptOf(reseeded(setup, 1), reference, proofOf(plan, checks, 1));
  const failed = firstFailed(verdict);
  if (failed !== undefined)
    throw mistake(`the check ${failed.id}`, describe(failed.failure, failed.failure.kind));

  const code = Object.values(execution.evidence.outline.texts).join("\n");
  const looks = REPEATS.slice(
    0,
    CHANCE_OR_DATE.test(code) ? undefined : Number(execution.language === "python"),
  );
  const erratic = { ...reference, mode: { ...reference.mode, erratic: true } };
  const calls = plan.runs.reduce((sum, run) => sum + run.calls.length, 1);
  for (const [index, repeats] of looks.entries()) {
    const times = Math.min(repeats, Math.ceil(MOST_REPEATED_CALLS / calls));
    const proof = proofOf(plan, checks, times, ({ allowsChance }) => !allowsChance);
    if (proof.checks.length === 0) return;
    const look = reseeded(setup, 2 + index, index === 0 ? undefined : REPEATS_MS);
    const { id, failure } = firstFailed((await attemptOf(look, erratic, proof)).verdict) ?? {};
    if (failure === undefined) continue;
    if (LIMITS.includes(failure.kind)) return;
    throw mistake(`the check ${id}`, describe(failure, "wrong-value"));
  }
}

function reseeded(setup: Setup, turn: number, totalMs = setup.settings.limits.totalMs): Setup {
  const { seed, limits } = setup.settings;
  return {
    ...setup,
    settings: { ...setup.settings, sandboxSeed: (seed ^ turn) >>> 0, limits: { ...limits, totalMs } },
  };
}

/** The Plan with all calls but a story's in the opposite order, and made this many times. */
function proofOf(plan: Plan, checks: Check[], times: number, isWanted = (_: Method) => true): Plan {
  const methodOf = (id: string): Method | undefined => byId(checks).get(id)?.method;
  const isKept = (id: string): boolean => {
    const method = methodOf(id);
    return method !== undefined && !method.exemptsReference && !method.isAdvice && isWanted(method);
  };
  const runs = plan.runs.filter(({ id }) => isKept(id));
  const backwards = runs
    .filter(({ id }) => !methodOf(id)?.keepsOrder)
    .map((run) => ({
      ...run,
      work: undefined,
      calls: Array.from({ length: times }, () => run.calls.toReversed()).flat(),
    }));
  return {
    ...plan,
    runs: [...backwards.toReversed(), ...runs.filter(({ id }) => methodOf(id)?.keepsOrder)],
    checks: plan.checks
      .filter(({ id }) => isKept(id))
      .map((it) => ({ ...it, needs: it.needs.filter(isKept) })),
  };
}

function firstFailed({ checks }: Attempt["verdict"]): FailedCheck | undefined {
  return checks.find((check) => check.status === "failed");
}

function describe({ call, message, expected, actual, location }: Failure, kind: FailureKind): string {
  const where = location === undefined ? "" : ` (${describeLocation(location)})`;
  if (["wrong-value", "wrong-output", "wrong-file", "wrong-exit"].includes(kind)) {
    const change = expected === undefined ? withStop(message) : `It was ${expected}, and then ${actual}.`;
    return `the reference's answer${call === undefined ? "" : ` to ${call}`} varies${where}. ${change} ${VARIES}`;
  }
  const asked = expected === undefined ? "" : ` The check expects: ${expected}.`;
  return `the reference itself fails it${call === undefined ? "" : ` at ${call}`}${where}. ${withStop(message)}${asked}`;
}
