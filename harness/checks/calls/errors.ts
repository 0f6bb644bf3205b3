// Calls that must throw.
import { showPair } from "../../compare/contrast.ts";
import { isMeantError, isSlip, messageOfError } from "../../compare/errors.ts";
import { problemFailure } from "../../execution/problem.ts";
import { show } from "../../languages/show.ts";
import { dialectOf } from "../../model/language.ts";
import type { Observation } from "../../model/observation.ts";
import type { PlannedCall, Question } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { withStop } from "../../model/text.ts";
import type { Reference } from "../reference.ts";
import type { Inspector, Throws } from "./options.ts";

const ACCIDENT = "That is a slip in the line that should make the error, so it does not count.";

export function raising(
  call: Question,
  { problem }: Observation,
  throws: Throws,
  reference: Reference,
): PlannedCall {
  if (problem === undefined)
    throw new Error(`${reference.show(call)} should throw, but in the reference it does not`);
  const { language, evidence } = reference.execution;
  const dialect = dialectOf(language);
  const { message, ...raises }: Exclude<Throws, true | string> =
    throws === true ? {} : typeof throws === "string" ? { [dialect]: throws } : throws;
  const says = message ? messageOfError(problem) : undefined;
  if (says === "")
    throw new Error(`the reference's error for ${reference.show(call)} has no message to compare`);
  const isUnbidden = !isSlip(problem) && !isMeantError(problem, undefined, evidence.outline.texts);
  return { ...call, raises, says, unbidden: isUnbidden ? problem.types?.[0] : undefined };
}

export const examineError: Inspector = (
  { call: { raises, says, unbidden }, seen: { problem, returned = null } },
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
  const like = named ?? types.find((type) => type === unbidden);
  if (!isMeantError(problem, like, execution.evidence.outline.texts))
    return () => ({ ...failure(), expected, actual: types[0] ?? "(no result)" });
  if (says === undefined || says === messageOfError(problem)) return undefined;
  return () => ({
    ...failure(),
    kind: "wrong-value",
    message: "The call stopped with an error, as it should, but the error's message is wrong.",
    ...showPair(says, messageOfError(problem), language),
  });
};
