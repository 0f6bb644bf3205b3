// Builds `dist`: all of nimgrade and its libraries as JavaScript and WebAssembly, with no dependency left.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import type { BuildOptions } from "esbuild";
import { packedPath } from "../harness/authoring/node/built-in.ts";
import { packAssignment } from "../harness/authoring/node/pack.ts";
import { messageOf } from "../harness/model/fault.ts";
import { checksumsOf, MANIFEST, type Manifest } from "../harness/runtimes/node/manifest.ts";
import { writeWhole } from "../harness/runtimes/node/write.ts";
import { BUILT_IN } from "../specs/index.ts";
import { bundle, CACHED_SCRIPT, entriesEndingIn } from "./build/bundle.ts";
import { writeDeclarations } from "./build/declarations.ts";
import { buildJavaScript } from "./build/javascript.ts";
import { licencesOf } from "./build/licences.ts";
import { buildPython } from "./build/python.ts";
import { buildTestRunners } from "./build/test-runners.ts";
import { standaloneValidators } from "./build/validators.ts";

const forNode: BuildOptions = {
  platform: "node",
  target: "node20.19",
  plugins: [standaloneValidators],
  alias: { "string-width": "./tools/build/plain-width.ts" },
};

const asModules: BuildOptions = {
  format: "esm",
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  // write-file-atomic names its temporary files after `__filename`, which modules lack.
  define: { __filename: "import.meta.url" },
};

for (const name of readdirSync("dist")) if (name !== "tools") rmSync(join("dist", name), { recursive: true });

const metafiles = (
  await Promise.all([
    bundle({ ...forNode, ...CACHED_SCRIPT, entryPoints: ["harness/cli/main.ts"], outfile: "dist/main.cjs" }),
    bundle({
      ...forNode,
      ...CACHED_SCRIPT,
      entryPoints: ["harness/runtimes/node/cached-script.ts"],
      outfile: "dist/cached-script.cjs",
    }),
    // `name.entry.ts` is a program or an API of its own, `dist/name.js`.
    bundle({
      ...forNode,
      ...asModules,
      entryPoints: {
        index: "harness/index.ts",
        vitest: "harness/vitest.ts",
        ...entriesEndingIn(".entry.ts"),
      },
      outdir: "dist",
      external: ["vitest"],
    }),
    buildJavaScript(),
    buildPython(),
    buildTestRunners(),
    // `name.page.ts` is a page's script, with its CSS.
    bundle({ entryPoints: entriesEndingIn(".page.ts"), outdir: "dist/pages", target: "es2022" }),
  ])
).flat();

const copy = (from: string, to: string, extension: string): void =>
  cpSync(from, to, { recursive: true, filter: (path) => path === from || path.endsWith(extension) });
cpSync("harness/distribution/platforms/files", "dist/platforms", { recursive: true });
copy("harness/model/schemas", "dist/schemas", ".schema.json");
writeFileSync("dist/LICENCES.txt", licencesOf(metafiles));
// The built-in assignments are read as any instructor's would be, so that no command has to compile them.
for (const id of BUILT_IN) {
  const { module, starters } = packAssignment(`specs/${id}`);
  await writeWhole(packedPath(id), JSON.stringify({ module, starters }));
}

function stored(): (readonly [path: string, bytes: Buffer])[] {
  return readdirSync("dist", { recursive: true, withFileTypes: true })
    .filter((item) => !item.isDirectory())
    .map((item) => relative(".", join(item.parentPath, item.name)).replaceAll("\\", "/"))
    .filter((path) => !/^dist\/(tools|types)\//.test(path) && path !== MANIFEST)
    .sort()
    .map((path) => [path, readFileSync(path)]);
}

const needed = stored();
const fingerprint = needed
  .reduce((hash, [, bytes]) => hash.update(bytes), createHash("sha256"))
  .digest("hex");
const files = checksumsOf(needed);

/** Whatever is stored from here on only saves time. */
function writeManifest(): void {
  const speedUps = checksumsOf(stored().filter(([path]) => !Object.hasOwn(files, path)));
  const manifest: Manifest = { fingerprint, files, speedUps };
  writeFileSync(MANIFEST, JSON.stringify(manifest, null, 2));
}

/** Runs a tool whose output only saves time. It gets a process of its own, so that not even a crash fails an install. */
async function runOptional(tool: string, output: string): Promise<void> {
  try {
    await promisify(execFile)(process.execPath, ["tools/run.js", tool], { timeout: 600_000 });
  } catch (error) {
    console.warn(`${output} could not be stored, so nimgrade will start more slowly. ${messageOf(error)}`);
  }
}

writeManifest();
const storing = runOptional("tools/build/plans.ts", "The built-in Plans")
  .then(writeManifest)
  .then(() => runOptional("tools/build/code-cache.ts", "The code cache"))
  .then(writeManifest);
writeDeclarations("dist/types");
await storing;
