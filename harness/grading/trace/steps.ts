// Questions about the steps of a recording, which are named by their places in it.
import type { Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { isSameLine, lineAt, linesOf, linesUnder } from "../judge/hints/source.ts";
import type { Trial } from "../judge/trial.ts";

/** One turn of a loop: the test that began it, and its last step. */
export interface Turn {
  from: number;
  to: number;
}

export function isSameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The turns that were under way at a step, from the innermost loop out. */
export function loopsAround(trial: Trial, steps: Step[], index: number): Turn[] {
  const turns: Turn[] = [];
  const seen = new Set<string>();
  const depth = steps[index]?.depth ?? 0;
  for (let from = index; from >= 0; from--) {
    const head = steps[from] as Step;
    const key = JSON.stringify(head.location);
    if (head.test?.of !== "loop" || head.depth > depth || seen.has(key)) continue;
    seen.add(key);
    const to = head.test.outcome ? endOfTurn(trial, steps, from) : -1;
    if (to >= index) turns.push({ from, to });
  }
  return turns;
}

/** A turn lasts until its loop is tested again, or until a break or a return leads out of the loop's lines. */
function endOfTurn(trial: Trial, steps: Step[], from: number): number {
  const head = steps[from] as Step;
  const line = lineAt(trial, head.location);
  const body = line ? [line, ...linesUnder(line, linesOf(trial))] : [];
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
