// Has the built worker load a typical file, and saves what V8 compiled on the way as `dist/worker.cache`.
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Job } from "../../harness/model/session.ts";
import type { Answer } from "../../harness/runtimes/thread/protocol.ts";

const job: Job = {
  source: { kind: "memory", files: new Map([["nim.ts", readFileSync("reference/lab02/nim.ts")]]) },
  entry: "nim.ts",
  format: "typescript",
  moduleName: "nim",
  wanted: {},
  seed: 0,
  memoryMiB: 32,
  outputKiB: 64,
};
const { port1, port2: cachePort } = new MessageChannel();
const workerData = { calls: new Int32Array(1), cachePort };
const worker = new Worker("./dist/cached-start.cjs", { workerData, transferList: [cachePort] });
worker.postMessage({ do: "start", setup: {} });
for (const request of [
  { do: "open", job },
  { do: "inspect", args: [] },
  { do: "load", args: [60_000] },
]) {
  worker.postMessage(request);
  const [answer]: Answer[] = await once(worker, "message");
  if (answer !== undefined && "error" in answer) throw new Error(answer.error.message);
}
port1.postMessage("ready");
const [cache] = await once(port1, "message");
// A part of a cache must never be found under its name.
writeFileSync("dist/tools/worker.cache", cache);
renameSync("dist/tools/worker.cache", "dist/worker.cache");
worker.unref();
