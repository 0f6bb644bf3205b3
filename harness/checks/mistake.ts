import { GraderFault } from "../model/fault.ts";

/** A mistake of an assignment's author. It stops all grading, and is nobody's zero. */
export function mistake(place: string, what: string): GraderFault {
  return new GraderFault("usage", `The assignment has a mistake in ${place}: ${what}`);
}

export function requireText(place: string, what: string, value: unknown, pattern = /\S/): void {
  if (typeof value !== "string" || !pattern.test(value))
    throw mistake(
      place,
      value === undefined ? `${what} is missing.` : `${what} cannot be ${JSON.stringify(value)}.`,
    );
}
