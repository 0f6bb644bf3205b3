import type { Assets, BrowserRuntime } from "../../browser/runtime.ts";
import { threadPool } from "../../thread/pool.ts";
import { webThread } from "../../thread/web.ts";
import { BROWSER_WORKER_FILE, ENGINE_FILE, QUICKJS, TEXT_FILES } from "../platform.ts";
import type { WorkerSetup } from "./worker.ts";

export function javaScriptRuntime(assets: Assets): BrowserRuntime {
  const setup = async (): Promise<WorkerSetup> =>
    new Map(
      await Promise.all(
        [ENGINE_FILE, ...TEXT_FILES].map(async (name) => [name, await assets.read(name)] as const),
      ),
    );
  const pool = threadPool({
    ...QUICKJS,
    size: 2,
    setup,
    startThread: () => webThread(assets.startWorker(BROWSER_WORKER_FILE)),
  });
  return { warmUp: async () => pool.warmUp(), openSession: (job) => pool.open(job, undefined) };
}
