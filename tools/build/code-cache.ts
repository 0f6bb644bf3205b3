import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { Job } from "../../harness/model/session.ts";
import type { Answer, ThreadData } from "../../harness/runtimes/javascript/worker.ts";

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
  const workerData: ThreadData = { progress: new Int32Array(1), gradesOnce: false, writesCache: true };
  const worker = new Worker("./dist/cached-start.cjs", { workerData });
  for (const request of [
    { name: "inspect", args: [job] },
    { name: "load", args: [60_000] },
    { name: "close", args: [] },
  ]) {
    worker.postMessage(request);
    const [answer]: Answer[] = await once(worker, "message");
    if (answer !== undefined && "error" in answer) throw new Error(answer.error.message);
  }
  await worker.terminate();
}
