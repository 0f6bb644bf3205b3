// The sandboxes in which failures are recorded. None is opened until it is needed.

import { openSession, type Subject } from "../../execution/open.ts";
import type { Setup } from "../../model/grader.ts";
import { isFatal, type Sample } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import type { Session } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";

/** A trace is a small extra, so it does not wait for a long simulation while loading, or for a slow call. */
const LIMIT_FACTOR = 1 / 10;
const NOTHING: Recording = { steps: [], isCut: true };

export interface Recorder {
  /** Records a new load. */
  load(watch: string | undefined): Promise<Recording>;
  /** Records a call, after whatever this module has done so far. */
  call(call: Call, watch?: string): Promise<Recording>;
  /** Starts again from a newly loaded module, and makes these calls unrecorded. */
  replay(calls: Call[]): Promise<void>;
  /** Calls a function without arguments this often, unrecorded. */
  repeat(name: string, count: number): Promise<Sample[]>;
  /** It never rejects, and the recorder can be used again. */
  close(): Promise<undefined>;
}

export function openRecorder(setup: Setup, subject: Subject): Recorder {
  const { loadMs, callMs, totalMs } = setup.settings.limits;
  let current: Session | undefined;
  const close = async (): Promise<undefined> => {
    const closing = current?.close();
    current = undefined;
    await closing?.catch(() => {});
  };
  const open = async (): Promise<Session> => {
    await close();
    current = await openSession(setup, { ...subject, mode: { ...subject.mode, traced: true } });
    await current.inspect();
    return current;
  };
  const loaded = async (): Promise<Session> => {
    if (current !== undefined) return current;
    const session = await open();
    await session.load(loadMs * LIMIT_FACTOR);
    return session;
  };
  // The sandbox is never shown an answer.
  const question = ({ name, args }: Call): Call => ({ name, args });
  return {
    close,
    async load(watch) {
      const recording = await (await open()).traceLoad?.(watch, loadMs);
      await close();
      return recording ?? NOTHING;
    },
    async call(call, watch) {
      const recording = (await (await loaded()).traceCall?.(question(call), watch, callMs)) ?? NOTHING;
      if (recording.isCut || isFatal(recording.observation?.problem)) await close();
      return recording;
    },
    async replay(calls) {
      await close();
      if (calls.length > 0) await (await loaded()).call(calls.map(question), callMs, totalMs * LIMIT_FACTOR);
    },
    async repeat(name, count) {
      return count > 0 ? (await loaded()).sample(name, count, callMs, totalMs * LIMIT_FACTOR) : [];
    },
  };
}
