// What a test runner says of a file and of a test. Student code shares its sandbox, so any shape may come.
import { show } from "../../languages/show.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Value } from "../../model/value.ts";

export interface Listed {
  title: string;
  /** 0 for a test that stands in another file. */
  line: number;
  isSkipped: boolean;
}

/** A place at which an assertion was made. */
export interface Site {
  name: string;
  /** The test file's lines that led to it, the innermost first. */
  lines: number[];
}

export interface Assertion extends Pick<Site, "lines"> {
  /** How many came before it in its test. */
  number: number;
  /** What it demands of its operands: `==`, `<`, `true`, `raises` and so on. It is `.name` for any other
   * matcher, and "" where only its `words` can say. */
  relation: string;
  /** Why the library refused it. */
  words: string;
  operands: Value[];
}

export interface Outcome extends Pick<Site, "lines"> {
  /** `failed` is by an assertion, and `error` by anything else. With `tampered`, the library has been changed. */
  ending: "passed" | "failed" | "error" | "skipped" | "tampered";
  problem?: Problem;
  words: string;
  /** The `subTest` in which it failed. */
  part: string;
  sites: Site[];
  /** Operands that would have agreed with anything, each as `line:side`. */
  wild: string[];
  /** The first assertions that held, where their operands are small, plain data. */
  held: Assertion[];
  /** The last one that did not hold. */
  refused?: Assertion;
}

const ENDINGS = ["passed", "failed", "skipped", "tampered"] as const;

const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);
const textOf = (value: Value | undefined): string => (typeof value === "string" ? value : "");
const numberOf = (value: Value | undefined): number => (typeof value === "number" ? value : 0);

export function listingOf(seen: Observation | null | undefined): Listed[] {
  return listOf(seen?.returned)
    .map(listOf)
    .map(([title, line, isSkipped]) => ({
      title: textOf(title),
      line: numberOf(line),
      isSkipped: isSkipped === true,
    }));
}

function assertionOf(value: Value): Assertion {
  const [number, lines, relation, words, operands] = listOf(value);
  return {
    number: numberOf(number),
    lines: listOf(lines).map(numberOf),
    relation: textOf(relation),
    words: textOf(words),
    operands: listOf(operands),
  };
}

/** From the observations of a test's two statements: the one that runs it, and the one that reports. */
export function outcomeOf(run: Observation, report: Observation | null | undefined): Outcome {
  const [ending, words, part, lines, sites, wild, held, refused] = listOf(report?.returned);
  const problem = run.problem ?? report?.problem;
  return {
    ending: (problem === undefined && ENDINGS.find((it) => it === ending)) || "error",
    problem,
    words: textOf(words),
    part: textOf(part),
    lines: listOf(lines).map(numberOf),
    sites: listOf(sites)
      .map(listOf)
      .map(([name, chain]) => ({ name: textOf(name), lines: listOf(chain).map(numberOf) })),
    wild: listOf(wild).map(textOf),
    held: listOf(held).map(assertionOf),
    refused: Array.isArray(refused) ? assertionOf(refused) : undefined,
  };
}

export function siteKey({ name, lines }: Site): string {
  return `${lines[0] ?? 0}:${name}`;
}

/** FNV-1a. A Plan goes to students, so it holds this and not the value. */
export function digestOf(value: Value): number {
  const text = [...show(value, "python")];
  return text.reduce((hash, it) => Math.imul(hash ^ it.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 16;
}
