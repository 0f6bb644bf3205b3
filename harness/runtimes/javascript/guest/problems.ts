import type { FailureKind } from "../../../model/report.ts";
import { GUEST_ROOT, type HostFunctions } from "./bridge.ts";
import {
  getPrototypeOf,
  isObject,
  mapGet,
  mapSet,
  quote,
  SafeError,
  SafeMap,
  toText,
} from "./primordials.ts";

/** The errors that stand for an absent package, with its name. */
const absences = new SafeMap<unknown, string>();

/** A problem as JSON. `more` holds further fields, each after a comma. */
export function problem(kind: FailureKind, detail: string, stack: string, more = ""): string {
  return `{"kind":"${kind}","detail":${quote(detail, 1000)},"stack":${quote(stack, 4000)}${more}}`;
}

export function currentStack(): string {
  return new SafeError().stack ?? "";
}

/** Waits for the interrupt that follows a stop or a time limit. Unlike an error, that cannot be caught. */
export function halt(): never {
  for (;;);
}

/** An async function turns even the interrupt into a rejection, so code may run on after a stop. It must do nothing. */
export const request = { isStopped: false };

export function stop(host: HostFunctions, kind: FailureKind, detail: string, stack = currentStack()): never {
  request.isStopped = true;
  host.stop(problem(kind, detail, stack));
  return halt();
}

/** For each error that left a `throw`: whether it arose while the one that was meant was being made. */
const accidents = new WeakMap<object, boolean>();
const isAccident: (error: object) => boolean | undefined = accidents.get.bind(accidents);
const setAccident: (error: object, is: boolean) => void = accidents.set.bind(accidents);

/** The compiler has a `throw` work out its error through this. */
export function toThrow(make: () => unknown): unknown {
  const note = (error: unknown, is: boolean): unknown => {
    if (isObject(error) && isAccident(error) === undefined) setAccident(error, is);
    return error;
  };
  try {
    return note(make(), false);
  } catch (error) {
    throw note(error, true);
  }
}

/** QuickJS's own class for its limits, with V8's words for each. */
const { prototype: internalError } = Reflect.get(globalThis, "InternalError");
const LIMITS: [ours: string, inNode: string, FailureKind][] = [
  ["stack overflow", "Maximum call stack size exceeded", "stack-overflow"],
  ["string too long", "Invalid string length", "memory"],
  ["out of memory", "Array buffer allocation failed", "memory"],
];

function limitBehind(error: unknown): (typeof LIMITS)[number] | undefined {
  if (!isObject(error) || getPrototypeOf(error) !== internalError) return undefined;
  for (let index = 0; index < LIMITS.length; index++) {
    const limit = LIMITS[index];
    if (error.message === limit?.[0] || error.message === limit?.[1]) return limit;
  }
  return undefined;
}

/** The compiler has each `catch` say this first. V8's stack starts with the message, and has nothing of the driver's. */
export function caught(error: Error, readsStack: boolean): void {
  const limit = limitBehind(error);
  if (limit !== undefined) error.message = limit[1];
  if (!readsStack || !(error instanceof SafeError) || !error.stack?.startsWith("    at ")) return;
  error.stack = [error, ...error.stack.split("\n").filter((frame) => frame.includes(GUEST_ROOT))].join("\n");
}

export function missingPackageError(name: string): Error {
  const error = Object.assign(new SafeError(`Cannot find package '${name}'`), { code: "MODULE_NOT_FOUND" });
  mapSet(absences, error, name);
  return error;
}

/** The names of an error's class and of those above it, as a JSON field. */
function typesOf(error: object): string {
  let names = "";
  let above: { constructor?: { name?: unknown } } | null = getPrototypeOf(error);
  for (let left = 20; left > 0 && above !== null && getPrototypeOf(above) !== null; left--) {
    const name = above.constructor?.name;
    if (typeof name === "string" && name !== "") names += `${names && ","}${quote(name, 80)}`;
    above = getPrototypeOf(above);
  }
  return `,"types":[${names}]`;
}

/** The problem that a thrown value stands for. Anything at all can be thrown. */
export function describeThrown(thrown: unknown, host: HostFunctions): string {
  try {
    if (!isObject(thrown) || typeof thrown.message !== "string") {
      const shown =
        typeof thrown === "string" ? quote(thrown, 400) : isObject(thrown) ? "an object" : toText(thrown);
      return problem("exception", `${shown} (thrown, though it is not an Error)`, "");
    }
    const { name, message } = thrown;
    const stack = typeof thrown.stack === "string" ? thrown.stack : "";
    const absent = mapGet(absences, thrown);
    if (absent !== undefined) return problem("missing-package", absent, stack);
    const limit = limitBehind(thrown);
    if (limit !== undefined) return problem(limit[2], "", stack);
    // QuickJS does not say what it could not call.
    const callee = message === "not a function" ? host.callee(stack) : undefined;
    const words = callee === undefined ? message : `${callee} is ${message}`;
    return problem(
      "exception",
      `${typeof name === "string" ? name : "Error"}: ${words}`,
      stack,
      typesOf(thrown) + (isAccident(thrown) ? ',"isAccident":true' : ""),
    );
  } catch {
    return problem("exception", "a value that cannot be read", "");
  }
}
