// Why Python cannot read a file. Its words differ from version to version, so most rules look at the line.
import { type HintRule, lookUp, SYNTAX_ERROR } from "../hint-rule.ts";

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

export const SYNTAX_ERRORS: HintRule[] = [
  {
    id: "mixed-tabs",
    title: "Tabs and spaces are mixed",
    error: /^syntax-error: (TabError|IndentationError)/,
    ask: (_, { lines, line }) => {
      const near = lines.slice(0, line ? lines.indexOf(line) + 1 : 0).filter((it) => it.code !== "");
      const margins = near.slice(-2).map(({ text }) => /^\s*/.exec(text)?.[0]);
      return (
        /\t.* | .*\t/.test(margins.join("")) &&
        "Is this line indented with tabs and the one above with spaces, or the other way round? They look alike, but Python needs one kind."
      );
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
    error: SYNTAX_ERROR,
    here: /(?<sign>&&|\|\||[=!]==|!(?=[\w(])(?![rsa][}:])|(\+\+|--)(?=;?$)|(?<=^\s*)(\/\/|else ?if\b|function(?= \w)|catch\b))/,
    ask: ({ sign }) => `Is ${sign} from another language? Python writes ${lookUp(FOREIGN, sign)}.`,
  },
  {
    id: "print-without-brackets",
    title: "print is written as in Python 2",
    error: SYNTAX_ERROR,
    here: /\bprint( \w| ?["'])/,
    ask: "Does print have round brackets around what it prints? Python 3 needs them.",
  },
  {
    id: "assignment-in-condition",
    title: "= where a comparison is meant",
    error: SYNTAX_ERROR,
    here: /^\s*(if|elif|while|return)\b(?<test>[^:]*)/,
    ask: ({ test = "" }) =>
      /[^=!<>]=[^=]/.test(test.replace(/\w\([^()]*\)/g, "")) &&
      "Is = meant to be ==? One sets a variable, and two compare.",
  },
  {
    id: "else-with-condition",
    title: "else has a condition",
    error: SYNTAX_ERROR,
    here: /^\s*else [^:].*:$/,
    ask: "Is this else meant to be elif? An else takes no condition.",
  },
  {
    id: "missing-colon",
    title: "A colon is missing",
    error: SYNTAX_ERROR,
    here: /^\s*(?<word>def|if|elif|else|for|while|try|except|finally|with|class)\b(?!.*:(?![^([]*[)\]]))/,
    ask: ({ word }, { line }) => isBalanced(line?.code) && `Does this ${word} line end with a colon?`,
  },
  {
    id: "stray-else",
    title: "An else has no if at its indentation",
    error: SYNTAX_ERROR,
    here: /^\s*(?<word>else|elif)\b.*:/,
    ask: ({ word }, { problem, line }) =>
      problem?.location?.column === (line?.code.search(/\S/) ?? 0) + 1 &&
      `Is this ${word} exactly under its if, with only indented lines between them?`,
  },
];
