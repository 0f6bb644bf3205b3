// Runs the engine to make what lets it start sooner. The same recipe gives the same bytes wherever it is followed.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { GraderFault } from "../../../model/fault.ts";
import { packagePath } from "../../node/installation.ts";
import { setTieringBudget } from "../../node/tiering.ts";
import type { Recipe } from "../embedded/boot.ts";
import { IMPORT_USUAL_MODULES, PARTS } from "../embedded/parts.ts";
import { driverProgram } from "./driver.ts";

/** So large that Python's own guard against deep recursion acts first. */
export const THREAD_LIMITS = { stackSizeMb: 256, maxOldGenerationSizeMb: 256 };

export interface Order {
  make: "bytecode" | "snapshot";
  recipe: Recipe;
}

export function pathOf(part: keyof typeof PARTS): string {
  return packagePath("dist/python", PARTS[part]);
}

let engine: Promise<WebAssembly.Module> | undefined;

/** All threads share it, and so the work of compiling it. */
export async function compiledEngine(): Promise<WebAssembly.Module> {
  requirePython();
  if (engine === undefined) {
    // V8 cannot move a running loop to optimised code, but keeps asking for it. At its usual rate, that
    // makes an endless loop on a new thread six times as slow.
    setTieringBudget(5e7);
    engine = WebAssembly.compile(readFileSync(pathOf("engine")));
  }
  return engine;
}

export function hasPython(): boolean {
  return engine !== undefined || existsSync(pathOf("engine"));
}

export function requirePython(): void {
  if (!hasPython())
    throw new GraderFault("environment", "This copy of nimgrade was made for TypeScript, and has no Python.");
}

/** In a thread, so that this one stays free and the engine has stack enough. */
export async function make(what: Order["make"], recipe: Omit<Recipe, "module">): Promise<Uint8Array> {
  const order: Order = { make: what, recipe: { ...recipe, module: await compiledEngine() } };
  const options = { workerData: { order }, env: {}, execArgv: [], resourceLimits: THREAD_LIMITS };
  const [made] = await once(new Worker(pathOf("nodeWorker"), options), "message");
  return made;
}

export function makeLibrary(): Promise<Uint8Array> {
  const archives = [readFileSync(pathOf("librarySources"))];
  return make("bytecode", { archives, script: IMPORT_USUAL_MODULES });
}

/** For the first snapshot: Python, with the driver imported. */
export function plainRecipe(library: Uint8Array): Omit<Recipe, "module"> {
  const { script, input } = driverProgram("embedded");
  return { archives: [library], script, input: `${input}\n` };
}
