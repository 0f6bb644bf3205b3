// Turns a check's cases into a run: each call, with what the reference answers to it.

import { hasFloat } from "../../compare/numbers.ts";
import { profileOf } from "../../languages/profile.ts";
import { dialectOf } from "../../model/language.ts";
import type { Problem } from "../../model/observation.ts";
import type { PlannedCall, Question, Run } from "../../model/plan.ts";
import type { Planning } from "../check.ts";
import type { Random } from "../random.ts";
import type { Reference } from "../reference.ts";
import { fromValue, toValue } from "../values.ts";
import { requireTelling } from "./accept.ts";
import { answered, answersOf, failureOf, plainly, usualParts } from "./answers.ts";
import { raising } from "./errors.ts";
import { withNoise } from "./noise.ts";
import { type CallsOptions, type Cases, requireCases } from "./options.ts";
import { smallerCalls } from "./smaller.ts";
import { answerStory, type Story } from "./story.ts";
import { withSteps } from "./work.ts";

type Listed = { kind: "calls"; name: string; cases: Cases; advice?: string } & CallsOptions;
export type Questions = Listed | Story;

const MOST_CALLS = 100_000;

/** Whatever these throw, or the author's own functions do, is told as a mistake in the check. */
export async function runOf(method: Questions, { id, reference, random }: Planning): Promise<Run> {
  const { evidence, language } = reference.execution;
  const made = [method.kind === "story" ? method.names : method.name].flat();
  const ofClass = made.find((name) => evidence.loaded.exports[name]?.isClass);
  if (ofClass !== undefined)
    throw new Error(`${ofClass} is a class, whose objects are judged by what they do. Check it with snippet`);
  const calls =
    method.kind === "story"
      ? await answerStory(method, reference)
      : await answerCases(method, questionsOf(id, method, random), reference);
  const { anyOrder, inOrder, work, accept } = method;
  // Python tells an int from a float, so where it gives only ints, nothing has been rounded.
  const tolerance =
    method.tolerance ?? (profileOf(language).hasIntegers && !hasFloat(answersOf(calls)) ? 0 : undefined);
  const run: Run = { id, calls, tolerance, anyOrder, inOrder };
  if (work !== undefined) run.work = { times: work, dialect: dialectOf(language) };
  if (method.kind === "calls" && method.advice !== undefined)
    return { ...run, advice: { id: method.id ?? id, message: method.advice } };
  if (calls.length === 0) throw new Error("it makes no calls, so it could never fail");
  if (accept !== undefined) requireTelling(accept, calls, reference);
  const isFixed = method.kind === "calls" && typeof method.cases !== "function";
  return isFixed ? { ...run, smaller: await smallerCalls(calls, method, reference) } : run;
}

function questionsOf(
  id: string,
  { name, cases, input, files, repeat = 1 }: Listed,
  random: Random,
): Question[] {
  const listed = requireCases(id, typeof cases === "function" ? cases(random) : cases);
  if (listed.length * repeat > MOST_CALLS) throw new Error(`it makes more than ${MOST_CALLS} calls`);
  return listed.flatMap((it) => {
    const question: Question = { name, args: (it.args ?? []).map(toValue) };
    if (it.input ?? input) question.input = (it.input ?? input)?.map(String);
    if (it.files ?? files) question.files = { ...files, ...it.files };
    return Array.from({ length: repeat }, () => question);
  });
}

async function answerCases(
  method: Listed,
  questions: Question[],
  reference: Reference,
): Promise<PlannedCall[]> {
  const { advice, throws, keep, accept } = method;
  const isMistake = ({ kind }: Problem): boolean => advice === undefined && (!throws || kind !== "exception");
  const observations = await reference.call(questions, isMistake);
  const pairs = observations.map((seen, index) => ({ call: questions[index] as Question, seen }));
  for (const { call, seen } of pairs)
    if (seen.problem && isMistake(seen.problem)) throw failureOf(reference, call, seen.problem);
  if (throws) return pairs.map(({ call, seen }) => raising(call, seen, throws, reference));
  // No student is advised on a case that the reference itself does not survive.
  const kept = pairs.filter(
    ({ seen }) => !seen.problem && (keep?.(fromValue(seen.returned ?? null)) ?? true),
  );
  const compare = method.compare ?? (accept ? [] : usualParts(kept.map(({ seen }) => seen)));
  let calls = kept.map(({ call, seen }) => {
    const planned = answered(call, seen, { ...method, compare }, reference);
    return accept ? { ...planned, example: plainly(seen.returned ?? null, call, reference) } : planned;
  });
  if (method.tolerance === undefined) calls = await withNoise(calls, reference);
  return method.work === undefined ? calls : withSteps(calls, reference);
}
