// Time inside the engine. It passes only as the engine works, so it is the same on every machine.

/**
 * A step is about one WebAssembly instruction of the interpreter. Nearly all Python code does less than
 * this in a millisecond of native CPython: docs/architecture.md has the figures, and the exception.
 */
export const STEPS_PER_MS = 28_000_000;

/** The engine's counter has 32 bits. */
const MOST_FUEL = 2 ** 30;
/** Reaching the counter from outside is slow, so small charges are added up first. */
const MOST_OWED = 100_000;

export class Clock {
  private readonly fuel: { value: number };
  /** The count of steps at which the fuel will be gone. */
  private emptyAt = 0;
  private owed = 0;
  private readonly alarms = new Map<string, { at: number; ring(): void }>();

  /** `fuel` is the engine's counter, which it counts down. Below zero it calls `refuel`. */
  constructor(fuel: { value: number }) {
    this.fuel = fuel;
    fuel.value = 0;
  }

  get ms(): number {
    return this.steps / STEPS_PER_MS;
  }

  private get steps(): number {
    return this.emptyAt - this.fuel.value + this.owed;
  }

  /** Counts work that is done for the engine outside it. */
  charge(steps: number): void {
    this.owed += steps;
    if (this.owed < MOST_OWED) return;
    this.fuel.value -= this.owed;
    this.owed = 0;
  }

  /** Replaces any alarm of that name. `ring` is called in the midst of the engine's work, as a signal handler is. */
  setAlarm(name: string, afterMs: number, ring: () => void): void {
    this.alarms.set(name, { at: this.steps + Math.ceil(afterMs * STEPS_PER_MS), ring });
    this.fillUp();
  }

  refuel(): void {
    const now = this.steps;
    const due = [...this.alarms].filter(([, { at }]) => at <= now);
    for (const [name] of due) this.alarms.delete(name);
    this.fillUp();
    for (const [, { ring }] of due) ring();
  }

  private fillUp(): void {
    const now = this.steps;
    let amount = MOST_FUEL;
    for (const { at } of this.alarms.values()) amount = Math.min(amount, Math.max(at - now, 0));
    this.fuel.value = amount;
    [this.emptyAt, this.owed] = [now + amount, 0];
  }
}
