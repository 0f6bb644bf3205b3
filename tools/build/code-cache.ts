// Has the built command and worker do their usual work, and saves what V8 compiled on the way.
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { MessageChannel, Worker } from "node:worker_threads";
import type * as Main from "../../harness/cli/main.ts";
import type { Job } from "../../harness/model/session.ts";
import type * as CachedScript from "../../harness/runtimes/node/cached-script.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import type { Answer, Request } from "../../harness/runtimes/thread/protocol.ts";

const RIGHT = "reference/lab02/nim.ts";
const WRONG = "specs/lab02/starter/nim.ts";

async function commandCache(): Promise<Buffer> {
  const { runCached }: typeof CachedScript = createRequire(import.meta.url)(
    packagePath("dist/cached-script.cjs"),
  );
  const { exports, compiled } = runCached<typeof Main>("main");
  for (const file of [WRONG, RIGHT]) await exports.run(["check", file]);
  return compiled();
}

async function workerCache(): Promise<Buffer> {
  const job: Job = {
    source: { kind: "memory", files: new Map([["nim.ts", readFileSync(RIGHT)]]) },
    entry: "nim.ts",
    format: "typescript",
    moduleName: "nim",
    wanted: { isOver: ["isOver"] },
    seed: 0,
    memoryMiB: 32,
    outputKiB: 64,
  };
  const { port1, port2: cachePort } = new MessageChannel();
  const workerData = { calls: new Int32Array(1), cachePort };
  const worker = new Worker("./dist/cached-start.cjs", { workerData, transferList: [cachePort] });
  worker.postMessage({ do: "start", setup: {} });
  const calls = [{ name: "isOver", args: [[0]] }];
  const budget = { limitMs: 60_000, totalMs: 60_000 };
  const requests: Request[] = [
    { do: "open", job, extra: undefined },
    { do: "inspect" },
    { do: "run", scenarios: [{ slot: 0, scenario: { do: "import" } }], budget },
    { do: "run", scenarios: [{ slot: 1, scenario: { do: "call", calls } }], budget },
  ];
  for (const request of requests) {
    worker.postMessage(request);
    const [answer]: Answer[] = await once(worker, "message");
    if (answer !== undefined && "error" in answer) throw new Error(answer.error.message);
  }
  port1.postMessage("ready");
  const [cache] = await once(port1, "message");
  worker.unref();
  return cache;
}

/** A part of a cache must never be found under its name. */
function save(name: string, cache: Buffer): void {
  writeFileSync(`dist/tools/${name}.cache`, cache);
  renameSync(`dist/tools/${name}.cache`, `dist/${name}.cache`);
}

save("worker", await workerCache());
save("main", await commandCache());
