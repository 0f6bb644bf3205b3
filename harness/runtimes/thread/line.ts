import { Disturbance, GraderFault } from "../../model/fault.ts";
import type { Problem } from "../../model/observation.ts";
import type { Scenario } from "../../model/scenario.ts";
import type { Reply, Request, Slotted, Thread } from "./protocol.ts";
import { type Allowance, type Overrun, startWatch } from "./watchdog.ts";

/** How many scenarios a thread holds. */
const SLOTS = 256;

/** `clockMs` is the time that the watchdog charged. */
export type RoundTrip =
  /** `result` is JSON. */
  | { result: string; spentMs: number; clockMs: number }
  /** The thread was ended over this problem, after so many of the request's calls had begun. */
  | { killed: Problem; callsBegun: number };

/** The connection to one thread, which takes one request at a time. */
export interface Connection {
  readonly isReusable: boolean;
  readonly isBusy: boolean;
  ask(request: Request, allowance: Allowance): Promise<RoundTrip>;
  /** Every student gets the same scenarios, so each is sent to a thread only once. */
  slotFor(scenario: Scenario): Slotted;
  post(request: Request): void;
  end(): Promise<void>;
}

/** `setup` may be a promise. Requests wait for it. */
export function connect(thread: Thread, setup: unknown): Connection {
  const held: Scenario[] = [];
  let sent = 0;
  let isReusable = true;
  let death: Error | "memory" | undefined;
  let listener: ((event: Reply | Error | "memory" | Overrun) => void) | undefined;
  const onEnd = (cause: Error | "memory"): void => {
    isReusable = false;
    death ??= cause;
    listener?.(cause);
  };
  thread.listen((reply) => listener?.(reply), onEnd);
  const begin = (setup: unknown): void => thread.post({ do: "start", setup });
  // A setup that is at hand goes at once, so that the thread can get ready while this one is busy.
  const started = setup instanceof Promise ? setup.then(begin).catch(onEnd) : begin(setup);
  const end = (): Promise<void> => {
    isReusable = false;
    death ??= new Error("the session's thread has been ended");
    listener?.(death);
    return thread.end();
  };

  async function ask(request: Request, allowance: Allowance): Promise<RoundTrip> {
    await started;
    const callsBefore = thread.callsBegun();
    const watch = startWatch(thread, allowance, (overrun) => listener?.(overrun));
    let clockMs = 0;
    const event = await new Promise<Exclude<Reply, { graceMs: number }> | Error | "memory" | Overrun>(
      (resolve) => {
        if (death !== undefined) return resolve(death);
        listener = (it) =>
          typeof it === "object" && "graceMs" in it ? watch.extend(it.graceMs) : resolve(it);
        thread.post(request);
      },
    ).finally(() => {
      listener = undefined;
      clockMs = watch.stop();
    });
    if (typeof event === "object" && "result" in event) {
      if (event.isWornOut) isReusable = false;
      return { result: event.result, spentMs: event.spentMs, clockMs };
    }
    await end();
    if (event instanceof Error) throw event;
    if (typeof event === "object") {
      const { kind, message } = event.error;
      throw event.isDisturbance ? new Disturbance(message) : new GraderFault(kind, message);
    }
    if (event === "unknown")
      throw new Disturbance("The code ran for too long, and a slow or busy machine may be the cause.");
    const killed: Problem =
      event === "memory" ? { kind: "memory", detail: "" } : { kind: "timeout", detail: event };
    return { killed, callsBegun: (thread.callsBegun() - callsBefore) | 0 };
  }

  return {
    get isReusable() {
      return isReusable;
    },
    get isBusy() {
      return listener !== undefined;
    },
    ask,
    slotFor(scenario) {
      const known = held.indexOf(scenario);
      if (known >= 0) return { slot: known };
      const slot = sent++ % SLOTS;
      held[slot] = scenario;
      return { slot, scenario };
    },
    post: (request) => thread.post(request),
    end,
  };
}
