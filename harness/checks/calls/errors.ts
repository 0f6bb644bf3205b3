// Calls that must throw.
import { showPair } from "../../compare/contrast.ts";
import { problemFailure } from "../../execution/problem.ts";
import { show } from "../../languages/show.ts";
import { dialectOf } from "../../model/language.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { PlannedCall, Question } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { withStop } from "../../model/text.ts";
import type { Reference } from "../reference.ts";
import type { Inspector, Throws } from "./options.ts";

/** These come of a slip or of unwritten code, so they never count as the error that a check asks for. */
const SLIPS = ["NameError", "ReferenceError", "NotImplementedError"];
const ACCIDENT = "That is a slip in the line that should make the error, so it does not count.";

/** An error's own words, without its class. */
function wordsOf({ detail, types }: Problem): string {
  return types === undefined ? detail : detail.replace(/^[^:]*:? ?/, "");
}

export function raising(
  call: Question,
  { problem }: Observation,
  throws: Throws,
  reference: Reference,
): PlannedCall {
  if (problem === undefined)
    throw new Error(`${reference.show(call)} should throw, but in the reference it does not`);
  if (throws === true) return { ...call, raises: {} };
  if (typeof throws === "string")
    return { ...call, raises: { [dialectOf(reference.execution.language)]: throws } };
  const { message, ...raises } = throws;
  if (message && wordsOf(problem) === "")
    throw new Error(`the reference's error for ${reference.show(call)} has no message to compare`);
  return { ...call, raises, says: message ? wordsOf(problem) : undefined };
}

export const examineError: Inspector = (
  { call: { raises, says }, seen: { problem, returned = null } },
  execution,
) => {
  const { language } = execution;
  const named = raises?.[dialectOf(language)];
  const expected = named ?? "an error";
  if (problem === undefined)
    return () => ({
      kind: "wrong-value",
      message: "The call returned, but it should have stopped with an error.",
      expected,
      actual: show(returned, language),
    });
  const failure = (): Failure => problemFailure(execution, problem, "The call");
  if (problem.isAccident)
    return () => ({ ...failure(), message: `${withStop(failure().message)} ${ACCIDENT}` });
  const types = problem.types ?? [];
  const isRight = named === undefined ? !types.some((type) => SLIPS.includes(type)) : types.includes(named);
  if (problem.kind !== "exception" || !isRight)
    return () => ({ ...failure(), expected, actual: types[0] ?? "(no result)" });
  if (says === undefined || says === wordsOf(problem)) return undefined;
  return () => ({
    ...failure(),
    kind: "wrong-value",
    message: "The call stopped with an error, as it should, but the error's message is wrong.",
    ...showPair(says, wordsOf(problem), language),
  });
};
