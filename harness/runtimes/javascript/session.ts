import type { Observation, Problem } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import { describeLocation } from "../../model/report.ts";
import type { Job, Session } from "../../model/session.ts";
import type { Value } from "../../model/value.ts";
import type { PackedCalls } from "./guest/bridge.ts";
import { startStopwatch } from "./stopwatch.ts";
import { Killed, takeThread } from "./thread.ts";

/** Parsing a mebibyte takes about a second. */
const INSPECT_MS = 8000;

function pack(calls: Call[]): string {
  const indices = new Map<Value, number>();
  const indexOf = (value: Value): number => {
    const index = indices.get(value) ?? indices.size;
    indices.set(value, index);
    return index;
  };
  const packed: PackedCalls["calls"] = calls.map(({ name, args, reuse = -1 }) => [
    indexOf(name),
    args.map(indexOf),
    reuse,
  ]);
  const values = [...indices.keys()];
  const isNested = values.some((value) => Array.isArray(value) && value.some(Array.isArray));
  return JSON.stringify({ values, calls: packed, isNested } satisfies PackedCalls);
}

/** TypeScript and JavaScript run in QuickJS, compiled to WebAssembly, which has no way out. */
export function openJavaScript(job: Job): Session {
  const thread = takeThread();
  let spentMs = 0;
  let killed: Problem | undefined;

  /** `ifKilled` makes the result for a request that cost the thread its life. */
  async function timed<T>(ask: () => Promise<T | Killed>, ifKilled: (killed: Killed) => T): Promise<T> {
    if (killed !== undefined) return ifKilled(new Killed(killed, 0));
    const elapsed = startStopwatch();
    const result = await ask();
    spentMs += elapsed();
    if (!(result instanceof Killed)) return result;
    killed = result.problem;
    return ifKilled(result);
  }

  return {
    isolation: "quickjs",
    // No package is ever available to JavaScript, so the use of one is the student's own mistake.
    lack({ kind, detail, location }) {
      if (kind !== "unsupported") return undefined;
      const place = location === undefined ? "The submission" : describeLocation(location);
      const message = `${place} uses ${detail}, which nimgrade's sandbox has no stand-in for. Do without it, or have the work graded another way.`;
      return { message, mayBeElsewhere: false };
    },
    get spentMs() {
      return spentMs;
    },
    async inspect() {
      const result = await thread.ask("inspect", [job], INSPECT_MS);
      if (!(result instanceof Killed)) return result;
      const problem: Problem = {
        kind: "too-large",
        detail: "The code is too complex to be read within the limits",
      };
      return { outline: { header: [], definitions: [], texts: {} }, problem };
    },
    load: (limitMs) =>
      timed(
        () => thread.ask("load", [limitMs], limitMs),
        ({ problem }) => ({ exports: {}, offered: [], problem }),
      ),
    call: (calls, limitMs, totalMs) =>
      timed<(Observation | null)[]>(
        () => thread.ask("call", [pack(calls), calls.length, limitMs, totalMs], limitMs),
        ({ problem, callsBegun }) => [...calls.slice(1, callsBegun).map(() => null), { problem }],
      ),
    read: (name, limitMs) =>
      timed(
        () => thread.ask("read", [name, limitMs], limitMs),
        ({ problem }) => ({ problem }),
      ),
    sample: (name, count, limitMs, totalMs) =>
      timed(
        () => thread.ask("sample", [name, count, limitMs, totalMs], limitMs),
        ({ problem }) => [{ observation: { problem }, count: 1 }],
      ),
    close: () => thread.release(),
  };
}
