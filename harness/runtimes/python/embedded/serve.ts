// The embedded runtime's side of a thread, under Node and in a browser alike.
import type { Files, Source } from "../../../model/source.ts";
import type { Port } from "../../thread/protocol.ts";
import { serveSessions } from "../../thread/serve.ts";
import { driverSession } from "../session.ts";
import { makeSnapshot } from "./boot.ts";
import { type Folder, libraryOf } from "./disk.ts";
import { startLink } from "./link.ts";
import { Machine, MIB } from "./machine.ts";
import type { Image } from "./runtime.ts";

/** Beyond the submission's own memory: for its syntax trees, and for the modules that it imports. */
const SPARE_MIB = 64;
/** A thread whose engine has grown past this is ended, since only that gives the memory back at once. */
const MOST_KEPT_MIB = 96;

export interface PythonHome<Setup> {
  /** Takes what the thread is first given. */
  engineFrom(setup: Setup): WebAssembly.Module | Promise<WebAssembly.Module>;
  openFiles(source: Source): Files;
  /** The thread's stack may run out in code that is right, as a browser's does. */
  hasSmallStack: boolean;
}

/** What a thread keeps of an image from one submission to the next. */
interface Ready {
  library: Folder;
  snapshot: Uint8Array;
  shared: Uint8Array;
  machine?: Machine;
}

export function servePython<Setup>(
  port: Port,
  { engineFrom, openFiles, hasSmallStack }: PythonHome<Setup>,
): void {
  serveSessions<Setup, Image>(port, async (setup, progress) => {
    const module = await engineFrom(setup);
    const known = new Map<string, Ready>();
    return async (job, image) => {
      const ready = known.get(image.name) ?? (await getReady(module, image));
      // Memory that threads share is several times slower to copy from.
      if (ready.machine && ready.snapshot === ready.shared) ready.snapshot = ready.shared.slice();
      known.set(image.name, ready);
      const { library, snapshot } = ready;
      if (!ready.machine?.suits(snapshot)) ready.machine = await Machine.create(module);
      const memoryBytes = job.memoryMiB && (job.memoryMiB + SPARE_MIB) * MIB;
      const diskBytes = 2 * job.outputKiB * 1024 + 40 * MIB;
      const link = startLink(ready.machine, { snapshot, library, memoryBytes, diskBytes }, hasSmallStack);
      const session = driverSession(link, job, openFiles(job.source), progress.beginCall);
      const { memory } = ready.machine.engine;
      return Object.defineProperty(session, "isWornOut", {
        get: () => memory.buffer.byteLength > MOST_KEPT_MIB * MIB,
      });
    };
  });
}

async function getReady(module: WebAssembly.Module, image: Image): Promise<Ready> {
  const { archives, unfinished: script } = image;
  const snapshot = script === undefined ? image.snapshot : await makeSnapshot({ ...image, module, script });
  return { library: libraryOf(archives), snapshot, shared: image.snapshot };
}
