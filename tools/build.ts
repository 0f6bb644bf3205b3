// Builds `dist`: all of nimgrade and its libraries as JavaScript and WebAssembly, with no dependency left.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { BuildOptions } from "esbuild";
import { MANIFEST, type Manifest } from "../harness/runtimes/node/manifest.ts";
import { packBuiltIns, storePlans } from "./build/assignments.ts";
import { bundle, entriesEndingIn } from "./build/bundle.ts";
import { writeDeclarations } from "./build/declarations.ts";
import { buildJavaScript } from "./build/javascript.ts";
import { licencesOf } from "./build/licences.ts";
import { buildPages } from "./build/pages.ts";
import { buildPython } from "./build/python.ts";
import { standaloneValidators } from "./build/validators.ts";

const forNode: BuildOptions = {
  platform: "node",
  format: "esm",
  target: "node20.19",
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  // write-file-atomic names its temporary files after `__filename`, which modules lack.
  define: { __filename: "import.meta.url" },
  plugins: [standaloneValidators],
  alias: { "string-width": "./tools/build/plain-width.ts" },
};

for (const name of readdirSync("dist")) if (name !== "tools") rmSync(join("dist", name), { recursive: true });

const metafiles = (
  await Promise.all([
    // `name.entry.ts` is a program or an API of its own, `dist/name.js`.
    bundle({
      ...forNode,
      entryPoints: {
        main: "harness/cli/main.ts",
        index: "harness/index.ts",
        vitest: "harness/vitest.ts",
        ...entriesEndingIn(".entry.ts"),
      },
      outdir: "dist",
      external: ["vitest"],
      splitting: true,
      chunkNames: "chunks/[name]-[hash]",
    }),
    buildJavaScript(),
    buildPython(),
    buildPages(),
  ])
).flat();

const copy = (from: string, to: string, extension: string): void =>
  cpSync(from, to, { recursive: true, filter: (path) => path === from || path.endsWith(extension) });
cpSync("harness/distribution/platforms/files", "dist/platforms", { recursive: true });
copy("harness/model/schemas", "dist/schemas", ".schema.json");
writeFileSync("dist/LICENCES.txt", licencesOf(metafiles));
packBuiltIns();

const built = readdirSync("dist", { recursive: true, withFileTypes: true })
  .filter((item) => item.isFile())
  .map((item) => relative(".", join(item.parentPath, item.name)).replaceAll("\\", "/"))
  .filter((path) => !path.startsWith("dist/tools/"))
  .sort();
const manifest: Manifest = {
  fingerprint: built
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256"))
    .digest("hex"),
  files: built,
};
writeFileSync(MANIFEST, JSON.stringify(manifest, null, 2));
// None of these decides a verdict or is needed to run, so they are not in the manifest.
writeDeclarations("dist/types");
// The cache only saves time. It is made by a process of its own, so that even a crash of V8 fails no install.
const caching = spawnSync(process.execPath, ["tools/run.js", "tools/build/code-cache.ts"], {
  timeout: 120_000,
});
if (caching.status !== 0)
  console.warn("The code cache could not be made, so nimgrade will start a little more slowly.");
storePlans();
