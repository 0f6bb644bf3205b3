// Student code gets copies of lists, so that a change shows against the original. Both are plain JSON data.
import { apply, isArray, listOf } from "./primordials.ts";

/** Copies a list, and the lists in it down to `depth`. */
export function copyOf(list: unknown[], depth: number): unknown[] {
  // Unlike `slice` and spreading, this runs nothing that student code can replace.
  const copy: unknown[] = apply(listOf, undefined, list);
  for (let index = 0; depth > 0 && index < list.length; index++) {
    const item = list[index];
    if (isArray(item)) copy[index] = copyOf(item, depth - 1);
  }
  return copy;
}

export function isSame(actual: unknown, original: unknown[]): boolean {
  const { length } = original;
  if (!isArray(actual) || actual.length !== length) return false;
  for (let index = 0; index < length; index++) {
    const item = original[index];
    if (actual[index] !== item && !(isArray(item) && isSame(actual[index], item))) return false;
  }
  return true;
}
