// Errors that look the same in every language.
import { spell } from "../../execution/execution.ts";
import { type Answer, lookUp, nearest, SYNTAX_ERROR, UNKNOWN_NAME } from "../../languages/hint-rule.ts";
import { profileOf } from "../../languages/profile.ts";
import { textKey } from "../../model/observation.ts";
import { membersOf } from "../../source/definitions.ts";
import { indentOf, type Line } from "../../source/lines.ts";
import { calleeOf, isMainGuard, isName } from "../../source/patterns.ts";
import { bindingsOf, namesAt } from "../../source/scopes.ts";
import { ancestorsOf, contains, enclosing, is } from "../../source/syntax.ts";
import type { Context, Rule } from "./rule.ts";
import { nodesBehind } from "./source.ts";

function askAboutMark({ lines }: Context, mark: RegExp, hint: string): Answer {
  const location = lines.find(({ text }) => mark.test(text))?.location;
  return location && { hint, location };
}

/** What the student's language has for a word of another, as a question. */
function askAboutForeign({ execution }: Context, word: string, isCalled: boolean): Answer {
  const { name, counterparts, foreign } = profileOf(execution.language);
  const own = lookUp(foreign, word) ?? lookUp(counterparts, word)?.[0];
  // A word in small letters that is not called is more likely a variable that was never made.
  const isForeign =
    own !== undefined && own !== word && (isCalled || /^(\W|[A-Z]|true|false|null|none)/.test(word));
  return isForeign && `Is ${word} from another language? Here ${name} uses ${own}.`;
}

/** What pasting, an unfinished file or another language leaves behind. These come before a language's own rules. */
export const FIRST_ERRORS: Rule[] = [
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
    ask: (_, it) =>
      askAboutMark(
        it,
        /^\s*```\w*\s*$/,
        "Were the lines with ``` copied along with the code? They are not part of it.",
      ),
  },
  {
    id: "merge-conflict",
    title: "A merge conflict is still in the file",
    error: SYNTAX_ERROR,
    ask: (_, it) =>
      askAboutMark(
        it,
        /^<{7}( |$)/,
        "Is this what is left of a git conflict? Keep one of the two versions, and delete the lines of marks.",
      ),
  },
  {
    id: "lookalike-character",
    title: "A character that only looks like code",
    error: SYNTAX_ERROR,
    here: /(?<sign>[“”‘’„–—−×≤≥≠\u00a0\u200b\uff01-\uff5e])/,
    ask: ({ sign = "" }) => {
      const what = /[“”‘’„]/.test(sign) ? "curly quotes" : `the sign ${sign}`;
      return `Was this line copied from slides or a document? It has ${/[\u00a0\u200b]/.test(sign) ? "an invisible character" : what}, which code cannot have. Type it again.`;
    },
  },
  {
    id: "swapped-comparison",
    title: "A comparison is written backwards",
    error: SYNTAX_ERROR,
    here: /(?<![=!<>])=(?<sign><|!(?=\d)|>(?= ?\d))/,
    ask: ({ sign }) => `Is =${sign} meant to be ${sign}=? The = comes second.`,
  },
  {
    id: "unclosed-string",
    title: "A string is not closed",
    error: /^syntax-error: .*(unterminated (f-)?string|EOL while scanning)/i,
    ask: "Does every string on this line end with the same kind of quote that it starts with?",
  },
  {
    id: "call-while-loading",
    title: "A call at the top of the file fails",
    error: /^exception: /,
    isVague: true,
    ask: (_, { execution, origin, nodes, line }) => {
      const [place] = origin.of === "load" ? (line?.nodes ?? []) : [];
      if (place === undefined || !enclosing(place, "function")) return false;
      const owner = execution.assignment.exports.find(({ name }) =>
        nodesBehind(execution, [name]).includes(place),
      );
      const name = owner && spell(execution, owner.name);
      const calls = nodes.filter(
        (it) =>
          calleeOf(it) === name &&
          !ancestorsOf(it).some((above) => is(above, "function") || isMainGuard(above)),
      );
      const where = calls.length === 1 ? `on line ${calls[0]?.line}` : "at the top level";
      const hint = `This ran because your file itself calls ${name} ${where}. Are the arguments there right? Such tests belong behind a main guard: ${profileOf(execution.language).mainGuard}`;
      return calls.length > 0 && hint;
    },
  },
  {
    id: "missing-self",
    title: "Uses a field or a method without its object",
    error: UNKNOWN_NAME,
    ask: ({ name }, { execution, line }) => {
      const owner = enclosing(
        line?.nodes.find((it) => isName(it, name)),
        "class",
      );
      const isMember =
        owner &&
        membersOf(owner.file.roots)
          .get(name)
          ?.some((it) => contains(owner, it));
      const { self } = profileOf(execution.language);
      return (
        isMember &&
        `Is ${name} meant to be ${self}.${name}? A method reaches its object only through ${self}.`
      );
    },
  },
  {
    id: "foreign-name",
    title: "A word of another language",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, context) => {
      const role = context.line?.nodes.find((it) => isName(it, name))?.role;
      return askAboutForeign(context, name, role === "callee" || role === "object");
    },
  },
  {
    id: "foreign-method",
    title: "A method of another language",
    error: /^exception: (TypeError: .*not a function|AttributeError: '(list|str|int)' .* '(?<missing>\w+)'$)/,
    ask: ({ missing }, context) => {
      const used = context.line?.nodes.filter(
        (it) => is(it, "attribute") && (missing ? it.name === missing : it.role === "callee"),
      );
      const unknown = used?.filter(({ name, file }) => !membersOf(file.roots).has(name));
      return unknown?.map(({ name }) => askAboutForeign(context, `.${name}`, true)).find(Boolean);
    },
  },
];

/** What is left to ask when no rule of the language says more. */
export const LAST_ERRORS: Rule[] = [
  {
    id: "unclosed-bracket",
    title: "A bracket is not closed",
    error: SYNTAX_ERROR,
    ask: (_, context) =>
      askAboutBrackets(context) ??
      (context.problem?.detail.includes("only appear at the top level") &&
        "Is a closing } missing somewhere above this line?"),
  },
  {
    id: "used-before-defined",
    title: "A name is used above the line that makes it",
    error:
      /^exception: (?:ReferenceError: |NameError: name )'?(?<name>[^' ]+)'? is not (defined|initialized)/,
    ask: ({ name }, { line }) => {
      const use = line?.nodes.find((it) => isName(it, name));
      const [made] = use ? bindingsOf(use) : [];
      const isBelow = use && made && made.file === use.file && made.start > use.start;
      const hint = `Does this line run before the one further down that makes ${name}?`;
      return isBelow && !ancestorsOf(made).some(isMainGuard) && hint;
    },
  },
  {
    id: "misspelt-variable",
    title: "A name is misspelt",
    error: UNKNOWN_NAME,
    ask: ({ name = "" }, { execution, line }) => {
      const use = line?.nodes.find((it) => isName(it, name));
      const meant = nearest(name, [...(use ? namesAt(use) : []), ...profileOf(execution.language).builtIns]);
      return meant && `Is ${name} meant to be ${meant}? A name must match letter for letter.`;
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
    ask: (_, { execution, origin }) =>
      origin.of === "load" &&
      `Is the code that plays or ends the program behind a main guard, so that importing the file does not run it? One is: ${profileOf(execution.language).mainGuard}`,
  },
  {
    id: "asks-for-input",
    title: "A function asks for input itself",
    error: /^input: /,
    ask: (_, { origin }) =>
      origin.of === "call" &&
      origin.call?.input === undefined &&
      "Does the function need to ask? Its caller passes all that it needs as arguments.",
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
    id: "endless-loop",
    title: "A loop never ends",
    error: /^(timeout: (?!total)|memory: |output-limit: )/,
    isVague: true,
    ask: (_, { nodes }) =>
      nodes.some((it) => is(it, "loop")) &&
      "Is there a loop whose condition never becomes false? What brings it nearer to its end on each turn?",
  },
];

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Engines notice an open bracket late, or at the very end. The indentation shows which one it was. */
function askAboutBrackets({ lines, problem }: Context): Answer {
  const place = problem?.location;
  const own = lines.filter((line) => place && line.code !== "" && textKey(line.location) === textKey(place));
  const count = (sign: string): number => own.reduce((sum, { code }) => sum + code.split(sign).length - 1, 0);
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const surplus = count(opener) - count(closer);
    const location = surplus > 0 ? leftOpen(own, opener, closer)?.location : undefined;
    if (location) return { hint: `Where is the ${closer} that closes the ${opener} on this line?`, location };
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
