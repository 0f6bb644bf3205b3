import { cpSync } from "node:fs";
import { join } from "node:path";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { folderWith } from "./cli.ts";

/** A copy of the built command that a test may change, with these other paths of the package. */
export function installationWith(...paths: string[]): string {
  const copy = folderWith();
  const filter = (path: string) => path !== packagePath("dist/tools");
  for (const path of ["package.json", "dist", CHECKER_BIN, ...paths])
    cpSync(packagePath(path), join(copy, path), { recursive: true, filter });
  return copy;
}
