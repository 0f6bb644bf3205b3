// The driver in the engine. It runs only while it is listened to, on the listener's own thread.
import { GarbledReply } from "../../replies.ts";
import type { Ending, Link, Listener, WorkLimit } from "../link.ts";
import { ENTRY_ADDRESS } from "./abi.ts";
import { device } from "./disk.ts";
import { ABORTED, Halt, halt, type System } from "./imports.ts";
import type { Machine, Start } from "./machine.ts";

/** As in the driver's watch.py, which acts on these signals and gives a sign of life at every fourth. */
const TICK_MS = 25;
const TICK_SIGNAL = 14;
const SILENCE_MS = 150;
/** A driver that says nothing for this long is told to look for an endless loop. Each look doubles the wait. */
const FIRST_LOOK_MS = 0.125;
const LOOK_SIGNAL = 26;
/** For what the driver does around all the calls of a request. */
const OWN_WORK_MS = 1000;
/** No honest line comes near this. */
const MAX_LINE_CHARACTERS = 8 * 1024 * 1024;
/** Room for a C function that keeps its variables below the stack pointer. */
const RED_ZONE = 256;
const LINE_FEED = 10;

/** In words that follow "uses", by a part of the import's name. */
const REFUSED: [RegExp, string][] = [
  [/ffi|dl(open|sym)/, "ctypes"],
  [/itimer/, "timer signals"],
  [/pipe|poll/, "pipes"],
  [/mmap/, "mmap"],
];

export function startLink(machine: Machine, start: Omit<Start, "terminal">, hasSmallStack: boolean): Link {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const unsent: Uint8Array[] = [];
  let unread = "";
  let onLine: (line: string) => void = () => {};

  const read = (into: Uint8Array): number => {
    const bytes = unsent.shift() ?? halt("waiting");
    into.set(bytes.subarray(0, into.length));
    if (bytes.length > into.length) unsent.unshift(bytes.subarray(into.length));
    return Math.min(bytes.length, into.length);
  };
  const write = (bytes: Uint8Array): void => {
    // Most replies are one letter and a line feed, for which a decoder is slow.
    if (bytes.length === 2 && bytes[1] === LINE_FEED && unread === "") {
      onLine(String.fromCharCode(bytes[0] ?? 0));
      return;
    }
    const lines = decoder.decode(bytes).split("\n");
    lines[0] = unread + lines[0];
    unread = lines.pop() ?? "";
    if (unread.length > MAX_LINE_CHARACTERS) throw new GarbledReply();
    for (const line of lines) onLine(line);
  };
  let stderr = "";
  const errors = device(
    () => 0,
    (bytes) => {
      stderr = (stderr + decoder.decode(bytes)).slice(-2000);
    },
  );
  const system = machine.start({ ...start, terminal: [device(read, write), errors] });
  const { engine, memory, clock } = system;
  const entry = memory.int(ENTRY_ADDRESS);

  function run({ limitMs, totalMs }: WorkLimit, hear: Listener): Ending | undefined {
    let [isDone, hasSpoken, isSilent] = [false, false, false];
    let lookMs = FIRST_LOOK_MS;
    onLine = (line) => {
      if (isDone) throw new GarbledReply();
      [isDone, hasSpoken, isSilent] = [hear(line), true, false];
    };
    const silenceMs = limitMs + Math.min(SILENCE_MS, totalMs + 2 * TICK_MS);
    // Setting an alarm costs more than most calls do, so this one is put off at a tick and not at each line.
    const putOff = (): void => {
      hasSpoken = false;
      clock.setAlarm("silence", silenceMs, () => (hasSpoken ? putOff() : halt("late")));
    };
    const listenOut = (): void => {
      if (isSilent) {
        lookMs *= 2;
        signal(system, LOOK_SIGNAL);
      }
      isSilent = true;
      clock.setAlarm("look", lookMs, listenOut);
    };
    putOff();
    listenOut();
    clock.setAlarm("total", totalMs + limitMs + OWN_WORK_MS, () => halt("late"));
    tickOn(system, Math.min(TICK_MS, limitMs), () => hasSpoken && putOff());
    try {
      // After a load that was given up, the engine is entered on top of it, and so never goes back to it.
      engine.PyGILState_Ensure();
      engine.PyObject_CallNoArgs(entry);
    } catch (error) {
      if (!isDone || !(error instanceof Halt)) return endingOf(error, stderr, hasSmallStack);
    }
    return isDone ? undefined : { ended: "exited", signal: undefined, stderr };
  }

  return {
    send: (json) => void unsent.push(encoder.encode(`${json}\n`)),
    async listen(allowance, hear) {
      const ending = run(allowance, hear);
      return ending?.ended === "exited" && system.isStarved() ? { ended: "starved" } : ending;
    },
    close: async () => {},
  };
}

function tickOn(system: System, everyMs: number, onTick: () => void): void {
  system.clock.setAlarm("tick", everyMs, () => {
    tickOn(system, everyMs, onTick);
    onTick();
    signal(system, TICK_SIGNAL);
  });
}

function signal({ engine }: System, number: number): void {
  engine.__stack_pointer.value -= RED_ZONE;
  engine.PyErr_SetInterruptEx(number);
  engine.__stack_pointer.value += RED_ZONE;
}

function endingOf(error: unknown, stderr: string, hasSmallStack: boolean): Ending {
  const exited = (signal: string | undefined): Ending => ({ ended: "exited", signal, stderr });
  if (error instanceof Halt) {
    const { cause } = error;
    if (cause === "late" || cause === "waiting") return { ended: "late" };
    if ("exitCode" in cause) return exited(cause.exitCode === ABORTED ? "SIGABRT" : undefined);
    const what = REFUSED.find(([pattern]) => pattern.test(cause.refused))?.[1];
    return { ended: "refused", what: what ?? "a service of the operating system" };
  }
  // Firefox has its own name for this.
  if (error instanceof Error && /call stack|too much recursion/.test(error.message))
    return hasSmallStack ? { ended: "refused", what: "very deep recursion" } : { ended: "overflowed" };
  // A trap, or an address outside the memory given to an import.
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) return exited("SIGSEGV");
  throw error;
}
