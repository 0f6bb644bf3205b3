import { readFileSync } from "node:fs";
import { planFor, SEALED_PLAN } from "../authoring/plans.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Config } from "../model/settings.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { MANIFEST, readManifest } from "../runtimes/node/manifest.ts";

/** The program to run, inside the files below. */
export const CHECKER_BIN = "harness/cli/nimgrade.js";

/**
 * A copy of nimgrade that needs nothing but Node. It holds the Plan for one assignment and seed in
 * place of the references, so it can judge but holds nothing that could be handed in.
 */
export async function packChecker(assignment: Assignment, seed: number): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const path of [CHECKER_BIN, MANIFEST, ...readManifest().files])
    files.set(path, readFileSync(packagePath(path)));
  const { name, version, description, type, engines, bin } = JSON.parse(
    readFileSync(packagePath("package.json"), "utf8"),
  );
  files.set(
    "package.json",
    Buffer.from(JSON.stringify({ name, version, description, private: true, type, engines, bin }, null, 2)),
  );
  files.set(SEALED_PLAN, Buffer.from(JSON.stringify(await planFor(assignment, seed))));
  return files;
}

/** The config to hand out with a copy: only what decides a verdict. The other keys name files and people here. */
export function portableConfig({ id }: Assignment, seed: number, { advice, limits }: Config): Config {
  return { schema: "nimgrade/config/1", assignment: id, seed, advice, limits };
}
