// Makes the graded calls, and says what each one did.
import type { Scenario } from "../../../model/scenario.ts";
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
  max,
  SafeInt32Array,
  SafeMap,
  slice,
} from "./primordials.ts";
import { describeThrown, problem } from "./problems.ts";
import { areSame, hasChanged, shadowOf } from "./shadow.ts";
import { beginRecording, pauseRecording } from "./trace/recorder.ts";
import type { World } from "./world.ts";

const MAX_DISTINCT_SAMPLES = 500;

const AN_EXCEPTION = '{"problem":{"kind":"exception"';

/** What was printed, read and written, as JSON fields that each start with a comma. */
export function effects({ terminal, disk }: World): string {
  return terminal.dialogue() + disk.takeWritten();
}

/** The JSON of the observation of something that threw. */
export function failure(world: World, thrown: unknown): string {
  pauseRecording();
  const asked = world.terminal.inputStack();
  return `{"problem":${asked === "" ? describeThrown(thrown, world.host) : problem("input", "", asked)}${effects(world)}}`;
}

export function isSurvivable(failed: string): boolean {
  return slice(failed, 0, AN_EXCEPTION.length) === AN_EXCEPTION;
}

/** Input and files are often handled in callbacks or with `await`, so a call that has them runs to its end. */
function finished({ loop }: World, result: unknown): unknown {
  const value = result instanceof Promise ? loop.settle(result) : result;
  loop.run(false);
  return value;
}

/** This loop is half of all the work of grading, so it does nothing for a call that does not need it. */
export function makeCalls(
  world: World,
  { input, files, survivesErrors, record, counts }: Scenario,
  found: Record<string, Found>,
  values: Value[],
  packed: ArrayBuffer,
  seen: string[],
): void {
  const calls = new SafeInt32Array(packed);
  const end = lengthOf(calls);
  const { terminal } = world;
  const { mark, steps } = world.host;
  const isStaged = input !== undefined || files !== undefined;
  const isPlain = !isStaged && !counts;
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
    if (record && at === end) beginRecording(args);
    try {
      let result: unknown;
      let work = 0;
      if (isPlain) result = apply(callee.value as () => unknown, callee.holder, args);
      else {
        // Two readings in a row tell what a reading costs.
        const first = steps();
        const second = steps();
        result = apply(callee.value as () => unknown, callee.holder, args);
        if (isStaged) result = finished(world, result);
        work = steps() - second - (second - first);
      }
      if (record) pauseRecording();
      const isChanged = shadow ? hasChanged(shadow, args) : original && !areSame(list as unknown[], original);
      results[index] = result;
      if (typeof result === "boolean" && !isChanged && !terminal.isUsed && isPlain) {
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
      if (counts) fields += `,"steps":${max(work, 0)}`;
      if (terminal.isUsed || isStaged) {
        fields += effects(world);
        terminal.reset(false);
      }
      seen[index] = `${fields}}`;
    } catch (thrown) {
      seen[index] = failure(world, thrown);
      if (!survivesErrors || !isSurvivable(seen[index] as string)) return;
      terminal.reset(false);
    }
  }
}

/** The JSON of the `Sample`s of calling a function many times, with commas between. */
export function sampleCalls(
  world: World,
  { repeat: count = 0, input, files }: Scenario,
  found: Record<string, Found>,
  values: Value[],
  packed: ArrayBuffer,
): string {
  const call = new SafeInt32Array(packed);
  const { value, holder } = found[values[call[0] as number] as string] as Found;
  const length = call[2] as number;
  const isStaged = input !== undefined || files !== undefined;
  const { terminal } = world;
  const { mark } = world.host;
  const tallies = new SafeMap<string, { encoded: string; count: number; first: number }>();
  terminal.reset(true);
  for (let made = 0, distinct = 0; made < count && distinct < MAX_DISTINCT_SAMPLES && !mark(); made++) {
    if (terminal.isUsed) terminal.reset(true);
    try {
      const args: unknown[] = [];
      for (let place = 0; place < length; place++)
        args[place] = decode(values[call[3 + 2 * place] as number] as Value);
      if (isStaged) {
        world.keyboard.load(input, false);
        world.disk.stage(files);
      }
      let result: unknown = apply(value as () => unknown, holder, args);
      if (isStaged) result = finished(world, result);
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
