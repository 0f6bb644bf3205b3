import { GraderFault } from "../model/fault.ts";
import { suggestion } from "../model/suggestion.ts";

/** A mistake of an assignment's author. It stops all grading, and is nobody's zero. */
export function mistake(place: string, what: string): GraderFault {
  return new GraderFault("usage", `The assignment has a mistake in ${place}: ${what}`);
}

/** Modules are run without a type check, so a misspelt key would otherwise pass in silence. */
export function requireKnownKeys(place: string, given: object, known: string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) throw mistake(place, `unknown key "${unknown}". ${suggestion(unknown, known)}`);
}

export function requireText(place: string, what: string, value: unknown, pattern = /\S/): void {
  if (typeof value !== "string" || !pattern.test(value))
    throw mistake(
      place,
      value === undefined ? `${what} is missing.` : `${what} cannot be ${JSON.stringify(value)}.`,
    );
}
