import type { GraphRule } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { plural, someOf } from "../../model/text.ts";
import { isNothing, isTagged, itemsOf, type Value } from "../../model/value.ts";
import { problemFailure } from "./problem.ts";
import { describeType, show } from "./show.ts";
import { failed, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

interface RawGraph {
  nodes: Value[];
  edges: [Value, Value][];
}

function entriesOf(value: Value): [Value, Value][] | undefined {
  return isTagged(value) && value.is === "keyed" ? value.entries : undefined;
}

function membersOf(value: Value): Value[] | undefined {
  return isNothing(value) ? [] : (itemsOf(value) ?? entriesOf(value)?.map(([key]) => key));
}

/** The graph that a value stands for, or the end of a sentence that says why it stands for none. */
function readGraph(value: Value, trial: Trial): RawGraph | string {
  const entries = entriesOf(value);
  const shown = (part: Value): string => show(part, trial.language);
  if (entries === undefined) return `is ${describeType(value, trial.language)}, not a graph`;
  if (trial.language === "python" && isTagged(value) && "type" in value && value.type === "Graph") {
    return "is an undirected graph, but a move goes only one way";
  }
  const field = (name: string): Value | undefined => entries.find(([key]) => key === name)?.[1];
  const pairs = field("edges");
  const edges: [Value, Value][] = [];
  if (pairs !== undefined) {
    for (const pair of itemsOf(pairs) ?? [pairs]) {
      const [from, to] = itemsOf(pair) ?? [];
      if (from === undefined || to === undefined) return `has an edge that is not a pair: ${shown(pair)}`;
      edges.push([from, to]);
    }
    return { nodes: [...(membersOf(field("nodes") ?? []) ?? []), ...edges.flat()], edges };
  }
  for (const [from, successors] of entries) {
    const targets = membersOf(successors);
    if (targets === undefined)
      return `maps ${shown(from)} to ${shown(successors)}, which is not a list of states`;
    edges.push(...targets.map((to): [Value, Value] => [from, to]));
  }
  return { nodes: [...entries.map(([from]) => from), ...edges.flat()], edges };
}

/** The moves of a graph that a submission exports, if it is one. */
export function ownEdges(trial: Trial, name: string): [Value, Value][] | undefined {
  const graph = readGraph(trial.evidence.values[name]?.returned ?? null, trial);
  return typeof graph === "string" ? undefined : graph.edges;
}

/** A few states or moves, and how many more there are. */
export function showSome(items: Value[][], trial: Trial): string {
  return someOf(items.map((item) => item.map((state) => show(state, trial.language)).join(" -> ")));
}

/** The distinct items of `items` that `others` lacks. */
export function without<T>(items: T[], others: unknown[]): T[] {
  const known = new Set(others.map((other) => JSON.stringify(other)));
  return items.filter((item) => !known.has(JSON.stringify(item)) && known.add(JSON.stringify(item)));
}

export function judgeGraph(trial: Trial, rule: GraphRule): Outcome {
  const seen = trial.evidence.values[rule.name];
  if (seen === undefined) return { is: "blocked", name: rule.name };
  const name = spell(trial, rule.name);
  const location = locationOf(trial, rule.name);
  if (seen.problem !== undefined) return failed(problemFailure(trial, seen.problem, `Reading ${name}`));
  const value = seen.returned ?? null;
  const graph = readGraph(value, trial);
  if (typeof graph === "string") {
    const expected =
      trial.language === "python"
        ? "a networkx DiGraph, or a dict of successors"
        : "a Map or object of successors, or { nodes, edges }";
    const failure: Failure = {
      kind: "wrong-type",
      message: `${name} ${graph}.`,
      expected,
      actual: show(value, trial.language),
      location,
    };
    return failed(failure, { values: [value] });
  }
  if (rule.aspect === "shape") return PASSED;

  const partsOf = (it: RawGraph): Value[][] =>
    rule.aspect === "nodes" ? it.nodes.map((node) => [node]) : it.edges;
  const extra = without(partsOf(graph), partsOf(rule.allowed));
  const missing = without(partsOf(rule.required), partsOf(graph));
  if (extra.length + missing.length === 0) return PASSED;
  const [noun, wrongNoun] = rule.aspect === "nodes" ? ["state", "invalid state"] : ["move", "illegal move"];
  const sentences = [
    ...(extra.length > 0
      ? [`${name} has ${plural(extra.length, wrongNoun)}: ${showSome(extra, trial)}.`]
      : []),
    ...(missing.length > 0
      ? [`${name} lacks ${plural(missing.length, noun)}: ${showSome(missing, trial)}.`]
      : []),
  ];
  const asTexts = (items: Value[][]): string[][] =>
    items.map((item) => item.map((it) => (typeof it === "string" ? it : show(it, trial.language))));
  return failed(
    {
      kind: "wrong-graph",
      message: sentences.join(" "),
      expected:
        missing.length > 0
          ? `has ${showSome(missing.slice(0, 1), trial)}`
          : `does not have ${showSome(extra.slice(0, 1), trial)}`,
      actual: missing.length > 0 ? "does not have it" : "has it",
      location,
    },
    { values: [value], extra: asTexts(extra), missing: asTexts(missing) },
  );
}
