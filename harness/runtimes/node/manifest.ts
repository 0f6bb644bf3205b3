import { readFileSync } from "node:fs";
import { packagePath } from "./installation.ts";

/** What the build says of its own output. Paths are relative to the package, with `/`. */
export interface Manifest {
  /** Changes whenever anything does that could change a verdict. */
  fingerprint: string;
  /** What the command needs in order to run, none of which holds a solution. */
  files: string[];
}

export const MANIFEST = "dist/manifest.json";

export function readManifest(): Manifest {
  return JSON.parse(readFileSync(packagePath(MANIFEST), "utf8"));
}
