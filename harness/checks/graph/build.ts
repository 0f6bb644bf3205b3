// The builders of checks on a directed graph, and on random walks through it.

import type { Hint } from "../../model/hint.ts";
import { type Check, HINTS, type Method, makeCheck } from "../check.ts";
import { mistake, requireText } from "../mistake.ts";
import { NAME } from "../names.ts";
import { ANYTHING, fields, requireShape, type Shape, TEXT } from "../shape.ts";
import { type GraphQuestion, graphRule, walkRule } from "./plan.ts";
import type { GraphRule, WalkRule, Words } from "./rule.ts";

interface Wording<Aspect extends string> {
  /** For any of the checks, a title in the place of the usual one. */
  titles?: Partial<Record<Aspect, string>>;
  /** The hints of each of the checks. */
  hints?: Partial<Record<Aspect, Hint[]>>;
}

export interface GraphOptions extends Wording<GraphRule["aspect"]> {
  /** The node at which walks start. What cannot be reached from it is allowed, but not required. */
  from?: string;
  /** What the assignment calls a `node`, an `edge` and a `walk`. */
  words?: Partial<Words>;
}

export interface WalksOptions extends Wording<WalkRule["aspect"]> {
  /** What `graph` returned. It must have a `from`. */
  through: Check[];
}

const QUESTIONS = new WeakMap<Check, GraphQuestion>();

function wordingOf(...aspects: string[]): Record<keyof Wording<string>, Shape> {
  const each = (shape: Shape): Shape => fields(Object.fromEntries(aspects.map((it) => [it, shape])));
  return { titles: each(TEXT), hints: each(HINTS) };
}

const GRAPH_OPTIONS = fields({
  from: TEXT,
  words: fields({ node: TEXT, edge: TEXT, walk: TEXT }),
  ...wordingOf("shape", "nodes", "edges"),
});
const WALKS_OPTIONS = fields({ through: ANYTHING, ...wordingOf("legal", "covering") });

/** Checks of one name, each of which needs the one before. */
function chain<Aspect extends string>(
  name: string,
  steps: [aspect: Aspect, id: string, title: string][],
  methodOf: (aspect: Aspect) => Method,
  { titles, hints }: Wording<Aspect>,
): Check[] {
  requireText(`the checks of ${name}`, "the name", name, NAME);
  const checks: Check[] = [];
  for (const [aspect, id, usual] of steps) {
    const title = titles?.[aspect] ?? usual;
    const options = { id, needs: checks.slice(-1), hints: hints?.[aspect], generalTitle: title };
    checks.push(makeCheck(name, title, methodOf(aspect), options));
  }
  return checks;
}

/**
 * Three checks of a variable that holds a directed graph of strings: its `shape`, its `nodes` and its `edges`.
 *
 * @example graph("G", { from: "p1-10", words: { node: "state", edge: "move" } })
 */
export function graph(name: string, options: GraphOptions = {}): Check[] {
  requireShape(`the checks of ${name}`, options, GRAPH_OPTIONS);
  const words: Words = { node: "node", edge: "edge", walk: "path", ...options.words };
  const question = { name, from: options.from, words };
  const checks = chain(
    name,
    [
      ["shape", "shape", "is a directed graph"],
      ["nodes", `${words.node}s`, `holds every ${words.node}, and nothing else`],
      ["edges", `${words.edge}s`, `holds every legal ${words.edge}, and no other`],
    ],
    (aspect) => ({
      names: [name],
      isData: true,
      runs: "module",
      plan: async ({ reference }) => ({ rule: await graphRule(reference, question, aspect) }),
    }),
    options,
  );
  for (const check of checks) QUESTIONS.set(check, question);
  return checks;
}

/**
 * Two checks of a function that takes no arguments and returns a random walk through a graph, from its start to a
 * node with no way on: each walk is `legal`, and together they are `covering` every edge.
 *
 * @example walks("generateGamePath", { through: G })
 */
export function walks(name: string, options: WalksOptions): Check[] {
  requireShape(`the checks of ${name}`, options ?? {}, WALKS_OPTIONS);
  const through = QUESTIONS.get(options?.through?.[0] as Check);
  if (through?.from === undefined)
    throw mistake(`the checks of ${name}`, "through must be a graph that has a from.");
  const { words } = through;
  return chain(
    name,
    [
      ["legal", "legal", `returns a whole ${words.walk} of legal ${words.edge}s`],
      ["covering", "coverage", `is random: over many ${words.walk}s, every ${words.edge} comes up`],
    ],
    (aspect) => ({
      names: [name],
      runs: "module",
      allowsChance: true,
      plan: async ({ reference }) => ({
        rule: walkRule(name, await graphRule(reference, through, "edges"), aspect),
      }),
    }),
    options,
  );
}
