import type { Job, Session } from "../../model/session.ts";
import { type Connection, connect } from "./line.ts";
import type { Thread } from "./protocol.ts";
import { openOver, type Traits } from "./session.ts";

const RECHECK_MS = 200;

export interface PoolOptions<Setup> extends Traits {
  startThread(): Thread;
  /** What a new thread is given, such as its engine's files. It must be fit for `postMessage`. */
  setup(): Setup | Promise<Setup>;
  /** More sessions than this wait for their turn. */
  size: number;
}

/** Threads that each serve one session at a time. Idle ones are used again. */
export interface Pool<Extra> {
  /** `extra` reaches the thread beside the job. */
  open(job: Job, extra: Extra): Promise<Session>;
  /** Starts threads ahead of need, up to `count` in all. */
  warmUp(count?: number): void;
}

export function threadPool<Setup, Extra = undefined>(options: PoolOptions<Setup>): Pool<Extra> {
  const taken = new Set<Connection>();
  const waiting: (() => void)[] = [];
  let idle: Connection[] = [];

  function start(): Connection {
    const setup = options.setup();
    return connect(options.startThread(), setup);
  }

  function nextTurn(): Promise<void> {
    return new Promise((resolve) => {
      // Sessions that are held open without working may be waiting for this one, so it then goes ahead.
      let quietChecks = 0;
      const timer = setInterval(() => {
        quietChecks = [...taken].some((line) => line.isBusy) ? 0 : quietChecks + 1;
        if (quietChecks > 1 && waiting[0] === wake) waiting.shift()?.();
      }, RECHECK_MS);
      const wake = (): void => resolve(clearInterval(timer));
      waiting.push(wake);
    });
  }

  async function release(line: Connection): Promise<void> {
    const isKept = line.isReusable && !line.isBusy && idle.length < options.size;
    taken.delete(line);
    if (isKept) {
      line.post({ do: "close" });
      idle.push(line);
    }
    waiting.shift()?.();
    if (!isKept) await line.end();
  }

  return {
    async open(job, extra) {
      if (taken.size >= options.size || waiting.length > 0) await nextTurn();
      idle = idle.filter((line) => line.isReusable);
      // The thread that worked last has the most code compiled.
      const line = idle.pop() ?? start();
      taken.add(line);
      return openOver(line, options, { job, extra }, () => release(line));
    },
    warmUp(count = 1) {
      while (idle.length + taken.size < Math.min(count, options.size)) idle.unshift(start());
    },
  };
}
