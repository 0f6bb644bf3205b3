// Makes small edits to the reference, and finds those that the checks do not notice.

import type { Check } from "../checks/check.ts";
import { kindOf } from "../checks/kinds.ts";
import { type Edit, editsOf, withEdit } from "../diagnosis/edits.ts";
import type { Subject } from "../execution/open.ts";
import { partsOf, planOfPart } from "../execution/parts.ts";
import { parseSubject } from "../execution/syntax.ts";
import { isPassing, undisturbed } from "../grading/attempt.ts";
import { judge } from "../grading/judge.ts";
import { observe } from "../grading/observe.ts";
import type { Setup } from "../model/grader.ts";
import { inLanes } from "../model/lanes.ts";
import { dialectOf } from "../model/language.ts";
import type { Plan } from "../model/plan.ts";
import { isMainGuard } from "../source/patterns.ts";
import { type Node, walk } from "../source/syntax.ts";
import { type NearbyCase, probeOf, withShareOfWork } from "./probe.ts";

/** Of more edits than this, the likeliest slips are tried. */
const MOST_MUTANTS = 1500;
/** Many mutants hang, so they get the first of these shares of the limits of which the reference needs a quarter. */
const SHARES = [1 / 200, 1 / 20];

export interface Mutation {
  /** How many mutants were valid code, and were graded. */
  count: number;
  /** Each with the smallest case that would catch it, where one was found. */
  survivors: { edit: Edit; caughtBy?: NearbyCase }[];
}

/** Only fixed cases that run the code count as catching a mutant, since students check under another seed. */
export async function mutate(
  setup: Setup,
  reference: Subject,
  checks: Check[],
  plan: Plan,
  jobs: number,
): Promise<Mutation> {
  const fixed = fixedPart(plan, checks);
  const limited = await limitedFor(setup, reference, fixed);
  const edits = await editsIn(setup, reference, checks);
  const mutantOf = (edit: Edit): Subject => withEdit(reference, setup.host.openFiles(reference.source), edit);
  const fates = await inLanes(edits, jobs, (edit) => fateOf(limited, mutantOf(edit), fixed));
  const surviving = edits.filter((_, index) => fates[index] === "passes");
  const probe = surviving.length > 0 ? await probeOf(setup, reference, checks, plan) : undefined;
  const survivors = await inLanes(surviving, jobs, async (edit) => {
    const missed = (await probe?.missedBy(mutantOf(edit), limited)) ?? [];
    return { edit, caughtBy: missed.sort((a, b) => a.source.length - b.source.length)[0] };
  });
  survivors.sort(
    (a, b) => a.edit.node.file.key.localeCompare(b.edit.node.file.key, "en") || a.edit.start - b.edit.start,
  );
  return { count: fates.filter((fate) => fate !== "invalid").length, survivors };
}

function fixedPart(plan: Plan, checks: Check[]): Plan {
  const seeded = new Set(checks.filter(({ method }) => method.isSeeded).map(({ id }) => id));
  const kept = plan.checks.filter(({ id, rule }) => !seeded.has(id) && !kindOf(rule).readsSource);
  return {
    ...plan,
    runs: plan.runs.filter(({ id, advice }) => !seeded.has(id) && advice === undefined),
    checks: kept.map((it) => ({ ...it, needs: [] })),
  };
}

async function limitedFor(setup: Setup, reference: Subject, plan: Plan): Promise<Setup> {
  for (const share of SHARES)
    if ((await fateOf(withShareOfWork(setup, share / 4), reference, plan)) === "passes")
      return withShareOfWork(setup, share);
  return setup;
}

async function editsIn(setup: Setup, reference: Subject, checks: Check[]): Promise<Edit[]> {
  const roots = new Map<string, Node>();
  for (const { subject } of partsOf(reference, setup.host.openFiles(reference.source)))
    for (const root of subject ? await parseSubject(setup, subject) : []) roots.set(root.file.key, root);
  const isProgram = checks.some(({ method }) => method.programInput !== undefined);
  const isRun = (node: Node): boolean => isProgram || !isMainGuard(node);
  return editsOf(walk([...roots.values()], isRun), dialectOf(reference.format)).slice(0, MOST_MUTANTS);
}

async function fateOf(setup: Setup, whole: Subject, plan: Plan): Promise<"passes" | "fails" | "invalid"> {
  for (const { stem, subject } of partsOf(whole, setup.host.openFiles(whole.source))) {
    if (subject === undefined) return "fails";
    const { execution } = await undisturbed(() => observe(setup, subject, planOfPart(plan, stem)));
    if (execution.evidence.loaded.problem?.kind === "syntax-error") return "invalid";
    if (!isPassing(judge(execution, []))) return "fails";
  }
  return "passes";
}
