// Which of the variables that a step mentions it has changed.
import { encodeWithin } from "../encode.ts";
import { keys } from "../primordials.ts";
import { hasChanged, type Shadow, shadowOf } from "../shadow.ts";

/** Reads each variable, by its name. */
export type Variables = Record<string, () => unknown>;

export interface Noted {
  name: string;
  read(): unknown;
  /** Absent for a variable that the step binds, which is shown whatever it held. */
  before: Shadow | undefined;
}

const BRIEF = { parts: 120, depth: 4, text: 200 };
const MOST_COMPARED = 400;

export function encodeBriefly(value: unknown): string {
  try {
    return encodeWithin(value, BRIEF);
  } catch {
    return '{"is":"cut"}';
  }
}

/** Before a step. */
export function note(variables: Variables | undefined, bound: number): Noted[] {
  const noted: Noted[] = [];
  const names = variables === undefined ? [] : keys(variables);
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as string;
    const read = variables?.[name] as () => unknown;
    try {
      noted[noted.length] = {
        name,
        read,
        before: index < bound ? undefined : shadowOf(read(), MOST_COMPARED),
      };
    } catch {
      // It does not exist yet.
    }
  }
  return noted;
}

/** After the step: its `set` field as JSON after a comma, or nothing. */
export function describeChanges(noted: Noted[]): string {
  let pairs = "";
  for (let index = 0; index < noted.length; index++) {
    const { name, read, before } = noted[index] as Noted;
    try {
      const value = read();
      if (before !== undefined && !hasChanged(before, value)) continue;
      pairs += `${pairs && ","}["${name}",${encodeBriefly(value)}]`;
    } catch {
      // The step failed before it was bound.
    }
  }
  return pairs && `,"set":[${pairs}]`;
}
