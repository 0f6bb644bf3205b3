// Turns a check's cases into a run: each call, with what the reference answers to it.

import { dialectOf } from "../../model/language.ts";
import { numberOf } from "../../model/number.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Call, PlannedCall, Run } from "../../model/plan.ts";
import { clip } from "../../model/text.ts";
import { isNothing, isTagged, itemsOf, VALUE_LIMITS, type Value } from "../../model/value.ts";
import type { Random } from "../random.ts";
import type { Reference } from "../reference.ts";
import { fromValue, toValue } from "../values.ts";
import type { Ask, AskOptions, CallsOptions, Cases, Part } from "./options.ts";

type CallsMethod = { kind: "calls"; name: string; cases: Cases; advice?: string } & CallsOptions;
type StoryMethod = { kind: "story"; names: string[]; play(ask: Ask): Promise<void> } & CallsOptions;
export type Questions = CallsMethod | StoryMethod;

/** Every runtime keeps at least this much of what one call prints. */
const MOST_OUTPUT_BYTES = 16_000;
const MOST_STORY_CALLS = 5000;

/** Whatever these throw, or the author's own functions do, is told as a mistake in the check. */
export async function runOf(
  id: string,
  method: Questions,
  reference: Reference,
  random: Random,
): Promise<Run> {
  const calls =
    method.kind === "story"
      ? await answerStory(method, reference)
      : await answerCases(method, reference, random);
  const { tolerance, anyOrder } = method;
  const run = { id, calls, tolerance, anyOrder };
  if (method.kind === "calls" && method.advice !== undefined)
    return { ...run, advice: { id: method.id ?? id, message: method.advice } };
  if (calls.length === 0) throw new Error("it makes no calls, so it could never fail");
  return run;
}

function questionsOf({ name, cases }: CallsMethod, random: Random): Call[] {
  const lists = typeof cases === "function" ? cases(random) : cases;
  if (!Array.isArray(lists) || !lists.every(Array.isArray))
    throw new Error(
      "its cases must be a list that holds a list of arguments for each call, such as [[1], [2]]",
    );
  return lists.map((args) => ({ name, args: args.map(toValue) }));
}

async function answerCases(
  method: CallsMethod,
  reference: Reference,
  random: Random,
): Promise<PlannedCall[]> {
  const questions = questionsOf(method, random);
  const { advice, throws, keep } = method;
  const isMistake = ({ kind }: Problem): boolean => advice === undefined && (!throws || kind !== "exception");
  const observations = await reference.call(questions, isMistake);
  const pairs = observations.map((seen, index) => ({ call: questions[index] as Call, seen }));
  for (const { call, seen } of pairs)
    if (seen.problem && isMistake(seen.problem)) throw failureOf(reference, call, seen.problem);
  if (throws) return pairs.map(({ call, seen }) => raising(call, seen, throws, reference));
  // No student is advised on a case that the reference itself does not survive.
  const kept = pairs.filter(
    ({ seen }) => !seen.problem && (keep?.(fromValue(seen.returned ?? null)) ?? true),
  );
  const compare = method.compare ?? usualPart(kept.map(({ seen }) => seen));
  return kept.map(({ call, seen }) => answered(call, seen, { ...method, compare }, reference));
}

async function answerStory(method: StoryMethod, reference: Reference): Promise<PlannedCall[]> {
  const calls: PlannedCall[] = [];
  /** Each list or record that was handed to the author, with the call that returned it. */
  const results = new Map<unknown, { index: number; value: Value; asGiven: string }>();
  const sourceOf = (arg: unknown): { index: number; value: Value } | undefined => {
    const found = results.get(arg);
    return found !== undefined && found.asGiven === JSON.stringify(toValue(arg)) ? found : undefined;
  };
  const ask: Ask = async (name, args, options = {}) => {
    if (!method.names.includes(name)) throw new Error(`it calls ${name}, which is not among its names`);
    if (calls.length >= MOST_STORY_CALLS) throw new Error(`it makes more than ${MOST_STORY_CALLS} calls`);
    const call = { name, args: args.map((arg) => sourceOf(arg)?.value ?? toValue(arg)) };
    const [seen = {}] = await reference.call([call], () => true);
    if (seen.problem !== undefined) throw failureOf(reference, call, seen.problem);
    const comparison = { compare: usualPart([seen]), ...method, ...options };
    const planned = answered(call, seen, comparison, reference);
    const source = sourceOf(args[0]);
    calls.push({ ...planned, reuse: source?.index, context: options.context });
    // The student's own object goes on to the next call, with whatever this one did to it.
    if (source !== undefined) source.value = seen.changed?.[0] ?? source.value;
    const { returned = null } = seen;
    const result = fromValue(returned);
    if (typeof result === "object" && result !== null)
      results.set(result, {
        index: calls.length - 1,
        value: returned,
        asGiven: JSON.stringify(toValue(result)),
      });
    return result;
  };
  await method.play(ask);
  return calls;
}

function failureOf(reference: Reference, call: Call, problem: Problem): Error {
  const advice =
    problem.kind === "exception"
      ? " Mend the reference or the case. If the error is meant, move the case to a check with { throws: true }."
      : "";
  return new Error(
    `in the reference, ${reference.describe(problem, clip(reference.show(call), 200))}${advice}`,
  );
}

/** What a function is for, to judge by what the reference does. */
function usualPart(observations: Observation[]): Part {
  if (observations.some(({ returned = null }) => !isNothing(returned))) return "result";
  if (observations.some(({ stdout }) => stdout)) return "output";
  return observations.some(({ changed }) => changed) ? "arguments" : "result";
}

function raising(
  call: Call,
  { problem }: Observation,
  throws: NonNullable<CallsMethod["throws"]>,
  reference: Reference,
): PlannedCall {
  if (problem === undefined)
    throw new Error(`${reference.show(call)} should throw, but in the reference it does not`);
  const dialect = dialectOf(reference.execution.language);
  return {
    ...call,
    raises: throws === true ? {} : typeof throws === "string" ? { [dialect]: throws } : throws,
  };
}

function answered(
  call: Call,
  seen: Observation,
  { compare = [], alsoAccept }: AskOptions,
  reference: Reference,
): PlannedCall {
  const { returned = null, stdout = "", changed = call.args } = seen;
  const planned: PlannedCall = { ...call };
  const parts = [compare].flat();
  if (parts.includes("result")) planned.returns = returned;
  if (parts.includes("arguments")) planned.leaves = changed;
  const refuse = (why: string): never => {
    throw new Error(`the answer to ${clip(reference.show(call), 200)} cannot be compared: ${why}`);
  };
  const obstacle = obstacleIn([planned.returns ?? null, planned.leaves ?? null]);
  if (obstacle !== undefined) refuse(obstacle);
  if (!parts.includes("output")) return planned;
  if (new TextEncoder().encode(stdout).length > MOST_OUTPUT_BYTES)
    refuse(`it prints more than ${MOST_OUTPUT_BYTES} bytes`);
  const lines = stdout.split("\n");
  if (lines.at(-1) === "") lines.pop();
  else planned.endsOpen = true;
  return { ...planned, prints: lines.map((line) => [...new Set([...(alsoAccept?.(line) ?? []), line])]) };
}

/** Why a value cannot stand as an expected answer, if it cannot. */
function obstacleIn(value: Value): string | undefined {
  const { parts, depth, text } = VALUE_LIMITS;
  if (typeof value === "string")
    return value.length > text ? `it holds a text of over ${text} characters` : undefined;
  if (typeof value !== "object" || isNothing(value) || numberOf(value) !== undefined) return undefined;
  const inside =
    itemsOf(value) ?? (isTagged(value) && value.is === "keyed" ? value.entries.flat() : undefined);
  if (inside !== undefined)
    return inside.reduce<string | undefined>((found, it) => found ?? obstacleIn(it), undefined);
  if (!isTagged(value) || value.is === "bigint") return undefined;
  if (value.is === "cut") return `it is too large, with over ${parts} parts or ${depth} levels`;
  return `it holds ${value.is === "other" ? value.text : `a ${value.is}`}, which is not plain data`;
}
