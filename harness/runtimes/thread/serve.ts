// The side of a Session that runs inside a thread.
import { Disturbance, toGraderError } from "../../model/fault.ts";
import type { Scenario } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import { type Runtime, runInTurn } from "../scenarios.ts";
import type { Answer, Port, Request } from "./protocol.ts";

export interface Served extends Runtime {
  /** The thread is not fit for another submission, say because its memory has grown. */
  readonly isWornOut?: boolean;
}

/** How a runtime keeps the watchdog informed. */
export interface Heartbeat {
  /** To be said before each call of student code. */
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
  const slots: Scenario[] = [];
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
    if (request.do === "inspect") return JSON.stringify(await session.inspect());
    const scenarios = request.scenarios.map(({ slot, scenario }) => {
      slots[slot] = (scenario ?? slots[slot]) as Scenario;
      return slots[slot];
    });
    const results = await runInTurn(session, scenarios, request.budget);
    return results.map((result) => JSON.stringify(result)).join("\n");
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
