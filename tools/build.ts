// Builds `dist`: all of nimgrade and its libraries as JavaScript and WebAssembly, with no dependency left.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { MANIFEST, type Manifest } from "../harness/runtimes/node/manifest.ts";
import { LIBRARIES } from "../harness/runtimes/javascript/guest/bridge.ts";
import { writeCodeCache } from "./build/code-cache.ts";
import { writeDeclarations } from "./build/declarations.ts";
import { licencesOf } from "./build/licences.ts";
import { standaloneValidators } from "./build/validators.ts";

const SCRIPT = "harness/runtimes/javascript";
const PYTHON = "harness/runtimes/python";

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

async function bundle(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    bundle: true,
    minify: true,
    legalComments: "none",
    logLevel: "warning",
    ...options,
    metafile: true,
  });
  return metafile;
}

/** `name.entry.ts` is a process of its own, `dist/name.js`. `name.page.ts` is a page's script, with its CSS. */
function entriesEndingIn(suffix: string): Record<string, string> {
  const sources = ["harness", "specs"].flatMap((top) =>
    readdirSync(top, { recursive: true }).map((path) => join(top, String(path))),
  );
  return Object.fromEntries(
    sources.filter((path) => path.endsWith(suffix)).map((path) => [basename(path, suffix), path]),
  );
}

/** A script whose value is its exports, which leaves no global behind for student code to find. */
function bundleForGuest(name: string, source: string): Promise<Metafile> {
  return bundle({
    entryPoints: [source],
    outfile: `dist/guest/${name}.js`,
    platform: "browser",
    target: "es2022",
    format: "iife",
    globalName: "exported",
    banner: { js: '(() => { "use strict";' },
    footer: { js: "return exported; })()" },
  });
}

for (const name of readdirSync("dist")) if (name !== "tools") rmSync(join("dist", name), { recursive: true });

const metafiles = await Promise.all([
  bundle({
    ...forNode,
    entryPoints: { main: "harness/cli/main.ts", index: "harness/index.ts", ...entriesEndingIn(".entry.ts") },
    outdir: "dist",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  }),
  // As CommonJS, so that each thread is spared the start of Node's ES module loader.
  bundle({
    platform: "node",
    entryPoints: [`${SCRIPT}/worker.ts`],
    outfile: "dist/worker.cjs",
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    define: { "import.meta.url": "moduleUrl" },
    // A cached script cannot use import().
    supported: { "dynamic-import": false },
  }),
  bundle({ platform: "node", entryPoints: [`${SCRIPT}/cached-start.ts`], outfile: "dist/cached-start.cjs" }),
  bundle({ platform: "node", entryPoints: [`${SCRIPT}/typescript.ts`], outfile: "dist/typescript.cjs" }),
  bundle({ entryPoints: entriesEndingIn(".page.ts"), outdir: "dist/pages", target: "es2022" }),
  bundleForGuest("driver", `${SCRIPT}/guest/driver.ts`),
  ...LIBRARIES.map((name) => bundleForGuest(name, `${SCRIPT}/guest/libraries/${name}.ts`)),
]);

cpSync(
  createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm"),
  "dist/quickjs.wasm",
);
const copy = (from: string, to: string, extension: string): void =>
  cpSync(from, to, { recursive: true, filter: (path) => path === from || path.endsWith(extension) });
copy(`${PYTHON}/nimgrade_driver`, "dist/python/nimgrade_driver", ".py");
cpSync(`${PYTHON}/bootstrap.py`, "dist/python/bootstrap.py");
cpSync("harness/distribution/platforms/files", "dist/platforms", { recursive: true });
copy("harness/model/schemas", "dist/schemas", ".schema.json");
writeFileSync("dist/LICENCES.txt", licencesOf(metafiles));

const outputs = metafiles.flatMap((metafile) => Object.entries(metafile.outputs));
const holdsSolution = (path: string): boolean =>
  outputs.some(
    ([output, { inputs }]) =>
      output === path && Object.keys(inputs).some((input) => input.startsWith("reference/")),
  );
const built = readdirSync("dist", { recursive: true, withFileTypes: true })
  .filter((item) => item.isFile())
  .map((item) => relative(".", join(item.parentPath, item.name)).replaceAll("\\", "/"))
  .filter((path) => !path.startsWith("dist/tools/"))
  .sort();
const manifest: Manifest = {
  fingerprint: built
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256"))
    .digest("hex"),
  files: built.filter((path) => !holdsSolution(path)),
};
writeFileSync(MANIFEST, JSON.stringify(manifest, null, 2));
// Neither decides a verdict or is needed to run, so they are not in the manifest.
writeDeclarations("dist/types");
await writeCodeCache();
