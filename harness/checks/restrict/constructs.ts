// The constructs that an author can name, and where code has them.
import { remembered } from "../../model/remembered.ts";
import type { Kind } from "../../model/syntax.ts";
import type { Reach, Use } from "../../source/reach.ts";
import { child, is, type Node } from "../../source/syntax.ts";

export interface Construct {
  /** As in "uses a loop". */
  words: string;
  fits(node: Node): boolean;
}

const ofKind = (words: string, ...kinds: Kind[]): Construct => ({ words, fits: (it) => is(it, ...kinds) });
const isWhile = ({ form }: Node): boolean => form === "while" || form === "do";

function operator(sign: string): [string, Construct] {
  const spellings = [sign, `${sign}=`, `not ${sign}`, ...(sign === "+" || sign === "-" ? [sign + sign] : [])];
  const fits = (it: Node): boolean => !is(it, "unary") && spellings.includes(it.operator ?? "");
  return [sign, { words: `the operator ${sign}`, fits }];
}

/** A docstring says nothing to the machine, and braces are only a way of writing. */
function isStatement(node: Node): boolean {
  const isProse = is(node, "expression") && typeof child(node, "value")?.value === "string";
  return node.role === "statement" && !isProse && !is(node, "block", "pass");
}

/** Those that show in one node. `recursion` and `import` are found by following names. */
export const CONSTRUCTS: Map<string, Construct> = new Map([
  ["loop", ofKind("a loop", "loop")],
  ["for", { words: "a for loop", fits: (it) => is(it, "loop") && !isWhile(it) }],
  ["while", { words: "a while loop", fits: isWhile }],
  ["comprehension", ofKind("a comprehension", "comprehension")],
  ["if", ofKind("a conditional", "if", "conditional", "switch")],
  ["return", ofKind("a return", "return")],
  ["break", ofKind("a break", "break")],
  ["continue", ofKind("a continue", "continue")],
  ["try", ofKind("a try", "try")],
  ["yield", ofKind("a yield", "yield")],
  ["class", ofKind("a class", "class")],
  ["slice", ofKind("a slice", "slice")],
  ["global", { words: "a global statement", fits: (it) => it.form === "global" }],
  // `const f = () => ...` is how JavaScript defines a function, and no part of what that function does.
  ["lambda", { words: "a lambda", fits: (it) => it.form === "lambda" && !isDefined(it) }],
  [
    "assignment",
    { words: "an assignment", fits: (it) => is(it, "assign") && !isDefined(child(it, "value")) },
  ],
  ["statement", { words: "a statement", fits: isStatement }],
  ...["+", "-", "*", "/", "//", "%", "**", "in"].map(operator),
]);

function isDefined(node: Node | undefined): boolean {
  return is(node, "function") && is(node?.parent?.parent, "declaration");
}

export function wordsFor(construct: string): string {
  return construct === "import" ? "an import" : (CONSTRUCTS.get(construct)?.words ?? construct);
}

/** The places at which a function leads back to itself. A guess at a value's type counts only if `mayGuess`. */
export function recursionsIn(reached: Reach, mayGuess: boolean): Node[] {
  const usesOf = remembered((definition: Node): Use[] =>
    // `count.calls += 1` names the function count, but does not call it.
    (reached.get(definition) ?? []).filter(({ at, isSure }) => {
      const isRead = at.role === "object" && !/^(call|apply|bind)$/.test(at.parent?.name ?? "");
      return !isRead && !is(at, "class") && (isSure || (mayGuess && at.role === "callee"));
    }),
  );
  const ledTo = remembered((from: Node): Set<Node> => {
    const met = new Set([from]);
    for (const definition of met) for (const use of usesOf(definition)) met.add(use.definition);
    return met;
  });
  const isFunction = (it: Node): boolean => is(it, "function") || is(child(it, "value"), "function");
  return [...reached.keys()].flatMap((definition) =>
    usesOf(definition).flatMap(({ at, definition: next }) =>
      (isFunction(definition) || isFunction(next)) && ledTo(next).has(definition) ? at : [],
    ),
  );
}
