// Edits that let a module's text run as a plain function. None adds or removes a line.
import type { ExportNamedDeclaration, Node } from "@babel/types";
import { childrenOf, nameOf, namesInPattern, type Tree } from "./syntax.ts";

export interface Edit {
  start: number;
  end: number;
  text: string;
}

const WRAPPER_NAMES = new Set(["require", "exports", "module"]);

export function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) continue;
    result +=
      text.slice(done, edit.start) + edit.text + text.slice(edit.start, edit.end).replace(/[^\n]/g, "");
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Replaces a shebang, `import.meta`, `import()`, and names that would hide the wrapper's own. */
export function wrapperEdits(tree: Tree, isModule: boolean): Edit[] {
  // `const require = createRequire(...)` would hide the `require` that compiled imports call.
  const hidden = new Set(
    tree.nodes.flatMap(declaredNames).filter((name) => isModule && WRAPPER_NAMES.has(name)),
  );
  return tree.nodes.flatMap((node): Edit[] => {
    const [start, end] = [node.start ?? 0, node.end ?? 0];
    if (node.type === "InterpreterDirective") return [{ start, end, text: "" }];
    if (node.type === "Import") return [{ start, end, text: "__loader.import" }];
    if (node.type === "MetaProperty" && node.meta.name === "import")
      return [{ start, end, text: "__loader.meta" }];
    if (node.type !== "Identifier" || !hidden.has(node.name)) return [];
    const parent = tree.parents.get(node) ?? node;
    const isKey =
      ("property" in parent && parent.property === node) || ("key" in parent && parent.key === node);
    return isKey ? [] : [{ start, end: start + node.name.length, text: `${node.name}_` }];
  });
}

/**
 * Turns named exports into getters that exist before the first statement runs, as in a real module.
 * Sucrase's own assignments break `export { a }` above `const a`, and `export const a = 1, b = 2`.
 */
export function exportEdits(tree: Tree): Edit[] {
  const statements = tree.program.body.filter(
    (it): it is ExportNamedDeclaration => it.type === "ExportNamedDeclaration" && !it.source,
  );
  const getters = statements
    .filter((it) => it.exportKind !== "type")
    .flatMap(({ declaration, specifiers }) => [
      ...(declaration ? declaredNames(declaration).map((name) => [name, name]) : []),
      ...specifiers.flatMap((it) =>
        it.type === "ExportSpecifier" && it.exportKind !== "type"
          ? [[nameOf(it.exported), it.local.name]]
          : [],
      ),
    ])
    .map(([exported, local]) => `${JSON.stringify(exported)}: () => ${local}`);
  return [
    { start: 0, end: 0, text: `__loader.export({${getters.join(",")}});` },
    ...statements.map(({ start, end, declaration }) => ({
      start: start ?? 0,
      end: declaration?.start ?? end ?? 0,
      text: ";",
    })),
  ];
}

/** Lets the driver read the #private fields of each class that has some. */
export function revealingEdits(tree: Tree): Edit[] {
  return tree.nodes.flatMap((node): Edit[] => {
    if (node.type !== "ClassBody") return [];
    const names = node.body.flatMap((it) =>
      it.type === "ClassPrivateProperty" && !it.static ? [it.key.id.name] : [],
    );
    const fields = names.map((name) => `${name}: it.#${name}`).join(",");
    const start = (node.start ?? 0) + 1;
    const text = `static { __loader.revealFields(this, (it) => ({${fields}})) }`;
    return names.length === 0 ? [] : [{ start, end: start, text }];
  });
}

/** Lets the statements of an `evaluate` use the variables at the top of the file. */
export function offeringEdit({ program }: Tree): Edit {
  const names = program.body.flatMap((it) => declaredNames(("declaration" in it && it.declaration) || it));
  const accessors = accessorsFor(names.filter((name) => !WRAPPER_NAMES.has(name)));
  return { start: 0, end: 0, text: `__loader.offer(() => ({${accessors}}));` };
}

export function accessorsFor(names: string[]): string {
  return [...new Set(names)]
    .map((name) => `get ${name}() { return ${name}; }, set ${name}(__value) { ${name} = __value; }`)
    .join();
}

/** Lets the driver see each error that is caught, and tell one that arises while a `throw` makes its own. */
export function errorEdits(tree: Tree): Edit[] {
  const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
  return tree.nodes.flatMap((node): Edit[] => {
    if (node.type === "CatchClause" && node.param?.type === "Identifier") {
      const readsStack = tree.text.slice(node.start ?? 0, node.end ?? 0).includes(".stack");
      return [insert((node.body.start ?? 0) + 1, `__loader.caught(${node.param.name}, ${readsStack});`)];
    }
    if (node.type !== "ThrowStatement" || !staysInFunction(node.argument)) return [];
    const { start, end } = node.argument;
    return [insert(start ?? 0, " __loader.toThrow(() => ("), insert(end ?? 0, "))")];
  });
}

/** It means the same inside an arrow function, and does not end in one that tracing would edit at the same place. */
function staysInFunction(node: Node, end = node.end): boolean {
  if (node.type === "AwaitExpression" || node.type === "YieldExpression") return false;
  if (node.type === "ArrowFunctionExpression") return node.end !== end;
  return childrenOf(node).every((child) => staysInFunction(child, end));
}

/** The variables that a declaration, or a pattern in one, brings into being. */
export function declaredNames(node: Node): string[] {
  switch (node.type) {
    case "VariableDeclaration":
      return node.declare ? [] : node.declarations.flatMap((it) => namesInPattern(it.id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
      return node.declare ? [] : namesInPattern(node.id);
    case "ImportDefaultSpecifier":
    case "ImportNamespaceSpecifier":
      return [node.local.name];
    default:
      return [];
  }
}
