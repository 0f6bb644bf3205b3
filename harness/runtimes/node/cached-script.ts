// Runs a bundle from V8's compiled form of it, which spares each start the parsing of a megabyte of code.
import { Script } from "node:vm";
import { packagePath } from "./installation.ts";
import { readBuilt, readSpeedUp } from "./manifest.ts";

export interface Started<Exports> {
  exports: Exports;
  /** All that V8 has compiled of the bundle so far. The build saves it as `dist/NAME.cache`. */
  compiled(): Buffer;
}

/** Runs `dist/NAME.cjs`. V8 ignores a cache that another release of it made, but crashes on a damaged one. */
export function runCached<Exports>(name: string): Started<Exports> {
  const filename = packagePath(`dist/${name}.cjs`);
  const source = `(function (require, module, __filename) {${readBuilt(`dist/${name}.cjs`)}\n})`;
  const script = new Script(source, { filename, cachedData: readSpeedUp(`dist/${name}.cache`) });
  const bundle = { exports: {} };
  script.runInThisContext()(require, bundle, filename);
  return { exports: bundle.exports as Exports, compiled: () => script.createCachedData() };
}
