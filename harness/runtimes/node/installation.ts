import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  if (existsSync(join(folder, "package.json")) || dirname(folder) === folder) return folder;
  return findRoot(dirname(folder));
}

// Searched for, because this module runs both from its source and from inside `dist`.
const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A path inside nimgrade's own package. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
