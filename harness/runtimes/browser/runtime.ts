// What a page gives to a runtime, and what it asks of one.
import type { Job, Session } from "../../model/session.ts";
import type { Settings } from "../../model/settings.ts";

/** The files that a page carries inside itself, since it may fetch nothing. */
export interface Assets {
  has(name: string): boolean;
  /** Unpacked anew on each call, so the bytes may be transferred to a worker. */
  read(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Starts a new worker from an asset that is a classic script. */
  startWorker(name: string): Promise<Worker>;
}

export interface BrowserRuntime {
  /** Gets ready ahead of the first session, while the student chooses a file. */
  warmUp(): Promise<void>;
  openSession(job: Job, settings: Settings): Promise<Session>;
}
