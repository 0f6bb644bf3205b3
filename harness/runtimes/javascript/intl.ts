// Behind the guest's `Intl`. QuickJS knows no languages, so the host's own formatters answer, as they would in Node.
import type { IntlAnswer, IntlQuestion } from "./guest/bridge.ts";

const LONGEST_QUESTION = 200_000;
const METHODS = /^(format(ToParts|Range)?|compare|select|resolvedOptions|toLocale(Date|Time)?String)$/;

/** Sorting asks the same formatter again and again. */
let last: { key: string; formatter: object } | undefined;

/** Takes an `IntlQuestion` and gives an `IntlAnswer`, both as JSON. */
export function answerIntl(json: string): string {
  let answer: IntlAnswer;
  try {
    if (json.length > LONGEST_QUESTION) throw new RangeError("The text is too long");
    answer = { value: ask(JSON.parse(json)) };
  } catch (error) {
    answer = { error: error instanceof Error ? error.message : "" };
  }
  return JSON.stringify(answer);
}

function ask({ of, method, args, ...given }: IntlQuestion): unknown {
  if (!METHODS.test(method)) throw new TypeError(`${method} is not available while grading`);
  // The machine's own language and time zone must never be the default.
  const settings = [[...given.locales, "en-US"], { timeZone: "UTC", ...given.options }];
  if (of === "Date") return invoke(new Date(Number(args[0])), method, settings);
  const maker = Object.hasOwn(Intl, of) ? Intl[of] : undefined;
  if (maker === undefined) throw new TypeError(`Intl.${of} is not available while grading`);
  const key = JSON.stringify([of, settings]);
  if (last?.key !== key) last = { key, formatter: Reflect.construct(maker, settings) };
  return invoke(last.formatter, method, args);
}

function invoke(holder: object, method: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(holder, method), holder, args);
}
