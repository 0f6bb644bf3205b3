// What the sandbox does not have: packages, and parts of Node. Each can be named, and says what it is when it is used.
import { deleteProperty, getOwnPropertyDescriptor, isObject, SafeError } from "./primordials.ts";
import { absenceBehind, missingPackageError, unsupportedError } from "./problems.ts";

/** Node's modules that only compute. The others reach the machine, which student code is refused. */
const HARMLESS =
  /^(assert|async_hooks|buffer|console|crypto|events|path|perf_hooks|querystring|readline|stream|string_decoder|test|timers|url|util|v8|zlib)\b/;

export const UNSUPPORTED_GLOBALS = [
  "AbortController",
  "AbortSignal",
  "Blob",
  "CustomEvent",
  "DOMException",
  "Event",
  "EventTarget",
  "MessageChannel",
  "PerformanceObserver",
  "ReadableStream",
  "TransformStream",
  "URLSearchParams",
  "WritableStream",
];

/** While a file loads, it may set up colours or register tests that no graded call needs. */
let isLenient = true;
/** The first use that was let pass, as the JSON of a problem. */
let suspect = "";

/** What a test runner would provide to tests that stand in the graded file. */
const TEST_GLOBALS = [
  ...["describe", "suite", "test", "it", "expect", "vi", "jest"],
  ...["before", "after", "beforeAll", "afterAll", "beforeEach", "afterEach"],
];
const runner = absentPackage("vitest");
const globals: Record<string, unknown> = globalThis;

/** They last only while loading, so that a later `it` or `test` that was never declared is still an error. */
export function installTestGlobals(): void {
  for (const name of TEST_GLOBALS) globals[name] = runner;
}

/** From now on every use of something absent fails. Returns the first that did not, or "". */
export function endLeniency(): string {
  isLenient = false;
  for (let index = 0; index < TEST_GLOBALS.length; index++) {
    const name = TEST_GLOBALS[index] as string;
    if (getOwnPropertyDescriptor(globals, name)?.value === runner) deleteProperty(globals, name);
  }
  return suspect;
}

/**
 * Something that can be imported and taken apart, but fails when any part of it is used. While loading, one with a
 * `label` is let pass: a call gives the same stand-in again, and as a text it is the label, which no right answer holds.
 */
function standIn(makeError: () => Error, label?: string): unknown {
  const use = (): object => {
    if (!isLenient || label === undefined) throw makeError();
    suspect ||= absenceBehind(makeError());
    return stub;
  };
  const asText = (): string => use() && `<${label} is not available>`;
  const stub: object = new Proxy(class {}, {
    get(target, key) {
      if (key === "then") return undefined;
      if (key === Symbol.toPrimitive || key === Symbol.for("nodejs.util.inspect.custom")) return asText;
      return key === "prototype" ? target.prototype : stub;
    },
    apply: use,
    // Only to make one spoils nothing. To make one's own subclass does, since the stand-in takes its place.
    construct: (_, __, made) => (made === stub && isLenient && label !== undefined ? stub : use()),
  });
  return stub;
}

export function absentPackage(name: string): unknown {
  return standIn(() => missingPackageError(name), name);
}

export function unsupported(name: string): unknown {
  return standIn(() => unsupportedError(name), name);
}

/** A module's stand-in, if it has one, with all the members that the real one has. */
export function withGaps(module: string, imitation: unknown, members: string[]): unknown {
  if (!isObject(imitation)) return absentFrom(module);
  for (const member of members) if (!(member in imitation)) imitation[member] = absentFrom(module, member);
  return imitation;
}

function absentFrom(module: string, member?: string): unknown {
  const name = member === undefined ? `node:${module}` : `${member} from node:${module}`;
  if (HARMLESS.test(module)) return unsupported(name);
  return standIn(() => new SafeError(`${name} is not available while grading`));
}
