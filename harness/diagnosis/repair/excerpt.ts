// As much of the entry file as a failure needs, so that each edit of it is quick to compile and to load.

import { profileOf } from "../../languages/profile.ts";
import type { Dialect } from "../../model/language.ts";
import type { Variants } from "../../model/scenario.ts";
import { bindingsOf } from "../../source/scopes.ts";
import { ancestorsOf, child, enclosing, is, type Node, walk, walkOwn } from "../../source/syntax.ts";
import type { Edit } from "../edits.ts";

export interface Excerpt {
  statements: string[];
  holds(node: Node): boolean;
  changeOf(edit: Edit): Variants["changes"][number];
}

/** `reached` is all the code that a function uses. Without it, the whole file is needed. */
export function excerptOf(roots: Node[], reached: Node[] | undefined, dialect: Dialect): Excerpt {
  const { terminator, needsExport } = profileOf(dialect);
  const topOf = (node: Node): Node | undefined => [node, ...ancestorsOf(node)].at(-2);
  const used = new Set(reached?.map(topOf));
  const isVariable = (node: Node): boolean =>
    is(node, "name") && bindingsOf(node).some((it) => isData(it) && used.has(topOf(it)));
  // Whatever names a variable that is used may be what fills it. A script's exports name all of its functions.
  const isNeeded = (statement: Node): boolean =>
    used.has(statement) ||
    is(statement, "import") ||
    (needsExport && !is(statement, "expression", "if", "loop")) ||
    (!is(statement, "function", "class") &&
      !walkOwn(statement).some(isOutput) &&
      walkOwn(statement).some(isVariable));
  const kept = roots
    .flatMap(({ children }) => children)
    .filter((it) => (reached === undefined || isNeeded(it)) && !/^[%!]/.test(it.file.text.slice(it.start)));
  const held = new Set(kept);
  const textOf = (it: Node): string => {
    const body = walk(it).find((node) => is(node, "block") && child(node.parent, "body") === node);
    const isIdle = needsExport && reached !== undefined && !used.has(it) && is(body?.parent, "function");
    const { text } = it.file;
    const whole =
      body && isIdle
        ? `${text.slice(it.start, body.start)}{}${text.slice(body.end, it.end)}`
        : text.slice(startOf(it), it.end);
    return whole + terminator;
  };
  return {
    statements: kept.map(textOf),
    holds: (node) => held.has(topOf(node) ?? node),
    changeOf({ node, start, end, text }) {
      const touched = kept.filter(
        (it) => it === topOf(node) || (it.file === node.file && it.start < end && start < it.end),
      );
      const [first = node, last = node] = [touched[0], touched.at(-1)];
      const whole = node.file.text;
      const edited = whole.slice(startOf(first), start) + text + whole.slice(end, last.end);
      return [kept.indexOf(first), touched.length, edited + terminator];
    },
  };
}

/** Python's tree leaves out a decorator's `@`. */
function startOf({ file, start, children: [first] }: Node): number {
  return first?.role === "decorator" ? Math.min(start, file.text.lastIndexOf("@", first.start)) : start;
}

function isData(binding: Node): boolean {
  return (
    is(binding, "name") &&
    enclosing(binding, "function") === undefined &&
    !is(child(binding.parent, "value"), "function")
  );
}

function isOutput(node: Node): boolean {
  return node.role === "callee" && /^(print|log|display)$/.test(node.name ?? "");
}
