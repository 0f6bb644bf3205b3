import type { Call } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import type { PackedCalls } from "./guest/bridge.ts";

const packed = new WeakMap<Call[], Uint8Array>();

const isBare = (value: Value): boolean => value === null || typeof value !== "object";

/** `PackedCalls` as JSON in UTF-8. Equal calls give equal bytes, and so take the engine equally many steps. */
export function pack(calls: Call[]): Uint8Array {
  const bytes = packed.get(calls) ?? new TextEncoder().encode(JSON.stringify(packedCalls(calls)));
  packed.set(calls, bytes);
  return bytes;
}

function packedCalls(calls: Call[]): PackedCalls {
  const result: PackedCalls = { values: [], shapes: "", calls: [] };
  const indices = new Map<string, number>();
  const indexOf = (value: Value): number => {
    const key = JSON.stringify(value);
    const known = indices.get(key);
    if (known !== undefined) return known;
    indices.set(key, indices.size);
    result.shapes += isBare(value) ? "b" : Array.isArray(value) && value.every(isBare) ? "l" : "r";
    return result.values.push(value) - 1;
  };
  for (const { name, args, reuse = -1 } of calls)
    result.calls.push(indexOf(name), reuse, args.length, ...args.map(indexOf));
  return result;
}
