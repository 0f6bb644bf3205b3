// One statement of an `evaluate`, as a function that `guest/program.ts` calls.
import type { Node } from "@babel/types";
import { transform } from "sucrase";
import type { Problem } from "../../../model/observation.ts";
import { awaitsAtTop, MODULE_PARAMETERS } from "./compile.ts";
import { accessorsFor, applyEdits, declaredNames, type Edit, wrapperEdits } from "./rewrite.ts";
import { parseFile } from "./syntax.ts";

/**
 * The statement runs `with` the shared scope, and adds to it an accessor for each variable that it declares. So a
 * constant stays one, and a function sees what later statements assign.
 */
export function compileStatement(text: string): { code: string } | Problem {
  // With the semicolon, a lone text is an expression and not a directive.
  const tree = parseFile("", `;${text}`, true);
  if ("kind" in tree) return { kind: tree.kind, detail: tree.detail };
  const { body } = tree.program;
  const insert = (at: number | null | undefined, text: string): Edit => ({
    start: at ?? 0,
    end: at ?? 0,
    text,
  });
  const edits = wrapperEdits(tree, false);
  edits.push(insert(0, `__declare({${accessorsFor(body.flatMap(declaredNames))}})`));
  for (const node of body) {
    const getters = importedNames(node).map((name) => `get ${name}() { return ${name}; }`);
    if (getters.length > 0) edits.push(insert(node.end, `;__declare({${getters}});`));
  }
  const last = body.at(-1);
  if (last?.type === "ExpressionStatement" && last.expression.type !== "AssignmentExpression") {
    const end = (last.end ?? 0) - Number(tree.text[(last.end ?? 0) - 1] === ";");
    edits.push(insert(last.start, ";return [("), insert(end, ")]"));
  }
  try {
    const { code } = transform(applyEdits(tree.text, edits), {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
    });
    const inner = `${awaitsAtTop(tree) ? "async " : ""}function () {${code}\n}`;
    return {
      code: `(function (__scope, __declare, ${MODULE_PARAMETERS}) { with (__scope) return ${inner}; })`,
    };
  } catch (error) {
    return { kind: "syntax-error", detail: tree.suspect?.detail ?? String(error) };
  }
}

function importedNames(node: Node): string[] {
  if (node.type !== "ImportDeclaration" || node.importKind === "type") return [];
  return node.specifiers.flatMap((it) =>
    "importKind" in it && it.importKind === "type" ? [] : [it.local.name],
  );
}
