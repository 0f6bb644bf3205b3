import { rmSync, unlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { GraderFault } from "../../model/fault.ts";
import { readIfThere, writing } from "./disk.ts";

/** A run renews its lock as it goes. One that has not been renewed for this long is free. */
const STALE_MS = 60_000;

/** Keeps other runs out of `out`, whose state is in `folder`. Returns a function that lets them in again. */
export function lock(out: string, folder: string): () => void {
  const [lockfilePath, ownerPath] = [join(folder, "lock"), join(folder, "lock-owner")];
  clearIfAbandoned(lockfilePath, ownerPath);
  const onCompromised = (): never => {
    throw new GraderFault(
      "environment",
      `This run lost its lock on ${out}, so it stopped. Run the same command again.`,
    );
  };
  const release = writing(out, () => {
    try {
      return lockfile.lockSync(folder, {
        lockfilePath,
        stale: STALE_MS,
        update: STALE_MS / 12,
        onCompromised,
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ELOCKED") return undefined;
      throw error;
    }
  });
  if (release === undefined) {
    const message = `Another run of nimgrade batch is using ${out}. Wait for it to end. If it has died, its lock clears within a minute.`;
    throw new GraderFault("usage", message);
  }
  writing(out, () => writeFileSync(ownerPath, `${process.pid} ${hostname()}`));
  return () => {
    rmSync(ownerPath, { force: true });
    release();
  };
}

/** Where the owner ran on this machine, there is no need to wait for its lock to go stale. */
function clearIfAbandoned(lockfilePath: string, ownerPath: string): void {
  const [, pid, host] = /^([1-9]\d*) (.*)$/.exec(readIfThere(ownerPath) ?? "") ?? [];
  if (host !== hostname() || isRunning(Number(pid))) return;
  try {
    // Of two runs that find it abandoned, only one gets past this line.
    unlinkSync(ownerPath);
    rmSync(lockfilePath, { recursive: true, force: true });
  } catch {
    // Taking the lock will tell what is wrong.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
