import type { Call } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import { SHAPE } from "./guest/bridge.ts";

const isBare = (value: Value): boolean => value === null || typeof value !== "object";

/** The arguments of the driver's `run` that hold the calls. Equal calls give equal bytes, and so take the engine equally many steps. */
export function pack(calls: Call[]): [values: Uint8Array, calls: Int32Array] {
  const indices = new Map<string, number>();
  const indexOf = (value: Value): number => {
    const json = JSON.stringify(value);
    const index = indices.get(json) ?? indices.size;
    indices.set(json, index);
    return index;
  };
  const numbers: number[] = [];
  for (const { name, args, reuse = -1 } of calls) {
    numbers.push(indexOf(name), reuse, args.length);
    for (const arg of args) numbers.push(indexOf(arg), shapeOf(arg));
  }
  return [new TextEncoder().encode(`[${[...indices.keys()]}]`), Int32Array.from(numbers)];
}

function shapeOf(value: Value): number {
  if (isBare(value)) return SHAPE.bare;
  return Array.isArray(value) && value.every(isBare) ? SHAPE.listOfBare : SHAPE.rich;
}
