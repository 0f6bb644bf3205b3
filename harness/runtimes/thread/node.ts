// Both ends of a thread under Node.
import { parentPort, type ResourceLimits, Worker, workerData } from "node:worker_threads";
import { Disturbance } from "../../model/fault.ts";
import type { Port, Thread } from "./protocol.ts";

/** The thread never keeps the process alive, and has none of its variables or flags. */
export function startNodeThread(script: string, resourceLimits: ResourceLimits): Thread {
  const calls = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(script, { workerData: { calls }, env: {}, execArgv: [], resourceLimits });
  return {
    post: (request) => worker.postMessage(request),
    listen(onReply, onEnd) {
      worker.on("message", onReply);
      worker.on("error", (error: NodeJS.ErrnoException) =>
        onEnd(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "memory" : error),
      );
      worker.on("exit", () => onEnd(new Disturbance("The sandbox's thread ended unexpectedly.")));
      // Last, since adding a listener undoes it.
      worker.unref();
    },
    callsBegun: () => Atomics.load(calls, 0),
    processorMs() {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    },
    end: async () => void (await worker.terminate()),
  };
}

/** Inside a thread that `startNodeThread` started. */
export function nodePort(): Port {
  const { calls }: { calls: Int32Array } = workerData;
  return {
    post: (reply) => parentPort?.postMessage(reply),
    listen: (onRequest) => void parentPort?.on("message", onRequest),
    countCall: () => void Atomics.add(calls, 0, 1),
  };
}
