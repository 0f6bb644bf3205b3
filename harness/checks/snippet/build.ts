// `snippet`: statements that use the student's names, and must go as they do with the reference's.
import { isSlip, messageOfError } from "../../compare/errors.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import { numberOf } from "../../model/number.ts";
import type { Observation } from "../../model/observation.ts";
import { byteLength, clip } from "../../model/text.ts";
import { findPart, isInstance, isNothing, isTagged, type Value } from "../../model/value.ts";
import { child, is, type Node, textOf, walk, walkOwn } from "../../source/syntax.ts";
import { type Check, type CheckOptions, type Method, makeCheck } from "../check.ts";
import { MOST_OUTPUT_BYTES, type Reference } from "../reference.ts";
import { FILES, FLAG, fields, inDialects, LINES, numberFrom, requireShape, TEXT } from "../shape.ts";
import { type Answer, IMPORT, type SnippetRule, scenarioOf } from "./judge.ts";

export interface SnippetOptions
  extends CheckOptions,
    Pick<SnippetRule, "tolerance" | "anyOrder" | "inOrder" | "files"> {
  /** With `{ message: true }`, an error must have the reference's message too. */
  throws?: { message?: boolean };
  /** The lines that wait at the keyboard. */
  input?: readonly (string | number)[];
}

type Code = string | Partial<Record<Dialect, string>>;

/**
 * Runs statements with the student's names in scope, and compares each one's value, output or error with the
 * reference's. One text is in the reference's language.
 *
 * @example snippet("serves in turn", { python: "Line().serve()", script: "new Line().serve()" })
 */
export function snippet(title: string, code: Code, options: SnippetOptions = {}): Check {
  const method: Method = {
    runs: "module",
    plan: async ({ reference }) => ({ rule: await ruleOf(reference, code, options) }),
  };
  const check = makeCheck(
    undefined,
    title,
    method,
    { suite: "snippets", ...options },
    {
      tolerance: numberFrom(0),
      anyOrder: FLAG,
      inOrder: FLAG,
      throws: fields({ message: FLAG }),
      input: LINES,
      files: FILES,
    },
  );
  requireShape(`the check ${check.id}`, code, inDialects(TEXT), "its code");
  return check;
}

async function ruleOf(reference: Reference, code: Code, options: SnippetOptions): Promise<SnippetRule> {
  const own = dialectOf(reference.execution.language);
  const parsed: Partial<Record<Dialect, Node[]>> = {};
  for (const [dialect, text] of Object.entries(typeof code === "string" ? { [own]: code } : code))
    parsed[dialect as Dialect] = await statementsOf(reference, unindented(text), dialect as Dialect);
  const nodes = parsed[own];
  if (nodes === undefined)
    throw new Error(`it has no code for the reference's language, under the key ${own}`);
  if (Object.values(parsed).some(({ length }) => length !== nodes.length))
    throw new Error(
      "its code must have as many statements in each language, since they are compared one by one",
    );

  const { tolerance, anyOrder, inOrder, files, input } = options;
  const statements = Object.fromEntries(Object.entries(parsed).map(([key, some]) => [key, some.map(textOf)]));
  const question = { statements, files, input: input?.map(String) };
  const seen = await reference.alone(scenarioOf(question, own), [IMPORT]);
  const functions = walk(await reference.parse()).filter((it) => is(it, "function"));
  const answers = nodes.map((node, index) =>
    answerOf(reference, node, seen[index] ?? {}, functions, options),
  );
  if (
    !answers.some(
      ({ returns, stdout, raises, written }) =>
        (returns ?? stdout ?? raises ?? written) !== undefined || returns === null,
    )
  )
    throw new Error(
      "none of its statements gives a value, prints or raises. Put an expression on a line of its own",
    );
  return { kind: "snippet", ...question, answers, tolerance, anyOrder, inOrder };
}

/** Code in a template is indented with the module around it. */
function unindented(text: string): string {
  const [first = "", ...rest] = text.replaceAll("\r\n", "\n").split("\n");
  const indents = rest.filter((line) => line.trim() !== "").map((line) => line.search(/\S/));
  // Code that begins right after the quote has no indentation there, and may open a block.
  const margin = first.trim().endsWith(":") ? 0 : Math.min(...indents);
  return [first.trim(), ...rest.map((line) => line.slice(margin))].join("\n");
}

async function statementsOf(reference: Reference, text: string, dialect: Dialect): Promise<Node[]> {
  const [root] = await reference.parse({ text, dialect });
  if (root === undefined) throw new Error(`its ${dialect} code has a syntax error`);
  return root.children;
}

function answerOf(
  reference: Reference,
  node: Node,
  seen: Observation,
  functions: Node[],
  options: SnippetOptions,
): Answer {
  const { returned = null, problem, stdout, reads, written } = seen;
  const statement = `\`${clip(textOf(node), 80)}\``;
  if (byteLength(stdout ?? "") > MOST_OUTPUT_BYTES)
    throw new Error(`${statement} prints more than ${MOST_OUTPUT_BYTES} bytes`);
  const effects = {
    stdout: stdout || undefined,
    isSilent: (!stdout && callsPrinter(node, functions)) || undefined,
    reads,
    written: Object.keys(written ?? {}).length > 0 ? written : undefined,
  };
  if (problem !== undefined) {
    // What does not come from the reference's own code is a slip in the snippet, unless the language raises it by design.
    const isTypo =
      problem.location === undefined &&
      /has no attribute|not a (function|constructor)|argument|of (undefined|null)/.test(problem.detail);
    if (problem.kind !== "exception" || isSlip(problem) || isTypo)
      throw new Error(`in the reference, ${reference.describe(problem, statement)}`);
    const message = options.throws?.message ? messageOfError(problem) : undefined;
    return { ...effects, raises: { name: problem.types?.[0], message } };
  }
  if (!is(node, "expression") || (isNothing(returned) && callsProcedure(node, functions))) return effects;
  if (!isComparable(returned))
    throw new Error(
      `the value of ${statement} is not plain data. Give it a name and use that, or make a list of it`,
    );
  return { ...effects, returns: withoutFields(returned) };
}

/** As with `calls`, the result of a function that is not there to give one is not scored. */
function callsProcedure(statement: Node, functions: Node[]): boolean {
  const name = child(child(statement, "value"), "callee")?.name;
  const namesakes = functions.filter((it) => it.name === name && it.form !== "lambda");
  const givesResult = (it: Node): boolean =>
    is(it, "return") && it.children.some((value) => !/^(None|undefined)$/.test(textOf(value)));
  return namesakes.length > 0 && !namesakes.some((it) => walkOwn(it).some(givesResult));
}

function callsPrinter(statement: Node, functions: Node[]): boolean {
  // A constructor is called by the name of its class.
  const nameOf = (it: Node): string | undefined =>
    /^(__init__|constructor)$/.test(it.name ?? "") ? it.parent?.name : it.name;
  const reached = new Set([statement]);
  for (const code of reached) {
    for (const callee of walk(code).filter(({ role }) => role === "callee")) {
      if (/^(print|console\.log|.*stdout\.write)$/.test(textOf(callee))) return true;
      for (const it of functions)
        if (callee.name !== undefined && nameOf(it) === callee.name) reached.add(it);
    }
  }
  return false;
}

function isComparable(value: Value): boolean {
  const isOpaque = (it: Value): boolean =>
    isTagged(it) && ["other", "cut", "cycle"].includes(it.is) && numberOf(it) === undefined;
  return findPart(withoutFields(value), isOpaque) === undefined;
}

/** An object's fields are the reference's own affair, and a Plan goes to students. */
function withoutFields(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutFields);
  if (!isTagged(value)) return value;
  if ("items" in value) return { ...value, items: value.items.map(withoutFields) };
  if (value.is !== "keyed") return value;
  const entries = isInstance(value) ? [] : value.entries;
  return { ...value, entries: entries.map(([key, it]) => [withoutFields(key), withoutFields(it)]) };
}
