// The runtime of TypeScript and JavaScript.
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import type { Metafile } from "esbuild";
import { LIBRARIES } from "../../harness/runtimes/javascript/guest/bridge.ts";
import { bundle } from "./bundle.ts";

const SCRIPT = "harness/runtimes/javascript";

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
  cpSync(
    createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm"),
    "dist/quickjs.wasm",
  );
  return Promise.all([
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
    bundle({
      platform: "node",
      entryPoints: [`${SCRIPT}/cached-start.ts`],
      outfile: "dist/cached-start.cjs",
    }),
    bundle({ platform: "node", entryPoints: [`${SCRIPT}/typescript.ts`], outfile: "dist/typescript.cjs" }),
    bundleForGuest("driver", `${SCRIPT}/guest/driver.ts`),
    ...LIBRARIES.map((name) => bundleForGuest(name, `${SCRIPT}/guest/libraries/${name}.ts`)),
  ]);
}
