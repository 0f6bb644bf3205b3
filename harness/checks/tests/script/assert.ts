// Node's `assert` and Chai's, with each use noted.
import { awaited, settled, throwing } from "./expect.ts";
import { linesOf, noting } from "./ledger.ts";

type Assertion = (...args: unknown[]) => unknown;

const RELATIONS: Record<string, string> = {
  ok: "true",
  strictEqual: "is",
  deepStrictEqual: "==",
  notStrictEqual: "is not",
  notDeepStrictEqual: "!=",
  notEqual: "!=",
  notDeepEqual: "!=",
};

/** Student code may have changed Node's module before the test file got it. */
export const library = { isChanged: false };

function holds(assertion: () => unknown): boolean {
  try {
    assertion();
    return true;
  } catch {
    return false;
  }
}

export function watched(assert: Assertion, isStrict: boolean): Assertion {
  const member = (name: string, real: Assertion): Assertion => {
    if (/^(deep|strict|deepStrict)?equal$/i.test(name) && holds(() => real([0], [1])))
      library.isChanged = true;
    return (...args) => {
      const [first, second] = args;
      const site = { name, lines: linesOf() };
      const judge = (action: unknown): void =>
        throwing(site, action as Assertion, typeof second === "string" ? Error : (second ?? Error), (again) =>
          (Reflect.get(assert, "throws") as Assertion)(again, ...args.slice(1)),
        );
      if (name === "throws") return judge(first);
      if (name === "rejects") return awaited(settled(first).then(judge));
      const loose = /^(deepE|e)qual$/.test(name) ? (isStrict ? "==" : "loosely equal") : undefined;
      const relation = loose ?? RELATIONS[name] ?? "";
      const operands = relation === "" ? [] : relation === "true" ? [first] : [first, second];
      if (!name.startsWith("doesNot") || name === "doesNotMatch")
        return noting({ ...site, relation, operands }, () => real(...args));
      noting({ ...site, relation, operands }, () => {});
      return real(...args);
    };
  };
  const whole: Assertion = new Proxy(member("ok", assert), {
    get(_, key) {
      if (key === "__esModule") return true;
      if (key === "default") return whole;
      const real: unknown = Reflect.get(assert, key);
      if (typeof real !== "function" || typeof key === "symbol" || /^(fail|AssertionError)$/.test(key))
        return real;
      if (key === "call" || key === "apply") return real;
      return key === "strict" ? watched(real as Assertion, true) : member(key, real as Assertion);
    },
  });
  return whole;
}
