// Proves that a loop never ends. All that student code can know lies in the engine's memory, and the host answers the
// same question in the same way. So if one run of a loop begins two turns with the very same memory, it goes on forever.
import type { Problem } from "../../model/observation.ts";
import { type Locator, parseReply } from "../replies.ts";
import type { Engine } from "./engine/engine.ts";

/** A run's memory is kept at this turn, and again at each multiple by this, since it may take a while to settle. */
const SPACING = 4;
/** To compare the whole memory takes milliseconds. */
const MOST_COMPARISONS = 24;

/** One run of one loop. */
interface Run {
  turns: number;
}

/** Is told of each turn: see `guest/watch.ts`. It gives the problem once it has a proof. */
export type Prover = (site: string, isFirst: boolean, variables: string) => Problem | undefined;

export function startProver({ instance, countdowns }: Engine, locate: Locator): Prover {
  const memory = new Int32Array(instance.bindings.HEAPU8.buffer);
  const runs = new Map<string, Run>();
  /** Words that have differed before, and so are looked at first. */
  const restless: number[] = [];
  let copy: Int32Array | undefined;
  let kept: { run: Run; turn: number; variables: string; haveChanged: boolean } | undefined;

  function isAsKept(before: Int32Array): boolean {
    if (restless.length >= MOST_COMPARISONS || restless.some((at) => memory[at] !== before[at])) return false;
    // Student code cannot notice these.
    for (const at of countdowns) before[at / 4] = memory[at / 4] as number;
    for (let at = 0; at < memory.length; at++) {
      if (memory[at] === before[at]) continue;
      restless.push(at);
      return false;
    }
    return true;
  }

  return (site, isFirst, variables) => {
    // A run of a loop keeps its place on the stack. A later run in that place starts anew.
    const key = `${instance.stackPointer.value} ${site}`;
    const run = (!isFirst && runs.get(key)) || { turns: 0 };
    runs.set(key, run);
    run.turns++;
    if (kept?.run === run && copy !== undefined) {
      kept.haveChanged ||= variables !== kept.variables;
      if (variables === kept.variables && isAsKept(copy)) {
        const unchanged = kept.haveChanged ? [] : Object.keys(parseReply(variables));
        return {
          kind: "timeout",
          detail: "call",
          repeats: { unchanged },
          location: locate(parseReply(site)),
        };
      }
    }
    if (run.turns === SPACING * (kept?.turn ?? 1)) {
      copy ??= new Int32Array(memory.length);
      copy.set(memory);
      kept = { run, turn: run.turns, variables, haveChanged: false };
    }
    return undefined;
  };
}
