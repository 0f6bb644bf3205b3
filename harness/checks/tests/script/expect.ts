// Vitest's own matchers, with each use noted.
import {
  ASYMMETRIC_MATCHERS_OBJECT,
  chai,
  customMatchers,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from "@vitest/expect";
import { type Claim, ledger, linesOf, note, noting } from "./ledger.ts";

type Members = Record<string, (...args: unknown[]) => unknown>;

/** Which library the file was written for, where they differ. */
export const flavour = { isVitest: false };

const RELATIONS: Record<string, [plain: string, negated?: string, ...implied: unknown[]]> = {
  toBe: ["is", "is not"],
  toEqual: ["==", "!="],
  toStrictEqual: ["==", "!="],
  toBeCloseTo: ["near"],
  toBeTruthy: ["true", "false"],
  toBeFalsy: ["false", "true"],
  toBeNull: ["is", "is not", null],
  toBeUndefined: ["is", "is not", undefined],
  toBeDefined: ["is not", "is", undefined],
  toBeLessThan: ["<"],
  toBeLessThanOrEqual: ["<="],
  toBeGreaterThan: [">"],
  toBeGreaterThanOrEqual: [">="],
};
const THROWS = /^toThrow(Error)?$/;

export function unsupported(what: string): never {
  throw new Error(`nimgrade does not support ${what}`);
}

function matching(actual: unknown, message: unknown, name: string, isNot: boolean, args: unknown[]): unknown {
  const assertion = chai.expect(actual, message as string | undefined);
  return ((isNot ? assertion.not : assertion) as unknown as Members)[name]?.(...args);
}

function match(
  actual: unknown,
  message: unknown,
  site: Pick<Claim, "name" | "lines">,
  args: unknown[],
): unknown {
  const isNot = site.name.startsWith("not.");
  const name = site.name.replace("not.", "");
  if (THROWS.test(name) && typeof actual === "function") {
    const [wanted] = args;
    // Jest compares only the message of an error that is given whole.
    const isByMessage = wanted instanceof Error && !flavour.isVitest;
    return throwing(
      site,
      () => actual(),
      isNot ? undefined : (wanted ?? Error),
      (again) => matching(again, message, name, isNot, isByMessage ? [exactly(wanted.message)] : args),
    );
  }
  const [plain, negated, ...implied] = (Object.hasOwn(RELATIONS, name) && RELATIONS[name]) || [];
  const relation = isNot ? negated : plain;
  const operands = [actual, ...(relation === undefined ? args : [...implied, ...args].slice(0, 1))];
  return noting({ ...site, relation: relation ?? `.${site.name}`, operands }, () =>
    matching(actual, message, name, isNot, args),
  );
}

function exactly(text: string): RegExp {
  return new RegExp(`^${text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}$`);
}

/**
 * Runs an action once, and has the library judge a stand-in that does the same. An error that is not the `wanted`
 * one goes on as it is, so that it is told with its line.
 */
export function throwing(
  site: Pick<Claim, "name" | "lines">,
  action: () => unknown,
  wanted: unknown,
  assertion: (again: () => void) => unknown,
): void {
  const claim = { ...site, relation: "raises", operands: [describe(wanted)] };
  try {
    action();
  } catch (thrown) {
    try {
      assertion(() => {
        throw thrown;
      });
    } catch (error) {
      note(wanted === undefined ? { ...claim, relation: "" } : claim, { error });
      throw thrown;
    }
    note({ ...claim, operands: [] });
    return;
  }
  noting({ ...claim, operands: wanted === undefined ? [] : claim.operands }, () => {
    assertion(() => {});
    if (wanted !== undefined) throw new Error("nothing was thrown");
  });
}

function describe(wanted: unknown): string {
  if (typeof wanted === "function") return wanted === Error || wanted.name === "" ? "an error" : wanted.name;
  if (wanted instanceof RegExp) return `an error whose message matches ${wanted}`;
  const text: unknown = typeof wanted === "string" ? wanted : Object(wanted).message;
  return typeof text === "string" ? `an error that says ${JSON.stringify(text)}` : "an error";
}

/** The promise's reason, as an action that throws it, or one that does nothing. */
export async function settled(promise: unknown): Promise<() => void> {
  try {
    await (typeof promise === "function" ? promise() : promise);
    return () => {};
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

export function awaited<Result>(assertion: Promise<Result>): Promise<Result> {
  ledger.pending.push(assertion.catch(() => {}));
  return assertion;
}

function chain(actual: unknown, message: unknown, lines: number[], words: string[]): object {
  const get = (_: object, key: string | symbol): unknown => {
    if (typeof key === "symbol" || key === "then") return undefined;
    if (["not", "resolves", "rejects"].includes(key)) return chain(actual, message, lines, [...words, key]);
    const site = { name: words.includes("not") ? `not.${key}` : key, lines };
    const member = Object.getOwnPropertyDescriptor(chai.Assertion.prototype, key);
    if (member === undefined) return unsupported(key);
    if (member.get !== undefined) {
      // Chai's chains, as in `.to.equal(1)`, throw for themselves.
      note({ ...site, relation: "", operands: [] });
      const assertion = chai.expect(actual, message as string | undefined);
      return Reflect.get(words.includes("not") ? assertion.not : assertion, key);
    }
    return (...args: unknown[]) => {
      if (words.includes("resolves"))
        return awaited(Promise.resolve(actual).then((value) => match(value, message, site, args)));
      if (!words.includes("rejects")) return match(actual, message, site, args);
      return awaited(
        settled(actual).then((again) => {
          if (THROWS.test(key)) return match(again, message, site, args);
          try {
            again();
          } catch (reason) {
            return match(reason, message, site, args);
          }
          return throwing(site, again, Error, () => {});
        }),
      );
    };
  };
  return new Proxy({}, { get });
}

export function makeExpect(): unknown {
  for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);
  const expect = (actual: unknown, message?: unknown): object => chain(actual, message, linesOf(), []);
  const statics = chai.expect as unknown as Members;
  const extend = (matchers: object): unknown => statics.extend?.(expect, matchers);
  const fail = (message?: string): never => chai.assert.fail(message);
  Object.assign(expect, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT), {
    extend,
    fail,
    unreachable: fail,
    soft: expect,
    assertions: (wanted: number) =>
      Object.assign(ledger, { isCountRight: (count: number) => count === wanted }),
    hasAssertions: () => Object.assign(ledger, { isCountRight: (count: number) => count > 0 }),
  });
  Reflect.set(globalThis, GLOBAL_EXPECT, expect);
  setState({}, expect as never);
  extend(customMatchers);
  return expect;
}
