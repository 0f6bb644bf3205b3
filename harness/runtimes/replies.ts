// Replies come from a process that student code controls, so nothing in them is taken on trust.
import type { Export, Loaded, Observation, Problem, Read, Sample } from "../model/observation.ts";
import type { FailureKind, Location } from "../model/report.ts";
import { MAX_TOTAL_STEPS, type Recording, type Step } from "../model/trace.ts";
import { VALUE_LIMITS, type Value } from "../model/value.ts";

/** A reply that our driver would not have written. */
export class GarbledReply extends Error {}

export type Fields = Record<string, unknown>;

/** Finds the place in student code that a reply's problem points at. */
export type Locator = (problem: Fields) => Location | undefined;

/** An entry of a keyed value is a level of its own, and a call's arguments are one more. */
const MAX_DEPTH = 2 * VALUE_LIMITS.depth + 8;

const PROBLEM_KINDS: FailureKind[] = [
  "syntax-error",
  "missing-package",
  "unsupported",
  "exception",
  "stack-overflow",
  "timeout",
  "memory",
  "output-limit",
  "exit",
  "input",
];

function garbled(): never {
  throw new GarbledReply();
}

export function parseReply(json: string): Fields {
  try {
    return asFields(JSON.parse(json));
  } catch {
    return garbled();
  }
}

export function asFields(data: unknown): Fields {
  return typeof data === "object" && data !== null && !Array.isArray(data) ? (data as Fields) : garbled();
}

export function asText(data: unknown): string {
  return typeof data === "string" ? data : garbled();
}

export function asCount(data: unknown): number {
  return typeof data === "number" && Number.isSafeInteger(data) && data >= 0 ? data : garbled();
}

export function asList<T>(data: unknown, asItem: (item: unknown) => T): T[] {
  return Array.isArray(data) ? data.map((item) => asItem(item)) : garbled();
}

export function asValue(data: unknown, depth = 0): Value {
  if (data === null || typeof data === "boolean" || typeof data === "number" || typeof data === "string")
    return data;
  if (depth > MAX_DEPTH) return garbled();
  const inner = (item: unknown): Value => asValue(item, depth + 1);
  if (Array.isArray(data)) return data.map(inner);
  const fields = asFields(data);
  switch (fields.is) {
    case "undefined":
    case "hole":
    case "cycle":
    case "cut":
      return { is: fields.is };
    case "bigint":
      return { is: fields.is, digits: asText(fields.digits) };
    case "tuple":
    case "set":
      return { is: fields.is, items: asList(fields.items, inner) };
    case "keyed": {
      const asEntry = (entry: unknown): [Value, Value] => {
        const [key, value] = asList(entry, inner);
        return key === undefined || value === undefined ? garbled() : [key, value];
      };
      const record = { is: fields.is, type: asText(fields.type), entries: asList(fields.entries, asEntry) };
      return fields.isInstance === true ? { ...record, isInstance: true } : record;
    }
    case "other":
      return { is: fields.is, type: asText(fields.type), text: asText(fields.text) };
    default:
      return garbled();
  }
}

export function asProblem(data: unknown, locate: Locator): Problem {
  const fields = asFields(data);
  const kind = PROBLEM_KINDS.find((known) => known === fields.kind) ?? garbled();
  // Where a clock happened to stop the code differs from run to run, and a report must not.
  const isStop = kind === "timeout" || kind === "output-limit" || kind === "memory";
  const repeats = kind === "timeout" && fields.repeats !== undefined ? asFields(fields.repeats) : undefined;
  const location = isStop && !repeats ? undefined : locate(fields);
  return {
    kind,
    detail: asText(fields.detail),
    ...(fields.types !== undefined && { types: asList(fields.types, asText) }),
    ...(fields.isAccident === true && { isAccident: true }),
    ...(repeats && { repeats: { unchanged: asList(repeats.unchanged, asText) } }),
    ...(location && { location }),
  };
}

export function asObservation(data: unknown, locate: Locator): Observation {
  const { returned, problem, stdout, stderr, changed, sameAs, reads, written, exitCode, steps } =
    asFields(data);
  const observation: Observation = {};
  if (problem !== undefined) observation.problem = asProblem(problem, locate);
  else if (returned !== undefined) observation.returned = asValue(returned);
  if (stdout !== undefined) observation.stdout = asText(stdout);
  if (stderr !== undefined) observation.stderr = asText(stderr);
  if (changed !== undefined) observation.changed = asList(changed, asValue);
  if (sameAs !== undefined) observation.sameAs = sameAs === "argument" ? sameAs : asCount(sameAs);
  if (reads !== undefined) observation.reads = asList(reads, asRead);
  if (written !== undefined) observation.written = asWritten(written);
  if (exitCode !== undefined) observation.exitCode = asCount(exitCode);
  if (steps !== undefined) observation.steps = asCount(steps);
  return observation;
}

function asRead(data: unknown): Read {
  const { line, at, prompt } = asFields(data);
  return { line: asText(line), at: asCount(at), prompt: asText(prompt) };
}

function asWritten(data: unknown): Record<string, string | null> {
  const files = Object.entries(asFields(data));
  return Object.fromEntries(files.map(([path, text]) => [path, text === null ? null : asText(text)]));
}

export function asSamples(data: unknown, locate: Locator): Sample[] {
  return asList(asFields(data).samples, (item) => {
    const { observation, count, first } = asFields(item);
    return {
      observation: asObservation(observation, locate),
      count: asCount(count),
      ...(first !== undefined && { first: asCount(first) }),
    };
  });
}

export function asLoaded(data: unknown, locate: Locator): Loaded {
  const { exports, offered, problem, suspect, passedOver, stdout } = asFields(data);
  const asExport = ([name, found]: [string, unknown]): [string, Export] => {
    const fields = asFields(found);
    const location = locate(fields);
    const shape: Export = { spelling: asText(fields.spelling), callable: fields.callable === true, location };
    if (fields.isClass === true) shape.isClass = true;
    if (fields.isClear === true) shape.isClear = true;
    return [name, shape];
  };
  return {
    exports: Object.fromEntries(Object.entries(asFields(exports)).map(asExport)),
    offered: asList(offered, asText),
    ...(problem !== undefined && { problem: asProblem(problem, locate) }),
    ...(passedOver !== undefined && { passedOver: asProblem(passedOver, locate) }),
    ...(suspect !== undefined && { suspect: asProblem(suspect, locate) }),
    ...(stdout !== undefined && { stdout: asText(stdout) }),
  };
}

/** `locate` is given each step, as it is a problem. A step that lies outside student code is dropped. */
export function asRecording(data: unknown, locate: Locator): Recording {
  const { steps, observation, isCut, skipped } = asFields(data);
  const located = asList(steps, (step) => asStep(asFields(step), locate)).filter((it) => it !== undefined);
  if (located.length > MAX_TOTAL_STEPS) return { steps: located.slice(0, MAX_TOTAL_STEPS), isCut: true };
  return {
    steps: located,
    ...(observation !== undefined && { observation: asObservation(observation, locate) }),
    isCut: isCut === true,
    ...(Boolean(skipped) && { skipped: asCount(skipped) }),
  };
}

function asStep(fields: Fields, locate: Locator): Step | undefined {
  const location = locate(fields);
  if (location === undefined) return undefined;
  const { depth, entered, test, set, printed, changedArgument, returned, watched } = fields;
  const step: Step = { location, depth: asCount(depth) };
  if (entered === true) step.entered = true;
  if (test !== undefined) {
    const { of, outcome } = asFields(test);
    step.test = { of: of === "if" || of === "loop" ? of : garbled(), outcome: outcome === true };
  }
  if (set !== undefined) {
    step.set = asList(set, (pair) => {
      const [name, value] = asList(pair, (it) => it);
      return [asText(name), asValue(value)];
    });
  }
  if (printed !== undefined) step.printed = asText(printed);
  if (changedArgument === true) step.changedArgument = true;
  if (returned !== undefined) step.returned = asValue(returned);
  if (watched !== undefined) step.watched = asValue(watched);
  return step;
}
