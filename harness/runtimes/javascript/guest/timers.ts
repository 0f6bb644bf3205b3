import type { Loop, Task } from "./loop.ts";

type Action = (...args: unknown[]) => void;

/** At the top of a file, Node runs a timer without a delay before an immediate. In a callback it is the reverse. */
const IMMEDIATE_MS = { atTop: 1.5, inTask: 0.001 };
const LONGEST_DELAY = 2 ** 31 - 1;

/** Node's global functions for timers. */
export function makeTimers(loop: Loop): Record<string, unknown> {
  /** Those that have been turned into a number. */
  const numbered: Timeout[] = [];

  class Timeout {
    readonly #task: Task;
    readonly #delay: number;

    constructor(action: Action, args: unknown[], delay: number, kind: "once" | "repeats") {
      if (typeof action !== "function")
        throw new TypeError('The "callback" argument must be of type function');
      this.#delay = delay;
      this.#task = {
        isTimer: true,
        action: () => {
          if (kind === "repeats") this.refresh();
          action.apply(this, args);
        },
      };
      loop.schedule(this.#task, delay);
    }

    refresh(): this {
      loop.schedule(this.close().#task, this.#delay);
      return this;
    }

    close(): this {
      loop.cancel(this.#task);
      return this;
    }

    ref(): this {
      this.#task.isUnref = false;
      return this;
    }

    unref(): this {
      this.#task.isUnref = true;
      return this;
    }

    hasRef(): boolean {
      return !this.#task.isUnref;
    }

    [Symbol.toPrimitive](): number {
      return numbered.indexOf(this) + 1 || numbered.push(this);
    }
  }

  const timer =
    (kind: "once" | "repeats") =>
    (action: Action, delay?: number, ...args: unknown[]) =>
      new Timeout(
        action,
        args,
        Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Number(delay) : 1,
        kind,
      );
  const setTimeout = timer("once");
  const clear = (it: unknown): void => void (it instanceof Timeout ? it : numbered[Number(it) - 1])?.close();
  return {
    setTimeout: Object.assign(setTimeout, {
      [Symbol.for("nodejs.util.promisify.custom")]: (delay: number, value: unknown) =>
        new Promise((done) => setTimeout(done, delay, value)),
    }),
    setInterval: timer("repeats"),
    setImmediate: (action: Action, ...args: unknown[]) =>
      new Timeout(action, args, IMMEDIATE_MS[loop.isBusy ? "inTask" : "atTop"], "once"),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
}
