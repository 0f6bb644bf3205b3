import type { World } from "../world.ts";
import { isDeepEqual } from "./equal.ts";
import { makeTextCodecs } from "./web.ts";

export function makeUtil(world: World): unknown {
  return {
    ...world.library("inspect"),
    ...makeTextCodecs(world),
    isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
    promisify:
      (action: (...args: unknown[]) => void) =>
      (...args: unknown[]) =>
        new Promise((resolve, reject) =>
          action(...args, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result))),
        ),
    // Node leaves out colours when output is not a terminal.
    styleText: (_style: unknown, text: string) => text,
    debuglog: () => Object.assign(() => {}, { enabled: false }),
    deprecate: (action: unknown) => action,
    parseArgs: ({ options = {} }: { options?: Record<string, { default?: unknown }> } = {}) => ({
      values: Object.fromEntries(Object.entries(options).map(([name, option]) => [name, option.default])),
      positionals: [],
    }),
  };
}
