import { constants } from "node:os";
import { execa } from "execa";
import { Disturbance } from "../../../model/fault.ts";
import type { Ending, Link } from "../link.ts";

/** No honest reply to one request comes near this. */
const MAX_UNREAD_CHARACTERS = 8 * 1024 * 1024;
const WAIT_MS = 100;
/** The driver gives a sign of life twice a second, and a timer of its own ends it if it cannot. */
const SILENCE_MS = 10_000;
/** On a machine that gives the driver less than this share of a processor, it is not waited for. */
const LEAST_SHARE = 1 / 40;
/** The signals that a program brings on itself. Any other was sent from outside. */
const OWN_SIGNALS = ["SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE", "SIGTRAP", "SIGXFSZ", "SIGSYS"];

export interface Command {
  file: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

export function startChild({ file, args, env, cwd }: Command): Link {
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

  /** Says whether the wait ran out. Time is counted in such waits, so time for which we were suspended does not count. */
  const wait = (): Promise<boolean> =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS, true);
      wake = () => {
        clearTimeout(timer);
        resolve(false);
      };
    });

  return {
    send: (json) => void child.stdin.write(`${json}\n`),
    async listen({ limitMs, totalMs }, hear) {
      const giveUpAt = performance.now() + (limitMs + totalMs) / LEAST_SHARE + SILENCE_MS;
      for (let silentMs = 0; ending?.ended !== "garbled"; ) {
        const end = unread.indexOf("\n");
        if (end >= 0) {
          const line = unread.slice(0, end);
          [unread, silentMs] = [unread.slice(end + 1), 0];
          if (hear(line)) return undefined;
        } else if (ending !== undefined) break;
        else if (silentMs > 4 * limitMs + SILENCE_MS || performance.now() > giveUpAt)
          throw new Disturbance("Python gave no answer in time, and a busy machine may be the cause.");
        else if (await wait()) silentMs += WAIT_MS;
      }
      return ownEnding(ending);
    },
    async close() {
      if (child.exitCode === null && child.signalCode === null) killGroup();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      await exited;
    },
  };
}

function ownEnding(ending: Ending): Ending {
  if (ending.ended !== "exited" || ending.signal === undefined || OWN_SIGNALS.includes(ending.signal))
    return ending;
  // This comes from the driver's timer of last resort.
  if (ending.signal === "SIGPROF") return { ended: "late" };
  throw new Disturbance(`Python was ended from outside, by ${ending.signal}.`);
}
