import { around, hasCode, linesBehind } from "../../diagnosis/hints/source.ts";
import {
  type Execution,
  failed,
  locationOf,
  type Outcome,
  PASSED,
  spell,
} from "../../execution/execution.ts";
import type { WalkOrigin } from "../../execution/origin.ts";
import { problemFailure } from "../../execution/problem.ts";
import { describeType, show } from "../../languages/show.ts";
import type { Observation, Sample } from "../../model/observation.ts";
import { type WalkRule, wordsOf } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Failure } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { graphIn, showSome, without } from "./judge.ts";

/** Errors that no graph can bring about. */
const OWN_ERROR = /^(NameError|ReferenceError|NotImplementedError|Error: .*not written)/;

const successorTable = remembered(({ graph }: WalkRule) => {
  const table = new Map<Value, string[]>();
  for (const [from, to] of graph.edges) table.set(from, [...(table.get(from) ?? []), to]);
  return table;
});

function successorsOf(rule: WalkRule, state: Value | undefined): string[] {
  return state === undefined ? [rule.start] : (successorTable(rule).get(state) ?? []);
}

/** How many states of a path are right, if not all of it is. */
function firstWrongStep(rule: WalkRule, path: Value): number | undefined {
  if (!Array.isArray(path)) return 0;
  const wrong = path.findIndex(
    (state, index) => !successorsOf(rule, path[index - 1]).some((next) => next === state),
  );
  if (wrong >= 0) return wrong;
  return successorsOf(rule, path.at(-1)).length > 0 ? path.length : undefined;
}

export function isLegalWalk(rule: WalkRule, { problem, returned = null }: Observation): boolean {
  return problem === undefined && firstWrongStep(rule, returned) === undefined;
}

function pathsOf(samples: Sample[]): Value[] {
  return without(
    samples.map(({ observation }) => observation.returned ?? null),
    [],
  );
}

function unusedEdges(rule: WalkRule, paths: Value[]): [string, string][] {
  const takes = (path: Value, [from, to]: [string, string]): boolean =>
    Array.isArray(path) && path.some((state, index) => state === to && path[index - 1] === from);
  const unused = rule.graph.edges.filter((edge) => !paths.some((path) => takes(path, edge)));
  return without(unused, []);
}

export function countOf(samples: Sample[]): number {
  return samples.reduce((sum, { count }) => sum + count, 0);
}

/** Whether more walks could still change the verdict. */
export function needsMoreWalks(rule: WalkRule, samples: Sample[]): boolean {
  if (!samples.every(({ observation }) => isLegalWalk(rule, observation))) return false;
  const count = countOf(samples);
  return count < rule.atLeast || (count < rule.atMost && unusedEdges(rule, pathsOf(samples)).length > 0);
}

export function judgeWalks(execution: Execution, rule: WalkRule): Outcome {
  const samples = execution.evidence.samples[rule.name];
  if (samples === undefined) return { is: "blocked", name: rule.name };
  const common = { call: `${spell(execution, rule.name)}()`, location: locationOf(execution, rule.name) };
  const paths = pathsOf(samples);
  const { edge, walk } = wordsOf(rule);

  if (rule.aspect === "legal") {
    // The first that went wrong is the cheapest to play again for a trace.
    const wrong = samples.find(({ observation }) => !isLegalWalk(rule, observation));
    if (wrong === undefined) return PASSED;
    const { problem, returned: path = null } = wrong.observation;
    const origin = originOf(rule, samples, wrong);
    if (problem !== undefined) {
      const failure = problemFailure(execution, problem, "The call");
      return failed({ ...failure, ...common, location: problem.location ?? common.location }, origin);
    }
    return failed(
      { ...describeWrongPath(execution, rule, path), ...common },
      { ...origin, place: firstWrongStep(rule, path) },
      {
        values: [
          path,
          ...samples.flatMap(({ observation }) =>
            observation.problem ? [] : [observation.returned ?? null],
          ),
        ],
      },
    );
  }

  if (needsMoreWalks(rule, samples)) {
    const message = `The calls were so slow that time ran out before there were enough ${walk}s to judge.`;
    return failed({ kind: "timeout", message, ...common });
  }
  const missing = unusedEdges(rule, paths);
  if (missing.length === 0) return PASSED;
  const { length } = rule.graph.edges;
  const forks = new Set<Value>(missing.map(([from]) => from));
  const forkIn = ({ observation }: Sample): number =>
    (itemsOf(observation.returned ?? null) ?? []).findIndex((node) => forks.has(node));
  const passing = samples.find((sample) => forkIn(sample) >= 0);
  return failed(
    {
      kind: "missing-move",
      message: `In ${plural(rule.atMost, walk)}, ${plural(missing.length, edge)} never came up: ${showSome(missing, execution)}.`,
      expected: `all ${length} ${edge}s`,
      actual: `${plural(length - missing.length, edge)}, in ${plural(paths.length, `different ${walk}`)}`,
      ...common,
    },
    passing && { ...originOf(rule, samples, passing), place: forkIn(passing) + 1 },
    { values: paths, missing },
  );
}

/** Walks are asked for in lots, and a sample's place counts from the start of its own. */
function originOf(rule: WalkRule, samples: Sample[], sample: Sample): WalkOrigin {
  const lot = samples.findLastIndex(({ first }, index) => first === 0 && index <= samples.indexOf(sample));
  const earlier = countOf(samples.slice(0, Math.max(lot, 0))) + (sample.first ?? 0);
  return { of: "walk", rule, seen: sample.observation, earlier };
}

/** Whether all that is wrong with the walks is also wrong with the submission's graph of this name. */
export function inheritsFaults(execution: Execution, rule: WalkRule, graphName: string): boolean {
  const samples = execution.evidence.samples[rule.name] ?? [];
  const graphRule = execution.plan.checks
    .map((it) => it.rule)
    .find((it) => it.kind === "graph" && it.name === graphName);
  const edges =
    graphRule?.kind === "graph"
      ? graphIn(execution, graphRule, execution.evidence.values[graphName]?.returned)?.edges
      : undefined;
  const problem = samples.find(({ observation }) => observation.problem)?.observation.problem;
  const readsGraph = hasCode(linesBehind(execution, [rule.name]), around("", spell(execution, graphName)));
  // Looking for what a wrong graph lacks ends in an error, and going round in its circles does not end.
  // An error with no place is one of the call itself, such as a parameter too many.
  const isOwn =
    problem?.kind === "exception" && (problem.location === undefined || OWN_ERROR.test(problem.detail));
  if (problem !== undefined) return readsGraph && !isOwn;
  if (edges === undefined || edges.length === 0) return readsGraph;
  const has = (from?: Value, to?: Value): boolean => edges.some(([a, b]) => a === from && (to ?? b) === b);
  const paths = pathsOf(samples);
  if (rule.aspect === "covering") {
    // What lies beyond an edge that the graph lacks cannot come up either.
    const reached = new Set(paths.flat());
    return (
      !needsMoreWalks(rule, samples) &&
      unusedEdges(rule, paths).every((edge) => !has(...edge) || !reached.has(edge[0]))
    );
  }
  return paths.every((path) => {
    const index = firstWrongStep(rule, path);
    if (index === undefined) return true;
    if (!Array.isArray(path) || (index === 0 && (has(rule.start) || !has(path[0])))) return false;
    const followsGraph = path.slice(1).every((state, before) => has(path[before], state));
    return followsGraph && (index < path.length || !has(path.at(-1)));
  });
}

function describeWrongPath({ language }: Execution, rule: WalkRule, path: Value): Failure {
  const shown = (value: Value | undefined): string => show(value ?? null, language);
  const actual = shown(path);
  const { node, edge, walk } = wordsOf(rule);
  if (!Array.isArray(path)) {
    const wanted = describeType([], language);
    const message = `The call returned ${describeType(path, language)}, not ${wanted}.`;
    return {
      kind: "wrong-type",
      message,
      expected: `${wanted} of ${node}s, from ${shown(rule.start)} on`,
      actual,
    };
  }
  const index = firstWrongStep(rule, path) ?? 0;
  const [previous, state] = [path[index - 1], path[index]];
  const options = successorsOf(rule, previous).map(shown).join(" or ");
  const failure = (message: string, expected: string): Failure => ({
    kind: "wrong-path",
    message,
    expected,
    actual,
  });
  if (index === 0)
    return failure(
      state === undefined ? "The path is empty." : `The path starts at ${shown(state)}.`,
      `${options} first`,
    );
  const expected = `${options || "nothing"} after ${shown(previous)}`;
  if (state === undefined)
    return failure(`The path stops at ${shown(previous)}, before the ${walk} is over.`, expected);
  return failure(
    `The path goes from ${shown(previous)} to ${shown(state)}, which is not a legal ${edge}.`,
    expected,
  );
}
