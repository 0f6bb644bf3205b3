import type { PlannedCall } from "../../harness/model/plan.ts";
import type { Value } from "../../harness/model/value.ts";
import * as reference from "../../reference/lab02/nim.ts";
import type { FunctionName } from "./names.ts";

/** A call with what the reference answers to it. */
export function answered(name: FunctionName, args: Value[]): PlannedCall {
  const call = (): Value => Reflect.apply(Reflect.get(reference, name), undefined, args);
  if (name !== "drawGameState") return { name, args, returns: call() };
  // The handouts show an empty row both with and without the space after its number.
  const spellings = (line: string): string[] => (line.endsWith(" ") ? [line, line.trimEnd()] : [line]);
  return {
    name,
    args,
    prints: printedBy(call).map(spellings),
  };
}

/** The reference is written as a student would write it, so it prints to the console. */
function printedBy(action: () => void): string[] {
  const lines: string[] = [];
  const { log } = console;
  console.log = (text: string) => void lines.push(...text.split("\n"));
  try {
    action();
  } finally {
    console.log = log;
  }
  return lines;
}
