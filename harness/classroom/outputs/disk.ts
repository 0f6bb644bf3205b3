import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";

type Piece = string | Uint8Array;
export type Pieces = Iterable<Piece> | AsyncIterable<Piece>;

// Both functions write a whole file or none of it. The draft is made in `scratch`, so that not even kill -9
// leaves half a file among the results.

/** For one of many small files. One that is right already is not touched, and a rerun mends one that a power cut spoils. */
export function replaceQuickly(path: string, text: string, scratch: string): void {
  if (readIfThere(path) === text) return;
  const draft = join(scratch, "small-draft");
  writing(path, () => {
    writeFileSync(draft, text);
    renameSync(draft, path);
  });
}

/** It ends only once the file is on the disk. */
export async function replaceDurably(path: string, pieces: Pieces, scratch: string): Promise<void> {
  const draft = join(scratch, "draft");
  const file = writing(path, () => openSync(draft, "w"));
  try {
    for await (const piece of pieces) writing(path, () => writeFileSync(file, piece));
    writing(path, () => fsyncSync(file));
  } finally {
    closeSync(file);
  }
  writing(path, () => renameSync(draft, path));
}

export function writing<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new GraderFault("environment", `Could not write ${path} (${cause}).`);
  }
}

export function readIfThere(path: string): string | undefined {
  try {
    // Asking first is much quicker than an error is.
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
