import { constants } from "node:os";
import { execa } from "execa";
import { type Fields, GarbledReply, parseReply } from "../replies.ts";

/** No honest reply to one request comes near this. */
const MAX_UNREAD_CHARACTERS = 8 * 1024 * 1024;

/** Why no further message will come. */
export type Ending =
  | { ended: "silent" }
  | { ended: "garbled" }
  | { ended: "exited"; signal: string | undefined; stderr: string };

/** A process that speaks in lines of JSON. */
export interface Child {
  send(message: unknown): void;
  /** The next message, or why none came within `patienceMs`. */
  receive(patienceMs: number): Promise<{ message: Fields; size: number } | Ending>;
  /** Ends the process and all that it started. */
  kill(): Promise<void>;
}

export interface Command {
  file: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

/** `tidy` is applied to each line before it is read. */
export function startChild({ file, args, env, cwd }: Command, tidy: (line: string) => string): Child {
  const hasGroups = process.platform !== "win32";
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    detached: hasGroups,
    buffer: false,
    reject: false,
  });
  let unread = "";
  let stderr = "";
  let ending: Ending | undefined;
  let wake = (): void => {};

  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    if (unread.length > MAX_UNREAD_CHARACTERS) ending ??= { ended: "garbled" };
    else unread += chunk;
    wake();
  });
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr = (stderr + chunk).slice(-2000);
  });
  const killGroup = (): void => {
    try {
      if (hasGroups && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // It has already gone.
    }
  };
  // A forked child could hold the pipes open after its parent has gone.
  child.on("exit", killGroup);
  const exited = child.then(({ signal, exitCode = 0, message }) => {
    // bubblewrap passes a signal on as 128 plus its number.
    const passedOn = Object.entries(constants.signals).find(([, number]) => number === exitCode - 128)?.[0];
    ending ??= {
      ended: "exited",
      signal: signal ?? passedOn,
      stderr: stderr.trim() || (message ?? "").slice(-200),
    };
    wake();
  });

  return {
    send: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
    async receive(patienceMs) {
      // Patience is counted in short waits, so that time for which we were ourselves suspended does not count.
      for (let waits = patienceMs / 100; !unread.includes("\n") && ending === undefined; ) {
        const timedOut = await new Promise<boolean>((resolve) => {
          const timer = setTimeout(resolve, 100, true);
          wake = () => {
            clearTimeout(timer);
            resolve(false);
          };
        });
        if (timedOut && --waits <= 0) return { ended: "silent" };
      }
      const end = unread.indexOf("\n");
      if (end < 0 || ending?.ended === "garbled") return ending ?? { ended: "silent" };
      const line = unread.slice(0, end);
      unread = unread.slice(end + 1);
      try {
        return { message: parseReply(tidy(line)), size: line.length };
      } catch (error) {
        if (error instanceof GarbledReply) return { ended: "garbled" };
        throw error;
      }
    },
    async kill() {
      if (child.exitCode === null && child.signalCode === null) killGroup();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      await exited;
    },
  };
}
