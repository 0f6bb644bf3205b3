import { around, hasCode, linesBehind } from "../../diagnosis/hints/source.ts";
import { type Execution, locationOf, spell } from "../../execution/execution.ts";
import { runOne } from "../../execution/open.ts";
import { problemFailure } from "../../execution/problem.ts";
import { describeType, show } from "../../languages/show.ts";
import type { Symptom } from "../../model/hint.ts";
import type { Sample } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import type { Result, Scenario } from "../../model/scenario.ts";
import type { Session } from "../../model/session.ts";
import type { Limits } from "../../model/settings.ts";
import { plural } from "../../model/text.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";
import { graphIn, graphSeen, showSome } from "./parts.ts";
import { type GraphRule, isGraphRule, type WalkRule, wordsOf } from "./rule.ts";
import {
  countOf,
  firstWrongStep,
  isLegalWalk,
  keyOfWalks,
  needsMoreWalks,
  pathsOf,
  successorsOf,
  unusedEdges,
  type WrongWalk,
} from "./walks.ts";
import { explainWalk } from "./walks-explain.ts";

/** Enough that a walk with 1 chance in 500 is all but sure to be among the first lot. */
const FIRST_WALKS = 5000;
const MORE_WALKS = 15_000;
/** Errors that no graph can bring about. */
const OWN_ERROR = /^(NameError|ReferenceError|NotImplementedError|Error: .*not written)/;

export const WALKS: Kind<WalkRule> = {
  names: ({ name }) => [name],
  async observe(runner, checks) {
    for (const rule of new Map(checks.map(({ rule }) => [rule.name, rule])).values()) {
      const scenario: Scenario = { do: "call", calls: [{ name: rule.name, args: [] }] };
      const request = { key: keyOfWalks(rule.name), names: [rule.name], scenario };
      await runner.runWith(request, (session) => sample(session, scenario, rule, runner.limits));
    }
  },
  judge(execution, { rule }) {
    const outcome = judgeWalks(execution, rule);
    if (outcome.is !== "failed") return outcome;
    return {
      ...outcome,
      isClearOfLoad: ["wrong-path", "missing-move"].includes(outcome.failure.kind),
      // A function that walks a wrong graph faithfully is not at fault itself.
      followsFrom: (other) => isGraphRule(other.rule) && inheritsFaults(execution, rule, other.rule),
    };
  },
};

async function sample(session: Session, walk: Scenario, rule: WalkRule, limits: Limits): Promise<Result> {
  const deadline = session.spentMs + limits.samplingMs;
  // A first call may build a table, so it gets as long as loading does.
  const limitMs = Math.max(limits.callMs, limits.loadMs);
  const samples: Sample[] = [];
  while (needsMoreWalks(rule, samples) && session.spentMs < deadline) {
    const repeat = Math.min(samples.length === 0 ? FIRST_WALKS : MORE_WALKS, rule.atMost - countOf(samples));
    const { samples: more = [] } = await runOne(
      session,
      { ...walk, repeat },
      limitMs,
      deadline - session.spentMs,
    );
    if (countOf(more) === 0) break;
    samples.push(...more);
  }
  return { observations: [], samples };
}

function shownBy(failure: Failure, walk: WrongWalk | undefined, symptom?: Partial<Symptom>): Outcome {
  return failed(failure, {
    symptom,
    origin: walk && { of: "call", name: walk.rule.name, problem: walk.seen.problem },
    explain: walk && ((diagnosis) => explainWalk(diagnosis, walk)),
  });
}

function judgeWalks(execution: Execution, rule: WalkRule): Outcome {
  const samples = execution.evidence.results[keyOfWalks(rule.name)]?.samples;
  if (samples === undefined) return { is: "blocked", name: rule.name };
  const common = { call: `${spell(execution, rule.name)}()`, location: locationOf(execution, rule.name) };
  const paths = pathsOf(samples);
  const { edge, walk } = wordsOf(rule);

  if (rule.aspect === "legal") {
    // The first that went wrong is the cheapest to play again for a trace.
    const wrong = samples.find(({ observation }) => !isLegalWalk(rule, observation));
    if (wrong === undefined) return PASSED;
    const { problem, returned: path = null } = wrong.observation;
    const shown = walkOf(rule, samples, wrong);
    if (problem !== undefined) {
      const failure = problemFailure(execution, problem, "The call");
      return shownBy({ ...failure, ...common, location: problem.location ?? common.location }, shown);
    }
    return shownBy(
      { ...describeWrongPath(execution, rule, path), ...common },
      { ...shown, place: firstWrongStep(rule, path) },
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
  return shownBy(
    {
      kind: "missing-move",
      message: `In ${plural(rule.atMost, walk)}, ${plural(missing.length, edge)} never came up: ${showSome(missing, execution)}.`,
      expected: `all ${length} ${edge}s`,
      actual: `${plural(length - missing.length, edge)}, in ${plural(paths.length, `different ${walk}`)}`,
      ...common,
    },
    passing && { ...walkOf(rule, samples, passing), place: forkIn(passing) + 1 },
    { values: paths, missing },
  );
}

/** Walks are asked for in lots, and a sample's place counts from the start of its own. */
function walkOf(rule: WalkRule, samples: Sample[], sample: Sample): WrongWalk {
  const lot = samples.findLastIndex(({ first }, index) => first === 0 && index <= samples.indexOf(sample));
  const earlier = countOf(samples.slice(0, Math.max(lot, 0))) + (sample.first ?? 0);
  return { rule, seen: sample.observation, earlier };
}

/** Whether all that is wrong with the walks is also wrong with the submission's own graph. */
function inheritsFaults(execution: Execution, rule: WalkRule, graph: GraphRule): boolean {
  const samples = execution.evidence.results[keyOfWalks(rule.name)]?.samples ?? [];
  const edges = graphIn(execution, graph, graphSeen(execution, graph.name)?.returned)?.edges;
  const problem = samples.find(({ observation }) => observation.problem)?.observation.problem;
  const readsGraph = hasCode(linesBehind(execution, [rule.name]), around("", spell(execution, graph.name)));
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
