import { availableParallelism } from "node:os";
import type { Job, Session } from "../../../model/session.ts";
import { packagePath } from "../../node/installation.ts";
import { startNodeThread } from "../../thread/node.ts";
import { threadPool } from "../../thread/pool.ts";
import { QUICKJS } from "../traits.ts";
import type { ThreadSetup } from "./worker.ts";

const setup: ThreadSetup = { gradesOnce: false };

const pool = threadPool({
  ...QUICKJS,
  size: 2 * availableParallelism(),
  setup: () => setup,
  startThread: () =>
    startNodeThread(packagePath("dist/cached-start.cjs"), { stackSizeMb: 64, maxOldGenerationSizeMb: 256 }),
});

export function openJavaScript(job: Job): Promise<Session> {
  return pool.open(job, undefined);
}

/** Starts threads ahead of need, since that takes as long as grading does. */
export function warmUpJavaScript(gradesOnce = false, threads = 1): void {
  setup.gradesOnce = gradesOnce;
  pool.warmUp(threads);
}
