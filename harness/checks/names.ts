// How a name is spelt in each dialect, and how it is changed.
import type { Wanted } from "../model/assignment.ts";
import type { Dialect } from "../model/language.ts";

export const NAME: RegExp = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** A name in either style, or its usual spelling in a dialect where that is not the dialect's own style. */
export type Spelling = string | Partial<Record<Dialect, string>>;

/** A name that starts with a capital, as a class's does, has no other style. */
export function snakeCase(name: string): string {
  if (!/^[a-z]/.test(name)) return name;
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
}

/** A function is found in camelCase or snake_case. Data is found only as it is written. */
export function wantedAs(name: string, kind: Wanted["kind"], spelling: Spelling = name): Wanted {
  const base = typeof spelling === "string" ? spelling : name;
  const usual = typeof spelling === "string" ? {} : spelling;
  const [camel, snake] = kind === "data" ? [base, base] : [camelCase(base), snakeCase(base)];
  const [script = camel, python = snake] = [usual.script, usual.python];
  const all = [script, python, camel, snake, base];
  return { name, kind, spellings: { script: [...new Set(all)], python: [...new Set([python, ...all])] } };
}
