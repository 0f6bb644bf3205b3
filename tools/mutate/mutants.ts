import { Instrumenter } from "@stryker-mutator/instrumenter";

export interface Mutant {
  /** `before => after`, on one line. */
  change: string;
  code: string;
}

type Logger = ConstructorParameters<typeof Instrumenter>[0];

const silent = new Proxy({} as Logger, { get: () => (): boolean => false });

/** Stryker's mutants, and each whole number made one more and one less, which Stryker does not do. */
export async function mutantsOf(text: string): Promise<Mutant[]> {
  const mutant = (start: number, end: number, replacement: string): Mutant => {
    const line = text.slice(0, start).split("\n").length;
    return {
      change: `line ${line}: ${text.slice(start, end)} => ${replacement}`.replace(/\s+/g, " "),
      code: text.slice(0, start) + replacement + text.slice(end),
    };
  };
  const offsetOf = ({ line, column }: { line: number; column: number }): number =>
    text.split("\n", line).reduce((sum, before) => sum + before.length + 1, column);

  const { mutants } = await new Instrumenter(silent).instrument(
    [{ name: "nim.ts", content: text, mutate: true }],
    {
      plugins: null,
      excludedMutations: [],
      ignorers: [],
    },
  );
  const fromStryker = mutants.map(({ location, replacement, mutatorName }) =>
    mutant(
      offsetOf(location.start),
      offsetOf(location.end),
      // As text, a replaced operator could bind differently from the tree that it was made in.
      mutatorName === "LogicalOperator" ? `(${replacement})` : replacement,
    ),
  );
  // Comments and patterns are matched only to be passed over.
  const numbers = [...text.matchAll(/\/\/.*|\/\*.*|\/\^.*?\/|\b(\d+)\b/g)].filter(([, digits]) => digits);
  const offByOne = numbers.flatMap(({ 0: digits, index }) =>
    [1, -1].map((step) => mutant(index, index + digits.length, `(${Number(digits) + step})`)),
  );
  return [...fromStryker, ...offByOne];
}
