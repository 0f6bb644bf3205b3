// Behind the guest's `Intl`. QuickJS knows no languages, so the host's own formatters answer, as they would in Node.
import type { IntlAnswer, IntlQuestion } from "./guest/bridge.ts";

const LONGEST_QUESTION = 200_000;
const METHODS = /^(format(ToParts|Range)?|compare|select|resolvedOptions|toLocale(Date|Time)?String)$/;

/** What a formatter's work costs, in the engine's steps. */
const STEPS_TO_MAKE = 2_000_000;
const STEPS_TO_USE: Record<string, number> = { Collator: 0, DateTimeFormat: 500_000 };
const USUAL_STEPS = 100_000;
const MOST_KEPT = 100;

/** For each method of a date: the options that say what to show, and what it shows without any. */
const DATE = { named: ["weekday", "year", "month", "day", "dateStyle"], usual: ["year", "month", "day"] };
const TIME = {
  named: ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits", "timeStyle"],
  usual: ["hour", "minute", "second"],
};
const PARTS = new Map([
  ["toLocaleDateString", [DATE]],
  ["toLocaleTimeString", [TIME]],
  ["toLocaleString", [DATE, TIME]],
]);

/** For one session. It takes an `IntlQuestion` and gives an `IntlAnswer`, both as JSON. */
export function intlService(charge: (steps: number) => void): (json?: string) => string {
  /** To make one takes as long as fifty answers do. */
  const formatters = new Map<string, object>();

  function ask(question: IntlQuestion): unknown {
    if (!METHODS.test(question.method))
      throw new TypeError(`${question.method} is not available while grading`);
    if (question.of === "Date" && question.args[0] === "NaN") return "Invalid Date";
    const { of, method, args, locales, options } = withoutDate(question);
    const maker = Object.hasOwn(Intl, of) ? Intl[of] : undefined;
    if (maker === undefined) throw new TypeError(`Intl.${of} is not available while grading`);
    // The machine's own language and time zone must never be the default.
    const settings = [[...locales, "en-US"], { timeZone: "UTC", ...options }];
    const key = JSON.stringify([of, settings]);
    charge(formatters.has(key) ? (STEPS_TO_USE[of] ?? USUAL_STEPS) : STEPS_TO_MAKE);
    const formatter: object = formatters.get(key) ?? Reflect.construct(maker, settings);
    if (formatters.size >= MOST_KEPT) formatters.clear();
    formatters.set(key, formatter);
    return Reflect.apply(Reflect.get(formatter, method), formatter, args);
  }

  return (json = "") => {
    let answer: IntlAnswer;
    try {
      if (json.length > LONGEST_QUESTION) throw new RangeError("The text is too long");
      answer = { value: ask(JSON.parse(json)) };
    } catch (error) {
      answer = { error: error instanceof Error ? error.message : "" };
    }
    return JSON.stringify(answer);
  };
}

/** A date's own methods would make a new formatter each time. */
function withoutDate({ of, ...question }: IntlQuestion): IntlQuestion & { of: keyof typeof Intl } {
  if (of !== "Date") return { of, ...question };
  const [parts, given] = [PARTS.get(question.method) ?? [], question.options ?? {}];
  const isNamed = parts.some(({ named }) => named.some((name) => name in given));
  const usual = isNamed ? [] : parts.flatMap((part) => part.usual.map((name) => [name, "numeric"]));
  return {
    ...question,
    of: "DateTimeFormat",
    method: "format",
    options: { ...Object.fromEntries(usual), ...given },
  };
}
