import { makeConsole } from "./console.ts";
import { withGaps } from "./gaps.ts";
import { installIntl } from "./intl.ts";
import { halt } from "./problems.ts";
import type { Process } from "./process.ts";
import { mendQuirks, replaceMethod } from "./quirks.ts";
import { makeTimers } from "./timers.ts";
import { doingNothing, ignore, type World } from "./world.ts";

/** A pause for effect costs nothing. A longer one is a hang. */
const LONGEST_PAUSE_MS = 5000;

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** Gives QuickJS the globals that a beginner's Node program uses, with time and chance made repeatable. */
export function installGlobals(world: World, process: Process): void {
  const { clock } = world;
  Math.random = clock.random;
  Date.now = clock.now;
  const FrozenDate = new Proxy(Date, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length === 0 ? [clock.now()] : args, newTarget),
    apply: (target) => new target(clock.now()).toString(),
  });
  Object.assign(globalThis, {
    global: globalThis,
    process,
    console: makeConsole(world, process),
    Date: FrozenDate,
    performance: {
      now: clock.elapsed,
      timeOrigin: 0,
      ...doingNothing("mark measure clearMarks clearMeasures"),
    },
    ...makeTimers(world.loop),
    queueMicrotask: (action: () => void) => void Promise.resolve().then(() => action()),
    structuredClone: (value: unknown) => clone(value, new Map()),
  });
  for (const name of ["Buffer", "URL", "TextEncoder", "TextDecoder", "crypto", "atob", "btoa", "prompt"]) {
    defineLazily(name, () => world.builtin(`#${name}`));
  }
  installIntl(world);
  mendQuirks();
  replaceMethod(Date.prototype, "constructor", FrozenDate);
  // Waiting with a time limit is how synchronous code sleeps. The inspect library needs the object too.
  fillIn(globalThis, "Atomics", {
    wait: (...args: unknown[]) => (Number(args[3]) <= LONGEST_PAUSE_MS ? "timed-out" : halt()),
  });
  fillIn(Error, "captureStackTrace", ignore);
  fillIn(Symbol, "dispose", Symbol("Symbol.dispose"));
  fillIn(Symbol, "asyncDispose", Symbol("Symbol.asyncDispose"));
  fillIn(
    Array,
    "fromAsync",
    async (source: AsyncIterable<unknown>, map = (item: unknown, _index: number) => item) => {
      const items: unknown[] = [];
      for await (const item of source) items.push(await map(item, items.length));
      return items;
    },
  );
  withGaps("globalThis", globalThis);
}

function fillIn(holder: object, name: string, value: unknown): void {
  if (!(name in holder)) replaceMethod(holder, name, value);
}

function defineLazily(name: string, make: () => unknown): void {
  const set = (value: unknown): void => replaceMethod(globalThis, name, value);
  Object.defineProperty(globalThis, name, { get: make, set, configurable: true });
}

function clone(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (typeof value === "function" || typeof value === "symbol")
    throw new TypeError(`A ${typeof value} could not be cloned.`);
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const inner = (item: unknown): unknown => clone(item, copies);
  const start = <T>(copy: T): T => {
    copies.set(value, copy);
    return copy;
  };
  if (value instanceof Date) return new Date(value);
  if (value instanceof Error) return new (ERRORS.find((it) => value instanceof it) ?? Error)(value.message);
  if (value instanceof Number || value instanceof String || value instanceof Boolean)
    return Object(value.valueOf());
  if (value instanceof RegExp) return new RegExp(value);
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return (value as Uint8Array).slice();
  if (value instanceof Map)
    return [...value].reduce((map, [key, item]) => map.set(inner(key), inner(item)), start(new Map()));
  if (value instanceof Set) return [...value].reduce((set, item) => set.add(inner(item)), start(new Set()));
  const copy = start<object>(Array.isArray(value) ? new Array(value.length) : {});
  for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, inner(item));
  return copy;
}
