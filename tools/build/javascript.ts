// The runtime of TypeScript and JavaScript.
import { readFileSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import type { BuildOptions, Metafile } from "esbuild";
import { IMAGE_SECTION, makeImage, storedForm } from "../../harness/runtimes/javascript/engine/image.ts";
import { instantiate } from "../../harness/runtimes/javascript/engine/instance.ts";
import { LIBRARIES } from "../../harness/runtimes/javascript/guest/bridge.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE } from "../../harness/runtimes/javascript/platform.ts";
import { bundle, CACHED_SCRIPT } from "./bundle.ts";
import { makeEngine } from "./quickjs.ts";
import { chunk, extended, joined, Reader, SECTION, sectionsOf, withSections } from "./wasm/binary.ts";

const SCRIPT = "harness/runtimes/javascript";
const DRIVER = "dist/tools/driver.js";
const LIBRARY_SOURCES = {
  buffer: 'export { Buffer } from "buffer";',
  inspect:
    'export { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";',
};
/** The kind of an export. */
const TABLE = 1;
const load = createRequire(import.meta.url);

/** The engine with its table of functions exported, since the host adds one. */
function withOpenTable(wasm: Uint8Array): Uint8Array {
  const exports = new Reader(new Map(sectionsOf(wasm)).get(SECTION.export) ?? new Uint8Array());
  return withSections(wasm, {
    [SECTION.export]: extended(exports, [[...chunk(Buffer.from("table")), TABLE, 0]]),
  });
}

/** A script whose value is its exports, which leaves no global behind for student code to find. */
function bundleForGuest(outfile: string, source: BuildOptions): Promise<Metafile> {
  return bundle({
    ...source,
    outfile,
    platform: "browser",
    target: "es2022",
    format: "iife",
    globalName: "exported",
    banner: { js: '(() => { "use strict";' },
    footer: { js: "return exported; })()" },
  });
}

/** The engine's file holds its memory with the driver started. Starting it also proves that our patches still fit. */
async function buildEngine(): Promise<Metafile> {
  const metafile = await bundleForGuest(DRIVER, { entryPoints: [`${SCRIPT}/guest/driver.ts`] });
  const engine = makeEngine(
    withOpenTable(readFileSync(load.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"))),
  );
  const instance = await instantiate(await WebAssembly.compile(Uint8Array.from(engine)));
  const image = storedForm(makeImage(instance, readFileSync(DRIVER, "utf8")));
  const section = joined([chunk(Buffer.from(IMAGE_SECTION)), ...image]);
  writeFileSync(`dist/${ENGINE_FILE}`, joined([engine, [SECTION.custom], chunk(section)]));
  return metafile;
}

export function buildJavaScript(): Promise<Metafile[]> {
  writeFileSync("dist/node-modules.json", JSON.stringify(builtinModules));
  // These run under Node and in a browser alike, and are given no `require`.
  const apart: BuildOptions = { platform: "browser", format: "cjs", define: { process: "undefined" } };
  return Promise.all([
    bundle({
      ...CACHED_SCRIPT,
      // The engine's loader for browsers has no way to the file system.
      conditions: ["browser", "module"],
      entryPoints: [`${SCRIPT}/node/worker.ts`],
      outfile: "dist/worker.cjs",
    }),
    bundle({
      ...CACHED_SCRIPT,
      entryPoints: [`${SCRIPT}/node/cached-start.ts`],
      outfile: "dist/cached-start.cjs",
    }),
    bundle({
      platform: "browser",
      entryPoints: [`${SCRIPT}/browser/worker.ts`],
      outfile: `dist/${BROWSER_WORKER_FILE}`,
      define: { "import.meta.url": '""' },
    }),
    bundle({ ...apart, entryPoints: [`${SCRIPT}/source/typescript.ts`], outfile: "dist/typescript.cjs" }),
    bundle({ ...apart, entryPoints: [`${SCRIPT}/digests.ts`], outfile: "dist/digests.cjs" }),
    buildEngine(),
    ...LIBRARIES.map((name) =>
      bundleForGuest(`dist/guest/${name}.js`, {
        stdin: { contents: LIBRARY_SOURCES[name], resolveDir: "." },
      }),
    ),
  ]);
}
