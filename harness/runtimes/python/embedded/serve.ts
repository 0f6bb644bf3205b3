// The embedded runtime's side of a thread, under Node and in a browser alike.
import type { Files, Source } from "../../../model/source.ts";
import type { Port } from "../../thread/protocol.ts";
import { serveSessions } from "../../thread/serve.ts";
import { driverSession } from "../session.ts";
import { type Folder, libraryOf } from "./disk.ts";
import { startLink } from "./link.ts";
import { Machine, MIB } from "./machine.ts";
import type { Image } from "./runtime.ts";

/** Beyond the submission's own memory: for its syntax trees, and for the modules that it imports. */
const SPARE_MIB = 64;

export function servePython(port: Port, openFiles: (source: Source) => Files): void {
  serveSessions<WebAssembly.Module | Uint8Array<ArrayBuffer>, Image>(port, async (engine, progress) => {
    const module = engine instanceof WebAssembly.Module ? engine : await WebAssembly.compile(engine);
    const kept = new Map<string, { library: Folder; machine: Machine }>();
    return async (job, { name, archives, snapshot }) => {
      const known = kept.get(name);
      const library = known?.library ?? libraryOf(archives);
      const machine = known?.machine.suits(snapshot) ? known.machine : await Machine.create(module);
      kept.set(name, { library, machine });
      const memoryBytes = (job.memoryMiB + SPARE_MIB) * MIB;
      const diskBytes = 2 * job.outputKiB * 1024 + 40 * MIB;
      const link = startLink(machine, { snapshot, library, memoryBytes, diskBytes });
      return driverSession(link, job, openFiles(job.source), progress.beginCall);
    };
  });
}
