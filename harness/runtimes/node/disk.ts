import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import type { Source } from "../../model/source.ts";

/** The submission at a path that a user gave: a folder to search, or the very file to grade. */
export function sourceAt(path: string): Source {
  let real: string;
  try {
    real = realpathSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A report holds no absolute path.
    const name = isAbsolute(path) ? basename(path) : path;
    throw new GraderFault(
      "usage",
      code === "ENOENT" ? `No such file or folder: ${name}` : `Cannot open ${name} (${code}).`,
    );
  }
  const stats = statSync(real);
  if (stats.isDirectory()) return { kind: "folder", root: real };
  if (stats.isFile()) return { kind: "folder", root: dirname(real), entry: basename(real) };
  throw new GraderFault("usage", `${basename(path)} is neither a file nor a folder.`);
}
