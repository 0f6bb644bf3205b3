// Why JavaScript or TypeScript code cannot be read, or stops with an error.
import { calleeOf, isName } from "../../source/patterns.ts";
import { assignmentOf } from "../../source/scopes.ts";
import { type HintRule, lookUp, SYNTAX_ERROR, UNKNOWN_NAME } from "../hint-rule.ts";

const FOREIGN: Record<string, string> = {
  and: "&&",
  or: "||",
  not: "!",
  elif: "else if",
  def: "function",
  "#": "//",
};

export const ERRORS: HintRule[] = [
  {
    id: "foreign-syntax",
    title: "Syntax of another language",
    error: SYNTAX_ERROR,
    here: /(?<![\w.])(?<sign>(and|or|not|elif|def)\b|#(?= )|(?<=^\s*|\()(int|String|boolean|double)(?=(\[\])? \w+ ?=))/,
    ask: ({ sign }) =>
      `Is ${sign} from another language? JavaScript writes ${lookUp(FOREIGN, sign) ?? "let or const"}.`,
  },
  {
    id: "condition-without-brackets",
    title: "A condition lacks its round brackets",
    error: SYNTAX_ERROR,
    here: /(?<![\w.])(?<word>if|while|for(?! await)) [^(]/,
    ask: ({ word }) => `Does what follows ${word} have round brackets around it?`,
  },
  {
    id: "commas-in-for",
    title: "Commas between the parts of a for",
    error: SYNTAX_ERROR,
    here: /\bfor \([^;]*=[^;]*,[^;]*\)/,
    ask: "Are the three parts of this for separated by semicolons?",
  },
  {
    id: "declared-twice",
    title: "A name is declared twice",
    error: /^syntax-error: .*'(?<name>[\w$]+)' has already been declared/,
    ask: ({ name }) =>
      `Is there a parameter, variable or function named ${name} already? A second one needs another name.`,
  },
  {
    id: "undeclared-variable",
    title: "A variable is not declared where it is used",
    error: UNKNOWN_NAME,
    ask: ({ name }, { nodes, line }) => {
      if (nodes.some((it) => isName(it, name) && it.binds === "block"))
        return `Is ${name} declared inside a pair of braces or a loop that has ended by this line? It only exists in there.`;
      const isSet = line?.nodes.some(
        (it) => isName(it, name) && /^=?$/.test(assignmentOf(it)?.operator ?? "") && assignmentOf(it),
      );
      return isSet && `Is ${name} declared anywhere? A new variable needs let or const.`;
    },
  },
  {
    id: "constant-changed",
    title: "Assigns to a const",
    error: /^exception: TypeError: '(?<name>[\w$]+)' is read-only/,
    isVague: true,
    ask: ({ name }, { nodes }) =>
      nodes.some((it) => isName(it, name) && it.binds) &&
      `${name} is declared with const, so it cannot change. Should it be let?`,
  },
  {
    id: "not-a-function",
    title: "Calls something that is no function",
    error: /^exception: TypeError: .*not a function/,
    ask: (_, { line }) => {
      const name = line?.nodes.map(calleeOf).find((it) => it === "length" || it === "size");
      return (
        name &&
        `Is ${name} a method? An array has a length and a Map has a size, and both are read without ( ).`
      );
    },
  },
  {
    id: "undefined-value",
    title: "Uses a value that is undefined",
    error: /^exception: TypeError: (cannot (read|set) property .* of undefined|.*undefined.* not iterable)/,
    isVague: true,
    ask: "Something on this line is undefined. Is it a variable that was given no value, or an item that is not there?",
  },
];
