// What the guest may ask of the real Node. None of it has an effect, or tells anything of the machine.
import { createRequire } from "node:module";

/** Few submissions need any of this, so nothing is loaded ahead. */
const load = createRequire(import.meta.url);

/** The modules that have a stand-in with gaps. No other is loaded on a student's word. */
const PARTLY_IMITATED = /^(assert(\/strict)?|buffer|crypto|fs(\/promises)?|os|perf_hooks|readline|url|util)$/;

export function membersOf(module: string): string[] {
  if (!PARTLY_IMITATED.test(module)) return [];
  const real: object = load(`node:${module}`);
  const isPlainData = ({ value }: PropertyDescriptor): boolean => /string|number/.test(typeof value);
  return Object.entries(Object.getOwnPropertyDescriptors(real)).flatMap(([name, property]) =>
    property.enumerable && !isPlainData(property) ? [name] : [],
  );
}

export function digestOf(algorithm: string, hex: string): string | undefined {
  const { createHash, getHashes }: typeof import("node:crypto") = load("node:crypto");
  const isKnown = getHashes().includes(algorithm.toLowerCase());
  return isKnown ? createHash(algorithm).update(hex, "hex").digest("hex") : undefined;
}
