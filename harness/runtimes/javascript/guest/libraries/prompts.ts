// The packages with which beginners ask a question and wait for its answer.
import { absentPackage } from "../gaps.ts";
import type { World } from "../world.ts";

interface SyncOptions {
  defaultInput?: unknown;
  limitMessage?: string;
  keepWhitespace?: boolean;
  prompt?: string;
  guide?: boolean;
}

/** Options that change only how typing looks, and those that are imitated. */
const KNOWN_OPTIONS =
  /^(defaultInput|limitMessage|keepWhitespace|prompt|guide|hideEchoBack|mask|encoding|history)$/;

function promptSync({ keyboard }: World): unknown {
  const prompt = (ask?: unknown, value?: unknown): string => {
    const options: { ask?: unknown; value?: unknown } =
      [ask, value].find((it): it is object => typeof it === "object" && it !== null) ?? {};
    const fallback = typeof value === "string" ? value : options.value;
    return keyboard.ask(`${(ask === options ? options.ask : ask) || ""}`) || `${fallback ?? ""}`;
  };
  return () => Object.assign(prompt, { hide: prompt });
}

function readlineSync({ keyboard, terminal }: World): unknown {
  const absent = absentPackage("readline-sync") as () => void;
  let defaults: SyncOptions = {};
  const question = (query: unknown = "", given: SyncOptions = {}): string => {
    const options = { ...defaults, ...given };
    if (!Object.keys(options).every((name) => KNOWN_OPTIONS.test(name))) absent();
    const line = keyboard.ask(`${query}`);
    return (options.keepWhitespace ? line : line.trim()) || `${options.defaultInput ?? ""}`;
  };
  const number =
    (parse: (text: string) => number) =>
    (query: unknown, options: SyncOptions = {}): number => {
      for (;;) {
        const value = parse(question(query, options));
        if (!Number.isNaN(value)) return value;
        terminal.write("stdout", `${options.limitMessage ?? "Input valid number, please."}\n`);
      }
    };
  const keyInYN = (query = "Are you sure? ", options: SyncOptions = {}): boolean | string => {
    const key = question(
      options.guide === false ? query : `${query.replace(/\s*:?\s*$/, "")} [y/n]: `,
    ).charAt(0);
    return /[yn]/i.test(key) ? /y/i.test(key) : key;
  };
  const imitated: Record<string | symbol, unknown> = {
    question,
    questionInt: number((text) => Number.parseInt(text, 10)),
    questionFloat: number(Number.parseFloat),
    prompt: (options: SyncOptions = {}) => question(options.prompt ?? defaults.prompt ?? "> ", options),
    keyIn: (query: unknown, options?: SyncOptions) => question(query, options).charAt(0),
    keyInYN,
    keyInYNStrict(query?: string, options?: SyncOptions) {
      for (let answer = keyInYN(query, options); ; answer = keyInYN("", { guide: false }))
        if (typeof answer === "boolean") return answer;
    },
    setDefaultOptions: (options: SyncOptions) => (defaults = { ...defaults, ...options }),
    __esModule: true,
  };
  imitated.default = new Proxy(imitated, { get: (_, name) => imitated[name] ?? Reflect.get(absent, name) });
  return imitated.default;
}

export const PROMPTERS = { "prompt-sync": promptSync, "readline-sync": readlineSync };
