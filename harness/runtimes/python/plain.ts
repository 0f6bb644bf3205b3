// Python's own tree, as the driver lists it, as the plain one.
import { type Outline, textKey } from "../../model/observation.ts";
import type { Inspection } from "../../model/session.ts";
import type { Kind, Role, SyntaxNode } from "../../model/syntax.ts";
import { type Part, plainTree, type Shape, type Span } from "../syntax.ts";
import { all, type Dump, type Raw, readDump, word } from "./dump.ts";

const OPERATORS: Record<string, string> = Object.fromEntries(
  `Add +, Sub -, Mult *, MatMult @, Div /, Mod %, Pow **, LShift <<, RShift >>, BitOr |, BitXor ^, BitAnd &,
  FloorDiv //, And and, Or or, Invert ~, Not not, UAdd +, USub -, Eq ==, NotEq !=, Lt <, LtE <=, Gt >, GtE >=,
  Is is, IsNot is not, In in, NotIn not in`
    .split(/,\s+/)
    .map((pair) => pair.split(/ (.*)/, 2)),
);

/** The nodes that need only other words: a kind, the field for each role, and a form. */
const RENAMED: Record<string, [Kind, Partial<Record<Role, string>>?, string?]> = {
  Return: ["return", { value: "value" }],
  Raise: ["throw", { value: "exc" }],
  Break: ["break"],
  Continue: ["continue"],
  Pass: ["pass"],
  Expr: ["expression", { value: "value" }],
  Match: ["switch", { value: "subject", case: "cases" }],
  Subscript: ["index", { object: "value", index: "slice" }],
  Slice: ["slice", { start: "lower", end: "upper", step: "step" }],
  BinOp: ["binary", { left: "left", right: "right" }],
  UnaryOp: ["unary", { value: "operand" }],
  IfExp: ["conditional", { test: "test", body: "body", else: "orelse" }],
  List: ["list", { item: "elts" }],
  Tuple: ["list", { item: "elts" }, "tuple"],
  Set: ["list", { item: "elts" }, "set"],
  Starred: ["spread", { value: "value" }],
  Yield: ["yield", { value: "value" }],
  YieldFrom: ["yield", { value: "value" }, "from"],
  ListComp: ["comprehension", { value: "elt", clause: "generators" }, "list"],
  SetComp: ["comprehension", { value: "elt", clause: "generators" }, "set"],
  GeneratorExp: ["comprehension", { value: "elt", clause: "generators" }, "generator"],
  DictComp: ["comprehension", { key: "key", value: "value", clause: "generators" }, "dict"],
  comprehension: ["loop", { target: "target", iterable: "iter", test: "ifs" }, "each"],
};

const BINDING = { binds: "function" } as const;

export function syntaxOf(dumps: Dump[], texts: Outline["texts"]): Inspection["syntax"] {
  const trees = dumps.map((it) => [textKey(it), plainSyntax(it, texts[textKey(it)] ?? it.text)]);
  return Object.fromEntries(trees.filter(([, root]) => root));
}

function plainSyntax(dump: Dump, text: string): SyntaxNode | undefined {
  const statement = all(readDump(dump, text), "body");
  return plainTree<Raw>(
    { kind: "module", line: 1, start: 0, end: text.length, children: { statement } },
    {
      isRaw: (part) => "is" in part,
      shapeOf: (raw) => statementOf(raw, text) ?? expressionOf(raw, text),
      spanOf: (raw) => raw.span,
    },
  );
}

function statementOf(raw: Raw, text: string): Shape<Raw> | undefined {
  const get = (field: string): Raw[] => all(raw, field);
  const block = (field: string): Part<Raw> =>
    get(field).length === 0 ? undefined : { kind: "block", children: { statement: get(field) } };
  const [name, decorator, body] = [word(raw, "name"), get("decorator_list"), block("body")];
  const decorated = decorator[0] && { start: text.lastIndexOf("@", decorator[0].span?.start) };
  switch (raw.is.replace(/^Async|Star$/, "")) {
    case "FunctionDef": {
      const form = raw.parent?.is === "ClassDef" ? "method" : undefined;
      const children = { decorator, parameter: parametersOf(raw), body };
      return { kind: "function", form, name, ...BINDING, ...decorated, children };
    }
    case "ClassDef": {
      const children = { decorator, base: [...get("bases"), ...get("keywords")], statement: get("body") };
      return { kind: "class", name, ...BINDING, ...decorated, children };
    }
    case "If": {
      const [next] = get("orelse");
      const isChained = next?.is === "If" && text.startsWith("elif", next.span?.start);
      return { kind: "if", children: { test: get("test"), body, else: isChained ? next : block("orelse") } };
    }
    case "For":
    case "While": {
      const head = { test: get("test"), target: get("target"), iterable: get("iter") };
      const form = raw.is === "While" ? "while" : "each";
      return { kind: "loop", form, children: { ...head, body, else: block("orelse") } };
    }
    case "match_case": {
      const test = [...get("pattern"), ...get("guard")];
      return { kind: "case", children: { test, statement: get("body") } };
    }
    case "Try": {
      const children = { body, catch: get("handlers"), else: block("orelse"), finally: block("finalbody") };
      return { kind: "try", children };
    }
    case "ExceptHandler": {
      const target = name === undefined ? undefined : { ...nameIn(raw.span, name, text), ...BINDING };
      return { kind: "catch", children: { test: get("type"), target, body } };
    }
    case "With": {
      const of = (field: string): Raw[] => get("items").flatMap((it) => all(it, field));
      return { kind: "with", children: { value: of("context_expr"), target: of("optional_vars"), body } };
    }
    case "Global":
    case "Nonlocal": {
      const value = [raw.fields.names].flat().map((it) => nameIn(raw.span, String(it), text));
      return { kind: "global", form: raw.is.toLowerCase(), children: { value } };
    }
    case "Assign":
    case "AnnAssign":
    case "AugAssign":
    case "NamedExpr": {
      const operator = raw.is === "NamedExpr" ? ":=" : `${OPERATORS[word(raw, "op") ?? ""] ?? ""}=`;
      const children = { target: [...get("targets"), ...get("target")], value: get("value") };
      return children.value.length === 0 ? { kind: "pass" } : { kind: "assign", operator, children };
    }
    case "Import":
    case "ImportFrom": {
      const from = ".".repeat(Number(raw.fields.level ?? 0)) + (word(raw, "module") ?? "");
      const target = get("names").map((it): Shape<Raw> => {
        const given = word(it, "name") ?? "";
        const origin = from === "" ? { module: given } : { module: from, value: given };
        const local = word(it, "asname") ?? given.split(".")[0];
        return { kind: "imported", name: local, ...origin, ...BINDING, ...(it.span ?? raw.span) };
      });
      return { kind: "import", children: { target } };
    }
    default:
      return undefined;
  }
}

/** `ast` gives no place to a name that is only a string. */
function nameIn(span: Span | undefined, name: string, text: string): Shape<Raw> {
  const before = text.slice(span?.start, span?.end).search(new RegExp(`(?<=[\\s,])${name}\\b`));
  const start = (span?.start ?? 0) + Math.max(before, 0);
  return { kind: "name", name, ...span, start, end: start + name.length };
}

function parametersOf(raw: Raw): Shape<Raw>[] {
  const get = (field: string): Raw[] => all(all(raw, "args")[0], field);
  const parameter = (it: Raw, value?: Raw, isRest = false): Shape<Raw> => {
    const name = word(it, "arg") ?? "";
    const end = (it.span?.start ?? 0) + name.length;
    const own: Shape<Raw> = { kind: "name", name, ...BINDING, ...it.span, end };
    const target: Shape<Raw> = isRest ? { kind: "spread", children: { value: own } } : own;
    return { kind: "parameter", children: { target, value } };
  };
  const [positional, defaults] = [[...get("posonlyargs"), ...get("args")], get("defaults")];
  const named = all(raw, "args")[0]?.children.kw_defaults;
  return [
    ...positional.map((it, index) => parameter(it, defaults[index - positional.length + defaults.length])),
    ...get("kwonlyargs").map((it, index) => parameter(it, named?.[index])),
    ...[...get("vararg"), ...get("kwarg")].map((it) => parameter(it, undefined, true)),
  ];
}

/** `a and b and c` as `(a and b) and c`, as other languages have it. */
function chainOf(raw: Raw, kind: Kind, [first, ...rest]: Raw[], text: string): Part<Raw> {
  const operators = [raw.fields.ops ?? raw.fields.op].flat();
  return rest.reduce((left: Part<Raw>, right, index): Shape<Raw> => {
    const operator = OPERATORS[String(operators[index] ?? operators[0])];
    const form = kind === "compare" && index > 0 ? "chain" : undefined;
    const after = right.span?.end ?? 0;
    const end = after + (/^(\s*\))*/.exec(text.slice(after, raw.span?.end))?.[0].length ?? 0);
    return { kind, operator, form, ...raw.span, end, children: { left, right } };
  }, first);
}

function expressionOf(raw: Raw, text: string): Part<Raw> {
  const get = (field: string): Raw[] => all(raw, field);
  switch (raw.is) {
    case "Name": {
      let holder = raw.parent;
      while (holder !== undefined && /^(Tuple|List|Starred)$/.test(holder.is)) holder = holder.parent;
      const binds = holder?.is === "comprehension" ? "block" : "function";
      return { kind: "name", name: word(raw, "id"), binds: raw.fields.ctx === "Store" ? binds : undefined };
    }
    case "Constant":
      return { kind: "literal", value: raw.fields.value as SyntaxNode["value"] };
    case "JoinedStr": {
      const value = get("values").map((it) => (it.is === "Constant" ? it.fields.value : "{}"));
      const formats = get("values").flatMap((it) => all(all(it, "format_spec")[0], "values"));
      const children = { value: [...get("values"), ...formats].flatMap((it) => all(it, "value")) };
      return { kind: "template", value: value.join(""), children };
    }
    case "Lambda": {
      const children = { parameter: parametersOf(raw), body: get("body") };
      return { kind: "function", form: "lambda", children };
    }
    case "Call": {
      const argument = [...get("args"), ...get("keywords")];
      return { kind: "call", children: { callee: get("func"), argument } };
    }
    case "keyword": {
      const name = word(raw, "arg");
      return { kind: name === undefined ? "spread" : "entry", name, children: { value: get("value") } };
    }
    case "Attribute":
      return { kind: "attribute", name: word(raw, "attr"), children: { object: get("value") } };
    case "BoolOp":
      return chainOf(raw, "logical", get("values"), text);
    case "Compare":
      return chainOf(raw, "compare", [...get("left"), ...get("comparators")], text);
    case "Dict": {
      const item = get("values").map((value, index): Shape<Raw> => {
        const key = raw.children.keys?.[index];
        return { kind: key ? "entry" : "spread", children: { key, value } };
      });
      return { kind: "dict", children: { item } };
    }
    default:
      return renamed(raw);
  }
}

function renamed(raw: Raw): Shape<Raw> {
  const [kind, fields = {}, form] = RENAMED[raw.is] ?? [];
  if (kind !== undefined) {
    const children = Object.entries(fields).map(([role, field]) => [role, all(raw, field)]);
    return { kind, form, operator: OPERATORS[word(raw, "op") ?? ""], children: Object.fromEntries(children) };
  }
  // A pattern of a `match` may make a name.
  const name = word(raw, "name") ?? word(raw, "rest");
  const value = Object.values(raw.children).flat();
  return {
    kind: "other",
    form: raw.is,
    ...(name !== undefined && { name, ...BINDING }),
    children: { value },
  };
}
