// Runs a bundle from V8's compiled form of it, which spares each start the parsing of a megabyte of code.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

export interface Started<Exports> {
  exports: Exports;
  /** All that V8 has compiled of the bundle so far. The build saves it as `dist/NAME.cache`. */
  compiled(): Buffer;
}

/** Runs `dist/NAME.cjs`. V8 ignores a cache that another release of it made. */
export function runCached<Exports>(name: string): Started<Exports> {
  const [filename, cache] = [join(__dirname, `${name}.cjs`), join(__dirname, `${name}.cache`)];
  const script = new Script(
    `(function (require, module, __filename) {${readFileSync(filename, "utf8")}\n})`,
    {
      filename,
      cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
    },
  );
  const bundle = { exports: {} };
  script.runInThisContext()(require, bundle, filename);
  return { exports: bundle.exports as Exports, compiled: () => script.createCachedData() };
}
