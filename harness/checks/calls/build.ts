// The builders of checks that call functions or read the source.

import { NAME } from "../../authoring/names.ts";
import type { Aspect } from "../../model/plan.ts";
import {
  type Ask,
  type CallsOptions,
  type Cases,
  type Check,
  type CheckOptions,
  type Comparison,
  type Method,
  namesUsedBy,
} from "../check.ts";
import { mistake, requireKnownKeys, requireText } from "../mistake.ts";

const CHECK_KEYS = ["id", "suite", "needs", "despite", "hints", "generalTitle"];
const COMPARISON_KEYS = ["compare", "tolerance", "anyOrder", "alsoAccept"];
const PARTS = ["result", "output", "arguments"];
const ASPECTS = ["unchanged", "fresh", "boolean"];

function slugOf(title: string): string {
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** A check whose titles begin with `subject`, the name of what it is about. */
export function makeCheck(
  subject: string | undefined,
  title: string,
  method: Method,
  options: CheckOptions,
): Check {
  requireText(`a check of ${subject ?? options.suite}`, "its title", title);
  const { suite = subject ?? "", needs = [], despite = [], hints = [] } = options;
  const withSubject = (text: string): string => (subject === undefined ? text : `{${subject}} ${text}`);
  const fallback = subject === undefined ? title : "does what the model solution does";
  return {
    id: `${suite}.${options.id ?? slugOf(title)}`,
    suite,
    title: withSubject(title),
    generalTitle: withSubject(options.generalTitle ?? fallback),
    needs: [needs].flat(2),
    despite,
    hints,
    method,
  };
}

function requireAmong(place: string, key: string, given: unknown, known: string[]): void {
  const unknown = [given ?? []].flat().find((it) => !known.includes(String(it)));
  if (unknown !== undefined)
    throw mistake(place, `${key} cannot be "${unknown}". Choose from: ${known.join(", ")}.`);
}

function checked(check: Check, options: CallsOptions, keys: string[]): Check {
  const place = `the check ${check.id}`;
  for (const name of namesUsedBy(check)) requireText(place, "the function's name", name, NAME);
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
  const check = makeCheck(name, title, { ...options, kind: "calls", name, cases }, options);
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
  const check = makeCheck(name, message, { ...options, kind: "calls", name, cases, advice: message, id }, {});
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
  const method: Method = { ...options, kind: "story", names: [...names], play };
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
  const [name] = over.flatMap(namesUsedBy);
  const method: Method = { kind: "everyCall", over, aspect: demand };
  const check = makeCheck(name, title, method, { id: demand, ...options });
  const place = `the check ${check.id}`;
  requireAmong(place, "the demand", demand, ASPECTS);
  if (over.length === 0 || over.some(({ method }) => method.kind !== "calls" && method.kind !== "story"))
    throw mistake(place, "everyCall needs a list of checks that were made by calls or story.");
  return checked(check, options, CHECK_KEYS);
}

const DOCUMENTATION = "documentation";

/** The file must open with a comment. Its id is `documentation.header`. */
export function header(): Check {
  const options = { id: "header", suite: DOCUMENTATION };
  return makeCheck(undefined, "The file opens with a comment", { kind: "header" }, options);
}

/** These functions, or with no names all that are checked, must each have a docstring or a comment. */
export function documented(...names: string[]): Check[] {
  return (names.length > 0 ? names : [undefined]).map((name) =>
    makeCheck(name, "is documented", { kind: "documented", name }, { id: name, suite: DOCUMENTATION }),
  );
}
