// Mistakes that look the same in every language.

import { spell } from "../../execution/execution.ts";
import { termsOf } from "../../languages/terms.ts";
import { textKey } from "../../model/observation.ts";
import { type Clue, nearest, type Question, type Scene } from "./clue.ts";
import { around, hasCode, indentOf, type Line, linesBehind, linesOf, wordsIn } from "./source.ts";

export const SYNTAX = /^syntax-error: /;
/** The name that was not found, as each engine says it. */
export const UNKNOWN_NAME =
  /^exception: (?:ReferenceError: |NameError: name )'?(?<name>[^' ]+)'? is not defined/;

/** What pasting, or an unfinished file, leaves behind. These explain an error whatever it says. */
export const FIRST_CLUES: Clue[] = [
  {
    id: "empty-file",
    title: "The file is empty",
    error: /^unreadable-file: .* is empty$/,
    ask: "Did you save the file before you checked it or handed it in?",
  },
  {
    id: "not-written",
    title: "A function is not written yet",
    error: /^exception: (NotImplementedError|Error: .*not (written|implemented))/i,
    ask: "Have you replaced this line with code of your own, and saved the file?",
  },
  {
    id: "markdown-fence",
    title: "Markdown fences were pasted with the code",
    error: /^(syntax-error: |exception: TypeError: not a function)/,
    anywhere: /^\s*```\w*\s*$/,
    isVerbatim: true,
    ask: "Were the lines with ``` copied along with the code? They are not part of it.",
  },
  {
    id: "merge-conflict",
    title: "A merge conflict is still in the file",
    error: SYNTAX,
    anywhere: /^<{7}( |$)/,
    ask: "Is this what is left of a git conflict? Keep one of the two versions, and delete the lines of marks.",
  },
  {
    id: "curly-quotes",
    title: "Curly quotes in the code",
    error: SYNTAX,
    here: /[“”‘’„]/,
    ask: "Was this line copied from slides or a document? Its quotes are curly. Type them again as straight ones.",
  },
  {
    id: "lookalike-character",
    title: "A character that only looks like code",
    error: SYNTAX,
    here: /(?<sign>[–—−×≤≥≠\u00a0\u200b\uff01-\uff5e])/,
    ask: ({ sign = "" }) =>
      `Was this line copied from slides or a document? It has ${/[\u00a0\u200b]/.test(sign) ? "an invisible character" : `the sign ${sign}`}, which code cannot have. Type it again.`,
  },
  {
    id: "swapped-comparison",
    title: "A comparison is written backwards",
    error: SYNTAX,
    here: /\s=(?<sign><|!(?=\s)|>(?=\s*\d))/,
    ask: ({ sign }) => `Is =${sign} meant to be ${sign}=? The = comes second.`,
  },
  {
    id: "unclosed-string",
    title: "A string is not closed",
    error: /^syntax-error: .*(unterminated (f-)?string|EOL while scanning)/i,
    ask: "Does every string on this line end with the same kind of quote that it starts with?",
  },
];

export const TEST_CALL: Clue = {
  id: "call-while-loading",
  title: "A call at the top of the file fails",
  error: /^exception: /,
  isVague: true,
  ask: (_, { execution, origin, lines, line }) => {
    const owner = execution.assignment.exports.find(
      ({ name, kind }) => kind === "function" && line && linesBehind(execution, [name]).includes(line),
    );
    const name = owner && spell(execution, owner.name);
    const calls = lines.filter(
      ({ code }) =>
        origin.of === "load" &&
        name &&
        around(String.raw`^(?!\s|def |function |export )\S*.*`, name, "\\(").test(code),
    );
    const place = calls.length === 1 && calls[0] ? `on line ${calls[0].location.line}` : "at the top level";
    return calls.length > 0 && line && indentOf(line) > 0
      ? `This ran because your file itself calls ${name} ${place}. Are the arguments there right? Such tests belong behind a main guard: ${termsOf(execution.language).mainGuard}`
      : undefined;
  },
};

/** What is left to ask when no clue of the language says more. */
export const LAST_CLUES: Clue[] = [
  {
    id: "unclosed-bracket",
    title: "A bracket is not closed",
    error: SYNTAX,
    ask: (_, scene) => askAboutBrackets(scene),
  },
  {
    id: "misspelt-variable",
    title: "A name is misspelt",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, { execution }) => {
      const meant = nearest(name, [...wordsIn(linesOf(execution)), ...termsOf(execution.language).builtIns]);
      return meant && `Is ${name} meant to be ${meant}? A name must match letter for letter.`;
    },
  },
  {
    id: "used-before-defined",
    title: "A name is used above the line that makes it",
    error:
      /^exception: (?:ReferenceError: |NameError: name )'?(?<name>[^' ]+)'? is not (defined|initialized)/,
    ask: ({ name }, { execution, line }) => {
      const all = linesOf(execution);
      const below = all.slice(line ? all.indexOf(line) + 1 : all.length);
      const isMadeBelow = hasCode(
        below,
        around("^(export )?(def |class |const |let |)", name, "\\s*(\\(.*:$|:|=[^=])"),
      );
      return isMadeBelow ? `Does this line run before the one further down that makes ${name}?` : undefined;
    },
  },
  {
    id: "unknown-name",
    title: "Uses a name that does not exist",
    error: UNKNOWN_NAME,
    isVague: true,
    ask: ({ name }) =>
      `Where is ${name} made? This line can only use the function's own parameters, and names that are made before it runs, in its own block or one around it.`,
  },
  {
    id: "not-a-function",
    title: "Calls something that is no function",
    error: /^exception: TypeError: (not a function|.* is not a function|'\w+' object is not callable)/,
    isVague: true,
    ask: "Is something on this line followed by ( ) though it is no function, or is a method's name misspelt?",
  },
  {
    id: "no-main-guard",
    title: "The program runs when it is imported",
    error: /^(input|exit): /,
    ask: (_, { execution, failure }) =>
      failure.call === undefined
        ? `Is the code that plays or ends the program behind a main guard, so that importing the file does not run it? One is: ${termsOf(execution.language).mainGuard}`
        : undefined,
  },
  {
    id: "asks-for-input",
    title: "A function asks for input itself",
    error: /^input: /,
    ask: "Does the function need to ask? Its caller passes all that it needs as arguments.",
  },
  {
    id: "exits-in-function",
    title: "A function ends the whole program",
    error: /^exit: /,
    ask: "Should the function return its answer, and leave it to its caller to end the program?",
  },
  {
    id: "endless-recursion",
    title: "A recursion never stops",
    error: /^stack-overflow: /,
    ask: "Does the recursion have a case in which it stops, and does every call get nearer to it?",
  },
  {
    id: "endless-printing",
    title: "A loop prints without end",
    error: /^output-limit: /,
    isVague: true,
    ask: (_, scene) => askAboutLoop(scene, "Is there a loop that prints and never ends?"),
  },
  {
    id: "endless-growth",
    title: "A loop fills the memory",
    error: /^memory: /,
    isVague: true,
    ask: (_, scene) =>
      askAboutLoop(scene, "Is there a loop that never ends, and keeps adding to a list or a string?"),
  },
  {
    id: "endless-loop",
    title: "A loop never ends",
    error: /^timeout: (?!total)/,
    isVague: true,
    ask: (_, scene) => askAboutLoop(scene, "Is there a loop whose condition never becomes false?"),
  },
];

function askAboutLoop({ lines }: Scene, question: string): string | undefined {
  return hasCode(lines, /\b(while|for)\b/)
    ? `${question} What brings it nearer to its end on each turn?`
    : undefined;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Engines notice an open bracket late, or at the very end. The indentation shows which one it was. */
export function askAboutBrackets({ lines, problem }: Scene): Question | undefined {
  const place = problem?.location;
  const own = lines.filter((line) => place && line.code !== "" && textKey(line.location) === textKey(place));
  const count = (sign: string): number => own.reduce((sum, { code }) => sum + code.split(sign).length - 1, 0);
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const surplus = count(opener) - count(closer);
    const line = surplus > 0 ? leftOpen(own, opener, closer) : undefined;
    if (line)
      return {
        hint: `Where is the ${closer} that closes the ${opener} on this line?`,
        location: line.location,
      };
    if (surplus < 0)
      return `Is there a ${closer} too many, or a ${opener} too few, on this line or above it?`;
  }
  return undefined;
}

/** The first line whose bracket is still open when the code is back at that line's indentation. */
function leftOpen(lines: Line[], opener: string, closer: string): Line | undefined {
  const open: Line[] = [];
  for (const line of lines) {
    const last = open.at(-1);
    const isClosing = /^\s*[)\]}]/.test(line.code);
    if (last && indentOf(line) < indentOf(last) + (isClosing ? 0 : 1)) return last;
    for (const sign of line.code) {
      if (sign === opener) open.push(line);
      if (sign === closer) open.pop();
    }
  }
  return open.at(-1);
}
