import type { Language } from "./report.ts";

/** A submission's files. Plain data, so that it can be sent to a worker. Paths in it use `/`. */
export type Source = (
  | { kind: "folder"; root: string }
  | { kind: "memory"; files: Map<string, Uint8Array> }
) & {
  /** The file to grade, whatever its name. When absent, it is searched for. */
  entry?: string;
  /** Files that are added, each in the place of any that has its path. */
  overlay?: Map<string, Uint8Array>;
};

export type Format = Language | "notebook";

export type Listing = Map<string, "file" | "folder">;

/** The only way to a submission's files. What it does not list cannot be reached by student code. */
export interface Files {
  /** What a folder holds, sorted. The root is "". */
  list(folder: string): Listing;
  size(path: string): number;
  read(path: string): Uint8Array;
}
