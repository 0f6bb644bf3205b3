// What the running test has asserted. `../outcome.ts` reads the report.

const MOST_SITES = 200;
const MOST_TOLD = 40;
/** Of the operands that held. The rest of what a value may have is left for those that did not. */
const MOST_PARTS = 1500;
const DEEPEST = 6;
const CHARACTERS_PER_PART = 100;
const MOST_LOOKED_AT = 20_000;

export interface Claim {
  name: string;
  lines: number[];
  /** See `Assertion.relation`. */
  relation: string;
  operands: unknown[];
}

function blank() {
  return {
    sites: new Map<string, unknown>(),
    wild: new Set<string>(),
    held: [] as unknown[],
    refused: null as unknown,
    /** What each failed assertion threw. */
    refusals: new Set<unknown>(),
    /** Assertions about promises, which the test may forget to await. */
    pending: [] as Promise<unknown>[],
    count: 0,
    partsLeft: MOST_PARTS,
    isCountRight: (_: number): boolean => true,
  };
}

export let ledger = blank();

export function begin(): void {
  ledger = blank();
}

/** The test file's lines in a stack, the innermost first. The file runs as a statement. */
export function linesOf(error: unknown = new Error()): number[] {
  const frames = `${Object(error).stack}`.matchAll(/[ (]statement:(\d+)/g);
  return Array.from(frames, ([, line]) => Number(line)).slice(0, 20);
}

/** Notes an assertion, which has held unless there is a `refusal`. */
export function note({ name, lines, relation, operands }: Claim, refusal?: { error: unknown }): void {
  if (ledger.sites.size < MOST_SITES) ledger.sites.set(`${name} ${lines}`, [name, lines]);
  const number = ledger.count++;
  if (refusal !== undefined) {
    ledger.refusals.add(refusal.error);
    const words = `${Object(refusal.error).message}`.slice(0, 1000);
    const told = relation.includes("Called")
      ? [Object(operands[0]).mock?.calls, ...operands.slice(1)]
      : operands;
    ledger.refused = [number, lines, relation, words, plainCopy(told, MOST_PARTS)?.copy ?? told];
    return;
  }
  const plain = number < MOST_TOLD && operands.length > 0 ? plainCopy(operands, ledger.partsLeft) : undefined;
  if (plain !== undefined) {
    ledger.partsLeft -= plain.parts;
    ledger.held.push([number, lines, relation, "", plain.copy]);
    return;
  }
  for (const [side, operand] of operands.entries())
    if (isWild(operand)) ledger.wild.add(`${lines[0] ?? 0}:${side}`);
}

/** Makes an assertion, and notes how it went. */
export function noting<Result>(claim: Claim, assertion: () => Result): Result {
  let result: Result;
  try {
    result = assertion();
  } catch (error) {
    note(claim, { error });
    throw error;
  }
  note(claim);
  return result;
}

/** Whether a value is, or holds, an object that the matchers let decide what it equals. */
function isWild(operand: unknown): boolean {
  const seen = new Set([operand]);
  for (const it of seen) {
    if (Object(it) !== it || seen.size > MOST_LOOKED_AT) continue;
    const holder = it as Record<string, unknown>;
    if ("asymmetricMatch" in holder) return true;
    const parts =
      it instanceof Map || it instanceof Set || Array.isArray(it)
        ? [...it.values()]
        : Object.values(Object.getOwnPropertyDescriptors(holder)).map(({ value }) => value);
    const calls = typeof it === "function" ? Object(holder.mock).calls : undefined;
    for (const part of typeof it === "function" ? [calls] : parts) if (Object(part) === part) seen.add(part);
  }
  return false;
}

const NOT_PLAIN = Symbol();

/** A copy of small data that is made of arrays, plain objects and primitives alone, and the number of its parts. */
function plainCopy(value: unknown, mostParts: number): { copy: unknown; parts: number } | undefined {
  let parts = 0;
  const copy = (it: unknown, depth: number): unknown => {
    parts += typeof it === "string" ? 1 + it.length / CHARACTERS_PER_PART : 1;
    if (parts > mostParts || depth > DEEPEST || typeof it === "function" || typeof it === "symbol")
      throw NOT_PLAIN;
    if (typeof it !== "object" || it === null) return it;
    const prototype: unknown = Object.getPrototypeOf(it);
    if ("asymmetricMatch" in it) throw NOT_PLAIN;
    if (prototype === Array.prototype) return Array.from(it as unknown[], (item) => copy(item, depth + 1));
    if (prototype !== Object.prototype || Object.getOwnPropertySymbols(it).length > 0) throw NOT_PLAIN;
    return Object.fromEntries(Object.entries(it).map(([key, item]) => [key, copy(item, depth + 1)]));
  };
  try {
    return { copy: copy(value, 0), parts };
  } catch {
    return undefined;
  }
}
