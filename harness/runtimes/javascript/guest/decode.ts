import { numberOf, wholeOf } from "../../../model/number.ts";
import type { Tagged, Value } from "../../../model/value.ts";
import { defineField, isArray, mapSet, SafeMap, SafeSet, setAdd } from "./primordials.ts";

/** A new value that a `Value` stands for, whichever language it came from. */
export function decode(value: Value): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isArray(value)) return listOf(value);
  switch (value.is) {
    case "tuple":
      return listOf(value.items);
    case "set": {
      const set = new SafeSet();
      for (let index = 0; index < value.items.length; index++)
        setAdd(set, decode(value.items[index] as Value));
      return set;
    }
    case "keyed":
      return keyedOf(value);
    case "bigint":
      return wholeOf(value.digits);
    case "other":
      return numberOf(value);
    default:
      return undefined;
  }
}

function listOf(items: Value[]): unknown[] {
  const list: unknown[] = [];
  for (let index = 0; index < items.length; index++) list[index] = decode(items[index] as Value);
  return list;
}

function keyedOf({ type, entries }: Extract<Tagged, { is: "keyed" }>): object {
  let isMap = type === "Map";
  for (let index = 0; index < entries.length; index++) isMap ||= typeof entries[index]?.[0] !== "string";
  const keyed = isMap ? new SafeMap<unknown, unknown>() : {};
  for (let index = 0; index < entries.length; index++) {
    // No destructuring, which would go through an iterator that student code can replace.
    const entry = entries[index] as [Value, Value];
    if (isMap) mapSet(keyed as Map<unknown, unknown>, decode(entry[0]), decode(entry[1]));
    else defineField(keyed, entry[0] as string, decode(entry[1]));
  }
  return keyed;
}
