// The builders of checks that call functions.
import { CHECK_KEYS, type Check, type CheckOptions, type Method, makeCheck, slugOf } from "../check.ts";
import { mistake, requireKnownKeys, requireText } from "../mistake.ts";
import { NAME } from "../names.ts";
import type { Ask, Aspect, CallRule, CallsOptions, Cases, Comparison } from "./options.ts";
import { type Questions, runOf } from "./plan.ts";

const COMPARISON_KEYS = ["compare", "tolerance", "anyOrder", "alsoAccept"];
const PARTS = ["result", "output", "arguments"];
const ASPECTS = ["unchanged", "fresh", "boolean"];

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
    async plan({ id, reference, random }) {
      const run = await runOf(id, questions, reference, random);
      const rule: CallRule = {
        kind: "calls",
        aspects: ["answer", ...[questions.also ?? []].flat()],
        runs: [id],
      };
      return { run: run.calls.length > 0 ? run : undefined, rule: isAdvice ? undefined : rule };
    },
  };
  MAKE_CALLS.add(method);
  return method;
}

function requireAmong(place: string, key: string, given: unknown, known: string[]): void {
  const unknown = [given ?? []].flat().find((it) => !known.includes(String(it)));
  if (unknown !== undefined)
    throw mistake(place, `${key} cannot be "${unknown}". Choose from: ${known.join(", ")}.`);
}

function checked(check: Check, options: CallsOptions, keys: string[]): Check {
  const place = `the check ${check.id}`;
  for (const name of check.method.names ?? []) requireText(place, "the function's name", name, NAME);
  requireKnownKeys(place, options, keys);
  requireAmong(place, "compare", options.compare, PARTS);
  requireAmong(place, "also", options.also, ASPECTS);
  const { tolerance = 0 } = options;
  if (!Number.isFinite(tolerance) || tolerance < 0)
    throw mistake(place, "tolerance must be a number, 0 or more.");
  return check;
}

/**
 * Calls a function on each case, and compares it with the reference. Put the simplest cases first: a student is
 * shown the first that fails.
 *
 * @example calls("mean", "averages the numbers", [[[1, 2]], [[0.1, 0.2, 0.3]]])
 */
export function calls(name: string, title: string, cases: Cases, options: CallsOptions = {}): Check {
  const check = makeCheck(name, title, methodOf({ ...options, kind: "calls", name, cases }), options);
  return checked(check, options, [...CHECK_KEYS, ...COMPARISON_KEYS, "also", "throws", "keep"]);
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
  return checked({ ...check, id: `${id}.${name}` }, options, ["id", ...COMPARISON_KEYS]);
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
  options: Omit<CallsOptions, "throws" | "keep"> = {},
): Check {
  const method = methodOf({ ...options, kind: "story", names: [...names], play });
  const check = makeCheck(undefined, title, method, { suite: "stories", ...options });
  return checked(check, options, [...CHECK_KEYS, ...COMPARISON_KEYS, "also"]);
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
  const method: Method = { names, over, runs: "module", plan: async () => ({ rule }) };
  const check = makeCheck(names[0], title, method, { id: demand, ...options });
  const place = `the check ${check.id}`;
  requireAmong(place, "the demand", demand, ASPECTS);
  if (over.length === 0 || over.some((it) => !MAKE_CALLS.has(it?.method)))
    throw mistake(place, "everyCall needs a list of checks that were made by calls or story.");
  return checked(check, options, CHECK_KEYS);
}
