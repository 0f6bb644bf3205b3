import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Job, Session } from "../../../model/session.ts";
import { packagePath } from "../../node/installation.ts";
import { startNodeThread } from "../../thread/node.ts";
import { threadPool } from "../../thread/pool.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE, QUICKJS, TEXT_FILES } from "../platform.ts";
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

/** The files that a page must carry to grade TypeScript and JavaScript. */
export function javaScriptAssets(): Map<string, Uint8Array> {
  const names = [BROWSER_WORKER_FILE, ENGINE_FILE, ...TEXT_FILES];
  return new Map(names.map((name) => [name, readFileSync(packagePath("dist", name))]));
}
