import { Worker } from "node:worker_threads";
import { GraderFault } from "../../model/fault.ts";
import type { Problem } from "../../model/observation.ts";
import { packagePath } from "../node/installation.ts";
import { startStopwatch } from "./stopwatch.ts";
import type { Answer, Requests, ThreadData } from "./worker.ts";

/** How far past its limit a call may go before the whole thread is ended. */
const GRACE_MS = 400;
const WATCH_MS = 50;
/** The garbage collector is slow to give back a large engine, so a thread that had one is not kept. */
const KEEP_BELOW_BYTES = 40 * 1024 * 1024;

/** The thread was ended, after this many calls had begun. */
export class Killed {
  constructor(
    readonly problem: Problem,
    readonly callsBegun: number,
  ) {}
}

export interface Thread {
  /** `limitMs` is for each call that the request makes. */
  ask<Name extends keyof Requests>(
    name: Name,
    args: Parameters<Requests[Name]>,
    limitMs: number,
  ): Promise<Awaited<ReturnType<Requests[Name]>> | Killed>;
  release(): Promise<void>;
}

const idle = new Set<Thread>();

/** Starts a thread ahead of need, since that takes as long as grading does. */
export function warmUp(gradesOnce = false): void {
  if (idle.size === 0) idle.add(startThread(gradesOnce));
}

export function takeThread(): Thread {
  const [thread = startThread()] = idle;
  idle.delete(thread);
  return thread;
}

function startThread(gradesOnce = false): Thread {
  const progress = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(packagePath("dist/cached-start.cjs"), {
    workerData: { progress, gradesOnce } satisfies ThreadData,
    env: {},
    execArgv: [],
    resourceLimits: { stackSizeMb: 64, maxOldGenerationSizeMb: 256 },
  });
  let reusable = true;
  let failure: Error | undefined;
  let listener: ((answer: Answer | Error) => void) | undefined;
  worker.on("message", (answer: Answer) => listener?.(answer));
  worker.on("error", (error) => {
    [reusable, failure] = [false, error];
    idle.delete(thread);
    listener?.(error);
  });
  // While a request is under way, its watchdog keeps the process alive.
  worker.unref();

  const exchange = (message: object, limitMs: number): Promise<Answer | Error | "overdue"> =>
    new Promise((resolve) => {
      if (failure !== undefined) return resolve(failure);
      let [calls, sinceProgress] = [0, startStopwatch()];
      Atomics.store(progress, 0, 0);
      // The interrupt handler is not asked during a slow built-in, so this is the limit of last resort.
      const watchdog = setInterval(() => {
        if (Atomics.load(progress, 0) !== calls)
          [calls, sinceProgress] = [Atomics.load(progress, 0), startStopwatch()];
        else if (sinceProgress() > limitMs + GRACE_MS) finish("overdue");
      }, WATCH_MS);
      const finish = (outcome: Answer | Error | "overdue"): void => {
        clearInterval(watchdog);
        listener = undefined;
        resolve(outcome);
      };
      listener = finish;
      worker.postMessage(message);
    });

  const thread: Thread = {
    async ask(name, args, limitMs) {
      const answer = await exchange({ name, args }, limitMs);
      const isOutOfMemory =
        answer instanceof Error && "code" in answer && answer.code === "ERR_WORKER_OUT_OF_MEMORY";
      if (answer === "overdue" || isOutOfMemory) {
        reusable = false;
        await worker.terminate();
        const problem: Problem = isOutOfMemory
          ? { kind: "memory", detail: "" }
          : { kind: "timeout", detail: "call" };
        return new Killed(problem, Atomics.load(progress, 0));
      }
      if (answer instanceof Error) throw answer;
      if ("error" in answer) {
        reusable = false;
        throw new GraderFault(answer.error.kind, answer.error.message);
      }
      if (answer.memoryBytes > KEEP_BELOW_BYTES) reusable = false;
      return JSON.parse(answer.result);
    },
    async release() {
      if (!reusable) return void (await worker.terminate());
      await exchange({ name: "close", args: [] }, Infinity);
      idle.add(thread);
    },
  };
  return thread;
}
