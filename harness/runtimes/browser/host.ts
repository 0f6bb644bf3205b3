import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { GraderFault } from "../../model/fault.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Host } from "../../model/session.ts";
import { languageOf } from "../../source/language.ts";
import { browserFiles } from "./files.ts";
import { otherLanguage } from "./foreign.ts";
import { describeLack, unseenFile } from "./lacks.ts";
import type { BrowserRuntime } from "./runtime.ts";

/** Grading in a page, which carries one runtime. `signal` ends the sessions that are open, and refuses new ones. */
export function browserHost(runtime: BrowserRuntime, dialect: Dialect, signal?: AbortSignal): Host {
  return {
    openFiles: browserFiles,
    async openSession(job, settings) {
      signal?.throwIfAborted();
      const language = languageOf(job.format);
      if (dialectOf(language) !== dialect) throw otherLanguage(job.entry, language, dialect);
      if (job.lacked !== undefined) throw new GraderFault("environment", describeLack(job, job.lacked));
      const session = await runtime.openSession(job, settings);
      // Closing a session that is at work ends its worker.
      const close = (): Promise<void> => session.close();
      signal?.addEventListener("abort", close);
      const unlessStopped = async <T>(work: () => Promise<T>): Promise<T> => {
        if (signal?.aborted) await close();
        signal?.throwIfAborted();
        return work();
      };
      return {
        isolation: session.isolation,
        get spentMs() {
          return session.spentMs;
        },
        inspect: () => unlessStopped(() => session.inspect()),
        run: (...request) => unlessStopped(() => session.run(...request)),
        lack: (problem) => session.lack(problem) ?? unseenFile(job, problem),
        close,
      };
    },
    // The browser's own digest is asynchronous, and absent from a page that is served over plain HTTP.
    sha256: (bytes) => bytesToHex(sha256(bytes)),
  };
}
