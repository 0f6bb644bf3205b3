// Calls near those of a check, with the reference's answers to them.

import type { Runner } from "../../execution/runner.ts";
import { isFatal } from "../../model/observation.ts";
import type { Plan, Question, Run } from "../../model/plan.ts";
import { byId } from "../../model/remembered.ts";
import { batchesOf, scenarioOf } from "../../model/scenario.ts";
import type { Nearby, Planning } from "../check.ts";
import { nearbyCases } from "../nearby.ts";
import { fromValue, sourceOf } from "../values.ts";
import { answered, scoredParts } from "./answers.ts";
import { EXAMINERS } from "./aspects.ts";
import { withNoise } from "./noise.ts";
import { type CallsOptions, isCallRule } from "./options.ts";

/** For each function, shared among its checks. */
const CASES = 200;
const LEAST_FOR_A_CHECK = 30;
const LIMIT_MS = 20;
const MOST_HANGS = 10;

export async function nearbyCalls(
  { keep, alsoAccept }: CallsOptions,
  { id, reference, random }: Planning,
  plan: Plan,
): Promise<Nearby | undefined> {
  const own = byId(plan.runs).get(id);
  const [first] = own?.calls ?? [];
  // What must throw, or may be any of several answers, has no neighbours that are sure to be fair.
  if (own === undefined || first === undefined || (first.raises ?? first.example ?? own.advice) !== undefined)
    return undefined;
  const { name, input, files } = first;
  const siblings = plan.runs.filter(
    (run) => run.advice === undefined && run.calls.every((it) => it.name === name),
  );
  const argsOf = ({ calls }: Run): Question["args"][] => calls.map(({ args }) => args);
  const count = Math.max(Math.ceil(CASES / siblings.length), LEAST_FOR_A_CHECK);
  const questions = nearbyCases(argsOf(own), siblings.flatMap(argsOf), random, count).map((args) => ({
    name,
    args,
    input,
    files,
  }));
  // A case that the reference does not survive is outside the task.
  let hangs = 0;
  const seen = await reference.call(
    questions,
    (problem) => isFatal(problem) && ++hangs > MOST_HANGS,
    LIMIT_MS,
  );
  const calls = await withNoise(
    seen.flatMap((it, index) => {
      if (it.problem !== undefined || keep?.(fromValue(it.returned ?? null)) === false) return [];
      try {
        return [
          answered(questions[index] as Question, it, { compare: scoredParts(first), alsoAccept }, reference),
        ];
      } catch {
        return [];
      }
    }),
    reference,
  );
  const run = { ...own, calls, work: undefined };
  const examiners = plan.checks
    .flatMap(({ rule }) => (isCallRule(rule) && rule.runs.includes(id) ? rule.aspects : []))
    .map((aspect) => EXAMINERS[aspect]);
  const requests = batchesOf(calls).map((batch, index) => ({
    key: `near ${id} ${index}`,
    names: [name],
    scenario: { ...scenarioOf(batch), survivesErrors: true },
  }));
  return {
    cases: calls.map((call) => ({ shown: reference.show(call), source: caseOf(call) })),
    async wrongIn(runner: Runner) {
      await runner.run(requests);
      const { execution } = runner;
      const observations = requests.flatMap(({ key }) => execution.evidence.results[key]?.observations ?? []);
      return calls.flatMap((call, index) => {
        const seen = observations[index];
        return seen && examiners.some((examine) => examine({ run, call, seen }, execution)) ? [index] : [];
      });
    },
  };
}

function caseOf({ args, input, files }: Question): string {
  const around = Object.entries({ input, files }).flatMap(([key, it]) =>
    it ? `, ${key}: ${JSON.stringify(it)}` : [],
  );
  return around.length === 0 ? sourceOf(args) : `{ args: ${sourceOf(args)}${around.join("")} }`;
}
