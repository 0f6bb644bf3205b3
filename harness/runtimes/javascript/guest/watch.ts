// Tells the host of each turn of a loop, in code that was compiled for that: see `watchingEdits` and `repeats.ts`.
import type { HostFunctions } from "./bridge.ts";
import { isObject, keys, quote, toText } from "./primordials.ts";
import type { Variables } from "./trace/variables.ts";

export interface Watch {
  isOn: boolean;
  /** `variables` are those in the loop's condition. It returns what `hasTurned` is in the next turn. */
  turn(site: string, hasTurned: boolean, variables?: Variables): true;
}

export function makeWatch(host: HostFunctions): Watch {
  return {
    isOn: false,
    turn(site, hasTurned, variables = {}) {
      let plain = "";
      let objects = "";
      const names = keys(variables);
      for (let index = 0; index < names.length; index++) {
        const name = names[index] as string;
        try {
          const value = variables[name]?.();
          // To look into an object could run a getter.
          if (isObject(value)) objects += `${objects && ","}"${name}"`;
          else plain += `${plain && ","}["${name}",${quote(toText(value), 1000)}]`;
        } catch {
          // It is not in scope here.
        }
      }
      host.turn(site, hasTurned ? "" : "first", `{"plain":[${plain}],"objects":[${objects}]}`);
      return true;
    },
  };
}
