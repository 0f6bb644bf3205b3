// The embedded runtime in a page.
import type { Job } from "../../../model/session.ts";
import { browserFiles } from "../../browser/files.ts";
import type { Assets, BrowserRuntime } from "../../browser/runtime.ts";
import { threadPool } from "../../thread/pool.ts";
import { webThread } from "../../thread/web.ts";
import { NETWORKX } from "../advice.ts";
import { PARTS, PRELOAD_NETWORKX } from "../embedded/parts.ts";
import { EMBEDDED, type Image, type Images, openEmbedded } from "../embedded/runtime.ts";

/** Opening it has a worker compile the engine and finish an image. */
const EMPTY_JOB: Job = {
  source: { kind: "memory", files: new Map() },
  entry: "",
  format: "python",
  moduleName: "",
  wanted: {},
  seed: 0,
  memoryMiB: 0,
  outputKiB: 0,
};

export function pythonRuntime(assets: Assets): BrowserRuntime {
  const pool = threadPool<Uint8Array, Image>({
    ...EMBEDDED,
    size: 1,
    setup: () => assets.read(PARTS.engine),
    startThread: () => webThread(assets.startWorker(PARTS.browserWorker)),
  });
  const images = imagesIn(assets);
  return {
    async warmUp() {
      pool.warmUp();
      const session = await pool.open(EMPTY_JOB, (await images.withNetworkx()) ?? (await images.plain()));
      await session.close();
    },
    openSession: (job) => openEmbedded(pool, images, job, browserFiles(job.source)),
  };
}

function imagesIn(assets: Assets): Images {
  const unpacked = new Map<string, Promise<Uint8Array>>();
  const read = (name: string): Promise<Uint8Array> => {
    const bytes = unpacked.get(name) ?? assets.read(name);
    unpacked.set(name, bytes);
    return bytes;
  };
  const imageOf = async (name: string, ...parts: string[]): Promise<Image> => {
    const [snapshot, archives] = await Promise.all([read(PARTS.snapshot), Promise.all(parts.map(read))]);
    return { name, archives, snapshot };
  };
  return {
    plain: () => imageOf("plain", PARTS.library),
    // A second snapshot would add half to the page's size, so the worker makes it.
    withNetworkx: async () =>
      assets.has(PARTS.networkx)
        ? { ...(await imageOf(NETWORKX, PARTS.library, PARTS.networkx)), unfinished: PRELOAD_NETWORKX }
        : undefined,
  };
}
