import type { Call } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import type { PackedCalls } from "./guest/bridge.ts";

export function pack(calls: Call[]): string {
  const indices = new Map<Value, number>();
  const indexOf = (value: Value): number => {
    const index = indices.get(value) ?? indices.size;
    indices.set(value, index);
    return index;
  };
  const packed: PackedCalls["calls"] = calls.map(({ name, args, reuse = -1 }) => [
    indexOf(name),
    args.map(indexOf),
    reuse,
  ]);
  const values = [...indices.keys()];
  const isNested = values.some((value) => Array.isArray(value) && value.some(Array.isArray));
  return JSON.stringify({ values, calls: packed, isNested } satisfies PackedCalls);
}
