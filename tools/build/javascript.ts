// The runtime of TypeScript and JavaScript.
import { readFileSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import type { BuildOptions, Metafile } from "esbuild";
import { LIBRARIES } from "../../harness/runtimes/javascript/guest/bridge.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE } from "../../harness/runtimes/javascript/platform.ts";
import { bundle, CACHED_SCRIPT } from "./bundle.ts";
import { metered } from "./meter.ts";
import { runOptional } from "./optional.ts";

const SCRIPT = "harness/runtimes/javascript";
const load = createRequire(import.meta.url);

/** The modules that have a stand-in with gaps. */
const PARTLY_IMITATED =
  /^(assert(\/strict)?|buffer|crypto|fs(\/promises)?|os|perf_hooks|readline|url|util|v8)$/;

/** Node's modules, each with the names of its functions and objects where the sandbox needs those. */
function nodeModules(): [string, string[]][] {
  const isPlainData = ({ value }: PropertyDescriptor): boolean => /string|number/.test(typeof value);
  const membersOf = (real: object): string[] =>
    Object.entries(Object.getOwnPropertyDescriptors(real)).flatMap(([name, property]) =>
      property.enumerable && !isPlainData(property) ? [name] : [],
    );
  return builtinModules.map((name) => [
    name,
    PARTLY_IMITATED.test(name) ? membersOf(load(`node:${name}`)) : [],
  ]);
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
  writeFileSync(`dist/${ENGINE_FILE}`, metered(engine));
  writeFileSync("dist/node-modules.json", JSON.stringify(nodeModules()));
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
      platform: "node",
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
