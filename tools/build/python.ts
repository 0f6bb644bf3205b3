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
import { ENGINE_DATA } from "../../harness/runtimes/node/manifest.ts";
import { PARTS } from "../../harness/runtimes/python/embedded/parts.ts";
import { bundle } from "./bundle.ts";
import { makeEngine, withoutData } from "./python/engine.ts";
import { librarySources } from "./python/library.ts";
import { chunk, joined, SECTION, sectionsOf } from "./wasm/binary.ts";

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
  cpSync(`${SOURCE}/embedded/${PARTS.licences}`, pathOf("licences"));
  const [workers] = await Promise.all([buildWorkers(), buildPrebuilder()]);
  await buildImage();
  return workers;
}

function pathOf(part: keyof typeof PARTS): string {
  return join(OUT, PARTS[part]);
}

function buildWorkers(): Promise<Metafile[]> {
  return Promise.all([
    bundle({ platform: "node", entryPoints: [`${SOURCE}/node/worker.ts`], outfile: pathOf("nodeWorker") }),
    bundle({
      target: "es2022",
      entryPoints: [`${SOURCE}/browser/worker.ts`],
      outfile: pathOf("browserWorker"),
    }),
  ]);
}

function buildPrebuilder(): Promise<Metafile> {
  const entryPoints = ["tools/build/python/prebuild.ts"];
  return bundle({ platform: "node", format: "esm", packages: "external", entryPoints, outfile: PREBUILD });
}

async function buildImage(): Promise<void> {
  const pyodide = dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));
  const fromPyodide = (name: string): Buffer => readFileSync(join(pyodide, name));
  const tools = digestOf(
    fromPyodide("package.json"),
    ...sourcesIn("tools/build/python"),
    ...sourcesIn("tools/build/wasm"),
    ...sourcesIn(`${SOURCE}/embedded`),
  );
  // It tells the snapshots of this build from those of any other, here and in a user's cache.
  const digest = digestOf(
    tools,
    readFileSync(PREBUILD),
    readFileSync(`${OUT}/bootstrap.py`),
    ...sourcesIn(`${OUT}/nimgrade_driver`),
  );
  writeFileSync(pathOf("digest"), digest);
  await keep("engine", tools, (path) => writeFileSync(path, makeEngine(fromPyodide("pyodide.asm.wasm"))));
  await keep("librarySources", tools, (path) =>
    writeFileSync(path, librarySources(fromPyodide("python_stdlib.zip"))),
  );
  try {
    await keep("library", tools, (path) => prebuild("library", path));
    rmSync(pathOf("librarySources"));
    await keep("snapshot", digest, (path) => prebuild("snapshot", path));
    const engine = readFileSync(pathOf("engine"));
    writeFileSync(ENGINE_DATA, dataSectionOf(engine));
    writeFileSync(pathOf("engine"), withoutData(engine));
  } catch (error) {
    console.warn(`Python will take longer to start the first time: ${messageOf(error)}`);
  }
}

function dataSectionOf(engine: Uint8Array): Uint8Array {
  return joined(sectionsOf(engine).flatMap(([id, body]) => (id === SECTION.data ? [[id], chunk(body)] : [])));
}

/** In a process of its own, so that not even a crash ends the build. */
function prebuild(what: "library" | "snapshot", output: string): Promise<unknown> {
  return promisify(execFile)(process.execPath, [PREBUILD, what, output], { timeout: 600_000 });
}

/** Puts a part that is slow to make in its place. It is made only if the last build did not have the same `digest`. */
async function keep(
  part: keyof typeof PARTS,
  digest: string,
  make: (path: string) => unknown,
): Promise<void> {
  const folder = join(KEPT, PARTS[part]);
  const path = join(folder, digest);
  if (!existsSync(path)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await make(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  cpSync(path, pathOf(part));
}

function sourcesIn(folder: string): Buffer[] {
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name)));
}

function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}
