// Makes a Plan: asks the reference for every answer, and then proves that the reference itself would pass.

import type { Check } from "../checks/check.ts";
import { mistake } from "../checks/mistake.ts";
import { randomFrom } from "../checks/random.ts";
import { type Reference, withReference } from "../checks/reference.ts";
import { spell } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { partsOf } from "../execution/parts.ts";
import { undisturbed } from "../grading/attempt.ts";
import { GraderFault, messageOf } from "../model/fault.ts";
import type { Setup } from "../model/grader.ts";
import { dialectOf } from "../model/language.ts";
import type { Plan, PlannedCheck, Rule, Run } from "../model/plan.ts";
import { byId } from "../model/remembered.ts";
import type { Settings } from "../model/settings.ts";
import { withStop } from "../model/text.ts";
import { withBareNumbers } from "../model/value.ts";
import { prove } from "./prove.ts";

export interface Draft {
  checks: Check[];
  reference: Subject;
  exactTypes: boolean;
}

/** `known` is a proven Plan of the same draft under another seed. Only what the seed changes is then asked again. */
export async function makePlan(setup: Setup, draft: Draft, known?: Plan): Promise<Plan> {
  const plans: Plan[] = [];
  for (const { stem, name, subject } of partsOf(
    draft.reference,
    setup.host.openFiles(draft.reference.source),
  )) {
    if (subject === undefined) throw mistake("inFile", `there is no ${name} beside the reference.`);
    const own = draft.checks.filter(({ file }) => file === stem);
    const { checks, plan } = await undisturbed(() =>
      withReference(setup, subject, async (reference) => {
        const checks = await unfolded(own, reference);
        return { checks, plan: await ask(reference, { ...draft, checks }, setup.settings, known) };
      }),
    );
    if (known === undefined) await prove(setup, subject, checks, plan);
    plans.push(plan);
  }
  const [runs, checks] = [plans.flatMap((it) => it.runs), plans.flatMap((it) => it.checks)];
  return { ...(plans[0] as Plan), runs, checks };
}

/** Each check that stands for several is replaced by them, also among the needs of others. */
async function unfolded(checks: Check[], reference: Reference): Promise<Check[]> {
  const parts = new Map<Check, Check[]>();
  for (const check of checks) {
    const needs = check.needs.flatMap((it) => parts.get(it) ?? it);
    const own = (await check.method.unfold?.(reference)) ?? [check];
    parts.set(
      check,
      own.map((it) => ({ ...it, needs })),
    );
  }
  return [...parts.values()].flat();
}

async function ask(
  reference: Reference,
  { checks, exactTypes }: Draft,
  { seed, advice }: Settings,
  known?: Plan,
): Promise<Plan> {
  const { execution } = reference;
  const runs: Run[] = [];
  const planned: PlannedCheck[] = [];
  for (const check of checks) {
    const { id, suite, title, file, method, needs, despite } = check;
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
        ? substanceOf(known, id)
        : await method.plan({ id, reference, random: randomFrom(seed, id) });
      if (run !== undefined) runs.push(file === undefined ? run : { ...run, file });
      if (rule === undefined) continue;
      const mistakes = despite.length > 0 ? despite.map((it) => it.id) : undefined;
      planned.push({ id, suite, title, file, needs: needs.map((it) => it.id), despite: mistakes, rule });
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

function substanceOf({ checks, runs }: Plan, id: string): { rule?: Rule; run?: Run } {
  return { rule: byId(checks).get(id)?.rule, run: byId(runs).get(id) };
}

/** Marks the checks whose calls or answers are not those of the `usual` Plan, and gives them their general titles. */
export function markChanges(plan: Plan, usual: Plan, checks: Check[]): Plan {
  const answersOf = (it: Plan, id: string): string => {
    const { rule, run } = substanceOf(it, id);
    // How many steps a reference takes, and whether it writes 2 or 2.0, is no other answer.
    return JSON.stringify([rule, run?.calls], (key, value) =>
      key === "steps" || key === "noise" ? undefined : value?.is === "other" ? withBareNumbers(value) : value,
    );
  };
  return {
    ...plan,
    checks: plan.checks.map((check) => {
      if (answersOf(plan, check.id) === answersOf(usual, check.id)) return check;
      const title = byId(checks).get(check.id)?.generalTitle ?? check.title;
      return { ...check, title, isChanged: true };
    }),
  };
}
