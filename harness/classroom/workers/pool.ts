import workerpool from "workerpool";
import { GraderFault } from "../../model/fault.ts";
import type { Limits } from "../../model/settings.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { faulty, type Outcome, type Task } from "./task.ts";

export interface Pool {
  /** Never rejects: a worker that dies or hangs is replaced, and its student gets an error. */
  perform(task: Task): Promise<Outcome>;
  close(): void;
}

/** Workers are processes, because a student's time is measured as that of the whole process. */
export function startPool(size: number): Pool {
  const pool = workerpool.pool(packagePath("dist/batch-worker.js"), {
    workerType: "process",
    minWorkers: size,
    maxWorkers: size,
    // Every core has a worker already, so threads that help with garbage would only get in the way.
    forkOpts: { execArgv: ["--single-threaded-gc"] },
  });
  return {
    async perform(task) {
      try {
        return await pool.exec("perform", [task]).timeout(patienceMs(task.settings.limits));
      } catch (error) {
        const cause =
          error instanceof workerpool.Promise.TimeoutError ? "did not finish" : "ended unexpectedly";
        return faulty(
          new GraderFault("internal", `The process that was grading this ${cause}.`),
          task.settings,
        );
      }
    },
    // The pool would wait for ever for a worker that has died already.
    close: () => void pool.terminate(true).catch(() => {}),
  };
}

/** The sandboxes enforce the limits. This is only for a hang of our own, so it is far beyond them. */
function patienceMs({ loadMs, totalMs, samplingMs }: Limits): number {
  return 20 * (5 * loadMs + totalMs + samplingMs);
}

/** Acts on every value, `width` at a time. After a failure no more are begun. */
export async function inLanes<T>(
  values: T[],
  width: number,
  act: (value: T) => Promise<void>,
): Promise<void> {
  // A generator is closed for all lanes when one of them leaves its loop.
  const queue = (function* () {
    yield* values;
  })();
  const lane = async (): Promise<void> => {
    for (const value of queue) await act(value);
  };
  await Promise.all(Array.from({ length: width }, lane));
}
