// Starts the worker from V8's compiled form of it, which spares each thread the parsing of two parsers.
// V8 ignores a cache that another release of it made.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { type MessagePort, workerData } from "node:worker_threads";

const [filename, cache] = [join(__dirname, "worker.cjs"), join(__dirname, "worker.cache")];
const script = new Script(`(function (require, module, __filename) {${readFileSync(filename, "utf8")}\n})`, {
  filename: "worker.cjs",
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
// The build asks for the cache once the worker has run the functions that it usually needs.
const { cachePort }: { cachePort?: MessagePort } = workerData;
cachePort?.once("message", () => cachePort.postMessage(script.createCachedData()));
script.runInThisContext()(require, module, filename);
