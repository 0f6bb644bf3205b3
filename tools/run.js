// Runs a TypeScript tool, which Node 20 cannot do by itself: `node tools/run.js tools/build.ts`.
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const [tool] = process.argv.splice(2, 1);
const outfile = resolve("dist/tools", `${basename(tool, ".ts")}.js`);
await build({
  entryPoints: [tool],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(pathToFileURL(outfile).href);
