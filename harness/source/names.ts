// A rough reading of source code, to tell which file is the work. It runs nothing, and copes with syntax errors.

import type { Assignment, Wanted } from "../model/assignment.ts";
import type { Dialect } from "../model/language.ts";
import { CODE_EXTENSION } from "./language.ts";
import { withoutComments, withoutProse } from "./prose.ts";

/** The name that a match defines is its one group that is not empty. */
const DEFINITION: Record<Dialect, RegExp> = {
  python:
    /\b(?:def|class|as)[ \t]+([\p{L}\p{N}_]+)|(?:^|[,;])[ \t]*([\p{L}\p{N}_]+)(?=(?:[ \t]*[:,][^=\n()]{0,200})?[ \t]*=(?!=))/gmu,
  script:
    /\b(?:function[\s*]+|(?:class|const|let|var|as)\s+)([\p{L}\p{N}_]+)|(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)(?=[ \t]*(?:=(?![=>])|:|\([^()]{0,300}\)[ \t]*[:{]))/gu,
};

/** The names that a text defines, outside its comments and strings. */
export function definedNames(text: string, dialect: Dialect): Set<string> {
  const code = withoutProse(text, dialect);
  return new Set(
    Array.from(code.matchAll(DEFINITION[dialect]), ([, declared, assigned]) => declared ?? assigned ?? ""),
  );
}

const TAKING_OVER: Record<Dialect, RegExp> = {
  python: /\bfrom[ \t]+([\w.]+)[ \t]+import\b|^[ \t]*%run[ \t]+["']?([^\s"']+)/gm,
  script: /\b(?:from|require)[ \t(]*["'`](\.[^"'`\n]*)/g,
};

/** The modules from which a text may take names for its own, each without its folder or extension. */
export function modulesTakenFrom(text: string, dialect: Dialect): string[] {
  return Array.from(withoutComments(text, dialect).matchAll(TAKING_OVER[dialect]), ([, module, script]) =>
    (module ?? script ?? "").replace(CODE_EXTENSION, "").replace(/^.*[./]/, ""),
  );
}

/** How much of an assignment's names these are, from 0 to 1. Where it asks for none, any code may be the work. */
export function shareOf(names: Set<string>, { exports }: Assignment): number {
  if (exports.length === 0) return 1;
  // A long name says more than a short one, which any program may happen to use.
  const weigh = (some: Wanted[]): number => some.reduce((sum, { name }) => sum + name.length, 0);
  const found = exports.filter(({ spellings }) =>
    [...spellings.script, ...spellings.python].some((it) => names.has(it)),
  );
  return weigh(found) / weigh(exports);
}
