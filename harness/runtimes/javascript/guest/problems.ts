import type { FailureKind } from "../../../model/report.ts";
import type { HostFunctions } from "./bridge.ts";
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

/** The errors that stand for something absent, with what it is. */
const absences = new SafeMap<unknown, { kind: FailureKind; name: string }>();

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

export function stop(host: HostFunctions, kind: FailureKind, detail: string): never {
  host.stop(problem(kind, detail, currentStack()));
  return halt();
}

export function missingPackageError(name: string): Error {
  const error = Object.assign(new SafeError(`Cannot find package '${name}'`), { code: "MODULE_NOT_FOUND" });
  mapSet(absences, error, { kind: "missing-package", name });
  return error;
}

/** For a harmless part of Node that has no stand-in. That is a gap of ours, and never a student's zero. */
export function unsupportedError(name: string): Error {
  const error = new SafeError(`${name} is not available while grading`);
  mapSet(absences, error, { kind: "unsupported", name });
  return error;
}

/** The problem that one of the errors above stands for, or "". */
export function absenceBehind(error: { stack?: unknown }): string {
  const absent = mapGet(absences, error);
  return absent === undefined ? "" : problem(absent.kind, absent.name, `${error.stack}`);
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
    const absent = absenceBehind(thrown);
    if (absent !== "") return absent;
    if (name === "InternalError" && message === "stack overflow") return problem("stack-overflow", "", stack);
    if (name === "InternalError" && (message === "out of memory" || message === "string too long")) {
      return problem("memory", "", stack);
    }
    // QuickJS does not say what it could not call.
    const callee = message === "not a function" ? host.callee(stack) : undefined;
    const words = callee === undefined ? message : `${callee} is ${message}`;
    return problem(
      "exception",
      `${typeof name === "string" ? name : "Error"}: ${words}`,
      stack,
      typesOf(thrown),
    );
  } catch {
    return problem("exception", "a value that cannot be read", "");
  }
}
