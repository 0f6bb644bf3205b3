// What a thread starts with: it runs the worker from V8's code cache.
import { type MessagePort, workerData } from "node:worker_threads";
import { runCached } from "../../node/cached-script.ts";

const { compiled } = runCached("worker");
// The build asks for the cache once the worker has run the functions that it usually needs.
const { cachePort }: { cachePort?: MessagePort } = workerData;
cachePort?.once("message", () => cachePort.postMessage(compiled()));
