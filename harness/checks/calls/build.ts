// The builders of checks that call functions.

import { type Check, type CheckOptions, type Method, makeCheck, slugOf } from "../check.ts";
import { mistake, requireText } from "../mistake.ts";
import { NAME } from "../names.ts";
import { fields, requireShape, TEXT } from "../shape.ts";
import { whyCallsAreIdle, whyDemandIsIdle } from "./idle.ts";
import { nearbyCalls } from "./nearby.ts";
import {
  type Ask,
  type Aspect,
  CALLS_SHAPES,
  type CallRule,
  type CallsOptions,
  type Cases,
  COMPARISON_SHAPES,
  type Comparison,
  DEMAND,
  requireAgreeing,
  STORY_SHAPES,
  type StoryOptions,
} from "./options.ts";
import { type Questions, runOf } from "./plan.ts";

/** The checks that make calls of their own. */
const MAKE_CALLS = new WeakSet<Method>();

function methodOf(questions: Questions): Method {
  const isStory = questions.kind === "story";
  const isAdvice = !isStory && questions.advice !== undefined;
  const method: Method = {
    names: isStory ? questions.names : [questions.name],
    runs: "module",
    isSeeded: !isStory && typeof questions.cases === "function",
    keepsOrder: isStory,
    isAdvice,
    accept: questions.accept,
    allowsChance: questions.accept !== undefined && questions.compare === undefined,
    whyIdle: isStory ? undefined : (plan) => whyCallsAreIdle(questions.name, plan),
    nearby: isStory ? undefined : (planning, plan) => nearbyCalls(questions, planning, plan),
    async plan(planning) {
      const run = await runOf(questions, planning);
      const rule: CallRule = {
        kind: "calls",
        aspects: ["answer", ...[questions.also ?? []].flat()],
        runs: [planning.id],
      };
      return { run: run.calls.length > 0 ? run : undefined, rule: isAdvice ? undefined : rule };
    },
  };
  MAKE_CALLS.add(method);
  return method;
}

function named(check: Check): Check {
  for (const name of check.method.names ?? [])
    requireText(`the check ${check.id}`, "the function's name", name, NAME);
  return check;
}

/**
 * Calls a function on each case, and compares it with the reference. Put the simplest cases first: a student is
 * shown the first that fails.
 *
 * @example calls("mean", "averages the numbers", [[[1, 2]], [[0.1, 0.2, 0.3]]])
 */
export function calls(name: string, title: string, cases: Cases, options: CallsOptions = {}): Check {
  const method = methodOf({ ...options, kind: "calls", name, cases });
  const check = named(makeCheck(name, title, method, options, CALLS_SHAPES));
  requireAgreeing(check.id, options);
  return check;
}

/**
 * Like `calls`, but never scored: a student whose function differs is shown the message as advice.
 *
 * @example advise("mean", "A list may be empty.", [[[]]], { compare: [] })
 */
export function advise(
  name: string,
  message: string,
  cases: Cases,
  options: Comparison & { id?: string } = {},
): Check {
  const id = options.id ?? slugOf(String(message));
  const check = makeCheck(
    name,
    message,
    methodOf({ ...options, kind: "calls", name, cases, advice: message, id }),
    {},
  );
  requireShape(`the check ${id}.${name}`, options, fields({ id: TEXT, ...COMPARISON_SHAPES }));
  return named({ ...check, id: `${id}.${name}` });
}

/**
 * Calls that build on each other, such as a game. `play` is run once, on the reference, and a student's functions
 * must then answer the same calls in the same way. A result that is passed on as a first argument is, for the
 * student too, the very object that their own function returned.
 *
 * @example story(["push", "top"], "A stack remembers", async (ask) => { await ask("top", [await ask("push", [[], 1])]); })
 */
export function story(
  names: readonly string[],
  title: string,
  play: (ask: Ask) => Promise<void>,
  options: StoryOptions = {},
): Check {
  const method = methodOf({ ...options, kind: "story", names: [...names], play });
  return named(makeCheck(undefined, title, method, { suite: "stories", ...options }, STORY_SHAPES));
}

/**
 * A further demand on all calls of some other checks, with a result of its own in the report.
 *
 * @example everyCall([averages], "unchanged", "leaves the list as it was")
 */
export function everyCall(
  checks: Check[],
  demand: Exclude<Aspect, "answer">,
  title: string,
  options: CheckOptions = {},
): Check {
  const over = [checks].flat();
  const names = over.flatMap((it) => it?.method?.names ?? []);
  const rule: CallRule = { kind: "calls", aspects: [demand], runs: over.map((it) => it?.id) };
  const method: Method = {
    names,
    over,
    runs: "module",
    plan: async () => ({ rule }),
    whyIdle: (plan) => whyDemandIsIdle(demand, rule, plan),
  };
  const check = makeCheck(names[0], title, method, { id: demand, ...options });
  const place = `the check ${check.id}`;
  requireShape(place, demand, DEMAND, "the demand");
  if (over.length === 0 || over.some((it) => !MAKE_CALLS.has(it?.method)))
    throw mistake(place, "everyCall needs a list of checks that were made by calls or story.");
  return check;
}
