// `Intl`, and the methods that rest on it. The host does the work.
import { INTL_FORMATTERS, type IntlAnswer, type IntlQuestion } from "./bridge.ts";
import { isArray, parse, stringify } from "./primordials.ts";
import { replaceMethod } from "./quirks.ts";
import type { World } from "./world.ts";

type Method = (...args: unknown[]) => unknown;

const METHODS = ["format", "formatToParts", "formatRange", "compare", "select", "resolvedOptions"];

/** JSON would lose a bigint or an infinity, and the formatters read numbers from texts. */
function plain(arg: unknown): string | string[] {
  if (arg instanceof Date) return `${+arg}`;
  return isArray(arg) || arg instanceof Set ? [...arg].map(String) : Object.is(arg, -0) ? "-0" : `${arg}`;
}

export function installIntl({ host, clock }: World): void {
  const asker =
    (of: IntlQuestion["of"], method: string, locales: unknown, options: unknown): Method =>
    (...given) => {
      const args = (of === "DateTimeFormat" && given[0] === undefined ? [clock.now()] : given).map(plain);
      const question = { of, method, args, locales: [locales ?? []].flat(), options };
      const answer: IntlAnswer = parse(host.intl(stringify(question)));
      if ("error" in answer) throw new RangeError(answer.error);
      return answer.value;
    };
  const intl: Record<string, unknown> = {};
  for (const of of INTL_FORMATTERS) {
    // Not an arrow function: these are called both with and without `new`.
    intl[of] = function Formatter(locales: unknown, options: unknown): object {
      const methods = METHODS.map((method) => [method, asker(of, method, locales, options)]);
      return Object.setPrototypeOf(Object.fromEntries(methods), Formatter.prototype);
    };
  }
  replaceMethod(globalThis, "Intl", intl);

  const formatThis = (of: IntlQuestion["of"], method: string): Method =>
    function (this: unknown, locales, options) {
      return asker(of, method, locales, options)(this);
    };
  for (const { prototype } of [Number, BigInt])
    replaceMethod(prototype, "toLocaleString", formatThis("NumberFormat", "format"));
  for (const method of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"])
    replaceMethod(Date.prototype, method, formatThis("Date", method));
  replaceMethod(
    String.prototype,
    "localeCompare",
    function (this: string, ...[other, locales, options]: unknown[]) {
      return asker("Collator", "compare", locales, options)(this, `${other}`);
    },
  );
}
