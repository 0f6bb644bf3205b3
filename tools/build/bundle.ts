import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";

/** Bundles with the settings that every part of `dist` shares. The metafile tells whose licences to keep. */
export async function bundle(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    bundle: true,
    minify: true,
    legalComments: "none",
    logLevel: "warning",
    ...options,
    // The main file of jsonc-parser loads its parts in a way that cannot be bundled.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js", ...options.alias },
    metafile: true,
  });
  return metafile;
}

/** For a program that `runCached` runs. As CommonJS, it is spared the start of Node's ES module loader. */
export const CACHED_SCRIPT = {
  platform: "node",
  format: "cjs",
  supported: { "dynamic-import": false },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.url": "moduleUrl" },
} satisfies BuildOptions;

/** The sources with this ending, by their names without it. */
export function entriesEndingIn(suffix: string): Record<string, string> {
  const sources = ["harness", "specs"].flatMap((top) =>
    readdirSync(top, { recursive: true }).map((path) => join(top, String(path))),
  );
  return Object.fromEntries(
    sources.filter((path) => path.endsWith(suffix)).map((path) => [basename(path, suffix), path]),
  );
}
