// Questions about the steps of a recording, which are named by their places in it.

import type { Execution } from "../../execution/execution.ts";
import { describeLocation } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { ancestorsOf, is, locationOf, type Node } from "../../source/syntax.ts";
import { isSameLine, lineAt, linesOf, linesUnder, wordsIn } from "../hints/source.ts";

/** One turn of a loop: the test that began it, and its last step. */
export interface Turn {
  from: number;
  to: number;
}

/** What a variable held after one of the steps. */
export interface Version {
  index: number;
  value: Value;
}

export function isSameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Tells whether the statement that holds a node has run. One outside all functions ran while the file loaded. */
export function hasRun(steps: Step[]): (node: Node) => boolean {
  const lines = new Set(steps.map(({ location }) => describeLocation(location)));
  const isLoaded = steps[0]?.depth !== 0;
  return (node) => {
    const around = [node, ...ancestorsOf(node)];
    const statement = around.find((it) => it.role === "statement" || is(it, "if")) ?? node;
    if (isLoaded && !around.some((it) => is(it, "function"))) return true;
    return [node, statement].some((it) => lines.has(describeLocation(locationOf(it))));
  };
}

/** The turns that were under way at a step, from the innermost loop out. */
export function loopsAround(execution: Execution, steps: Step[], index: number): Turn[] {
  const turns: Turn[] = [];
  const seen = new Set<string>();
  const depth = steps[index]?.depth ?? 0;
  for (let from = index; from >= 0; from--) {
    const head = steps[from] as Step;
    const key = JSON.stringify(head.location);
    if (head.test?.of !== "loop" || head.depth > depth || seen.has(key)) continue;
    seen.add(key);
    const to = head.test.outcome ? endOfTurn(execution, steps, from) : -1;
    if (to >= index) turns.push({ from, to });
  }
  return turns;
}

/** A turn lasts until its loop is tested again, or until a break or a return leads out of the loop's lines. */
function endOfTurn(execution: Execution, steps: Step[], from: number): number {
  const head = steps[from] as Step;
  const line = lineAt(execution, head.location);
  const body = line ? [line, ...linesUnder(line, linesOf(execution))] : [];
  const isPast = ({ depth, location, test }: Step): boolean =>
    depth < head.depth ||
    (depth === head.depth &&
      ((test?.of === "loop" && isSameLine(location, head.location)) ||
        !body.some((it) => isSameLine(it.location, location))));
  const next = steps.findIndex((step, at) => at > from && isPast(step));
  return (next < 0 ? steps.length : next) - 1;
}

/** Whether a step left this value in a variable, by itself or as the last item of a list. */
export function makes({ set = [], entered }: Step, wanted: Value | undefined): boolean {
  return (
    !entered && set.some(([, value]) => [value, itemsOf(value)?.at(-1)].some((it) => isSameValue(it, wanted)))
  );
}

export function codeAt(execution: Execution, steps: Step[], index: number): string {
  return lineAt(execution, steps[index]?.location)?.code ?? "";
}

/** Each value that a variable was given before a step, by that step's function or by a callback inside it. */
export function versionsOf(steps: Step[], name: string, before: number): Version[] {
  const { depth, location } = steps[before] as Step;
  const start = steps.findLastIndex((step, at) => at < before && step.entered && step.depth === depth);
  const head = steps[start]?.location.line ?? 0;
  const isInside = (step: Step): boolean =>
    step.depth === depth ||
    (step.location.file === location.file && head < step.location.line && step.location.line < location.line);
  return steps.flatMap((step, index) =>
    index > start && index < before && !step.entered && isInside(step)
      ? (step.set ?? []).flatMap(([it, value]) => (it === name ? [{ index, value }] : []))
      : [],
  );
}

/** The last versions of the variables that a step's line names. */
export function inputsOf(execution: Execution, steps: Step[], index: number): (Version & { name: string })[] {
  const line = lineAt(execution, steps[index]?.location);
  return [...wordsIn(line ? [line] : [])].flatMap((name) =>
    versionsOf(steps, name, index)
      .slice(-1)
      .map((version) => ({ ...version, name })),
  );
}
