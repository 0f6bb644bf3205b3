// A function that follows chance must vary as the reference does. `accept` sees one result at a time, and cannot tell.
import type { Execution } from "../../execution/execution.ts";
import { show } from "../../languages/show.ts";
import type { Failure } from "../../model/report.ts";
import { partsOf, type Value, withBareNumbers } from "../../model/value.ts";
import type { Exchange } from "./options.ts";

/** Right code misses what the reference gave this often less than once in a million times. */
const OFTEN = 20;

const keyOf = (value: Value = null): string => JSON.stringify(withBareNumbers(value));

function groupsOf<T>(items: T[], key: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.get(key(item))?.push(item) ?? groups.set(key(item), [item]);
  return [...groups.values()];
}

/** What is wrong with the results of one check taken together, and a call that shows it. */
export function chanceFault(
  { language }: Execution,
  exchanges: Exchange[],
): { exchange: Exchange; failure: Failure } | undefined {
  const cases = groupsOf(exchanges, ({ call }) => JSON.stringify([call.args, call.input, call.files]))
    .map((same) => ({
      same,
      ours: groupsOf(same, ({ call }) => keyOf(call.example)),
      theirs: new Set(same.map(({ seen }) => keyOf(seen.returned))),
    }))
    .filter(({ same, ours }) => ours.every(({ length }) => same.length - length >= OFTEN));
  const [exchange] = cases[0]?.same ?? [];
  if (exchange !== undefined && cases.every(({ theirs }) => theirs.size === 1)) {
    const message = `The result should be random, but ${cases[0]?.same.length} calls all returned the same.`;
    const actual = show(exchange.seen.returned ?? null, language);
    return { exchange, failure: { kind: "wrong-value", message, expected: "results that vary", actual } };
  }
  for (const { same, ours, theirs } of cases) {
    // A list may be right in another order, and any result that the reference never gave may stand for the missing one.
    const found = ours.filter(([it]) => theirs.has(keyOf(it?.call.example)));
    const [missed] = ours.find((it) => it.length >= OFTEN && !found.includes(it)) ?? [];
    const result = missed?.call.example ?? null;
    if (missed === undefined || found.length < theirs.size || partsOf(result) !== undefined) continue;
    const message = `In ${same.length} calls, the result was never ${show(result, language)}, which should come up often.`;
    return { exchange: missed, failure: { kind: "wrong-value", message } };
  }
  return undefined;
}
