import type { World } from "../world.ts";
import { isDeepEqual } from "./equal.ts";

class AssertionError extends Error {
  override name = "AssertionError";
  code = "ERR_ASSERTION";

  constructor({ message, ...details }: { message?: string } = {}) {
    super(message);
    Object.assign(this, details);
  }
}

type Comparison = (actual: unknown, expected: unknown) => boolean;

function refuse(message: unknown, details: object): never {
  throw message instanceof Error ? message : new AssertionError({ message: String(message), ...details });
}

const fail = (message: unknown = "Failed"): never => refuse(message, {});

/** Whether a thrown value is what `assert.throws` was told to expect. */
function isExpected(error: unknown, expected: unknown): boolean {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    const isErrorClass = expected === Error || expected.prototype instanceof Error;
    return isErrorClass ? error instanceof expected : expected(error) === true;
  }
  if (typeof expected !== "object" || expected === null) return true;
  return Object.entries(expected).every(([name, wanted]) => {
    const actual: unknown = Reflect.get(Object(error), name);
    return wanted instanceof RegExp ? wanted.test(String(actual)) : isDeepEqual(actual, wanted, true);
  });
}

export function makeAssert(world: World, strict: boolean): unknown {
  const show = (value: unknown): string =>
    world.library("inspect").inspect(value, { breakLength: Infinity, compact: true });
  const assertion =
    (holds: Comparison, relation: string) =>
    (actual: unknown, expected: unknown, message?: unknown): void => {
      if (!holds(actual, expected))
        refuse(message ?? `Expected ${show(actual)} ${relation} ${show(expected)}`, { actual, expected });
    };
  const pair = (name: string, holds: Comparison, relation = "equal"): object => ({
    [name]: assertion(holds, `to ${relation}`),
    [name === "match" ? "doesNotMatch" : `not${name.charAt(0).toUpperCase()}${name.slice(1)}`]: assertion(
      (a, b) => !holds(a, b),
      `not to ${relation}`,
    ),
  });
  const ok = (value: unknown, message?: unknown): void =>
    void (value || fail(message ?? "The asserted expression is false"));
  const checkThrown = (error: unknown, expected: unknown): void => {
    if (!isExpected(error, expected)) throw error;
  };
  const assert = Object.assign(
    (value: unknown, message?: unknown) => ok(value, message),
    // biome-ignore lint/suspicious/noDoubleEquals: the loose assertions are defined by ==
    pair("equal", (a, b) => Object.is(a, b) || (!strict && a == b)),
    pair("strictEqual", Object.is),
    pair("deepEqual", (a, b) => isDeepEqual(a, b, strict)),
    pair("deepStrictEqual", (a, b) => isDeepEqual(a, b, true)),
    pair("match", (text, pattern) => (pattern as RegExp).test(String(text)), "match"),
    {
      AssertionError,
      ok,
      fail,
      ifError: (value: unknown) => void (value == null || fail(value)),
      throws(action: () => unknown, expected?: unknown) {
        try {
          action();
        } catch (error) {
          return checkThrown(error, expected);
        }
        return fail("Missing expected exception");
      },
      doesNotThrow: (action: () => unknown) => void action(),
      rejects: (work: unknown, expected?: unknown) =>
        (async () => (typeof work === "function" ? work() : work))().then(
          () => fail("Missing expected rejection"),
          (error) => checkThrown(error, expected),
        ),
      doesNotReject: async (work: unknown) => void (await (typeof work === "function" ? work() : work)),
    },
  );
  return Object.defineProperty(assert, "strict", {
    enumerable: true,
    get: () => world.builtin("assert/strict"),
  });
}
