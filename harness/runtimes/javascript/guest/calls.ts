// Makes the graded calls, and says what each one did.
import { VALUE_LIMITS, type Value } from "../../../model/value.ts";
import type { PackedCalls } from "./bridge.ts";
import { decode } from "./decode.ts";
import { encode, keyOf } from "./encode.ts";
import type { Found } from "./exports.ts";
import { apply, copyList, create, isArray, mapEach, mapGet, mapSet, parse, SafeMap } from "./primordials.ts";
import { describeThrown, problem } from "./problems.ts";
import { areSame, hasChanged, type Shadow, shadowOf } from "./shadow.ts";
import { watchArguments } from "./trace/recorder.ts";
import type { World } from "./world.ts";

const MAX_DISTINCT_SAMPLES = 500;

/** The JSON of the observation of something that threw. */
export function failure({ terminal, host }: World, thrown: unknown): string {
  const asked = terminal.inputStack();
  return `{"problem":${asked === "" ? describeThrown(thrown, host) : problem("input", "", asked)}${terminal.printed()}}`;
}

/** The JSON of each observation goes into `seen` as it is made, so that a stop loses none. */
export function makeCalls(world: World, found: Record<string, Found>, json: string, seen: string[]): void {
  const { values, shapes, calls }: PackedCalls = parse(json);
  const { terminal } = world;
  const { mark } = world.host;
  const results: Record<number, unknown> = create(null);
  const firstReturnedBy = new SafeMap<unknown, number>();
  for (let index = 0, at = 0; at < calls.length && !mark(); index++) {
    const { value, holder } = found[values[calls[at++] as number] as string] as Found;
    const reuse = calls[at++] as number;
    const count = calls[at++] as number;
    const first = at;
    const args: unknown[] = [];
    let isRich = false;
    for (let place = 0; place < count; place++) {
      const which = calls[at++] as number;
      const shape = shapes[which];
      if (shape === "b") args[place] = values[which];
      else if (shape === "l") args[place] = copyList(values[which] as unknown[]);
      else {
        args[place] = decode(values[which] as Value);
        isRich = true;
      }
    }
    if (reuse >= 0) args[0] = results[reuse];
    const shadow: Shadow | undefined = isRich ? shadowOf(args, count * VALUE_LIMITS.parts * 2) : undefined;
    watchArguments(args);
    terminal.reset(false);
    try {
      const result: unknown = apply(value as () => unknown, holder, args);
      let fields = `{"returned":${encode(result)}`;
      let isChanged = shadow !== undefined && hasChanged(shadow, args);
      let isArgument = false;
      for (let place = 0; place < count; place++) {
        const arg = args[place];
        if (typeof arg !== "object") continue;
        if (arg === result) isArgument = true;
        if (isRich || arg === null) continue;
        const original = values[calls[first + place] as number];
        if (!isArray(arg) || !isArray(original) || !areSame(arg, original)) isChanged = true;
      }
      if (isChanged) fields += `,"changed":${encode(args)}`;
      results[index] = result;
      if (typeof result === "object" && result !== null) {
        const earlier = mapGet(firstReturnedBy, result);
        if (isArgument) fields += ',"sameAs":"argument"';
        else if (earlier !== undefined) fields += `,"sameAs":${earlier}`;
        else mapSet(firstReturnedBy, result, index);
      }
      seen[index] = `${fields}${terminal.printed()}}`;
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
  for (let made = 0, distinct = 0; made < count && distinct < MAX_DISTINCT_SAMPLES && !mark(); made++) {
    terminal.reset(true);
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
