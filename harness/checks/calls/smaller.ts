// Smaller calls than the author's. They are never scored: one is only shown in the place of a call that fails alike.

import type { Diagnosis } from "../../diagnosis/diagnosis.ts";
import { withHint } from "../../diagnosis/hints/choose.ts";
import { isSameValue } from "../../diagnosis/trace/steps.ts";
import { locationOf } from "../../execution/execution.ts";
import { outputOf } from "../../execution/problem.ts";
import { inNewSandbox } from "../../execution/sandbox.ts";
import { describeType } from "../../languages/show.ts";
import { isFatal, type Observation } from "../../model/observation.ts";
import type { PlannedCall } from "../../model/plan.ts";
import { scenarioOf } from "../../model/scenario.ts";
import { sizeOf } from "../nearby.ts";
import { randomFrom } from "../random.ts";
import type { Reference } from "../reference.ts";
import { smallerCases } from "../smaller.ts";
import { fromValue } from "../values.ts";
import { answered, scoredParts } from "./answers.ts";
import { callText, EXAMINERS } from "./aspects.ts";
import { withNoise } from "./noise.ts";
import type { CallsOptions, Exchange } from "./options.ts";

const CASES = 40;
const LIMIT_MS = 20;
const SHARE_OF_LIMITS = 1 / 50;

/** The reference must answer each with the sort of result that it gives to the author's. */
export async function smallerCalls(
  calls: PlannedCall[],
  { keep, alsoAccept }: CallsOptions,
  reference: Reference,
): Promise<PlannedCall[] | undefined> {
  const [first] = calls;
  if (!first || calls.some((it) => it.raises ?? it.example ?? it.input ?? it.files ?? it.steps))
    return undefined;
  const questions = smallerCases(
    calls.map(({ args }) => args),
    randomFrom(0),
    CASES,
  ).map((args) => ({ name: first.name, args }));
  if (questions.length === 0) return undefined;
  const sortOf = ({ returns = null }: PlannedCall): string =>
    `${describeType(returns, "python")} ${returns === -1}`;
  const sorts = new Set(calls.map(sortOf));
  const observations = await reference.call(questions, isFatal, LIMIT_MS);
  const found = questions.flatMap((question, index) => {
    const seen = observations[index];
    try {
      if (!seen || seen.problem || keep?.(fromValue(seen.returned ?? null)) === false) return [];
      return [answered(question, seen, { compare: scoredParts(first), alsoAccept }, reference)];
    } catch {
      return [];
    }
  });
  return withNoise(
    found.filter((it) => sorts.has(sortOf(it))),
    reference,
  );
}

/** The smallest call that fails in the same way as this one: with the same kind of failure, error and hint. */
export async function shrunk(
  diagnosis: Diagnosis,
  { run, call, seen }: Exchange,
): Promise<{ diagnosis: Diagnosis; exchange: Exchange } | undefined> {
  const { setup, subject, execution, recorder, failure } = diagnosis;
  const calls = run.smaller?.filter(({ args }) => sizeOf(args) < (2 / 3) * sizeOf(call.args)) ?? [];
  if (calls.length === 0 || isFatal(seen.problem)) return undefined;
  await recorder.close();
  const scenario = { ...scenarioOf(calls), survivesErrors: true };
  const { observations } = await inNewSandbox(setup, subject, [{ do: "import" }, scenario], SHARE_OF_LIMITS);
  const errorOf = ({ problem }: Observation): unknown => [problem?.types, problem?.location];
  for (const [index, call] of calls.entries()) {
    const own = observations[index];
    if (!own || !isSameValue(errorOf(own), errorOf(seen))) continue;
    const exchange = { run, call, seen: own };
    const faults = Object.values(EXAMINERS).map((examine) => examine(exchange, execution)?.());
    const fault = faults.find((it) => it?.kind === failure.kind);
    if (fault === undefined) continue;
    const location = fault.location ?? locationOf(execution, call.name);
    const origin = { ...diagnosis.origin, problem: own.problem, call, seen: own };
    const bare = { ...fault, call: callText(execution, call), ...outputOf(own), location };
    const hinted = withHint(execution, { failure: bare, origin }, undefined);
    if (hinted.hintId === failure.hintId)
      return { diagnosis: { ...diagnosis, failure: hinted, origin }, exchange };
  }
  return undefined;
}
