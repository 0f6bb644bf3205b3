// Finds the answers that rounding can move far, as in a sum that cancels, by moving the arguments a little.

import { numbersIn, roundingOf } from "../../compare/numbers.ts";
import { numberOf } from "../../model/number.ts";
import { isFatal } from "../../model/observation.ts";
import type { PlannedCall } from "../../model/plan.ts";
import { seededRandom } from "../../model/random.ts";
import { isTagged, itemsOf, mapParts, type Value } from "../../model/value.ts";
import type { Reference } from "../reference.ts";
import { answersOf } from "./answers.ts";

/** Arguments move by this share of their size. That is so far that an answer which jumps adds next to no noise. */
const NUDGE = 1e-6;
/** The share by which rounding may as well have moved them: some hundreds of units in the last place. */
const ROUNDING = 1e-13;
/** An answer is only in doubt if it is this much smaller than an argument. */
const DOUBTFUL = 1e-4;
/** A loop may never end once its count is not whole. */
const LIMIT_MS = 50;

export async function withNoise(calls: PlannedCall[], reference: Reference): Promise<PlannedCall[]> {
  const noises = new Map<PlannedCall, number>();
  // Whole numbers are left alone where the reference cannot do without them.
  for (const movesWholes of [true, false]) {
    const doubtful = calls.filter((call) => !noises.has(call) && isDoubtful(call, movesWholes));
    const nudgedCalls = doubtful.map((call) => {
      const random = seededRandom(0);
      const move = (it: number): number =>
        movesWholes || !Number.isInteger(it) ? it * (1 + NUDGE * (2 * random() - 1)) : it;
      return { ...call, args: call.args.map((it) => withNumbers(it, move)) };
    });
    const observations = await reference.call(nudgedCalls, isFatal, LIMIT_MS);
    for (const [index, call] of doubtful.entries()) {
      const { returned, changed = nudgedCalls[index]?.args ?? [] } = observations[index] ?? {};
      if (returned === undefined) continue;
      const moved = [
        call.returns === undefined ? null : returned,
        call.leaves === undefined ? null : changed,
      ];
      noises.set(call, noiseBetween(numbersIn(answersOf([call])), numbersIn(moved)));
    }
  }
  return calls.map((call) => (noises.get(call) ? { ...call, noise: noises.get(call) } : call));
}

function isDoubtful(call: PlannedCall, movesWholes: boolean): boolean {
  const small = numbersIn(answersOf([call])).filter(
    (it) => !Number.isInteger(it) || (it === 0 && !movesWholes),
  );
  if (small.length === 0) return false;
  const moving = numbersIn(call.args).filter((it) => movesWholes || !Number.isInteger(it));
  const largest = moving.reduce((most, it) => Math.max(most, Math.abs(it)), 0);
  return small.some((it) => Math.abs(it) < DOUBTFUL * largest);
}

function noiseBetween(answers: number[], moved: number[]): number {
  if (answers.length !== moved.length) return 0;
  return answers.reduce((most, answer, index) => {
    const noise = Math.abs((moved[index] ?? answer) - answer) * (ROUNDING / NUDGE);
    return Number.isFinite(noise) && noise > roundingOf(Math.abs(answer)) ? Math.max(most, noise) : most;
  }, 0);
}

function withNumbers(value: Value, move: (number: number) => number): Value {
  const inner = (it: Value): Value => withNumbers(it, move);
  if (itemsOf(value) !== undefined) return mapParts(value, inner);
  if (isTagged(value) && value.is === "keyed")
    return { ...value, entries: value.entries.map(([key, it]) => [key, inner(it)]) };
  const number = numberOf(value) ?? 0;
  const moved = move(number);
  return moved !== number && Number.isFinite(moved) ? moved : value;
}
