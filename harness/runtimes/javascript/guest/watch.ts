// Tells the host of each turn of a loop, in code that was compiled for that: see `watchingEdits` and `repeats.ts`.
import type { HostFunctions } from "./bridge.ts";
import {
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isArray,
  isMap,
  isObject,
  isSet,
  keys,
  mapEach,
  setEach,
  stringify,
  toText,
} from "./primordials.ts";
import type { Variables } from "./trace/variables.ts";

export interface Watch {
  isOn: boolean;
  /** `variables` are those in the loop's condition. It returns what `hasTurned` is in the next turn. */
  turn(site: string, hasTurned: boolean, variables?: Variables): true;
}

/** A larger value is not looked into, and so is never said to stay the same. */
const MOST_PARTS = 100;
const PLAIN = Object.prototype;
let partsLeft = 0;

export function makeWatch(host: HostFunctions): Watch {
  return {
    isOn: false,
    turn(site, hasTurned, variables = {}) {
      let fields = "";
      const names = keys(variables);
      for (let index = 0; index < names.length; index++) {
        const name = names[index] as string;
        try {
          partsLeft = MOST_PARTS;
          const text = textOf(variables[name]?.());
          if (partsLeft > 0) fields += `${fields && ","}"${name}":${stringify(text)}`;
        } catch {
          // It is not in scope here.
        }
      }
      host.turn(site, hasTurned ? "" : "first", `{${fields}}`);
      return true;
    },
  };
}

/** Unlike an encoding, this runs no getter, which could change what the loop does. */
function textOf(value: unknown): string {
  if (--partsLeft <= 0) return "";
  if (!isObject(value)) return toText(value);
  let text = "";
  const add = (item: unknown, key: unknown): void => {
    text += `${textOf(key)}:${textOf(item)},`;
  };
  if (isMap(value)) mapEach(value, add);
  else if (isSet(value)) setEach(value, add as (item: unknown) => void);
  // What a function or an object of a class holds may be hidden.
  else if (isArray(value) ? value.length >= partsLeft : getPrototypeOf(value) !== PLAIN) partsLeft = 0;
  else {
    const names = keys(value);
    for (let index = 0; index < names.length && partsLeft > 0; index++)
      add(getOwnPropertyDescriptor(value, names[index] as string)?.value, names[index]);
  }
  return `[${text}]`;
}
