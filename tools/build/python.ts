// The runtimes of Python. All of it goes into `dist/python`, which a kit for TypeScript leaves out.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Metafile } from "esbuild";
import { messageOf } from "../../harness/model/fault.ts";
import { bundle } from "./bundle.ts";
import { makeEngine } from "./python/engine.ts";
import { makeLibrary } from "./python/library.ts";

const SOURCE = "harness/runtimes/python";
const OUT = "dist/python";
/** Kept from one build to the next. */
const KEPT = "dist/tools/python";
const PREBUILD = `${KEPT}/prebuild.mjs`;

export async function buildPython(): Promise<Metafile[]> {
  const driver = `${SOURCE}/nimgrade_driver`;
  const filter = (path: string): boolean => path === driver || path.endsWith(".py");
  cpSync(driver, `${OUT}/nimgrade_driver`, { recursive: true, filter });
  cpSync(`${SOURCE}/bootstrap.py`, `${OUT}/bootstrap.py`);
  cpSync(`${SOURCE}/embedded/LICENCES.txt`, `${OUT}/LICENCES.txt`);
  const [workers] = await Promise.all([buildWorkers(), buildImage()]);
  return workers;
}

function buildWorkers(): Promise<Metafile[]> {
  return Promise.all([
    bundle({ platform: "node", entryPoints: [`${SOURCE}/node/worker.ts`], outfile: `${OUT}/worker.cjs` }),
  ]);
}

async function buildImage(): Promise<void> {
  const pyodide = dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));
  const fromPyodide = (name: string): Buffer => readFileSync(join(pyodide, name));
  const version = fromPyodide("package.json");
  const tools = digestOf(
    version,
    ...sourcesIn("tools/build/python"),
    readFileSync(`${SOURCE}/embedded/abi.ts`),
  );
  await keep("engine.wasm", tools, (path) =>
    writeFileSync(path, makeEngine(fromPyodide("pyodide.asm.wasm"))),
  );
  await bundle({
    platform: "node",
    format: "esm",
    packages: "external",
    entryPoints: ["tools/build/python/prebuild.ts"],
    outfile: PREBUILD,
  });
  if (!keptFile("library.zip", tools).exists)
    writeFileSync(`${OUT}/library.zip`, makeLibrary(fromPyodide("python_stdlib.zip")));
  await optional(keep("library.zip", tools, (path) => prebuild("bytecode", path)));

  // It tells the snapshots of this build from those of any other, here and in a user's cache.
  const parts = [PREBUILD, `${OUT}/library.zip`, `${OUT}/bootstrap.py`].map((path) => readFileSync(path));
  const digest = digestOf(tools, ...parts, ...sourcesIn(`${OUT}/nimgrade_driver`));
  writeFileSync(`${OUT}/digest.txt`, digest);
  await optional(keep("snapshot.bin", digest, (path) => prebuild("snapshot", path)));
}

/** In a process of its own, so that not even a crash ends the build. */
function prebuild(what: "bytecode" | "snapshot", output: string): Promise<unknown> {
  return promisify(execFile)(process.execPath, [PREBUILD, what, output], { timeout: 600_000 });
}

function optional(step: Promise<void>): Promise<void> {
  return step.catch((error) => console.warn(`Python will start more slowly: ${messageOf(error)}`));
}

function keptFile(name: string, digest: string): { path: string; exists: boolean } {
  const path = join(KEPT, name, digest);
  return { path, exists: existsSync(path) };
}

/** Puts a file into the output, and makes it only if the last build did not have the same `digest`. */
async function keep(name: string, digest: string, make: (path: string) => unknown): Promise<void> {
  const { path, exists } = keptFile(name, digest);
  if (!exists) {
    rmSync(dirname(path), { recursive: true, force: true });
    mkdirSync(dirname(path), { recursive: true });
    await make(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  cpSync(path, join(OUT, name));
}

function sourcesIn(folder: string): Buffer[] {
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name)));
}

function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}
