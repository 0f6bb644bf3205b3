// Node's event loop, on the made-up clock. It runs only when the driver asks it to.
import type { HostFunctions } from "./bridge.ts";
import type { Clock } from "./clock.ts";
import type { Keyboard } from "./keyboard.ts";
import { halt } from "./problems.ts";

export interface Task {
  action(): void;
  /** It is a timer or an immediate, and not the callback of reading or writing a file. */
  isTimer?: boolean;
  /** It does not keep the program alive. */
  isUnref?: boolean;
  due?: number;
}

export interface Loop {
  schedule(task: Task, delay: number): void;
  cancel(task: Task): void;
  /** For the callback of reading or writing a file. */
  soon(action: () => void): void;
  nextTick(action: () => void): void;
  /** Whether a task is running, and not the top level of a file. */
  isBusy: boolean;
  /** The reasons of the promises that were rejected and have no handler yet. */
  rejections: Map<unknown, unknown>;
  /** These are given what nobody caught, and may throw it. */
  onError(error: unknown): void;
  onRejection(reason: unknown, promise: unknown): void;
  /** Runs until `isDone`, or until nothing is left to do. It lets time pass only if it `waits`. */
  run(waits: boolean, isDone?: () => boolean): void;
  /** Runs until a promise has settled, and gives its value or throws its reason. */
  settle(promise: Promise<unknown>): unknown;
}

/** What is due within this time happens before the next line is typed. */
const MOMENT_MS = 2;

export function makeLoop(host: HostFunctions, clock: Clock, keyboard: Keyboard): Loop {
  /** In the order in which they are due. */
  const tasks: (Task & { due: number })[] = [];
  const ticks: (() => void)[] = [];

  function guarded<Result>(action: () => Result): Result | true {
    try {
      return action();
    } catch (error) {
      loop.onError(error);
      return true;
    }
  }

  function flush(): void {
    do {
      while (ticks.length > 0) for (const tick of ticks.splice(0)) guarded(tick);
      if (host.drain()) halt();
    } while (ticks.length > 0);
    if (loop.rejections.size === 0) return;
    const unhandled = [...loop.rejections];
    loop.rejections.clear();
    for (const [promise, reason] of unhandled) loop.onRejection(reason, promise);
    flush();
  }

  function perform(task: (typeof tasks)[number]): void {
    loop.cancel(task);
    if (clock.time < task.due) clock.time = task.due;
    guarded(task.action);
  }

  const loop: Loop = {
    schedule(task, delay) {
      const due = clock.time + delay;
      let at = tasks.length;
      while (at > 0 && (tasks[at - 1]?.due ?? 0) > due) at--;
      tasks.splice(at, 0, Object.assign(task, { due }));
    },
    cancel(task) {
      const at = (tasks as Task[]).indexOf(task);
      if (at >= 0) tasks.splice(at, 1);
    },
    soon: (action) => loop.schedule({ action }, MOMENT_MS),
    nextTick: (action) => void ticks.push(action),
    isBusy: false,
    rejections: new Map(),
    onError(error) {
      throw error;
    },
    onRejection() {},
    run(waits, isDone) {
      let horizon = clock.time + MOMENT_MS;
      for (flush(); !isDone?.(); flush()) {
        loop.isBusy = true;
        const [first] = tasks;
        const isAlive = tasks.some(({ isUnref, isTimer }) => !isUnref && (waits || !isTimer));
        if (first !== undefined && isAlive && first.due <= horizon) {
          perform(first);
          continue;
        }
        if (!guarded(keyboard.serve)) {
          if (first === undefined || !isAlive) break;
          perform(first);
        }
        horizon = clock.time + MOMENT_MS;
      }
      loop.isBusy = false;
    },
    settle(promise) {
      const outcomes: ({ value: unknown } | { error: unknown })[] = [];
      promise.then(
        (value) => outcomes.push({ value }),
        (error) => outcomes.push({ error }),
      );
      loop.run(true, () => outcomes.length > 0);
      const [outcome = { error: new Error("An await waits for something that never happens") }] = outcomes;
      if ("error" in outcome) throw outcome.error;
      return outcome.value;
    },
  };
  return loop;
}
