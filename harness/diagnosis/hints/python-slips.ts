// Python that runs, but cannot be what was meant.
import type { Clue } from "./clue.ts";
import { IN_PLACE } from "./python.ts";
import { around, CHANCE, hasCode, linesUnder } from "./source.ts";

export const PYTHON_SLIPS: Clue[] = [
  {
    id: "method-not-called",
    title: "A method is named but not called",
    anywhere: /(?<!\bstr)\.(?<method>is(digit|decimal|numeric|alpha|ascii)|copy)\b(?!\s*\()(?!.* import )/,
    ask: ({ method }) => `Is ${method} called? Without ( ) it is only the method itself.`,
  },
  {
    id: "function-not-called",
    title: "A function or class is named but not called",
    anywhere: /^\s*(?<bare>print)$|= *(?<made>\w+\.\w*Graph|list|dict|set)$/,
    ask: ({ bare, made }) => `Is ${bare ?? made} called here? Without ( ) nothing happens.`,
  },
  {
    id: "enumerate-order",
    title: "The position and the item are swapped",
    anywhere: /\bfor (?!(i|j|idx|index)\b)(?<first>\w+), *(i|idx|index) in enumerate\(/,
    ask: ({ first }) =>
      `enumerate gives the position first, and then the item. Is ${first} meant to be the position?`,
  },
  {
    id: "idle-loop-variable",
    title: "Changes a loop's variable in place of the list",
    anywhere: /^\s*for (\w+, *)?(?<name>\w+) in (?!range)/,
    ask: ({ name }, { lines }, head) => {
      const body = head ? linesUnder(head, lines) : [];
      const last = body.findLast(({ code }) => around("", name).test(code));
      const hint = `This changes only the variable ${name}, which the next turn replaces. Where is the new value kept?`;
      return last && around("^\\s*", name, " *[-+*]?=[^=]").test(last.code) && !hasCode(body, /\bwhile\b/)
        ? { hint, location: last.location }
        : undefined;
    },
  },
  {
    id: "result-of-in-place",
    title: "Keeps the None that a list method returns",
    anywhere: new RegExp(String.raw`(= *|return +)[\w.[\]]+\.(?<method>${IN_PLACE})\(`),
    ask: ({ method }) =>
      `${method} changes the list itself and returns None. Is that result what you want to keep?`,
  },
  {
    id: "missing-f",
    title: "A string with braces lacks its f",
    anywhere: /(?<![\w"'])(?<quote>["'])[^"'{}]*\{[a-z_][^{}"']*\}[^"']*\k<quote>(?!["']|\.format)/,
    isVerbatim: true,
    ask: (_, { failure }, line) =>
      /\{[a-z_]/.test(`${failure.message} ${failure.actual}`) && /["']/.test(line?.code ?? "")
        ? "Is the f missing before this string? Without it, the braces are kept as they are."
        : undefined,
  },
  {
    id: "missing-comma",
    title: "Two strings have no comma between them",
    anywhere: /(?<quote>["'])(?<first>[^"',:\s]+)\k<quote> *\k<quote>(?<second>[^"',:\s]+)\k<quote>/,
    isVerbatim: true,
    ask: ({ first, second }, { failure }) =>
      `${failure.message} ${failure.actual}`.includes(`${first}${second}`)
        ? `Is a comma missing between "${first}" and "${second}"? Python joins two strings that stand side by side.`
        : undefined,
  },
  {
    id: "plus-equals-text",
    title: "+= splits text into its letters",
    anywhere: /^\s*\w+( *\+= *|\.extend\()(?![[(\s]|list\b)/,
    ask: (_, { failure }) =>
      /^\[.*(".", ){2}"."/.test(failure.actual ?? "")
        ? "This adds each letter of a string to the list by itself. Which method adds one whole item?"
        : undefined,
  },
  {
    id: "cached-function",
    title: "A function's results are cached",
    anywhere: /^\s*@(\w+\.)?(?<decorator>(lru_)?cache)\b/,
    isKeeping: true,
    ask: ({ decorator }, { lines, failure, problem, line: failing }, line) => {
      const head = lines.slice(line ? lines.indexOf(line) : 0).find(({ code }) => /^\s*def /.test(code));
      const body = head ? linesUnder(head, lines) : [];
      const name = /def (\w+)/.exec(head?.code ?? "")?.[1];
      // The cache fails before the function's first line runs, so the error lies at the call.
      const isAtCall = failing === undefined || around("", name, "\\(").test(failing.code);
      if (/unhashable type/.test(problem?.detail ?? "") && isAtCall)
        return `@${decorator} cannot remember an argument that may change, such as a list. Does ${name} need it?`;
      if (failure.kind === "shared-result")
        return `With @${decorator}, equal arguments get the very same result back. Should each call of ${name} make a new one?`;
      return failure.kind === "missing-move" && hasCode(body, CHANCE)
        ? `With @${decorator}, ${name} runs only once for the same arguments, and then repeats that result. Should it choose anew each time?`
        : undefined;
    },
  },
  {
    id: "output-redirected",
    title: "sys.stdout is replaced and not put back",
    anywhere: /^\s*sys\.stdout *=[^=]/,
    ask: (_, { failure, lines }) =>
      failure.kind === "wrong-output" &&
      lines.filter(({ code }) => /\bsys\.stdout *(,.*)?=[^=]/.test(code)).length === 1
        ? "From this line on, print writes somewhere else. Where is sys.stdout put back?"
        : undefined,
  },
];
