// Why JavaScript or TypeScript code cannot be read, or stops with an error.
import { type Clue, lookUp, nearest, type Scene } from "./clue.ts";
import { askAboutBrackets, SYNTAX, UNKNOWN_NAME } from "./common.ts";
import { around, hasCode, type Line, linesOf } from "./source.ts";

const FOREIGN_SYNTAX: Record<string, string> = {
  and: "&&",
  or: "||",
  not: "!",
  elif: "else if",
  def: "function",
  "#": "//",
};
const FOREIGN_NAMES: Record<string, string> = {
  print: "console.log",
  println: "console.log",
  System: "console.log",
  True: "true",
  False: "false",
  None: "null",
  len: ".length",
  int: "Number",
  Integer: "Number",
  str: "String",
  min: "Math.min",
  max: "Math.max",
  floor: "Math.floor",
  random: "Math.random",
  range: "a for loop that counts",
  sum: "a loop or reduce",
};
const FOREIGN_METHODS: Record<string, string> = {
  append: "push",
  copy: "slice",
  clone: "slice",
  isdigit: "a pattern and its test method",
  isDigit: "a pattern and its test method",
  contains: "includes",
  strip: "trim",
  put: "set",
  equals: "===",
};
const PROPERTIES =
  `length push slice splice concat includes indexOf forEach filter reduce every some join repeat split
  reverse entries values charAt charCodeAt toString startsWith endsWith isInteger isArray isNaN floor round random
  match test fill from log size`.split(/\s+/);
/** Real members that are a letter or two away from one of those. */
const LOOKALIKES =
  /^(find|file|form|sort|flat|next|text|rest|last|left|list|path|side|site|value|search|reverted|reduced|filtered|sliced|entry|fround|found|log\d+|of|to)$/;
const NOT_A_FUNCTION = /^exception: TypeError: .*not a function/;

/** Whether the student's code gives anything a member of this name. */
function isOwnMember(name: string, { execution }: Scene): boolean {
  return (
    hasCode(linesOf(execution), around("", name)) ||
    hasCode(linesOf(execution), new RegExp(`\\.${name} *=[^=]`))
  );
}

export function askAboutSpelling(line: Line | undefined, scene: Scene): string | undefined {
  for (const [, name = ""] of line?.code.matchAll(/(?<!\.)\.([a-zA-Z]\w*)/g) ?? []) {
    const isKnown = PROPERTIES.includes(name) || LOOKALIKES.test(name);
    const meant = isKnown
      ? undefined
      : nearest(
          name,
          PROPERTIES.filter((it) => it[0] === name[0]?.toLowerCase()),
        );
    if (meant && !isOwnMember(name, scene))
      return `Is ${name} meant to be ${meant}? A property that does not exist is quietly undefined.`;
  }
  return undefined;
}

/** Each explains an error. */
export const SCRIPT_ERRORS: Clue[] = [
  {
    id: "foreign-syntax",
    title: "Syntax of another language",
    error: SYNTAX,
    here: /(?<![\w.])(?<sign>(and|or|not|elif|def)\b|#(?= ))/,
    ask: ({ sign }) => `Is ${sign} from another language? JavaScript writes ${lookUp(FOREIGN_SYNTAX, sign)}.`,
  },
  {
    id: "typed-declaration",
    title: "A variable is declared as in Java",
    error: SYNTAX,
    here: /(^\s*|\()(?<type>int|String|boolean|double)(\[\])? +\w+ *=/,
    ask: ({ type }) => `Is ${type} from another language? Here a variable is declared with let or const.`,
  },
  {
    id: "condition-without-brackets",
    title: "A condition lacks its round brackets",
    error: SYNTAX,
    here: /(?<![\w.])(?<word>if|while|for(?! await)) +[^\s(]/,
    ask: ({ word }) => `Does what follows ${word} have round brackets around it?`,
  },
  {
    id: "commas-in-for",
    title: "Commas between the parts of a for",
    error: SYNTAX,
    here: /\bfor *\([^;]*=[^;]*,[^;]*\)/,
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
    id: "unclosed-brace",
    title: "A closing brace is missing",
    error: /^syntax-error: .*may only appear at the top level/,
    ask: (_, scene) => askAboutBrackets(scene) ?? "Is a closing } missing somewhere above this line?",
  },
  {
    id: "foreign-name",
    title: "A word of another language",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, _, line) => {
      const own = lookUp(FOREIGN_NAMES, name);
      const isVariable = /^[a-z]/.test(name) && !around("", name, "[(.]").test(line?.code ?? "");
      return own && !isVariable ? `Is ${name} from another language? JavaScript uses ${own}.` : undefined;
    },
  },
  {
    id: "undeclared-variable",
    title: "A variable is never declared",
    error: UNKNOWN_NAME,
    ask: ({ name }, { lines }, line) => {
      const isSet = around("(^\\s*|\\( *)", name, " *(=[^=]|of |in )").test(line?.code ?? "");
      return isSet && !hasCode(lines, around("(let|const) +", name))
        ? `Is ${name} declared anywhere? A new variable needs let or const.`
        : undefined;
    },
  },
  {
    id: "out-of-scope",
    title: "A variable is used outside its block",
    error: UNKNOWN_NAME,
    ask: ({ name }, { lines }) =>
      hasCode(lines, around("\\s.*(let|const) +", name))
        ? `Is ${name} declared inside a pair of braces or a loop that has ended by this line? It only exists in there.`
        : undefined,
  },
  {
    id: "constant-changed",
    title: "Assigns to a const",
    error: /^exception: TypeError: '(?<name>[\w$]+)' is read-only/,
    ask: ({ name }, { lines }, line) => {
      if (/\b(if|while) *\(.*[^=!<>]=[^=]/.test(line?.code ?? "")) return undefined;
      return hasCode(lines, around("const +", name))
        ? `${name} is declared with const, so it cannot change. Should it be let?`
        : undefined;
    },
  },
  {
    id: "foreign-method",
    title: "A method of another language",
    error: NOT_A_FUNCTION,
    here: new RegExp(`\\.(?<name>${Object.keys(FOREIGN_METHODS).join("|")})\\(`),
    ask: ({ name = "" }, scene) =>
      isOwnMember(name, scene)
        ? undefined
        : `Is .${name} from another language? Here JavaScript uses ${lookUp(FOREIGN_METHODS, name)}.`,
  },
  {
    id: "not-a-function",
    title: "Calls something that is no function",
    error: NOT_A_FUNCTION,
    here: /\.(?<name>length|size)\(/,
    ask: ({ name }) =>
      `Is ${name} a method? An array has a length and a Map has a size, and both are read without ( ).`,
  },
  {
    id: "undefined-value",
    title: "Uses a value that is undefined",
    error: /^exception: TypeError: (cannot (read|set) property .* of undefined|.*undefined.* not iterable)/,
    isVague: true,
    ask: "Something on this line is undefined. Is it a variable that was given no value, or an item that is not there?",
  },
];
