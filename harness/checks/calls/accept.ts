// Results that pass an author's test, where several are right. The test runs beside the judge, never in a sandbox.
import { describeType, show } from "../../languages/show.ts";
import type { Accept } from "../../model/assignment.ts";
import { GraderFault, messageOf } from "../../model/fault.ts";
import { numberOf } from "../../model/number.ts";
import type { PlannedCall, Run } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import { clip } from "../../model/text.ts";
import { findPart, isTagged, type Value, withBareNumbers } from "../../model/value.ts";
import type { Reference } from "../reference.ts";
import { fromValue } from "../values.ts";
import type { Inspector } from "./options.ts";

/** A test that passes all of these tells nothing apart. */
const NONSENSE: Value[] = [null, true, false, -1e300, -7.5, 0, 1, 1e300, "", "?", [], ["?", null]];

function put(accept: Accept, result: Value, { args }: PlannedCall): boolean {
  const [given, ...rest] = [result, ...args].map((it) => fromValue(withBareNumbers(it)));
  return Boolean(accept(given, ...rest));
}

/** A test is written for results of the right kind, so it may well throw on a wrong one. */
function passes(accept: Accept, result: Value, call: PlannedCall): boolean {
  try {
    return put(accept, result, call);
  } catch {
    return false;
  }
}

/** Refuses a test that fails the reference, or passes everything. */
export function requireTelling(accept: Accept, calls: PlannedCall[], reference: Reference): void {
  for (const call of calls) {
    const answer = (): string =>
      `the reference's answer to ${clip(reference.show(call), 200)}, ${clip(show(call.example ?? null, reference.execution.language), 200)}`;
    let isAccepted: boolean;
    try {
      isAccepted = put(accept, call.example ?? null, call);
    } catch (error) {
      throw new Error(`accept throws on ${answer()}: ${messageOf(error)}`);
    }
    if (!isAccepted) throw new Error(`accept does not pass ${answer()}`);
  }
  if (calls.every((call) => NONSENSE.every((it) => passes(accept, it, call))))
    throw new Error("accept passes every result, so it could never fail");
}

/** In JavaScript, `"3"`, `true` and `[3]` would all pass a test such as `n >= 1 && n <= 6`. */
const wantsNumber = remembered(({ calls }: Run) =>
  calls.every(({ example = null }) => numberOf(example) !== undefined),
);

export const examineAccepted: Inspector = (
  { run, call, seen: { returned = null } },
  { assignment, language },
) => {
  const { example } = call;
  if (example === undefined) return undefined;
  const accept = assignment.accepts?.[run.id];
  if (accept === undefined) throw new GraderFault("internal", `The test of the check ${run.id} is missing.`);
  const isMistyped = wantsNumber(run) && numberOf(returned) === undefined;
  const isCut = findPart(returned, (it) => isTagged(it) && it.is === "cut") !== undefined;
  if (!isMistyped && !isCut && passes(accept, returned, call)) return undefined;
  return () => ({
    kind: isMistyped ? "wrong-type" : "wrong-value",
    message: isMistyped
      ? `The call returned ${describeType(returned, language)}, not a number.`
      : "Several results are right here, but the call returned none of them.",
    expected: `for example ${show(example, language)}`,
    actual: show(returned, language),
  });
};
