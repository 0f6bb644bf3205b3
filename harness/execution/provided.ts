// The instructor's files, which lie beside the entry in every run.
import posix from "path-browserify";
import type { Assignment } from "../model/assignment.ts";
import { remembered } from "../model/remembered.ts";
import type { Source } from "../model/source.ts";

interface Placed {
  entry: string;
  assignment: Assignment;
}

const providedBytes = remembered(({ provided = {} }: Assignment) =>
  Object.entries(provided).map(
    ([name, base64]) => [name, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))] as const,
  ),
);

/** The submission as a sandbox sees it: with the instructor's files beside the entry, in the place of any copies. */
export function withProvided({ source, entry, assignment }: Placed & { source: Source }): Source {
  if (assignment.provided === undefined) return source;
  const beside = providedBytes(assignment).map(([name, bytes]) => [besideEntry(entry, name), bytes] as const);
  return { ...source, overlay: new Map([...(source.overlay ?? []), ...beside]) };
}

export function isProvided({ entry, assignment }: Placed, path: string): boolean {
  return Object.keys(assignment.provided ?? {}).some((name) => besideEntry(entry, name) === path);
}

export function besideEntry(entry: string, name: string): string {
  return posix.join(posix.dirname(entry), name);
}
