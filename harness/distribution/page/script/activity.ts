// Student code runs for one purpose at a time. The next, or Stop, ends it at once.
import { messageOf } from "../../../model/fault.ts";
import type { BrowserRuntime } from "../../../runtimes/browser/runtime.ts";
import { enable, part, say } from "./parts.ts";

/** After this long the student is told why there may be a wait. */
const LONG_WAIT_MS = 3000;

export interface Activity {
  /** Gives what came of the work, or nothing if it was stopped. The caller then says how it went. */
  run<T>(doing: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined>;
  /** Says how the start is going, unless the student has already begun something. */
  sayUntilUsed(status: string, isBusy?: boolean): void;
}

export function startActivity(runtime: BrowserRuntime): Activity {
  let current: AbortController | undefined;
  let isUsed = false;
  const settle = (): void => {
    current = undefined;
    enable("stop", false);
  };
  part("stop").onclick = () => {
    if (current === undefined) return;
    current.abort();
    settle();
    say("Stopped.");
  };
  settle();
  return {
    sayUntilUsed: (status, isBusy) => void (isUsed || say(status, isBusy)),
    async run(doing, work) {
      current?.abort();
      current = new AbortController();
      const { signal } = current;
      isUsed = true;
      enable("stop", true);
      say(`${doing}…`, true);
      const reassure = (): void =>
        void (signal.aborted || say(`${doing}… If a loop in it never ends, press Stop.`, true));
      const timer = setTimeout(reassure, LONG_WAIT_MS);
      try {
        const outcome = await work(signal);
        return signal.aborted ? undefined : outcome;
      } catch (error) {
        if (!signal.aborted) say(messageOf(error));
        return undefined;
      } finally {
        clearTimeout(timer);
        if (!signal.aborted) settle();
        // An endless loop may have cost the runtime its worker. If this fails, so will the next run, and say why.
        if (current === undefined) runtime.warmUp().catch(() => {});
      }
    },
  };
}
