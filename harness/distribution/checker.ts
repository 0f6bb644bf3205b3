// The copy of nimgrade that goes into kits and bundles.
import { readFileSync } from "node:fs";
import { sealedFiles } from "../authoring/node/sealed-copy.ts";
import { GraderFault } from "../model/fault.ts";
import type { Sealed } from "../model/grader.ts";
import type { Config } from "../model/settings.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import {
  checksumsOf,
  ENGINE_DATA,
  MANIFEST,
  type Manifest,
  readBuilt,
  readManifest,
  type Use,
  useOf,
} from "../runtimes/node/manifest.ts";
import { PARTS } from "../runtimes/python/embedded/parts.ts";
import { networkxToCarry } from "../runtimes/python/node/networkx.ts";

/** The program to run, inside the files below. */
export const CHECKER_BIN = "harness/cli/nimgrade.js";

const ENGINE = `dist/python/${PARTS.engine}`;
const SNAPSHOT = `dist/python/${PARTS.snapshot}`;

interface CheckerOptions {
  withPython: boolean;
  /** Python's snapshot is left out. The copy makes the same one when it first grades Python. */
  isSmall?: boolean;
}

export interface Checker {
  /** By their paths in the package. */
  files: Map<string, Uint8Array>;
  /** Python packages that the assignment names, and that must be installed wherever this copy runs. */
  requirements: string[];
}

/**
 * A copy of nimgrade that needs nothing but Node. It holds one sealed assignment in place of the
 * references, so it can judge but holds nothing that could be handed in.
 */
export async function packChecker(sealed: Sealed, { withPython, isSmall }: CheckerOptions): Promise<Checker> {
  const { fingerprint, files: built } = readManifest();
  const uses: Use[] = withPython ? ["grading", "python"] : ["grading"];
  const paths = Object.keys(built).filter((path) => uses.includes(useOf(path)));
  const files = new Map<string, Uint8Array>(paths.map((path) => [path, readBuilt(path)]));
  if (isSmall && files.delete(SNAPSHOT))
    files.set(ENGINE, Buffer.concat([readBuilt(ENGINE), readBuilt(ENGINE_DATA)]));
  const { name, version, description, type, engines, bin, exports } = JSON.parse(
    readFileSync(packagePath("package.json"), "utf8"),
  );
  const packageFile = { name, version, description, private: true, type, engines, bin, exports };
  for (const [path, json] of sealedFiles(sealed)) files.set(path, Buffer.from(json));
  const packages = withPython ? sealed.assignment.packages : [];
  const carried = packages.includes("networkx") ? await networkxToCarry().catch(ignoreAbsence) : undefined;
  for (const [path, content] of carried?.files ?? []) files.set(path, content);
  const manifest: Manifest = { fingerprint, files: checksumsOf(files), speedUps: {} };
  files.set(MANIFEST, Buffer.from(JSON.stringify(manifest, null, 2)));
  // npm may rewrite these two as it installs them.
  files.set("package.json", Buffer.from(JSON.stringify(packageFile, null, 2)));
  files.set(CHECKER_BIN, readFileSync(packagePath(CHECKER_BIN)));
  return { files, requirements: packages.filter((name) => name !== "networkx" || carried === undefined) };
}

function ignoreAbsence(error: unknown): undefined {
  if (!(error instanceof GraderFault)) throw error;
}

/** The config to hand out with a copy: only what decides a verdict. The other keys name files and people here. */
export function portableConfig({ plan }: Sealed, { advice, limits, entry }: Config): Config {
  return { schema: "nimgrade/config/1", assignment: plan.assignment, seed: plan.seed, advice, limits, entry };
}
