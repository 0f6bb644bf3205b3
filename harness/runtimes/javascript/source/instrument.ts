// Edits that have student code report each of its steps to `guest/trace/recorder.ts`. None adds a line.
// `__frame` is false in a function that began while nothing was being recorded.
import type { Function as FunctionNode, Loop, Node } from "@babel/types";
import type { Edit } from "./rewrite.ts";
import { childrenOf, isAwait, isFunction, type Tree } from "./syntax.ts";
import { variablesIn } from "./variables.ts";

const PLAIN_STATEMENT = /^(Expression|Return|Throw|Break|Continue|Switch)Statement$|^VariableDeclaration$/;
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const END = "__frame&&__frame.end();";
const [RESULT_OPENS, RESULT_CLOSES] = [" (__result=(0,", "),__frame&&__frame.returns(__result),__result)"];

/** What goes around the code of a function, or of a whole file if there are no `details`. */
export function frameAround(path: string, details = ""): [opening: string, closing: string] {
  const file = JSON.stringify(JSON.stringify(path));
  return [
    `;const __frame=__loader.tracer.on&&__loader.tracer.enter(${file}${details});let __result;try{`,
    "}finally{__frame&&__frame.leave()}",
  ];
}

export function tracingEdits(tree: Tree): Edit[] {
  const describe = variablesIn(tree);
  const [opened, closed]: [Edit[], Edit[]] = [[], []];
  // Parents come first, so what is put around a node lies inside what was put around its parent.
  const around = (start: number, end: number, opening: string, closing: string): void => {
    if (start === end) opened.push({ start, end, text: opening + closing });
    else {
      opened.push({ start, end: start, text: opening });
      closed.push({ start: end, end, text: closing });
    }
  };
  const wrap = (node: Node, opening: string, closing = ""): void =>
    around(node.start ?? 0, node.end ?? 0, opening, closing);
  const lineOf = (node: Node): number => node.loc?.start.line ?? 1;
  const at = (line: number, variables = ""): string => `__frame&&__frame.at(${line}${variables})`;

  /** Puts code before and after a statement, outside its labels. */
  function flank(statement: Node, before: string, after = ""): void {
    const parent = tree.parents.get(statement) ?? statement;
    if (/^(LabeledStatement|Export(Named|Default)Declaration)$/.test(parent.type))
      flank(parent, before, after);
    else if (/^(Program|BlockStatement|SwitchCase|StaticBlock|TSModuleBlock)$/.test(parent.type))
      wrap(statement, `;${before};`, after && `;${after};`);
    else wrap(statement, `{${before};`, `;${after}}`);
  }

  function test(condition: Node, of: "if" | "loop", begin: string): void {
    const took = (outcome: boolean): string => `__frame.took("${of}",${outcome})`;
    wrap(condition, `(${begin},(`, `)?!__frame||${took(true)}:__frame&&${took(false)})`);
  }

  function inFunction(node: FunctionNode): void {
    const { body, params } = node;
    const [opening, closing] = frameAround(tree.path, `,${lineOf(node)}${describe(params, [])}`);
    if (body.type === "BlockStatement") {
      around(body.directives.at(-1)?.end ?? (body.start ?? 0) + 1, (body.end ?? 0) - 1, opening, closing);
      return;
    }
    const start = (body.extra?.parenStart as number | undefined) ?? body.start ?? 0;
    const step = at(lineOf(body), describe([], [body]));
    around(start, node.end ?? 0, `{${opening}${step};return${RESULT_OPENS}`, `${RESULT_CLOSES}${closing}}`);
  }

  function inLoop(loop: Loop): void {
    const line = lineOf(loop.type === "DoWhileStatement" ? loop.test : loop);
    let turn = "";
    if (loop.type === "ForInStatement" || loop.type === "ForOfStatement") {
      flank(loop, at(line), `__frame&&__frame.ranOut(${line})`);
      turn = `__frame&&__frame.turn(${line}${describe([loop.left], []) || ",{},0"});`;
    } else {
      const head = loop.type === "ForStatement" ? [loop.init ?? [], loop.update ?? []].flat() : [];
      const begin = at(line, describe(head, loop.test ? [loop.test] : []));
      flank(loop, END);
      if (loop.test) test(loop.test, "loop", begin);
      else turn = `${begin};__frame&&__frame.took("loop",true);`;
    }
    wrap(loop.body, `{${turn}`, `;${END}}`);
  }

  function inStatement(node: Node): void {
    const subject = node.type === "SwitchStatement" ? node.discriminant : node;
    let step = at(lineOf(node), describe(node.type === "SwitchStatement" ? [] : [node], [subject]));
    if (node.type === "BreakStatement") step += ";__frame&&__frame.breaks()";
    if (node.type === "ReturnStatement" && !node.argument) step += ";__frame&&__frame.returns(void 0)";
    flank(node, step);
    if (node.type === "ReturnStatement" && node.argument) wrap(node.argument, RESULT_OPENS, RESULT_CLOSES);
  }

  for (const node of tree.nodes) {
    const parent = tree.parents.get(node) ?? node;
    const isInHead = LOOP.test(parent.type) && (parent as Loop).body !== node;
    if (isFunction(node)) inFunction(node);
    else if (LOOP.test(node.type)) inLoop(node as Loop);
    else if (node.type === "IfStatement") test(node.test, "if", at(lineOf(node), describe([], [node.test])));
    else if (PLAIN_STATEMENT.test(node.type) && !isInHead && !isAmbient(tree, node)) inStatement(node);
  }
  return [...closed.reverse(), ...opened];
}

/**
 * Has each loop report its turns to `guest/watch.ts` once that is on. A loop that can be left and taken up again, by
 * `await` or `yield`, does not: more than its own state decides whether it goes on.
 */
export function watchingEdits(tree: Tree): Edit[] {
  const describe = variablesIn(tree);
  const [opened, closed]: [Edit[], Edit[]] = [[], []];
  const wrap = ({ start, end }: Node, opening: string): void => {
    opened.push({ start: start ?? 0, end: start ?? 0, text: `{${opening}` });
    closed.push({ start: end ?? 0, end: end ?? 0, text: "}" });
  };
  for (const loop of tree.nodes) {
    if (loop.type !== "WhileStatement" && loop.type !== "DoWhileStatement" && loop.type !== "ForStatement")
      continue;
    if (maySuspend(loop)) continue;
    let labelled: Node = loop;
    for (let up = tree.parents.get(loop); up?.type === "LabeledStatement"; up = tree.parents.get(up))
      labelled = up;
    const site = JSON.stringify(
      JSON.stringify({ file: tree.path, line: loop.loc?.start.line, at: loop.start }),
    );
    const variables = describe([], loop.test ? [loop.test] : []);
    wrap(labelled, "let __turned=false;");
    wrap(loop.body, `if(__loader.watch.isOn)__turned=__loader.watch.turn(${site},__turned${variables});`);
  }
  return [...closed, ...opened];
}

function maySuspend(node: Node): boolean {
  if (node.type === "VariableDeclaration" && node.kind === "await using") return true;
  return (
    isAwait(node) ||
    node.type === "YieldExpression" ||
    (!isFunction(node) && childrenOf(node).some(maySuspend))
  );
}

/** It is under `declare`, and so is no code. */
function isAmbient(tree: Tree, node: Node | undefined): boolean {
  return (
    node !== undefined &&
    (("declare" in node && node.declare === true) || isAmbient(tree, tree.parents.get(node)))
  );
}
