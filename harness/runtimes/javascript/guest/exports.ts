import type { Module } from "./modules.ts";
import { create, getOwnPropertyDescriptor, isObject, keys, quote } from "./primordials.ts";

export interface Found {
  spelling: string;
  value: unknown;
  /** The object that it was found on, which a method needs as `this`. */
  holder: unknown;
}

function attempt(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    // A variable that loading never reached.
    return undefined;
  }
}

export function holdersOf(module: Module): Record<string, unknown>[] {
  const holders: Record<string, unknown>[] = [];
  for (let holder = module.exports; isObject(holder) && holders.length < 3; ) {
    const current = holder;
    holders[holders.length] = current;
    holder = attempt(() => current.default);
  }
  return holders;
}

function find(module: Module, spellings: string[], unfinished: boolean): Found | undefined {
  const holders = holdersOf(module);
  let best: Found | undefined;
  const offer = (spelling: string, holder: unknown, read: () => unknown): void => {
    const value = attempt(read);
    const isBetter = best === undefined || (typeof best.value !== "function" && typeof value === "function");
    if (value !== undefined && isBetter) best = { spelling, value, holder };
  };
  for (let s = 0; s < spellings.length; s++) {
    const spelling = spellings[s] as string;
    for (let h = 0; h < holders.length; h++) {
      const holder = holders[h] as Record<string, unknown>;
      offer(spelling, holder, () => holder[spelling]);
      // `export default function name() {}`
      offer(spelling, undefined, () =>
        typeof holder === "function" && holders[h]?.name === spelling ? holder : undefined,
      );
    }
    if (unfinished) offer(spelling, undefined, () => module.published[spelling]?.());
  }
  return best;
}

/** The wanted exports that exist, by canonical name. */
export function findExports(
  module: Module,
  wanted: Record<string, string[]>,
  unfinished: boolean,
): Record<string, Found> {
  const found: Record<string, Found> = create(null);
  const names = keys(wanted);
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as string;
    const match = find(module, wanted[name] as string[], unfinished);
    if (match !== undefined) found[name] = match;
  }
  return found;
}

/** Reads an export while its module is still loading, without running any of the student's code. */
export function exportReader(modules: Record<string, Module>, spellings: string[]): () => unknown {
  let known: (() => unknown) | undefined;
  return () => {
    if (known !== undefined) return attempt(known);
    for (const path of keys(modules)) {
      const module = modules[path] as Module;
      for (const spelling of spellings) {
        const read = (): unknown =>
          module.inert[spelling]?.() ??
          holdersOf(module).find((holder) => holder[spelling] !== undefined)?.[spelling];
        const value = attempt(read);
        if (value === undefined) continue;
        known = read;
        return value;
      }
    }
    return undefined;
  };
}

/** The `exports` and `offered` fields of a `Loaded`, as JSON. */
export function describeExports(module: Module, found: Record<string, Found>): string {
  const exports = joined(keys(found), (name) => {
    const { spelling, value } = found[name] as Found;
    const stack = quote(originOf(value), 1000);
    return `"${name}":{"spelling":"${spelling}","callable":${typeof value === "function"},"isClass":${isClass(value)},"stack":${stack}}`;
  });
  const offered = joined(holdersOf(module), (holder) => joined(keys(holder), (name) => quote(name, 80)));
  return `"exports":{${exports}},"offered":[${offered}]`;
}

/** Only a class has a prototype that cannot be replaced. Before classes, a function with methods was one. */
function isClass(value: unknown): boolean {
  const prototype = typeof value === "function" ? getOwnPropertyDescriptor(value, "prototype") : undefined;
  return isObject(prototype?.value) && (!prototype.writable || keys(prototype.value).length > 0);
}

/** QuickJS tells where a function was written. This puts it as a line of a stack trace. */
function originOf(value: unknown): string {
  const origin = attempt(
    () => isObject(value) && `${value.fileName}:${value.lineNumber}:${value.columnNumber}`,
  );
  return typeof origin === "string" ? origin : "";
}

function joined<T>(items: T[], show: (item: T) => string): string {
  let text = "";
  for (let index = 0; index < items.length && index < 200; index++) {
    const shown = show(items[index] as T);
    text += text !== "" && shown !== "" ? `,${shown}` : shown;
  }
  return text;
}
