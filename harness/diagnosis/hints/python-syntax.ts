// Why Python cannot read a file. Its words differ from version to version, so most clues look at the line.
import { type Clue, lookUp } from "./clue.ts";
import { SYNTAX } from "./common.ts";

const FOREIGN: Record<string, string> = {
  "&&": "and",
  "||": "or",
  "!": "not",
  "===": "==",
  "!==": "!=",
  "++": "+= 1",
  "--": "-= 1",
  "//": "#",
  "else if": "elif",
  elseif: "elif",
  function: "def",
  catch: "except",
};

const isBalanced = (code = ""): boolean => code.split(/[([{]/).length === code.split(/[)\]}]/).length;

export const PYTHON_SYNTAX: Clue[] = [
  {
    id: "mixed-tabs",
    title: "Tabs and spaces are mixed",
    error: /^syntax-error: (TabError|IndentationError)/,
    ask: (_, { lines, line }) => {
      const near = lines
        .filter((it) => it.code !== "" && line && lines.indexOf(it) <= lines.indexOf(line))
        .slice(-2);
      const margins = near.map(({ text }) => /^\s*/.exec(text)?.[0]).join("");
      return margins.includes("\t") && margins.includes(" ")
        ? "Is this line indented with tabs and the one above with spaces, or the other way round? They look alike, but Python needs one kind."
        : undefined;
    },
  },
  {
    id: "empty-block",
    title: "A block is empty or not indented",
    error: /^syntax-error: .*expected an indented block/,
    ask: "The line above ends with a colon. Is there code that belongs to it, and is that indented further?",
  },
  {
    id: "uneven-indentation",
    title: "Lines of one block are indented differently",
    error: /^syntax-error: (IndentationError|TabError)/,
    ask: "Does this line start exactly as far from the left as the other lines of its block?",
  },
  {
    id: "return-outside-function",
    title: "A return is not inside its function",
    error: /^syntax-error: .*'return' outside function/,
    ask: "Is this line, or one above it, indented too little to be part of the function?",
  },
  {
    id: "foreign-syntax",
    title: "Syntax of another language",
    error: SYNTAX,
    here: /(?<sign>&&|\|\||[=!]==|(?<=[\s(])!(?=[\w(])|(\+\+|--)(?=;?$)|(?<=^\s*)(\/\/|else ?if\b|function(?= \w)|catch\b))/,
    ask: ({ sign }) => `Is ${sign} from another language? Python writes ${lookUp(FOREIGN, sign)}.`,
  },
  {
    id: "print-without-brackets",
    title: "print is written as in Python 2",
    error: SYNTAX,
    here: /\bprint +[\w"']/,
    ask: "Does print have round brackets around what it prints? Python 3 needs them.",
  },
  {
    id: "assignment-in-condition",
    title: "= where a comparison is meant",
    error: SYNTAX,
    here: /^\s*(if|elif|while|return)\b(?<test>[^:]*)/,
    ask: ({ test = "" }) =>
      /[^=!<>]=[^=]/.test(test.replace(/\w\([^()]*\)/g, ""))
        ? "Is = meant to be ==? One sets a variable, and two compare."
        : undefined,
  },
  {
    id: "else-with-condition",
    title: "else has a condition",
    error: SYNTAX,
    here: /^\s*else\s+[^\s:].*:$/,
    ask: "Is this else meant to be elif? An else takes no condition.",
  },
  {
    id: "missing-colon",
    title: "A colon is missing",
    error: SYNTAX,
    here: /^\s*(?<word>def|if|elif|else|for|while|try|except|finally|with|class)\b(?!.*:(?![^([]*[)\]]))/,
    ask: ({ word }, _, line) =>
      isBalanced(line?.code) ? `Does this ${word} line end with a colon?` : undefined,
  },
  {
    id: "stray-else",
    title: "An else has no if at its indentation",
    error: SYNTAX,
    here: /^\s*(?<word>else|elif)\b.*:/,
    ask: ({ word }, { problem }, line) =>
      problem?.location?.column === (line?.code.search(/\S/) ?? 0) + 1
        ? `Is this ${word} exactly under its if, with only indented lines between them?`
        : undefined,
  },
];
