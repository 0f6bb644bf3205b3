import { useAbsent } from "../gaps.ts";
import type { World } from "../world.ts";
import { isDeepEqual } from "./equal.ts";
import { makeTextCodecs } from "./web.ts";

const CUSTOM = Symbol.for("nodejs.util.promisify.custom");

export function makeUtil(world: World): unknown {
  return {
    ...world.library("inspect"),
    ...makeTextCodecs(world),
    isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
    promisify: Object.assign(promisify, { custom: CUSTOM }),
    // Node leaves out colours when output is not a terminal.
    styleText: (_style: unknown, text: string) => text,
    debuglog: () => Object.assign(() => {}, { enabled: false }),
    deprecate: (action: unknown) => action,
    parseArgs,
  };
}

function promisify(action: (...args: unknown[]) => void): unknown {
  function promised(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) =>
      action.call(this, ...args, (error: unknown, result: unknown) =>
        error ? reject(error) : resolve(result),
      ),
    );
  }
  return Reflect.get(action, CUSTOM) ?? promised;
}

interface Parsing {
  args?: string[];
  options?: Record<string, { type: string; short?: string; multiple?: boolean; default?: unknown }>;
  strict?: boolean;
  allowPositionals?: boolean;
  tokens?: boolean;
}

function parseArgs({
  args = process.argv.slice(2),
  options = {},
  strict = true,
  ...more
}: Parsing = {}): object {
  if (more.tokens) useAbsent("util.parseArgs with tokens");
  const refuse = (code: string, message: string): void => {
    if (strict) throw Object.assign(new TypeError(message), { code: `ERR_PARSE_ARGS_${code}` });
  };
  const values: Record<string, unknown> = Object.create(null);
  const [left, positionals]: [string[], string[]] = [[...args], []];
  for (let arg = left.shift(); arg !== undefined; arg = left.shift()) {
    const [, long, inline, short, after] = /^--([^=]+)(?:=(.*))?$|^-([^-])(.+)?$/s.exec(arg) ?? [];
    const name = long ?? Object.keys(options).find((it) => short && options[it]?.short === short) ?? short;
    if (name === undefined) {
      positionals.push(...(arg === "--" ? left.splice(0) : [arg]));
      continue;
    }
    const option = options[name];
    if (option === undefined)
      refuse("UNKNOWN_OPTION", `Unknown option '${long ? `--${long}` : `-${short}`}'`);
    const takesText = option?.type === "string";
    const value = inline ?? (takesText ? (after ?? left.shift()) : undefined) ?? true;
    if (takesText === (value === true))
      refuse("INVALID_OPTION_VALUE", `Option '--${name}' has an invalid value`);
    if (!takesText && after !== undefined) left.unshift(`-${after}`);
    values[name] = option?.multiple ? [values[name] ?? [], value].flat() : value;
  }
  if (positionals.length > 0 && !more.allowPositionals)
    refuse(
      "UNEXPECTED_POSITIONAL",
      `Unexpected argument '${positionals[0]}'. This command does not take positional arguments`,
    );
  for (const [name, option] of Object.entries(options))
    if ("default" in option) values[name] ??= option.default;
  return { values, positionals };
}
