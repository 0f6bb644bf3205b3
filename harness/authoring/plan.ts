// Makes a Plan: asks the reference for every answer, and then proves that the reference itself would pass.

import { runOf } from "../checks/calls/plan.ts";
import { type Check, isAdvice, namesUsedBy } from "../checks/check.ts";
import { readGraph } from "../checks/graph/forms.ts";
import { mistake } from "../checks/mistake.ts";
import { randomFrom } from "../checks/random.ts";
import { type Reference, withReference } from "../checks/reference.ts";
import { spell } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { attemptOf, undisturbed } from "../grading/attempt.ts";
import { GraderFault, messageOf } from "../model/fault.ts";
import type { Setup } from "../model/grader.ts";
import { dialectOf } from "../model/language.ts";
import type { Graph, Plan, PlannedCheck, Rule, Run } from "../model/plan.ts";
import { describeLocation, type Failure } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import { withStop } from "../model/text.ts";

/** At 1 chance in 10,000 a walk, an edge stays away from this many walks 2 times in a billion. */
const MOST_WALKS = 200_000;
const LEAST_WALKS = 2000;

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
      const absent = namesUsedBy(check).find((name) => execution.evidence.loaded.exports[name] === undefined);
      // A course that does not score a function may have dropped it from its solution.
      if (absent !== undefined && advice.includes(absent)) continue;
      if (absent !== undefined)
        throw new Error(
          `the reference ${execution.entry} does not define or export ${spell(execution, absent)}`,
        );
      if (method.kind === "calls" || method.kind === "story") {
        const isSeeded = method.kind === "calls" && typeof method.cases === "function";
        const ready = isSeeded ? undefined : known?.runs.find((run) => run.id === id);
        const run = ready ?? (await runOf(id, method, reference, random));
        if (run.calls.length > 0) runs.push(run);
      }
      if (isAdvice(check)) continue;
      const rule = await ruleOf(check, reference);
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

async function ruleOf({ id, method }: Check, reference: Reference): Promise<Rule> {
  switch (method.kind) {
    case "calls":
    case "story":
      return { kind: "calls", aspects: ["answer", ...[method.also ?? []].flat()], runs: [id] };
    case "everyCall":
      return { kind: "calls", aspects: [method.aspect], runs: method.over.map((it) => it.id) };
    case "header":
      return { kind: "header" };
    case "documented":
      return { kind: "documented", name: method.name ?? "" };
    case "graph": {
      const { name, aspect, from, words } = method;
      const allowed = await graphOf(reference, name);
      return {
        kind: "graph",
        name,
        aspect,
        required: from === undefined ? allowed : reachable(allowed, from),
        allowed,
        words,
      };
    }
    case "walks": {
      const { name, aspect, through, words } = method;
      const rule = await ruleOf(through, reference);
      if (rule.kind !== "graph") throw new Error("through must be a graph");
      const [start = ""] = rule.required.nodes;
      return {
        kind: "walks",
        name,
        aspect,
        graph: rule.required,
        start,
        atLeast: LEAST_WALKS,
        atMost: MOST_WALKS,
        words,
      };
    }
  }
}

async function graphOf(reference: Reference, name: string): Promise<Graph> {
  const { returned = null, problem } = await reference.read(name);
  if (problem !== undefined) throw new Error(reference.describe(problem, `Reading the reference's ${name}`));
  const graph = readGraph(returned, reference.execution.language);
  if (typeof graph === "string") throw new Error(`the reference's ${name} ${graph}`);
  if (graph.edges.length === 0 || graph.nodes.some((node) => typeof node !== "string"))
    throw new Error(
      `the reference's ${name} must have edges and be small enough to read, and its nodes must be strings`,
    );
  return {
    nodes: [...new Set(graph.nodes.map(String))],
    edges: graph.edges.map(([from, to]) => [String(from), String(to)]),
  };
}

/** The part of a graph that can be reached from `start`, which is its first node. */
function reachable({ nodes, edges }: Graph, start: string): Graph {
  if (!nodes.includes(start)) throw new Error(`the reference's graph has no node ${JSON.stringify(start)}`);
  const leaving = (node: string): Graph["edges"] => edges.filter(([from]) => from === node);
  const reached = new Set([start]);
  for (const node of reached) for (const [, next] of leaving(node)) reached.add(next);
  return { nodes: [...reached], edges: [...reached].flatMap(leaving) };
}

/**
 * Grades the reference afresh, with other chance and with all calls but a story's in the opposite order. So an
 * answer that varies shows, and so does a demand that the reference breaks.
 */
async function prove(setup: Setup, { reference, checks: drafted }: Draft, plan: Plan): Promise<void> {
  const isStory = (run: Run): boolean =>
    drafted.some(({ id, method }) => id === run.id && method.kind === "story");
  const backwards = plan.runs
    .filter((run) => !isStory(run))
    .map((run) => ({ ...run, calls: run.calls.toReversed() }));
  const settings = { ...setup.settings, sandboxSeed: (plan.seed ^ 1) >>> 0 };
  const checks = plan.checks.filter(({ rule }) => rule.kind !== "header" && rule.kind !== "documented");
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
