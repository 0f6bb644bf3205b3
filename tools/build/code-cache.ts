import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { Job } from "../../harness/model/session.ts";
import type { Answer } from "../../harness/runtimes/thread/protocol.ts";

/** Has the built worker load a typical file, and save what V8 compiled on the way as `dist/worker.cache`. */
export async function writeCodeCache(): Promise<void> {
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
  const workerData = { calls: new Int32Array(1), writesCache: true };
  const worker = new Worker("./dist/cached-start.cjs", { workerData });
  worker.postMessage({ do: "start", setup: {} });
  for (const request of [
    { do: "open", job },
    { do: "inspect", args: [] },
    { do: "load", args: [60_000] },
    { do: "read", args: ["none", 60_000] },
  ]) {
    worker.postMessage(request);
    const [answer]: Answer[] = await once(worker, "message");
    if (answer !== undefined && "error" in answer) throw new Error(answer.error.message);
  }
  await worker.terminate();
}
