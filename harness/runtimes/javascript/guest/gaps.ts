// What the sandbox does not have: packages, and parts of Node. Each can be named, and to use one gives no grade.
import { GUEST_ROOT, type HostFunctions } from "./bridge.ts";
import NODE_NAMES from "./node-names.json" with { type: "json" };
import {
  defineField,
  defineProperty,
  deleteProperty,
  getOwnPropertyDescriptor,
  isObject,
} from "./primordials.ts";
import { currentStack, problem, stop } from "./problems.ts";

type Absence = "missing-package" | "unsupported";

let host: HostFunctions;
/** While a file is imported, it may set up colours or register tests that no graded call needs. */
let isLenient = false;
/** The first use that was let pass, and may have spoilt a result. */
let suspect: { kind: Absence; name: string; stack: string } | undefined;
/** To register a test spoils nothing. */
const TEST_RUNNER = /^(vitest|jest|@jest\/globals|mocha|chai)$/;
const ABSENT = " is not available>";
const gapGetters = new WeakSet<object>();
const noteGap: (getter: object) => void = gapGetters.add.bind(gapGetters);
export const isGap = gapGetters.has.bind(gapGetters) as (getter: unknown) => boolean;

/** What a test runner would provide to tests that stand in the graded file. */
const TEST_GLOBALS = [
  ...["describe", "suite", "test", "it", "expect", "vi", "jest"],
  ...["before", "after", "beforeAll", "afterAll", "beforeEach", "afterEach"],
];
const runner = absentPackage("vitest");
const globals: Record<string, unknown> = globalThis;

export function reportGapsTo(theHost: HostFunctions): void {
  host = theHost;
}

export function beginLeniency(): void {
  isLenient = true;
  for (const name of TEST_GLOBALS) globals[name] = runner;
}

/** Returns the first use of something absent that was let pass, as the JSON of a problem, or "". */
export function endLeniency(): string {
  isLenient = false;
  // A later `it` or `test` that was never declared is still an error.
  for (let index = 0; index < TEST_GLOBALS.length; index++) {
    const name = TEST_GLOBALS[index] as string;
    if (getOwnPropertyDescriptor(globals, name)?.value === runner) deleteProperty(globals, name);
  }
  return suspect === undefined ? "" : problem(suspect.kind, suspect.name, suspect.stack);
}

/** Stops the code, since a `catch` around the use would turn our gap into a wrong answer. */
export function useAbsent(name: string, kind: Absence = "unsupported"): undefined {
  if (!isLenient) stop(host, kind, name);
  if (!TEST_RUNNER.test(name)) suspect ??= { kind, name, stack: currentStack() };
  return undefined;
}

/** A use whose result is printed on the same line, as that of a package for colours is, spoils nothing either. */
export function notePrinted(text: string): void {
  if (suspect === undefined || !isLenient || !text.includes(ABSENT)) return;
  const lineOf = (stack: string): string | undefined => new RegExp(`${GUEST_ROOT}/.*?:\\d+`).exec(stack)?.[0];
  if (lineOf(suspect.stack) === lineOf(currentStack())) suspect = undefined;
}

/**
 * Something that can be imported and taken apart, but not used. Where a use is let pass, a call gives the same
 * stand-in again, and as a text it is one that no right answer holds.
 */
function standIn(name: string, kind: Absence): unknown {
  const use = (): object => useAbsent(name, kind) ?? stub;
  const asText = (): string => use() && `<${name}${ABSENT}`;
  const stub: object = new Proxy(class {}, {
    get(target, key) {
      if (key === "then") return undefined;
      if (key === Symbol.toPrimitive || key === Symbol.for("nodejs.util.inspect.custom")) return asText;
      return key === "prototype" ? target.prototype : stub;
    },
    apply: use,
    // Only to make one spoils nothing. To make one's own subclass does, since the stand-in takes its place.
    construct: (_, __, made) => (made === stub && isLenient ? stub : use()),
  });
  return stub;
}

export function absentPackage(name: string): unknown {
  return standIn(name, "missing-package");
}

export function unsupported(name: string): unknown {
  return standIn(name, "unsupported");
}

/**
 * Gives an imitation every name that Node's own has at this `path`, and likewise all that it holds.
 * `tools/node-names.ts` says how the names are written.
 */
export function withGaps<Imitation>(path: string, imitation: Imitation, holders: unknown[] = []): Imitation {
  const names = getOwnPropertyDescriptor(NODE_NAMES, path)?.value as string | undefined;
  if (names === undefined || !isObject(imitation) || holders.includes(imitation)) return imitation;
  if (names.startsWith("=")) return withGaps(names.slice(1), imitation, holders);
  for (const listed of names.split(" ")) {
    const isFunction = listed.endsWith("(");
    const name = isFunction ? listed.slice(0, -1) : listed;
    const inner = path === "globalThis" ? name : `${path}.${name}`;
    if (name in imitation) {
      withGaps(inner, getOwnPropertyDescriptor(imitation, name)?.value, [...holders, imitation]);
      continue;
    }
    const label = inner.replace(".prototype", "").replace(/^node:(?=.*\.)/, "");
    // A value may only be compared, which no stand-in could notice, so to read it is to use it.
    const get = (): unknown => (isFunction ? undefined : useAbsent(label)) ?? unsupported(label);
    noteGap(get);
    defineProperty(imitation, name, {
      get,
      set(this: object, value: unknown) {
        defineField(this, name, value);
      },
      configurable: true,
    });
  }
  return imitation;
}
