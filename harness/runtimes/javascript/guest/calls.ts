// Makes the graded calls, and says what each one did.
import { VALUE_LIMITS, type Value } from "../../../model/value.ts";
import { SHAPE } from "./bridge.ts";
import { decode } from "./decode.ts";
import { encode, keyOf } from "./encode.ts";
import type { Found } from "./exports.ts";
import {
  apply,
  copyList,
  create,
  includes,
  isArray,
  lengthOf,
  mapEach,
  mapGet,
  mapSet,
  SafeInt32Array,
  SafeMap,
} from "./primordials.ts";
import { describeThrown, problem } from "./problems.ts";
import { areSame, hasChanged, shadowOf } from "./shadow.ts";
import { tracer, watchArguments } from "./trace/recorder.ts";
import type { World } from "./world.ts";

const MAX_DISTINCT_SAMPLES = 500;

/** The JSON of the observation of something that threw. */
export function failure({ terminal, host }: World, thrown: unknown): string {
  const asked = terminal.inputStack();
  return `{"problem":${asked === "" ? describeThrown(thrown, host) : problem("input", "", asked)}${terminal.printed()}}`;
}

/**
 * The JSON of each observation goes into `seen` as it is made, so that a stop loses none.
 * This loop is half of all the work of grading, so it does nothing for a call that does not need it.
 */
export function makeCalls(
  world: World,
  found: Record<string, Found>,
  values: Value[],
  packed: ArrayBuffer,
  seen: string[],
): void {
  const calls = new SafeInt32Array(packed);
  const end = lengthOf(calls);
  const { terminal } = world;
  const { mark } = world.host;
  const { bare, listOfBare } = SHAPE;
  const results: Record<number, unknown> = create(null);
  const firstReturnedBy = new SafeMap<unknown, number>();
  terminal.reset(false);
  for (let index = 0, at = 0; at < end && !mark(); index++) {
    const callee = found[values[calls[at++] as number] as string] as Found;
    const reuse = calls[at++] as number;
    const count = calls[at++] as number;
    const args: unknown[] = [];
    // Most calls have one list of bare values, which is compared with its original. Others need a shadow.
    let original: unknown[] | undefined;
    let list: unknown[] | undefined;
    let isRich = false;
    for (let place = 0; place < count; place++) {
      const value = values[calls[at++] as number] as Value;
      const shape = calls[at++];
      if (shape === bare) args[place] = value;
      else if (shape === listOfBare && !original) {
        original = value as unknown[];
        args[place] = list = copyList(original);
      } else {
        args[place] = decode(value);
        isRich = true;
      }
    }
    if (reuse >= 0) {
      const reused = results[reuse];
      if (args[0] === list && isArray(reused)) list = reused;
      else isRich = true;
      args[0] = reused;
    }
    const shadow = isRich ? shadowOf(args, count * VALUE_LIMITS.parts * 2) : undefined;
    if (tracer.on) watchArguments(args);
    try {
      const result: unknown = apply(callee.value as () => unknown, callee.holder, args);
      const isChanged = shadow ? hasChanged(shadow, args) : original && !areSame(list as unknown[], original);
      results[index] = result;
      if (typeof result === "boolean" && !isChanged && !terminal.isUsed) {
        seen[index] = result ? "true" : "false";
        continue;
      }
      let fields = `{"returned":${encode(result)}`;
      if (isChanged) fields += `,"changed":${encode(args)}`;
      if (typeof result === "object" && result !== null) {
        const earlier = mapGet(firstReturnedBy, result);
        if (includes(args, result)) fields += ',"sameAs":"argument"';
        else if (earlier !== undefined) fields += `,"sameAs":${earlier}`;
        else mapSet(firstReturnedBy, result, index);
      }
      if (terminal.isUsed) {
        fields += terminal.printed();
        terminal.reset(false);
      }
      seen[index] = `${fields}}`;
    } catch (thrown) {
      seen[index] = failure(world, thrown);
      return;
    }
  }
}

/** The JSON of the `Sample`s of calling a function many times, with commas between. */
export function sampleCalls(world: World, { value, holder }: Found, count: number): string {
  const { terminal } = world;
  const { mark } = world.host;
  const tallies = new SafeMap<string, { encoded: string; count: number; first: number }>();
  terminal.reset(true);
  for (let made = 0, distinct = 0; made < count && distinct < MAX_DISTINCT_SAMPLES && !mark(); made++) {
    if (terminal.isUsed) terminal.reset(true);
    try {
      const result: unknown = apply(value as () => unknown, holder, []);
      const key = keyOf(result);
      const tally = mapGet(tallies, key) ?? { encoded: encode(result), count: 0, first: made };
      if (tally.count++ > 0) continue;
      distinct += 1 + (key.length >> 10);
      mapSet(tallies, key, tally);
    } catch (thrown) {
      return `{"count":1,"first":${made},"observation":${failure(world, thrown)}}`;
    }
  }
  let samples = "";
  mapEach(tallies, ({ count, first, encoded }) => {
    samples += `${samples === "" ? "" : ","}{"count":${count},"first":${first},"observation":{"returned":${encoded}}}`;
  });
  return samples;
}
