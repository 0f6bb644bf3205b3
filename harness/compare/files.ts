import { showText } from "../languages/show.ts";
import type { Observation } from "../model/observation.ts";
import type { Failure } from "../model/report.ts";
import { compareText, type TextLeeway } from "./text.ts";

type Written = NonNullable<Observation["written"]>;

/**
 * Compares each file that was `given`, or that the reference wrote. A further file, such as a scratch one, does no harm.
 */
export function compareFiles(
  given: Record<string, string>,
  expected: Written,
  actual: Written,
  leeway: TextLeeway = {},
): Failure | undefined {
  const after = (written: Written): Map<string, string | null> =>
    new Map([...Object.entries(given), ...Object.entries(written)]);
  const found = after(actual);
  for (const [name, wanted] of after(expected)) {
    const got = found.get(name) ?? null;
    const failure = (message: string): Failure => ({ kind: "wrong-file", message });
    if (wanted === null && got !== null) return failure(`The file ${name} should have been deleted.`);
    if (wanted === null) continue;
    if (got === null) {
      const others = Object.keys(actual).filter((it) => !Object.hasOwn(expected, it) && actual[it] !== null);
      return failure(
        `There is no file ${name} afterwards.${others[0] ? ` There is a file ${others[0]}.` : ""}`,
      );
    }
    const difference = compareText(wanted, got, leeway);
    if (difference === undefined) continue;
    const line = got.slice(0, difference.offset).split("\n").length;
    const message = Object.hasOwn(expected, name)
      ? `At line ${line}, the file ${name} ${difference.what}.`
      : `The file ${name} should have been left as it was. At line ${line}, it ${difference.what}.`;
    return { ...failure(message), expected: difference.expected, actual: difference.actual };
  }
  return undefined;
}

/** A student cannot try the case without its files. */
export function shownFiles(files: Record<string, string> = {}): string {
  return Object.entries(files)
    .map(([name, text]) => `(${name} holds ${showText(text)})\n`)
    .join("");
}
