import { filling, hasCode, lineAt, linesOf } from "../../diagnosis/hints/source.ts";
import {
  type Execution,
  failed,
  locationOf,
  type Outcome,
  PASSED,
  spell,
} from "../../execution/execution.ts";
import type { GraphOrigin } from "../../execution/origin.ts";
import { problemFailure } from "../../execution/problem.ts";
import { show } from "../../languages/show.ts";
import type { Problem } from "../../model/observation.ts";
import { type GraphRule, wordsOf } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { clip, plural, someOf } from "../../model/text.ts";
import type { Value } from "../../model/value.ts";
import { describeForms, type RawGraph, readGraph } from "./forms.ts";

/** The graph that a value stands for under a rule, if it stands for one. */
export function graphIn(
  execution: Execution,
  rule: GraphRule,
  value: Value | undefined,
): RawGraph | undefined {
  const graph = readGraph(value ?? null, execution.language, rule.allowed);
  return typeof graph === "string" ? undefined : graph;
}

/** A graph's nodes or edges, whichever a rule is about. A node is a list of one. */
export function partsOf({ aspect }: GraphRule, graph: RawGraph): Value[][] {
  return aspect === "nodes" ? graph.nodes.map((node) => [node]) : graph.edges;
}

/** A few nodes or edges, and how many more there are. */
export function showSome(items: Value[][], execution: Pick<Execution, "language">, most?: number): string {
  return someOf(
    items.map((item) => item.map((node) => show(node, execution.language)).join(" -> ")),
    most,
  );
}

/** The distinct items of `items` that `others` lacks. */
export function without<T>(items: T[], others: unknown[]): T[] {
  const known = new Set(others.map((other) => JSON.stringify(other)));
  return items.filter((item) => !known.has(JSON.stringify(item)) && known.add(JSON.stringify(item)));
}

export function judgeGraph(execution: Execution, rule: GraphRule): Outcome {
  const seen = execution.evidence.values[rule.name];
  if (seen === undefined) return { is: "blocked", name: rule.name };
  const name = spell(execution, rule.name);
  if (seen.problem !== undefined) return failed(problemFailure(execution, seen.problem, `Reading ${name}`));
  const value = seen.returned ?? null;
  const location = locationOf(execution, rule.name);
  const words = wordsOf(rule);
  const graph = readGraph(value, execution.language, rule.allowed);
  const origin: GraphOrigin = { of: "graph", rule, extra: [], missing: [] };
  if (typeof graph === "string") {
    const expected = describeForms(execution.language, words);
    const actual = clip(show(value, execution.language), 120);
    const failure: Failure = { kind: "wrong-type", message: `${name} ${graph}.`, expected, actual, location };
    return failed(failure, origin, { values: [value] });
  }
  const asTexts = (items: Value[][]): string[][] =>
    items.map((item) => item.map((it) => (typeof it === "string" ? it : show(it, execution.language))));
  if (rule.aspect === "shape") {
    const extra = without(graph.edges, rule.allowed.edges);
    if (!isUndirected(graph) || extra.length === 0) return PASSED;
    const message = `${name} is an undirected graph: each of its ${words.edge}s also goes back.`;
    return failed(
      { kind: "wrong-type", message, location },
      { ...origin, graph },
      { values: [value], extra: asTexts(extra) },
    );
  }
  const extra = without(partsOf(rule, graph), partsOf(rule, rule.allowed));
  const missing = without(partsOf(rule, rule.required), partsOf(rule, graph));
  if (extra.length + missing.length === 0) return PASSED;
  const isEmpty = partsOf(rule, graph).length === 0;
  const failure: Failure = {
    kind: "wrong-graph",
    ...(isEmpty ? describeEmpty(name, rule) : describeDifference(execution, rule, extra, missing)),
    location,
  };
  const problem = extra.length === 0 ? interruptionOf(execution, name, isEmpty) : undefined;
  if (problem !== undefined) {
    const cause = problemFailure(execution, problem, "Loading");
    const message = `${failure.message} That may be because loading stopped early. ${cause.message}`;
    return failed({ ...cause, kind: "wrong-graph", message }, { of: "load", problem });
  }
  // An assignment's hints tell one gap from another, and would all be found in an empty graph.
  const symptom = isEmpty ? undefined : { values: [value], extra: asTexts(extra), missing: asTexts(missing) };
  return failed(failure, { ...origin, graph, extra, missing }, symptom);
}

/** The problem that stopped the load, unless it arose after all the code that fills the graph. */
function interruptionOf(execution: Execution, name: string, isEmpty: boolean): Problem | undefined {
  const { problem } = execution.evidence.loaded;
  const [lines, line] = [linesOf(execution), lineAt(execution, problem?.location)];
  if (isEmpty || line === undefined) return isEmpty ? problem : undefined;
  const start = lines.findLastIndex((it, at) => at <= lines.indexOf(line) && /^\S/.test(it.code));
  return hasCode(lines.slice(Math.max(0, start)), filling(name)) ? problem : undefined;
}

function isUndirected({ edges }: RawGraph): boolean {
  const backwards = edges.map(([from, to]) => [to, from]);
  return edges.some(([from, to]) => from !== to) && without(backwards, edges).length === 0;
}

function describeEmpty(name: string, rule: GraphRule): Omit<Failure, "kind"> {
  const { node, edge } = wordsOf(rule);
  return {
    message: rule.aspect === "nodes" ? `${name} is empty.` : `${name} has its ${node}s, but no ${edge}s.`,
  };
}

function describeDifference(
  execution: Execution,
  rule: GraphRule,
  extra: Value[][],
  missing: Value[][],
): Omit<Failure, "kind"> {
  const name = spell(execution, rule.name);
  const { node, edge } = wordsOf(rule);
  const [noun, wrongNoun] = rule.aspect === "nodes" ? [node, `invalid ${node}`] : [edge, `illegal ${edge}`];
  const sentence = (verb: string, items: Value[][], what: string): string[] =>
    items.length === 0
      ? []
      : [`${name} ${verb} ${plural(items.length, what)}: ${showSome(items, execution)}.`];
  return {
    message: [...sentence("has", extra, wrongNoun), ...sentence("lacks", missing, noun)].join(" "),
    ...(extra.length === 0
      ? { expected: `has ${showSome(missing.slice(0, 1), execution)}`, actual: "does not have it" }
      : { expected: `does not have ${showSome(extra.slice(0, 1), execution)}`, actual: "has it" }),
  };
}
