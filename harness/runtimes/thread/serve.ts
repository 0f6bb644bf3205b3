// The side of a Session that runs inside a thread.
import { Disturbance, toGraderError } from "../../model/fault.ts";
import type { Call } from "../../model/plan.ts";
import type { Job, Session } from "../../model/session.ts";
import type { Answer, Port, Request, SessionMethod } from "./protocol.ts";

type Direct<F> = F extends (...args: infer Args) => Promise<infer Result>
  ? (...args: Args) => Result | Promise<Result>
  : F;

/**
 * A Session whose methods need not be asynchronous. A list of calls that recurs from one student to the
 * next is the same object each time, so what is made from it can be kept in a WeakMap.
 */
export type Served = {
  [Name in keyof Omit<Session, "isolation" | "lack" | "callMany">]: Direct<Session[Name]>;
} & {
  /** The thread is not fit for another submission, say because its memory has grown. */
  readonly isWornOut?: boolean;
};

/** How a runtime keeps the watchdog informed. */
export interface Heartbeat {
  /** To be said before each call of student code in `call` and `sample`. */
  beginCall(): void;
  /** Allows the current request this much more time, for work that is not the student's. */
  excuse(ms: number): void;
}

export type Opener<Extra> = (job: Job, extra: Extra) => Served | Promise<Served>;

/** Serves one session after another. `start` runs once, as soon as the thread has its `setup`. */
export function serveSessions<Setup, Extra>(
  port: Port,
  start: (setup: Setup, progress: Heartbeat) => Opener<Extra> | Promise<Opener<Extra>>,
): void {
  const slots: Call[][] = [];
  let opener: Promise<Opener<Extra>> | undefined;
  let session: Served | undefined;
  const progress: Heartbeat = {
    beginCall: port.countCall,
    excuse: (graceMs) => port.post({ graceMs }),
  };

  async function perform(request: Exclude<Request, { do: "start" | "close" }>): Promise<string> {
    if (request.do === "open") {
      session = await (await opener)?.(request.job, request.extra as Extra);
      return "null";
    }
    if (session === undefined) throw new Error("no submission is open");
    if (request.do !== "call")
      return JSON.stringify(await Reflect.apply(methodOf(session, request.do), session, request.args));
    const lists = request.lists.map(({ slot, calls }) => {
      slots[slot] = calls ?? slots[slot] ?? [];
      return slots[slot];
    });
    return callInTurn(session, lists, request.limitMs, request.totalMs);
  }

  async function answer(request: Parameters<typeof perform>[0]): Promise<Answer> {
    try {
      const result = await perform(request);
      return { result, spentMs: session?.spentMs ?? 0, isWornOut: session?.isWornOut === true };
    } catch (error) {
      return { error: toGraderError(error), isDisturbance: error instanceof Disturbance };
    }
  }

  let queue: Promise<void> = Promise.resolve();
  port.listen((request) => {
    queue = queue.then(async () => {
      if (request.do === "start") {
        opener = (async () => start(request.setup as Setup, progress))();
        // A failure is told to whoever opens a session.
        opener.catch(() => {});
      } else if (request.do === "close") {
        await session?.close();
        session = undefined;
      } else {
        port.post(await answer(request));
      }
    });
  });
}

async function callInTurn(
  session: Served,
  lists: Call[][],
  limitMs: number,
  totalMs: number,
): Promise<string> {
  const deadline = session.spentMs + totalMs;
  const answers: string[] = [];
  for (const calls of lists) {
    const seen = await session.call(calls, limitMs, Math.max(deadline - session.spentMs, 1));
    answers.push(JSON.stringify(seen));
    if (seen.at(-1)?.problem !== undefined) break;
  }
  return answers.join("\n");
}

function methodOf(session: Served, name: SessionMethod): (...args: never[]) => unknown {
  const method = session[name];
  if (method === undefined) throw new Error(`this runtime has no ${name}`);
  return method;
}
