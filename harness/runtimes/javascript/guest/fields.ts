// What an object of a class holds, beyond its own keys.
import { isGap } from "./gaps.ts";
import {
  getOwnPropertyDescriptor,
  getOwnPropertyNames,
  getPrototypeOf,
  isObject,
  keys,
  mapGet,
  mapSet,
  SafeMap,
} from "./primordials.ts";

type Reader = (instance: object) => object;

/** By a class's prototype. Only code inside a class can read its #private fields, so the compiler puts this there. */
const readers = new SafeMap<unknown, Reader>();

export function revealFields(owner: { prototype: unknown }, read: Reader): void {
  mapSet(readers, owner.prototype, read);
}

/** The #private fields of an instance, by their names without the sign. */
export function privateFieldsOf(instance: object): object | undefined {
  try {
    return mapGet(readers, getPrototypeOf(instance))?.(instance);
  } catch {
    // Its constructor has not finished.
    return undefined;
  }
}

/** An object's own keys, and the getters of its class that can be read. */
export function fieldNamesOf(value: object): string[] {
  const names = keys(value);
  const prototype: unknown = getPrototypeOf(value);
  if (!isObject(prototype) || getPrototypeOf(prototype) === null) return names;
  const members = getOwnPropertyNames(prototype);
  for (let index = 0; index < members.length; index++) {
    const name = members[index] as string;
    try {
      // A count such as `size` is no part of what the object holds.
      const getter = getOwnPropertyDescriptor(prototype, name)?.get;
      if (!isGap(getter) && isObject(getter?.call(value))) names[names.length] = name;
    } catch {
      // A getter that cannot be read says nothing about the others.
    }
  }
  return names;
}
