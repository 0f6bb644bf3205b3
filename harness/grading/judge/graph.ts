import type { Problem } from "../../model/observation.ts";
import { type GraphRule, wordsOf } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { clip, plural, someOf } from "../../model/text.ts";
import type { Value } from "../../model/value.ts";
import { describeForms, type RawGraph, readGraph } from "./graph-forms.ts";
import { filling, hasCode, lineAt, linesOf } from "./hints/source.ts";
import type { GraphLead } from "./lead.ts";
import { problemFailure } from "./problem.ts";
import { show } from "./show.ts";
import { failed, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

/** The graph that a value stands for under a rule, if it stands for one. */
export function graphIn(trial: Trial, rule: GraphRule, value: Value | undefined): RawGraph | undefined {
  const graph = readGraph(value ?? null, trial.language, rule.allowed);
  return typeof graph === "string" ? undefined : graph;
}

/** A graph's nodes or edges, whichever a rule is about. A node is a list of one. */
export function partsOf({ aspect }: GraphRule, graph: RawGraph): Value[][] {
  return aspect === "nodes" ? graph.nodes.map((node) => [node]) : graph.edges;
}

/** A few nodes or edges, and how many more there are. */
export function showSome(items: Value[][], trial: Pick<Trial, "language">, most?: number): string {
  return someOf(
    items.map((item) => item.map((node) => show(node, trial.language)).join(" -> ")),
    most,
  );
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
  if (seen.problem !== undefined) return failed(problemFailure(trial, seen.problem, `Reading ${name}`));
  const value = seen.returned ?? null;
  const location = locationOf(trial, rule.name);
  const words = wordsOf(rule);
  const graph = readGraph(value, trial.language, rule.allowed);
  const lead: GraphLead = { of: "graph", rule, extra: [], missing: [] };
  if (typeof graph === "string") {
    const expected = describeForms(trial.language, words);
    const actual = clip(show(value, trial.language), 120);
    const failure: Failure = { kind: "wrong-type", message: `${name} ${graph}.`, expected, actual, location };
    return failed(failure, lead, { values: [value] });
  }
  const asTexts = (items: Value[][]): string[][] =>
    items.map((item) => item.map((it) => (typeof it === "string" ? it : show(it, trial.language))));
  if (rule.aspect === "shape") {
    const extra = without(graph.edges, rule.allowed.edges);
    if (!isUndirected(graph) || extra.length === 0) return PASSED;
    const message = `${name} is an undirected graph: each of its ${words.edge}s also goes back.`;
    return failed(
      { kind: "wrong-type", message, location },
      { ...lead, graph },
      { values: [value], extra: asTexts(extra) },
    );
  }
  const extra = without(partsOf(rule, graph), partsOf(rule, rule.allowed));
  const missing = without(partsOf(rule, rule.required), partsOf(rule, graph));
  if (extra.length + missing.length === 0) return PASSED;
  const isEmpty = partsOf(rule, graph).length === 0;
  const failure: Failure = {
    kind: "wrong-graph",
    ...(isEmpty ? describeEmpty(name, rule) : describeDifference(trial, rule, extra, missing)),
    location,
  };
  const problem = extra.length === 0 ? interruptionOf(trial, name, isEmpty) : undefined;
  if (problem !== undefined) {
    const cause = problemFailure(trial, problem, "Loading");
    const message = `${failure.message} That may be because loading stopped early. ${cause.message}`;
    return failed({ ...cause, kind: "wrong-graph", message }, { of: "load", problem });
  }
  // An assignment's hints tell one gap from another, and would all be found in an empty graph.
  const symptom = isEmpty ? undefined : { values: [value], extra: asTexts(extra), missing: asTexts(missing) };
  return failed(failure, { ...lead, graph, extra, missing }, symptom);
}

/** The problem that stopped the load, unless it arose after all the code that fills the graph. */
function interruptionOf(trial: Trial, name: string, isEmpty: boolean): Problem | undefined {
  const { problem } = trial.evidence.loaded;
  const [lines, line] = [linesOf(trial), lineAt(trial, problem?.location)];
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
  trial: Trial,
  rule: GraphRule,
  extra: Value[][],
  missing: Value[][],
): Omit<Failure, "kind"> {
  const name = spell(trial, rule.name);
  const { node, edge } = wordsOf(rule);
  const [noun, wrongNoun] = rule.aspect === "nodes" ? [node, `invalid ${node}`] : [edge, `illegal ${edge}`];
  const sentence = (verb: string, items: Value[][], what: string): string[] =>
    items.length === 0 ? [] : [`${name} ${verb} ${plural(items.length, what)}: ${showSome(items, trial)}.`];
  return {
    message: [...sentence("has", extra, wrongNoun), ...sentence("lacks", missing, noun)].join(" "),
    ...(extra.length === 0
      ? { expected: `has ${showSome(missing.slice(0, 1), trial)}`, actual: "does not have it" }
      : { expected: `does not have ${showSome(extra.slice(0, 1), trial)}`, actual: "has it" }),
  };
}
