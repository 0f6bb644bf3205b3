// How a config's options reach the text of the reference and the starters.

import { mistake } from "../checks/mistake.ts";
import { profileOf } from "../languages/profile.ts";
import type { Options, Wanted } from "../model/assignment.ts";
import { type Dialect, dialectOf } from "../model/language.ts";
import { formatByName } from "../source/language.ts";

/** A file with the names of `before` changed to those of `after`. Methods of the same name are left alone. */
export function renamedFile(name: string, text: string, before: Wanted[], after: Wanted[]): string {
  const dialect = dialectOf(formatByName(name) ?? "typescript");
  const changes = new Map(
    before.flatMap(({ spellings }, index) => {
      const usual = after[index]?.spellings[dialect][0];
      return usual === spellings[dialect][0] ? [] : spellings[dialect].map((old) => [old, usual] as const);
    }),
  );
  return changes.size === 0 ? text : text.replace(/\.?[\p{L}\p{N}_]+/gu, (word) => changes.get(word) ?? word);
}

/** Source text in which each of these constants, set on one line at the top level, has its new value. */
export function withConstants(text: string, dialect: Dialect, constants: Options): string {
  return Object.entries(constants).reduce((changed, [name, value]) => {
    const line = new RegExp(`^((?:export )?(?:const |let |var )?${name}(?: ?:[^=\\n]*)? *= *).*$`, "m");
    if (!line.test(changed)) throw mistake("constants", `no line of the reference sets ${name}.`);
    const { display, terminator } = profileOf(dialect);
    const literal = typeof value === "boolean" ? display[`${value}`] : JSON.stringify(value);
    return changed.replace(line, (_, start: string) => start + literal + terminator);
  }, text);
}
