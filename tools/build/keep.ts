import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

/**
 * Puts a file that is slow to make at `target`. It is kept in `folder` from one build to the next, and made only if
 * the last build did not have the same `digest`.
 */
export async function keepIn(
  folder: string,
  target: string,
  digest: string,
  make: (path: string) => unknown,
): Promise<void> {
  const path = join(folder, digest);
  if (!existsSync(path)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await make(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  cpSync(path, target);
}
