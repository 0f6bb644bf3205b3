// Finds the step at fault in the recording of a load that built a graph.

import { type Diagnosis, withTrace } from "../../diagnosis/diagnosis.ts";
import { indentOf, lineAt, linesOf, linesUnder } from "../../diagnosis/hints/source.ts";
import { isSameValue, loopsAround, makes, type Turn } from "../../diagnosis/trace/steps.ts";
import type { Blame } from "../../diagnosis/trace/summary.ts";
import { type Execution, spell } from "../../execution/execution.ts";
import { codeFrame } from "../../execution/frame.ts";
import type { Failure, Location } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import type { Value } from "../../model/value.ts";
import type { Difference } from "./parts.ts";
import { graphIn, partsOf, showSome, without } from "./parts.ts";
import type { GraphRule } from "./rule.ts";

/** What one step did to the graph's nodes or edges. */
interface Change {
  index: number;
  gained: Value[][];
  lost: Value[][];
  isEmpty: boolean;
}

export async function explainGraph(
  diagnosis: Diagnosis,
  difference: Difference,
): Promise<Failure | undefined> {
  const { execution, recorder } = diagnosis;
  const recording = await recorder.load(difference.rule.name);
  // A recording that was cut before the graph was finished would blame the wrong line.
  const last = recording.steps.findLast(({ watched }) => watched !== undefined)?.watched;
  const isFinished =
    !recording.isCut || isSameValue(graphIn(execution, difference.rule, last), difference.graph);
  const failure = isFinished
    ? withTrace(diagnosis, recording, graphBlame(execution, recording.steps, difference))
    : undefined;
  const location = lineInLiteral(execution, failure?.location, difference);
  return failure && location
    ? { ...failure, location, frame: codeFrame(execution.evidence.outline.texts, location) }
    : failure;
}

export function changesOf(execution: Execution, rule: GraphRule, steps: Step[], start?: Value): Change[] {
  const partsIn = (value: Value | undefined): Value[][] =>
    partsOf(rule, graphIn(execution, rule, value) ?? { nodes: [], edges: [] });
  let before = partsIn(start);
  return steps.flatMap(({ watched }, index) => {
    if (watched === undefined) return [];
    const after = partsIn(watched);
    const change = {
      index,
      gained: without(after, before),
      lost: without(before, after),
      isEmpty: after.length === 0,
    };
    before = after;
    return [change];
  });
}

/** The step that added what is wrong or took away what is missing, or else the one that passed it over. */
function graphBlame(execution: Execution, steps: Step[], difference: Difference): Blame | undefined {
  const { rule, graph, extra, missing } = difference;
  const changes = changesOf(execution, rule, steps);
  const isShape = rule.aspect === "shape";
  const has = (items: Value[][], item: Value[] | undefined): boolean =>
    items.some((it) => isSameValue(it, item));
  const name = spell(execution, rule.name);
  const blame = (culprit: number, ...others: number[]): Blame => {
    const keys = [culprit, ...others.filter((index) => index >= 0)];
    const notes = isShape ? [] : changes.map((it) => [it.index, describeChange(execution, name, it, extra)]);
    const from = startOfStatement(execution, steps, Math.min(...keys));
    return { culprit, from, to: Math.max(...keys), keys, notes: Object.fromEntries(notes) };
  };
  const last = changes.at(-1);
  if (last === undefined) return undefined;
  const idle = changes.every(({ isEmpty }) => isEmpty) && !isShape ? idleLoop(steps) : undefined;
  if (idle !== undefined)
    return { culprit: idle, from: idle, to: idle, notes: { [idle]: "the loop makes no turns" } };
  // An undirected graph is that from the start. A value that is no graph is shown as it ended up.
  if (isShape) return blame((graph && changes[0] ? changes[0] : last).index);

  const adding = changes.findLast(({ gained }) => has(gained, extra[0]));
  if (adding !== undefined) {
    const since = changes[changes.indexOf(adding) - 1]?.index ?? -1;
    return blame(
      adding.index,
      steps.findIndex((step, at) => at > since && at < adding.index && makes(step, extra[0]?.at(-1))),
    );
  }
  const losing = changes.findLast(({ lost }) => missing.some((it) => has(lost, it)));
  if (losing !== undefined) {
    const filling = changes.findLast(
      ({ index, gained }) => index < losing.index && has(gained, losing.lost[0]),
    );
    return blame(losing.index, filling?.index ?? -1);
  }
  const growing = changes.filter(({ gained }) => gained.length > 0);
  const [culprit = last.index, ...others] = omission(execution, steps, growing, difference);
  return blame(culprit, ...others);
}

/** What was never added has no step of its own. The test or the loop that passed it over comes first here. */
function omission(
  execution: Execution,
  steps: Step[],
  growing: Change[],
  { rule, missing }: Difference,
): number[] {
  const isSibling = ([from, to]: Value[]): boolean =>
    to !== undefined && missing.some(([other]) => other === from);
  const sibling = growing.find(({ gained }) => gained.some(isSibling));
  const near = (sibling ?? growing.at(-1))?.index;
  if (near === undefined) return [];
  const turns = loopsAround(execution, steps, near);
  for (const { from, to } of sibling ? turns.slice(0, 2) : []) {
    const guard = steps.findIndex((step, at) => at > from && at <= to && isRefusal(execution, step));
    if (guard >= 0) return [guard, near];
  }
  // Where the graph ends too soon, a guard may have refused all that came after its last growth.
  const lastGuard = steps.findIndex((step, at) => at > near && isRefusal(execution, step));
  const hasStart = !missing.some(([node]) => node === rule.required.nodes[0]);
  if (!sibling && hasStart && lastGuard >= 0) return [lastGuard, near];
  const valuesOf = ({ from }: Turn): number => {
    const tests = steps.filter(
      ({ test, location }) => test?.outcome && isSameValue(location, steps[from]?.location),
    );
    return new Set(tests.map(({ set }) => JSON.stringify(set))).size;
  };
  // Of several loops, the one that counts furthest is the likeliest to stop short.
  // Beside an edge that is there, only a loop with a single turn is a suspect.
  const [turn] = sibling
    ? turns.slice(0, 1).filter((it) => valuesOf(it) === 1)
    : turns.toSorted((a, b) => valuesOf(b) - valuesOf(a));
  const end = steps.findIndex(
    ({ test, location }, at) =>
      at > near && test?.outcome === false && turn && isSameValue(location, steps[turn.from]?.location),
  );
  return end < 0 ? [near] : [end, near];
}

/** In a graph that is written out over many lines, the line that holds what is wrong or should hold what is missing. */
function lineInLiteral(
  execution: Execution,
  head: Location | undefined,
  { extra, missing }: Difference,
): Location | undefined {
  const opening = lineAt(execution, head);
  if (opening === undefined || !/= *[\w .<>,[\]]*[[{(]+$/.test(opening.code)) return undefined;
  const names = extra[0] ?? missing[0]?.slice(0, 1) ?? [];
  const holding = linesUnder(opening, linesOf(execution)).filter(({ text }) =>
    names.every((name) => ['"', "'"].some((quote) => text.includes(quote + name + quote))),
  );
  const asKey = holding.find(({ text }) => ['":', "':"].some((end) => text.includes(names[0] + end)));
  return (asKey ?? (extra.length > 0 ? holding[0] : undefined))?.location;
}

/** A test of order that came out false, as a guard against going too far does. */
function isRefusal(execution: Execution, { test, location }: Step): boolean {
  return test?.of === "if" && !test.outcome && /[<>]/.test(lineAt(execution, location)?.code ?? "");
}

/** What is `wrong` is named before the rest. */
export function describeChange(
  execution: Execution,
  name: string,
  { gained, lost, isEmpty }: Change,
  wrong: Value[][] = [],
): string {
  if (isEmpty && lost.length > 0) return `${name} is now empty`;
  const rest = without(gained, wrong);
  const parts = [
    gained.length > 0 ? `${name} gains ${showSome([...without(gained, rest), ...rest], execution, 1)}` : "",
    lost.length > 0 ? `${name} loses ${showSome(lost, execution, 1)}` : "",
  ];
  return parts.filter(Boolean).join("; ");
}

/** Where the current turn of the file's outermost statement around a step began. */
function startOfStatement(execution: Execution, steps: Step[], index: number): number {
  const isOutermost = ({ depth, location }: Step): boolean => {
    const line = depth === 0 ? lineAt(execution, location) : undefined;
    return line !== undefined && indentOf(line) === 0;
  };
  const start = steps.findLastIndex((step, at) => at <= index && isOutermost(step));
  return start === index || steps[start]?.test?.outcome ? start : start + 1;
}

/** The first loop that never made a turn. */
function idleLoop(steps: Step[]): number | undefined {
  const placeOf = ({ location }: Step): string => JSON.stringify(location);
  const turning = new Set(steps.filter(({ test }) => test?.of === "loop" && test.outcome).map(placeOf));
  const idle = steps.findIndex((step) => step.test?.of === "loop" && !turning.has(placeOf(step)));
  return idle < 0 ? undefined : idle;
}
