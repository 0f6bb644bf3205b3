// Makes a Plan: asks the reference for every answer, and then proves that the reference itself would pass.

import type { Check } from "../checks/check.ts";
import { mistake } from "../checks/mistake.ts";
import { randomFrom } from "../checks/random.ts";
import { type Reference, withReference } from "../checks/reference.ts";
import { spell } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { attemptOf, undisturbed } from "../grading/attempt.ts";
import { GraderFault, messageOf } from "../model/fault.ts";
import type { Setup } from "../model/grader.ts";
import { dialectOf } from "../model/language.ts";
import type { Plan, PlannedCheck, Run } from "../model/plan.ts";
import { describeLocation, type Failure } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import { withStop } from "../model/text.ts";

export interface Draft {
  checks: Check[];
  reference: Subject;
  exactTypes: boolean;
}

/** `known` is a proven Plan of the same draft under another seed. Only what the seed changes is then asked again. */
export async function makePlan(setup: Setup, draft: Draft, known?: Plan): Promise<Plan> {
  const plan = await undisturbed(() =>
    withReference(setup, draft.reference, (reference) => ask(reference, draft, setup.settings, known)),
  );
  if (known === undefined) await prove(setup, draft, plan);
  return plan;
}

async function ask(
  reference: Reference,
  { checks, exactTypes }: Draft,
  { seed, advice }: Settings,
  known?: Plan,
): Promise<Plan> {
  const { execution } = reference;
  const random = randomFrom(seed);
  const runs: Run[] = [];
  const planned: PlannedCheck[] = [];
  for (const check of checks) {
    const { id, suite, title, method, needs, despite } = check;
    try {
      const absent = method.names?.find((name) => execution.evidence.loaded.exports[name] === undefined);
      // A course that does not score a function may have dropped it from its solution.
      if (absent !== undefined && advice.includes(absent)) continue;
      if (absent !== undefined)
        throw new Error(
          `the reference ${execution.entry} does not define or export ${spell(execution, absent)}`,
        );
      const isKnown = known !== undefined && !method.isSeeded;
      const { rule, run } = isKnown
        ? { rule: known.checks.find((it) => it.id === id)?.rule, run: known.runs.find((it) => it.id === id) }
        : await method.plan({ id, reference, random });
      if (run !== undefined) runs.push(run);
      if (rule === undefined) continue;
      const mistakes = despite.length > 0 ? despite.map((it) => it.id) : undefined;
      planned.push({ id, suite, title, needs: needs.map((it) => it.id), despite: mistakes, rule });
    } catch (error) {
      if (error instanceof GraderFault) throw error;
      throw mistake(`the check ${id}`, withStop(messageOf(error)));
    }
  }
  const dialect = exactTypes ? undefined : dialectOf(execution.language);
  return {
    schema: "nimgrade/plan/1",
    assignment: execution.assignment.id,
    seed,
    dialect,
    runs,
    checks: planned,
  };
}

/**
 * Grades the reference afresh, with other chance and with all calls but a story's in the opposite order. So an
 * answer that varies shows, and so does a demand that the reference breaks.
 */
async function prove(setup: Setup, { reference, checks: drafted }: Draft, plan: Plan): Promise<void> {
  const isStory = (run: Run): boolean => drafted.some(({ id, method }) => id === run.id && method.keepsOrder);
  const backwards = plan.runs
    .filter((run) => !isStory(run))
    .map((run) => ({ ...run, calls: run.calls.toReversed() }));
  const settings = { ...setup.settings, sandboxSeed: (plan.seed ^ 1) >>> 0 };
  const exempt = new Set(drafted.filter(({ method }) => method.exemptsReference).map(({ id }) => id));
  const checks = plan.checks.filter(({ id }) => !exempt.has(id));
  const ids = checks.map(({ id }) => id);
  const proof = {
    ...plan,
    runs: [...backwards.toReversed(), ...plan.runs.filter(isStory)],
    checks: checks.map((it) => ({ ...it, needs: it.needs.filter((id) => ids.includes(id)) })),
  };
  const { verdict } = await attemptOf({ ...setup, settings }, reference, proof);
  for (const check of verdict.checks)
    if (check.status === "failed") throw mistake(`the check ${check.id}`, describeFailure(check.failure));
}

function describeFailure({ kind, call, message, expected, actual, location }: Failure): string {
  const asked = expected === undefined ? "" : ` The check expects: ${expected}.`;
  const where = location === undefined ? "" : ` (${describeLocation(location)})`;
  if (kind === "wrong-value" || kind === "wrong-output")
    return `the reference's answer to ${call} varies: it was ${expected}, and then ${actual}${where}. Outside a story, an answer may depend on the arguments alone.`;
  return `the reference itself fails it${call === undefined ? "" : ` at ${call}`}${where}. ${withStop(message)}${asked}`;
}

/** Marks the checks whose calls or answers are not those of the `usual` Plan, and gives them their general titles. */
export function markChanges(plan: Plan, usual: Plan, checks: Check[]): Plan {
  const substanceOf = ({ runs, checks }: Plan, id: string): string =>
    JSON.stringify([checks.find((it) => it.id === id)?.rule, runs.find((it) => it.id === id)?.calls]);
  return {
    ...plan,
    checks: plan.checks.map((check) => {
      if (substanceOf(plan, check.id) === substanceOf(usual, check.id)) return check;
      const title = checks.find(({ id }) => id === check.id)?.generalTitle ?? check.title;
      return { ...check, title, isChanged: true };
    }),
  };
}
