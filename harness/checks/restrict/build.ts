import { dialectOf } from "../../model/language.ts";
import { inWords } from "../../model/text.ts";
import { type Check, type CheckOptions, type Method, makeCheck } from "../check.ts";
import { mistake } from "../mistake.ts";
import { fields, inDialects, listOf, requireShape, type Shape, TEXT, tableOf, wholeFrom } from "../shape.ts";
import { CONSTRUCTS, wordsFor } from "./constructs.ts";
import { countOf, type Restriction, type RestrictRule } from "./judge.ts";

export interface RestrictOptions extends CheckOptions {
  /** What the code may not use: constructs such as `loop`, functions such as `sum`, and methods such as `.sort`. */
  forbid?: Restriction[];
  /** What it must use. */
  require?: Restriction[];
  /** How often each function may use something, as in `{ return: 1 }`. */
  most?: Record<string, number>;
  /** In the place of the one that lists the restrictions. */
  title?: string;
}

const SHAPES: Record<string, Shape> = {
  forbid: listOf(inDialects(TEXT)),
  require: listOf(inDialects(TEXT)),
  most: tableOf(wholeFrom(1, 1000)),
  title: TEXT,
};

const LIBRARY_NAME = /^\.?[\p{L}_$][\p{L}\p{N}_$]*(\.[\p{L}\p{N}_$]+)*$/u;
/** These would be taken for the names of functions, and so would forbid nothing. */
const MISSPELT =
  /^((for|while)_?)?loops?$|^recurs|comprehension|^(import|return|statement|assignment|lambda|conditional|iteration)s?$|^(for|while|if|else|elif)$/i;

/** Judges which constructs a function and its helpers use. With no `name`, it judges all the student's code. */
export function restrict(name: string, options: RestrictOptions): Check;
export function restrict(options: RestrictOptions): Check;
export function restrict(first: string | RestrictOptions, second?: RestrictOptions): Check {
  const [name, options = {}] = typeof first === "string" ? [first, second] : [undefined, first];
  const place = `the restrictions on ${name ?? "the file"}`;
  const { forbid = [], require = [], most = {}, title } = options;
  requireShape(place, { forbid, require, most, title }, fields(SHAPES));
  const words = [...forbid, ...require, ...Object.keys(most)].flatMap(spellingsOf);
  if (words.length === 0)
    throw mistake(place, "it needs something to forbid, to require, or to bound with most.");
  for (const word of words) {
    const isConstruct = CONSTRUCTS.has(word) || word === "recursion" || word === "import";
    if (!isConstruct && (MISSPELT.test(word) || !LIBRARY_NAME.test(word))) {
      const known = ["recursion", "import", ...CONSTRUCTS.keys()].join(" ");
      throw mistake(place, `"${word}" is no name like sum, math.sqrt or .sort, and none of: ${known}`);
    }
  }
  const method: Method = {
    names: name === undefined ? [] : [name],
    async plan({ reference: { execution } }) {
      const isOwn = (word: string): boolean =>
        execution.evidence.outline.definitions.some(
          (it) => it.isTopLevel && it.isFunction && it.name === word,
        );
      const helpers = require.flatMap(spellingsOf).filter(isOwn);
      const dialect = dialectOf(execution.language);
      const rule: RestrictRule = { kind: "restrict", name, forbid, require, most, helpers, dialect };
      return { rule };
    },
  };
  const said = title ?? `${name === undefined ? "The code " : ""}${titleOf(forbid, require, most)}`;
  const usual = { generalTitle: said, ...(name === undefined && { suite: "restrictions" }) };
  return makeCheck(name, said, method, { ...usual, ...options }, SHAPES);
}

function spellingsOf(restriction: Restriction): string[] {
  return typeof restriction === "string" ? [restriction] : Object.values(restriction);
}

function titleOf(forbid: Restriction[], require: Restriction[], most: Record<string, number>): string {
  const named = (all: Restriction[]): string[] => all.map((it) => spellingsOf(it).map(wordsFor).join("/"));
  const bounds = Object.entries(most).map(([word, count]) => countOf(count, word));
  const parts = [
    require.length > 0 && `uses ${inWords(named(require))}`,
    bounds.length > 0 && `has at most ${inWords(bounds)}`,
    forbid.length > 0 && `does not use ${inWords(named(forbid), "or")}`,
  ].filter((it) => it !== false);
  return [parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(", and ");
}
