// Tells whether a value has been changed, far more cheaply than encoding it again would.
import { privateFieldsOf } from "./fields.ts";
import {
  copyList,
  isArray,
  isMap,
  isSame,
  isSet,
  keys,
  mapEach,
  SafeSet,
  setAdd,
  setEach,
  setHas,
} from "./primordials.ts";

/** Every container that could be reached from a value, each with what it held. */
export interface Shadow {
  root: unknown;
  containers: object[];
  contents: unknown[][];
}

/** It looks no further than `mostParts`. */
export function shadowOf(root: unknown, mostParts: number): Shadow {
  const shadow: Shadow = { root, containers: [], contents: [] };
  if (typeof root !== "object" || root === null) return shadow;
  const { containers, contents } = shadow;
  const known = new SafeSet<unknown>();
  setAdd(known, root);
  containers[0] = root;
  for (let at = 0, parts = 0; at < containers.length && parts < mostParts; at++) {
    const container = containers[at] as object;
    if (isArray(container) && container.length > mostParts) {
      contents[at] = TOO_LONG;
      continue;
    }
    const held = isArray(container) ? copyList(container) : contentsOf(container);
    contents[at] = held;
    parts += held.length;
    for (let index = 0; index < held.length; index++) {
      const item = held[index];
      if (typeof item !== "object" || item === null || setHas(known, item)) continue;
      setAdd(known, item);
      containers[containers.length] = item;
    }
  }
  return shadow;
}

const TOO_LONG: unknown[] = [];

/** `root` is what now stands in the place of the shadow's value. */
export function hasChanged({ root: before, containers, contents }: Shadow, root: unknown): boolean {
  if (!isSame(root, before)) return true;
  for (let at = 0; at < contents.length; at++) {
    const container = containers[at] as object;
    const held = contents[at] as unknown[];
    if (held !== TOO_LONG && !areSame(isArray(container) ? container : contentsOf(container), held))
      return true;
  }
  return false;
}

export function areSame(list: unknown[], other: unknown[]): boolean {
  let index = other.length;
  if (list.length !== index) return false;
  while (index--) if (list[index] !== other[index] && !isSame(list[index], other[index])) return false;
  return true;
}

/** Keys and values, by turns. */
function contentsOf(container: object): unknown[] {
  const held: unknown[] = [];
  const add = (item: unknown, key: unknown): void => {
    held[held.length] = key;
    held[held.length] = item;
  };
  if (isMap(container)) mapEach(container, add);
  else if (isSet(container)) setEach(container, add as (item: unknown) => void);
  else {
    addFields(container, add);
    const hidden = privateFieldsOf(container);
    if (hidden !== undefined) addFields(hidden, add);
  }
  return held;
}

function addFields(holder: object, add: (item: unknown, key: string) => void): void {
  const names = keys(holder);
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as string;
    add((holder as Record<string, unknown>)[name], name);
  }
}
