// The runtime of TypeScript and JavaScript.
import { readFileSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import type { BuildOptions, Metafile } from "esbuild";
import { LIBRARIES } from "../../harness/runtimes/javascript/guest/bridge.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE } from "../../harness/runtimes/javascript/platform.ts";
import { bundle, CACHED_SCRIPT } from "./bundle.ts";
import { metered } from "./meter.ts";
import { runOptional } from "./optional.ts";
import { chunk, extended, Reader, SECTION, sectionsOf, withSections } from "./wasm/binary.ts";

const SCRIPT = "harness/runtimes/javascript";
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

export function buildJavaScript(): Promise<Metafile[]> {
  const engine = readFileSync(load.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"));
  writeFileSync(`dist/${ENGINE_FILE}`, metered(withOpenTable(engine)));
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
    bundleForGuest("driver", `${SCRIPT}/guest/driver.ts`).then(async (driver) => {
      await runOptional("tools/build/image.ts", "The image of QuickJS");
      return driver;
    }),
    ...LIBRARIES.map((name) => bundleForGuest(name, `${SCRIPT}/guest/libraries/${name}.ts`)),
  ]);
}
