// Python under Node: embedded, unless the settings name an interpreter or the work needs the machine's own.
import { availableParallelism } from "node:os";
import { Disturbance, GraderFault } from "../../../model/fault.ts";
import type { Job, Session } from "../../../model/session.ts";
import type { Settings } from "../../../model/settings.ts";
import { openFiles } from "../../node/disk.ts";
import { startNodeThread } from "../../thread/node.ts";
import { threadPool } from "../../thread/pool.ts";
import { noGradeFor } from "../advice.ts";
import { EMBEDDED, type Image, openEmbedded } from "../embedded/runtime.ts";
import { images } from "./images.ts";
import { compiledEngine, hasPython, pathOf, requirePython, THREAD_LIMITS } from "./making.ts";
import type { ThreadSetup } from "./worker.ts";

let gradesOnce = false;

const pool = threadPool<ThreadSetup, Image>({
  ...EMBEDDED,
  size: availableParallelism(),
  setup: () => (gradesOnce ? pathOf("engine") : compiledEngine()),
  startThread: () => startNodeThread(pathOf("nodeWorker"), THREAD_LIMITS),
});

export async function openPython(job: Job, settings: Settings): Promise<Session> {
  const { lacked } = job;
  // Work that the usual Python lacked something for goes to the other.
  if ((settings.python === undefined) === (lacked === undefined)) {
    requirePython();
    // The thread starts while the image is being read.
    pool.warmUp();
    return openEmbedded(pool, images, job, openFiles(job.source));
  }
  try {
    return await (await import("../native/index.ts")).openNative(job, settings);
  } catch (error) {
    if (lacked === undefined || !(error instanceof GraderFault) || error instanceof Disturbance) throw error;
    const message = noGradeFor(lacked, error.message);
    throw new GraderFault("environment", message);
  }
}

/** Starts threads of the embedded runtime ahead of need. */
export function warmUpPython(threads = 1, isForOneGrading = false): void {
  gradesOnce = isForOneGrading;
  if (hasPython()) pool.warmUp(threads);
}
