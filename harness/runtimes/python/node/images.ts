// The embedded runtime's files under Node. They are read once, into memory that all threads share.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { GraderFault, messageOf } from "../../../model/fault.ts";
import { packagePath } from "../../node/installation.ts";
import { NETWORKX } from "../advice.ts";
import type { Recipe } from "../embedded/boot.ts";
import type { Image, Images } from "../embedded/runtime.ts";
import { cached } from "./cache.ts";
import { driverProgram } from "./driver.ts";

/** So large that Python's own guard against deep recursion acts first. */
export const THREAD_LIMITS = { stackSizeMb: 256, maxOldGenerationSizeMb: 256 };

export function builtFile(name: string): string {
  return packagePath("dist/python", name);
}

/** Someone who is watching files may mend what was lacking and save again, so only a result is kept. */
function remembered<T>(make: () => Promise<T>): () => Promise<T> {
  let kept: Promise<T> | undefined;
  const forget = (): void => {
    kept = undefined;
  };
  return () => {
    if (kept !== undefined) return kept;
    kept = make();
    kept.then((result) => result ?? forget(), forget);
    return kept;
  };
}

let engine: WebAssembly.Module | undefined;

export function compiledEngine(): WebAssembly.Module {
  if (!existsSync(builtFile("engine.wasm")))
    throw new GraderFault("environment", "This copy of nimgrade was made for TypeScript, and has no Python.");
  engine ??= new WebAssembly.Module(readFileSync(builtFile("engine.wasm")));
  return engine;
}

function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** The recipe of the first snapshot: Python, with the driver imported. */
export function plainRecipe(library: Uint8Array): Omit<Recipe, "module"> {
  const { script, input } = driverProgram("embedded");
  return { archives: [library], script, input: `${input}\n` };
}

async function snapshotFrom(
  recipe: Omit<Recipe, "module">,
  ...sources: (string | Uint8Array)[]
): Promise<Uint8Array> {
  const digest = createHash("sha256");
  for (const part of [readFileSync(builtFile("digest.txt")), ...sources]) digest.update(part);
  return cached(digest.digest("hex"), async () => {
    const workerData = { recipe: { ...recipe, module: compiledEngine() } };
    const options = { workerData, env: {}, execArgv: [], resourceLimits: THREAD_LIMITS };
    const [snapshot] = await once(new Worker(builtFile("worker.cjs"), options), "message");
    return snapshot;
  });
}

const plain = remembered(async (): Promise<Image> => {
  const library = shared(readFileSync(builtFile("library.zip")));
  const built = builtFile("snapshot.bin");
  const snapshot = existsSync(built) ? readFileSync(built) : await snapshotFrom(plainRecipe(library));
  return { name: "plain", archives: [library], snapshot: shared(snapshot) };
});

const withNetworkx = remembered(async (): Promise<Image | undefined> => {
  const copy = await (await import("./networkx.ts")).findNetworkx();
  if (copy === undefined) return undefined;
  const base = await plain();
  const archives = [...base.archives, shared(copy.archive)];
  const script = `import nimgrade_driver.embedded as embedded; embedded.preload(["${NETWORKX}"])`;
  try {
    const snapshot = await snapshotFrom({ archives, snapshot: base.snapshot, script }, copy.archive);
    return { name: NETWORKX, archives, snapshot: shared(snapshot) };
  } catch (error) {
    const message = `The networkx in ${copy.folder} cannot be imported (${messageOf(error).split("\n").at(-1)}). Install a newer one with: python3 -m pip install --upgrade networkx`;
    throw new GraderFault("environment", message);
  }
});

export const images: Images = { plain, withNetworkx };
