import type { FailureKind } from "../../../model/report.ts";
import type { Host } from "./bridge.ts";
import { isObject, mapGet, mapSet, quote, SafeError, SafeMap, toText } from "./primordials.ts";

/** The errors that stand for something absent, with what it is. */
const absences = new SafeMap<unknown, { kind: FailureKind; name: string }>();

export function problem(kind: FailureKind, detail: string, stack: string): string {
  return `{"kind":"${kind}","detail":${quote(detail, 1000)},"stack":${quote(stack, 4000)}}`;
}

export function currentStack(): string {
  return new SafeError().stack ?? "";
}

/** Waits for the interrupt that follows a stop or a time limit. Unlike an error, that cannot be caught. */
export function halt(): never {
  for (;;);
}

export function stop(host: Host, kind: FailureKind, detail: string): never {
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

/** The problem that a thrown value stands for. Anything at all can be thrown. */
export function describeThrown(thrown: unknown): string {
  try {
    if (!isObject(thrown) || typeof thrown.message !== "string") {
      const shown =
        typeof thrown === "string" ? quote(thrown, 400) : isObject(thrown) ? "an object" : toText(thrown);
      return problem("exception", `${shown} (thrown, though it is not an Error)`, "");
    }
    const { name, message } = thrown;
    const stack = typeof thrown.stack === "string" ? thrown.stack : "";
    const absent = mapGet(absences, thrown);
    if (absent !== undefined) return problem(absent.kind, absent.name, stack);
    if (name === "InternalError" && message === "stack overflow") return problem("stack-overflow", "", stack);
    if (name === "InternalError" && (message === "out of memory" || message === "string too long")) {
      return problem("memory", "", stack);
    }
    return problem("exception", `${typeof name === "string" ? name : "Error"}: ${message}`, stack);
  } catch {
    return problem("exception", "a value that cannot be read", "");
  }
}
