import { filling, hasCode, lineAt, linesOf } from "../../diagnosis/hints/source.ts";
import { type Execution, locationOf, spell } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { show } from "../../languages/show.ts";
import type { Symptom } from "../../model/hint.ts";
import type { Problem } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import { clip, plural } from "../../model/text.ts";
import type { Value } from "../../model/value.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";
import { failedInLoad } from "../loading/judge.ts";
import { explainGraph } from "./explain.ts";
import { describeForms, type RawGraph, readGraph } from "./forms.ts";
import { type Difference, graphSeen, keyOfGraph, partsOf, showSome, without } from "./parts.ts";
import { type GraphRule, wordsOf } from "./rule.ts";

export const GRAPH: Kind<GraphRule> = {
  names: ({ name }) => [name],
  observe: (runner, checks) =>
    runner.run(
      [...new Set(checks.map(({ rule }) => rule.name))].map((name) => ({
        key: keyOfGraph(name),
        names: [name],
        scenario: { do: "read", name },
      })),
    ),
  judge: (execution, { rule }) => judgeGraph(execution, rule),
};

function departs(failure: Failure, difference: Difference, symptom?: Partial<Symptom>): Outcome {
  const { rule, graph } = difference;
  const holds = graph?.nodes.length === 0 ? "nothing" : "little";
  return failed(failure, {
    origin: { of: "data", name: rule.name, holds: graph?.edges.length === 0 ? holds : undefined },
    symptom,
    explain: (diagnosis) => explainGraph(diagnosis, difference),
  });
}

function judgeGraph(execution: Execution, rule: GraphRule): Outcome {
  const seen = graphSeen(execution, rule.name);
  if (seen === undefined) return { is: "blocked", name: rule.name };
  const name = spell(execution, rule.name);
  if (seen.problem !== undefined) return failed(problemFailure(execution, seen.problem, `Reading ${name}`));
  const value = seen.returned ?? null;
  const location = locationOf(execution, rule.name);
  const words = wordsOf(rule);
  const graph = readGraph(value, execution.language, rule.allowed);
  const none: Difference = { rule, extra: [], missing: [] };
  if (typeof graph === "string") {
    const expected = describeForms(execution.language, words);
    const actual = clip(show(value, execution.language), 120);
    const failure: Failure = { kind: "wrong-type", message: `${name} ${graph}.`, expected, actual, location };
    return departs(failure, none, { values: [value] });
  }
  const asTexts = (items: Value[][]): string[][] =>
    items.map((item) => item.map((it) => (typeof it === "string" ? it : show(it, execution.language))));
  if (rule.aspect === "shape") {
    const extra = without(graph.edges, rule.allowed.edges);
    if (!isUndirected(graph) || extra.length === 0) return PASSED;
    const message = `${name} is an undirected graph: each of its ${words.edge}s also goes back.`;
    return departs(
      { kind: "wrong-type", message, location },
      { ...none, graph },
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
    return failedInLoad({ ...cause, kind: "wrong-graph", message }, problem);
  }
  // An assignment's hints tell one gap from another, and would all be found in an empty graph.
  const symptom = isEmpty ? undefined : { values: [value], extra: asTexts(extra), missing: asTexts(missing) };
  return departs(failure, { rule, graph, extra, missing }, symptom);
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
