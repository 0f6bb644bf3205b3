// What a Plan keeps of one call of the reference.
import { numberOf } from "../../model/number.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { PlannedCall, Question } from "../../model/plan.ts";
import { byteLength, clip } from "../../model/text.ts";
import { isNothing, isTagged, partsOf, VALUE_LIMITS, type Value } from "../../model/value.ts";
import { MOST_OUTPUT_BYTES, type Reference } from "../reference.ts";
import type { AskOptions, Part } from "./options.ts";

/** The values that these calls are to give. */
export function answersOf(calls: PlannedCall[]): Value[] {
  return calls.map(({ returns = null, leaves = null }) => [returns, leaves]);
}

export function failureOf(reference: Reference, call: Question, problem: Problem): Error {
  const advice: Record<string, string> = {
    exception:
      " Mend the reference or the case. If the error is meant, move the case to a check with { throws: true }.",
    input: " Give the case each line that is typed, as input.",
  };
  const what = reference.describe(problem, clip(reference.show(call), 200));
  return new Error(`in the reference, ${what}${advice[problem.kind] ?? ""}`);
}

/** What a function is for, to judge by what the reference does. */
export function usualParts(observations: Observation[]): Part[] {
  const files: Part[] = observations.some(({ written }) => written !== undefined) ? ["files"] : [];
  if (observations.some(({ returned = null }) => !isNothing(returned))) return ["result", ...files];
  if (observations.some(({ stdout }) => stdout)) return ["output", ...files];
  if (observations.some(({ changed }) => changed)) return ["arguments", ...files];
  return observations.some(({ written = {} }) => Object.keys(written).length > 0)
    ? files
    : ["result", ...files];
}

function incomparable(call: Question, reference: Reference, why: string): Error {
  return new Error(`the answer to ${clip(reference.show(call), 200)} cannot be compared: ${why}`);
}

export function answered(
  call: Question,
  { returned = null, stdout = "", changed = call.args, reads, written = {} }: Observation,
  { compare = [], alsoAccept }: AskOptions,
  reference: Reference,
): PlannedCall {
  const planned: PlannedCall = { ...call };
  const parts = [compare].flat();
  if (parts.includes("result")) planned.returns = plainly(returned, call, reference);
  if (parts.includes("arguments")) planned.leaves = changed.map((it) => plainly(it, call, reference));
  if (parts.includes("files")) {
    if (call.files === undefined) throw incomparable(call, reference, "it has no files. For none, give {}");
    planned.writes = written;
  }
  if (!parts.includes("output")) return planned;
  if (byteLength(stdout) > MOST_OUTPUT_BYTES)
    throw incomparable(call, reference, `it prints more than ${MOST_OUTPUT_BYTES} bytes`);
  if (call.input !== undefined) return { ...planned, dialogue: { stdout, reads } };
  const lines = stdout.split("\n");
  if (lines.at(-1) === "") lines.pop();
  else planned.endsOpen = true;
  return { ...planned, prints: lines.map((line) => [...new Set([...(alsoAccept?.(line) ?? []), line])]) };
}

/** A value of the reference's, unless it cannot stand as an answer. */
export function plainly(value: Value, call: Question, reference: Reference): Value {
  const obstacle = obstacleIn(value);
  if (obstacle !== undefined) throw incomparable(call, reference, obstacle);
  return value;
}

function obstacleIn(value: Value): string | undefined {
  const { parts, depth, text } = VALUE_LIMITS;
  if (typeof value === "string")
    return value.length > text ? `it holds a text of over ${text} characters` : undefined;
  if (isTagged(value) && value.is === "keyed" && value.isInstance)
    return `it holds an object of the class ${value.type}, whose fields are a student's own affair. Check it with snippet`;
  const inside = partsOf(value);
  if (inside !== undefined)
    return inside.reduce<string | undefined>((found, it) => found ?? obstacleIn(it), undefined);
  if (!isTagged(value) || isNothing(value) || numberOf(value) !== undefined) return undefined;
  if (value.is === "cut")
    return `it is too large, with over ${parts} parts, ${depth} levels or a million digits`;
  return `it holds ${value.is === "other" ? value.text : `a ${value.is}`}, which is not plain data`;
}

export function scoredParts({ returns, prints, dialogue, leaves, writes }: PlannedCall): Part[] {
  const scored = { result: returns, output: prints ?? dialogue, arguments: leaves, files: writes };
  return Object.entries(scored).flatMap(([part, answer]) => (answer === undefined ? [] : [part as Part]));
}
