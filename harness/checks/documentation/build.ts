import { type Check, type Method, makeCheck } from "../check.ts";
import type { DocumentedRule } from "./judge.ts";

const SUITE = "documentation";

/** The file must open with a comment. Its id is `documentation.header`. */
export function header(): Check {
  const method: Method = { exemptsReference: true, plan: async () => ({ rule: { kind: "header" } }) };
  return makeCheck(undefined, "The file opens with a comment", method, { id: "header", suite: SUITE });
}

/** These functions, or with no names all that are checked, must each have a docstring or a comment. */
export function documented(...names: string[]): Check[] {
  const checks = names.map((name) => {
    const rule: DocumentedRule = { kind: "documented", name };
    const method: Method = { names: [name], exemptsReference: true, plan: async () => ({ rule }) };
    return makeCheck(name, "is documented", method, { id: name, suite: SUITE });
  });
  const expand: Method["expand"] = (all) => (all.length > 0 ? documented(...all) : []);
  const ofAll = makeCheck(undefined, "is documented", { expand, plan: async () => ({}) }, { suite: SUITE });
  return names.length > 0 ? checks : [ofAll];
}
