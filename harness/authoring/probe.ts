// Tries work on cases near the author's, to find what the author's own cases miss.
import type { Check, Nearby } from "../checks/check.ts";
import { randomFrom } from "../checks/random.ts";
import { withReference } from "../checks/reference.ts";
import type { Subject } from "../execution/open.ts";
import { partsOf, planOfPart } from "../execution/parts.ts";
import { undisturbed } from "../grading/attempt.ts";
import { observe } from "../grading/observe.ts";
import type { Setup } from "../model/grader.ts";
import type { Plan } from "../model/plan.ts";

/** A case that the author could add to a check. */
export type NearbyCase = Nearby["cases"][number] & { check: string };

export interface Probe {
  /** Those of each check go from the smallest up. */
  cases: NearbyCase[];
  /** The cases to which this work does not give the reference's answer. */
  missedBy(subject: Subject, setup: Setup): Promise<NearbyCase[]>;
}

/** The same cases for the same seed. */
export async function probeOf(setup: Setup, reference: Subject, checks: Check[], plan: Plan): Promise<Probe> {
  const groups: { file: string | undefined; cases: NearbyCase[]; wrongIn: Nearby["wrongIn"] }[] = [];
  for (const { stem: file, subject } of partsOf(reference, setup.host.openFiles(reference.source))) {
    if (subject === undefined) continue;
    const found = await undisturbed(() =>
      withReference(setup, subject, async (loaded) => {
        const own: typeof groups = [];
        for (const { id, method } of checks.filter((it) => it.file === file)) {
          const near = await method.nearby?.(
            { id, reference: loaded, random: randomFrom(plan.seed, `near ${id}`) },
            plan,
          );
          if (near !== undefined)
            own.push({ ...near, file, cases: near.cases.map((it) => ({ ...it, check: id })) });
        }
        return own;
      }),
    );
    groups.push(...found);
  }
  return {
    cases: groups.flatMap(({ cases }) => cases),
    async missedBy(whole, limited) {
      const missed: NearbyCase[] = [];
      for (const { stem, subject } of partsOf(whole, limited.host.openFiles(whole.source))) {
        const own = groups.filter(({ file }) => file === stem);
        if (subject === undefined || own.length === 0) continue;
        await observe(limited, subject, planOfPart(plan, stem), async (runner) => {
          for (const { cases, wrongIn } of own)
            missed.push(...(await wrongIn(runner)).flatMap((index) => cases[index] ?? []));
        });
      }
      return missed;
    },
  };
}

/** A setup in which code gets only this share of the usual work, so that one which hangs costs little. */
export function withShareOfWork(setup: Setup, share: number): Setup {
  const { limits } = setup.settings;
  const less = { ...limits, callMs: limits.callMs * share, loadMs: limits.loadMs * share };
  return { ...setup, settings: { ...setup.settings, limits: less } };
}
