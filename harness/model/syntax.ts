// One syntax tree for every language. A construct has the same kind and roles wherever it is the same.

/** Each kind, with the roles of its children. Types, comments and round brackets have no nodes. */
export type Kind =
  | "module" // statement
  | "block" // statement. Every body is one, with or without braces, except a lambda's that is an expression.
  | "function" // decorator, parameter, body. Forms: method, lambda (also an arrow)
  | "parameter" // target, value (its default)
  | "class" // decorator, base, statement
  | "if" // test, body, else (a block, or the next `if` of a chain)
  | "loop" // start, test, update, target, iterable, body, else. Forms: while, do, for, each, keys (for...in)
  | "switch" // value, case
  | "case" // test, statement
  | "try" // body, catch, else, finally
  | "catch" // test, target, body
  | "with" // value, target, body
  | "return" // value
  | "throw" // value
  | "break"
  | "continue"
  | "pass"
  | "global" // value. Forms: global, nonlocal
  | "declaration" // value (each an `assign`, or a name with no value). Forms: const, let, var
  | "assign" // target, value. Operators: =, +=, ++ and so on
  | "expression" // value. A statement that is only an expression, other than an assignment.
  | "import" // target. A `require()` is one too.
  | "imported" // `name` is the local name, and `value` the one in the module unless it is the whole module.
  | "export" // value. Form: default
  | "call" // callee, argument. Form: new
  | "name"
  | "literal"
  | "template" // value (what is put in). Its own `value` is the text around them.
  | "attribute" // object
  | "index" // object, index
  | "slice" // start, end, step
  | "compare" // left, right. Form: chain, where `left` is a comparison that shares an operand, as in Python
  | "binary" // left, right
  | "logical" // left, right
  | "unary" // value
  | "conditional" // test, body, else
  | "list" // item. Forms: tuple, set
  | "dict" // item
  | "entry" // key, value. Also a keyword argument, a field and an exported name. A plain key is its `name`.
  | "spread" // value
  | "comprehension" // key, value, clause (each a `loop` with no body). Forms: list, set, dict, generator
  | "yield" // value
  | "cut" // Code that is nested too deeply to be read.
  | "other"; // value. Its form is the parser's word for it.

export type Role =
  | "statement"
  | "decorator"
  | "parameter"
  | "base"
  | "body"
  | "test"
  | "else"
  | "case"
  | "catch"
  | "finally"
  | "start"
  | "end"
  | "step"
  | "update"
  | "target"
  | "iterable"
  | "clause"
  | "callee"
  | "argument"
  | "object"
  | "index"
  | "left"
  | "right"
  | "item"
  | "key"
  | "value";

/** Plain JSON. `source/syntax.ts` links it up, and has the queries. */
export interface SyntaxNode {
  kind: Kind;
  /** What it is to its parent. */
  role?: Role;
  form?: string;
  name?: string;
  /** As the language spells it: `&&`, `not in`. */
  operator?: string;
  /** A literal that JSON cannot hold has none. */
  value?: string | number | boolean | null;
  /** The module that it imports, as it was written. */
  module?: string;
  /** It makes its `name`, in the nearest block, or else in the nearest function, class or file. */
  binds?: "block" | "function";
  line: number;
  /** Its range in the text, in UTF-16 units. It is only near on a line that holds a notebook's magic. */
  start: number;
  end: number;
  /** In the order of the text. */
  children: SyntaxNode[];
}

/** Code that is nested further is `cut`, so that a tree can be read by recursion. */
export const MAX_SYNTAX_DEPTH = 400;
